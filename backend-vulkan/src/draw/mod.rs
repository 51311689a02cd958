//! Drawing: near avatars by indirect draws, and far ones by a compute rasteriser that is composited among them.

mod descriptors;
mod list;
mod pipelines;
mod plan;
mod uniforms;
mod view;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use ash::vk;
use throng_core::backend::ViewDraw;
use throng_core::{BackendError, Style, View};
use throng_shaders::spirv;

pub(crate) use self::descriptors::ViewSets;
pub use self::list::{DrawKind, DrawList, DrawRange};
use self::pipelines::Pipelines;
use self::plan::{Lists, Planner};
use self::uniforms::{Addresses, Uniforms};
pub(crate) use self::view::PreparedView;
use crate::gpu::{Arena, Gpu, Kernel, Recorder, Span};
use crate::scene::Scene;
use crate::target::Attachments;
use crate::{TinyTriangles, ViewTarget, VulkanStats};

/// The local sizes of `expand_draws.comp` and `resolve.comp`.
const ENTRIES_PER_GROUP: u32 = 64;
const RESOLVE_TILE: [u32; 2] = [16, 8];

pub(crate) struct Drawer {
    gpu: Arc<Gpu>,
    pub(crate) set_layout: vk::DescriptorSetLayout,
    layout: vk::PipelineLayout,
    expand: Kernel,
    /// The rasteriser and its resolve, if they may be used.
    compute: Option<[Kernel; 2]>,
    tiny_triangles: TinyTriangles,
    pipelines: HashMap<Attachments, Pipelines>,
    lists: Lists,
}

/// What the views of one frame are prepared with.
pub(crate) struct Preparation<'a> {
    pub(crate) recorder: &'a Recorder<'a>,
    pub(crate) staging: &'a mut Arena,
    pub(crate) scratch: &'a mut Arena,
    pub(crate) sets: &'a mut ViewSets,
    pub(crate) scene: &'a Scene,
    pub(crate) style: &'a Style,
    pub(crate) stats: &'a mut VulkanStats,
}

impl Drawer {
    pub(crate) fn new(gpu: &Arc<Gpu>, wanted: TinyTriangles) -> Result<Self, BackendError> {
        let set_layout = descriptors::set_layout(gpu)?;
        let layout = gpu.pipeline_layout(&[set_layout])?;
        let tiny_triangles = if gpu.features.compute_raster { wanted } else { TinyTriangles::Hardware };
        let compute = match tiny_triangles {
            TinyTriangles::Hardware => None,
            _ => Some([
                gpu.kernel("rasterise", &spirv::raster(), layout, 0)?,
                gpu.kernel("resolve", &spirv::resolve(), layout, 0)?,
            ]),
        };
        Ok(Self {
            gpu: Arc::clone(gpu),
            set_layout,
            layout,
            expand: gpu.kernel("expand draws", &spirv::expand_draws(), layout, 0)?,
            compute,
            tiny_triangles,
            pipelines: HashMap::new(),
            lists: Lists::default(),
        })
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
        let Preparation { recorder, staging, scratch, sets, scene, style, stats } = with;
        let view = draw.view;
        self.check(&view, target)?;
        // SAFETY: the caller vouches for the attachments.
        let pipelines = target.attachments.map(|attachments| unsafe { self.pipelines(attachments) }).transpose()?;

        let samples = visibility_samples(&view, target);
        // A view too large for a visibility buffer can still be drawn.
        let fits = 8 * samples <= self.gpu.features.largest_allocation;
        let mode = if fits { self.tiny_triangles } else { TinyTriangles::Hardware };
        let planner = Planner::new(scene, draw, style, pipelines.is_none(), mode);
        let instances =
            staging.write(draw.instances.len(), |records| planner.write_instances(records, &mut self.lists))?;
        let near = &self.lists.near;
        let bounds = plan::bucket_bounds(near);
        let draw_count = bounds[bounds.len() - 1];
        // That the draws fit in a buffer proves that their numbers fit 32 bits.
        let draws = scratch.take(draw_count * u64::from(list::DRAW_BYTES))?;
        let bounds = bounds.map(|bound| bound as u32);
        let entries = staging.write(near.len(), |entries| plan::write_entries(near, bounds, entries))?;

        let has_tiny = planner.tiny_triangles > 0;
        let mut per_sample =
            |wanted: bool, bytes: u64| if wanted { scratch.take(bytes * samples) } else { Ok(Span::default()) };
        let (visibility, shadowed_colors) =
            (per_sample(has_tiny, 8)?, per_sample(has_tiny && target.shadow_map.is_some(), 4)?);
        if has_tiny {
            recorder.clear(visibility);
        }
        let addresses = Addresses {
            heap: scene.heap().address,
            gvb: scene.gvb.addresses(),
            instances: scratch.receive(recorder, instances)?.address,
            draws: draws.address,
            visibility: visibility.address,
            shadowed_colors: shadowed_colors.address,
            padding: 0,
        };
        let instance_count = draw.instances.len() as u32;
        let uniforms = Uniforms::new(&view, target, style, [planner.triangle_bits, instance_count], addresses);
        let uniforms = scratch.receive(recorder, staging.copy(&[uniforms])?)?;
        // SAFETY: the caller vouches for the shadow map.
        let set = unsafe { sets.write(&self.gpu, self.set_layout, scene, uniforms, target.shadow_map.as_ref())? };

        stats.compute_triangles += planner.tiny_triangles;
        stats.hardware_triangles += near.iter().map(|near| u64::from(near.triangles)).sum::<u64>();
        stats.indirect_draws += draw_count;
        let most_draws = self.gpu.features.limits.max_draw_indirect_count;
        let list = DrawList { set, indices: scene.heap().buffer, draws, bounds, most_draws };
        let near_count = near.len() as u32;
        Ok(PreparedView { view, list, pipelines, layout: self.layout, entries, near_count, instance_count, has_tiny })
    }

