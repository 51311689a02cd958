//! Images and buffers, and the barriers between their uses.

use ash::vk::{self, AccessFlags2 as Access, ImageLayout as Layout, PipelineStageFlags2 as Stage};
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};

use super::device::Gpu;
use super::result::Result;

/// One way in which an image or a buffer is used.
#[derive(Clone, Copy)]
pub(crate) struct Use(pub Stage, pub Access, pub Layout);

impl Use {
    /// Whatever came before. An image loses its contents.
    pub(crate) const EARLIER: Self = Self(Stage::ALL_COMMANDS, Access::MEMORY_WRITE, Layout::UNDEFINED);
    pub(crate) const COLOR: Self = Self(
        Stage::COLOR_ATTACHMENT_OUTPUT,
        Access::from_raw(Access::COLOR_ATTACHMENT_READ.as_raw() | Access::COLOR_ATTACHMENT_WRITE.as_raw()),
        Layout::COLOR_ATTACHMENT_OPTIMAL,
    );
    pub(crate) const DEPTH: Self = Self(
        Stage::from_raw(Stage::EARLY_FRAGMENT_TESTS.as_raw() | Stage::LATE_FRAGMENT_TESTS.as_raw()),
        Access::from_raw(
            Access::DEPTH_STENCIL_ATTACHMENT_READ.as_raw() | Access::DEPTH_STENCIL_ATTACHMENT_WRITE.as_raw(),
        ),
        Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    );
    pub(crate) const SAMPLED: Self =
        Self(Stage::FRAGMENT_SHADER, Access::SHADER_READ, Layout::SHADER_READ_ONLY_OPTIMAL);
    pub(crate) const UNIFORM: Self = Self(Stage::FRAGMENT_SHADER, Access::UNIFORM_READ, Layout::UNDEFINED);
    pub(crate) const SOURCE: Self = Self(Stage::TRANSFER, Access::TRANSFER_READ, Layout::TRANSFER_SRC_OPTIMAL);
    pub(crate) const DESTINATION: Self = Self(Stage::TRANSFER, Access::TRANSFER_WRITE, Layout::TRANSFER_DST_OPTIMAL);
    pub(crate) const CPU: Self = Self(Stage::HOST, Access::HOST_READ, Layout::UNDEFINED);
}

#[derive(Clone, Copy)]
pub(crate) struct Image {
    pub handle: vk::Image,
    pub view: vk::ImageView,
    pub format: vk::Format,
}

impl Image {
    pub(crate) fn has_stencil(&self) -> bool {
        matches!(self.format, vk::Format::D24_UNORM_S8_UINT | vk::Format::D32_SFLOAT_S8_UINT)
    }

    fn range(&self) -> vk::ImageSubresourceRange {
        let aspects = match self.format {
            _ if self.has_stencil() => vk::ImageAspectFlags::DEPTH | vk::ImageAspectFlags::STENCIL,
            vk::Format::D16_UNORM | vk::Format::D32_SFLOAT => vk::ImageAspectFlags::DEPTH,
            _ => vk::ImageAspectFlags::COLOR,
        };
        vk::ImageSubresourceRange::default().aspect_mask(aspects).level_count(1).layer_count(1)
    }
}

impl Gpu {
    pub(crate) fn image(
        &self,
        [width, height]: [u32; 2],
        format: vk::Format,
        samples: vk::SampleCountFlags,
        usage: vk::ImageUsageFlags,
    ) -> Result<Image> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .extent(vk::Extent3D { width, height, depth: 1 })
            .format(format)
            .samples(samples)
            .usage(usage)
            .mip_levels(1)
            .array_layers(1);
        let device = &self.device;
        // SAFETY: each description is complete, and the memory is what the image asked for.
        unsafe {
            let handle = self.own(device.create_image(&info, None), ash::Device::destroy_image)?;
            let memory = self.allocate(device.get_image_memory_requirements(handle), MemoryLocation::GpuOnly, false)?;
            device.bind_image_memory(handle, memory.memory(), memory.offset())?;
            self.free_later(memory);
            let image = Image { handle, view: vk::ImageView::null(), format };
            let info = vk::ImageViewCreateInfo::default().image(handle).view_type(vk::ImageViewType::TYPE_2D);
            let view = device.create_image_view(&info.format(format).subresource_range(image.range()), None);
            Ok(Image { view: self.own(view, ash::Device::destroy_image_view)?, ..image })
        }
    }

    /// A buffer that transfers write and the CPU can read. Give its memory to [`free_later`](Self::free_later).
    pub(crate) fn buffer(&self, bytes: usize, usage: vk::BufferUsageFlags) -> Result<(vk::Buffer, Allocation)> {
        let info = vk::BufferCreateInfo::default().size(bytes as u64).usage(usage | vk::BufferUsageFlags::TRANSFER_DST);
        let device = &self.device;
        // SAFETY: the description is complete, and the memory is what the buffer asked for.
        unsafe {
            let buffer = self.own(device.create_buffer(&info, None), ash::Device::destroy_buffer)?;
            let memory =
                self.allocate(device.get_buffer_memory_requirements(buffer), MemoryLocation::GpuToCpu, true)?;
            device.bind_buffer_memory(buffer, memory.memory(), memory.offset())?;
            Ok((buffer, memory))
        }
    }

    pub(crate) fn free_later(&self, memory: Allocation) {
        self.defer(|gpu| gpu.allocator().lock().unwrap().free(memory).unwrap());
    }

    /// # Safety
    /// `commands` is recording outside a pass, and the image's last use was `from`.
    pub(crate) unsafe fn image_barrier(&self, commands: vk::CommandBuffer, image: Image, from: Use, to: Use) {
        let barriers = [vk::ImageMemoryBarrier2::default()
            .src_stage_mask(from.0)
            .src_access_mask(from.1)
            .old_layout(from.2)
            .dst_stage_mask(to.0)
            .dst_access_mask(to.1)
            .new_layout(to.2)
            .image(image.handle)
            .subresource_range(image.range())];
        let info = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        // SAFETY: the caller vouches for it.
        unsafe { self.device.cmd_pipeline_barrier2(commands, &info) };
    }

    /// # Safety
    /// `commands` is recording outside a pass.
    pub(crate) unsafe fn memory_barrier(&self, commands: vk::CommandBuffer, from: Use, to: Use) {
        let barrier = vk::MemoryBarrier2::default().src_stage_mask(from.0).src_access_mask(from.1);
        let barriers = [barrier.dst_stage_mask(to.0).dst_access_mask(to.1)];
        let info = vk::DependencyInfo::default().memory_barriers(&barriers);
        // SAFETY: the caller vouches for it.
        unsafe { self.device.cmd_pipeline_barrier2(commands, &info) };
    }

    fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let description = AllocationCreateDesc { name: "host", requirements, location, linear, allocation_scheme };
        Ok(self.allocator().lock().unwrap().allocate(&description)?)
    }
}
