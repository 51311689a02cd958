//! Asking for emotes.

use specs::{Component, DenseVecStorage};

use crate::animation::ClipRole;
use crate::base::is_valid_time;
use crate::description::Urn;

/// Asks for an emote. The loader takes the component away; the request waits until the emote has loaded and can
/// start, and a newer one for the same part of the body takes its place.
#[derive(Clone, Debug, PartialEq)]
pub struct EmoteIntent {
    order: EmoteOrder,
    /// Those that it replaced before a frame had seen them.
    earlier: Vec<EmoteOrder>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EmoteOrder {
    pub(crate) action: EmoteAction,
    pub(crate) role: ClipRole,
    pub(crate) starts_at: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EmoteAction {
    Emote(Urn),
    Slot(usize),
    Seek(f32),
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

    /// Takes the emote that plays to this many seconds into its clip.
    pub fn seek(seconds: f32) -> Self {
        Self::of(EmoteAction::Seek(seconds))
    }

    /// Ends the emotes that play, and the requests that wait.
    pub fn stop() -> Self {
        Self::of(EmoteAction::Stop)
    }

    /// Plays it from the spine up, over locomotion or an emote of the whole body. A seek or a stop then concerns only
    /// such an emote.
    #[must_use]
    pub fn upper_body(mut self) -> Self {
        self.order.role = ClipRole::UpperBodyEmote;
        self
    }

    /// Starts it at a time on the [crowd's clock](crate::Stage::set_time). If that has passed by the time it can
    /// play, it joins in where it would be by then.
    #[must_use]
    pub fn starting_at(mut self, time: f64) -> Self {
        self.order.starts_at = Some(time);
        self
    }

    fn of(action: EmoteAction) -> Self {
        Self { order: EmoteOrder { action, role: ClipRole::Emote, starts_at: None }, earlier: Vec::new() }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.order.is_valid()
    }

    /// Takes the place of one that no frame has seen, which must still end in an event.
    pub(crate) fn after(self, earlier: Option<Self>) -> Self {
        Self { earlier: earlier.map(Self::into_orders).unwrap_or_default(), ..self }
    }

    /// What it asks for, in order.
    pub(crate) fn into_orders(mut self) -> Vec<EmoteOrder> {
        self.earlier.push(self.order);
        self.earlier
    }
}

impl EmoteOrder {
    pub(crate) fn is_valid(&self) -> bool {
        self.starts_at.is_none_or(is_valid_time) && !matches!(self.action, EmoteAction::Seek(to) if !to.is_finite())
    }
}

impl Component for EmoteIntent {
    type Storage = DenseVecStorage<Self>;
}
