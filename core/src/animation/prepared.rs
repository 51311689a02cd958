//! Skeletons and clips as plain data. Building them again checks everything, and changes no bit.

use std::sync::Arc;

use glam::DQuat;
use serde::{Deserialize, Serialize};

use super::bone::Bone;
use super::channel::{Channel, Property};
use super::clip::{Clip, ClipBuilder};
use super::face_tracks::FaceTrack;
use super::humanoid::{Convention, Humanoid};
use super::secondary::SecondaryMotion;
use super::skeleton::{Joint, Skeleton, SkeletonBuilder};
use crate::base::{AssetError, Limits};

const NOT_UNIT: &str = "a rotation is not a unit quaternion";

#[derive(Serialize, Deserialize)]
pub(crate) struct PreparedSkeleton {
    pub(crate) name: String,
    joints: Vec<Joint>,
    bones: Vec<(Bone, usize)>,
    convention: Convention,
    turn: DQuat,
    secondary: SecondaryMotion,
}

impl PreparedSkeleton {
    pub(crate) fn new(skeleton: &Skeleton) -> Self {
        let humanoid = skeleton.humanoid();
        Self {
            name: skeleton.asset_name().into(),
            joints: skeleton.joints.clone(),
            bones: Bone::ALL.into_iter().filter_map(|bone| Some((bone, humanoid.joint(bone)?))).collect(),
            convention: humanoid.convention,
            turn: humanoid.turn,
            secondary: skeleton.secondary.clone(),
        }
    }

    pub(crate) fn build(self, limits: &Limits) -> Result<Skeleton, AssetError> {
        let Self { name, joints, bones, convention, turn, secondary } = self;
        if !(turn.is_normalized() && joints.iter().all(|joint| joint.rest.rotation.is_normalized())) {
            return Err(AssetError::invalid(name, NOT_UNIT));
        }
        let mut map = [None; Bone::ALL.len()];
        for &(bone, joint) in &bones {
            if map.contains(&Some(joint)) {
                return Err(AssetError::invalid(name, format!("joint {joint} is two bones")));
            }
            map[bone as usize] = Some(joint);
        }
        let mut builder = SkeletonBuilder::new(name);
        (builder.joints, builder.bones, builder.secondary) = (joints, bones, secondary);
        builder.finish(limits, |_| Humanoid { map, convention, turn })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PreparedClip {
    name: String,
    channels: Vec<((usize, Property), Channel)>,
    face: Vec<FaceTrack>,
}

impl PreparedClip {
    pub(crate) fn new(clip: &Clip) -> Self {
        let channels = clip.channels.iter().map(|(&key, channel)| (key, channel.clone())).collect();
        Self { name: clip.name().into(), channels, face: clip.face.to_vec() }
    }

    pub(crate) fn build(self, skeleton: &Arc<Skeleton>, limits: &Limits) -> Result<Clip, AssetError> {
        let mut builder = ClipBuilder::new(self.name, Arc::clone(skeleton));
        (builder.channels, builder.face) = (self.channels.into_iter().collect(), self.face);
        let duration = builder.check(limits)?;
        if !builder.rotations().all(|channel| channel.keys().all(glam::Vec4::is_normalized)) {
            return Err(AssetError::invalid(skeleton.asset_name(), NOT_UNIT));
        }
        Ok(builder.finish(duration))
    }
}
