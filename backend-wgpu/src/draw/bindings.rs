//! A view's buffers, and the groups through which its shaders reach them. The numbers are those of the GLSL.

use throng_gpu::ARRAYS;
use wgpu::{BindGroupEntry, BindGroupLayoutEntry, BindingResource, BufferUsages as Usage, ShaderStages as Stages};

use crate::buffer::Buffer;
use crate::gpu::Gpu;
use crate::kernel::Access::{Read, Write};
use crate::kernel::{self, storage};
use crate::scene::DeviceScene;

const SAMPLER: u32 = 1;
const SHADOW_MAPS: u32 = 2;
const HEAP: u32 = 3;
const GVB: u32 = 4;
const TANGENTS: u32 = 5;
const INSTANCES: u32 = 6;
const PREVIOUS_GVB: u32 = 7;
const PREVIOUS_INSTANCES: u32 = 8;
const LIGHTS: u32 = 9;
const ENTRIES: u32 = 10;
const DRAWS: u32 = 11;
const SAMPLES: u32 = 12;
const SHADOWED_COLORS: u32 = 13;
const OUTPUTS: u32 = 14;
const TILES: u32 = 15;
const FIRST_ARRAY: u32 = 16;

/// Kept from frame to frame.
pub(super) struct ViewBuffers {
    pub(super) instances: Buffer,
    pub(super) previous_instances: Buffer,
    pub(super) lights: Buffer,
    pub(super) entries: Buffer,
    pub(super) draws: Buffer,
    pub(super) samples: Buffer,
    pub(super) shadowed_colors: Buffer,
    pub(super) outputs: Buffer,
    pub(super) tiles: Buffer,
}

/// What a view reads besides its own buffers.
pub(super) struct Shared<'a> {
    pub(super) uniforms: &'a wgpu::Buffer,
    pub(super) scene: &'a DeviceScene,
    pub(super) previous_gvb: &'a Buffer,
    pub(super) sampler: &'a wgpu::Sampler,
    pub(super) shadow_maps: Option<&'a wgpu::TextureView>,
}

pub(crate) struct Layout {
    pub(crate) entries: Vec<BindGroupLayoutEntry>,
    pub(crate) handle: wgpu::BindGroupLayout,
}

impl ViewBuffers {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let buffer = |name| Buffer::new(gpu, name, Usage::empty());
        Self {
            instances: buffer("instances"),
            previous_instances: buffer("the instances of the frame before"),
            lights: buffer("lights"),
            entries: buffer("near instances"),
            draws: Buffer::new(gpu, "a draw list", Usage::INDIRECT | Usage::VERTEX),
            samples: buffer("the visibility buffer"),
            shadowed_colors: buffer("its shadowed colours"),
            outputs: buffer("its outputs"),
            tiles: buffer("its tiles"),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.numbered().iter().map(|(_, buffer)| buffer.bytes()).sum()
    }

    pub(super) fn group(&self, gpu: &Gpu, layout: &Layout, shared: &Shared<'_>) -> wgpu::BindGroup {
        let Shared { uniforms, scene, previous_gvb, sampler, shadow_maps } = *shared;
        let of_scene =
            [(HEAP, &scene.heap), (GVB, &scene.gvb[0]), (TANGENTS, &scene.gvb[1]), (PREVIOUS_GVB, previous_gvb)];
        let textures = (FIRST_ARRAY..)
            .zip(scene.textures.views())
            .chain([(SHADOW_MAPS, shadow_maps.unwrap_or(&scene.textures.placeholder))]);
        let resources =
            (self.numbered().into_iter().chain(of_scene).map(|(binding, it)| (binding, it.handle.as_entire_binding())))
                .chain(textures.map(|(binding, view)| (binding, BindingResource::TextureView(view))))
                .chain([(0, uniforms.as_entire_binding()), (SAMPLER, BindingResource::Sampler(sampler))]);
        let wanted = resources.filter(|(binding, _)| layout.entries.iter().any(|entry| entry.binding == *binding));
        let entries: Vec<_> = wanted.map(|(binding, resource)| BindGroupEntry { binding, resource }).collect();
        kernel::bind_group(gpu, &layout.handle, &entries)
    }

    fn numbered(&self) -> [(u32, &Buffer); 9] {
        [
            (INSTANCES, &self.instances),
            (PREVIOUS_INSTANCES, &self.previous_instances),
            (LIGHTS, &self.lights),
            (ENTRIES, &self.entries),
            (DRAWS, &self.draws),
            (SAMPLES, &self.samples),
            (SHADOWED_COLORS, &self.shadowed_colors),
            (OUTPUTS, &self.outputs),
            (TILES, &self.tiles),
        ]
    }
}

impl Layout {
    /// For the draws. No stage sees more than seven storage buffers.
    pub(super) fn render(gpu: &Gpu) -> Self {
        let stages: [(Stages, &[u32]); 3] = [
            (Stages::VERTEX_FRAGMENT, &[HEAP, INSTANCES]),
            (Stages::VERTEX, &[GVB, TANGENTS, PREVIOUS_GVB, PREVIOUS_INSTANCES, TILES]),
            (Stages::FRAGMENT, &[LIGHTS, SAMPLES, SHADOWED_COLORS, OUTPUTS]),
        ];
        let buffers =
            stages.into_iter().flat_map(|(stages, bindings)| bindings.iter().map(move |&it| storage(it, stages, Read)));
        let shadow_maps = texture(SHADOW_MAPS, Stages::FRAGMENT, false);
        Self::new(gpu, Stages::VERTEX_FRAGMENT, buffers.chain(textures(Stages::VERTEX_FRAGMENT)).chain([shadow_maps]))
    }

    /// For `expand_draws.comp`.
    pub(super) fn expand(gpu: &Gpu) -> Self {
        let read = [HEAP, GVB, INSTANCES, ENTRIES].map(|binding| storage(binding, Stages::COMPUTE, Read));
        Self::new(gpu, Stages::COMPUTE, read.into_iter().chain([storage(DRAWS, Stages::COMPUTE, Write)]))
    }

    /// For the compute rasteriser.
    pub(super) fn raster(gpu: &Gpu) -> Self {
        let read = (HEAP..=ENTRIES).map(|binding| storage(binding, Stages::COMPUTE, Read));
        let written = (SAMPLES..=TILES).map(|binding| storage(binding, Stages::COMPUTE, Write));
        Self::new(gpu, Stages::COMPUTE, read.chain(written).chain(textures(Stages::COMPUTE)))
    }

    fn new(gpu: &Gpu, stages: Stages, entries: impl Iterator<Item = BindGroupLayoutEntry>) -> Self {
        let entries: Vec<_> = [kernel::uniform(stages)].into_iter().chain(entries).collect();
        Self { handle: kernel::group_layout(gpu, &entries), entries }
    }
}

fn textures(visibility: Stages) -> impl Iterator<Item = BindGroupLayoutEntry> {
    let ty = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let arrays = (FIRST_ARRAY..).take(ARRAYS).map(move |binding| texture(binding, visibility, true));
    arrays.chain([BindGroupLayoutEntry { binding: SAMPLER, visibility, ty, count: None }])
}

fn texture(binding: u32, visibility: Stages, filterable: bool) -> BindGroupLayoutEntry {
    let (sample_type, view_dimension) =
        (wgpu::TextureSampleType::Float { filterable }, wgpu::TextureViewDimension::D2Array);
    let ty = wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false };
    BindGroupLayoutEntry { binding, visibility, ty, count: None }
}
