//! The viewer's renderer: a shadow map, the backdrop with the crowd on it, and the controls over both.
//!
//! It waits for the device before it drops anything that a frame has used.

mod backdrop;
mod device;
mod image;
mod instance;
mod swapchain;

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};
use ash::vk::{self, AttachmentLoadOp as Load};
use egui_ash_renderer::allocator::GpuAllocator;
use egui_ash_renderer::{DynamicRendering, RenderMode};
use throng_core::Frame;
use throng_core::glam::DVec3;
use throng_vulkan::{ShadowMap, ViewTarget, VulkanBackend, VulkanStats};
use winit::window::Window;

use self::backdrop::Backdrop;
pub(super) use self::backdrop::HAZE;
use self::device::{Gpu, Owned, semaphore};
use self::image::{DEPTH_FORMAT, Image, SAMPLES, Use};
use self::instance::Instance;
use self::swapchain::Swapchain;

pub(super) const SHADOW_SIDE: u32 = 2048;
const FRAMES_IN_FLIGHT: usize = 2;
/// The views of each frame.
const SUN: usize = 0;
const CAMERA: usize = 1;

#[derive(clap::Args)]
pub(super) struct DeviceOptions {
    /// The Vulkan device: its index, or part of its name [default: the fastest kind]
    #[arg(long, value_name = "NAME|INDEX")]
    device: Option<String>,

    /// Run under the Vulkan validation layers, and fail if they say anything
    #[arg(long)]
    validate: bool,
}

/// What egui wants drawn.
pub(super) struct Overlay {
    pub shapes: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    pub scale: f32,
}

/// An image of the window that waits to be drawn.
#[must_use]
pub(super) struct Acquired {
    index: u32,
    pub size: [u32; 2],
}

/// What one frame in flight has to itself.
struct Slot {
    commands: vk::CommandBuffer,
    acquired: Owned<vk::Semaphore>,
    finished: Owned<vk::Fence>,
}

pub(super) struct Renderer {
    backend: VulkanBackend,
    controls: egui_ash_renderer::Renderer<GpuAllocator>,
    backdrop: Backdrop,
    shadow_map: Image,
    format: vk::Format,
    swapchain: Option<Swapchain>,
    is_stale: bool,
    /// The next to be used is first.
    slots: Vec<Slot>,
    pool: Owned<vk::CommandPool>,
    /// Last, as the backend and the controls borrow the device without keeping it alive.
    gpu: Rc<Gpu>,
}

