//! The Vulkan instance, the window's surface and the validation layers.

use std::ffi::{CStr, c_void};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow, ensure};
use ash::ext::debug_utils;
use ash::khr::surface;
use ash::vk;
use throng_vulkan::Loader;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

use crate::terminal;

static COMPLAINTS: AtomicUsize = AtomicUsize::new(0);

pub(super) struct Instance {
    pub handle: ash::Instance,
    pub surfaces: surface::Instance,
    pub surface: vk::SurfaceKHR,
    messenger: Option<(debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
}

impl Instance {
    /// # Safety
    /// The window outlives it.
    pub(super) unsafe fn new(window: &Window, validate: bool) -> Result<Self> {
        let loader = Loader::get()?;
        let entry = loader.entry();
        let (display, window) = (window.display_handle()?.as_raw(), window.window_handle()?.as_raw());

        let mut extensions = ash_window::enumerate_required_extensions(display)?.to_vec();
        let application = vk::ApplicationInfo::default().application_name(c"throng").api_version(vk::API_VERSION_1_3);
        let layers = [c"VK_LAYER_KHRONOS_validation".as_ptr()];
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut checks = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if validate {
            extensions.extend([debug_utils::NAME, vk::EXT_VALIDATION_FEATURES_NAME].map(CStr::as_ptr));
            info = info.enabled_layer_names(&layers).push_next(&mut checks);
        }
        // SAFETY: all that the description points at is alive.
        let handle = unsafe { loader.create_instance(&info.enabled_extension_names(&extensions)) };
        let handle = handle.map_err(|error| match error {
            vk::Result::ERROR_LAYER_NOT_PRESENT => anyhow!("the Vulkan validation layers are not installed"),
            _ => anyhow!("no Vulkan driver for this display is installed ({error:?})"),
        })?;
        let surfaces = surface::Instance::new(entry, &handle);
        let mut instance = Self { handle, surfaces, surface: vk::SurfaceKHR::null(), messenger: None };
        if validate {
            use vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
            let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
                .message_severity(Severity::WARNING | Severity::ERROR)
                .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
                .pfn_user_callback(Some(complain));
            let functions = debug_utils::Instance::new(entry, &instance.handle);
            // SAFETY: the instance has the extension.
            let messenger = unsafe { functions.create_debug_utils_messenger(&info, None)? };
            instance.messenger = Some((functions, messenger));
        }
        // SAFETY: the instance has the display's extensions, and the caller vouches for the window.
        instance.surface = unsafe { ash_window::create_surface(entry, &instance.handle, display, window, None)? };
        Ok(instance)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the device and its swapchain are gone.
        unsafe {
            self.surfaces.destroy_surface(self.surface, None);
            if let Some((functions, messenger)) = &self.messenger {
                functions.destroy_debug_utils_messenger(*messenger, None);
            }
            self.handle.destroy_instance(None);
        }
    }
}

/// Fails if the validation layers have said anything.
pub(super) fn verdict() -> Result<()> {
    let complaints = COMPLAINTS.load(Ordering::Relaxed);
    ensure!(complaints == 0, "the validation layers sent {complaints} messages");
    Ok(())
}

/// # Safety
/// `data` is the layer's.
unsafe extern "system" fn complain(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    _: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the pointer is valid for the length of the call.
    let (id, text) = unsafe { ((*data).message_id_name_as_c_str(), (*data).message_as_c_str()) };
    // A window can change size between the question and the swapchain, and no program can prevent it.
    if id != Some(c"VUID-VkSwapchainCreateInfoKHR-imageExtent-01274") {
        terminal::warn(text.unwrap_or_default().to_string_lossy());
        COMPLAINTS.fetch_add(1, Ordering::Relaxed);
    }
    vk::FALSE
}
