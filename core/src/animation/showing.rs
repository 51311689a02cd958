//! The one cycle that stands for all that an avatar plays when it is far away.

use std::sync::Arc;

use super::animator::Animator;
use super::baked::BakedClip;
use super::gait::Gait;
use super::layers::{Blend, Layers};
use super::locomotion::Locomotion;
use super::track::{ClipRole, Track};

/// The poses of a longer clip would take too much memory.
const LONGEST_SECONDS: f32 = 120.0;
/// Mixes of gaits are rounded to these steps: from one gait to the next, and in a radian of sidestep.
const BLEND_STEPS: f32 = 4.0;
const SIDESTEP_STEPS: f32 = 2.0;
/// A backend's time is rounded, and must not carry a clip that plays once past its ends.
const MARGIN_SECONDS: f64 = 0.004;
const ALWAYS: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// Something that can be baked into a loop of poses.
#[derive(Clone, Copy)]
pub(crate) enum Cycle<'a> {
    /// With whether its travel is taken out, and whether that is done as for a loop.
    Clip(&'a Arc<BakedClip>, bool, bool),
    Gait(Gait),
    /// The blend and the sidestep, in steps.
    Steps(u8, i8),
}

/// Where an avatar is in its cycle.
pub(crate) struct Showing<'a> {
    pub(crate) cycle: Cycle<'a>,
    /// From 0 to 1.
    pub(crate) share: f64,
    /// In cycles a second: of the clock for a clip, and of the time steps for a gait.
    pub(crate) rate: f64,
    /// The seconds of the clock from now between which nothing else changes, if there are any.
    pub(crate) span: Option<[f64; 2]>,
}

impl Animator {
    /// Whether one cycle can stand for it: nothing plays on only a part of the body.
    #[inline]
    pub(crate) fn plays_whole_body(&self) -> bool {
        let is_whole = |track: &Track| matches!(track.role, ClipRole::Playback | ClipRole::Emote);
        self.tracks.iter().all(|track| is_whole(track) && track.clip.duration() <= LONGEST_SECONDS)
    }

    /// What shows most.
    #[inline]
    pub(crate) fn showing(&self, locomotion: &Locomotion) -> Showing<'_> {
        let shows = |track: &&Track| {
            let is_whole = matches!(track.role, ClipRole::Playback | ClipRole::Emote);
            is_whole && track.shown_weight() > 0.5 && track.clip.rig == locomotion.rig().id()
        };
        let (mut showing, is_settled) = match self.tracks.iter().rev().find(shows) {
            Some(track) => {
                let is_alone = self.tracks.len() == 1 && track.shown_weight() == 1.0 && !track.is_leaving;
                let is_leaving_its_place = track.role == ClipRole::Emote && !self.stride.is_in_place();
                (self.showing_track(track), is_alone && !track.is_fade_due && !is_leaving_its_place)
            }
            None => (self.showing_gaits(locomotion), self.tracks.is_empty()),
        };
        showing.span = showing.span.filter(|_| is_settled && self.stride.is_steady());
        showing
    }

    /// Moves on by so many seconds of time steps and of the clock, through which its [`Showing`] held. It gives
    /// the bits that [advancing](Self::advance) frame by frame does.
    pub(crate) fn catch_up(&mut self, steps: f64, clock: f64, locomotion: &Locomotion) {
        self.has_shown |= steps > 0.0 && self.time_scale > 0.0;
        self.stride.coast(steps, self.time_scale, locomotion);
        self.tracks.iter_mut().for_each(|track| track.run(clock, self.time_scale));
    }

    fn showing_track<'a>(&self, track: &'a Track) -> Showing<'a> {
        let (duration, pace) = (f64::from(track.clip.duration()), f64::from(track.speed) * f64::from(self.time_scale));
        let (times, is_held) = match track.time {
            _ if track.looping => (ALWAYS, duration == 0.0),
            ..0.0 => ([f64::NEG_INFINITY, 0.0], true),
            time if time >= duration && track.role == ClipRole::Playback => ([duration, f64::INFINITY], true),
            _ => ([0.0, f64::from(track.fade_out_start()).min(duration)], duration == 0.0),
        };
        let [first, second] = if pace == 0.0 { ALWAYS } else { times.map(|time| (time - track.time) / pace) };
        let span = [first.min(second) + MARGIN_SECONDS, first.max(second) - MARGIN_SECONDS];
        Showing {
            cycle: Cycle::Clip(&track.clip, track.stays(self.root_motion), track.looping),
            share: if duration > 0.0 { f64::from(track.clip_time()) / duration } else { 0.0 },
            rate: if is_held { 0.0 } else { pace / duration },
            span: (span[0] <= 0.0 && 0.0 <= span[1]).then_some(span),
        }
    }

    fn showing_gaits(&self, locomotion: &Locomotion) -> Showing<'static> {
        let (gait, share, rate) = self.stride.cycle(locomotion);
        let (blend, sidestep) = self.stride.mix();
        let cycle = match gait {
            Gait::Walk => Cycle::Steps((blend * BLEND_STEPS + 0.7) as u8, (sidestep * SIDESTEP_STEPS).round() as i8),
            gait => Cycle::Gait(gait),
        };
        Showing { cycle, share: share.into(), rate: (rate * self.time_scale).into(), span: Some(ALWAYS) }
    }
}

impl<'a> Cycle<'a> {
    /// Tells it from every other cycle of a [`Locomotion`], for as long as its clip is held.
    #[inline]
    pub(crate) fn key(self) -> (usize, u32) {
        match self {
            Self::Clip(clip, stays, looping) => (Arc::as_ptr(clip).addr(), u32::from(stays) | u32::from(looping) << 1),
            Self::Gait(gait) => (0, gait as u32),
            Self::Steps(blend, sidestep) => (1, u32::from(blend) | u32::from(sidestep.cast_unsigned()) << 8),
        }
    }

    pub(crate) fn clip(self) -> Option<&'a Arc<BakedClip>> {
        if let Self::Clip(clip, ..) = self { Some(clip) } else { None }
    }

    /// About how long it takes.
    pub(crate) fn seconds(self, locomotion: &Locomotion) -> f32 {
        match self {
            Self::Clip(clip, ..) => clip.duration(),
            Self::Gait(gait) => locomotion.clips[gait as usize].as_ref().map_or(0.0, |clip| clip.duration()),
            Self::Steps(..) => 1.5,
        }
    }

    /// What to sample for a share of the way through it.
    pub(crate) fn layers(self, share: f32, locomotion: &'a Locomotion) -> Layers<'a> {
        let mut layers = Layers::default();
        match self {
            Self::Clip(clip, stays, looping) => {
                let time = share * clip.duration();
                let travelled = if stays { clip.travelled(time, looping) } else { glam::Vec2::ZERO };
                layers.push(clip, time, Blend::over_all(1.0), travelled);
            }
            Self::Gait(gait) => locomotion.add(gait as usize, share, 1.0, &mut layers),
            Self::Steps(blend, sidestep) => {
                let blend = f32::from(blend) / BLEND_STEPS;
                let phase = locomotion.steps(blend, blend, locomotion.speed_for(blend)).phase_at(share, share);
                locomotion.add_gaits(blend, 0.0, phase, &mut layers);
                layers.stance.sidestep = f32::from(sidestep) / SIDESTEP_STEPS;
            }
        }
        layers
    }
}
