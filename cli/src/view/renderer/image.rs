//! Attachments, and the barriers between their uses.

use std::rc::Rc;
use std::sync::PoisonError;

use anyhow::Result;
use ash::vk::{self, AccessFlags as Access, ImageLayout as Layout, PipelineStageFlags as Stage};
use throng_vulkan::gpu_allocator::MemoryLocation;
use throng_vulkan::gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};

use super::device::{Gpu, Owned};

pub(super) const DEPTH_FORMAT: vk::Format = vk::Format::D32_SFLOAT;
/// Every device offers four.
pub(super) const SAMPLES: vk::SampleCountFlags = vk::SampleCountFlags::TYPE_4;

/// One way in which an image is used.
#[derive(Clone, Copy)]
pub(super) struct Use(Stage, Access, pub Layout);

impl Use {
    /// Whatever came before. The contents are lost.
    pub(super) const EARLIER: Self = Self(Stage::ALL_COMMANDS, Access::MEMORY_WRITE, Layout::UNDEFINED);
    pub(super) const COLOR: Self = Self(
        Stage::COLOR_ATTACHMENT_OUTPUT,
        Access::from_raw(Access::COLOR_ATTACHMENT_READ.as_raw() | Access::COLOR_ATTACHMENT_WRITE.as_raw()),
        Layout::COLOR_ATTACHMENT_OPTIMAL,
    );
    pub(super) const DEPTH: Self = Self(
        Stage::from_raw(Stage::EARLY_FRAGMENT_TESTS.as_raw() | Stage::LATE_FRAGMENT_TESTS.as_raw()),
        Access::from_raw(
            Access::DEPTH_STENCIL_ATTACHMENT_READ.as_raw() | Access::DEPTH_STENCIL_ATTACHMENT_WRITE.as_raw(),
        ),
        Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    );
    pub(super) const SAMPLED: Self =
        Self(Stage::FRAGMENT_SHADER, Access::SHADER_READ, Layout::SHADER_READ_ONLY_OPTIMAL);
    pub(super) const PRESENTED: Self = Self(Stage::BOTTOM_OF_PIPE, Access::NONE, Layout::PRESENT_SRC_KHR);
}

pub(super) struct Image {
    pub view: Owned<vk::ImageView>,
    handle: vk::Image,
    range: vk::ImageSubresourceRange,
    /// `None` for a swapchain's.
    storage: Option<(Owned<vk::Image>, Memory)>,
}

struct Memory(Allocation, Rc<Gpu>);

impl Drop for Memory {
    fn drop(&mut self) {
        _ = self.1.allocator.lock().unwrap_or_else(PoisonError::into_inner).free(std::mem::take(&mut self.0));
    }
}

impl Image {
    /// # Safety
    /// The device has finished with it by the time it is dropped.
    pub(super) unsafe fn new(
        gpu: &Rc<Gpu>,
        [width, height]: [u32; 2],
        format: vk::Format,
        samples: vk::SampleCountFlags,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .extent(vk::Extent3D { width, height, depth: 1 })
            .format(format)
            .samples(samples)
            .usage(usage)
            .mip_levels(1)
            .array_layers(1);
        // SAFETY: the description is complete, the memory is what the image asked for, and the caller vouches for the rest.
        unsafe {
            let image = gpu.own(gpu.device.create_image(&info, None), ash::Device::destroy_image)?;
            let description = AllocationCreateDesc {
                name: "viewer attachment",
                requirements: gpu.device.get_image_memory_requirements(image.handle),
                location: MemoryLocation::GpuOnly,
                linear: false,
                allocation_scheme: AllocationScheme::DedicatedImage(image.handle),
            };
            let allocation = gpu.allocator.lock().unwrap_or_else(PoisonError::into_inner).allocate(&description)?;
            let memory = Memory(allocation, Rc::clone(gpu));
            gpu.device.bind_image_memory(image.handle, memory.0.memory(), memory.0.offset())?;
            let mut whole = Self::borrowed(gpu, image.handle, format)?;
            whole.storage = Some((image, memory));
            Ok(whole)
        }
    }

    /// # Safety
    /// As for [`new`](Self::new). The image has this format, and outlives the result.
    pub(super) unsafe fn borrowed(gpu: &Rc<Gpu>, handle: vk::Image, format: vk::Format) -> Result<Self> {
        let aspect = if format == DEPTH_FORMAT { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        let range = vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(1).layer_count(1);
        let info = vk::ImageViewCreateInfo::default().image(handle).view_type(vk::ImageViewType::TYPE_2D);
        let info = info.format(format).subresource_range(range);
        // SAFETY: the caller vouches for it.
        let view = unsafe { gpu.own(gpu.device.create_image_view(&info, None), ash::Device::destroy_image_view)? };
        Ok(Self { view, handle, range, storage: None })
    }

    pub(super) fn attachment(&self, usage: Use, load: vk::AttachmentLoadOp) -> vk::RenderingAttachmentInfo<'static> {
        vk::RenderingAttachmentInfo::default().image_view(self.view.handle).image_layout(usage.2).load_op(load)
    }

    /// # Safety
    /// `commands` is recording outside a pass, and the image's last use was `from`.
    pub(super) unsafe fn barrier(&self, device: &ash::Device, commands: vk::CommandBuffer, from: Use, to: Use) {
        let barrier = vk::ImageMemoryBarrier::default().image(self.handle).subresource_range(self.range);
        let barrier = barrier.src_access_mask(from.1).old_layout(from.2).dst_access_mask(to.1).new_layout(to.2);
        // SAFETY: the caller vouches for it.
        unsafe { device.cmd_pipeline_barrier(commands, from.0, to.0, Default::default(), &[], &[], &[barrier]) };
    }
}
