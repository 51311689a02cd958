//! What a host puts on an entity. An entity with a description is an avatar; the rest is optional.

mod animation;
mod attachments;
mod avatar;
mod descriptions;
mod face;
mod ik;
mod transform;
mod visibility;

pub(crate) use animation::{ClipChoice, EmoteAction};
pub use animation::{EmoteIntent, Playback, PoseModifier};
pub(crate) use attachments::AttachedModel;
pub use attachments::{Attachment, Attachments, HiddenParts, Mount};
pub use avatar::{Avatar, DeleteIntention, Description};
pub(crate) use descriptions::Descriptions;
pub use face::{FacePose, Gaze};
pub use ik::{Ground, HandGoal, Ik};
pub use transform::{Motion, Transform};
pub use visibility::{HidingArea, Visibility};
