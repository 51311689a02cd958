//! The host's device, and what it can do.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use throng_core::BackendError;
use throng_gpu::DeviceLimits;
use wgpu::Features;

const COMPUTE_RASTER: Features = Features::SHADER_INT64.union(Features::SHADER_INT64_ATOMIC_MIN_MAX);
/// The storage buffers that its shading reads and writes.
const COMPUTE_RASTER_BUFFERS: u32 = 12;

pub(crate) const TIMESTAMPS: Features = Features::TIMESTAMP_QUERY
    .union(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS)
    .union(Features::TIMESTAMP_QUERY_INSIDE_PASSES);

/// The features that the backend uses if the device has them. It needs none.
pub const OPTIONAL_FEATURES: Features = COMPUTE_RASTER
    .union(TIMESTAMPS)
    .union(Features::INDIRECT_FIRST_INSTANCE)
    .union(Features::TEXTURE_COMPRESSION_BC)
    .union(Features::PASSTHROUGH_SHADERS);

#[derive(Clone)]
pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) limits: wgpu::Limits,
    pub(crate) features: Features,
    pub(crate) is_software: bool,
    /// Whether the skinning kernel reaches the driver as it was compiled. Translation drops `NoContraction`.
    pub(crate) is_exact: bool,
}

impl Gpu {
    pub(crate) fn new(device: &wgpu::Device) -> Result<Self, BackendError> {
        let (limits, features, info) = (device.limits(), device.features(), device.adapter_info());
        let needs = [
            ("storage buffers a shader", limits.max_storage_buffers_per_shader_stage, 8),
            ("sampled textures a shader", limits.max_sampled_textures_per_shader_stage, 16),
            ("bytes of workgroup memory", limits.max_compute_workgroup_storage_size, 16_384),
            ("threads a workgroup", limits.max_compute_invocations_per_workgroup, 128),
            ("texels along a texture", limits.max_texture_dimension_2d, 4096),
        ];
        if let Some((what, has, needed)) = needs.into_iter().find(|(_, has, needed)| has < needed) {
            return Err(BackendError::Unsupported(format!("the device allows {has} {what}, and {needed} are needed")));
        }
        Ok(Self {
            device: device.clone(),
            limits,
            features,
            is_software: info.device_type == wgpu::DeviceType::Cpu,
            is_exact: info.backend == wgpu::Backend::Vulkan && features.contains(Features::PASSTHROUGH_SHADERS),
        })
    }

    pub(crate) fn has_compute_raster(&self) -> bool {
        self.features.contains(COMPUTE_RASTER)
            && self.limits.max_storage_buffers_per_shader_stage >= COMPUTE_RASTER_BUFFERS
    }

    /// The most that a shader can reach of one buffer.
    pub(crate) fn largest_buffer(&self) -> u64 {
        self.limits.max_storage_buffer_binding_size.min(self.limits.max_buffer_size).min(u32::MAX.into()) & !15
    }

    pub(crate) fn device_limits(&self) -> DeviceLimits {
        DeviceLimits {
            buffer_bytes: self.largest_buffer(),
            mesh_vertices: u32::MAX,
            array_layers: self.limits.max_texture_array_layers,
            block_compression: self.features.contains(Features::TEXTURE_COMPRESSION_BC),
        }
    }

    /// Makes something that takes memory. A browser tells of a lack only later, and to the host.
    pub(crate) fn allocate<T>(&self, what: &str, make: impl FnOnce(&wgpu::Device) -> T) -> Result<T, BackendError> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let made = make(&self.device);
        match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(_)) => Err(BackendError::OutOfMemory(what.into())),
            _ => Ok(made),
        }
    }

    pub(crate) fn module(&self, label: &str, wgsl: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        let descriptor = wgpu::ShaderModuleDescriptor { label: Some(label), source };
        // SAFETY: these are the Vulkan backend's shaders. They follow only places that `Tables` have checked, and
        // their loops end.
        unsafe { self.device.create_shader_module_trusted(descriptor, wgpu::ShaderRuntimeChecks::unchecked()) }
    }

    /// Refuses a view whose far corner the device cannot draw.
    pub(crate) fn check_size(&self, [width, height]: [u32; 2]) -> Result<(), BackendError> {
        let largest = self.limits.max_texture_dimension_2d;
        if width.max(height) > largest {
            return Err(BackendError::Unsupported(format!(
                "a view of {width}×{height}: the device's limit is {largest} a side"
            )));
        }
        Ok(())
    }
}
