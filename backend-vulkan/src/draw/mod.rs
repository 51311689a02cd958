//! Drawing: near avatars by indirect draws, and far ones by a compute rasteriser that is composited among them.

mod cache;
mod descriptors;
mod list;
mod pipelines;
mod rasteriser;
mod view;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use ash::vk;
use throng_core::backend::ViewDraw;
use throng_core::{BackendError, Frame, View};
use throng_gpu::{
    Addresses, BUCKETS, DRAW_BYTES, GpuStats, InstanceRecord, Output, Plan, PlanRequest, Planner, TinyTriangles,
    Uniforms, Variants, ViewLights, VisibilitySizes,
};
use throng_shaders::spirv;

use self::cache::PipelineCache;
pub(crate) use self::descriptors::ViewSets;
pub use self::list::{DrawList, DrawRange};
use self::pipelines::Pipelines;
use self::rasteriser::{Rasteriser, Visibility};
pub(crate) use self::view::PreparedView;
use crate::gpu::{Arena, Gpu, Kernel, Recorder, Span};
use crate::scene::DeviceScene;
use crate::target::ViewTarget;

pub(crate) struct Drawer {
    gpu: Arc<Gpu>,
    pub(crate) set_layout: vk::DescriptorSetLayout,
    layout: vk::PipelineLayout,
    expand: Kernel,
    tiny_triangles: TinyTriangles,
    /// By the variant of their shaders.
    rasterisers: HashMap<u32, Rasteriser>,
    pipelines: PipelineCache,
    planner: Planner,
    variants: Variants,
}

/// What the views of one frame are prepared with.
pub(crate) struct Preparation<'a> {
    pub(crate) recorder: &'a Recorder<'a>,
    pub(crate) staging: &'a mut Arena,
    pub(crate) scratch: &'a mut Arena,
    pub(crate) sets: &'a mut ViewSets,
    pub(crate) scene: &'a DeviceScene,
    pub(crate) frame: &'a Frame,
    /// The poses of the frame before, if a view has motion.
    pub(crate) previous_gvb: Span,
    pub(crate) stats: &'a mut GpuStats,
}

impl Drawer {
    pub(crate) fn new(gpu: &Arc<Gpu>, wanted: TinyTriangles) -> Result<Self, BackendError> {
        let set_layout = descriptors::set_layout(gpu)?;
        let layout = gpu.pipeline_layout(&[set_layout])?;
        let tiny_triangles = if gpu.features.compute_raster { wanted } else { TinyTriangles::Hardware };
        Ok(Self {
            gpu: Arc::clone(gpu),
            set_layout,
            layout,
            expand: gpu.kernel("expand draws", &spirv::expand_draws(), layout, [0; 2])?,
            rasterisers: HashMap::new(),
            tiny_triangles,
            pipelines: PipelineCache::new(gpu, layout, tiny_triangles != TinyTriangles::Hardware),
            planner: Planner::default(),
            variants: Variants::new(gpu.features.is_software),
        })
    }

    /// How many graphics pipelines it keeps.
    pub(crate) fn pipeline_count(&self) -> u32 {
        self.pipelines.count()
    }

    /// Makes every pipeline that a frame with this target may need, and adds their number to `made`.
    ///
    /// # Safety
    /// The target's handles are valid, and the device can draw into its attachments.
    pub(crate) unsafe fn warm_up(&mut self, target: &ViewTarget, made: &mut u32) -> Result<(), BackendError> {
        self.check_target(target)?;
        for variant in self.variants.all(&target.for_shaders()) {
            // SAFETY: the caller vouches for the attachments.
            unsafe { self.pipelines_for(target, variant, made)? };
            self.rasteriser(variant, made)?;
        }
        Ok(())
    }

