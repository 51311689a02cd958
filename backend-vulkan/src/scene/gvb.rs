//! The Global Vertex Buffer on the device.

use std::ops::Range;
use std::sync::Arc;

use throng_core::BackendError;
use throng_gpu::GVB_PLANE_BYTES as PLANE_BYTES;

use crate::gpu::{Buffer, Gpu, Recorder, Span};

pub(crate) struct Gvb {
    planes: [Buffer; 2],
}

impl Gvb {
    pub(super) fn new(gpu: &Arc<Gpu>, vertices: u32) -> Result<Self, BackendError> {
        let plane = |name, index: usize| Buffer::dedicated(gpu, name, u64::from(vertices) * PLANE_BYTES[index]);
        Ok(Self { planes: [plane("the GVB", 0)?, plane("the GVB's tangents", 1)?] })
    }

    /// The vertices that remain keep their values.
    pub(super) fn resize(
        &mut self,
        gpu: &Arc<Gpu>,
        recorder: &Recorder<'_>,
        vertices: u32,
    ) -> Result<(), BackendError> {
        let resized = Self::new(gpu, vertices)?;
        for (old, new) in self.planes.iter().zip(&resized.planes) {
            recorder.copy(old.span(), new.span());
        }
        recorder.barrier();
        *self = resized;
        Ok(())
    }

    pub(crate) fn addresses(&self) -> [u64; 2] {
        self.planes.each_ref().map(|plane| plane.span().address)
    }

    /// `None` unless the range lies within the buffer.
    pub(crate) fn spans(&self, range: &Range<u32>) -> Option<[Span; 2]> {
        let (start, count) = (u64::from(range.start), u64::from(range.end.checked_sub(range.start)?));
        let span =
            |plane: usize| self.planes[plane].span().slice(start * PLANE_BYTES[plane], count * PLANE_BYTES[plane]);
        ((start + count) * PLANE_BYTES[0] <= self.planes[0].span().bytes).then(|| [0, 1].map(span))
    }
}
