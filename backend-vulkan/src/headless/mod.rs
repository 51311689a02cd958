//! A small host of its own: a device, a queue and targets around [`VulkanBackend`].

mod canvas;
mod device;
mod instance;
mod options;
mod queue;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use ash::vk;
use throng_core::backend::{BackendInfo, SkinnedVertex, Tables};
use throng_core::{Backend, BackendError, Frame, Picture, Readback};

use self::canvas::Canvas;
use self::device::Device;
pub use self::options::HeadlessOptions;
use self::queue::Queue;
use crate::backend::VulkanBackend;
use crate::gpu::{Buffer, Place, Recorder, Span, lock};
use crate::host::Host;
use crate::stats::VulkanStats;

/// The Vulkan backend on a device of its own, with no window. Pictures have four samples a pixel.
pub struct Headless {
    canvases: Vec<Canvas>,
    queue: Queue,
    backend: VulkanBackend,
    /// Last, so that it is dropped after all that was made on it.
    device: Device,
}

impl Headless {
    /// Loads Vulkan and opens a device. With no driver or no fit device, the error is [`BackendError::Unsupported`].
    pub fn new(options: &HeadlessOptions) -> Result<Self, BackendError> {
        Self::on(Device::new(options)?, options)
    }

    fn on(device: Device, options: &HeadlessOptions) -> Result<Self, BackendError> {
        let host = Host::new(&device.instance.handle, &device.handle, device.features)
            .frames_in_flight(options.frames_in_flight)
            .debug_names(options.validation)
            .tiny_triangles(options.tiny_triangles);
        // SAFETY: the device was made with the features, is dropped after the backend, and is waited for before that.
        let backend = unsafe { VulkanBackend::new(&host)? };
        Ok(Self {
            canvases: Vec::new(),
            queue: Queue::new(backend.gpu(), &device, options.frames_in_flight)?,
            backend,
            device,
        })
    }

    /// Waits for the frames executed so far, and then frees what [`VulkanBackend::reclaim`] does.
    pub fn wait(&mut self) -> Result<(), BackendError> {
        self.queue.wait()?;
        if self.tables().is_abandoned() {
            self.canvases.clear();
        }
        // SAFETY: every submission has finished.
        unsafe { self.backend.reclaim() };
        Ok(())
    }

    /// What the last frame cost, and the memory held, that of the targets included.
    pub fn stats(&self) -> VulkanStats {
        self.backend.stats()
    }

    /// What the frames so far have built.
    pub fn tables(&self) -> &Tables {
        self.backend.tables()
    }

    /// Whether the device is a driver that runs on the CPU, such as lavapipe.
    pub fn is_software(&self) -> bool {
        self.device.features.is_software
    }

    /// Whether far avatars can be drawn by a compute shader on this device.
    pub fn has_compute_raster(&self) -> bool {
        self.device.features.has_compute_raster()
    }

    /// Every warning and error of the validation layers so far.
    pub fn validation_messages(&self) -> Vec<String> {
        lock(&self.device.instance.messages).clone()
    }

    /// Destroys the device, and returns the validation messages of its whole life, those about leaks included.
    pub fn close(self) -> Vec<String> {
        let messages = Arc::clone(&self.device.instance.messages);
        drop(self);
        std::mem::take(&mut lock(&messages))
    }

    /// The instance and the physical device, for queries of the caller's own.
    pub fn instance(&self) -> (&ash::Instance, vk::PhysicalDevice) {
        (&self.device.instance.handle, self.device.features.physical_device)
    }

    /// The device, its queue and the queue's family, for work of the caller's own between frames.
    pub fn device(&self) -> (&ash::Device, vk::Queue, u32) {
        (&self.device.handle, self.device.queue, self.device.queue_family)
    }

    /// Frees a readback at once. What the last frame made stays readable, even if its crowd is gone.
    fn finish_reading(&mut self, buffer: Buffer) {
        drop(buffer);
        // SAFETY: the download waited for every submission.
        unsafe { self.backend.collect_everything() };
    }

