//! A pipeline cache as bytes that a host can store.
//!
//! A driver ignores the data of another, but may crash on its own if that is damaged, so the bytes begin with a hash.

use ash::vk;
use throng_core::BackendError;

use crate::error::failure;

pub(super) fn create(device: &ash::Device, stored: &[u8]) -> Result<vk::PipelineCache, BackendError> {
    let whole = stored.split_first_chunk::<{ blake3::OUT_LEN }>().filter(|(hash, data)| blake3::hash(data) == **hash);
    let info = vk::PipelineCacheCreateInfo::default().initial_data(whole.map_or(&[], |(_, data)| data));
    // SAFETY: the data is empty, or exactly what a driver gave.
    unsafe { device.create_pipeline_cache(&info, None) }.map_err(failure("the pipeline cache"))
}

/// # Safety
/// The cache is one of the device's.
pub(super) unsafe fn read(device: &ash::Device, cache: vk::PipelineCache) -> Result<Vec<u8>, BackendError> {
    // SAFETY: the caller vouches for the cache.
    let data = unsafe { device.get_pipeline_cache_data(cache) }.map_err(failure("the pipeline cache"))?;
    Ok([&blake3::hash(&data).as_bytes()[..], &data].concat())
}
