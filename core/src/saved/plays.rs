//! The emotes and playbacks that an avatar has, without their assets.

use smallvec::SmallVec;

use crate::animation::{ClipChoice, ClipRole};
use crate::base::is_valid_time;
use crate::components::{AnimationLayer, AnimationLayers};
use crate::description::Urn;
use crate::state::{ActivePlayback, EmoteRank, PlaybackStage};

/// Each list is in the order of the roles.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Plays {
    pub(crate) requests: Box<[(ClipRole, SavedRequest)]>,
    pub(crate) emotes: Box<[(ClipRole, SavedEmote)]>,
    pub(crate) playbacks: SmallVec<[(ClipRole, SavedPlayback); 1]>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedRequest {
    pub(crate) emote: Urn,
    pub(crate) starts_at: Option<f64>,
    pub(crate) since: f64,
    pub(crate) rank: EmoteRank,
    /// Until it is given up. `None` for never.
    pub(crate) seconds_left: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedEmote {
    pub(crate) emote: Urn,
    pub(crate) rank: EmoteRank,
    pub(crate) is_sounding: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedPlayback {
    pub(crate) request: AnimationLayer,
    pub(crate) since: f64,
    pub(crate) loaded: Option<ClipChoice>,
    pub(crate) stage: PlaybackStage,
}

impl SavedPlayback {
    pub(crate) fn new(playback: &ActivePlayback) -> Self {
        let ActivePlayback { request, since, loaded, stage, .. } = playback;
        Self {
            request: request.clone(),
            since: *since,
            loaded: loaded.as_ref().map(|it| it.choice.clone()),
            stage: *stage,
        }
    }

    /// Whether it is this one, and has nothing left to start.
    #[inline]
    pub(crate) fn goes_on_as(&self, playback: &ActivePlayback) -> bool {
        [self.stage, playback.stage] == [PlaybackStage::Playing; 2]
            && self.since == playback.since
            && self.request == playback.request
            && self.loaded.as_ref() == playback.loaded.as_ref().map(|loaded| &loaded.choice)
    }
}

impl Plays {
    /// Whether a clip can be asked for in a role.
    pub(super) fn is_role(role: ClipRole) -> bool {
        role != ClipRole::Locomotion && role < ClipRole::Layer(AnimationLayers::MAX as u8)
    }

    pub(super) fn is_valid(&self) -> bool {
        let is_emote = |role: &ClipRole| ClipRole::EMOTES.contains(role);
        let is_rank = |EmoteRank(time, number): EmoteRank| time.is_finite() && number < u64::MAX / 2;
        let is_request = |(role, it): &(_, SavedRequest)| {
            is_emote(role) && is_rank(it.rank) && it.since.is_finite() && it.starts_at.is_none_or(is_valid_time)
        };
        let is_playback = |(role, it): &(_, SavedPlayback)| {
            Self::is_role(*role) && !is_emote(role) && it.request.is_valid() && it.since.abs() < 1e18
        };
        self.requests.iter().all(is_request)
            && self.emotes.iter().all(|(role, it)| is_emote(role) && is_rank(it.rank))
            && self.playbacks.iter().all(is_playback)
    }

    pub(super) fn clips(&self) -> impl Iterator<Item = &ClipChoice> {
        self.playbacks.iter().flat_map(|(_, it)| it.loaded.iter().chain([&it.request.playback.clip]))
    }

    pub(super) fn clips_mut(&mut self) -> impl Iterator<Item = &mut ClipChoice> {
        self.playbacks.iter_mut().flat_map(|(_, it)| it.loaded.iter_mut().chain([&mut it.request.playback.clip]))
    }

    /// Every time on the crowd's clock.
    pub(super) fn times_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        let requests =
            self.requests.iter_mut().flat_map(|(_, it)| it.starts_at.iter_mut().chain([&mut it.since, &mut it.rank.0]));
        let playbacks = self
            .playbacks
            .iter_mut()
            .flat_map(|(_, it)| it.request.playback.starts_at.iter_mut().chain([&mut it.since]));
        requests.chain(self.emotes.iter_mut().map(|(_, it)| &mut it.rank.0)).chain(playbacks)
    }
}
