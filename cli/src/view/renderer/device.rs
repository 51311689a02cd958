//! The device, and objects that destroy themselves.

use std::ffi::CStr;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow};
use ash::khr::swapchain;
use ash::prelude::VkResult;
use ash::vk::{self, PhysicalDeviceType as Kind};
use throng_vulkan::gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};
use throng_vulkan::{Features, Host};

use super::instance::Instance;
use crate::terminal;

/// From the most wanted to the least.
const KINDS: [Kind; 3] = [Kind::DISCRETE_GPU, Kind::INTEGRATED_GPU, Kind::VIRTUAL_GPU];

pub(super) struct Gpu {
    pub device: ash::Device,
    pub swapchains: swapchain::Device,
    pub physical_device: vk::PhysicalDevice,
    pub queue: vk::Queue,
    pub queue_family: u32,
    pub allocator: ManuallyDrop<Arc<Mutex<Allocator>>>,
    features: Features,
    pub instance: Instance,
}

impl Gpu {
    /// Opens the best device that can show the window, among those with `wanted` in their name.
    pub(super) fn new(instance: Instance, wanted: &str) -> Result<Rc<Self>> {
        let (physical_device, features, queue_family) = choose(&instance, wanted)?;
        let (mut core, mut vulkan12, mut vulkan13) = Default::default();
        features.enable(&mut core, &mut vulkan12, &mut vulkan13);
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];
        let extensions: Vec<_> = features.extensions().chain([swapchain::NAME]).map(CStr::as_ptr).collect();
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&core)
            .push_next(&mut vulkan12)
            .push_next(&mut vulkan13);
        // SAFETY: the physical device offers the queue and the features.
        let device = unsafe { instance.handle.create_device(physical_device, &info, None) };
        let device = device.context("cannot open the Vulkan device")?;
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.handle.clone(),
            device: device.clone(),
            physical_device,
            debug_settings: Default::default(),
            buffer_device_address: true,
            allocation_sizes: Default::default(),
        });
        // SAFETY: nothing has been made on the device.
        let allocator = allocator.inspect_err(|_| unsafe { device.destroy_device(None) })?;
        Ok(Rc::new(Self {
            swapchains: swapchain::Device::new(&instance.handle, &device),
            // SAFETY: the device was created with this queue.
            queue: unsafe { device.get_device_queue(queue_family, 0) },
            allocator: ManuallyDrop::new(Arc::new(Mutex::new(allocator))),
            device,
            physical_device,
            queue_family,
            features,
            instance,
        }))
    }

    pub(super) fn host(&self) -> Host {
        Host::new(&self.instance.handle, &self.device, self.features).allocator(Arc::clone(&self.allocator))
    }

    pub(super) fn wait(&self) {
        // SAFETY: one thread uses the queue. If the device is lost, there is nothing left to wait for.
        _ = unsafe { self.device.device_wait_idle() };
    }

    /// # Safety
    /// `destroy` suits the object, and the device has finished with it by the time the result is dropped.
    pub(super) unsafe fn own<T: Copy>(self: &Rc<Self>, created: VkResult<T>, destroy: Destroy<T>) -> Result<Owned<T>> {
        Ok(Owned { handle: created?, destroy, gpu: Rc::clone(self) })
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: whatever was made on the device kept it alive, and the allocator is not used again.
        unsafe {
            ManuallyDrop::drop(&mut self.allocator);
            self.device.destroy_device(None);
        }
    }
}

type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>);

pub(super) struct Owned<T: Copy> {
    pub handle: T,
    destroy: Destroy<T>,
    gpu: Rc<Gpu>,
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: whoever called `own` vouched for it.
        unsafe { (self.destroy)(&self.gpu.device, self.handle, None) };
    }
}

/// # Safety
/// The device has finished with it by the time it is dropped.
pub(super) unsafe fn semaphore(gpu: &Rc<Gpu>) -> Result<Owned<vk::Semaphore>> {
    // SAFETY: an empty description is complete, and the caller vouches for the rest.
    unsafe { gpu.own(gpu.device.create_semaphore(&Default::default(), None), ash::Device::destroy_semaphore) }
}

fn choose(instance: &Instance, wanted: &str) -> Result<(vk::PhysicalDevice, Features, u32)> {
    let describe = |device| {
        // SAFETY: the handle is the instance's own.
        let properties = unsafe { instance.handle.get_physical_device_properties(device) };
        let name = properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned();
        (KINDS.iter().position(|&kind| kind == properties.device_type).unwrap_or(KINDS.len()), name, device)
    };
    // SAFETY: the instance is alive.
    let devices = unsafe { instance.handle.enumerate_physical_devices() }.unwrap_or_default();
    let mut devices: Vec<_> = devices.into_iter().map(describe).collect();
    let by_index = wanted.parse().ok().and_then(|index: usize| devices.get(index)).map(|found| found.2);
    devices.sort_by_key(|&(rank, ..)| rank);

    let mut first_error = None;
    for (_, name, device) in &devices {
        if by_index.map_or(name.to_lowercase().contains(&wanted.to_lowercase()), |chosen| chosen == *device) {
            match examine(instance, *device, name) {
                Ok((features, queue_family)) => {
                    terminal::note(format_args!("backend: vulkan ({name})"));
                    return Ok((*device, features, queue_family));
                }
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
    }
    let names: Vec<_> = devices.iter().map(|(_, name, _)| &**name).collect();
    Err(first_error.unwrap_or_else(|| match &names[..] {
        [] => anyhow!("no Vulkan device was found"),
        _ => anyhow!("no Vulkan device matches {wanted:?} among [{}]", names.join(", ")),
    }))
}

fn examine(instance: &Instance, device: vk::PhysicalDevice, name: &str) -> Result<(Features, u32)> {
    // SAFETY: the device and the surface are the instance's own, and it is of Vulkan 1.3.
    unsafe {
        let features = Features::query(&instance.handle, device)?;
        let mut families = (0..).zip(instance.handle.get_physical_device_queue_family_properties(device));
        let found = families.find(|(index, family)| {
            family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
                && instance.surfaces.get_physical_device_surface_support(device, *index, instance.surface) == Ok(true)
        });
        Ok((features, found.with_context(|| format!("{name} cannot draw on this display"))?.0))
    }
}
