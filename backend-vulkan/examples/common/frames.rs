//! A command buffer and a fence for each frame in flight.

use ash::vk;

use super::device::Gpu;
use super::result::Result;

pub(crate) struct Frames<'a> {
    gpu: &'a Gpu,
    slots: Vec<(vk::CommandBuffer, vk::Fence)>,
    submitted: usize,
}

impl<'a> Frames<'a> {
    pub(crate) fn new(gpu: &'a Gpu, in_flight: usize) -> Result<Self> {
        let pool = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER)
            .queue_family_index(gpu.queue_family);
        let signalled = vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED);
        let mut slots = Vec::new();
        // SAFETY: each description is complete.
        unsafe {
            let pool = gpu.own(gpu.device.create_command_pool(&pool, None), ash::Device::destroy_command_pool)?;
            let buffers = vk::CommandBufferAllocateInfo::default().command_pool(pool);
            for commands in gpu.device.allocate_command_buffers(&buffers.command_buffer_count(in_flight as u32))? {
                slots.push((commands, gpu.own(gpu.device.create_fence(&signalled, None), ash::Device::destroy_fence)?));
            }
        }
        Ok(Self { gpu, slots, submitted: 0 })
    }

    pub(crate) fn submitted(&self) -> usize {
        self.submitted
    }

    /// Waits for the oldest frame in flight, and submits the next. A frame whose recording fails is thrown away.
    pub(crate) fn submit(&mut self, record: impl FnOnce(vk::CommandBuffer) -> Result) -> Result {
        let (device, (commands, fence)) = (&self.gpu.device, self.slots[self.submitted % self.slots.len()]);
        // SAFETY: once its fence has signalled, nothing uses the command buffer.
        unsafe {
            device.wait_for_fences(&[fence], true, u64::MAX)?;
            device.reset_command_buffer(commands, vk::CommandBufferResetFlags::empty())?;
            device.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default())?;
            record(commands)?;
            device.end_command_buffer(commands)?;
            device.reset_fences(&[fence])?;
            device.queue_submit(self.gpu.queue, &[vk::SubmitInfo::default().command_buffers(&[commands])], fence)?;
        }
        self.submitted += 1;
        Ok(())
    }
}

impl Drop for Frames<'_> {
    /// Declare it after the backend, or as a field before it: the backend must outlive the frames that it recorded.
    fn drop(&mut self) {
        self.gpu.wait();
    }
}