    /// Records the uploads of one view.
    ///
    /// # Safety
    /// The target's handles are valid, and the device can draw into its attachments.
    pub(crate) unsafe fn upload(
        &mut self,
        with: &mut Preparation<'_>,
        draw: &ViewDraw,
        target: &ViewTarget,
    ) -> Result<PreparedView, BackendError> {
        let Preparation { recorder, staging, scratch, sets, scene, frame, previous_gvb, stats } = with;
        let (view, style) = (draw.view, &frame.style);
        self.check(&view, target)?;
        let (lights, for_shaders) = (ViewLights::new(&frame.lights, &view), target.for_shaders());
        let variant = self.variants.choose(&scene.contents, frame, &for_shaders);
        // SAFETY: the caller vouches for the attachments.
        let [pipelines, blending] = unsafe { self.pipelines_for(target, variant, &mut stats.new_pipelines)? };

        let sizes = VisibilitySizes::of(&view, &for_shaders);
        // A view too large for a visibility buffer can still be drawn.
        let fits = sizes.most_bytes() <= self.gpu.features.largest_allocation;
        let tiny_triangles = if fits { self.tiny_triangles } else { TinyTriangles::Hardware };
        let is_draw_list = for_shaders.is_draw_list;
        let request = PlanRequest { scene: &scene.contents, draw, style, is_draw_list, tiny_triangles };
        let mut plan = Plan::default();
        let instances = staging.write(draw.instances.len(), |records: &mut [InstanceRecord]| {
            plan = self.planner.plan(&request, records);
        })?;
        let draw_count = plan.bounds[BUCKETS];
        // That the draws fit in a buffer proves that their numbers fit 32 bits.
        let draws = scratch.take(draw_count * u64::from(DRAW_BYTES))?;
        let bounds = plan.bounds.map(|bound| bound as u32);
        let entries = staging.write(plan.entries as usize, |entries| self.planner.write_entries(bounds, entries))?;

        let before = scene.contents.history().view_before(&view);
        let past =
            before.map(|before| staging.write(draw.instances.len(), |records| request.write_past(&before, records)));
        let light_words = (lights.mask_words() > 0).then(|| staging.copy(&lights.words(&view)));
        let [past, light_words] =
            [past, light_words].map(|it| it.map_or(Ok(Span::default()), |it| scratch.receive(recorder, it?)));

        let is_computed = plan.is_computed;
        // A graphics card makes it ahead of need, so that no later frame stalls.
        let is_wanted = is_computed || !self.gpu.features.is_software;
        let rasteriser = if is_wanted { self.rasteriser(variant, &mut stats.new_pipelines)? } else { None };
        let rasteriser = rasteriser.filter(|_| is_computed);
        let visibility = rasteriser.map(|_| Visibility::new(recorder, scratch, sizes)).transpose()?.unwrap_or_default();
        let addresses = Addresses {
            heap: scene.heap().address,
            gvb: scene.gvb.addresses(),
            instances: scratch.receive(recorder, instances)?.address,
            draws: draws.address,
            visibility: visibility.samples.address,
            shadowed_colors: visibility.shadowed_colors.address,
            tiles: visibility.tiles.address,
            outputs: visibility.outputs.address,
            lights: light_words?.address,
            previous_gvb: previous_gvb.address,
            previous_instances: past?.address,
            entries: entries.address,
        };
        let uniforms = Uniforms::new(&view, &for_shaders, (style, frame.time), &plan, addresses);
        let uniforms = before.map_or(uniforms, |before| uniforms.with_motion(&view, &before)).with_lights(&lights);
        let uniforms = scratch.receive(recorder, staging.copy(&[uniforms])?)?;
        // SAFETY: the caller vouches for the shadow maps.
        let set = unsafe { sets.write(&self.gpu, self.set_layout, scene, uniforms, target.cascades)? };

        stats.add_view(&plan);
        let most_draws = self.gpu.features.limits.max_draw_indirect_count;
        let list = DrawList { set, indices: scene.heap().buffer, draws, bounds, most_draws };
        let (layout, origin) = (self.layout, target.origin);
        Ok(PreparedView { view, list, pipelines, blending, origin, layout, plan, sizes, rasteriser })
    }

