//! Buffers and images. Dropping one retires it: it is destroyed once the frames in flight have finished.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};
use throng_core::BackendError;

use super::device::{Gpu, Object, Place, lock};
use crate::error::{allocation_failure, failure};

/// The largest offset alignment that any device may ask of any kind of buffer.
pub(super) const ALIGNMENT: u64 = 256;

/// Bytes of a buffer. They stay valid for the rest of the frame in which the buffer was last seen alive.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub(crate) buffer: vk::Buffer,
    pub(crate) offset: u64,
    pub(crate) bytes: u64,
    pub(crate) address: vk::DeviceAddress,
}

impl Span {
    pub(crate) fn slice(self, offset: u64, bytes: u64) -> Self {
        assert!(offset + bytes <= self.bytes, "a slice lies within its span");
        Self { offset: self.offset + offset, bytes, address: self.address + offset, ..self }
    }
}

struct Memory {
    gpu: Arc<Gpu>,
    allocation: Allocation,
    place: Place,
}

impl Memory {
    fn none(gpu: &Arc<Gpu>, place: Place) -> Self {
        Self { gpu: Arc::clone(gpu), allocation: Allocation::default(), place }
    }

    fn allocate(
        &mut self,
        name: &str,
        needs: vk::MemoryRequirements,
        linear: bool,
        allocation_scheme: AllocationScheme,
    ) -> Result<(), BackendError> {
        if needs.size > self.gpu.features.largest_allocation {
            return Err(too_large(&self.gpu, name, needs.size));
        }
        let description = AllocationCreateDesc {
            name,
            requirements: needs.alignment(needs.alignment.max(ALIGNMENT)),
            location: if self.place == Place::Device { MemoryLocation::GpuOnly } else { MemoryLocation::GpuToCpu },
            linear,
            allocation_scheme,
        };
        let allocated = lock(&self.gpu.allocator).allocate(&description);
        self.allocation = allocated.map_err(|error| allocation_failure(name, &error))?;
        self.gpu.bytes[self.place as usize].fetch_add(self.allocation.size(), Ordering::Relaxed);
        Ok(())
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.gpu.retire(Object::Memory(std::mem::take(&mut self.allocation), self.place));
    }
}

fn too_large(gpu: &Gpu, name: &str, bytes: u64) -> BackendError {
    let largest = gpu.features.largest_allocation;
    BackendError::OutOfMemory(format!("{name}: {bytes} bytes, past the device's limit of {largest}"))
}

/// A buffer for every use that the backend has.
pub(crate) struct Buffer {
    span: Span,
    memory: Memory,
}

impl Buffer {
    pub(crate) fn new(gpu: &Arc<Gpu>, name: &str, bytes: u64, place: Place) -> Result<Self, BackendError> {
        Self::create(gpu, name, bytes, place, |_| AllocationScheme::GpuAllocatorManaged)
    }

    /// A buffer whose device memory goes back to the driver with it, as no neighbour can hold on to its block.
    pub(crate) fn dedicated(gpu: &Arc<Gpu>, name: &str, bytes: u64) -> Result<Self, BackendError> {
        Self::create(gpu, name, bytes, Place::Device, AllocationScheme::DedicatedBuffer)
    }

