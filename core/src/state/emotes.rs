//! What an avatar plays, and what it is about to.

use std::sync::Arc;

use crate::animation::EmoteMask;
use crate::components::Playback;
use crate::description::Urn;
use crate::loading::{AssetRefs, LoadedEmote, OutfitPart, RiggedProp};

/// An emote that waits for its assets, or for its avatar to stand still.
pub(crate) struct EmoteRequest {
    pub(crate) emote: Urn,
    pub(crate) mask: EmoteMask,
    /// The crowd's time at which it is given up.
    pub(crate) deadline: f64,
    pub(crate) refs: AssetRefs,
}

/// The emote that plays.
pub(crate) struct ActiveEmote {
    pub(crate) emote: LoadedEmote,
    pub(crate) refs: AssetRefs,
}

/// The host's last valid [`Playback`].
pub(crate) struct ActivePlayback {
    pub(crate) request: Playback,
    pub(crate) refs: AssetRefs,
    /// What plays. Until a new request has loaded, that is the one before it.
    pub(crate) loaded: Option<LoadedEmote>,
    pub(crate) is_loading: bool,
    /// Whether it goes on from where it is once it has loaded, in place of seeking.
    pub(crate) resumes: bool,
}

/// The prop that shows.
pub(crate) struct AttachedProp {
    pub(crate) prop: Arc<RiggedProp>,
    pub(crate) parts: Vec<OutfitPart>,
    /// A larger body than the emote was made for gets a larger prop.
    pub(crate) scale: f32,
}

/// The emote and timestamp that an avatar's [`PbAvatarShape`](crate::PbAvatarShape) last asked for.
pub(crate) struct LastTrigger(pub(crate) Urn, pub(crate) i64);
