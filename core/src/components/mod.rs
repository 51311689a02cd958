//! What a host puts on an entity. An entity with a description is an avatar; the rest is optional.

mod animation;
mod avatar;
mod descriptions;
mod face;
mod transform;
mod visibility;

pub(crate) use animation::{ClipChoice, EmoteAction};
pub use animation::{EmoteIntent, Playback, PoseModifier};
pub use avatar::{Avatar, DeleteIntention, Description};
pub(crate) use descriptions::Descriptions;
pub use face::{FacePose, Gaze};
pub use transform::{Motion, Transform};
pub use visibility::{HidingArea, Visibility};