    /// Records the making of a view's draw list, and the rasterising of its far avatars. Skinning has been waited for.
    pub(crate) fn rasterise(&self, recorder: &Recorder<'_>, view: &PreparedView) {
        recorder.bind(self.expand, view.list.set);
        let groups = view.near_count.div_ceil(ENTRIES_PER_GROUP);
        // SAFETY: the tables checked each instance's avatar; the draws were counted from the summaries of the records
        // that the kernel reads; and the rasteriser clips to the view, for which the visibility buffer was sized.
        unsafe {
            recorder.dispatch(self.expand, &[view.entries.address, view.near_count.into()], groups);
            if let (Some([raster, _]), true) = (self.compute, view.has_tiny) {
                recorder.dispatch(raster, &[], view.instance_count);
            }
        }
    }

    /// Records the shading of a view's far avatars. Rasterising has been waited for.
    pub(crate) fn resolve(&self, recorder: &Recorder<'_>, view: &PreparedView) {
        if let (Some([_, resolve]), true) = (self.compute, view.has_tiny && !view.view.is_depth_only()) {
            recorder.bind(resolve, view.list.set);
            let groups = [0, 1].map(|axis| view.view.size()[axis].div_ceil(RESOLVE_TILE[axis]));
            // SAFETY: the kernel stays within the view, and each id there is one that the rasteriser wrote.
            unsafe { recorder.dispatch_grid(resolve, &[], groups) };
        }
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

    /// # Safety
    /// The device can draw into these attachments.
    unsafe fn pipelines(&mut self, attachments: Attachments) -> Result<Pipelines, BackendError> {
        Ok(match self.pipelines.entry(attachments) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => {
                // SAFETY: the caller vouches for the attachments.
                *place.insert(unsafe { Pipelines::new(&self.gpu, self.layout, &attachments, self.compute.is_some())? })
            }
        })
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

/// As `visibility.glsl` counts them, over the whole view.
fn visibility_samples(view: &View, target: &ViewTarget) -> u64 {
    let is_multisampled =
        target.attachments.is_some_and(|attachments| attachments.samples != vk::SampleCountFlags::TYPE_1);
    view.size().map(u64::from).iter().product::<u64>() * if is_multisampled { 4 } else { 1 }
}
