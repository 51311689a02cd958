//! Shader modules and compute pipelines.

use ash::vk;
use throng_core::BackendError;

use super::device::{Gpu, Object};

/// Room for the arguments of any kernel.
const PUSH_CONSTANT_BYTES: u32 = 64;

/// A shader, which only has to outlive the creation of its pipelines.
pub(crate) struct ShaderModule<'a> {
    gpu: &'a Gpu,
    handle: vk::ShaderModule,
}

impl<'a> ShaderModule<'a> {
    /// Takes one of the shaders of `throng-shaders`.
    pub(crate) fn new(gpu: &'a Gpu, name: &str, words: &[u32]) -> Result<Self, BackendError> {
        // SAFETY: the project's own SPIR-V is valid.
        let created =
            unsafe { gpu.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None) };
        Ok(Self { gpu, handle: gpu.named(name, created)? })
    }

    pub(crate) fn stage<'b>(
        &self,
        stage: vk::ShaderStageFlags,
        constant: &'b vk::SpecializationInfo<'b>,
    ) -> vk::PipelineShaderStageCreateInfo<'b> {
        vk::PipelineShaderStageCreateInfo::default()
            .stage(stage)
            .module(self.handle)
            .name(c"main")
            .specialization_info(constant)
    }
}

impl Drop for ShaderModule<'_> {
    fn drop(&mut self) {
        // SAFETY: pipelines do not refer to their modules.
        unsafe { self.gpu.device.destroy_shader_module(self.handle, None) };
    }
}

/// The values of a shader's constants 0 and 1. It ignores those that it lacks.
pub(crate) struct Specialisation(pub(crate) [u32; 2]);

impl Specialisation {
    pub(crate) fn info(&self) -> vk::SpecializationInfo<'_> {
        const ENTRIES: &[vk::SpecializationMapEntry] = &[
            vk::SpecializationMapEntry { constant_id: 0, offset: 0, size: 4 },
            vk::SpecializationMapEntry { constant_id: 1, offset: 4, size: 4 },
        ];
        vk::SpecializationInfo::default().map_entries(ENTRIES).data(bytemuck::bytes_of(&self.0))
    }
}

/// A compute pipeline.
#[derive(Clone, Copy)]
pub(crate) struct Kernel {
    pub(super) pipeline: vk::Pipeline,
    pub(super) layout: vk::PipelineLayout,
}

impl Gpu {
    /// A layout with these sets, and push constants for compute shaders.
    pub(crate) fn pipeline_layout(&self, sets: &[vk::DescriptorSetLayout]) -> Result<vk::PipelineLayout, BackendError> {
        let ranges =
            [vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::COMPUTE).size(PUSH_CONSTANT_BYTES)];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(sets).push_constant_ranges(&ranges);
        // SAFETY: set layouts are kept until the end, and every device has this much room for push constants.
        self.keep("pipeline layout", unsafe { self.device.create_pipeline_layout(&info, None) }, Object::PipelineLayout)
    }

    pub(crate) fn kernel(
        &self,
        name: &str,
        words: &[u32],
        layout: vk::PipelineLayout,
        constants: [u32; 2],
    ) -> Result<Kernel, BackendError> {
        let (module, constant) = (ShaderModule::new(self, name, words)?, Specialisation(constants));
        let constant = constant.info();
        let stage = module.stage(vk::ShaderStageFlags::COMPUTE, &constant);
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
        // SAFETY: the module is alive, and the layout has what the shader declares.
        let created = unsafe { self.device.create_compute_pipelines(self.pipeline_cache, &[info], None) };
        Ok(Kernel { pipeline: self.keep(name, only(created), Object::Pipeline)?, layout })
    }

    /// The caller retires it.
    ///
    /// # Safety
    /// The description is valid.
    pub(crate) unsafe fn graphics_pipeline(
        &self,
        name: &str,
        info: vk::GraphicsPipelineCreateInfo<'_>,
    ) -> Result<vk::Pipeline, BackendError> {
        // SAFETY: the caller vouches for the description, and the host for its cache.
        let created = unsafe { self.device.create_graphics_pipelines(self.pipeline_cache, &[info], None) };
        self.named(name, only(created))
    }
}

fn only(created: Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>) -> ash::prelude::VkResult<vk::Pipeline> {
    created.map(|pipelines| pipelines[0]).map_err(|(_, error)| error)
}
