//! The sky, and the ground with its shadows: `shaders-glsl/glsl/hosts/backdrop.frag`.

use std::rc::Rc;

use anyhow::Result;
use ash::vk::{self, ShaderStageFlags};
use throng_core::glam::{DMat4, DVec3, DVec4, Vec3, Vec3Swizzles};
use throng_core::{Fog, View};
use throng_shaders::spirv;

use super::device::{Gpu, Owned};
use super::image::{DEPTH_FORMAT, Image, SAMPLES, Use};

/// The shader's colour at the horizon.
pub(in crate::view) const HAZE: Vec3 = Vec3::new(0.76, 0.88, 0.9);
const RING_RADIUS: f32 = 0.55;
const SAMPLER: vk::DescriptorType = vk::DescriptorType::COMBINED_IMAGE_SAMPLER;

type Constants = [[f32; 4]; 8];

pub(super) struct Backdrop {
    pipeline: Owned<vk::Pipeline>,
    layout: Owned<vk::PipelineLayout>,
    set: vk::DescriptorSet,
    _kept: (Owned<vk::DescriptorPool>, Owned<vk::DescriptorSetLayout>, Owned<vk::Sampler>),
}

impl Backdrop {
    /// # Safety
    /// The device has finished with it by the time it is dropped.
    pub(super) unsafe fn new(gpu: &Rc<Gpu>, format: vk::Format, shadow_map: &Image) -> Result<Self> {
        let sampler = vk::SamplerCreateInfo::default().mag_filter(vk::Filter::LINEAR).min_filter(vk::Filter::LINEAR);
        let sampler = sampler.compare_enable(true).compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        let binding = vk::DescriptorSetLayoutBinding::default().descriptor_type(SAMPLER).descriptor_count(1);
        let bindings = [binding.stage_flags(ShaderStageFlags::FRAGMENT)];
        let sizes = [vk::DescriptorPoolSize { ty: SAMPLER, descriptor_count: 1 }];
        let constants = vk::PushConstantRange::default().stage_flags(ShaderStageFlags::FRAGMENT);
        let constants = [constants.size(size_of::<Constants>() as u32)];
        let device = &gpu.device;
        // SAFETY: each description is complete, nothing uses the new set yet, and the caller vouches for the rest.
        unsafe {
            let sampler = gpu.own(device.create_sampler(&sampler, None), ash::Device::destroy_sampler)?;
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let set_layout = device.create_descriptor_set_layout(&info, None);
            let set_layout = gpu.own(set_layout, ash::Device::destroy_descriptor_set_layout)?;
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = gpu.own(device.create_descriptor_pool(&info, None), ash::Device::destroy_descriptor_pool)?;
            let set_layouts = [set_layout.handle];
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool.handle).set_layouts(&set_layouts);
            let set = device.allocate_descriptor_sets(&info)?[0];
            let image = vk::DescriptorImageInfo::default().sampler(sampler.handle).image_view(shadow_map.view.handle);
            let write = vk::WriteDescriptorSet::default().dst_set(set).descriptor_type(SAMPLER);
            device.update_descriptor_sets(&[write.image_info(&[image.image_layout(Use::SAMPLED.2)])], &[]);

            let info =
                vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&constants);
            let layout = gpu.own(device.create_pipeline_layout(&info, None), ash::Device::destroy_pipeline_layout)?;
            Ok(Self {
                pipeline: pipeline(gpu, layout.handle, format)?,
                layout,
                set,
                _kept: (pool, set_layout, sampler),
            })
        }
    }

    /// Fills the camera's view with colour and depth. `ring` marks a place on the ground.
    ///
    /// # Safety
    /// `commands` is recording in the camera's pass, and the shadow map is ready to be sampled.
    pub(super) unsafe fn draw(
        &self,
        device: &ash::Device,
        commands: vk::CommandBuffer,
        [sun, camera]: [View; 2],
        fog: Fog,
        ring: Option<DVec3>,
    ) {
        let ([width, height], eye) = (camera.size(), camera.eye());
        let from_clip = camera.to_clip().as_dmat4().inverse();
        let ray =
            |x, y, w, beside: f32| (from_clip * DVec4::new(x, y, 0.0, w)).truncate().as_vec3().extend(beside).into();
        let to_sun_clip = (sun.to_clip().as_dmat4() * DMat4::from_translation(eye - sun.eye())).as_mat4();
        let constants: Constants = [
            ray(-1.0, -1.0, 1.0, camera.to_clip().w_axis.z),
            ray(2.0 / f64::from(width), 0.0, 0.0, fog.start),
            ray(0.0, 2.0 / f64::from(height), 0.0, fog.density),
            eye.as_vec3().extend(ring.map_or(0.0, |_| RING_RADIUS)).into(),
            to_sun_clip.row(0).into(),
            to_sun_clip.row(1).into(),
            to_sun_clip.row(2).into(),
            (ring.unwrap_or_default() - eye).as_vec3().xzzz().into(),
        ];
        let viewport =
            vk::Viewport { width: width as f32, height: height as f32, max_depth: 1.0, ..Default::default() };
        let (point, layout) = (vk::PipelineBindPoint::GRAPHICS, self.layout.handle);
        // SAFETY: the caller vouches for the pass, and the shaders read only what is bound here.
        unsafe {
            device.cmd_bind_pipeline(commands, point, self.pipeline.handle);
            device.cmd_bind_descriptor_sets(commands, point, layout, 0, &[self.set], &[]);
            device.cmd_push_constants(commands, layout, ShaderStageFlags::FRAGMENT, 0, bytemuck::bytes_of(&constants));
            device.cmd_set_viewport(commands, 0, &[viewport]);
            device.cmd_set_scissor(commands, 0, &[vk::Extent2D { width, height }.into()]);
            device.cmd_draw(commands, 3, 1, 0, 0);
        }
    }
}

/// # Safety
/// The layout suits the shaders, and the device has finished with the pipeline by the time it is dropped.
unsafe fn pipeline(gpu: &Rc<Gpu>, layout: vk::PipelineLayout, format: vk::Format) -> Result<Owned<vk::Pipeline>> {
    // SAFETY: the code is SPIR-V, and a pipeline does not need its modules once it is made.
    let module = |code: Vec<u32>| unsafe {
        let module = gpu.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&code), None);
        gpu.own(module, ash::Device::destroy_shader_module)
    };
    let (vertex, fragment) = (module(spirv::backdrop_vertex())?, module(spirv::backdrop())?);
    let stages = [(ShaderStageFlags::VERTEX, vertex.handle), (ShaderStageFlags::FRAGMENT, fragment.handle)]
        .map(|(stage, module)| vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"));
    let input = vk::PipelineVertexInputStateCreateInfo::default();
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let multisample = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(SAMPLES);
    let depth = vk::PipelineDepthStencilStateCreateInfo::default().depth_test_enable(true).depth_write_enable(true);
    let depth = depth.depth_compare_op(vk::CompareOp::ALWAYS);
    let opaque = [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA)];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&opaque);
    let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
    let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
    let formats = [format];
    let mut formats = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(&formats)
        .depth_attachment_format(DEPTH_FORMAT);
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
        .push_next(&mut formats);
    // SAFETY: every state is given, and the caller vouches for the rest.
    unsafe {
        let created = gpu.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None);
        gpu.own(created.map(|pipelines| pipelines[0]).map_err(|(_, error)| error), ash::Device::destroy_pipeline)
    }
}
