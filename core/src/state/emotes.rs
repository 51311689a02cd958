//! What an avatar plays, and what it is about to.

use std::sync::Arc;

use super::by_role::ByRole;
use crate::animation::ClipRole;
use crate::base::AssetError;
use crate::components::AnimationLayer;
use crate::description::Urn;
use crate::loading::{AssetRefs, LoadedEmote, OutfitPart, RiggedProp};

pub(crate) type EmoteRequests = ByRole<EmoteRequest>;
pub(crate) type ActiveEmotes = ByRole<ActiveEmote>;
pub(crate) type ActivePlaybacks = ByRole<ActivePlayback>;

/// An emote that waits for its assets, for its time, or for its avatar to stand still.
pub(crate) struct EmoteRequest {
    pub(crate) emote: Urn,
    pub(crate) starts_at: Option<f64>,
    /// The clock's time since when only loading has kept it from playing.
    pub(crate) since: f64,
    pub(crate) rank: EmoteRank,
    /// The [`Time::now`](crate::resources::Time::now) at which it is given up.
    pub(crate) deadline: f64,
    pub(crate) refs: AssetRefs,
    pub(crate) has_loaded: bool,
}

/// Which of two emotes is the later, however long each took to load: by the time it was to start, and then by its
/// number among all requests.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct EmoteRank(pub(crate) f64, pub(crate) u64);

/// An emote that plays.
pub(crate) struct ActiveEmote {
    pub(crate) emote: LoadedEmote,
    pub(crate) rank: EmoteRank,
    pub(crate) refs: AssetRefs,
}

/// The host's last valid [`Playback`](crate::Playback), or one of its layers.
pub(crate) struct ActivePlayback {
    pub(crate) request: AnimationLayer,
    /// The clock's time when it was asked for.
    pub(crate) since: f64,
    pub(crate) refs: AssetRefs,
    /// What plays. Until a new request starts, that is the one before it.
    pub(crate) loaded: Option<LoadedEmote>,
    pub(crate) stage: PlaybackStage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum PlaybackStage {
    Loading,
    /// It goes on from where it is once it has loaded again.
    Reloading,
    /// It has loaded, and its time has not come.
    Early,
    Playing,
}

impl ActivePlayback {
    pub(crate) fn is_loading(&self) -> bool {
        matches!(self.stage, PlaybackStage::Loading | PlaybackStage::Reloading)
    }
}

/// The prop that shows.
pub(crate) struct AttachedProp {
    pub(crate) prop: Arc<RiggedProp>,
    pub(crate) parts: Box<[Arc<OutfitPart>]>,
    /// A larger body than the emote was made for gets a larger prop.
    pub(crate) scale: f32,
}

/// The emote and timestamp that an avatar's [`PbAvatarShape`](crate::PbAvatarShape) last asked for.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LastTrigger(pub(crate) Urn, pub(crate) i64);

/// The last emote that an avatar asked for, if it never began. It has no error if it timed out with none.
pub(crate) struct FailedEmote {
    pub(crate) emote: Urn,
    pub(crate) role: ClipRole,
    pub(crate) error: Option<AssetError>,
}

/// The assets of all that an avatar plays or has asked to.
pub(crate) fn clip_refs<'a>(
    requests: Option<&'a EmoteRequests>,
    emotes: Option<&'a ActiveEmotes>,
    playbacks: Option<&'a ActivePlaybacks>,
) -> impl Iterator<Item = &'a AssetRefs> {
    let requests = requests.into_iter().flat_map(ByRole::values).map(|it| &it.refs);
    let emotes = emotes.into_iter().flat_map(ByRole::values).map(|it| &it.refs);
    requests.chain(emotes).chain(playbacks.into_iter().flat_map(ByRole::values).map(|it| &it.refs))
}
