//! What an avatar wears, and what it is about to.

use crate::animation::Springs;
use crate::base::{AssetId, JointMatrix};
use crate::description::AvatarShape;
use crate::loading::{AssetRefs, ResolvedOutfit};

/// An outfit that is not on yet.
pub(crate) struct OutfitRequest {
    pub(crate) shape: AvatarShape,
    pub(crate) refs: AssetRefs,
    pub(crate) resolution: Resolution,
}

pub(crate) enum Resolution {
    Loading,
    Resolved(Box<ResolvedOutfit>),
    /// No body could be loaded. The request stays, in case one comes.
    NoBody,
}

impl OutfitRequest {
    /// One that takes the place of `earlier` without cancelling the loads that both need.
    pub(crate) fn new(shape: AvatarShape, earlier: Option<Self>) -> Self {
        let refs = earlier.map(|earlier| earlier.refs.superseded()).unwrap_or_default();
        Self { shape, refs, resolution: Resolution::Loading }
    }

    pub(crate) fn resolved(&self) -> Option<&ResolvedOutfit> {
        if let Resolution::Resolved(outfit) = &self.resolution { Some(outfit) } else { None }
    }
}

/// What an avatar wears.
pub(crate) struct WornOutfit {
    pub(crate) shape: AvatarShape,
    pub(crate) outfit: Box<ResolvedOutfit>,
    pub(crate) refs: AssetRefs,
}

/// Marks an avatar that has appeared, and wears the items of its latest description.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Ready;

/// Marks an avatar from its [`Event::WaitingForRoom`](crate::Event::WaitingForRoom) until it is [`Ready`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WaitingForRoom;

/// The spring bones of one of the few avatars whose springs are simulated.
#[derive(Default)]
pub(crate) struct SpringState {
    /// One for each springy model that the avatar wears, so that changing another garment does not disturb it.
    pub(crate) springs: Vec<([AssetId; 2], Springs)>,
    /// The avatar's joints after this frame's step; empty before it.
    pub(crate) joints: Vec<JointMatrix>,
    /// The crowd's time at the last step.
    pub(crate) stepped_at: f64,
}
