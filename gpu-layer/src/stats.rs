//! What a frame cost.

use std::time::Duration;

use crate::order::BUCKETS;
use crate::plan::Plan;
use crate::scene::Scene;

/// Counts of the last frame prepared, the memory held now, and the times of the last frame known to have finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GpuStats {
    /// The vertices skinned.
    pub skinned_vertices: u64,
    /// The triangles given to the hardware rasteriser in all views, not counting outlines.
    pub hardware_triangles: u64,
    /// The triangles given to the compute rasteriser in all views.
    pub compute_triangles: u64,
    /// The entries of all views' draw lists.
    pub indirect_draws: u64,
    /// The compute dispatches recorded.
    pub dispatches: u32,
    /// The bytes sent to the device.
    pub uploaded_bytes: u64,
    /// The device memory of the backend's buffers and images.
    pub device_bytes: u64,
    /// The host memory of its upload buffers.
    pub staging_bytes: u64,
    /// The bytes of meshes, materials, bindings and avatars' tables in use.
    pub table_bytes: u64,
    /// The texture arrays that exist.
    pub texture_arrays: u32,
    /// Their layers in use.
    pub texture_layers: u32,
    /// The textures that have lost resolution for now, because the arrays are full.
    pub reduced_textures: u32,
    /// The graphics pipelines that are kept.
    pub pipelines: u32,
    /// Those that the frame had to make.
    pub new_pipelines: u32,
    /// `None` until a frame has finished, and on devices without timestamps.
    pub gpu: Option<GpuTimes>,
}

impl GpuStats {
    /// Adds a view's triangles and draws.
    pub fn add_view(&mut self, plan: &Plan) {
        self.compute_triangles += plan.compute_triangles;
        self.hardware_triangles += plan.hardware_triangles;
        self.indirect_draws += plan.bounds[BUCKETS];
    }

    /// Sets the counts of what a scene holds.
    pub fn set_scene(&mut self, scene: &Scene) {
        let arrays = scene.textures();
        self.table_bytes = scene.heap().used_bytes();
        self.texture_arrays = arrays.shapes().iter().flatten().count() as u32;
        self.texture_layers = arrays.used_layers();
        self.reduced_textures = scene.reduced_textures();
    }
}

/// The device's time in each pass of one frame. Draws are summed over the first eight views.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GpuTimes {
    /// The frame's [`sequence`](throng_core::Frame::sequence).
    pub sequence: u64,
    /// Copying assets, tables, joints and instances.
    pub upload: Duration,
    /// Skinning, with the inverse binds.
    pub skin: Duration,
    /// Building draw lists, and rasterising far avatars by compute.
    pub raster: Duration,
    /// Shading what the compute rasteriser drew.
    pub resolve: Duration,
    /// Depth-only draws.
    pub depth: Duration,
    /// Opaque draws, with the far avatars' pixels.
    pub opaque: Duration,
    /// Transparent draws.
    pub transparent: Duration,
}

impl GpuTimes {
    /// Takes the times in the order of [`iter`](Self::iter).
    pub fn new(sequence: u64, [upload, skin, raster, resolve, depth, opaque, transparent]: [Duration; 7]) -> Self {
        Self { sequence, upload, skin, raster, resolve, depth, opaque, transparent }
    }

    /// Each time with its pass's name.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
        [
            ("upload", self.upload),
            ("skin", self.skin),
            ("raster", self.raster),
            ("resolve", self.resolve),
            ("depth", self.depth),
            ("opaque", self.opaque),
            ("transparent", self.transparent),
        ]
        .into_iter()
    }

    /// All passes together.
    pub fn total(&self) -> Duration {
        self.iter().map(|(_, time)| time).sum()
    }
}
