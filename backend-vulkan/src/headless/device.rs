//! Choosing a physical device, and owning a logical one.

use std::ffi::CStr;

use ash::vk;
use throng_core::BackendError;
use throng_core::backend::BackendInfo;
use throng_gpu::TinyTriangles;

use super::instance::{Instance, LOADER_LOCK};
use super::options::HeadlessOptions;
use crate::error::failure;
use crate::features::Features;
use crate::gpu::lock;

/// From the most wanted to the least.
const KINDS: [vk::PhysicalDeviceType; 4] = [
    vk::PhysicalDeviceType::DISCRETE_GPU,
    vk::PhysicalDeviceType::INTEGRATED_GPU,
    vk::PhysicalDeviceType::VIRTUAL_GPU,
    vk::PhysicalDeviceType::OTHER,
];

pub(super) struct Device {
    pub(super) handle: ash::Device,
    pub(super) queue: vk::Queue,
    pub(super) queue_family: u32,
    pub(super) features: Features,
    pub(super) info: BackendInfo,
    pub(super) instance: Instance,
}

struct Candidate {
    physical_device: vk::PhysicalDevice,
    name: String,
    kind: vk::PhysicalDeviceType,
}

impl Device {
    pub(super) fn new(options: &HeadlessOptions) -> Result<Self, BackendError> {
        let instance = Instance::new(options.validation)?;
        let guard = lock(&LOADER_LOCK);
        let (candidate, mut features, queue_family) = choose(&instance.handle, options)?;
        if !options.block_compression {
            features = features.without_block_compression();
        }

        if options.tiny_triangles == TinyTriangles::Hardware {
            features = features.without_compute_raster();
        }
        let (mut core, mut vulkan12, mut vulkan13) = Default::default();
        features.enable(&mut core, &mut vulkan12, &mut vulkan13);
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];
        let extensions: Vec<_> = features.extensions().map(CStr::as_ptr).collect();
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&core)
            .push_next(&mut vulkan12)
            .push_next(&mut vulkan13);
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        // SAFETY: the physical device is the instance's, and offers the queue, the features and the properties.
        let (handle, queue) = unsafe {
            let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
            instance.handle.get_physical_device_properties2(candidate.physical_device, &mut properties);
            let handle =
                instance.handle.create_device(candidate.physical_device, &info, None).map_err(failure("the device"))?;
            let queue = handle.get_device_queue(queue_family, 0);
            (handle, queue)
        };
        drop(guard);
        let driver = format!("{} {}", text(driver.driver_name_as_c_str()), text(driver.driver_info_as_c_str()));
        let info = BackendInfo::new("vulkan", candidate.name, driver.trim());
        Ok(Self { handle, queue, queue_family, features, info, instance })
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        let _guard = lock(&LOADER_LOCK);
        // SAFETY: its owner has waited for it, and destroyed its children.
        unsafe { self.handle.destroy_device(None) };
    }
}

/// The best device that will do, with its features and its queue family.
fn choose(instance: &ash::Instance, options: &HeadlessOptions) -> Result<(Candidate, Features, u32), BackendError> {
    let no_device = || BackendError::Unsupported("no Vulkan device was found".into());
    let describe = |physical_device| {
        // SAFETY: the handle is the instance's own.
        let properties = unsafe { instance.get_physical_device_properties(physical_device) };
        Candidate { physical_device, name: text(properties.device_name_as_c_str()), kind: properties.device_type }
    };
    // SAFETY: the instance is alive.
    let all = unsafe { instance.enumerate_physical_devices() }.map_err(|_| no_device())?;
    let mut candidates: Vec<Candidate> = all.into_iter().map(describe).collect();
    let wanted = options.device.as_deref().filter(|wanted| !wanted.is_empty());
    if let Some(wanted) = wanted {
        candidates = matching(candidates, wanted)?;
    }
    candidates.sort_by_key(|candidate| KINDS.iter().position(|&kind| kind == candidate.kind).unwrap_or(KINDS.len()));

    let mut first_error = None;
    for candidate in candidates {
        let is_allowed = candidate.kind != vk::PhysicalDeviceType::CPU || wanted.is_some() || options.software_fallback;
        let examined = if is_allowed { examine(instance, &candidate) } else { Err(only_software(&candidate)) };
        match examined {
            Ok((features, queue_family)) => return Ok((candidate, features, queue_family)),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or_else(no_device))
}

fn only_software(candidate: &Candidate) -> BackendError {
    let name = &candidate.name;
    BackendError::Unsupported(format!(
        "no graphics card's Vulkan driver was found, and the software device {name:?} runs only when named"
    ))
}

/// A number is an index if there is such a device, and otherwise part of a name, as in "4090".
fn matching(mut candidates: Vec<Candidate>, wanted: &str) -> Result<Vec<Candidate>, BackendError> {
    if let Some(index) = wanted.parse().ok().filter(|&index: &usize| index < candidates.len()) {
        return Ok(vec![candidates.swap_remove(index)]);
    }
    let names: Vec<_> =
        candidates.iter().enumerate().map(|(index, candidate)| format!("{index}: {}", candidate.name)).collect();
    let is_small_number = wanted.parse::<u8>().is_ok_and(|number| number < 100);
    candidates.retain(|candidate| !is_small_number && candidate.name.to_lowercase().contains(&wanted.to_lowercase()));
    if candidates.is_empty() {
        return Err(BackendError::Unsupported(format!(
            "no Vulkan device matches {wanted:?} among [{}]",
            names.join(", ")
        )));
    }
    Ok(candidates)
}

fn examine(instance: &ash::Instance, candidate: &Candidate) -> Result<(Features, u32), BackendError> {
    let handle = candidate.physical_device;
    // SAFETY: the handle is the instance's own, and the instance is of Vulkan 1.3.
    let (features, families) =
        unsafe { (Features::query(instance, handle)?, instance.get_physical_device_queue_family_properties(handle)) };
    let family = families
        .iter()
        .position(|family| family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE));
    let family =
        family.ok_or_else(|| BackendError::Unsupported(format!("{} lacks a graphics queue", candidate.name)))?;
    Ok((features, family as u32))
}

fn text<E>(name: Result<&CStr, E>) -> String {
    name.unwrap_or_default().to_string_lossy().into_owned()
}