impl Renderer {
    /// # Safety
    /// The window outlives it.
    pub(super) unsafe fn new(window: &Window, options: &DeviceOptions) -> Result<Self> {
        // SAFETY: the caller vouches for the window.
        let instance = unsafe { Instance::new(window, options.validate)? };
        let gpu = Gpu::new(instance, options.device.as_deref().unwrap_or_default())?;
        let format = swapchain::choose_format(&gpu)?;

        let mode = RenderMode::DynamicRendering(DynamicRendering {
            color_attachment_format: format,
            depth_attachment_format: None,
            stencil_attachment_format: None,
        });
        let look = egui_ash_renderer::Options {
            in_flight_frames: FRAMES_IN_FLIGHT,
            srgb_framebuffer: true,
            ..Default::default()
        };
        let (allocator, device) = (Arc::clone(&gpu.allocator), &gpu.device);
        let controls = egui_ash_renderer::Renderer::with_gpu_allocator(allocator, device.clone(), mode, look)?;

        let host = gpu.host().frames_in_flight(FRAMES_IN_FLIGHT).debug_names(options.validate);
        let shadow_usage = vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT | vk::ImageUsageFlags::SAMPLED;
        let pool = vk::CommandPoolCreateInfo::default().flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
        let signalled = vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED);
        // SAFETY: each description is complete; the renderer waits for the device before it drops any of these, and
        // drops the device last.
        unsafe {
            let backend = VulkanBackend::new(&host)?;
            let shadow_map =
                Image::new(&gpu, [SHADOW_SIDE; 2], DEPTH_FORMAT, vk::SampleCountFlags::TYPE_1, shadow_usage)?;
            let backdrop = Backdrop::new(&gpu, format, &shadow_map)?;
            let pool = device.create_command_pool(&pool.queue_family_index(gpu.queue_family), None);
            let pool = gpu.own(pool, ash::Device::destroy_command_pool)?;
            let buffers = vk::CommandBufferAllocateInfo::default().command_pool(pool.handle);
            let mut slots = Vec::new();
            for commands in device.allocate_command_buffers(&buffers.command_buffer_count(FRAMES_IN_FLIGHT as u32))? {
                let finished = gpu.own(device.create_fence(&signalled, None), ash::Device::destroy_fence)?;
                slots.push(Slot { commands, acquired: semaphore(&gpu)?, finished });
            }
            let (swapchain, is_stale) = (None, false);
            Ok(Self { backend, controls, backdrop, shadow_map, format, swapchain, is_stale, slots, pool, gpu })
        }
    }

    pub(super) fn stats(&self) -> VulkanStats {
        self.backend.stats()
    }

    /// Waits for the oldest frame in flight, and for an image. `None` if the window cannot give one just now.
    pub(super) fn acquire(&mut self, window_size: [u32; 2]) -> Result<Option<Acquired>> {
        const PATIENCE_NANOSECONDS: u64 = 100_000_000;
        if self.is_stale || self.swapchain.as_ref().is_none_or(|swapchain| swapchain.window_size != window_size) {
            self.gpu.wait();
            (self.swapchain, self.is_stale) = (None, false);
            // SAFETY: the old one is gone, and the new one too is dropped only after a wait.
            self.swapchain = unsafe { Swapchain::new(&self.gpu, self.format, window_size)? };
        }
        let Some(Swapchain { chain, size, .. }) = &self.swapchain else { return Ok(None) };
        let Slot { acquired, finished, .. } = &self.slots[0];
        // SAFETY: once the slot's frame has finished, nothing waits for its semaphore.
        let acquired = unsafe {
            self.gpu.device.wait_for_fences(&[finished.handle], true, u64::MAX).context("the device failed")?;
            self.gpu.swapchains.acquire_next_image(chain.0, PATIENCE_NANOSECONDS, acquired.handle, vk::Fence::null())
        };
        match acquired {
            Ok((index, _)) => return Ok(Some(Acquired { index, size: *size })),
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.is_stale = true,
            Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => {}
            Err(error) => return Err(error).context("cannot get an image of the window"),
        }
        Ok(None)
    }

    /// Draws a frame whose views are the sun's and the camera's, and presents it. `ring` marks a place on the ground.
    pub(super) fn draw(
        &mut self,
        image: Acquired,
        frame: &Frame,
        ring: Option<DVec3>,
        mut overlay: Overlay,
    ) -> Result<()> {
        let (changed, freed) = (std::mem::take(&mut overlay.textures.set), std::mem::take(&mut overlay.textures.free));
        for (id, deltas) in changed {
            self.gpu.wait();
            deltas
                .iter()
                .try_for_each(|delta| self.controls.set_texture(self.gpu.queue, self.pool.handle, id, delta))?;
        }

        let (gpu, commands) = (Rc::clone(&self.gpu), self.slots[0].commands);
        // SAFETY: `acquire` has waited for the slot's last frame, and the submission waits for the image.
        unsafe {
            gpu.device.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default())?;
            self.record(commands, &image, frame, ring, &overlay)?;
            gpu.device.end_command_buffer(commands)?;
            self.present(&image)?;
        }
        for id in freed {
            self.gpu.wait();
            self.controls.free_texture(id)?;
        }
        Ok(())
    }

    /// Destroys everything, and fails if the validation layers have said anything.
    pub(super) fn close(self) -> Result<()> {
        drop(self);
        instance::verdict()
    }

    /// # Safety
    /// `commands` is recording, and will be submitted once the image is there. The slot's last frame has finished.
    unsafe fn record(
        &mut self,
        commands: vk::CommandBuffer,
        image: &Acquired,
        frame: &Frame,
        ring: Option<DVec3>,
        overlay: &Overlay,
    ) -> Result<()> {
        let Self { backend, controls, backdrop, shadow_map, gpu, .. } = self;
        let Swapchain { images, color, depth, size, .. } = self.swapchain.as_ref().expect("an image was acquired");
        let (device, window) = (&gpu.device, &images[image.index as usize].0);
        let views = [SUN, CAMERA].map(|view| frame.views[view].view);
        let shadows = ShadowMap::new(shadow_map.view.handle, Use::SAMPLED.2, views[SUN]);
        let camera_target = ViewTarget::new(self.format, DEPTH_FORMAT).samples(SAMPLES).shadow_map(shadows);

        let extent = |[width, height]: [u32; 2]| vk::Extent2D { width, height };
        let pass = |size| vk::RenderingInfo::default().render_area(extent(size).into()).layer_count(1);
        // Depth is reversed, so the default of zero clears it to the far plane.
        let sun_depth = shadow_map.attachment(Use::DEPTH, Load::CLEAR);
        let camera_depth = depth.attachment(Use::DEPTH, Load::CLEAR).store_op(vk::AttachmentStoreOp::DONT_CARE);
        let camera_color = [(color.attachment(Use::COLOR, Load::CLEAR).store_op(vk::AttachmentStoreOp::DONT_CARE))
            .resolve_mode(vk::ResolveModeFlags::AVERAGE)
            .resolve_image_view(window.view.handle)
            .resolve_image_layout(Use::COLOR.2)];
        // SAFETY: the caller vouches for the buffer. Each draw is in the pass that its target describes, and a
        // barrier comes between the uses of each image.
        unsafe {
            backend.prepare(commands, frame, &[ViewTarget::depth_only(DEPTH_FORMAT), camera_target])?;
            for (image, usage) in
                [(&*shadow_map, Use::DEPTH), (depth, Use::DEPTH), (color, Use::COLOR), (window, Use::COLOR)]
            {
                image.barrier(device, commands, Use::EARLIER, usage);
            }
            device.cmd_begin_rendering(commands, &pass([SHADOW_SIDE; 2]).depth_attachment(&sun_depth));
            backend.draw_depth(commands, SUN)?;
            device.cmd_end_rendering(commands);
            shadow_map.barrier(device, commands, Use::DEPTH, Use::SAMPLED);

            device.cmd_begin_rendering(
                commands,
                &pass(*size).color_attachments(&camera_color).depth_attachment(&camera_depth),
            );
            backdrop.draw(device, commands, views, frame.style.fog, ring);
            backend.draw_opaque(commands, CAMERA)?;
            backend.draw_transparent(commands, CAMERA)?;
            device.cmd_end_rendering(commands);
            window.barrier(device, commands, Use::COLOR, Use::COLOR);

            device.cmd_begin_rendering(
                commands,
                &pass(*size).color_attachments(&[window.attachment(Use::COLOR, Load::LOAD)]),
            );
            controls.cmd_draw(commands, extent(*size), overlay.scale, &overlay.shapes)?;
            device.cmd_end_rendering(commands);
            window.barrier(device, commands, Use::COLOR, Use::PRESENTED);
        }
        Ok(())
    }

    /// # Safety
    /// The first slot's commands have been recorded for this image.
    unsafe fn present(&mut self, image: &Acquired) -> Result<()> {
        let Swapchain { images, chain, .. } = self.swapchain.as_ref().expect("an image was acquired");
        let Slot { commands, acquired, finished } = &self.slots[0];
        let (commands, acquired, drawn) = ([*commands], [acquired.handle], [images[image.index as usize].1.handle]);
        let (stages, chains, indices) = ([vk::PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT], [chain.0], [image.index]);
        let submit = vk::SubmitInfo::default().wait_semaphores(&acquired).wait_dst_stage_mask(&stages);
        let submit = submit.command_buffers(&commands).signal_semaphores(&drawn);
        let present = vk::PresentInfoKHR::default().wait_semaphores(&drawn).swapchains(&chains).image_indices(&indices);
        // SAFETY: the caller vouches for the commands, and `acquire` has waited for the fence.
        let presented = unsafe {
            self.gpu.device.reset_fences(&[finished.handle])?;
            self.gpu.device.queue_submit(self.gpu.queue, &[submit], finished.handle).context("the device failed")?;
            self.gpu.swapchains.queue_present(self.gpu.queue, &present)
        };
        self.slots.rotate_left(1);
        self.is_stale = match presented {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => true,
            presented => presented.context("cannot show an image in the window")?,
        };
        Ok(())
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        self.gpu.wait();
    }
}
