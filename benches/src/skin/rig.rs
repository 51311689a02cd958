//! Just enough Vulkan to time a baseline's dispatches on the backend's own device.

use throng_vulkan::Headless;
use throng_vulkan::ash::{self, vk};

use crate::error::Fallible;
use crate::measure::percentile;

const PUSH_CONSTANT_BYTES: u32 = 24;

/// Drivers map whole multiples of this with their fastest pages.
const LARGE_PAGE: u64 = 2 << 20;

pub(super) struct Rig {
    device: ash::Device,
    queue: vk::Queue,
    memory_types: vk::PhysicalDeviceMemoryProperties,
    nanoseconds_per_tick: f64,
    pool: vk::CommandPool,
    timestamps: vk::QueryPool,
    layout: vk::PipelineLayout,
    kernels: Vec<vk::Pipeline>,
    buffers: Vec<Buffer>,
}

/// It lives as long as the rig.
#[derive(Clone, Copy)]
pub(super) struct Buffer {
    handle: vk::Buffer,
    memory: vk::DeviceMemory,
    pub(super) address: vk::DeviceAddress,
}

impl Rig {
    /// # Safety
    /// The backend outlives the rig, and no other thread uses its queue.
    pub(super) unsafe fn new(backend: &Headless) -> Fallible<Self> {
        let ((instance, physical_device), (device, queue, family)) = (backend.instance(), backend.device());
        let ranges =
            [vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::COMPUTE).size(PUSH_CONSTANT_BYTES)];
        let queries = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(2);
        // SAFETY: the handles are the backend's, and each description is complete.
        unsafe {
            Ok(Self {
                memory_types: instance.get_physical_device_memory_properties(physical_device),
                nanoseconds_per_tick: instance
                    .get_physical_device_properties(physical_device)
                    .limits
                    .timestamp_period
                    .into(),
                pool: device
                    .create_command_pool(&vk::CommandPoolCreateInfo::default().queue_family_index(family), None)?,
                timestamps: device.create_query_pool(&queries, None)?,
                layout: device.create_pipeline_layout(
                    &vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&ranges),
                    None,
                )?,
                device: device.clone(),
                queue,
                kernels: Vec::new(),
                buffers: Vec::new(),
            })
        }
    }

    /// Takes one of the baselines of `throng-shaders`.
    pub(super) fn kernel(&mut self, words: &[u32]) -> Fallible<vk::Pipeline> {
        // SAFETY: the project's SPIR-V is valid, and the layout has its push constants.
        let kernel = unsafe {
            let module = self.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)?;
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(vk::ShaderStageFlags::COMPUTE)
                .module(module)
                .name(c"main");
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(self.layout);
            let created = self.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
            self.device.destroy_shader_module(module, None);
            created.map_err(|(_, error)| error)?[0]
        };
        self.kernels.push(kernel);
        Ok(kernel)
    }

    pub(super) fn buffer(&mut self, bytes: u64) -> Fallible<Buffer> {
        self.allocate(bytes, vk::MemoryPropertyFlags::DEVICE_LOCAL)
    }

    /// A buffer in device memory that holds these bytes.
    pub(super) fn upload(&mut self, bytes: &[u8]) -> Fallible<Buffer> {
        let target = self.buffer(bytes.len() as u64)?;
        self.with_staging(bytes.len(), |rig, staging, mapped| {
            // SAFETY: the mapping has room for the bytes, and the device is idle.
            unsafe { mapped.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
            rig.copy(staging, target, bytes.len()).map(|()| target)
        })
    }

    /// The first bytes of a buffer that has as many.
    pub(super) fn download(&mut self, source: Buffer, bytes: usize) -> Fallible<Vec<u8>> {
        self.with_staging(bytes, |rig, staging, mapped| {
            rig.copy(source, staging, bytes)?;
            // SAFETY: the copy has filled the mapping, and has finished.
            Ok(unsafe { std::slice::from_raw_parts(mapped, bytes) }.to_vec())
        })
    }

    /// The median milliseconds for all the dispatches, with no barriers between them, after as many runs to warm up.
    ///
    /// # Safety
    /// With each one's arguments and groups, the kernel stays within the rig's buffers.
    pub(super) unsafe fn time<const N: usize>(
        &self,
        kernel: vk::Pipeline,
        dispatches: &[([u64; N], u32)],
        runs: usize,
    ) -> Fallible<f64> {
        let (device, last_stage) = (&self.device, vk::PipelineStageFlags::BOTTOM_OF_PIPE);
        let mut times = Vec::new();
        for _ in 0..2 * runs {
            let mut ticks = [0_u64; 2];
            // SAFETY: the buffer is recording, and the caller vouches for the dispatches.
            self.submit(|commands| unsafe {
                device.cmd_reset_query_pool(commands, self.timestamps, 0, 2);
                device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, kernel);
                // The first round wakes the device, as a frame's uploads do for the backend's skinning.
                for timestamp in 0..2 {
                    for (arguments, groups) in dispatches {
                        device.cmd_push_constants(
                            commands,
                            self.layout,
                            vk::ShaderStageFlags::COMPUTE,
                            0,
                            bytemuck::cast_slice(arguments),
                        );
                        device.cmd_dispatch(commands, *groups, 1, 1);
                    }
                    if timestamp == 0 {
                        self.barrier(commands);
                    }
                    device.cmd_write_timestamp(commands, last_stage, self.timestamps, timestamp);
                }
            })?;
            // SAFETY: both queries have been written.
            unsafe { device.get_query_pool_results(self.timestamps, 0, &mut ticks, vk::QueryResultFlags::TYPE_64)? };
            times.push(ticks[1].wrapping_sub(ticks[0]) as f64 * self.nanoseconds_per_tick / 1e6);
        }
        Ok(percentile(&times[runs..], 0.5))
    }

    fn with_staging<T>(
        &mut self,
        bytes: usize,
        work: impl FnOnce(&Self, Buffer, *mut u8) -> Fallible<T>,
    ) -> Fallible<T> {
        let staging = self
            .allocate(bytes as u64, vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT)?;
        // SAFETY: the memory is host-visible, and not mapped yet.
        let mapped = unsafe { self.device.map_memory(staging.memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())? };
        let result = work(self, staging, mapped.cast());
        self.free_last_buffer();
        result
    }

    fn allocate(&mut self, bytes: u64, wanted: vk::MemoryPropertyFlags) -> Fallible<Buffer> {
        use vk::BufferUsageFlags as Usage;
        let usage = Usage::TRANSFER_SRC | Usage::TRANSFER_DST | Usage::STORAGE_BUFFER | Usage::SHADER_DEVICE_ADDRESS;
        let device = &self.device;
        // SAFETY: the buffer is not empty, and the memory is of a type and size that it asked for.
        let buffer = unsafe {
            let handle = device.create_buffer(
                &vk::BufferCreateInfo::default().size(bytes.max(1).next_multiple_of(LARGE_PAGE)).usage(usage),
                None,
            )?;
            let needs = device.get_buffer_memory_requirements(handle);
            let mut types = (0..).zip(self.memory_types.memory_types_as_slice());
            let found = types
                .find(|(index, kind)| needs.memory_type_bits & 1 << index != 0 && kind.property_flags.contains(wanted));
            let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
            let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).push_next(&mut flags);
            let memory =
                device.allocate_memory(&info.memory_type_index(found.ok_or("no memory type fits")?.0), None)?;
            device.bind_buffer_memory(handle, memory, 0)?;
            Buffer {
                handle,
                memory,
                address: device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(handle)),
            }
        };
        self.buffers.push(buffer);
        Ok(buffer)
    }

    fn free_last_buffer(&mut self) {
        if let Some(buffer) = self.buffers.pop() {
            // SAFETY: every submission has been waited for.
            unsafe {
                self.device.destroy_buffer(buffer.handle, None);
                self.device.free_memory(buffer.memory, None);
            }
        }
    }

    fn copy(&self, from: Buffer, to: Buffer, bytes: usize) -> Fallible<()> {
        let region = vk::BufferCopy::default().size(bytes as u64);
        // SAFETY: the command buffer is recording, and both buffers have the bytes.
        self.submit(|commands| unsafe { self.device.cmd_copy_buffer(commands, from.handle, to.handle, &[region]) })
    }

    /// # Safety
    /// The buffer is recording.
    unsafe fn barrier(&self, commands: vk::CommandBuffer) {
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        let (before, after) =
            (vk::PipelineStageFlags::ALL_COMMANDS, vk::PipelineStageFlags::ALL_COMMANDS | vk::PipelineStageFlags::HOST);
        // SAFETY: the caller vouches for the buffer.
        unsafe {
            self.device.cmd_pipeline_barrier(
                commands,
                before,
                after,
                vk::DependencyFlags::empty(),
                &[barrier],
                &[],
                &[],
            )
        };
    }

    /// Runs what `record` records, and makes its writes visible to all that follows.
    fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> Fallible<()> {
        let device = &self.device;
        // SAFETY: the buffer is new, is freed only once the queue is idle, and nobody else uses the queue.
        unsafe {
            let commands = device.allocate_command_buffers(
                &vk::CommandBufferAllocateInfo::default().command_pool(self.pool).command_buffer_count(1),
            )?;
            device.begin_command_buffer(commands[0], &vk::CommandBufferBeginInfo::default())?;
            record(commands[0]);
            self.barrier(commands[0]);
            device.end_command_buffer(commands[0])?;
            device.queue_submit(
                self.queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )?;
            device.queue_wait_idle(self.queue)?;
            device.free_command_buffers(self.pool, &commands);
        }
        Ok(())
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        while !self.buffers.is_empty() {
            self.free_last_buffer();
        }
        // SAFETY: every submission has been waited for.
        unsafe {
            self.kernels.iter().for_each(|&kernel| self.device.destroy_pipeline(kernel, None));
            self.device.destroy_pipeline_layout(self.layout, None);
            self.device.destroy_query_pool(self.timestamps, None);
            self.device.destroy_command_pool(self.pool, None);
        }
    }
}
