//! An instance, and the validation layers' messages.

use std::ffi::{CStr, c_void};
use std::sync::{Arc, Mutex, Once};

use ash::ext::debug_utils;
use ash::vk;
use throng_core::BackendError;

use crate::error::failure;
use crate::gpu::lock;
use crate::loader::Loader;

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// Loaders and layers have had races between the creation and destruction of instances and devices.
pub(super) static LOADER_LOCK: Mutex<()> = Mutex::new(());

pub(super) type Messages = Mutex<Vec<String>>;

pub(super) struct Instance {
    pub(super) handle: ash::Instance,
    messenger: Option<(debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    pub(super) messages: Arc<Messages>,
}

impl Instance {
    pub(super) fn new(validation: bool) -> Result<Self, BackendError> {
        let loader = Loader::get()?;
        let application = vk::ApplicationInfo::default().engine_name(c"Throng").api_version(vk::API_VERSION_1_3);
        let (layers, extensions) =
            ([VALIDATION_LAYER.as_ptr()], [debug_utils::NAME, vk::EXT_VALIDATION_FEATURES_NAME].map(CStr::as_ptr));
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut checks = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if validation {
            info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions).push_next(&mut checks);
        }
        let created = {
            let _guard = lock(&LOADER_LOCK);
            keep_drivers_loaded(loader);
            // SAFETY: all that the description points at is alive.
            unsafe { loader.create_instance(&info) }
        };
        let handle = created.map_err(|error| match error {
            vk::Result::ERROR_LAYER_NOT_PRESENT => {
                BackendError::Unsupported("the Vulkan validation layers are not installed".into())
            }
            vk::Result::ERROR_OUT_OF_HOST_MEMORY => failure("the Vulkan instance")(error),
            _ => BackendError::Unsupported(format!("no usable Vulkan driver is installed ({error:?})")),
        })?;
        let mut instance = Self { handle, messenger: None, messages: Arc::default() };
        if validation {
            instance.listen(loader.entry())?;
        }
        Ok(instance)
    }

    fn listen(&mut self, entry: &ash::Entry) -> Result<(), BackendError> {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind};
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Kind::VALIDATION)
            .pfn_user_callback(Some(note))
            .user_data(Arc::as_ptr(&self.messages).cast_mut().cast());
        let functions = debug_utils::Instance::new(entry, &self.handle);
        // SAFETY: the instance has the extension, and the messages outlive the messenger.
        let messenger = unsafe { functions.create_debug_utils_messenger(&info, None) };
        self.messenger = Some((functions, messenger.map_err(failure("the debug messenger"))?));
        Ok(())
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        let _guard = lock(&LOADER_LOCK);
        // SAFETY: the device that owned this instance is gone, and with it every other child.
        unsafe {
            self.messenger
                .iter()
                .for_each(|(functions, messenger)| functions.destroy_debug_utils_messenger(*messenger, None));
            self.handle.destroy_instance(None);
        }
    }
}

/// The loader unloads drivers with their last instance, and a process can load NVIDIA's only some tens of times.
fn keep_drivers_loaded(loader: &Loader) {
    static KEPT: Once = Once::new();
    // SAFETY: an empty description is complete. The instance is never used or destroyed.
    KEPT.call_once(|| _ = unsafe { loader.create_instance(&Default::default()) });
}

/// # Safety
/// `data` is the layer's, and `messages` is the pointer that [`Instance::listen`] gave.
unsafe extern "system" fn note(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: both pointers are valid for the length of the call.
    let (text, messages) = unsafe { ((*data).message_as_c_str(), &*messages.cast::<Messages>()) };
    lock(messages).push(text.unwrap_or_default().to_string_lossy().into_owned());
    vk::FALSE
}

#[test]
fn a_process_can_open_the_driver_again_and_again() {
    if throng_test_kit::or_skip("a Vulkan driver", Instance::new(false)).is_none() {
        return;
    }
    for number in 0..100 {
        assert_eq!(Instance::new(false).err().map(|error| error.to_string()), None, "opening {number}");
    }
}
