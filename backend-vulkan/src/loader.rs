//! Finding the Vulkan loader, and making instances that see every driver.

use std::ffi::c_char;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ash::prelude::VkResult;
use ash::vk;
use throng_core::BackendError;

/// The system's Vulkan loader. It is never unloaded, as drivers' threads may outlive their instance.
pub struct Loader {
    entry: ash::Entry,
    /// Such a loader hides drivers like MoltenVK from every instance that does not ask for them.
    knows_portability: bool,
}

impl Loader {
    /// Loads it, the first time. On macOS it also looks where the Vulkan SDK and Homebrew put it.
    pub fn get() -> Result<&'static Self, BackendError> {
        static LOADER: OnceLock<Option<Loader>> = OnceLock::new();
        let loader = LOADER.get_or_init(Self::load).as_ref();
        loader.ok_or_else(|| BackendError::Unsupported("no Vulkan loader is installed".into()))
    }

    /// The loader's functions.
    pub fn entry(&self) -> &ash::Entry {
        &self.entry
    }

    /// Creates an instance that also lists portability drivers, such as MoltenVK.
    ///
    /// # Safety
    /// `info` is valid for `vkCreateInstance`.
    pub unsafe fn create_instance(&self, info: &vk::InstanceCreateInfo<'_>) -> VkResult<ash::Instance> {
        let mut extensions: Vec<*const c_char> = Vec::new();
        if info.enabled_extension_count > 0 {
            let (first, count) = (info.pp_enabled_extension_names, info.enabled_extension_count as usize);
            // SAFETY: a valid description points at as many names as it counts.
            extensions.extend_from_slice(unsafe { std::slice::from_raw_parts(first, count) });
        }
        let mut info = *info;
        if self.knows_portability {
            extensions.push(vk::KHR_PORTABILITY_ENUMERATION_NAME.as_ptr());
            info.flags |= vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
        }
        // SAFETY: the caller vouches for the description, and the loader offers what was added to it.
        unsafe { self.entry.create_instance(&info.enabled_extension_names(&extensions), None) }
    }

    fn load() -> Option<Self> {
        let elsewhere = if cfg!(target_os = "macos") {
            let sdk = std::env::var_os("VULKAN_SDK").filter(|sdk| !sdk.is_empty());
            macos_paths(sdk.map(PathBuf::from), std::env::home_dir().as_deref())
        } else {
            Vec::new()
        };
        // SAFETY: a loader that the system or the user installed is trusted, and the one found is never unloaded.
        let (entry, offered) = unsafe {
            let entry = ash::Entry::load().ok();
            let entry = entry.or_else(|| elsewhere.iter().find_map(|path| ash::Entry::load_from(path).ok()))?;
            let offered = entry.enumerate_instance_extension_properties(None).unwrap_or_default();
            (entry, offered)
        };
        let knows_portability =
            offered.iter().any(|it| it.extension_name_as_c_str() == Ok(vk::KHR_PORTABILITY_ENUMERATION_NAME));
        Some(Self { entry, knows_portability })
    }
}

impl std::fmt::Debug for Loader {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Loader").finish_non_exhaustive()
    }
}

/// The SDK that the environment names, Homebrew, the system-wide SDK, and then the user's SDKs from the newest.
fn macos_paths(sdk: Option<PathBuf>, home: Option<&Path>) -> Vec<PathBuf> {
    let listing = home.and_then(|home| home.join("VulkanSDK").read_dir().ok());
    let mut versions: Vec<_> = listing.into_iter().flatten().flatten().collect();
    versions.sort_by_cached_key(|entry| {
        let name = entry.file_name();
        name.to_string_lossy().split('.').map(|number| number.parse().unwrap_or(0)).collect::<Vec<u32>>()
    });
    let prefixes = sdk.into_iter().chain(["/opt/homebrew", "/usr/local"].map(PathBuf::from));
    let prefixes = prefixes.chain(versions.iter().rev().map(|entry| entry.path().join("macOS")));
    prefixes.map(|prefix| prefix.join("lib/libvulkan.1.dylib")).collect()
}

#[test]
fn macos_looks_in_the_named_sdk_then_homebrew_then_the_newest_sdk() {
    let home = tempfile::tempdir().unwrap();
    let [old, new] = ["1.3.96.0", "1.3.296.0"].map(|version| home.path().join("VulkanSDK").join(version).join("macOS"));
    for folder in [&old, &new] {
        std::fs::create_dir_all(folder).unwrap();
    }
    let prefixes: [PathBuf; 5] = ["/sdk".into(), "/opt/homebrew".into(), "/usr/local".into(), new, old];
    let expected = prefixes.map(|prefix| prefix.join("lib/libvulkan.1.dylib"));
    assert_eq!(macos_paths(Some("/sdk".into()), Some(home.path())), expected);
}
