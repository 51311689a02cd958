//! The poses of the frame before, for motion vectors.

use throng_core::backend::Tables;
use throng_core::{BackendError, Frame, JointMatrix};
use throng_gpu::History;

use crate::gvb::Gvb;
use crate::skin::{Skinner, Work};

#[derive(Default)]
pub(crate) struct Past {
    pub(crate) history: History,
    /// Laid out as the GVB is.
    pub(crate) gvb: Gvb,
    joints: Vec<JointMatrix>,
}

impl Past {
    /// Moves on to a frame that `tables` have applied.
    pub(crate) fn advance(&mut self, frame: &Frame, tables: &Tables, skinner: &Skinner) -> Result<(), BackendError> {
        self.history.advance(frame, tables)?;
        if !self.history.is_on() {
            *self = Self::default();
            return Ok(());
        }
        let Self { history, gvb, joints } = self;
        if gvb.len() != tables.gvb_vertices() as usize {
            *gvb = Gvb::default();
            gvb.resize(tables.gvb_vertices() as usize)?;
        }
        skinner.skin(
            tables,
            Work { jobs: history.jobs(), joints, other_weights: Some(history.earlier_avatars()) },
            gvb,
        );
        joints.resize(history.kept_joints() as usize, JointMatrix::IDENTITY);
        for (job, place) in history.copies() {
            joints[*place as usize..][..job.joint_count.into()].copy_from_slice(&frame.joints[job.joint_range()]);
        }
        Ok(())
    }
}
