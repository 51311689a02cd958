//! One avatar's animation state: locomotion or direct playback, with emotes on top.

use std::sync::Arc;

use smallvec::SmallVec;

use super::baked::BakedClip;
use super::envelope::Envelope;
use super::layers::{EmoteMask, Layers};
use super::locomotion::{Locomotion, Movement, Stride, approach};

const FADE_IN_SECONDS: f32 = 0.1;
const INTERRUPTION_SECONDS: f32 = 0.25;
const INTO_THE_AIR_SECONDS: f32 = 0.1;
/// A fade swings a limb by about a metre in a quarter of a second.
const FADING_SPEED: f32 = 4.0;

/// How to play a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Play {
    pub(crate) looping: bool,
    /// Seconds into the clip.
    pub(crate) start: f64,
    /// Zero pauses. Only direct playback can run backwards.
    pub(crate) speed: f32,
}

impl Default for Play {
    fn default() -> Self {
        Self { looping: false, start: 0.0, speed: 1.0 }
    }
}

/// How an emote ended. Every emote that starts ends exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EmoteEnd {
    Finished,
    Interrupted,
}

/// The clocks and weights of one avatar. Advancing them is cheap, and separate from computing a pose.
#[derive(Clone, Debug)]
pub(crate) struct Animator {
    stride: Stride,
    playback: Option<Track>,
    emote: Option<Track>,
    /// An emote that has ended and is still fading out.
    leaving: Option<Track>,
}

/// A clip being played.
#[derive(Clone, Debug)]
struct Track {
    clip: Arc<BakedClip>,
    time: f64,
    speed: f32,
    weight: f32,
    fade_out_seconds: f32,
    looping: bool,
    mask: EmoteMask,
    /// No time has passed since its fade, in or out, was to begin.
    is_fade_due: bool,
}

impl Animator {
    /// `phase`, from 0 to 1, keeps the avatars of a crowd from breathing and stepping in unison.
    pub(crate) fn new(phase: f32) -> Self {
        Self { stride: Stride::new(phase), playback: None, emote: None, leaving: None }
    }

    /// Moves on by `dt` seconds, and tells if that ended the emote. A `dt` that is negative or not finite counts as zero.
    #[inline]
    pub(crate) fn advance(&mut self, dt: f32, movement: Movement, locomotion: &Locomotion) -> Option<EmoteEnd> {
        let dt = if (0.0..f32::INFINITY).contains(&dt) { dt } else { 0.0 };
        self.stride.advance(dt, movement, locomotion);
        if let Some(playback) = &mut self.playback {
            playback.advance(dt);
        }
        if self.emote.is_none() && self.leaving.is_none() { None } else { self.advance_emotes(dt, movement) }
    }

    fn advance_emotes(&mut self, dt: f32, movement: Movement) -> Option<EmoteEnd> {
        let mut end = None;
        if self.emote.as_ref().is_some_and(|emote| emote.mask == EmoteMask::FullBody) && movement.is_moving() {
            end = self.end_emote(if movement.grounded { INTERRUPTION_SECONDS } else { INTO_THE_AIR_SECONDS });
        }
        if let Some(emote) = &mut self.emote {
            emote.advance(dt);
            emote.is_fade_due &= dt == 0.0;
            emote.weight = approach(emote.weight, 1.0, dt / FADE_IN_SECONDS);
            if emote.ending() >= 1.0 {
                (self.emote, end) = (None, Some(EmoteEnd::Finished));
            }
        }
        if let Some(leaving) = &mut self.leaving {
            leaving.advance(dt);
            leaving.is_fade_due &= dt == 0.0;
            match &self.emote {
                // Holding the old emote under the new one keeps locomotion from showing through the cross-fade.
                Some(emote) if emote.covers(leaving) => leaving.weight *= f32::from(emote.weight < 1.0),
                _ => leaving.weight -= dt / leaving.fade_out_seconds,
            }
            self.leaving.take_if(|leaving| leaving.weight <= 0.0);
        }
        end
    }