    fn create(
        gpu: &Arc<Gpu>,
        name: &str,
        bytes: u64,
        place: Place,
        scheme: fn(vk::Buffer) -> AllocationScheme,
    ) -> Result<Self, BackendError> {
        use vk::BufferUsageFlags as Usage;
        if bytes > gpu.features.largest_allocation {
            return Err(too_large(gpu, name, bytes));
        }
        let usage = Usage::TRANSFER_SRC | Usage::TRANSFER_DST | Usage::STORAGE_BUFFER | Usage::SHADER_DEVICE_ADDRESS;
        let draws = Usage::UNIFORM_BUFFER | Usage::INDEX_BUFFER | Usage::INDIRECT_BUFFER;
        let info = vk::BufferCreateInfo::default().size(bytes.max(ALIGNMENT)).usage(usage | draws);
        let device = &gpu.device;
        // SAFETY: the size is neither zero nor past the limit, and the memory is what the new buffer asked for.
        unsafe {
            let buffer = gpu.named(name, device.create_buffer(&info, None))?;
            let mut this = Self { span: Span { buffer, bytes, ..Span::default() }, memory: Memory::none(gpu, place) };
            this.memory.allocate(name, device.get_buffer_memory_requirements(buffer), true, scheme(buffer))?;
            let allocation = &this.memory.allocation;
            device.bind_buffer_memory(buffer, allocation.memory(), allocation.offset()).map_err(failure(name))?;
            this.span.address =
                device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(buffer));
            Ok(this)
        }
    }

    pub(crate) fn span(&self) -> Span {
        self.span
    }

    /// The bytes of a buffer in [`Place::Host`]. The caller keeps clear of those that the device is using.
    pub(crate) fn mapped(&mut self) -> &mut [u8] {
        &mut self.memory.allocation.mapped_slice_mut().expect("host memory is mapped")[..self.span.bytes as usize]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.memory.gpu.retire(Object::Buffer(self.span.buffer));
    }
}

/// What kind of image to make. The caller has checked it against the device's limits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ImageShape {
    pub(crate) format: vk::Format,
    pub(crate) size: [u32; 2],
    pub(crate) mips: u32,
    /// `None` for an image that is not an array.
    pub(crate) layers: Option<u32>,
    pub(crate) samples: vk::SampleCountFlags,
    pub(crate) usage: vk::ImageUsageFlags,
}

impl ImageShape {
    pub(crate) fn plain(format: vk::Format, size: [u32; 2], usage: vk::ImageUsageFlags) -> Self {
        Self { format, size, mips: 1, layers: None, samples: vk::SampleCountFlags::TYPE_1, usage }
    }

    pub(crate) fn extent(&self, mip: u32) -> vk::Extent3D {
        vk::Extent3D { width: self.size[0] >> mip, height: self.size[1] >> mip, depth: 1 }
    }

    pub(super) fn whole(&self) -> vk::ImageSubresourceRange {
        let is_depth = self.usage.contains(vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT);
        vk::ImageSubresourceRange::default()
            .aspect_mask(if is_depth { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR })
            .level_count(self.mips)
            .layer_count(self.layers.unwrap_or(1))
    }
}

/// A 2D image, and a view of all of it.
pub(crate) struct Image {
    pub(crate) handle: vk::Image,
    pub(crate) view: vk::ImageView,
    pub(crate) shape: ImageShape,
    memory: Memory,
}

impl Image {
    pub(crate) fn new(gpu: &Arc<Gpu>, name: &str, shape: ImageShape) -> Result<Self, BackendError> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(shape.format)
            .extent(shape.extent(0))
            .mip_levels(shape.mips)
            .array_layers(shape.layers.unwrap_or(1))
            .samples(shape.samples)
            .usage(shape.usage);
        let view_type = shape.layers.map_or(vk::ImageViewType::TYPE_2D, |_| vk::ImageViewType::TYPE_2D_ARRAY);
        let view_info = vk::ImageViewCreateInfo::default()
            .view_type(view_type)
            .format(shape.format)
            .subresource_range(shape.whole());
        let device = &gpu.device;
        // SAFETY: the shape is within the device's limits, and the memory is what the new image asked for.
        unsafe {
            let handle = gpu.named(name, device.create_image(&info, None))?;
            let mut this =
                Self { handle, view: vk::ImageView::null(), shape, memory: Memory::none(gpu, Place::Device) };
            let needs = device.get_image_memory_requirements(handle);
            this.memory.allocate(name, needs, false, AllocationScheme::GpuAllocatorManaged)?;
            let allocation = &this.memory.allocation;
            device.bind_image_memory(handle, allocation.memory(), allocation.offset()).map_err(failure(name))?;
            this.view = gpu.named(name, device.create_image_view(&view_info.image(handle), None))?;
            Ok(this)
        }
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        self.memory.gpu.retire(Object::ImageView(self.view));
        self.memory.gpu.retire(Object::Image(self.handle));
    }
}
