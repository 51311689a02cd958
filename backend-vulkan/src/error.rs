//! The driver's and the allocator's failures as errors of the backend.

use ash::vk;
use gpu_allocator::AllocationError;
use throng_core::BackendError;

const OUT_OF_MEMORY: [vk::Result; 4] = [
    vk::Result::ERROR_OUT_OF_DEVICE_MEMORY,
    vk::Result::ERROR_OUT_OF_HOST_MEMORY,
    vk::Result::ERROR_OUT_OF_POOL_MEMORY,
    vk::Result::ERROR_TOO_MANY_OBJECTS,
];

/// Turns the failure of a call about `what` into an error.
pub(crate) fn failure(what: &str) -> impl Fn(vk::Result) -> BackendError {
    move |result| match result {
        _ if OUT_OF_MEMORY.contains(&result) => BackendError::OutOfMemory(what.to_owned()),
        vk::Result::ERROR_DEVICE_LOST => BackendError::DeviceLost,
        _ => BackendError::Device(format!("{what}: {result}")),
    }
}

pub(crate) fn allocation_failure(what: &str, error: &AllocationError) -> BackendError {
    let is_out_of_memory = match error {
        // Mapping fails only for want of memory or of addresses.
        AllocationError::OutOfMemory | AllocationError::FailedToMap(_) => true,
        // Of the driver's other answers, gpu-allocator keeps only the name.
        AllocationError::Internal(text) => OUT_OF_MEMORY.iter().any(|result| text.ends_with(&format!("{result:?}"))),
        _ => false,
    };
    if is_out_of_memory {
        BackendError::OutOfMemory(what.to_owned())
    } else {
        BackendError::Device(format!("{what}: {error}"))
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

    #[test]
    fn a_driver_that_runs_out_of_host_memory_is_out_of_memory() {
        // As gpu-allocator words it.
        let refusal = |result: vk::Result| {
            let error = AllocationError::Internal(format!("Unexpected error in vkAllocateMemory: {result:?}"));
            allocation_failure("staging", &error)
        };
        let expected = BackendError::OutOfMemory("staging".into());
        assert_eq!(refusal(vk::Result::ERROR_OUT_OF_HOST_MEMORY), expected);
        assert_eq!(allocation_failure("staging", &AllocationError::FailedToMap(String::new())), expected);
        assert!(matches!(refusal(vk::Result::ERROR_UNKNOWN), BackendError::Device(_)));
    }
}
