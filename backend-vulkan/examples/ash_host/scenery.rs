//! The host's own world: boxes, drawn by `shaders-glsl/glsl/hosts/scenery.vert` and `scenery.frag`.

use ash::vk::{self, DescriptorType, ShaderStageFlags};
use throng_core::glam::{DMat4, Vec3, vec3};
use throng_core::{Style, View};
use throng_shaders::spirv;

use crate::common::Result;
use crate::common::device::Gpu;
use crate::common::memory::Use;
use crate::common::pass::Pass;

/// The blocks of the shaders, as rows of four numbers.
type Weather = [[f32; 4]; 6];
type Constants = [[f32; 4]; 8];

#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub low: Vec3,
    pub size: Vec3,
    pub color: Vec3,
}

impl Block {
    pub(crate) fn ground(color: Vec3) -> Self {
        Self { low: vec3(-60.0, -1.0, -60.0), size: vec3(120.0, 1.0, 120.0), color }
    }
}

pub(crate) struct Scenery<'a> {
    gpu: &'a Gpu,
    blocks: Vec<Block>,
    weather: vk::Buffer,
    set: vk::DescriptorSet,
    layout: vk::PipelineLayout,
    depth_only: vk::Pipeline,
    lit: vk::Pipeline,
}

impl<'a> Scenery<'a> {
    pub(crate) fn new(gpu: &'a Gpu, shadows: &Pass<'_>, camera: &Pass<'_>, blocks: Vec<Block>) -> Result<Self> {
        let (weather, memory) = gpu.buffer(size_of::<Weather>(), vk::BufferUsageFlags::UNIFORM_BUFFER)?;
        gpu.free_later(memory);
        let (set_layout, set) = descriptors(gpu, weather, shadows)?;
        let constants = vk::PushConstantRange::default().size(size_of::<Constants>() as u32);
        let (set_layouts, constants) = ([set_layout], [constants.stage_flags(ShaderStageFlags::ALL_GRAPHICS)]);
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&constants);
        // SAFETY: the description is complete.
        let layout = unsafe { gpu.device.create_pipeline_layout(&info, None) };
        let layout = gpu.own(layout, ash::Device::destroy_pipeline_layout)?;
        let depth_only = shadows.pipeline(layout, &[spirv::scenery_vertex()])?;
        let lit = camera.pipeline(layout, &[spirv::scenery_vertex(), spirv::scenery()])?;
        Ok(Self { gpu, blocks, weather, set, layout, depth_only, lit })
    }

    /// Takes the light and the fog that the avatars have.
    ///
    /// # Safety
    /// `commands` is recording outside a pass.
    pub(crate) unsafe fn set_weather(&self, commands: vk::CommandBuffer, sun: &View, style: &Style) {
        let ([x, y, z, w], fog) = (world_to_clip(sun), style.fog);
        let to_sun = style.light_direction.normalize();
        let weather: Weather = [x, y, z, w, to_sun.extend(fog.start).into(), fog.color.extend(fog.slope).into()];
        // SAFETY: the caller vouches for the command buffer, and the data fills the uniform buffer.
        unsafe {
            self.gpu.memory_barrier(commands, Use::EARLIER, Use::DESTINATION);
            self.gpu.device.cmd_update_buffer(commands, self.weather, 0, bytemuck::bytes_of(&weather));
            self.gpu.memory_barrier(commands, Use::DESTINATION, Use::UNIFORM);
        }
    }

    /// # Safety
    /// `commands` is recording in the shadows' pass if the view is depth-only, and in a camera's if not.
    pub(crate) unsafe fn draw(&self, commands: vk::CommandBuffer, view: &View) {
        let (device, point) = (&self.gpu.device, vk::PipelineBindPoint::GRAPHICS);
        let ([x, y, z, w], eye) = (world_to_clip(view), view.eye().as_vec3());
        // SAFETY: the caller vouches for the pass, and the shaders read only what is bound here.
        unsafe {
            device.cmd_bind_pipeline(commands, point, if view.is_depth_only() { self.depth_only } else { self.lit });
            device.cmd_bind_descriptor_sets(commands, point, self.layout, 0, &[self.set], &[]);
            for &Block { low, size, color } in &self.blocks {
                let [eye, low, high, color] = [eye, low, low + size, color].map(|it| it.extend(0.0).into());
                let constants: Constants = [x, y, z, w, eye, low, high, color];
                let bytes = bytemuck::bytes_of(&constants);
                device.cmd_push_constants(commands, self.layout, ShaderStageFlags::ALL_GRAPHICS, 0, bytes);
                device.cmd_draw(commands, 36, 1, 0, 0);
            }
        }
    }
}

/// This world is small, so its shaders do without coordinates relative to the eye.
fn world_to_clip(view: &View) -> [[f32; 4]; 4] {
    (view.to_clip().as_dmat4() * DMat4::from_translation(-view.eye())).as_mat4().to_cols_array_2d()
}

fn descriptors(
    gpu: &Gpu,
    weather: vk::Buffer,
    shadows: &Pass<'_>,
) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
    const KINDS: [DescriptorType; 2] = [DescriptorType::UNIFORM_BUFFER, DescriptorType::COMBINED_IMAGE_SAMPLER];
    let bindings = [0, 1].map(|index| {
        let binding = vk::DescriptorSetLayoutBinding::default().binding(index as u32).descriptor_type(KINDS[index]);
        binding.descriptor_count(1).stage_flags(ShaderStageFlags::FRAGMENT)
    });
    let sizes = KINDS.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 });
    let sampler = vk::SamplerCreateInfo::default().mag_filter(vk::Filter::LINEAR).min_filter(vk::Filter::LINEAR);
    let sampler = sampler.compare_enable(true).compare_op(shadows.format.nearer());
    let device = &gpu.device;
    // SAFETY: each description is complete, and nothing uses the new set yet.
    unsafe {
        let sampler = gpu.own(device.create_sampler(&sampler, None), ash::Device::destroy_sampler)?;
        let layout = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let layout = device.create_descriptor_set_layout(&layout, None);
        let layouts = [gpu.own(layout, ash::Device::destroy_descriptor_set_layout)?];
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = gpu.own(device.create_descriptor_pool(&pool, None), ash::Device::destroy_descriptor_pool)?;
        let sets = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        let set = device.allocate_descriptor_sets(&sets)?[0];

        let buffer = [vk::DescriptorBufferInfo::default().buffer(weather).range(vk::WHOLE_SIZE)];
        let image = [vk::DescriptorImageInfo { sampler, image_view: shadows.depth.view, image_layout: Use::SAMPLED.2 }];
        let write = |index: usize| {
            vk::WriteDescriptorSet::default().dst_set(set).dst_binding(index as u32).descriptor_type(KINDS[index])
        };
        device.update_descriptor_sets(&[write(0).buffer_info(&buffer), write(1).image_info(&image)], &[]);
        Ok((layouts[0], set))
    }
}
