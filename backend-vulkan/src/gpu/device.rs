//! The host's device, and the objects on it that wait to be destroyed.

use std::collections::VecDeque;
use std::ffi::CString;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ash::ext::debug_utils;
use ash::vk;
use gpu_allocator::AllocationSizes;
use gpu_allocator::vulkan::{Allocation, Allocator, AllocatorCreateDesc};
use throng_core::BackendError;

use super::stored_cache;
use crate::error::{allocation_failure, failure};
use crate::features::Features;
use crate::host::Host;

/// Smaller than gpu-allocator's own, so that a small crowd reserves little.
const MEMORY_BLOCK_BYTES: u64 = 64 << 20;

/// Where memory is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Device,
    /// Mapped, coherent and, where the device offers it, cached: many threads fill that fastest.
    Host,
}

/// The host's device. Dropping this destroys all that the backend made on it.
pub(crate) struct Gpu {
    pub(crate) device: ash::Device,
    pub(crate) features: Features,
    pub(super) pipeline_cache: vk::PipelineCache,
    debug: Option<debug_utils::Device>,
    pub(crate) allocator: Arc<Mutex<Allocator>>,
    objects: Mutex<Objects>,
    /// Indexed by [`Place`].
    pub(super) bytes: [AtomicU64; 2],
}

#[derive(Default)]
struct Objects {
    frame: u64,
    /// With the last frame that may use each, oldest first.
    retired: VecDeque<(u64, Object)>,
    kept: Vec<Object>,
}

/// Anything that must be destroyed.
pub(crate) enum Object {
    Buffer(vk::Buffer),
    Image(vk::Image),
    ImageView(vk::ImageView),
    Memory(Allocation, Place),
    Sampler(vk::Sampler),
    SetLayout(vk::DescriptorSetLayout),
    DescriptorPool(vk::DescriptorPool),
    PipelineLayout(vk::PipelineLayout),
    Pipeline(vk::Pipeline),
    PipelineCache(vk::PipelineCache),
    PrivateDataSlot(vk::PrivateDataSlot),
    QueryPool(vk::QueryPool),
    CommandPool(vk::CommandPool),
    Fence(vk::Fence),
}

impl Gpu {
    /// # Safety
    /// The host's handles are valid until this is dropped, and by then the device has finished all work on its objects.
    pub(crate) unsafe fn new(host: &Host) -> Result<Arc<Self>, BackendError> {
        let own_allocator = || {
            Allocator::new(&AllocatorCreateDesc {
                instance: host.instance.clone(),
                device: host.device.clone(),
                physical_device: host.features.physical_device,
                debug_settings: Default::default(),
                buffer_device_address: true,
                allocation_sizes: AllocationSizes::new(MEMORY_BLOCK_BYTES, MEMORY_BLOCK_BYTES),
            })
            .map(|allocator| Arc::new(Mutex::new(allocator)))
            .map_err(|error| allocation_failure("the allocator", &error))
        };
        let mut gpu = Self {
            device: host.device.clone(),
            features: host.features,
            pipeline_cache: host.pipeline_cache,
            debug: host.debug_names.then(|| debug_utils::Device::new(&host.instance, &host.device)),
            allocator: host.allocator.clone().map_or_else(own_allocator, Ok)?,
            objects: Mutex::default(),
            bytes: Default::default(),
        };
        if gpu.pipeline_cache == vk::PipelineCache::null() {
            gpu.pipeline_cache = stored_cache::create(&gpu.device, &host.pipeline_cache_data)?;
            lock(&gpu.objects).kept.push(Object::PipelineCache(gpu.pipeline_cache));
        }
        Ok(Arc::new(gpu))
    }

    pub(crate) fn pipeline_cache_data(&self) -> Result<Vec<u8>, BackendError> {
        // SAFETY: the cache is kept until the end, or is one that the host vouches for.
        unsafe { stored_cache::read(&self.device, self.pipeline_cache) }
    }

