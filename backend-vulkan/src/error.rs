//! The driver's and the allocator's failures as errors of the backend.

use ash::vk;
use gpu_allocator::AllocationError;
use throng_core::BackendError;

/// Turns the failure of a call about `what` into an error.
pub(crate) fn failure(what: &str) -> impl Fn(vk::Result) -> BackendError {
    move |result| match result {
        vk::Result::ERROR_OUT_OF_DEVICE_MEMORY
        | vk::Result::ERROR_OUT_OF_HOST_MEMORY
        | vk::Result::ERROR_OUT_OF_POOL_MEMORY
        | vk::Result::ERROR_TOO_MANY_OBJECTS => BackendError::OutOfMemory(what.to_owned()),
        vk::Result::ERROR_DEVICE_LOST => BackendError::DeviceLost,
        _ => BackendError::Device(format!("{what}: {result}")),
    }
}

pub(crate) fn allocation_failure(what: &str, error: &AllocationError) -> BackendError {
    match error {
        AllocationError::OutOfMemory => BackendError::OutOfMemory(what.to_owned()),
        _ => BackendError::Device(format!("{what}: {error}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lost_devices_and_lack_of_memory_have_their_own_errors() {
        let error = failure("the GVB");
        assert_eq!(error(vk::Result::ERROR_DEVICE_LOST), BackendError::DeviceLost);
        assert_eq!(error(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY), BackendError::OutOfMemory("the GVB".into()));
        assert!(matches!(error(vk::Result::ERROR_UNKNOWN), BackendError::Device(text) if text.contains("the GVB")));
    }
}