    /// Skips the fades that have not begun, which would never end while the clock stands. Returns whether there were any.
    pub(crate) fn skip_due_fades(&mut self) -> bool {
        let has_left = self.leaving.take_if(|leaving| leaving.is_fade_due).is_some();
        let Some(emote) = self.emote.as_mut().filter(|emote| emote.is_fade_due) else { return has_left };
        (emote.weight, emote.is_fade_due) = (1.0, false);
        true
    }

    /// A full-body emote waits until the avatar stands still, unless it takes over from another.
    pub(crate) fn can_start_emote(&self, mask: EmoteMask, movement: Movement) -> bool {
        mask == EmoteMask::UpperBody || !movement.is_moving() && (self.stride.is_standing() || self.emote.is_some())
    }

    /// Whether this emote is already looping, in which case asking for it again should do nothing.
    pub(crate) fn is_looping_emote(&self, clip: &Arc<BakedClip>, mask: EmoteMask) -> bool {
        self.emote.as_ref().is_some_and(|emote| emote.looping && emote.mask == mask && Arc::ptr_eq(&emote.clip, clip))
    }

    /// Fades an emote in, and tells how the one that it displaces ended.
    pub(crate) fn start_emote(&mut self, clip: Arc<BakedClip>, mask: EmoteMask, play: Play) -> Option<EmoteEnd> {
        let end = self.stop_emote();
        let track = Track::new(clip, Play { speed: play.speed.max(0.0), ..play });
        self.emote = Some(Track { weight: 0.0, mask, is_fade_due: true, ..track });
        end
    }

    /// Fades the emote out, if there is one, and tells how it ended.
    pub(crate) fn stop_emote(&mut self) -> Option<EmoteEnd> {
        self.end_emote(INTERRUPTION_SECONDS)
    }

    fn end_emote(&mut self, fade_out_seconds: f32) -> Option<EmoteEnd> {
        let emote = self.emote.take()?;
        let end = if emote.ending() > 0.0 { EmoteEnd::Finished } else { EmoteEnd::Interrupted };
        let weight = emote.emote_weight();
        // Only one emote can fade out at a time. Keeping the more visible one makes the smaller jump.
        let (earlier, is_covered) = self.leaving.as_ref().map_or((0.0, false), |it| (it.weight, emote.covers(it)));
        let showing_through = earlier * (1.0 - weight);
        if showing_through <= weight {
            let weight = if is_covered { weight + showing_through } else { weight };
            self.leaving = Some(Track { weight, fade_out_seconds, is_fade_due: true, ..emote });
        }
        Some(end)
    }

    /// Seconds into the clip of the prop that shows: the emote's, or with no emote the playback's.
    pub(crate) fn prop_time(&self) -> f32 {
        self.emote_time().or(self.playback_time()).unwrap_or_default()
    }

    /// Seconds into the emote's clip.
    pub(crate) fn emote_time(&self) -> Option<f32> {
        self.emote.as_ref().map(Track::clip_time)
    }

    /// Plays a clip in place of locomotion, at once and until further notice. Setting it again seeks.
    pub(crate) fn set_playback(&mut self, playback: Option<(Arc<BakedClip>, Play)>) {
        self.playback = playback.map(|(clip, play)| Track::new(clip, play));
    }

    /// Seconds into the directly played clip.
    pub(crate) fn playback_time(&self) -> Option<f32> {
        self.playback.as_ref().map(Track::clip_time)
    }

    /// Whether an emote or the playback has keys for the face, or mirrors a joint.
    pub(crate) fn changes_parts(&self) -> bool {
        let mut tracks = [&self.playback, &self.leaving, &self.emote].into_iter().flatten();
        tracks.any(|track| track.clip.mirrors || !track.clip.face.is_empty())
    }

    /// What to sample for the present pose.
    #[inline]
    pub(crate) fn layers<'a>(&'a self, locomotion: &'a Locomotion) -> Layers<'a> {
        let mut layers = Layers::default();
        match &self.playback {
            Some(playback) => layers.push(&playback.clip, playback.clip_time(), 1.0, EmoteMask::FullBody),
            None => self.stride.add_layers(locomotion, &mut layers),
        }
        if let Some(leaving) = &self.leaving {
            layers.push(&leaving.clip, leaving.clip_time(), leaving.weight, leaving.mask);
        }
        if let Some(emote) = &self.emote {
            layers.push(&emote.clip, emote.clip_time(), emote.emote_weight(), emote.mask);
        }
        layers
    }

