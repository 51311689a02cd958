//! The one buffer that holds meshes, bindings, materials and avatars' tables. Places in it count 16-byte quads.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use throng_core::{BackendError, Mesh};

use super::ranges::Ranges;
use super::records::{MeshLayout, Quad};
use crate::gpu::{Arena, Buffer, Gpu, Kernel, Place, Recorder, Span};

const QUAD_BYTES: u64 = size_of::<Quad>() as u64;
const FIRST_BYTES: u64 = 4 << 20;

/// The most that one workgroup of `scatter.comp` copies.
const RUN_QUADS: usize = 512;

pub(super) struct Heap {
    gpu: Arc<Gpu>,
    buffer: Buffer,
    ranges: Ranges,
    /// Reused only from the next frame on, so that no two writes of one frame overlap.
    freed: Vec<Range<u32>>,
    /// The small records to write, end to end, and the range of the heap that each goes to.
    quads: Vec<Quad>,
    records: Vec<Range<u32>>,
    meshes: Vec<(Range<u32>, Arc<Mesh>)>,
}

impl Heap {
    pub(super) fn new(gpu: &Arc<Gpu>) -> Result<Self, BackendError> {
        Ok(Self {
            gpu: Arc::clone(gpu),
            buffer: Buffer::new(gpu, "meshes and tables", FIRST_BYTES, Place::Device)?,
            ranges: Ranges::default(),
            freed: Vec::new(),
            quads: Vec::new(),
            records: Vec::new(),
            meshes: Vec::new(),
        })
    }

    pub(super) fn span(&self) -> Span {
        self.buffer.span()
    }

    pub(super) fn used_bytes(&self) -> u64 {
        u64::from(self.ranges.used()) * QUAD_BYTES
    }

    /// Stores the quads that `write` appends.
    pub(super) fn add(&mut self, write: impl FnOnce(&mut Vec<Quad>)) -> Result<Range<u32>, BackendError> {
        let before = self.quads.len();
        write(&mut self.quads);
        let range = self.allocate((self.quads.len() - before) as u64)?;
        self.records.push(range.clone());
        Ok(range)
    }

    pub(super) fn add_mesh(&mut self, mesh: &Arc<Mesh>) -> Result<Range<u32>, BackendError> {
        let range = self.allocate(MeshLayout::of(mesh).quads())?;
        self.meshes.push((range.clone(), Arc::clone(mesh)));
        Ok(range)
    }

    pub(super) fn free(&mut self, range: Range<u32>) {
        self.freed.push(range);
    }

    /// Records the writes of this frame.
    pub(super) fn flush(
        &mut self,
        recorder: &Recorder<'_>,
        staging: &mut Arena,
        scatter: Kernel,
    ) -> Result<(), BackendError> {
        self.grow(recorder)?;
        self.freed.drain(..).for_each(|range| self.ranges.free(range));
        let targets = || self.records.iter().chain(self.meshes.iter().map(|(range, _)| range));
        let run_count: usize = targets().map(|range| range.len().div_ceil(RUN_QUADS)).sum();
        if run_count > 0 {
            let source = staging.write(targets().map(Range::len).sum(), |quads| self.fill(quads))?;
            let runs = staging.write(run_count, |runs| write_runs(runs, source.address, targets()))?;
            // SAFETY: each run reads what was just staged, and writes within the heap, which has grown to hold it.
            unsafe {
                recorder.dispatch(scatter, &[self.span().address, runs.address, run_count as u64], run_count as u32)
            };
        }
        self.quads.clear();
        self.records.clear();
        self.meshes.clear();
        // One frame that dresses a whole crowd must not hold its memory for good.
        self.quads.shrink_to(1 << 18);
        Ok(())
    }

    fn allocate(&mut self, quads: u64) -> Result<Range<u32>, BackendError> {
        let limit = (self.gpu.features.largest_allocation / QUAD_BYTES) as u32;
        (u32::try_from(quads).ok().and_then(|quads| self.ranges.allocate(quads, limit)))
            .ok_or_else(|| BackendError::OutOfMemory("meshes and tables: they fill the device's largest buffer".into()))
    }

    fn grow(&mut self, recorder: &Recorder<'_>) -> Result<(), BackendError> {
        let needed = u64::from(self.ranges.end()) * QUAD_BYTES;
        if needed > self.span().bytes {
            let bytes = (2 * self.span().bytes).max(needed + needed / 4).min(self.gpu.features.largest_allocation);
            let larger = Buffer::new(&self.gpu, "meshes and tables", bytes, Place::Device)?;
            recorder.copy(self.span(), larger.span());
            recorder.barrier();
            self.buffer = larger;
        }
        Ok(())
    }

    fn fill(&self, staged: &mut [Quad]) {
        let (records, mut rest) = staged.split_at_mut(self.quads.len());
        records.copy_from_slice(&self.quads);
        let meshes: Vec<_> =
            self.meshes.iter().filter_map(|(range, mesh)| Some((rest.split_off_mut(..range.len())?, mesh))).collect();
        meshes.into_par_iter().for_each(|(quads, mesh)| MeshLayout::of(mesh).write(mesh, quads));
    }
}

/// The sources of the targets lie end to end from `address`.
fn write_runs<'a>(runs: &mut [Quad], mut address: u64, targets: impl Iterator<Item = &'a Range<u32>>) {
    let pieces = targets.flat_map(|range| range.clone().step_by(RUN_QUADS).map(|start| (start, range.end)));
    for (run, (start, end)) in runs.iter_mut().zip(pieces) {
        let length = (end - start).min(RUN_QUADS as u32);
        *run = [address as u32, (address >> 32) as u32, start, length];
        address += u64::from(length) * QUAD_BYTES;
    }
}
