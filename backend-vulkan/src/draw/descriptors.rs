//! The one descriptor set of a view: its uniforms, the texture arrays and the host's shadow maps.

use ash::vk::{self, DescriptorType};
use throng_core::{BackendError, View};
use throng_gpu::ARRAYS;

use crate::error::failure;
use crate::gpu::{Gpu, Object, Span};
use crate::scene::{DeviceScene, TEXTURE_LAYOUT};
use crate::target::ShadowMap;

/// The bindings of `throng.glsl`, `textures.glsl` and `shadow.glsl`, in order.
const BINDINGS: [(DescriptorType, u32); 4] = [
    (DescriptorType::UNIFORM_BUFFER, 1),
    (DescriptorType::SAMPLER, 1),
    (DescriptorType::SAMPLED_IMAGE, ARRAYS as u32),
    (DescriptorType::SAMPLED_IMAGE, View::MAX_CASCADES as u32),
];

pub(super) fn set_layout(gpu: &Gpu) -> Result<vk::DescriptorSetLayout, BackendError> {
    let trilinear = vk::SamplerCreateInfo::default()
        .mag_filter(vk::Filter::LINEAR)
        .min_filter(vk::Filter::LINEAR)
        .mipmap_mode(vk::SamplerMipmapMode::LINEAR)
        .max_lod(vk::LOD_CLAMP_NONE);
    // SAFETY: the description is complete.
    let sampler = [gpu.keep("trilinear", unsafe { gpu.device.create_sampler(&trilinear, None) }, Object::Sampler)?];
    let mut bindings = [0, 1, 2, 3].map(|binding| {
        let (kind, count) = BINDINGS[binding as usize];
        let layout = vk::DescriptorSetLayoutBinding::default().binding(binding).stage_flags(vk::ShaderStageFlags::ALL);
        layout.descriptor_type(kind).descriptor_count(count)
    });
    bindings[1] = bindings[1].immutable_samplers(&sampler);
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
    // SAFETY: the sampler is kept as long as the layout.
    gpu.keep("view", unsafe { gpu.device.create_descriptor_set_layout(&info, None) }, Object::SetLayout)
}

/// The sets of one frame in flight.
#[derive(Default)]
pub(crate) struct ViewSets {
    sets: Vec<vk::DescriptorSet>,
    used: usize,
}

impl ViewSets {
    /// Takes every set back. The device has finished with them.
    pub(crate) fn reset(&mut self) {
        self.used = 0;
    }

    /// # Safety
    /// The shadow maps' image views are valid.
    pub(super) unsafe fn write(
        &mut self,
        gpu: &Gpu,
        layout: vk::DescriptorSetLayout,
        scene: &DeviceScene,
        uniforms: Span,
        cascades: [Option<ShadowMap>; View::MAX_CASCADES],
    ) -> Result<vk::DescriptorSet, BackendError> {
        if self.used == self.sets.len() {
            self.sets.push(new_set(gpu, layout)?);
        }
        let set = self.sets[self.used];
        self.used += 1;

        let image = |view, layout| vk::DescriptorImageInfo::default().image_view(view).image_layout(layout);
        let buffer =
            [vk::DescriptorBufferInfo { buffer: uniforms.buffer, offset: uniforms.offset, range: uniforms.bytes }];
        let arrays = scene.textures.views().map(|view| image(view, TEXTURE_LAYOUT));
        let none = image(scene.textures.no_shadow_map(), TEXTURE_LAYOUT);
        let shadow = cascades.map(|map| map.map_or(none, |map| image(map.image, map.layout)));
        let write = |binding: u32| {
            vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(binding)
                .descriptor_type(BINDINGS[binding as usize].0)
        };
        let writes = [write(0).buffer_info(&buffer), write(2).image_info(&arrays), write(3).image_info(&shadow)];
        // SAFETY: no frame in flight uses the set, and the caller vouches for the handles that are not ours.
        unsafe { gpu.device.update_descriptor_sets(&writes, &[]) };
        Ok(set)
    }
}

/// Views are few, so each set has a pool of its own.
fn new_set(gpu: &Gpu, layout: vk::DescriptorSetLayout) -> Result<vk::DescriptorSet, BackendError> {
    let sizes = BINDINGS.map(|(ty, descriptor_count)| vk::DescriptorPoolSize { ty, descriptor_count });
    let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
    let layouts = [layout];
    // SAFETY: the pool is new, and has room for exactly this layout.
    unsafe {
        let pool = gpu.keep("view", gpu.device.create_descriptor_pool(&info, None), Object::DescriptorPool)?;
        let request = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        Ok(gpu.device.allocate_descriptor_sets(&request).map_err(failure("a descriptor set"))?[0])
    }
}
