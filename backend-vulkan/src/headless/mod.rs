//! A small host of its own: a device, a queue and targets around [`VulkanBackend`].

mod canvas;
mod device;
mod instance;
mod options;
mod queue;
#[cfg(test)]
mod target_tests;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use ash::vk;
use throng_core::backend::{BackendInfo, SkinnedVertex, Tables};
use throng_core::{Backend, BackendError, Frame, OutputPixel, Picture, Readback, View};
use throng_gpu::{GpuStats, Output, output_pixels, skinned_vertices};

use self::canvas::Canvas;
use self::device::Device;
pub use self::options::HeadlessOptions;
use self::queue::Queue;
use crate::backend::VulkanBackend;
use crate::gpu::{Buffer, Place, Recorder, Span, lock};
use crate::host::Host;

type Pixels<T> = ([u32; 2], Vec<T>);

/// The Vulkan backend on a device of its own, with no window. Pictures have four samples a pixel, or one
/// [with outputs](View::with_outputs).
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
            .pipeline_cache_data(&options.pipeline_cache)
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

    /// See [`VulkanBackend::warm_up`].
    pub fn warm_up(&mut self, views: &[View]) -> Result<u32, BackendError> {
        // SAFETY: every device can draw into the canvases' formats.
        unsafe { self.backend.warm_up(&views.iter().map(canvas::target).collect::<Vec<_>>()) }
    }

    /// See [`VulkanBackend::pipeline_cache_data`].
    pub fn pipeline_cache_data(&self) -> Result<Vec<u8>, BackendError> {
        self.backend.pipeline_cache_data()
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
    pub fn stats(&self) -> GpuStats {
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

    /// The size and the pixels of one output of a view of the last frame, if that has it.
    fn read_image<T: bytemuck::Pod>(&mut self, view: usize, output: Output) -> Result<Option<Pixels<T>>, BackendError> {
        let Some((image, pixel_bytes)) = self.canvases.get(view).and_then(|it| it.image(output)) else {
            return Ok(None);
        };
        let size = image.shape.size;
        let bytes = pixel_bytes * u64::from(size[0]) * u64::from(size[1]);
        let mut buffer = download(&mut self.queue, &self.backend, bytes, |recorder, to| {
            // SAFETY: only canvases that were drawn are kept, and the buffer was sized for this one.
            unsafe { canvas::copy_picture(recorder, image, to) }
        })?;
        let pixels = bytemuck::cast_slice(buffer.mapped()).to_vec();
        self.finish_reading(buffer);
        Ok(Some((size, pixels)))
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
            // The backend refuses shadows from anything but depth-only views.
            let shadow_map = |index: usize| Some(canvases.get(index)?.shadow_map(frame.views[index].view));
            let cascades = |view: &View| view.shadow_views().map_while(shadow_map).collect::<Vec<_>>();
            let targets: Vec<_> = views().map(|view| canvas::target(view).shadow_cascades(&cascades(view))).collect();
            let mut order: Vec<_> = views().enumerate().collect();
            order.sort_by_key(|(_, view)| !view.is_depth_only());
            // SAFETY: the ring has as many buffers as frames in flight, and has waited for its oldest. It submits in
            // order, and after any failure the backend starts afresh. Every device can draw into the canvases' formats.
            unsafe {
                let commands = recorder.commands;
                backend.prepare(commands, frame, &targets)?;
                order.into_iter().try_for_each(|(index, view)| {
                    canvases[index].record(recorder, view, || match view.is_depth_only() {
                        false => backend
                            .draw_opaque(commands, index)
                            .and_then(|()| backend.draw_transparent(commands, index)),
                        true => backend.draw_depth(commands, index),
                    })
                })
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
        let vertices = skinned_vertices(bytemuck::cast_slice(quads), bytemuck::cast_slice(words));
        self.finish_reading(buffer);
        Ok(vertices)
    }

    fn read_picture(&mut self, view: usize) -> Result<Picture, BackendError> {
        let picture = self.read_image(view, Output::Color)?;
        let (size, pixels) =
            picture.ok_or_else(|| BackendError::Invalid(format!("the last frame has no colour view {view}")))?;
        Picture::from_premultiplied(size, pixels)
    }

    fn read_outputs(&mut self, view: usize) -> Result<Vec<OutputPixel>, BackendError> {
        let lacking = || BackendError::Invalid(format!("the last frame has no view {view} with outputs"));
        let (_, normals) = self.read_image::<u32>(view, Output::Normal)?.ok_or_else(lacking)?;
        let (_, albedos) = self.read_image::<[u8; 4]>(view, Output::Albedo)?.ok_or_else(lacking)?;
        let (_, ids) = self.read_image::<u32>(view, Output::AvatarId)?.ok_or_else(lacking)?;
        let (_, motions) = self.read_image::<[f32; 2]>(view, Output::Motion)?.unwrap_or_default();
        Ok(output_pixels(&normals, &albedos, &ids, &motions))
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
