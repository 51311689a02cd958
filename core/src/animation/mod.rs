//! Skeletons, clips and everything that turns them into poses. Nothing here knows of the ECS or of meshes.
//!
//! A body's [`Skeleton`] becomes a [`Rig`], to which models are bound by a [`Fit`] and clips as a [`BakedClip`]. Each
//! avatar's [`Animator`] says which [`Layers`] make its pose, and a [`Scratch`] turns those into matrices.

mod animator;
mod baked;
mod bones;
mod clip;
mod curve;
mod envelope;
mod face_tracks;
mod fit;
mod gait;
mod kernel;
mod keyframes;
mod lanes;
mod layers;
mod locomotion;
mod names;
mod pose;
mod pose_assets;
mod poser;
mod resample;
mod rig;
mod scratch;
mod skeleton;
mod spring_settings;
mod springs;
#[cfg(test)]
mod tests;
mod transform;

pub(crate) use animator::{Animator, EmoteEnd, Play};
pub(crate) use baked::BakedClip;
pub(crate) use bones::Bone;
pub use clip::{Clip, ClipBuilder, Interpolation};
pub(crate) use envelope::Envelope;
pub(crate) use face_tracks::{FaceSubject, FaceTrack};
pub(crate) use fit::Fit;
pub use gait::{Gait, GaitClips};
pub(crate) use layers::{EmoteMask, IndexedLayer, Layers};
pub(crate) use locomotion::{GAIT_SPEEDS, Locomotion, Movement};
pub use pose::Pose;
pub(crate) use pose_assets::{PoseAssets, PoseTables};
pub use poser::Poser;
pub(crate) use rig::Rig;
pub(crate) use scratch::Scratch;
pub use skeleton::{Skeleton, SkeletonBuilder};
pub use spring_settings::SpringSettings;
pub(crate) use springs::Springs;
pub use transform::JointTransform;
pub(crate) use transform::widen;
