//! Uploads, recorded as copies in the host's encoder so that they keep their order with the passes.

use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::Pod;
use rayon::prelude::*;
use throng_core::BackendError;
use throng_gpu::Quad;
use wgpu::BufferUsages as Usage;

use crate::buffer::{self, Buffer};
use crate::gpu::Gpu;

const LEAST_CHUNK_BYTES: u64 = 1 << 20;
/// What one thread copies at a time.
const PIECE_BYTES: usize = 256 << 10;
/// A chunk that no frame has wanted for this many is freed.
const IDLE_FRAMES: u32 = 16;

/// Mapped memory. wgpu's own belt never frees a chunk, and one frame that dresses a crowd may need a large one.
pub(crate) struct Staging {
    gpu: Gpu,
    /// Each with the bytes that this frame has taken.
    open: Vec<(wgpu::Buffer, u64)>,
    /// Mapped again, each with the frames for which it has waited.
    free: Arc<Mutex<Vec<(wgpu::Buffer, u32)>>>,
    /// Mapped memory cannot be lent as a slice, so records are made here.
    records: Vec<Quad>,
    /// The bytes of the chunks that the last frame used.
    used_bytes: u64,
    pub(crate) uploaded_bytes: u64,
}

/// An encoder, and the memory from which its uploads are copied.
pub(crate) struct Uploader<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) encoder: &'a mut wgpu::CommandEncoder,
    pub(crate) staging: &'a mut Staging,
}

impl Staging {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let (open, free, records, used_bytes, uploaded_bytes) = Default::default();
        Self { gpu: gpu.clone(), open, free, records, used_bytes, uploaded_bytes }
    }

    /// A buffer, and where in it so many bytes are mapped.
    pub(crate) fn take(&mut self, bytes: u64) -> Result<(wgpu::Buffer, u64), BackendError> {
        self.uploaded_bytes += bytes;
        let bytes = bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT.into());
        let (chunk, used) = match self.open.iter().position(|(chunk, used)| used + bytes <= chunk.size()) {
            Some(index) => &mut self.open[index],
            None => {
                let chunk = self.chunk(bytes)?;
                self.open.push_mut((chunk, 0))
            }
        };
        *used += bytes;
        Ok((chunk.clone(), *used - bytes))
    }

    /// Closes the frame's chunks. They come back once the encoder has run, and are freed if it is dropped.
    pub(crate) fn finish(&mut self, encoder: &wgpu::CommandEncoder) {
        self.used_bytes = self.open.iter().map(|(chunk, _)| chunk.size()).sum();
        for (chunk, _) in self.open.drain(..) {
            chunk.unmap();
            let (free, returned) = (Arc::downgrade(&self.free), chunk.clone());
            encoder.map_buffer_on_submit(&chunk, wgpu::MapMode::Write, .., move |result| {
                if let (Ok(()), Some(free)) = (result, free.upgrade()) {
                    free.lock().unwrap_or_else(PoisonError::into_inner).push((returned, 0));
                }
            });
        }
        self.free.lock().unwrap_or_else(PoisonError::into_inner).retain_mut(|(_, idle)| {
            *idle += 1;
            *idle < IDLE_FRAMES
        });
        self.records.shrink_to(1 << 22);
    }

    pub(crate) fn bytes(&self) -> u64 {
        let free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        self.used_bytes + free.iter().map(|(chunk, _)| chunk.size()).sum::<u64>()
    }

    fn chunk(&self, bytes: u64) -> Result<wgpu::Buffer, BackendError> {
        let mut free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        let fitting = (0..free.len()).filter(|&index| free[index].0.size() >= bytes);
        if let Some(index) = fitting.min_by_key(|&index| free[index].0.size()) {
            return Ok(free.swap_remove(index).0);
        }
        drop(free);
        let size = bytes.next_power_of_two().max(LEAST_CHUNK_BYTES).min(self.gpu.limits.max_buffer_size & !255);
        let usage = Usage::MAP_WRITE | Usage::COPY_SRC;
        let descriptor = wgpu::BufferDescriptor { label: Some("staging"), size, usage, mapped_at_creation: true };
        self.gpu.allocate("staging", |device| device.create_buffer(&descriptor))
    }
}

impl Uploader<'_> {
    /// Makes a buffer hold these.
    pub(crate) fn copy<T: Pod>(&mut self, target: &mut Buffer, values: &[T]) -> Result<(), BackendError> {
        target.fit(self.gpu, size_of_val(values) as u64)?;
        self.copy_to(&target.handle, bytemuck::cast_slice(values))
    }

    /// Makes a buffer hold `count` records, all of which `write` fills in.
    pub(crate) fn write<T: Pod>(
        &mut self,
        target: &mut Buffer,
        count: usize,
        write: impl FnOnce(&mut [T]),
    ) -> Result<(), BackendError> {
        let quads = count * size_of::<T>() / size_of::<Quad>();
        target.fit(self.gpu, (quads * size_of::<Quad>()) as u64)?;
        let mut records = std::mem::take(&mut self.staging.records);
        records.resize(quads.max(records.len()), Quad::default());
        write(bytemuck::cast_slice_mut(&mut records[..quads]));
        self.copy_to(&target.handle, bytemuck::cast_slice(&records[..quads]))?;
        records.truncate(1 << 22);
        self.staging.records = records;
        Ok(())
    }

    /// A uniform buffer that holds a value.
    pub(crate) fn uniform<T: Pod>(&mut self, value: &T) -> Result<wgpu::Buffer, BackendError> {
        let bytes = size_of::<T>().next_multiple_of(16) as u64;
        let uniforms = buffer::create(&self.gpu.device, "uniforms", bytes, Usage::UNIFORM | Usage::COPY_DST);
        self.copy_to(&uniforms, bytemuck::bytes_of(value)).map(|()| uniforms)
    }

    fn copy_to(&mut self, target: &wgpu::Buffer, bytes: &[u8]) -> Result<(), BackendError> {
        if bytes.is_empty() {
            return Ok(());
        }
        let (chunk, offset) = self.staging.take(bytes.len() as u64)?;
        let mut mapped = chunk.get_mapped_range_mut(offset..offset + bytes.len() as u64);
        let ((pieces, mut rest), (sources, last)) =
            (mapped.slice(..).into_chunks::<PIECE_BYTES>(), bytes.as_chunks::<PIECE_BYTES>());
        let pieces: Vec<_> = pieces.into_iter().collect();
        pieces
            .into_par_iter()
            .zip(sources)
            .for_each(|(piece, source)| wgpu::WriteOnly::<[u8]>::from(piece).copy_from_slice(source));
        rest.copy_from_slice(last);
        self.encoder.copy_buffer_to_buffer(&chunk, offset, target, 0, bytes.len() as u64);
        Ok(())
    }
}
