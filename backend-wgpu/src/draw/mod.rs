//! Drawing: near avatars by indirect draws, and far ones by a compute rasteriser that is composited among them.

mod bindings;
mod list;
mod pipelines;
mod recipe;
mod view;

use throng_core::backend::ViewDraw;
use throng_core::{BackendError, Frame, View};
use throng_gpu::{
    Addresses, BUCKETS, DRAW_BYTES, GpuStats, Plan, PlanRequest, Planner, TinyTriangles, Uniforms, Variants,
    ViewLights, VisibilitySizes,
};
use throng_shaders::wgsl;

use self::bindings::{Layout, Shared, ViewBuffers};
pub use self::list::DrawList;
use self::pipelines::Pipelines;
pub use self::recipe::Recipe;
use self::view::Passes;
pub(crate) use self::view::PreparedView;
use crate::buffer::Buffer;
use crate::gpu::Gpu;
use crate::kernel::{Dispatch, Kernel};
use crate::scene::DeviceScene;
use crate::staging::Uploader;
use crate::target::ViewTarget;

pub(crate) struct Drawer {
    gpu: Gpu,
    pub(crate) layout: Layout,
    pub(crate) pipelines: Pipelines,
    expand: (Layout, Kernel),
    /// `None` if the hardware draws everything.
    raster_layout: Option<Layout>,
    tiny_triangles: TinyTriangles,
    sampler: wgpu::Sampler,
    planner: Planner,
    variants: Variants,
    buffers: Vec<ViewBuffers>,
}

/// What the views of one frame are prepared with, and the dispatches that they add.
pub(crate) struct Preparation<'a> {
    pub(crate) scene: &'a DeviceScene,
    pub(crate) frame: &'a Frame,
    pub(crate) previous_gvb: &'a Buffer,
    pub(crate) stats: &'a mut GpuStats,
    pub(crate) rasterising: Vec<Dispatch>,
    pub(crate) resolving: Vec<Dispatch>,
}

