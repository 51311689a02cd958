//! The transfers, barriers and dispatches of one command buffer.

use std::cell::Cell;

use ash::vk;

use super::device::Gpu;
use super::memory::{Image, Span};
use super::pipeline::Kernel;

/// What every device allows along one axis.
const MOST_GROUPS: u32 = 65_535;

/// The stages in which the backend prepares a frame.
const PREPARATION: vk::PipelineStageFlags = vk::PipelineStageFlags::from_raw(
    vk::PipelineStageFlags::TRANSFER.as_raw() | vk::PipelineStageFlags::COMPUTE_SHADER.as_raw(),
);
const EVERYTHING: vk::PipelineStageFlags = vk::PipelineStageFlags::ALL_COMMANDS;
const ANY_ACCESS: vk::AccessFlags =
    vk::AccessFlags::from_raw(vk::AccessFlags::MEMORY_READ.as_raw() | vk::AccessFlags::MEMORY_WRITE.as_raw());

/// A command buffer that is recording, outside any pass. Spans and images given to it outlive its frame.
pub(crate) struct Recorder<'a> {
    pub(crate) device: &'a ash::Device,
    pub(crate) commands: vk::CommandBuffer,
    dispatches: Cell<u32>,
}

impl<'a> Recorder<'a> {
    /// # Safety
    /// The buffer is of this device, records outside a pass for a queue that can compute, and has no other user.
    pub(crate) unsafe fn new(gpu: &'a Gpu, commands: vk::CommandBuffer) -> Self {
        Self { device: &gpu.device, commands, dispatches: Cell::new(0) }
    }

    pub(crate) fn dispatches(&self) -> u32 {
        self.dispatches.get()
    }

    /// Makes transfers and dispatches wait for everything before, such as the draws of the frame before.
    pub(crate) fn wait_for_everything(&self) {
        self.memory_barrier(EVERYTHING, PREPARATION, ANY_ACCESS);
    }

    /// Orders transfers and dispatches.
    pub(crate) fn barrier(&self) {
        self.memory_barrier(PREPARATION, PREPARATION, ANY_ACCESS);
    }

    /// Makes everything after wait for the transfers and dispatches.
    pub(crate) fn publish(&self) {
        self.memory_barrier(PREPARATION, EVERYTHING, ANY_ACCESS);
    }

    /// Lets the CPU read what transfers wrote, once the buffer's fence has signalled.
    pub(crate) fn publish_to_cpu(&self) {
        self.memory_barrier(PREPARATION, vk::PipelineStageFlags::HOST, vk::AccessFlags::HOST_READ);
    }

    /// Changes an image's layout, after everything before and before everything after.
    pub(crate) fn transition(&self, image: &Image, from: vk::ImageLayout, to: vk::ImageLayout) {
        let barrier = vk::ImageMemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(ANY_ACCESS)
            .old_layout(from)
            .new_layout(to)
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .image(image.handle)
            .subresource_range(image.shape.whole());
        let flags = vk::DependencyFlags::empty();
        // SAFETY: the buffer is recording, and the range is the image's own.
        unsafe { self.device.cmd_pipeline_barrier(self.commands, EVERYTHING, EVERYTHING, flags, &[], &[], &[barrier]) };
    }

    /// Copies as many bytes as both spans have. They do not overlap.
    pub(crate) fn copy(&self, from: Span, to: Span) {
        let region = vk::BufferCopy { src_offset: from.offset, dst_offset: to.offset, size: from.bytes.min(to.bytes) };
        if region.size > 0 {
            // SAFETY: the buffer is recording, and the region lies within both spans.
            unsafe { self.device.cmd_copy_buffer(self.commands, from.buffer, to.buffer, &[region]) };
        }
    }

    /// Zeroes a span of whole words that is not empty.
    pub(crate) fn clear(&self, span: Span) {
        // SAFETY: the buffer is recording, and the span lies within its buffer.
        unsafe { self.device.cmd_fill_buffer(self.commands, span.buffer, span.offset, span.bytes, 0) };
    }

    /// Gives a kernel its descriptor set.
    pub(crate) fn bind(&self, kernel: Kernel, set: vk::DescriptorSet) {
        let point = vk::PipelineBindPoint::COMPUTE;
        // SAFETY: the buffer is recording, and there is only one layout of set.
        unsafe { self.device.cmd_bind_descriptor_sets(self.commands, point, kernel.layout, 0, &[set], &[]) };
    }

    /// Runs at least `groups` groups, in rows if one axis cannot hold them. The kernel skips those past its count.
    ///
    /// # Safety
    /// As for [`dispatch_grid`](Self::dispatch_grid).
    pub(crate) unsafe fn dispatch(&self, kernel: Kernel, arguments: &[u64], groups: u32) {
        let rows = groups.div_ceil(MOST_GROUPS);
        if rows > 0 {
            // SAFETY: the caller vouches for it.
            unsafe { self.dispatch_grid(kernel, arguments, [groups.div_ceil(rows), rows]) };
        }
    }

    /// The arguments are the kernel's addresses, and then its count.
    ///
    /// # Safety
    /// With these arguments and the bound set, the kernel stays within buffers that outlive the frame.
    pub(crate) unsafe fn dispatch_grid(&self, kernel: Kernel, arguments: &[u64], [columns, rows]: [u32; 2]) {
        self.dispatches.set(self.dispatches.get() + 1);
        // SAFETY: the buffer is recording, and the caller vouches for what the kernel does.
        unsafe {
            self.device.cmd_bind_pipeline(self.commands, vk::PipelineBindPoint::COMPUTE, kernel.pipeline);
            if !arguments.is_empty() {
                let bytes = bytemuck::cast_slice(arguments);
                self.device.cmd_push_constants(self.commands, kernel.layout, vk::ShaderStageFlags::COMPUTE, 0, bytes);
            }
            self.device.cmd_dispatch(self.commands, columns, rows, 1);
        }
    }

    fn memory_barrier(&self, from: vk::PipelineStageFlags, to: vk::PipelineStageFlags, access: vk::AccessFlags) {
        let barrier =
            vk::MemoryBarrier::default().src_access_mask(vk::AccessFlags::MEMORY_WRITE).dst_access_mask(access);
        let flags = vk::DependencyFlags::empty();
        // SAFETY: the buffer is recording outside a pass.
        unsafe { self.device.cmd_pipeline_barrier(self.commands, from, to, flags, &[barrier], &[], &[]) };
    }
}
