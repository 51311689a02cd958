//! An animator as plain data.

use std::sync::Arc;

use smallvec::SmallVec;

use super::animator::Animator;
use super::baked::BakedClip;
use super::choice::ClipChoice;
use super::stride::Stride;
use super::track::{ClipRole, Track};

/// Only a track that is leaving names its clip. Any other has that of the emote or playback in its role.
type SavedTrack = Track<Option<ClipChoice>>;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedAnimator {
    tracks: SmallVec<[SavedTrack; 1]>,
    stride: Stride,
    has_shown: bool,
}

impl SavedAnimator {
    pub(crate) fn new(animator: &Animator) -> Self {
        let tracks = animator.tracks.iter().map(|track| track.with_clip(origin(track).cloned())).collect();
        Self { tracks, stride: animator.stride, has_shown: animator.has_shown }
    }

    /// Whether an animator could have come to this, if its roles are ones that exist.
    pub(crate) fn is_valid(&self, exists: impl Fn(ClipRole) -> bool) -> bool {
        let is_valid = |track: &SavedTrack| {
            exists(track.role)
                && [track.time, track.reckoning[0], track.reckoning[1], track.speed.into()]
                    .iter()
                    .all(|it| it.abs() < 1e100)
                && [track.weight, track.presence].iter().all(|share| (0.0..=1.0).contains(share))
                && (0.0..f32::INFINITY).contains(&track.fade_seconds)
        };
        self.stride.is_valid()
            && self.tracks.iter().all(is_valid)
            && self
                .tracks
                .is_sorted_by(|below, above| (below.role, !below.is_leaving) < (above.role, !above.is_leaving))
    }

    pub(crate) fn clips(&self) -> impl Iterator<Item = &ClipChoice> {
        self.tracks.iter().flat_map(|track| &track.clip)
    }

    pub(crate) fn clips_mut(&mut self) -> impl Iterator<Item = &mut ClipChoice> {
        self.tracks.iter_mut().flat_map(|track| &mut track.clip)
    }

    /// Whether an animator with the same emotes and playbacks has the same clips, and so differs in its clocks alone.
    #[inline]
    pub(crate) fn has_clips_of(&self, animator: &Animator) -> bool {
        let is_alike = |(saved, own): (&SavedTrack, &Track)| {
            (saved.role, saved.is_leaving, saved.is_additive) == (own.role, own.is_leaving, own.is_additive)
                && saved.clip.as_ref() == origin(own)
        };
        self.tracks.len() == animator.tracks.len() && self.tracks.iter().zip(&animator.tracks).all(is_alike)
    }

    /// Gives an animator its clips. One that `clip_of` lacks is left out.
    pub(crate) fn restore_clips(
        &self,
        animator: &mut Animator,
        clip_of: impl Fn(ClipRole, Option<&ClipChoice>) -> Option<Arc<BakedClip>>,
    ) {
        let restored = |track: &SavedTrack| Some(track.with_clip(clip_of(track.role, track.clip.as_ref())?));
        (animator.tracks, animator.bounds) = (self.tracks.iter().filter_map(restored).collect(), [0.0; 2]);
    }

    /// Gives all the rest to one that has them.
    #[inline]
    pub(crate) fn restore_clocks(&self, animator: &mut Animator) {
        if self.tracks.len() == animator.tracks.len() {
            self.tracks.iter().zip(&mut animator.tracks).for_each(|(saved, own)| own.take_clocks(saved));
        }
        (animator.stride, animator.has_shown, animator.is_steady) = (self.stride, self.has_shown, false);
    }
}

fn origin(track: &Track) -> Option<&ClipChoice> {
    track.clip.origin.as_ref().filter(|_| track.is_leaving)
}
