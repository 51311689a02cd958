//! The host's own instance, device, allocator and pipeline cache.

use std::cell::RefCell;
use std::ffi::{CStr, c_void};
use std::sync::{Arc, Mutex};

use ash::ext::debug_utils;
use ash::prelude::VkResult;
use ash::vk;
use gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};
use throng_vulkan::{Features, Host, Loader};

use super::result::Result;

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

type Messages = Mutex<Vec<String>>;
type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>);
type CleanUp = Box<dyn FnOnce(&Gpu)>;

/// Everything made through it lives as long as it does.
pub(crate) struct Gpu {
    pub device: ash::Device,
    pub queue: vk::Queue,
    pub queue_family: u32,
    pub pipeline_cache: vk::PipelineCache,
    pub features: Features,
    allocator: Option<Arc<Mutex<Allocator>>>,
    clean_ups: RefCell<Vec<CleanUp>>,
    instance: Instance,
}

impl Gpu {
    /// Opens the first device that Throng can use, under the validation layers if they are installed.
    pub(crate) fn new() -> Result<Self> {
        let instance = Instance::new()?;
        // Throng says what it needs before the device exists...
        let (physical_device, features, queue_family) = instance.choose_device()?;
        let (mut core, mut vulkan12) = Default::default();
        let mut vulkan13 = vk::PhysicalDeviceVulkan13Features::default().synchronization2(true);
        // ...and adds that to what the host wants for itself.
        features.enable(&mut core, &mut vulkan12, &mut vulkan13);
        let extensions: Vec<_> = features.extensions().map(CStr::as_ptr).collect();

        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_features(&core);
        let info = info.enabled_extension_names(&extensions).push_next(&mut vulkan12).push_next(&mut vulkan13);
        // SAFETY: the physical device offers the queue and the features.
        let device = unsafe { instance.handle.create_device(physical_device, &info, None)? };
        // SAFETY: the device was created with this queue.
        let queue = unsafe { device.get_device_queue(queue_family, 0) };
        let (pipeline_cache, allocator, clean_ups) = Default::default();
        let mut gpu = Self { device, queue, queue_family, pipeline_cache, features, allocator, clean_ups, instance };

        gpu.allocator = Some(Arc::new(Mutex::new(Allocator::new(&AllocatorCreateDesc {
            instance: gpu.instance.handle.clone(),
            device: gpu.device.clone(),
            physical_device,
            debug_settings: Default::default(),
            buffer_device_address: true,
            allocation_sizes: Default::default(),
        })?)));
        // SAFETY: an empty description is complete.
        let cache = unsafe { gpu.device.create_pipeline_cache(&Default::default(), None) };
        gpu.pipeline_cache = gpu.own(cache, ash::Device::destroy_pipeline_cache)?;
        Ok(gpu)
    }

    /// What Throng borrows.
    pub(crate) fn host(&self) -> Host {
        Host::new(&self.instance.handle, &self.device, self.features)
            .allocator(self.allocator().clone())
            .pipeline_cache(self.pipeline_cache)
            .debug_names(self.is_validated())
    }

    pub(crate) fn allocator(&self) -> &Arc<Mutex<Allocator>> {
        self.allocator.as_ref().expect("it lives until the device is dropped")
    }

    pub(crate) fn is_validated(&self) -> bool {
        self.instance.messenger.is_some()
    }

    /// Takes a new object, to destroy it along with the device.
    pub(crate) fn own<T: Copy + 'static>(&self, created: VkResult<T>, destroy: Destroy<T>) -> Result<T> {
        let handle = created?;
        // SAFETY: clean-ups run once the device is idle, the newest first.
        self.defer(move |gpu| unsafe { destroy(&gpu.device, handle, None) });
        Ok(handle)
    }

    pub(crate) fn defer(&self, clean_up: impl FnOnce(&Self) + 'static) {
        self.clean_ups.borrow_mut().push(Box::new(clean_up));
    }

    pub(crate) fn wait(&self) {
        // SAFETY: one thread uses the queue. If the device is lost, there is nothing left to wait for.
        _ = unsafe { self.device.device_wait_idle() };
    }

    /// Destroys everything. It is an error if the validation layers had anything to say, leaks included.
    pub(crate) fn close(self) -> Result {
        let messages = Arc::clone(&self.instance.messages);
        drop(self);
        let messages = messages.lock().unwrap();
        if messages.is_empty() { Ok(()) } else { Err(messages.join("\n").into()) }
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        self.wait();
        self.clean_ups.take().into_iter().rev().for_each(|clean_up| clean_up(self));
        self.allocator = None;
        // SAFETY: the device is idle, and its children are gone.
        unsafe { self.device.destroy_device(None) };
    }
}

struct Instance {
    handle: ash::Instance,
    messenger: Option<(debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    messages: Arc<Messages>,
}

impl Instance {
    fn new() -> Result<Self> {
        // Throng's loader also finds portability drivers, such as MoltenVK.
        let loader = Loader::get()?;
        let entry = loader.entry();
        // SAFETY: the loader is loaded.
        let layers = unsafe { entry.enumerate_instance_layer_properties()? };
        let validate = layers.iter().any(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER));

        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let layers = [VALIDATION_LAYER.as_ptr()];
        let extensions = [debug_utils::NAME, vk::EXT_VALIDATION_FEATURES_NAME].map(CStr::as_ptr);
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut checks = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if validate {
            info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions).push_next(&mut checks);
        }
        // SAFETY: all that the description points at is alive.
        let handle = unsafe { loader.create_instance(&info)? };
        let mut instance = Self { handle, messenger: None, messages: Arc::default() };
        if validate {
            use vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
            let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
                .message_severity(Severity::WARNING | Severity::ERROR)
                .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
                .pfn_user_callback(Some(note))
                .user_data(Arc::as_ptr(&instance.messages).cast_mut().cast());
            let functions = debug_utils::Instance::new(entry, &instance.handle);
            // SAFETY: the instance has the extension, and the messages outlive the messenger.
            let messenger = unsafe { functions.create_debug_utils_messenger(&info, None)? };
            instance.messenger = Some((functions, messenger));
        }
        Ok(instance)
    }

    fn choose_device(&self) -> Result<(vk::PhysicalDevice, Features, u32)> {
        let mut reason = "no Vulkan device was found".into();
        // SAFETY: the instance is alive and of Vulkan 1.3, and the physical devices are its own.
        unsafe {
            for device in self.handle.enumerate_physical_devices()? {
                let needed = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
                let families = self.handle.get_physical_device_queue_family_properties(device);
                let Some(family) = families.iter().position(|it| it.queue_flags.contains(needed)) else { continue };
                match Features::query(&self.handle, device) {
                    Ok(features) => return Ok((device, features, family as u32)),
                    Err(lack) => reason = lack.into(),
                }
            }
        }
        Err(reason)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the device is gone.
        unsafe {
            if let Some((functions, messenger)) = &self.messenger {
                functions.destroy_debug_utils_messenger(*messenger, None);
            }
            self.handle.destroy_instance(None);
        }
    }
}

/// # Safety
/// `data` is the layer's, and `messages` is the pointer that the messenger was made with.
unsafe extern "system" fn note(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: both pointers are valid for the length of the call.
    let (text, messages) = unsafe { ((*data).message_as_c_str(), &*messages.cast::<Messages>()) };
    messages.lock().unwrap().push(text.unwrap_or_default().to_string_lossy().into_owned());
    vk::FALSE
}
