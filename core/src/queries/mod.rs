//! What a host can ask about its avatars.

mod attach_point;
mod avatars;
mod census;
mod geometry;
mod picking;
mod playing;
mod ray;

pub use attach_point::AttachPoint;
pub use avatars::{Avatars, FaceNames, WornPart};
pub use geometry::Bounds;
pub use picking::Hit;
pub use playing::Playing;
