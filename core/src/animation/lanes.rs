//! Local transforms laid out for SIMD: eight joints side by side.

use bytemuck::{Pod, Zeroable};

use super::transform::JointTransform;
use crate::base::MAX_AVATAR_JOINTS;

/// Joints in a group.
pub(super) const LANES: usize = 8;
pub(super) const MAX_GROUPS: usize = MAX_AVATAR_JOINTS / LANES;

/// One number for each joint of a group.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Row(pub(super) [f32; LANES]);

/// The transforms of eight joints, a row for each number of [`JointTransform::to_array`].
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Group(pub(super) [Row; 10]);

impl Group {
    /// Unused lanes hold the identity, so that they never divide by zero.
    pub(super) fn pack(transforms: &[JointTransform]) -> Self {
        let mut group = Self::zeroed();
        for lane in 0..LANES {
            group.set(lane, transforms.get(lane).copied().unwrap_or_default());
        }
        group
    }

    pub(super) fn get(&self, lane: usize) -> JointTransform {
        JointTransform::from_array(self.0.map(|row| row.0[lane]))
    }

    pub(super) fn set(&mut self, lane: usize, transform: JointTransform) {
        for (row, value) in self.0.iter_mut().zip(transform.to_array()) {
            row.0[lane] = value;
        }
    }
}
