//! Clips that a host plays itself: in place of locomotion, and in layers over everything.

use std::sync::Arc;

use specs::{Component, DenseVecStorage, FlaggedStorage, VecStorage};

use crate::animation::ClipChoice;
use crate::animation::{BoneMask, Clip, GaitClips, RootMotion};
use crate::base::is_valid_time;
use crate::description::Urn;

/// Plays a clip in place of locomotion, with no events or sound. Setting it again seeks, or fades to another clip.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Playback {
    pub(crate) clip: ClipChoice,
    pub(crate) start: f32,
    pub(crate) starts_at: Option<f64>,
    pub(crate) speed: f32,
    pub(crate) fade_seconds: f32,
    pub(crate) looping: Option<bool>,
}

impl Playback {
    /// Plays a clip once from its start, and stays on its last pose.
    pub fn clip(clip: Arc<Clip>) -> Self {
        Self::of(ClipChoice::Clip(clip))
    }

    /// Plays an emote's clip and prop from the start. It loops if the emote does.
    pub fn emote(emote: Urn) -> Self {
        Self::of(ClipChoice::Emote(emote))
    }

    fn of(clip: ClipChoice) -> Self {
        Self { clip, start: 0.0, starts_at: None, speed: 1.0, fade_seconds: 0.25, looping: None }
    }

    /// Starts this many seconds into the clip.
    #[must_use]
    pub fn at(self, seconds: f32) -> Self {
        Self { start: seconds, ..self }
    }

    /// Starts at a time on the [crowd's clock](crate::Stage::set_time). If that has passed by the time it can play,
    /// it joins in where it would be by then.
    #[must_use]
    pub fn starting_at(self, time: f64) -> Self {
        Self { starts_at: Some(time), ..self }
    }

    /// Plays at a multiple of the normal speed. Zero pauses, and less plays backwards.
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Fades in and out over this many seconds, in place of 0.25. Zero cuts.
    #[must_use]
    pub fn with_fade(self, seconds: f32) -> Self {
        Self { fade_seconds: seconds, ..self }
    }

    /// Says whether it repeats.
    #[must_use]
    pub fn looping(self, looping: bool) -> Self {
        Self { looping: Some(looping), ..self }
    }

    /// Its emote, or the name of its clip.
    pub fn name(&self) -> Urn {
        self.clip.name()
    }

    /// Its clip, if the host gave it one.
    pub fn held_clip(&self) -> Option<&Arc<Clip>> {
        if let ClipChoice::Clip(clip) = &self.clip { Some(clip) } else { None }
    }

    /// See [`at`](Self::at).
    pub fn start(&self) -> f32 {
        self.start
    }

    /// See [`starting_at`](Self::starting_at).
    pub fn starts_at(&self) -> Option<f64> {
        self.starts_at
    }

    /// See [`with_speed`](Self::with_speed).
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// See [`with_fade`](Self::with_fade).
    pub fn fade(&self) -> f32 {
        self.fade_seconds
    }

    /// What it was told by [`looping`](Self::looping).
    pub fn loops(&self) -> Option<bool> {
        self.looping
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.clip.absent().is_none()
            && self.start.is_finite()
            && self.speed.is_finite()
            && self.starts_at.is_none_or(is_valid_time)
            && (0.0..f32::INFINITY).contains(&self.fade_seconds)
    }
}

/// A clip over an avatar's locomotion, playback and emotes. One that does not loop fades out as it ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AnimationLayer {
    /// The clip, with its timing and its fade. An emote's prop is not shown.
    pub playback: Playback,
    /// Its share of the pose. It is clamped to the range from 0 to 1.
    pub weight: f32,
    /// The bones that it moves.
    pub mask: BoneMask,
    /// Whether it adds its change from its first frame to what is below, in place of covering that.
    pub is_additive: bool,
}

impl AnimationLayer {
    /// A layer that covers the whole body.
    pub fn new(playback: Playback) -> Self {
        Self { playback, weight: 1.0, mask: BoneMask::ALL, is_additive: false }
    }

    /// The same with another weight.
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// The same with another mask.
    #[must_use]
    pub fn with_mask(self, mask: BoneMask) -> Self {
        Self { mask, ..self }
    }

    /// The same, added to what is below.
    #[must_use]
    pub fn additive(self) -> Self {
        Self { is_additive: true, ..self }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.playback.is_valid() && self.weight.is_finite()
    }
}

/// An avatar's layers, from the lowest. A layer goes on undisturbed for as long as its playback stays the same.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AnimationLayers(pub Vec<AnimationLayer>);

impl AnimationLayers {
    /// The most layers that an avatar has.
    pub const MAX: usize = 8;

    pub(crate) fn is_valid(&self) -> bool {
        self.0.len() <= Self::MAX && self.0.iter().all(AnimationLayer::is_valid)
    }
}

/// Weights that take the place of those in an avatar's [`AnimationLayers`].
///
/// The systems read it in every frame, so it is the cheap way to keep changing a whole crowd's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LayerWeights {
    weights: [f32; AnimationLayers::MAX],
    /// A bit for each that has been set.
    set: u8,
}

impl LayerWeights {
    /// Sets a layer's weight, which is clamped to the range from 0 to 1. Returns false, and does nothing, if it is NaN
    /// or there can be no such layer.
    #[inline]
    pub fn set(&mut self, layer: usize, weight: f32) -> bool {
        let Some(own) = self.weights.get_mut(layer).filter(|_| !weight.is_nan()) else { return false };
        (*own, self.set) = (weight.clamp(0.0, 1.0), self.set | 1 << layer);
        true
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.weights.iter().all(|weight| (0.0..=1.0).contains(weight))
    }

    #[inline]
    pub(crate) fn get(&self, layer: u8) -> Option<f32> {
        (self.set >> layer & 1 == 1).then(|| self.weights[usize::from(layer)])
    }
}

impl Component for LayerWeights {
    type Storage = VecStorage<Self>;
}

/// Multiplies the pace of all of one avatar's clips and fades: from 0, which pauses it, to 1,000.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TimeScale(pub f32);

impl TimeScale {
    pub(crate) fn is_valid(self) -> bool {
        (0.0..=1000.0).contains(&self.0)
    }
}

macro_rules! flagged {
    ($($component:ty),*) => {$(
        impl Component for $component {
            type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
        }
    )*};
}
flagged!(Playback, AnimationLayers, TimeScale, RootMotion, GaitClips);
