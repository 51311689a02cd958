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
mod names;
mod pose;
mod pose_assets;
mod poser;
mod resample;
mod retarget;
mod rig;
mod scratch;
mod secondary;
mod skeleton;
mod slot;
mod spring_settings;
mod springs;
mod t_pose;
#[cfg(test)]
mod tests;
mod transform;

pub(crate) use animator::{Animator, EmoteEnd, Play};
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
pub use gait::{Gait, GaitClips};
pub use humanoid::Humanoid;
pub(crate) use ik::{ArmGoal, FootGoal, HIGHEST_STEP, IkGoals, part_of};
pub(crate) use layers::{EmoteMask, IndexedLayer, Layers};
pub(crate) use limb::about;
pub(crate) use locomotion::{GAIT_SPEEDS, Locomotion, Movement};
pub use pose::Pose;
pub(crate) use pose_assets::{PoseAssets, PoseTables};
pub use poser::Poser;
pub(crate) use rig::Rig;
pub(crate) use scratch::Scratch;
pub use skeleton::{Skeleton, SkeletonBuilder};
pub use spring_settings::{SpringLink, SpringSettings};
pub(crate) use springs::Springs;
pub use transform::JointTransform;
pub(crate) use transform::{arc, unscaled, widen};