    /// Bounds on the present pose.
    #[inline]
    pub(crate) fn envelope(&self, locomotion: &Locomotion) -> Envelope {
        let fits = |track: &Track| track.clip.rig == locomotion.rig().id();
        match (&self.playback, &self.leaving, &self.emote) {
            (None, None, None) => self.stride.envelope(locomotion),
            (Some(playback), None, None) if fits(playback) => playback.envelope(),
            (_, _, Some(emote)) if emote.mask == EmoteMask::FullBody && emote.emote_weight() >= 1.0 && fits(emote) => {
                emote.envelope()
            }
            _ => self.blended_envelope(locomotion),
        }
    }

    fn blended_envelope(&self, locomotion: &Locomotion) -> Envelope {
        let rig = locomotion.rig();
        let tracks = [&self.playback, &self.leaving, &self.emote].into_iter().flatten();
        let tracks = tracks.filter(|track| track.clip.rig == rig.id());
        let extents: SmallVec<[_; 3]> = tracks.clone().map(|track| &track.clip.extents).collect();
        let Envelope { mut speed, mut fold_error, .. } = self.stride.envelope(locomotion);
        for envelope in tracks.map(Track::envelope) {
            (speed, fold_error) = (speed.max(envelope.speed), fold_error.max(envelope.fold_error));
        }
        if self.leaving.is_some() || self.emote.as_ref().is_some_and(|emote| emote.emote_weight() < 1.0) {
            speed = speed.max(FADING_SPEED);
        }
        Envelope { speed, fold_error, ..locomotion.extents.blended_envelope(&rig.slots, &extents) }
    }
}

impl Default for Animator {
    fn default() -> Self {
        Self::new(0.0)
    }
}

impl Track {
    fn new(clip: Arc<BakedClip>, play: Play) -> Self {
        let mut track = Self {
            clip,
            time: if play.start.is_finite() { play.start } else { 0.0 },
            speed: if play.speed.is_finite() { play.speed } else { 1.0 },
            weight: 1.0,
            fade_out_seconds: INTERRUPTION_SECONDS,
            looping: play.looping,
            mask: EmoteMask::FullBody,
            is_fade_due: false,
        };
        track.advance(0.0);
        track
    }

    /// The time of a one-shot runs on past its end, which is where a short emote's fade happens.
    #[inline]
    fn advance(&mut self, dt: f32) {
        self.time += f64::from(dt) * f64::from(self.speed);
        let duration = f64::from(self.clip.duration());
        if !(0.0..duration).contains(&self.time) {
            self.time = match self.looping {
                true if duration > 0.0 => self.time.rem_euclid(duration),
                false if self.speed >= 0.0 => self.time.max(0.0),
                _ => self.time.clamp(0.0, duration),
            };
        }
    }

    fn clip_time(&self) -> f32 {
        (self.time as f32).min(self.clip.duration())
    }

    /// How far a one-shot emote is through the fade that ends it: below zero before it, and one at its end.
    #[inline]
    fn ending(&self) -> f32 {
        let (start, seconds) = match self.mask {
            EmoteMask::FullBody => (0.95, 0.1),
            EmoteMask::UpperBody => (0.75, 0.25),
        };
        if self.looping { -1.0 } else { (self.time as f32 - start * self.clip.duration()) / seconds }
    }

    #[inline]
    fn emote_weight(&self) -> f32 {
        self.weight * (1.0 - self.ending().clamp(0.0, 1.0))
    }

    fn covers(&self, other: &Self) -> bool {
        self.mask == EmoteMask::FullBody || self.mask == other.mask
    }

    #[inline]
    fn envelope(&self) -> Envelope {
        let speed = self.clip.envelope.speed * self.speed.abs();
        Envelope { speed, ..self.clip.envelope }
    }
}
