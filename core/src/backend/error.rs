//! Why a backend could not do its work.

/// Why a backend could not do its work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// There is no driver or device, or it lacks something that the backend needs.
    #[error("unsupported: {0}")]
    Unsupported(String),
    /// A command, job, view or request names something that does not exist or is out of range.
    #[error("invalid request: {0}")]
    Invalid(String),
    /// The backend missed a frame, or failed on one. Ask the crowd to resend.
    #[error("frame {0} does not follow the last frame executed; ask the crowd to resend")]
    OutOfStep(u64),
    /// There is not enough memory for what is named.
    #[error("out of memory for {0}")]
    OutOfMemory(String),
    /// The device is gone. Make a new backend, and ask the crowd to resend.
    #[error("the device was lost")]
    DeviceLost,
    /// Any other failure of the device or its driver.
    #[error("device error: {0}")]
    Device(String),
}
