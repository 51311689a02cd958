//! Sets of bones.

use super::bone::Bone;

/// The bones that a [layer](crate::AnimationLayer) moves. A joint that is no bone goes with the nearest bone above it,
/// or with the hips if there is none.
///
/// ```
/// use throng_core::{Bone, BoneMask};
///
/// let arms = BoneMask::NONE.with(Bone::LeftShoulder).with(Bone::RightShoulder);
/// assert!(arms.contains(Bone::LeftHand) && !BoneMask::UPPER_BODY.without(Bone::Neck).contains(Bone::Head));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BoneMask(pub(super) u64);

impl BoneMask {
    /// No bones.
    pub const NONE: Self = Self(0);
    /// Every joint.
    pub const ALL: Self = Self((1 << Bone::ALL.len()) - 1);
    /// The spine and all that it carries. On a rig that has no spine, every joint.
    pub const UPPER_BODY: Self = {
        const LEG: u64 = 0b1111;
        Self(Self::ALL.0 & !(1 | LEG << Bone::LeftUpperLeg as u32 | LEG << Bone::RightUpperLeg as u32))
    };

    /// The same with a bone and all that it carries.
    #[must_use]
    pub fn with(self, bone: Bone) -> Self {
        let carried = Bone::ALL.into_iter().filter(|&it| it == bone || it.ancestors().any(|above| above == bone));
        carried.fold(self, |mask, it| Self(mask.0 | 1 << it as u32))
    }

    /// The same without a bone and all that it carries.
    #[must_use]
    pub fn without(self, bone: Bone) -> Self {
        Self(self.0 & !Self::NONE.with(bone).0)
    }

    /// Whether it has this bone.
    #[inline]
    pub fn contains(self, bone: Bone) -> bool {
        self.0 >> bone as u32 & 1 == 1
    }
}
