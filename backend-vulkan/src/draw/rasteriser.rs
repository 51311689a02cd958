//! The compute rasteriser: its kernels, and the buffers that they draw into.

use ash::vk;
use throng_core::BackendError;
use throng_gpu::{Plan, VisibilitySizes};
use throng_shaders::spirv;

use crate::gpu::{Arena, Gpu, Kernel, Recorder, Span};

#[derive(Clone, Copy)]
pub(super) struct Rasteriser {
    tiny: Kernel,
    small: Kernel,
    splat: Kernel,
    resolve: Kernel,
}

/// The buffers of `visibility.glsl` for one view.
#[derive(Default)]
pub(super) struct Visibility {
    pub(super) samples: Span,
    pub(super) tiles: Span,
    pub(super) shadowed_colors: Span,
    pub(super) outputs: Span,
}

impl Rasteriser {
    pub(super) const PIPELINES: u32 = 4;

    pub(super) fn new(gpu: &Gpu, layout: vk::PipelineLayout, variant: u32) -> Result<Self, BackendError> {
        Ok(Self {
            tiny: gpu.kernel("rasterise tiny avatars", &spirv::raster(), layout, [0, variant])?,
            small: gpu.kernel("rasterise small avatars", &spirv::raster(), layout, [1, variant])?,
            splat: gpu.kernel("splat far avatars", &spirv::splat(), layout, [0, variant])?,
            resolve: gpu.kernel("resolve", &spirv::resolve(), layout, [0, variant])?,
        })
    }

    /// Skinning has been waited for.
    pub(super) fn rasterise(&self, recorder: &Recorder<'_>, set: vk::DescriptorSet, plan: &Plan) {
        let [tiny, small] = plan.raster_groups();
        recorder.bind(self.tiny, set);
        // SAFETY: the tables checked each instance's avatar, the counts are those of the entries and the instances,
        // and the kernel clips to the view, for which the visibility buffer was sized.
        unsafe {
            recorder.dispatch(self.small, &[], small);
            recorder.dispatch(self.tiny, &[], tiny);
            recorder.dispatch(self.splat, &[], plan.splat_groups());
        }
    }

    /// Rasterising has been waited for.
    pub(super) fn resolve(&self, recorder: &Recorder<'_>, set: vk::DescriptorSet, groups: [u32; 2]) {
        recorder.bind(self.resolve, set);
        // SAFETY: the kernel stays within the view, and each id there is one that the rasteriser wrote.
        unsafe { recorder.dispatch_grid(self.resolve, &[], groups) };
    }
}

impl Visibility {
    /// Takes the buffers, and records their clearing.
    pub(super) fn new(
        recorder: &Recorder<'_>,
        scratch: &mut Arena,
        sizes: VisibilitySizes,
    ) -> Result<Self, BackendError> {
        let (samples, tiles) = (scratch.take(sizes.sample_bytes)?, scratch.take(4 * u64::from(sizes.tiles))?);
        recorder.clear(samples);
        recorder.clear(tiles);
        let mut plane = |bytes: Option<u64>| bytes.map_or(Ok(Span::default()), |bytes| scratch.take(bytes));
        Ok(Self {
            samples,
            tiles,
            shadowed_colors: plane(sizes.shadowed_color_bytes)?,
            outputs: plane(sizes.output_bytes)?,
        })
    }
}
