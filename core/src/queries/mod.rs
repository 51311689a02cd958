//! What a host can ask about its avatars.

mod attach_point;
mod avatars;
mod census;
mod geometry;

pub use attach_point::AttachPoint;
pub use avatars::{Avatars, FaceNames, Hit, WornPart};
pub use geometry::Bounds;
