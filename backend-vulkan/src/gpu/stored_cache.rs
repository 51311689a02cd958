//! A pipeline cache as bytes that a host can store.
//!
//! A driver ignores the data of another, but may crash on its own if that is damaged, so the bytes begin with a hash.

use ash::vk;
use throng_core::BackendError;

use crate::error::failure;

pub(super) fn create(device: &ash::Device, stored: &[u8]) -> Result<vk::PipelineCache, BackendError> {
    let info = vk::PipelineCacheCreateInfo::default().initial_data(unsealed(stored).unwrap_or_default());
    // SAFETY: the data is empty, or exactly what a driver gave.
    unsafe { device.create_pipeline_cache(&info, None) }.map_err(failure("the pipeline cache"))
}

/// # Safety
/// The cache is one of the device's.
pub(super) unsafe fn read(device: &ash::Device, cache: vk::PipelineCache) -> Result<Vec<u8>, BackendError> {
    // SAFETY: the caller vouches for the cache.
    unsafe { device.get_pipeline_cache_data(cache) }.map(|data| sealed(&data)).map_err(failure("the pipeline cache"))
}

fn sealed(data: &[u8]) -> Vec<u8> {
    [blake3::hash(data).as_bytes(), data].concat()
}

fn unsealed(stored: &[u8]) -> Option<&[u8]> {
    let (hash, data) = stored.split_first_chunk::<{ blake3::OUT_LEN }>()?;
    (blake3::hash(data) == *hash).then_some(data)
}

#[test]
fn only_whole_data_reaches_the_driver() {
    let stored = sealed(b"pipelines");
    assert_eq!(unsealed(&stored), Some(&b"pipelines"[..]));
    for index in 0..stored.len() {
        let mut flipped = stored.clone();
        flipped[index] ^= 1;
        assert_eq!([unsealed(&flipped), unsealed(&stored[..index])], [None; 2]);
    }
}
