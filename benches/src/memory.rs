//! Memory as the driver and the operating system count it.

use throng_vulkan::Headless;
use throng_vulkan::ash::{ext, vk};

/// What this process holds in the device's own heaps, if the driver tells.
pub(crate) fn device_bytes(backend: &Headless) -> Option<u64> {
    let (instance, device) = backend.instance();
    let mut budget = vk::PhysicalDeviceMemoryBudgetPropertiesEXT::default();
    let mut properties = vk::PhysicalDeviceMemoryProperties2::default().push_next(&mut budget);
    // SAFETY: the handles are the backend's, and the budget is asked for only where the device has the extension.
    unsafe {
        let extensions = instance.enumerate_device_extension_properties(device).ok()?;
        extensions.iter().find(|extension| extension.extension_name_as_c_str() == Ok(ext::memory_budget::NAME))?;
        instance.get_physical_device_memory_properties2(device, &mut properties);
    }
    let heaps = properties.memory_properties;
    let usage = heaps.memory_heaps_as_slice().iter().zip(budget.heap_usage);
    Some(usage.filter(|(heap, _)| heap.flags.contains(vk::MemoryHeapFlags::DEVICE_LOCAL)).map(|(_, bytes)| bytes).sum())
}

/// The whole process's resident memory, on Linux.
pub(crate) fn resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().strip_suffix(" kB")?;
    Some(1024 * kilobytes.parse::<u64>().ok()?)
}
