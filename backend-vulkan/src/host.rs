//! What the host lends to the backend.

use std::sync::{Arc, Mutex};

use ash::vk;
use gpu_allocator::vulkan::Allocator;
use throng_gpu::TinyTriangles;

use crate::features::Features;

/// The host's handles and choices. The backend never destroys any of them.
#[derive(Clone)]
#[must_use]
pub struct Host {
    pub(crate) instance: ash::Instance,
    pub(crate) device: ash::Device,
    pub(crate) features: Features,
    pub(crate) frames_in_flight: usize,
    pub(crate) allocator: Option<Arc<Mutex<Allocator>>>,
    pub(crate) pipeline_cache: vk::PipelineCache,
    pub(crate) pipeline_cache_data: Arc<[u8]>,
    pub(crate) debug_names: bool,
    pub(crate) tiny_triangles: TinyTriangles,
}

impl Host {
    /// Takes a device that was created with the `features` [enabled](Features::enable), and with their
    /// [extensions](Features::extensions).
    pub fn new(instance: &ash::Instance, device: &ash::Device, features: Features) -> Self {
        Self {
            instance: instance.clone(),
            device: device.clone(),
            features,
            frames_in_flight: 2,
            allocator: None,
            pipeline_cache: vk::PipelineCache::null(),
            pipeline_cache_data: Arc::default(),
            debug_names: false,
            tiny_triangles: TinyTriangles::Auto,
        }
    }

    /// How many frames may be unfinished at once, the one being recorded included: from 1 to 16. The default is 2.
    pub fn frames_in_flight(self, frames_in_flight: usize) -> Self {
        Self { frames_in_flight, ..self }
    }

    /// Takes memory from the host's allocator, which must have `buffer_device_address` on.
    pub fn allocator(self, allocator: Arc<Mutex<Allocator>>) -> Self {
        Self { allocator: Some(allocator), ..self }
    }

    /// Creates pipelines through the host's cache.
    pub fn pipeline_cache(self, pipeline_cache: vk::PipelineCache) -> Self {
        Self { pipeline_cache, ..self }
    }

    /// Starts the backend's own cache from what [it gave](crate::VulkanBackend::pipeline_cache_data) in an earlier run.
    /// Bytes that are damaged, or from another device or driver, are ignored. So are these if the host gives a cache.
    pub fn pipeline_cache_data(self, data: &[u8]) -> Self {
        Self { pipeline_cache_data: data.into(), ..self }
    }

    /// Names objects for debuggers. The instance must have `VK_EXT_debug_utils`.
    pub fn debug_names(self, debug_names: bool) -> Self {
        Self { debug_names, ..self }
    }

    /// Says what draws far avatars.
    pub fn tiny_triangles(self, tiny_triangles: TinyTriangles) -> Self {
        Self { tiny_triangles, ..self }
    }
}

impl std::fmt::Debug for Host {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("Host"))
            .field("device", &self.device.handle())
            .field("frames_in_flight", &self.frames_in_flight)
            .finish_non_exhaustive()
    }
}
