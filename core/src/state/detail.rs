//! How finely and how often an avatar is posed and skinned.

use crate::asset::FAR_LEVEL;
use crate::base::JointTier;

/// An avatar's level of detail.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lod {
    /// The error that its meshes may have, in its own metres.
    pub(crate) tolerance: f32,
    pub(crate) level: Option<u8>,
    pub(crate) tier: JointTier,
}

impl Lod {
    /// The level at which its meshes are skinned; `None` while it has no room in the Global Vertex Buffer.
    pub fn level(&self) -> Option<u8> {
        self.level
    }

    /// Whether that is [`FAR_LEVEL`], at which it has no vertices.
    #[inline]
    pub fn is_far(&self) -> bool {
        self.level == Some(FAR_LEVEL)
    }

    /// Its level, if it has vertices.
    #[inline]
    pub(crate) fn mesh_level(&self) -> Option<u8> {
        self.level.filter(|&level| level != FAR_LEVEL)
    }
}

/// When an avatar is next posed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct PoseSchedule {
    /// How far it has moved on screen since it was last posed, as a share of the error allowed.
    pub(crate) drift: f32,
    /// It is to be posed in this frame, even if it is not stale.
    pub(crate) is_due: bool,
    /// Its vertices in the GVB must not be drawn before it is skinned again.
    pub(crate) is_stale: bool,
    /// The same, for a cause that lies outside the avatar, and so must not change the frames in which it is posed.
    pub(crate) is_lost: bool,
    /// The drift that it begins with, in 256ths. It spreads those that come into view together over the next frames.
    head_start: u8,
}

impl PoseSchedule {
    /// Any run of numbers takes turns evenly.
    pub(crate) fn new(number: u32) -> Self {
        Self { is_stale: true, head_start: (spread(number) * 256.0) as u8, ..Self::default() }
    }

    #[inline]
    pub(crate) fn note_pose(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.drift = f32::from(self.head_start) / 256.0;
        } else if self.is_due {
            self.drift = 0.0;
        }
        self.is_lost = false;
    }
}

/// A number from 0 to 1. Those of any run of indices lie evenly, as they are multiples of the golden ratio.
pub(crate) fn spread(index: u32) -> f32 {
    (index.wrapping_mul(0x9e37_79b9) >> 8) as f32 / (1 << 24) as f32
}
