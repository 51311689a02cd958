//! What the backend needs of a device, and what more it can use.

use std::ffi::CStr;

use ash::vk;
use throng_core::BackendError;
use throng_gpu::DeviceLimits;

use crate::error::failure;

/// The features that the backend will use on one physical device.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub(crate) physical_device: vk::PhysicalDevice,
    pub(crate) limits: vk::PhysicalDeviceLimits,
    /// The bytes of the largest buffer or image. Shaders index with 32 bits, so it is under 4 GiB.
    pub(crate) largest_allocation: u64,
    pub(crate) is_software: bool,
    pub(crate) float_controls: bool,
    pub(crate) block_compression: bool,
    pub(crate) compute_raster: bool,
    pub(crate) independent_blend: bool,
    is_portability_subset: bool,
}

impl Features {
    /// Checks a device. The error names what it lacks.
    ///
    /// # Safety
    /// `physical_device` belongs to `instance`, which is alive and was created for Vulkan 1.3 or later.
    pub unsafe fn query(instance: &ash::Instance, physical_device: vk::PhysicalDevice) -> Result<Self, BackendError> {
        // SAFETY: the caller vouches for both handles.
        let properties = unsafe { instance.get_physical_device_properties(physical_device) };
        let lacks = |what: &str| {
            let name = properties.device_name_as_c_str().unwrap_or_default().to_string_lossy();
            BackendError::Unsupported(format!("{name} lacks {what}"))
        };
        if properties.api_version < vk::API_VERSION_1_3 {
            return Err(lacks("Vulkan 1.3"));
        }

        let mut properties11 = vk::PhysicalDeviceVulkan11Properties::default();
        let mut properties12 = vk::PhysicalDeviceVulkan12Properties::default();
        let mut properties13 = vk::PhysicalDeviceVulkan13Properties::default();
        let mut all_properties = vk::PhysicalDeviceProperties2::default()
            .push_next(&mut properties11)
            .push_next(&mut properties12)
            .push_next(&mut properties13);
        let mut features12 = vk::PhysicalDeviceVulkan12Features::default();
        let mut all_features = vk::PhysicalDeviceFeatures2::default().push_next(&mut features12);
        // SAFETY: as above, and a 1.3 device knows each chained structure.
        unsafe {
            instance.get_physical_device_properties2(physical_device, &mut all_properties);
            instance.get_physical_device_features2(physical_device, &mut all_features);
        }
        let features = all_features.features;

        let required = [
            (features12.buffer_device_address, "bufferDeviceAddress"),
            (features.multi_draw_indirect, "multiDrawIndirect"),
            (features.draw_indirect_first_instance, "drawIndirectFirstInstance"),
        ];
        if let Some((_, name)) = required.into_iter().find(|(offered, _)| *offered == vk::FALSE) {
            return Err(lacks(name));
        }
        // SAFETY: as above.
        let extensions = unsafe { instance.enumerate_device_extension_properties(physical_device) };
        let extensions = extensions.map_err(failure("the device's extensions"))?;
        let all = |flags: &[vk::Bool32]| !flags.contains(&vk::FALSE);
        Ok(Self {
            physical_device,
            limits: properties.limits,
            largest_allocation: (properties11.max_memory_allocation_size)
                .min(properties13.max_buffer_size)
                .min(u32::MAX.into()),
            is_software: properties.device_type == vk::PhysicalDeviceType::CPU,
            float_controls: all(&[
                properties12.shader_rounding_mode_rte_float32,
                properties12.shader_signed_zero_inf_nan_preserve_float32,
            ]),
            block_compression: all(&[features.texture_compression_bc]),
            compute_raster: all(&[
                features.shader_int64,
                features12.shader_buffer_int64_atomics,
                features.sample_rate_shading,
                properties.limits.standard_sample_locations,
            ]),
            independent_blend: all(&[features.independent_blend]),
            is_portability_subset: extensions
                .iter()
                .any(|it| it.extension_name_as_c_str() == Ok(vk::KHR_PORTABILITY_SUBSET_NAME)),
        })
    }

    /// Turns the features on in the structures that the host will create its device with. It turns none off.
    pub fn enable(
        &self,
        core: &mut vk::PhysicalDeviceFeatures,
        vulkan12: &mut vk::PhysicalDeviceVulkan12Features<'_>,
        vulkan13: &mut vk::PhysicalDeviceVulkan13Features<'_>,
    ) {
        core.multi_draw_indirect = vk::TRUE;
        core.draw_indirect_first_instance = vk::TRUE;
        vulkan12.buffer_device_address = vk::TRUE;
        // Vulkan 1.3 guarantees these four.
        vulkan13.private_data = vk::TRUE;
        vulkan13.dynamic_rendering = vk::TRUE;
        vulkan13.shader_demote_to_helper_invocation = vk::TRUE;
        vulkan13.shader_terminate_invocation = vk::TRUE;
        core.independent_blend |= vk::Bool32::from(self.independent_blend);
        core.texture_compression_bc |= vk::Bool32::from(self.block_compression);
        for flag in [&mut core.shader_int64, &mut core.sample_rate_shading, &mut vulkan12.shader_buffer_int64_atomics] {
            *flag |= vk::Bool32::from(self.compute_raster);
        }
    }

    /// The extensions that the host must create its device with: `VK_KHR_portability_subset` where the device offers
    /// it, as Vulkan demands, and otherwise none.
    pub fn extensions(&self) -> impl Iterator<Item = &'static CStr> + use<> {
        self.is_portability_subset.then_some(vk::KHR_PORTABILITY_SUBSET_NAME).into_iter()
    }

    /// Whether far avatars can be drawn by a compute shader, which takes 64-bit atomics.
    pub fn has_compute_raster(&self) -> bool {
        self.compute_raster
    }

    /// The same without the features of the compute rasteriser.
    #[must_use]
    pub fn without_compute_raster(self) -> Self {
        Self { compute_raster: false, ..self }
    }

    /// The same without BC textures. Compressed textures are then expanded on the frame's thread.
    #[must_use]
    pub fn without_block_compression(self) -> Self {
        Self { block_compression: false, ..self }
    }

    pub(crate) fn device_limits(&self) -> DeviceLimits {
        DeviceLimits {
            buffer_bytes: self.largest_allocation,
            mesh_vertices: self.limits.max_draw_indexed_index_value,
            array_layers: self.limits.max_image_array_layers,
            block_compression: self.block_compression,
        }
    }
}
