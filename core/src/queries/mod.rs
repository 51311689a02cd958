//! What a host can ask about its avatars.

mod attach_point;
mod avatars;
mod census;
mod geometry;
mod inspector;
mod picking;
mod playing;
mod ray;
mod subject;
mod why_not_drawn;
mod why_not_dressed;
mod why_not_moving;

pub use attach_point::AttachPoint;
pub use avatars::{Avatars, FaceNames, PosedJoint, WornPart};
pub use geometry::Bounds;
pub use inspector::Inspector;
pub use picking::Hit;
pub use playing::Playing;
