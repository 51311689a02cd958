//! A ring of command buffers, each with its fence.

use std::sync::Arc;

use ash::vk;
use throng_core::BackendError;

use super::device::Device;
use crate::error::failure;
use crate::gpu::{Gpu, Object, Recorder};

pub(super) struct Queue {
    gpu: Arc<Gpu>,
    handle: vk::Queue,
    ring: Vec<Submission>,
    next: usize,
}

struct Submission {
    commands: vk::CommandBuffer,
    fence: vk::Fence,
    is_pending: bool,
}

impl Queue {
    pub(super) fn new(gpu: &Arc<Gpu>, device: &Device, length: usize) -> Result<Self, BackendError> {
        let info = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER)
            .queue_family_index(device.queue_family);
        // SAFETY: the device has this queue family, and the pool is kept as long as its buffers are used.
        let buffers = unsafe {
            let pool = gpu.keep("commands", gpu.device.create_command_pool(&info, None), Object::CommandPool)?;
            let request =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(length as u32);
            gpu.device.allocate_command_buffers(&request).map_err(failure("command buffers"))?
        };
        let submission = |commands| {
            // SAFETY: the description is complete.
            let fence = unsafe { gpu.device.create_fence(&vk::FenceCreateInfo::default(), None) };
            Ok(Submission { commands, fence: gpu.keep("frame", fence, Object::Fence)?, is_pending: false })
        };
        let ring = buffers.into_iter().map(submission).collect::<Result<_, BackendError>>()?;
        Ok(Self { gpu: Arc::clone(gpu), handle: device.queue, ring, next: 0 })
    }

    /// Waits for the oldest submission, and submits what `record` records in its place, unless that fails.
    pub(super) fn submit(
        &mut self,
        record: impl FnOnce(&Recorder<'_>) -> Result<(), BackendError>,
    ) -> Result<(), BackendError> {
        let (device, submission) = (&self.gpu.device, &mut self.ring[self.next]);
        submission.wait(device)?;
        let commands = [submission.commands];
        let begin = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        let failed = failure("a submission");
        // SAFETY: neither the buffer nor the fence is pending, and `&mut self` keeps other threads from the queue.
        unsafe {
            device.reset_command_buffer(commands[0], vk::CommandBufferResetFlags::empty()).map_err(&failed)?;
            device.begin_command_buffer(commands[0], &begin).map_err(&failed)?;
            record(&Recorder::new(&self.gpu, commands[0]))?;
            device.end_command_buffer(commands[0]).map_err(&failed)?;
            device.reset_fences(&[submission.fence]).map_err(&failed)?;
            let info = vk::SubmitInfo::default().command_buffers(&commands);
            device.queue_submit(self.handle, &[info], submission.fence).map_err(&failed)?;
        }
        submission.is_pending = true;
        self.next = (self.next + 1) % self.ring.len();
        Ok(())
    }

    /// Waits for every submission.
    pub(super) fn wait(&mut self) -> Result<(), BackendError> {
        self.ring.iter_mut().try_for_each(|submission| submission.wait(&self.gpu.device))
    }
}

impl Submission {
    fn wait(&mut self, device: &ash::Device) -> Result<(), BackendError> {
        if self.is_pending {
            // SAFETY: the fence was submitted, so it will signal.
            unsafe { device.wait_for_fences(&[self.fence], true, u64::MAX) }.map_err(failure("a frame"))?;
            self.is_pending = false;
        }
        Ok(())
    }
}
