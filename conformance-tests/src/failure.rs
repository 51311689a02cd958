//! Why a case did not pass.

use std::fmt;

use throng_core::{AssetError, BackendError, CrowdError, ViewError};

pub(crate) type Checked<T = ()> = Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Mismatch(Box<Mismatch>),
    #[error(transparent)]
    Backend(#[from] BackendError),
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error(transparent)]
    Crowd(#[from] CrowdError),
    #[error(transparent)]
    View(#[from] ViewError),
    #[error("{0}")]
    Other(String),
}

/// Fails the case with a formatted message unless a condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::failure::Failure::Other(format!($($message)+)));
        }
    };
}
pub(crate) use require;

/// The first vertex of the Global Vertex Buffer (GVB) that does not have the reference's bits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// Its index in the GVB.
    pub vertex: u32,
    /// The first field that differs: `position.x`, `position.y`, `position.z`, `normal` or `tangent`.
    pub field: &'static str,
    /// The reference's bits.
    pub expected: u32,
    /// The backend's bits.
    pub actual: u32,
    /// Which job wrote the vertex last, in words.
    pub origin: String,
}

impl Mismatch {
    fn describe(&self, bits: u32) -> String {
        if self.field.starts_with("position") {
            return format!("{bits:#010x} ({:e})", f32::from_bits(bits));
        }
        let [x, y, z] = [22, 12, 2].map(|shift| (bits << shift).cast_signed() >> 22);
        format!("{bits:#010x} ({x}, {y}, {z}; {})", bits.cast_signed() >> 30)
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { vertex, field, origin, .. } = self;
        let (expected, actual) = (self.describe(self.expected), self.describe(self.actual));
        write!(formatter, "vertex {vertex}, {field}: expected {expected}, got {actual}\nit is {origin}")
    }
}
