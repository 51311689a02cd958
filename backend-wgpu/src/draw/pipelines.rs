//! The pipelines that have been made, by what they were made from.

use std::collections::HashMap;

use throng_shaders::wgsl;

use super::bindings::Layout;
use super::recipe::Recipe;
use crate::gpu::Gpu;
use crate::kernel::{self, Kernel};

#[derive(Default)]
pub(crate) struct Pipelines {
    render: HashMap<Recipe, wgpu::RenderPipeline>,
    /// By the variant of their shaders.
    rasterisers: HashMap<u32, Rasteriser>,
    /// How many have been made since it was last reset.
    pub(crate) made: u32,
}

pub(super) struct Rasteriser {
    pub(super) tiny: Kernel,
    pub(super) small: Kernel,
    pub(super) splat: Kernel,
    pub(super) resolve: Kernel,
}

impl Pipelines {
    pub(crate) fn count(&self) -> u32 {
        self.render.len() as u32
    }

    pub(crate) fn get(&self, recipe: &Recipe) -> Option<&wgpu::RenderPipeline> {
        self.render.get(recipe)
    }

    /// Makes those that are new, and that the host does not make.
    pub(super) fn make(&mut self, gpu: &Gpu, layout: &Layout, recipes: impl Iterator<Item = Recipe>) {
        let mut modules = HashMap::new();
        for recipe in recipes.filter(|recipe| !recipe.is_lit_by_host) {
            self.render.entry(recipe).or_insert_with(|| {
                self.made += 1;
                let label = recipe.pass.map_or_else(|| "composite".to_owned(), |pass| format!("{pass:?} pass"));
                let mut module =
                    |text| modules.entry(text).or_insert_with_key(|text: &String| gpu.module(&label, text)).clone();
                let (vertex, fragment) = (module(recipe.vertex_wgsl(0)), recipe.fragment_wgsl(0).map(module));
                let (entry_point, targets) = (Some("main"), recipe.targets());
                gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                    label: Some(&label),
                    layout: Some(&kernel::pipeline_layout(gpu, &layout.handle)),
                    vertex: wgpu::VertexState {
                        module: &vertex,
                        entry_point,
                        compilation_options: Default::default(),
                        buffers: recipe.buffers(),
                    },
                    primitive: recipe.primitive(),
                    depth_stencil: Some(recipe.depth_stencil()),
                    multisample: recipe.multisample(),
                    fragment: fragment.as_ref().map(|module| wgpu::FragmentState {
                        module,
                        entry_point,
                        compilation_options: Default::default(),
                        targets: &targets,
                    }),
                    multiview_mask: None,
                    cache: None,
                })
            });
        }
    }

    pub(super) fn rasteriser(&mut self, gpu: &Gpu, layout: &Layout, variant: u32) -> &Rasteriser {
        self.rasterisers.entry(variant).or_insert_with(|| {
            self.made += 4;
            let kernel = |name, text, is_small| Kernel::new(gpu, name, &layout.handle, text, [is_small, variant]);
            Rasteriser {
                tiny: kernel("rasterise tiny avatars", wgsl::raster(), 0),
                small: kernel("rasterise small avatars", wgsl::raster(), 1),
                splat: kernel("splat far avatars", wgsl::splat(), 0),
                resolve: kernel("resolve", wgsl::resolve(), 0),
            }
        })
    }
}