    /// Records the making of a view's draw list, and the rasterising of its far avatars. Skinning has been waited for.
    pub(crate) fn rasterise(&self, recorder: &Recorder<'_>, view: &PreparedView) {
        recorder.bind(self.expand, view.list.set);
        // SAFETY: the tables checked each instance's avatar, and the draws were counted from the summaries of the
        // records that the kernel reads.
        unsafe { recorder.dispatch(self.expand, &[], view.plan.expand_groups()) };
        if let Some(rasteriser) = &view.rasteriser {
            rasteriser.rasterise(recorder, view.list.set, &view.plan);
        }
    }

    /// Records the shading of a view's far avatars. Rasterising has been waited for.
    pub(crate) fn resolve(&self, recorder: &Recorder<'_>, view: &PreparedView) {
        view.rasteriser
            .iter()
            .for_each(|rasteriser| rasteriser.resolve(recorder, view.list.set, view.sizes.resolve_groups));
    }

    /// Returns those for its opaque parts, and for its blended ones.
    ///
    /// # Safety
    /// The target's handles are valid, and the device can draw into its attachments.
    unsafe fn pipelines_for(
        &mut self,
        target: &ViewTarget,
        variant: u32,
        made: &mut u32,
    ) -> Result<[Option<Arc<Pipelines>>; 2], BackendError> {
        let blending = target.transparent.or(target.attachments).filter(|it| it.format(Output::Color).is_some());
        let [opaque, blending] = [target.attachments, blending].map(|attachments| {
            // SAFETY: the caller vouches for the attachments.
            attachments.map(|attachments| unsafe { self.pipelines.get(attachments, variant, made) }).transpose()
        });
        Ok([opaque?, blending?])
    }

    /// `None` if the hardware draws everything.
    fn rasteriser(&mut self, variant: u32, made: &mut u32) -> Result<Option<Rasteriser>, BackendError> {
        Ok(match self.rasterisers.entry(variant) {
            _ if self.tiny_triangles == TinyTriangles::Hardware => None,
            Entry::Occupied(place) => Some(*place.get()),
            Entry::Vacant(place) => {
                *made += Rasteriser::PIPELINES;
                Some(*place.insert(Rasteriser::new(&self.gpu, self.layout, variant)?))
            }
        })
    }

    fn check(&self, view: &View, target: &ViewTarget) -> Result<(), BackendError> {
        check_size(&self.gpu, view, target.origin)?;
        self.check_target(target)?;
        let refuse = |cause: &str| Err(BackendError::Invalid(cause.into()));
        if target.passes().any(|attachments| attachments.colors().next().is_none() != view.is_depth_only()) {
            return refuse("a depth-only view needs a depth-only target, and no other may have one");
        }
        if view.motion_id().is_none() && target.passes().any(|it| it.format(Output::Motion).is_some()) {
            return refuse("a target with motion needs a view `with_motion`");
        }
        Ok(())
    }

    fn check_target(&self, target: &ViewTarget) -> Result<(), BackendError> {
        let has_odd_samples = target.passes().any(|it| !matches!(it.samples.as_raw(), 1 | 2 | 4 | 8 | 16));
        if let Some(fault) = target.fault.or(has_odd_samples.then_some("a target has 1, 2, 4, 8 or 16 samples")) {
            return Err(BackendError::Invalid(fault.into()));
        }
        let features = &self.gpu.features;
        let most = if features.independent_blend { features.limits.max_color_attachments } else { 1 };
        if target.passes().any(|attachments| attachments.colors().count() > most as usize) {
            return Err(BackendError::Unsupported(format!("more than {most} colour attachments")));
        }
        Ok(())
    }
}

/// Refuses a view that the device cannot draw.
pub(crate) fn check_size(gpu: &Gpu, view: &View, origin: [u32; 2]) -> Result<(), BackendError> {
    let ([width, height], limits) =
        ([0, 1].map(|axis| origin[axis].saturating_add(view.size()[axis])), &gpu.features.limits);
    let largest = limits.max_framebuffer_width.min(limits.max_framebuffer_height).min(limits.max_image_dimension2_d);
    if width.max(height) > largest {
        return Err(BackendError::Unsupported(format!(
            "a view of {width}×{height}: the device's limit is {largest} a side"
        )));
    }
    Ok(())
}
