//! The unit of skinning.

use std::ops::Range;

use throng_core::JointMatrix;
use throng_core::backend::BoundJoint;

use super::blocks::Blocks;

/// One part of one job.
#[derive(Clone)]
pub(super) struct Task<'a> {
    pub(super) vertices: Range<usize>,
    pub(super) blocks: &'a Blocks,
    pub(super) bound: &'a [BoundJoint],
    pub(super) joints: &'a [JointMatrix],
}
