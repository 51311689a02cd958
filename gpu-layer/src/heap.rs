//! The contents of the one buffer that holds meshes, bindings, materials and avatars' tables.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use throng_core::{BackendError, Mesh};

use crate::ranges::Ranges;
use crate::records::{MeshLayout, Quad};

const QUAD_BYTES: u64 = size_of::<Quad>() as u64;

/// The most that one workgroup of `scatter.comp` copies.
const RUN_QUADS: usize = 512;

/// Where each record is in the buffer, and what this frame writes to it. Places count [`Quad`]s.
pub struct Heap {
    largest_bytes: u64,
    ranges: Ranges,
    /// Reused only from the next frame on, so that no two writes of one frame overlap.
    freed: Vec<Range<u32>>,
    /// The small records to write, end to end, and the range of the heap that each goes to.
    quads: Vec<Quad>,
    records: Vec<Range<u32>>,
    meshes: Vec<(Range<u32>, Arc<Mesh>)>,
}

impl Heap {
    /// The size of the buffer to start with.
    pub const FIRST_BYTES: u64 = 4 << 20;

    pub(crate) fn new(largest_bytes: u64) -> Self {
        let (ranges, freed, quads, records, meshes) = Default::default();
        Self { largest_bytes, ranges, freed, quads, records, meshes }
    }

    /// The bytes of the records in use.
    pub fn used_bytes(&self) -> u64 {
        u64::from(self.ranges.used()) * QUAD_BYTES
    }

    /// The size that a buffer of `bytes` must grow to before this frame's writes, if it is too small.
    pub fn grown_bytes(&self, bytes: u64) -> Option<u64> {
        let needed = u64::from(self.ranges.end()) * QUAD_BYTES;
        (needed > bytes).then(|| (2 * bytes).max(needed + needed / 4).min(self.largest_bytes))
    }

    /// How many quads this frame writes.
    pub fn staged_quads(&self) -> usize {
        self.targets().map(Range::len).sum()
    }

    /// Puts this frame's writes end to end, in [`staged_quads`](Self::staged_quads) quads.
    pub fn stage(&self, staged: &mut [Quad]) {
        let (records, mut rest) = staged.split_at_mut(self.quads.len());
        records.copy_from_slice(&self.quads);
        let meshes: Vec<_> =
            self.meshes.iter().filter_map(|(range, mesh)| Some((rest.split_off_mut(..range.len())?, mesh))).collect();
        meshes.into_par_iter().for_each(|(quads, mesh)| MeshLayout::of(mesh).write(mesh, quads));
    }

    /// How many workgroups of `scatter.comp` put them in their places.
    pub fn run_count(&self) -> usize {
        self.targets().map(|range| range.len().div_ceil(RUN_QUADS)).sum()
    }

    /// Writes what each of those workgroups copies. Their source is the staged quads.
    pub fn write_runs(&self, runs: &mut [Quad]) {
        let mut source = 0;
        let pieces = self.targets().flat_map(|range| range.clone().step_by(RUN_QUADS).map(|start| (start, range.end)));
        for (run, (start, end)) in runs.iter_mut().zip(pieces) {
            let length = (end - start).min(RUN_QUADS as u32);
            *run = [source, start, length, 0];
            source += length;
        }
    }

    /// Stores the quads that `write` appends.
    pub(crate) fn add(&mut self, write: impl FnOnce(&mut Vec<Quad>)) -> Result<Range<u32>, BackendError> {
        let before = self.quads.len();
        write(&mut self.quads);
        let range = self.allocate((self.quads.len() - before) as u64)?;
        self.records.push(range.clone());
        Ok(range)
    }

    /// Fills a range that was allocated earlier with the quads that `write` appends. A frame may do so only once.
    pub(crate) fn write(&mut self, range: Range<u32>, write: impl FnOnce(&mut Vec<Quad>)) {
        let before = self.quads.len();
        write(&mut self.quads);
        assert_eq!(self.quads.len() - before, range.len(), "a record has the size that was allocated");
        self.records.push(range);
    }

    /// How many small quads this frame has written.
    pub(crate) fn written_count(&self) -> usize {
        self.quads.len()
    }

    /// Changes those that were written when there were `earlier`.
    pub(crate) fn rewrite(&mut self, earlier: usize, quads: &[Quad]) {
        self.quads[earlier..][..quads.len()].copy_from_slice(quads);
    }

    pub(crate) fn add_mesh(&mut self, mesh: &Arc<Mesh>) -> Result<Range<u32>, BackendError> {
        let range = self.allocate(MeshLayout::of(mesh).quads())?;
        self.meshes.push((range.clone(), Arc::clone(mesh)));
        Ok(range)
    }

    pub(crate) fn free(&mut self, range: Range<u32>) {
        self.freed.push(range);
    }

    pub(crate) fn finish_uploads(&mut self) {
        self.freed.drain(..).for_each(|range| self.ranges.free(range));
        self.quads.clear();
        self.records.clear();
        self.meshes.clear();
        // One frame that dresses a whole crowd must not hold its memory for good.
        self.quads.shrink_to(1 << 19);
        self.records.shrink_to(1 << 17);
    }

    pub(crate) fn allocate(&mut self, quads: u64) -> Result<Range<u32>, BackendError> {
        let limit = (self.largest_bytes / QUAD_BYTES) as u32;
        (u32::try_from(quads).ok().and_then(|quads| self.ranges.allocate(quads, limit)))
            .ok_or_else(|| BackendError::OutOfMemory("meshes and tables: they fill the device's largest buffer".into()))
    }

    fn targets(&self) -> impl Iterator<Item = &Range<u32>> {
        self.records.iter().chain(self.meshes.iter().map(|(range, _)| range))
    }
}