    fn submit(&mut self, frame: &Frame) -> Result<(), BackendError> {
        let Self { canvases, queue, backend, .. } = self;
        queue.submit(|recorder| {
            let views = || frame.views.iter().map(|draw| &draw.view);
            let mut old = std::mem::take(canvases).into_iter();
            for view in views() {
                canvases.push(
                    old.next().filter(|old| old.suits(view)).map_or_else(|| Canvas::new(backend.gpu(), view), Ok)?,
                );
            }
            let targets: Vec<_> = canvases.iter().map(Canvas::target).collect();
            // SAFETY: the ring has as many buffers as frames in flight, and has waited for its oldest. It submits in
            // order, and after any failure the backend starts afresh. Every device can draw into the canvases' formats.
            unsafe {
                backend.prepare(recorder.commands, frame, &targets)?;
                canvases
                    .iter()
                    .zip(views())
                    .enumerate()
                    .try_for_each(|(index, (canvas, view))| canvas.draw(recorder, backend, index, view))
            }
        })
    }
}

impl Backend for Headless {
    fn execute(&mut self, frame: &Frame) -> Result<(), BackendError> {
        self.submit(frame).inspect_err(|_| {
            self.backend.forget();
            self.canvases.clear();
            // A frame that was prepared but not submitted puts the ring and the backend out of step.
            if self.queue.wait().is_ok() {
                // After a lack of memory, the next frame needs all that the backend held.
                // SAFETY: every submission has finished.
                unsafe { self.backend.collect_everything() };
            }
        })
    }
}

impl Readback for Headless {
    fn info(&self) -> BackendInfo {
        self.device.info.clone()
    }

    fn read_vertices(&mut self, range: Range<u32>) -> Result<Vec<SkinnedVertex>, BackendError> {
        let [positions, tangents] = match self.backend.scene().and_then(|scene| scene.gvb.spans(&range)) {
            Some(spans) => spans,
            None if range == (0..0) => return Ok(Vec::new()),
            None => {
                let length = self.tables().gvb_vertices();
                return Err(BackendError::Invalid(format!("vertices {range:?} are not within the GVB's {length}")));
            }
        };
        let mut buffer = download(&mut self.queue, &self.backend, positions.bytes + tangents.bytes, |recorder, to| {
            recorder.copy(positions, to);
            recorder.copy(tangents, to.slice(positions.bytes, tangents.bytes));
        })?;
        let (quads, words) = buffer.mapped().split_at(positions.bytes as usize);
        let vertex = |(&[x, y, z, normal], &tangent): (&[u32; 4], &u32)| bytemuck::cast([x, y, z, normal, tangent]);
        let vertices = bytemuck::cast_slice(quads).iter().zip(bytemuck::cast_slice(words)).map(vertex).collect();
        self.finish_reading(buffer);
        Ok(vertices)
    }

    fn read_picture(&mut self, view: usize) -> Result<Picture, BackendError> {
        let picture = self.canvases.get(view).and_then(Canvas::picture);
        let picture =
            picture.ok_or_else(|| BackendError::Invalid(format!("the last frame has no colour view {view}")))?;
        let size = picture.shape.size;
        let mut buffer =
            download(&mut self.queue, &self.backend, 4 * u64::from(size[0]) * u64::from(size[1]), |recorder, to| {
                // SAFETY: only canvases that were drawn are kept, and the buffer was sized for this one.
                unsafe { canvas::copy_picture(recorder, picture, to) }
            })?;
        let pixels = bytemuck::cast_slice(buffer.mapped()).to_vec();
        self.finish_reading(buffer);
        Picture::from_premultiplied(size, pixels)
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        // A lost device has no work left either.
        let _ = self.queue.wait();
    }
}

impl std::fmt::Debug for Headless {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Headless").field(&self.device.info).finish()
    }
}

/// Runs `copy` after all frames, into a buffer that the CPU may then read.
fn download(
    queue: &mut Queue,
    backend: &VulkanBackend,
    bytes: u64,
    copy: impl FnOnce(&Recorder<'_>, Span),
) -> Result<Buffer, BackendError> {
    let buffer = Buffer::new(backend.gpu(), "a readback", bytes, Place::Host)?;
    queue.submit(|recorder| {
        recorder.wait_for_everything();
        copy(recorder, buffer.span());
        recorder.publish_to_cpu();
        Ok(())
    })?;
    queue.wait().map(|()| buffer)
}
