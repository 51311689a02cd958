//! The unit of skinning.

use std::ops::Range;

use throng_core::backend::BoundJoint;
use throng_core::{JointMatrix, Mesh};

use super::blocks::Blocks;

/// One part of one job.
#[derive(Clone)]
pub(super) struct Task<'a> {
    pub(super) vertices: Range<usize>,
    pub(super) blocks: &'a Blocks,
    pub(super) bound: &'a [BoundJoint],
    pub(super) joints: &'a [JointMatrix],
    /// The mesh and its morph weights, unless all are zero.
    pub(super) morphs: Option<(&'a Mesh, &'a [f32])>,
}
