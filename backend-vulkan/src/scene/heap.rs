//! The one buffer that holds meshes, bindings, materials and avatars' tables.

use std::sync::Arc;

use throng_core::BackendError;
use throng_gpu::{Heap, Quad};

use crate::gpu::{Arena, Buffer, Gpu, Kernel, Place, Recorder, Span};

const NAME: &str = "meshes and tables";

pub(super) struct HeapBuffer {
    gpu: Arc<Gpu>,
    buffer: Buffer,
}

impl HeapBuffer {
    pub(super) fn new(gpu: &Arc<Gpu>) -> Result<Self, BackendError> {
        Ok(Self { gpu: Arc::clone(gpu), buffer: Buffer::new(gpu, NAME, Heap::FIRST_BYTES, Place::Device)? })
    }

    pub(super) fn span(&self) -> Span {
        self.buffer.span()
    }

    /// Records this frame's growth and writes.
    pub(super) fn upload(
        &mut self,
        heap: &Heap,
        recorder: &Recorder<'_>,
        staging: &mut Arena,
        scatter: Kernel,
    ) -> Result<(), BackendError> {
        if let Some(bytes) = heap.grown_bytes(self.span().bytes) {
            let larger = Buffer::new(&self.gpu, NAME, bytes, Place::Device)?;
            recorder.copy(self.span(), larger.span());
            recorder.barrier();
            self.buffer = larger;
        }
        let run_count = heap.run_count();
        if run_count > 0 {
            let source = staging.write(heap.staged_quads(), |quads: &mut [Quad]| heap.stage(quads))?;
            let runs = staging.write(run_count, |runs: &mut [Quad]| heap.write_runs(runs))?;
            let arguments = [self.span().address, source.address, runs.address, run_count as u64];
            // SAFETY: each run reads what was just staged, and writes within the heap, which has grown to hold it.
            unsafe { recorder.dispatch(scatter, &arguments, run_count as u32) };
        }
        Ok(())
    }
}
