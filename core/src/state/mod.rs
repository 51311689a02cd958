//! The components in which the [systems](crate::systems) keep an avatar's state.
//!
//! A host may join over the public ones, and over [`AvatarSlot`](crate::backend::AvatarSlot), but must not write
//! them. They are as of the last frame, but a far avatar that is asleep keeps the [`WorldTransform`] that it had when it
//! fell asleep. Where it follows a [`Course`](crate::Course), ask [`Avatars::transform`](crate::Avatars::transform).

mod arrival;
mod by_role;
mod cues;
mod detail;
mod emotes;
mod ik;
mod loop_baking;
mod outfit;
mod placement;
mod players;
mod progress;
mod rig_binding;
mod saving;
mod storages;

pub(crate) use arrival::Arrival;
pub(crate) use by_role::{ByRole, RoleStorage};
pub(crate) use cues::CueState;
pub use detail::Lod;
pub(crate) use detail::{PoseSchedule, spread};
pub(crate) use emotes::{
    ActiveEmote, ActiveEmotes, ActivePlayback, ActivePlaybacks, AttachedProp, EmoteRank, EmoteRequest, EmoteRequests,
    FailedEmote, LastTrigger, PlaybackStage, clip_refs,
};
pub(crate) use ik::IkState;
pub(crate) use loop_baking::{LoopKey, LoopSources};
pub(crate) use outfit::{OutfitRequest, Resolution, SpringState, WornOutfit};
pub use outfit::{Ready, WaitingForRoom};
pub use placement::{BoundingSphere, Culling, WorldTransform};
pub(crate) use players::Players;
pub(crate) use progress::{Journey, Progress};
pub(crate) use rig_binding::{FaceExtras, PoseExtras, PoseInput, RigBinding};
pub(crate) use saving::{SavedControls, Serial};
pub(crate) use storages::AvatarStorages;
