//! How a headless backend is set up.

use throng_gpu::TinyTriangles;

/// How a [`Headless`](crate::Headless) backend is set up. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HeadlessOptions {
    /// A device's index, or part of its name in any case. `None` takes the best that will do.
    pub device: Option<String>,
    /// Whether a software device, such as lavapipe, may be taken when none is named and no graphics card will do.
    pub software_fallback: bool,
    /// Whether to run the validation layers, with their synchronisation checks. It is an error if they are missing.
    pub validation: bool,
    /// How many frames may be unfinished at once.
    pub frames_in_flight: usize,
    /// What draws far avatars. With `Hardware`, the device is opened without the compute rasteriser's features.
    pub tiny_triangles: TinyTriangles,
    /// Whether to use BC textures where the device has them.
    pub block_compression: bool,
    /// See [`Host::pipeline_cache_data`](crate::Host::pipeline_cache_data).
    pub pipeline_cache: Vec<u8>,
}

impl Default for HeadlessOptions {
    fn default() -> Self {
        Self {
            device: None,
            software_fallback: true,
            validation: false,
            frames_in_flight: 2,
            tiny_triangles: TinyTriangles::Auto,
            block_compression: true,
            pipeline_cache: Vec::new(),
        }
    }
}
