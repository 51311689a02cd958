//! Skeletons, clips and everything that turns them into poses. Nothing here knows of the ECS or of meshes.

mod clip;
mod skeleton;
mod spring_settings;
mod transform;

pub use clip::{Clip, ClipBuilder, Interpolation};
pub use skeleton::{Skeleton, SkeletonBuilder};
pub use spring_settings::SpringSettings;
pub use transform::JointTransform;
