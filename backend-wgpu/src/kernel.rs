//! Compute pipelines, and their dispatches.

use throng_core::BackendError;
use throng_shaders::wgsl;

use crate::buffer::Buffer;
use crate::gpu::Gpu;
use crate::staging::Uploader;

/// Along one axis, on every device.
const MOST_GROUPS: u32 = 65_535;

#[derive(Clone, Copy)]
pub(crate) enum Access {
    Read,
    Write,
}

#[derive(Clone)]
pub(crate) struct Kernel {
    pipeline: wgpu::ComputePipeline,
    layout: wgpu::BindGroupLayout,
}

/// A kernel with all that it needs to run.
pub(crate) struct Dispatch {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    grid: [u32; 2],
}

impl Kernel {
    pub(crate) fn new(gpu: &Gpu, name: &str, layout: &wgpu::BindGroupLayout, text: &str, constants: [u32; 2]) -> Self {
        Self::from_module(gpu, name, layout, &gpu.module(name, &wgsl::with_constants(text, constants)))
    }

    pub(crate) fn from_module(
        gpu: &Gpu,
        name: &str,
        layout: &wgpu::BindGroupLayout,
        module: &wgpu::ShaderModule,
    ) -> Self {
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(name),
            layout: Some(&pipeline_layout(gpu, layout)),
            module,
            entry_point: Some("main"),
            // Each kernel writes its shared memory before it reads it.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        });
        Self { pipeline, layout: layout.clone() }
    }

    /// Binds `Arguments` and then the buffers, from binding 1. The arguments are an unused address for each, and a count.
    pub(crate) fn with<const N: usize>(
        &self,
        uploader: &mut Uploader<'_>,
        buffers: [&Buffer; N],
        count: u32,
        groups: u32,
    ) -> Result<Dispatch, BackendError> {
        let mut arguments = [0_u64; 8];
        arguments[N] = count.into();
        let arguments = uploader.uniform(&arguments)?;
        let first = wgpu::BindGroupEntry { binding: 0, resource: arguments.as_entire_binding() };
        let entries: Vec<_> =
            [first].into_iter().chain((1..).zip(buffers).map(|(binding, it)| it.at(binding))).collect();
        Ok(self.over(&bind_group(uploader.gpu, &self.layout, &entries), groups))
    }

    /// At least so many groups, in rows if one axis cannot hold them. The kernel skips those past its count.
    pub(crate) fn over(&self, group: &wgpu::BindGroup, groups: u32) -> Dispatch {
        let rows = groups.div_ceil(MOST_GROUPS);
        self.over_grid(group, [groups.div_ceil(rows.max(1)), rows])
    }

    pub(crate) fn over_grid(&self, group: &wgpu::BindGroup, grid: [u32; 2]) -> Dispatch {
        Dispatch { pipeline: self.pipeline.clone(), group: group.clone(), grid }
    }
}

/// Records a pass, and returns how many dispatches it has. Each sees what those before it wrote.
pub(crate) fn run(encoder: &mut wgpu::CommandEncoder, name: &str, dispatches: &[Dispatch]) -> u32 {
    let mut pass =
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes: None });
    let mut count = 0;
    for Dispatch { pipeline, group, grid: [columns, rows] } in dispatches.iter().filter(|it| it.grid[1] > 0) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups(*columns, *rows, 1);
        count += 1;
    }
    count
}

/// The layout for [`Kernel::with`].
pub(crate) fn layout(gpu: &Gpu, buffers: &[Access]) -> wgpu::BindGroupLayout {
    let buffers = (1..).zip(buffers).map(|(binding, &access)| storage(binding, wgpu::ShaderStages::COMPUTE, access));
    group_layout(gpu, &[uniform(wgpu::ShaderStages::COMPUTE)].into_iter().chain(buffers).collect::<Vec<_>>())
}

pub(crate) fn uniform(visibility: wgpu::ShaderStages) -> wgpu::BindGroupLayoutEntry {
    buffer_entry(0, visibility, wgpu::BufferBindingType::Uniform)
}

pub(crate) fn storage(binding: u32, visibility: wgpu::ShaderStages, access: Access) -> wgpu::BindGroupLayoutEntry {
    buffer_entry(binding, visibility, wgpu::BufferBindingType::Storage { read_only: matches!(access, Access::Read) })
}

pub(crate) fn group_layout(gpu: &Gpu, entries: &[wgpu::BindGroupLayoutEntry]) -> wgpu::BindGroupLayout {
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("throng"), entries })
}

pub(crate) fn bind_group(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    entries: &[wgpu::BindGroupEntry<'_>],
) -> wgpu::BindGroup {
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("throng"), layout, entries })
}

pub(crate) fn pipeline_layout(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> wgpu::PipelineLayout {
    let descriptor = wgpu::PipelineLayoutDescriptor {
        label: Some("throng"),
        bind_group_layouts: &[Some(layout)],
        immediate_size: 0,
    };
    gpu.device.create_pipeline_layout(&descriptor)
}

fn buffer_entry(
    binding: u32,
    visibility: wgpu::ShaderStages,
    ty: wgpu::BufferBindingType,
) -> wgpu::BindGroupLayoutEntry {
    let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
}
