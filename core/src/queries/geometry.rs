//! Boxes around posed joints.

use glam::{DAffine3, DVec3};

use crate::animation::widen;
use crate::base::{JointMatrix, JointTier};
use crate::resources::{GpuAssets, GpuPart};

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

/// Some parts of an avatar, in a pose.
pub(super) struct PosedParts<'a> {
    pub(super) assets: &'a GpuAssets,
    pub(super) parts: &'a [GpuPart],
    pub(super) joints: Vec<JointMatrix>,
    /// Those of all the parts' morph targets; empty if all are zero.
    pub(super) morph_weights: &'a [f32],
    pub(super) to_world: DAffine3,
}

impl PosedParts<'_> {
    pub(super) fn bounds(&self) -> Bounds {
        let boxes = self.boxes().map(|(matrix, [low, high])| {
            let (center, half) =
                (matrix.transform_point3(low.midpoint(high)), matrix.matrix3.abs() * (high - low) / 2.0);
            Bounds { min: center - half, max: center + half }
        });
        let all = boxes.reduce(|a, b| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) });
        all.unwrap_or(Bounds { min: self.to_world.translation, max: self.to_world.translation })
    }

    /// For each joint of each part, the matrix that poses a box, and its corners.
    fn boxes(&self) -> impl Iterator<Item = (DAffine3, [DVec3; 2])> {
        let mut weights = self.morph_weights;
        self.parts.iter().flat_map(move |part| {
            let morphs = part.mesh.morphs();
            let offsets = morphs.offsets(weights.split_off(..morphs.target_count()).unwrap_or_default());
            let bound = self.assets.binding(part.part.binding).joints(JointTier::Full);
            bound.iter().zip(part.mesh.joint_boxes()).map(move |(joint, corners)| {
                let posed = widen(&self.joints[usize::from(joint.slot)]) * widen(&joint.inverse_bind);
                (self.to_world * posed, [0, 1].map(|end| (corners[end] + offsets[end]).as_dvec3()))
            })
        })
    }
}
