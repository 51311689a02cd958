//! A clip made ready for one rig.

use std::sync::Arc;

use glam::Vec2;

use super::choice::ClipChoice;
use super::envelope::{Envelope, Extents};
use super::face_tracks::FaceTrack;
use super::keyframes::Keyframes;
use super::travel::Travel;
use crate::base::AssetId;

/// A clip bound to a rig's slots and resampled for speed. Any number of avatars can sample it at once.
#[derive(Debug)]
pub(crate) struct BakedClip {
    /// Its place in the [`PoseAssets`](super::PoseAssets), once it is there.
    pub(super) index: u32,
    /// A name by which it can be had again, once it is there.
    pub(super) origin: Option<ClipChoice>,
    pub(super) rig: AssetId,
    pub(super) keys: Keyframes,
    pub(super) extents: Extents,
    pub(super) envelope: Envelope,
    pub(super) travel: Option<Travel>,
    /// How many times the size of the figure that it was made for the rig is. Its prop grows by as much.
    pub(crate) scale: f32,
    pub(crate) face: Arc<[FaceTrack]>,
    /// Whether it may turn a mesh inside out.
    pub(crate) mirrors: bool,
}

impl BakedClip {
    pub(crate) fn index(&self) -> u32 {
        self.index
    }

    pub(crate) fn duration(&self) -> f32 {
        self.keys.duration()
    }

    /// Bounds on its poses when it plays alone, as a prop's clip does.
    pub(crate) fn envelope(&self) -> Envelope {
        self.envelope
    }

    /// Its root motion after `time` seconds, along X and Z.
    pub(super) fn travelled(&self, time: f32, looping: bool) -> Vec2 {
        self.travel.as_ref().map_or(Vec2::ZERO, |travel| travel.at(time / self.duration(), looping))
    }

    /// An estimate of the memory this holds.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.keys.bytes() + self.extents.bytes() + self.travel.as_ref().map_or(0, Travel::bytes)
    }
}
