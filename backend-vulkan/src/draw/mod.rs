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
use throng_core::{BackendError, Style, View};
use throng_gpu::{
    Addresses, BUCKETS, DRAW_BYTES, InstanceRecord, Plan, PlanRequest, Planner, TinyTriangles, Uniforms,
    VisibilitySizes,
};
use throng_shaders::spirv;

use self::cache::PipelineCache;
pub(crate) use self::descriptors::ViewSets;
pub use self::list::{DrawList, DrawRange};
use self::rasteriser::{Rasteriser, Visibility};
pub(crate) use self::view::PreparedView;
use crate::gpu::{Arena, Gpu, Kernel, Recorder};
use crate::scene::DeviceScene;
use crate::stats::VulkanStats;
use crate::target::ViewTarget;

/// The local size of `expand_draws.comp`.
const ENTRIES_PER_GROUP: u32 = 64;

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
}

/// What the views of one frame are prepared with.
pub(crate) struct Preparation<'a> {
    pub(crate) recorder: &'a Recorder<'a>,
    pub(crate) staging: &'a mut Arena,
    pub(crate) scratch: &'a mut Arena,
    pub(crate) sets: &'a mut ViewSets,
    pub(crate) scene: &'a DeviceScene,
    pub(crate) style: &'a Style,
    pub(crate) time: f32,
    pub(crate) stats: &'a mut VulkanStats,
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
        })
    }

    /// How many graphics pipelines it keeps.
    pub(crate) fn pipeline_count(&self) -> u32 {
        self.pipelines.count()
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
        let Preparation { recorder, staging, scratch, sets, scene, style, time, stats } = with;
        let view = draw.view;
        self.check(&view, target)?;
        let (gpu, layout, variant) = (&self.gpu, self.layout, scene.variant());
        let may_compute = self.tiny_triangles != TinyTriangles::Hardware;
        let pipelines = target.attachments.map(|attachments| {
            // SAFETY: the caller vouches for the attachments.
            unsafe { self.pipelines.get(attachments, variant, &mut stats.new_pipelines) }
        });
        let pipelines = pipelines.transpose()?;

        let for_shaders = target.for_shaders();
        let sizes = VisibilitySizes::of(&view, &for_shaders);
        // A view too large for a visibility buffer can still be drawn.
        let fits = sizes.sample_bytes <= gpu.features.largest_allocation;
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

        let is_computed = plan.compute_triangles > 0;
        // A graphics card makes it ahead of need, so that no later frame stalls.
        let is_wanted = is_computed || (may_compute && !gpu.features.is_software);
        if is_wanted && let Entry::Vacant(place) = self.rasterisers.entry(variant) {
            place.insert(Rasteriser::new(gpu, layout, variant)?);
        }
        let rasteriser = self.rasterisers.get(&variant).copied().filter(|_| is_computed);
        let visibility = rasteriser.map(|_| Visibility::new(recorder, scratch, sizes)).transpose()?.unwrap_or_default();
        let addresses = Addresses {
            heap: scene.heap().address,
            gvb: scene.gvb.addresses(),
            instances: scratch.receive(recorder, instances)?.address,
            draws: draws.address,
            visibility: visibility.samples.address,
            shadowed_colors: visibility.shadowed_colors.address,
            tiles: visibility.tiles.address,
        };
        let instance_count = draw.instances.len() as u32;
        let uniforms = Uniforms::new(&view, &for_shaders, (style, *time), plan.triangle_bits, addresses);
        let uniforms = scratch.receive(recorder, staging.copy(&[uniforms])?)?;
        // SAFETY: the caller vouches for the shadow map.
        let set = unsafe { sets.write(&self.gpu, self.set_layout, scene, uniforms, target.shadow_map.as_ref())? };

        stats.compute_triangles += plan.compute_triangles;
        stats.hardware_triangles += plan.hardware_triangles;
        stats.indirect_draws += draw_count;
        let most_draws = self.gpu.features.limits.max_draw_indirect_count;
        let list = DrawList { set, indices: scene.heap().buffer, draws, bounds, most_draws };
        let (near_count, tile_count) = (plan.entries, sizes.tiles);
        Ok(PreparedView { view, list, pipelines, layout, entries, near_count, instance_count, tile_count, rasteriser })
    }

    /// Records the making of a view's draw list, and the rasterising of its far avatars. Skinning has been waited for.
    pub(crate) fn rasterise(&self, recorder: &Recorder<'_>, view: &PreparedView) {
        recorder.bind(self.expand, view.list.set);
        let groups = view.near_count.div_ceil(ENTRIES_PER_GROUP);
        // SAFETY: the tables checked each instance's avatar, and the draws were counted from the summaries of the
        // records that the kernel reads.
        unsafe { recorder.dispatch(self.expand, &[view.entries.address, view.near_count.into()], groups) };
        if let Some(rasteriser) = &view.rasteriser {
            rasteriser.rasterise(recorder, view.list.set, view.entries, view.near_count, view.instance_count);
        }
    }

    /// Records the shading of a view's far avatars. Rasterising has been waited for.
    pub(crate) fn resolve(&self, recorder: &Recorder<'_>, view: &PreparedView) {
        view.rasteriser.iter().for_each(|rasteriser| rasteriser.resolve(recorder, view.list.set, view.view.size()));
    }

    fn check(&self, view: &View, target: &ViewTarget) -> Result<(), BackendError> {
        check_size(&self.gpu, view)?;
        if target.attachments.is_some_and(|attachments| attachments.color.is_none() != view.is_depth_only()) {
            return Err(BackendError::Invalid(
                "a depth-only view needs a depth-only target, and no other may have one".into(),
            ));
        }
        if target.attachments.is_some_and(|attachments| !matches!(attachments.samples.as_raw(), 1 | 2 | 4 | 8 | 16)) {
            return Err(BackendError::Invalid("a target has 1, 2, 4, 8 or 16 samples".into()));
        }
        Ok(())
    }
}

/// Refuses a view that the device cannot draw.
pub(crate) fn check_size(gpu: &Gpu, view: &View) -> Result<(), BackendError> {
    let ([width, height], limits) = (view.size(), &gpu.features.limits);
    let largest = limits.max_framebuffer_width.min(limits.max_framebuffer_height).min(limits.max_image_dimension2_d);
    if width.max(height) > largest {
        return Err(BackendError::Unsupported(format!(
            "a view of {width}×{height}: the device's limit is {largest} a side"
        )));
    }
    Ok(())
}
