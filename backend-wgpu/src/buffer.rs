//! A buffer on the device that is replaced when it no longer fits.

use throng_core::BackendError;
use wgpu::BufferUsages as Usage;

use crate::gpu::Gpu;

/// No binding may be empty.
const LEAST_BYTES: u64 = 256;

pub(crate) struct Buffer {
    name: &'static str,
    pub(crate) handle: wgpu::Buffer,
}

impl Buffer {
    /// A storage buffer that can be copied, with any further usage.
    pub(crate) fn new(gpu: &Gpu, name: &'static str, usage: Usage) -> Self {
        let usage = usage | Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST;
        Self { name, handle: create(&gpu.device, name, LEAST_BYTES, usage) }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.handle.size()
    }

    /// Makes room for so many bytes, or gives memory back if they are far fewer. What it held may be lost.
    pub(crate) fn fit(&mut self, gpu: &Gpu, bytes: u64) -> Result<(), BackendError> {
        if bytes > self.bytes() || self.bytes() > (8 * bytes).max(16 << 20) {
            self.replace(gpu, (bytes + bytes / 4).min(gpu.largest_buffer()).max(bytes))?;
        }
        Ok(())
    }

    /// Gives it this size. The bytes that remain keep their values.
    pub(crate) fn resize(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        bytes: u64,
    ) -> Result<(), BackendError> {
        let old = self.replace(gpu, bytes)?;
        encoder.copy_buffer_to_buffer(&old, 0, &self.handle, 0, old.size().min(self.bytes()));
        Ok(())
    }

    pub(crate) fn at(&self, binding: u32) -> wgpu::BindGroupEntry<'_> {
        wgpu::BindGroupEntry { binding, resource: self.handle.as_entire_binding() }
    }

    fn replace(&mut self, gpu: &Gpu, bytes: u64) -> Result<wgpu::Buffer, BackendError> {
        let (Self { name, handle }, largest) = (self, gpu.largest_buffer());
        if bytes > largest {
            return Err(BackendError::OutOfMemory(format!(
                "{name}: {bytes} bytes, where the device binds at most {largest}"
            )));
        }
        let bytes = bytes.next_multiple_of(16).max(LEAST_BYTES);
        let new = gpu.allocate(name, |device| create(device, name, bytes, handle.usage()))?;
        Ok(std::mem::replace(handle, new))
    }
}

pub(crate) fn create(device: &wgpu::Device, name: &str, size: u64, usage: Usage) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: Some(name), size, usage, mapped_at_creation: false })
}