impl Drawer {
    pub(crate) fn new(gpu: &Gpu, wanted: TinyTriangles) -> Self {
        let tiny_triangles = if gpu.has_compute_raster() { wanted } else { TinyTriangles::Hardware };
        let expand_layout = Layout::expand(gpu);
        let expand = Kernel::new(gpu, "expand draws", &expand_layout.handle, wgsl::expand_draws(), [0; 2]);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        Self {
            gpu: gpu.clone(),
            layout: Layout::render(gpu),
            pipelines: Pipelines::default(),
            expand: (expand_layout, expand),
            raster_layout: (tiny_triangles != TinyTriangles::Hardware).then(|| Layout::raster(gpu)),
            tiny_triangles,
            sampler,
            planner: Planner::default(),
            variants: Variants::new(gpu.is_software),
            buffers: Vec::new(),
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.buffers.iter().map(ViewBuffers::bytes).sum()
    }

    /// Keeps buffers for so many views.
    pub(crate) fn set_view_count(&mut self, count: usize) {
        self.buffers.resize_with(count, || ViewBuffers::new(&self.gpu));
    }

    /// Makes every pipeline that a frame with this view and target may need.
    pub(crate) fn warm_up(&mut self, view: &View, target: &ViewTarget) -> Result<(), BackendError> {
        self.check(view, target)?;
        for variant in self.variants.all(&target.for_shaders()) {
            let recipes =
                Passes::new(view, target, variant).recipes(|bucket| bucket.is_some() || self.raster_layout.is_some());
            self.pipelines.make(&self.gpu, &self.layout, recipes);
            self.raster_layout.iter().for_each(|layout| _ = self.pipelines.rasteriser(&self.gpu, layout, variant));
        }
        Ok(())
    }

    /// Those that a view needs. A graphics card has all of its target's, so that no later frame stalls.
    pub(crate) fn recipes<'a>(&self, view: &'a PreparedView) -> impl Iterator<Item = Recipe> + use<'a> {
        let (is_eager, has_composite) = (!self.gpu.is_software, self.raster_layout.is_some());
        view.passes.recipes(move |bucket| view.has(bucket) || is_eager && (bucket.is_some() || has_composite))
    }

    /// Records the uploads of the view with this number.
    pub(crate) fn upload(
        &mut self,
        uploader: &mut Uploader<'_>,
        with: &mut Preparation<'_>,
        number: usize,
        target: &ViewTarget,
    ) -> Result<PreparedView, BackendError> {
        let Preparation { scene, frame, previous_gvb, .. } = *with;
        let draw @ ViewDraw { view, instances, .. } = &frame.views[number];
        self.check(view, target)?;
        let (gpu, buffers, for_shaders) = (&self.gpu, &mut self.buffers[number], target.for_shaders());
        let (style, sizes) = (target.style.as_ref().unwrap_or(&frame.style), VisibilitySizes::of(view, &for_shaders));
        // A view too large for a visibility buffer can still be drawn.
        let tiny_triangles =
            if sizes.most_bytes() <= gpu.largest_buffer() { self.tiny_triangles } else { TinyTriangles::Hardware };
        let request =
            PlanRequest { scene: &scene.contents, draw, style, is_draw_list: for_shaders.is_draw_list, tiny_triangles };
        let mut plan = Plan::default();
        uploader
            .write(&mut buffers.instances, instances.len(), |records| plan = self.planner.plan(&request, records))?;
        // That the draws fit in a buffer proves that their numbers fit 32 bits.
        buffers.draws.fit(gpu, plan.bounds[BUCKETS] * u64::from(DRAW_BYTES))?;
        let bounds = plan.bounds.map(|bound| bound as u32);
        uploader.write(&mut buffers.entries, plan.entries as usize, |entries| {
            self.planner.write_entries(bounds, entries)
        })?;
        with.stats.add_view(&plan);

        let lights = ViewLights::new(&frame.lights, view);
        let mut uniforms =
            Uniforms::new(view, &for_shaders, (style, frame.time), &plan, Addresses::default()).with_lights(&lights);
        if lights.mask_words() > 0 {
            uploader.copy(&mut buffers.lights, &lights.words(view))?;
        }
        if let Some(before) = scene.contents.history().view_before(view) {
            uploader.write(&mut buffers.previous_instances, instances.len(), |records| {
                request.write_past(&before, records)
            })?;
            uniforms = uniforms.with_motion(view, &before);
        }
        let has_first_instance = gpu.features.contains(wgpu::Features::INDIRECT_FIRST_INSTANCE);
        let uniforms =
            uploader.uniform(&if has_first_instance { uniforms } else { uniforms.without_first_instance() })?;
        let is_computed = plan.is_computed;
        if is_computed {
            clear_visibility(uploader, buffers, &sizes)?;
        }

        let shared = Shared {
            uniforms: &uniforms,
            scene,
            previous_gvb,
            sampler: &self.sampler,
            shadow_maps: target.shadow_maps.as_ref(),
        };
        let variant = self.variants.choose(&scene.contents, frame, &for_shaders);
        with.rasterising.push(self.expand.1.over(&buffers.group(gpu, &self.expand.0, &shared), plan.expand_groups()));
        if let Some(layout) = self.raster_layout.as_ref().filter(|_| is_computed || !gpu.is_software) {
            let kernels = self.pipelines.rasteriser(gpu, layout, variant);
            if let Some(group) = is_computed.then(|| buffers.group(gpu, layout, &shared)) {
                let [tiny, small] = plan.raster_groups();
                with.rasterising.push(kernels.small.over(&group, small));
                with.rasterising.push(kernels.tiny.over(&group, tiny));
                with.rasterising.push(kernels.splat.over(&group, plan.splat_groups()));
                with.resolving.push(kernels.resolve.over_grid(&group, sizes.resolve_groups));
            }
        }
        let (indices, draws) = (scene.heap.handle.clone(), buffers.draws.handle.clone());
        let prepared = PreparedView {
            passes: Passes::new(view, target, variant),
            list: DrawList {
                group: buffers.group(gpu, &self.layout, &shared),
                indices,
                draws,
                bounds,
                has_first_instance,
            },
            area: [target.origin, view.size()],
            tiles: is_computed.then_some(sizes.tiles),
        };
        let recipes = self.recipes(&prepared);
        self.pipelines.make(&self.gpu, &self.layout, recipes);
        Ok(prepared)
    }

    fn check(&self, view: &View, target: &ViewTarget) -> Result<(), BackendError> {
        self.gpu.check_size([0, 1].map(|axis| target.origin[axis].saturating_add(view.size()[axis])))?;
        let most = self.gpu.limits.max_color_attachments;
        if target.passes().any(|attachments| attachments.colors().count() > most as usize) {
            return Err(BackendError::Unsupported(format!("more than {most} colour attachments")));
        }
        let most = self.gpu.limits.max_color_attachment_bytes_per_sample;
        let cost = |(_, format): (_, wgpu::TextureFormat)| format.target_pixel_byte_cost().unwrap_or(0);
        if target.passes().any(|attachments| attachments.colors().map(cost).sum::<u32>() > most) {
            return Err(BackendError::Unsupported(format!("attachments of more than {most} bytes a sample")));
        }
        target.check(view)
    }
}

/// Sizes the compute rasteriser's buffers, and records their clearing.
fn clear_visibility(
    uploader: &mut Uploader<'_>,
    buffers: &mut ViewBuffers,
    sizes: &VisibilitySizes,
) -> Result<(), BackendError> {
    for (buffer, bytes) in
        [(&mut buffers.samples, sizes.sample_bytes), (&mut buffers.tiles, 4 * u64::from(sizes.tiles))]
    {
        buffer.fit(uploader.gpu, bytes)?;
        uploader.encoder.clear_buffer(&buffer.handle, 0, Some(bytes));
    }
    buffers.shadowed_colors.fit(uploader.gpu, sizes.shadowed_color_bytes.unwrap_or(0))?;
    buffers.outputs.fit(uploader.gpu, sizes.output_bytes.unwrap_or(0))
}
