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
    action: EmoteAction,
    mask: EmoteMask,
    /// Those that it replaced before a frame had seen them.
    earlier: Vec<(EmoteAction, EmoteMask)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EmoteAction {
    Emote(Urn),
    Slot(usize),
    Stop,
}

impl EmoteIntent {
    /// Plays an emote with the whole body, once the avatar stands still. Movement interrupts it.
    pub fn new(emote: Urn) -> Self {
        Self::of(EmoteAction::Emote(emote))
    }

    /// Plays the emote in a slot of the avatar's [`Profile`](crate::Profile) or
    /// [`PbAvatarShape`](crate::PbAvatarShape).
    pub fn slot(slot: usize) -> Self {
        Self::of(EmoteAction::Slot(slot))
    }

    /// Ends the emote that plays, and the request that waits.
    pub fn stop() -> Self {
        Self::of(EmoteAction::Stop)
    }

    /// Plays it from the spine up, over locomotion.
    #[must_use]
    pub fn upper_body(self) -> Self {
        Self { mask: EmoteMask::UpperBody, ..self }
    }

    fn of(action: EmoteAction) -> Self {
        Self { action, mask: EmoteMask::FullBody, earlier: Vec::new() }
    }

    /// Takes the place of one that no frame has seen, which must still end in an event.
    pub(crate) fn after(self, earlier: Option<Self>) -> Self {
        Self { earlier: earlier.map(Self::into_actions).unwrap_or_default(), ..self }
    }

    /// What it asks for, in order.
    pub(crate) fn into_actions(mut self) -> Vec<(EmoteAction, EmoteMask)> {
        self.earlier.push((self.action, self.mask));
        self.earlier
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

/// Changes an avatar's joints after its clips and [`Ik`](crate::Ik): a few of them, or a whole pose from another system.
///
/// It is called on any thread, whenever a pose is needed, queries included. While the avatar is seen it is posed
/// every frame, with all its joints.
#[derive(Clone)]
pub struct PoseModifier {
    pub(crate) modify: Arc<dyn Fn(&mut Pose<'_>) + Send + Sync>,
    /// `None` if it may put the avatar anywhere.
    pub(crate) margin: Option<f32>,
}

impl PoseModifier {
    /// A modifier that may do anything. Its avatar is posed even out of view, to find where it is.
    pub fn new(modify: impl Fn(&mut Pose<'_>) + Send + Sync + 'static) -> Self {
        Self { modify: Arc::new(modify), margin: None }
    }

    /// Promises that no vertex goes further than this from where turning joints could put it, which spares posing the
    /// avatar out of view. Zero suits a modifier that only turns joints.
    #[must_use]
    pub fn with_margin(self, metres: f32) -> Self {
        Self { margin: (!metres.is_nan()).then(|| metres.clamp(0.0, 1e9)), ..self }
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
