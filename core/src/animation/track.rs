//! One clip that an avatar plays, with its clock and its fade.

use std::sync::Arc;

use glam::Vec2;

use super::baked::BakedClip;
use super::envelope::Envelope;
use super::layers::Blend;
use super::mask::BoneMask;
use super::travel::RootMotion;

/// An emote of the whole body fades out after this share of its clip.
const EMOTE_SHARE: f32 = 0.95;

/// What a clip plays as. Each goes over those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ClipRole {
    /// The gait that shows most.
    Locomotion,
    /// The [`Playback`](crate::Playback).
    Playback,
    /// An emote of the whole body. Moving ends it.
    Emote,
    /// An emote of the spine and all that it carries.
    UpperBodyEmote,
    /// The [`AnimationLayer`](crate::AnimationLayer) with this number.
    Layer(u8),
}

impl ClipRole {
    pub(crate) const EMOTES: [Self; 2] = [Self::Emote, Self::UpperBodyEmote];
}

/// How to play a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Play {
    pub(crate) looping: bool,
    /// Seconds into the clip, with whole loops counted.
    pub(crate) start: f64,
    /// Zero pauses, and less runs backwards.
    pub(crate) speed: f32,
    pub(crate) fade_seconds: f32,
    pub(crate) weight: f32,
    pub(crate) mask: BoneMask,
    pub(crate) is_additive: bool,
    pub(crate) has_prop: bool,
}

impl Play {
    /// From its start, at once, with the whole body.
    pub(crate) const ONCE: Self = Self {
        looping: false,
        start: 0.0,
        speed: 1.0,
        fade_seconds: 0.0,
        weight: 1.0,
        mask: BoneMask::ALL,
        is_additive: false,
        has_prop: false,
    };
}

/// A clip being played.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Track<C = Arc<BakedClip>> {
    pub(crate) clip: C,
    /// Neither wrapped nor clamped, so that it follows the clock wherever that goes.
    pub(crate) time: f64,
    /// That time when its pace last changed, and the seconds of the clock since.
    pub(super) reckoning: [f64; 2],
    mask: BoneMask,
    pub(crate) speed: f32,
    pub(super) weight: f32,
    /// How far it has faded in, from 0 to 1.
    pub(super) presence: f32,
    pub(super) fade_seconds: f32,
    pub(crate) role: ClipRole,
    pub(crate) looping: bool,
    pub(super) is_additive: bool,
    pub(super) has_prop: bool,
    /// It has ended, and is fading out.
    pub(super) is_leaving: bool,
    /// No time has passed since its fade, in or out, was to begin.
    pub(super) is_fade_due: bool,
}

impl<C> Track<C> {
    #[inline]
    pub(super) fn with_clip<D>(&self, clip: D) -> Track<D> {
        let Self { time, reckoning, mask, speed, weight, presence, fade_seconds, role, .. } = *self;
        let Self { looping, is_additive, has_prop, is_leaving, is_fade_due, .. } = *self;
        Track {
            clip,
            time,
            reckoning,
            mask,
            speed,
            weight,
            presence,
            fade_seconds,
            role,
            looping,
            is_additive,
            has_prop,
            is_leaving,
            is_fade_due,
        }
    }

    /// Takes all but the clip from another in the same role. Threads would fight over the count of a shared clip.
    #[inline]
    pub(super) fn take_clocks<D>(&mut self, other: &Track<D>) {
        (self.time, self.reckoning, self.mask, self.speed) = (other.time, other.reckoning, other.mask, other.speed);
        (self.weight, self.presence, self.fade_seconds) = (other.weight, other.presence, other.fade_seconds);
        (self.looping, self.has_prop, self.is_fade_due) = (other.looping, other.has_prop, other.is_fade_due);
    }
}

impl Track {
    pub(super) fn new(clip: Arc<BakedClip>, role: ClipRole, play: Play) -> Self {
        let Play { looping, start, speed, fade_seconds, weight, mask, is_additive, has_prop } = play;
        Self {
            clip,
            time: start,
            reckoning: [start, 0.0],
            mask,
            speed,
            weight,
            presence: f32::from(fade_seconds == 0.0),
            fade_seconds,
            role,
            looping,
            is_additive,
            has_prop,
            is_leaving: false,
            is_fade_due: fade_seconds > 0.0,
        }
    }

