//! The compute rasteriser: its kernels, and the buffers that they draw into.

use ash::vk;
use throng_core::{BackendError, View};
use throng_shaders::spirv;

use super::PreparedView;
use crate::ViewTarget;
use crate::gpu::{Arena, Gpu, Kernel, Recorder, Span};

/// A small avatar has thousands of triangles and there are few of them, so one group each would leave the device idle.
const GROUPS_PER_SMALL_AVATAR: u32 = 16;

/// The local size of `resolve.comp`, and `TILE_SIDE` of `visibility.glsl`.
const RESOLVE_GROUP: [u32; 2] = [16, 8];
const TILE_SIDE: u32 = 32;

const SAMPLE_BYTES: u64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Rasteriser {
    tiny: Kernel,
    small: Kernel,
    resolve: Kernel,
}

/// The buffers of `visibility.glsl` for one view.
#[derive(Default)]
pub(super) struct Visibility {
    pub(super) samples: Span,
    pub(super) tiles: Span,
    pub(super) shadowed_colors: Span,
}

impl Rasteriser {
    pub(super) fn new(gpu: &Gpu, layout: vk::PipelineLayout, arrays: u32) -> Result<Self, BackendError> {
        Ok(Self {
            tiny: gpu.kernel("rasterise tiny avatars", &spirv::raster(), layout, [1, arrays])?,
            small: gpu.kernel(
                "rasterise small avatars",
                &spirv::raster(),
                layout,
                [GROUPS_PER_SMALL_AVATAR, arrays],
            )?,
            resolve: gpu.kernel("resolve", &spirv::resolve(), layout, [0, arrays])?,
        })
    }

    /// Skinning has been waited for.
    pub(super) fn rasterise(&self, recorder: &Recorder<'_>, view: &PreparedView) {
        recorder.bind(self.tiny, view.list.set);
        // SAFETY: the tables checked each instance's avatar, the counts are those of the entries and the instances,
        // and the kernel clips to the view, for which the visibility buffer was sized.
        unsafe {
            let groups = view.near_count * GROUPS_PER_SMALL_AVATAR;
            recorder.dispatch(self.small, &[view.entries.address, view.near_count.into()], groups);
            recorder.dispatch(self.tiny, &[0, view.instance_count.into()], view.instance_count);
        }
    }

    /// Rasterising has been waited for.
    pub(super) fn resolve(&self, recorder: &Recorder<'_>, view: &PreparedView) {
        recorder.bind(self.resolve, view.list.set);
        let groups = [0, 1].map(|axis| view.view.size()[axis].div_ceil(RESOLVE_GROUP[axis]));
        // SAFETY: the kernel stays within the view, and each id there is one that the rasteriser wrote.
        unsafe { recorder.dispatch_grid(self.resolve, &[], groups) };
    }
}

impl Visibility {
    pub(super) fn fits(gpu: &Gpu, view: &View, target: &ViewTarget) -> bool {
        SAMPLE_BYTES * sample_count(view, target) <= gpu.features.largest_allocation
    }

    /// Takes the buffers, and records their clearing.
    pub(super) fn new(
        recorder: &Recorder<'_>,
        scratch: &mut Arena,
        view: &View,
        target: &ViewTarget,
    ) -> Result<Self, BackendError> {
        let count = sample_count(view, target);
        let (samples, tiles) = (scratch.take(SAMPLE_BYTES * count)?, scratch.take(4 * u64::from(tile_count(view)))?);
        recorder.clear(samples);
        recorder.clear(tiles);
        let shadowed_colors = target.shadow_map.map(|_| scratch.take(4 * count)).transpose()?.unwrap_or_default();
        Ok(Self { samples, tiles, shadowed_colors })
    }
}

pub(super) fn tile_count(view: &View) -> u32 {
    view.size().map(|side| side.div_ceil(TILE_SIDE)).iter().product()
}

/// Targets with more than one sample share four.
fn sample_count(view: &View, target: &ViewTarget) -> u64 {
    let is_multisampled =
        target.attachments.is_some_and(|attachments| attachments.samples != vk::SampleCountFlags::TYPE_1);
    view.size().map(u64::from).iter().product::<u64>() * if is_multisampled { 4 } else { 1 }
}
