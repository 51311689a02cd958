//! The graphics pipelines for one kind of pass.

use std::sync::Arc;

use ash::vk;
use throng_core::BackendError;
use throng_gpu::{Output, Pass};
use throng_shaders::spirv;

use crate::gpu::{Gpu, Object, ShaderModule, Specialisation};
use crate::target::Attachments;

const PASSES: [Pass; 5] = [Pass::Opaque, Pass::Cutout, Pass::Face, Pass::Outline, Pass::Blend];

/// With these dynamic, one pipeline serves every size, depth convention and mirror.
const DYNAMIC_STATES: [vk::DynamicState; 5] = [
    vk::DynamicState::VIEWPORT,
    vk::DynamicState::SCISSOR,
    vk::DynamicState::CULL_MODE,
    vk::DynamicState::FRONT_FACE,
    vk::DynamicState::DEPTH_COMPARE_OP,
];

/// Null for those that cannot occur. Dropping them retires them.
pub(super) struct Pipelines {
    gpu: Arc<Gpu>,
    passes: [vk::Pipeline; PASSES.len()],
    /// Brings in what the compute rasteriser drew.
    pub(super) composite: vk::Pipeline,
}

impl Pipelines {
    /// Makes all of them at once, so that no later frame stalls on one.
    ///
    /// # Safety
    /// The device can draw into these attachments.
    pub(super) unsafe fn new(
        gpu: &Arc<Gpu>,
        layout: vk::PipelineLayout,
        attachments: &Attachments,
        variant: u32,
        with_composite: bool,
    ) -> Result<Self, BackendError> {
        let mut pipelines = Self { gpu: Arc::clone(gpu), passes: Default::default(), composite: vk::Pipeline::null() };
        let has_color = attachments.colors().next().is_some();
        for pass in PASSES {
            let fragment = match (pass, has_color) {
                (Pass::Blend, _) if attachments.format(Output::Color).is_none() => continue,
                (Pass::Opaque | Pass::Cutout | Pass::Blend, true) => Some(spirv::cel()),
                (Pass::Face, true) => Some(spirv::face()),
                (Pass::Outline, true) => Some(spirv::outline()),
                (Pass::Opaque, false) => None,
                (Pass::Cutout, false) => Some(spirv::depth_cutout()),
                (Pass::Face | Pass::Outline | Pass::Blend, false) => continue,
            };
            // SAFETY: the caller vouches for the attachments.
            let pipeline = unsafe { create(gpu, layout, attachments, Some(pass), variant, fragment)? };
            pipelines.passes[pass as usize] = pipeline;
        }
        if with_composite {
            let fragment = if has_color { spirv::composite() } else { spirv::composite_depth() };
            // SAFETY: as above.
            pipelines.composite = unsafe { create(gpu, layout, attachments, None, variant, Some(fragment))? };
        }
        Ok(pipelines)
    }

    pub(super) fn get(&self, pass: Pass) -> vk::Pipeline {
        self.passes[pass as usize]
    }

    pub(super) fn count(&self) -> u32 {
        self.all().count() as u32
    }

    fn all(&self) -> impl Iterator<Item = vk::Pipeline> {
        self.passes.into_iter().chain([self.composite]).filter(|&pipeline| pipeline != vk::Pipeline::null())
    }
}

impl Drop for Pipelines {
    fn drop(&mut self) {
        self.all().for_each(|pipeline| self.gpu.retire(Object::Pipeline(pipeline)));
    }
}

/// With no pass, it makes the composite.
///
/// # Safety
/// The device can draw into these attachments.
unsafe fn create(
    gpu: &Gpu,
    layout: vk::PipelineLayout,
    attachments: &Attachments,
    pass: Option<Pass>,
    variant: u32,
    fragment: Option<Vec<u32>>,
) -> Result<vk::Pipeline, BackendError> {
    let name = pass.map_or_else(|| "composite".to_owned(), |pass| format!("{pass:?} pass"));
    let vertex = if pass.is_none() { spirv::composite_vertex() } else { spirv::avatar_vertex() };
    let vertex = ShaderModule::new(gpu, &name, &vertex)?;
    let is_blended = pass == Some(Pass::Blend);
    let is_written = |output| output == Output::Color || !is_blended && output != Output::Untouched;
    let location = |own| attachments.colors().position(|(output, _)| output as u32 == own && is_written(output));
    let fragment = fragment.map(|words| spirv::with_outputs(&words, |own| Some(location(own)? as u32)));
    let fragment = fragment.map(|words| ShaderModule::new(gpu, &name, &words)).transpose()?;
    let constant = Specialisation([pass.map_or(0, |pass| pass as u32), variant]);
    let constant = constant.info();
    let mut stages = vec![vertex.stage(vk::ShaderStageFlags::VERTEX, &constant)];
    stages.extend(fragment.as_ref().map(|module| module.stage(vk::ShaderStageFlags::FRAGMENT, &constant)));

    let input = vk::PipelineVertexInputStateCreateInfo::default();
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let multisample = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(attachments.samples)
        .sample_shading_enable(pass.is_none())
        .min_sample_shading(1.0);
    let depth =
        vk::PipelineDepthStencilStateCreateInfo::default().depth_test_enable(true).depth_write_enable(!is_blended);
    let premultiplied = attachments.colors().map(|(output, _)| {
        vk::PipelineColorBlendAttachmentState::default()
            .blend_enable(is_blended && is_written(output))
            .src_color_blend_factor(vk::BlendFactor::ONE)
            .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
            .src_alpha_blend_factor(vk::BlendFactor::ONE)
            .dst_alpha_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
            .color_write_mask(if is_written(output) { vk::ColorComponentFlags::RGBA } else { Default::default() })
    });
    let (premultiplied, formats): (Vec<_>, Vec<_>) =
        premultiplied.zip(attachments.colors().map(|color| color.1)).unzip();
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&premultiplied);
    let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&DYNAMIC_STATES);
    // Ignored where there is a render pass.
    let mut rendering = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(&formats)
        .depth_attachment_format(attachments.depth)
        .stencil_attachment_format(attachments.stencil);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(&stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&multisample)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .dynamic_state(&dynamic)
        .layout(layout)
        .render_pass(attachments.render_pass)
        .subpass(attachments.subpass)
        .push_next(&mut rendering);
    // SAFETY: every state is given, the modules are alive, and the caller vouches for the attachments.
    unsafe { gpu.graphics_pipeline(&name, info) }
}
