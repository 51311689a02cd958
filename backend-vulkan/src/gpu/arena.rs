//! Memory that lasts for one frame.

use std::sync::Arc;

use bytemuck::Pod;
use rayon::prelude::*;
use throng_core::BackendError;

use super::device::{Gpu, Place};
use super::memory::{ALIGNMENT, Buffer, Span};
use super::recorder::Recorder;

const SMALLEST_CHUNK: u64 = 16 << 20;

/// Allocating stalls a frame, so a chunk is given back only after this many in which nothing needed it.
const IDLE_RESETS: u32 = 300;

/// The share of a large copy that one thread makes.
const BYTES_PER_TASK: usize = 512 << 10;

/// Hands out spans of buffers, and takes all of them back at once.
pub(crate) struct Arena {
    gpu: Arc<Gpu>,
    name: &'static str,
    place: Place,
    chunks: Vec<Chunk>,
    taken: u64,
    has_grown: bool,
}

struct Chunk {
    buffer: Buffer,
    used: u64,
    idle_resets: u32,
}

impl Arena {
    pub(crate) fn new(gpu: &Arc<Gpu>, name: &'static str, place: Place) -> Self {
        Self { gpu: Arc::clone(gpu), name, place, chunks: Vec::new(), taken: 0, has_grown: false }
    }

    /// Takes everything back. The device must be done with it before it is written again.
    pub(crate) fn reset(&mut self) {
        // What went unused in a frame that had to grow is too small.
        let patience = if self.has_grown { 0 } else { IDLE_RESETS };
        self.chunks.retain_mut(|chunk| {
            chunk.idle_resets = if std::mem::take(&mut chunk.used) == 0 { chunk.idle_resets + 1 } else { 0 };
            chunk.idle_resets <= patience
        });
        (self.taken, self.has_grown) = (0, false);
    }

    /// Gives all memory back to the device.
    pub(crate) fn release(&mut self) {
        self.chunks.clear();
    }

    /// The bytes handed out since the last reset.
    pub(crate) fn taken(&self) -> u64 {
        self.taken
    }

    pub(crate) fn take(&mut self, bytes: u64) -> Result<Span, BackendError> {
        self.take_in_chunk(bytes).map(|(_, span)| span)
    }

    /// Takes room in host memory for `count` values, which `fill` writes.
    pub(crate) fn write<T: Pod>(&mut self, count: usize, fill: impl FnOnce(&mut [T])) -> Result<Span, BackendError> {
        let (chunk, span) = self.take_in_chunk((count as u64).saturating_mul(size_of::<T>() as u64))?;
        fill(bytemuck::cast_slice_mut(&mut chunk.buffer.mapped()[span.offset as usize..][..span.bytes as usize]));
        Ok(span)
    }

    /// Puts a copy of the values in host memory.
    pub(crate) fn copy<T: Pod>(&mut self, values: &[T]) -> Result<Span, BackendError> {
        let source: &[u8] = bytemuck::cast_slice(values);
        self.write(source.len(), |target: &mut [u8]| {
            let pieces = target.par_chunks_mut(BYTES_PER_TASK).zip(source.par_chunks(BYTES_PER_TASK));
            pieces.for_each(|(target, source)| target.copy_from_slice(source));
        })
    }

    /// Records a copy of staged bytes into this arena.
    pub(crate) fn receive(&mut self, recorder: &Recorder<'_>, staged: Span) -> Result<Span, BackendError> {
        self.take(staged.bytes).inspect(|&span| recorder.copy(staged, span))
    }

    fn take_in_chunk(&mut self, bytes: u64) -> Result<(&mut Chunk, Span), BackendError> {
        let room = |chunk: &Chunk| chunk.buffer.span().bytes.saturating_sub(chunk.used);
        let fitting = self.chunks.iter().enumerate().filter(|(_, chunk)| room(chunk) >= bytes.max(1));
        let index = match fitting.min_by_key(|(_, chunk)| room(chunk)) {
            Some((index, _)) => index,
            None => self.grow(bytes)?,
        };
        let chunk = &mut self.chunks[index];
        let span = chunk.buffer.span().slice(chunk.used, bytes);
        chunk.used += bytes.max(1).next_multiple_of(ALIGNMENT);
        self.taken += bytes;
        Ok((chunk, span))
    }

    fn grow(&mut self, bytes: u64) -> Result<usize, BackendError> {
        let generous = bytes.saturating_add(bytes / 2).clamp(SMALLEST_CHUNK, self.gpu.features.largest_allocation);
        let buffer = Buffer::new(&self.gpu, self.name, generous.max(bytes), self.place)?;
        self.chunks.push(Chunk { buffer, used: 0, idle_resets: 0 });
        self.has_grown = true;
        Ok(self.chunks.len() - 1)
    }
}
