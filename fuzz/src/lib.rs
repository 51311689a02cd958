//! What the fuzz targets share.

pub mod fitting_room;
pub mod seeds;

use std::fmt::Display;

use throng_core::Limits;

/// Limits so low that a slow or large run can only be a fault.
pub fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.file_bytes, limits.image_side) = (1 << 20, 256);
    (limits.vertices, limits.triangles, limits.keys) = (2_000, 4_000, 10_000);
    limits
}

/// Messages and names reach terminals, where control characters act.
#[track_caller]
pub fn assert_printable(text: impl Display) {
    let text = text.to_string();
    assert!(!text.contains(char::is_control), "{text:?}");
}
