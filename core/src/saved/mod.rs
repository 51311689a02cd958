//! The state of avatars and crowds, as plain data.

mod avatar;
mod crowd;
mod plays;
mod version;

pub use avatar::AvatarState;
pub(crate) use avatar::{Detail, Extras, Placement, Trust};
pub use crowd::CrowdState;
pub(crate) use crowd::SavedClock;
pub(crate) use plays::{Plays, SavedEmote, SavedPlayback, SavedRequest};
pub(crate) use version::Version;