    /// Goes on by whole ticks of the clock. The result does not depend on how they are split into frames.
    #[inline]
    pub(super) fn run(&mut self, seconds: f64, time_scale: f32) {
        self.reckoning[1] += seconds;
        self.time = self.reckoning[0] + self.reckoning[1] * (f64::from(time_scale) * f64::from(self.speed));
    }

    pub(super) fn seek(&mut self, time: f64) {
        (self.time, self.reckoning) = (time, [time, 0.0]);
    }

    /// Seconds into the clip.
    #[inline]
    pub(crate) fn clip_time(&self) -> f32 {
        let duration = self.clip.duration();
        let loops = if self.looping && duration > 0.0 { floor(self.time / f64::from(duration)) } else { 0.0 };
        ((self.time - loops * f64::from(duration)) as f32).clamp(0.0, duration)
    }

    /// The seconds into a clip that plays once from which it fades out by itself.
    pub(super) fn fade_out_start(&self) -> f32 {
        if self.role == ClipRole::Emote { EMOTE_SHARE * self.clip.duration() } else { f32::INFINITY }
    }

    /// How far it is through the fade that ends it: below zero before that, and one at its end.
    #[inline]
    pub(super) fn ending(&self) -> f32 {
        let duration = self.clip.duration();
        let (start, seconds) = match self.role {
            _ if self.looping => return -1.0,
            ClipRole::Emote => (EMOTE_SHARE * duration, 0.1),
            ClipRole::UpperBodyEmote => (0.75 * duration, 0.25),
            ClipRole::Layer(_) if duration > 0.0 && self.speed > 0.0 => {
                let seconds = (self.fade_seconds * self.speed).min(duration / 2.0).max(1e-6);
                (duration - seconds, seconds)
            }
            _ => return -1.0,
        };
        (self.time as f32 - start) / seconds
    }

    /// Whether it is a loop that has faded in, so that only its time changes.
    #[inline]
    pub(super) fn is_settled(&self) -> bool {
        self.looping && self.presence == 1.0 && !self.is_leaving && !self.is_fade_due && !self.is_early()
    }

    /// Whether it is a layer whose time has not come.
    #[inline]
    pub(super) fn is_early(&self) -> bool {
        self.time < 0.0 && self.speed > 0.0 && matches!(self.role, ClipRole::Layer(_))
    }

    /// The share of the pose that it has once it has faded in.
    pub(crate) fn weight(&self) -> f32 {
        self.weight
    }

    /// The share of the pose that it has.
    #[inline]
    pub(crate) fn shown_weight(&self) -> f32 {
        if self.is_early() { 0.0 } else { self.weight * self.presence * (1.0 - self.ending().clamp(0.0, 1.0)) }
    }

    #[inline]
    pub(super) fn blend(&self) -> Blend {
        Blend { mask: self.mask, weight: self.shown_weight(), is_additive: self.is_additive }
    }

    /// Whether its travel is taken out of the pose.
    #[inline]
    pub(super) fn stays(&self, root_motion: Option<RootMotion>) -> bool {
        self.clip.travel.is_some() && root_motion.map_or(self.looping, |it| it != RootMotion::InPose)
    }

    /// The travel that is taken out of its pose, `time` seconds into the clip.
    #[inline]
    pub(super) fn taken_out(&self, time: f32, root_motion: Option<RootMotion>) -> Vec2 {
        if self.stays(root_motion) { self.clip.travelled(time, self.looping) } else { Vec2::ZERO }
    }

    /// How far it has gone in its last `seconds`.
    pub(super) fn travelled_in(&self, seconds: f64) -> Vec2 {
        let seconds = seconds * f64::from(self.speed);
        match self.looping {
            true => self.clip.travelled(seconds as f32, true),
            false => {
                let at = |time: f64| self.clip.travelled(time as f32, false);
                at(self.time) - at(self.time - seconds)
            }
        }
    }

    #[inline]
    pub(super) fn envelope(&self) -> Envelope {
        let (envelope, travel) = (self.clip.envelope, self.clip.travel.as_ref().map_or(0.0, |travel| travel.reach));
        Envelope { speed: envelope.speed * self.speed.abs(), radius: envelope.radius + travel, ..envelope }
    }
}

/// `f64::floor` is a call on the oldest x86-64, which is what crates are built for.
#[inline]
fn floor(value: f64) -> f64 {
    let whole = value as i64 as f64;
    whole - f64::from(u8::from(whole > value))
}