    /// The memory held in one place, by retired objects too.
    pub(crate) fn bytes(&self, place: Place) -> u64 {
        self.bytes[place as usize].load(Ordering::Relaxed)
    }

    /// Names the result of creating an object, and keeps the object until the end.
    pub(crate) fn keep<H: vk::Handle + Copy>(
        &self,
        name: &str,
        created: ash::prelude::VkResult<H>,
        as_object: fn(H) -> Object,
    ) -> Result<H, BackendError> {
        let handle = self.named(name, created)?;
        lock(&self.objects).kept.push(as_object(handle));
        Ok(handle)
    }

    /// Starts a frame, and destroys what only frames up to `finished` used.
    ///
    /// # Safety
    /// The device has finished those frames.
    pub(crate) unsafe fn collect(&self, current: u64, finished: Option<u64>) {
        let mut objects = lock(&self.objects);
        objects.frame = current;
        while let Some((_, object)) = objects.retired.pop_front_if(|(last_use, _)| Some(*last_use) <= finished) {
            // SAFETY: no later frame could name the object, as its owner was gone.
            unsafe { self.destroy(object) };
        }
    }

    /// Destroys an object once the frames so far have finished.
    pub(crate) fn retire(&self, object: Object) {
        let mut objects = lock(&self.objects);
        let frame = objects.frame;
        objects.retired.push_back((frame, object));
    }

    pub(super) fn named<H: vk::Handle + Copy>(
        &self,
        name: &str,
        created: ash::prelude::VkResult<H>,
    ) -> Result<H, BackendError> {
        let handle = created.map_err(failure(name))?;
        if let (Some(debug), Ok(name)) = (&self.debug, CString::new(format!("throng: {name}"))) {
            let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(handle).object_name(&name);
            // SAFETY: the handle is new, so nobody else uses it. An object without a name still works.
            let _ = unsafe { debug.set_debug_utils_object_name(&info) };
        }
        Ok(handle)
    }

    /// # Safety
    /// The device has finished with the object, and it is not named again.
    unsafe fn destroy(&self, object: Object) {
        let device = &self.device;
        // SAFETY: the object was made on this device, and the caller vouches for the rest.
        unsafe {
            match object {
                Object::Buffer(buffer) => device.destroy_buffer(buffer, None),
                Object::Image(image) => device.destroy_image(image, None),
                Object::ImageView(view) => device.destroy_image_view(view, None),
                Object::Sampler(sampler) => device.destroy_sampler(sampler, None),
                Object::SetLayout(layout) => device.destroy_descriptor_set_layout(layout, None),
                Object::DescriptorPool(pool) => device.destroy_descriptor_pool(pool, None),
                Object::PipelineLayout(layout) => device.destroy_pipeline_layout(layout, None),
                Object::Pipeline(pipeline) => device.destroy_pipeline(pipeline, None),
                Object::PipelineCache(cache) => device.destroy_pipeline_cache(cache, None),
                Object::PrivateDataSlot(slot) => device.destroy_private_data_slot(slot, None),
                Object::QueryPool(pool) => device.destroy_query_pool(pool, None),
                Object::CommandPool(pool) => device.destroy_command_pool(pool, None),
                Object::Fence(fence) => device.destroy_fence(fence, None),
                Object::Memory(allocation, place) => {
                    self.bytes[place as usize].fetch_sub(allocation.size(), Ordering::Relaxed);
                    if let Err(error) = lock(&self.allocator).free(allocation) {
                        tracing::error!(%error, "cannot free device memory");
                    }
                }
            }
        }
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        let Objects { retired, kept, .. } = std::mem::take(&mut *lock(&self.objects));
        for object in kept.into_iter().rev().chain(retired.into_iter().map(|(_, object)| object)) {
            // SAFETY: whoever called `new` promised that the device has finished by now.
            unsafe { self.destroy(object) };
        }
    }
}

/// Nothing here is left half done by a panic, so a poisoned lock is still good.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
