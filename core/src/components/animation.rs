//! What an avatar plays.

use std::fmt;
use std::sync::Arc;

use specs::{Component, DenseVecStorage, FlaggedStorage};

use crate::animation::{Clip, EmoteMask, Pose};
use crate::description::Urn;

/// Asks for an emote. The loader takes the component away; the request waits until the emote has loaded and can
/// start, and a newer one takes its place.
#[derive(Clone, Debug, PartialEq)]
pub struct EmoteIntent {
    pub(crate) wish: Wish,
    pub(crate) mask: EmoteMask,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Wish {
    Emote(Urn),
    Slot(usize),
    Stop,
}

impl EmoteIntent {
    /// Plays an emote with the whole body, once the avatar stands still. Movement interrupts it.
    pub fn new(emote: Urn) -> Self {
        Self { wish: Wish::Emote(emote), mask: EmoteMask::FullBody }
    }

    /// Plays the emote in a slot of the avatar's [`Profile`](crate::Profile) or
    /// [`PbAvatarShape`](crate::PbAvatarShape).
    pub fn slot(slot: usize) -> Self {
        Self { wish: Wish::Slot(slot), mask: EmoteMask::FullBody }
    }

    /// Ends the emote that plays, and the request that waits.
    pub fn stop() -> Self {
        Self { wish: Wish::Stop, mask: EmoteMask::FullBody }
    }

    /// Plays it from the spine up, over locomotion.
    #[must_use]
    pub fn upper_body(self) -> Self {
        Self { mask: EmoteMask::UpperBody, ..self }
    }
}

impl Component for EmoteIntent {
    type Storage = DenseVecStorage<Self>;
}

/// Plays a clip in place of locomotion, with no fades, events or sound. Setting it again seeks.
#[derive(Clone, Debug)]
pub struct Playback {
    pub(crate) clip: ClipChoice,
    pub(crate) start: f32,
    pub(crate) speed: f32,
    pub(crate) looping: Option<bool>,
}

#[derive(Clone, Debug)]
pub(crate) enum ClipChoice {
    Clip(Arc<Clip>),
    Emote(Urn),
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
        Self { clip, start: 0.0, speed: 1.0, looping: None }
    }

    /// Starts this many seconds into the clip.
    #[must_use]
    pub fn at(self, seconds: f32) -> Self {
        Self { start: seconds, ..self }
    }

    /// Plays at a multiple of the normal speed. Zero pauses, and less plays backwards.
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Says whether it repeats.
    #[must_use]
    pub fn looping(self, looping: bool) -> Self {
        Self { looping: Some(looping), ..self }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.start.is_finite() && self.speed.is_finite()
    }
}

impl Component for Playback {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}

/// Changes an avatar's joints after sampling: a look-at, foot placement, or a whole pose from another system.
///
/// It is called on any thread, whenever a pose is needed, queries included. While the avatar is seen it is posed
/// every frame, with all its joints.
#[derive(Clone)]
pub struct PoseModifier {
    pub(crate) modify: Arc<dyn Fn(&mut Pose<'_>) + Send + Sync>,
    pub(crate) margin: f32,
}

impl PoseModifier {
    /// A modifier that only turns joints. The bounds used for culling allow for any turn.
    pub fn new(modify: impl Fn(&mut Pose<'_>) + Send + Sync + 'static) -> Self {
        Self { modify: Arc::new(modify), margin: 0.0 }
    }

    /// Widens the bounds used for culling, for a modifier that also moves or scales joints.
    #[must_use]
    pub fn with_margin(self, metres: f32) -> Self {
        Self { margin: if metres.is_nan() { 0.0 } else { metres.clamp(0.0, 1e9) }, ..self }
    }
}

impl fmt::Debug for PoseModifier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PoseModifier").field("margin", &self.margin).finish_non_exhaustive()
    }
}

impl Component for PoseModifier {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}
