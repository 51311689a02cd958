//! What a host puts on an entity. An entity with a description is an avatar; the rest is optional.

mod appearance;
mod attachments;
mod avatar;
mod course;
mod cues;
mod descriptions;
mod emote;
mod face;
mod ik;
mod modifier;
mod playback;
mod seed;
mod transform;
mod visibility;
mod watched;

pub(crate) use attachments::AttachedModel;
pub use attachments::{Attachment, Attachments, HiddenParts, Mount};
pub use avatar::{Avatar, DeleteIntention, Description};
pub use course::Course;
pub(crate) use course::Way;
pub use cues::Cues;
pub(crate) use descriptions::Descriptions;
pub use emote::EmoteIntent;
pub(crate) use emote::{EmoteAction, EmoteOrder};
pub use face::{FacePose, Gaze};
pub use ik::{Ground, HandGoal, Ik};
pub use modifier::PoseModifier;
pub(crate) use playback::ClipChoice;
pub use playback::{AnimationLayer, AnimationLayers, LayerWeights, Playback, TimeScale};
pub use seed::Seed;
pub use transform::{Motion, Transform};
pub use visibility::{HidingArea, Visibility};
pub use watched::WatchedStorage;
pub(crate) use watched::component;
