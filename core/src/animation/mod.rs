//! Skeletons, clips and everything that turns them into poses. Nothing here knows of the ECS or of meshes.
//!
//! A body's [`Skeleton`] becomes a [`Rig`], to which models are bound by a [`Fit`] and clips as a [`BakedClip`]. Each
//! avatar's [`Animator`] says which [`Layers`] make its pose, and a [`Scratch`] turns those into matrices.

mod animator;
mod bake;
mod baked;
mod binding;
mod body_colliders;
mod bone;
mod bone_search;
mod channel;
mod clip;
mod collider;
mod constrain;
mod constraint;
mod curve;
mod envelope;
mod face_tracks;
mod fit;
mod footfalls;
mod footing;
mod gait;
mod humanoid;
mod ik;
mod joint_name;
mod kernel;
mod keyframes;
mod lanes;
mod layers;
mod limb;
mod locomotion;
mod mask;
mod names;
mod pose;
mod pose_assets;
mod poser;
#[cfg(feature = "serde")]
mod prepared;
mod resample;
mod retarget;
mod rig;
mod scratch;
mod secondary;
mod showing;
mod sidestep;
mod skeleton;
mod slot;
mod spring_settings;
mod springs;
mod stride;
mod t_pose;
#[cfg(test)]
mod tests;
mod track;
mod transform;
mod travel;

pub(crate) use animator::{Animator, EmoteEnd, Tick};
pub(crate) use bake::bake;
pub(crate) use baked::BakedClip;
pub use bone::Bone;
pub use channel::Interpolation;
pub use clip::{Clip, ClipBuilder};
pub use collider::{Collider, ColliderKind, MAX_COLLIDERS};
pub(crate) use constrain::constrain;
pub use constraint::{Constraint, ConstraintKind};
pub(crate) use envelope::Envelope;
pub(crate) use face_tracks::{FaceSubject, FaceTrack};
pub(crate) use fit::{Anchor, Fit};
pub(crate) use footfalls::Footfalls;
pub use gait::{Gait, GaitClips};
pub use humanoid::Humanoid;
pub(crate) use ik::{ArmGoal, FootGoal, HIGHEST_STEP, IkGoals, part_of};
pub(crate) use layers::{IndexedLayer, Layers, Stance};
pub(crate) use limb::about;
pub(crate) use locomotion::{GAIT_SPEEDS, Locomotion};
pub use mask::BoneMask;
pub use pose::Pose;
pub(crate) use pose_assets::{PoseAssets, PoseTables};
pub use poser::Poser;
#[cfg(feature = "serde")]
pub(crate) use prepared::{PreparedClip, PreparedSkeleton};
pub(crate) use rig::Rig;
pub(crate) use scratch::Scratch;
pub(crate) use showing::{Cycle, Showing};
pub use skeleton::{Skeleton, SkeletonBuilder};
pub use spring_settings::{SpringLink, SpringSettings};
pub(crate) use springs::Springs;
pub(crate) use stride::Movement;
pub use track::ClipRole;
pub(crate) use track::{Play, Track};
pub use transform::JointTransform;
pub(crate) use transform::{arc, unscaled, widen};
pub use travel::RootMotion;
