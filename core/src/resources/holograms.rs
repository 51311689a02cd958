//! The bare bodies that stand in for avatars that are loading.
//!
//! All holograms of one body shape and level are instances of one avatar, so a crowd of them costs no memory or posing.

use std::collections::BTreeMap;

use crate::animation::Animator;
use crate::backend::AvatarSlot;
use crate::description::BodyShape;
use crate::loading::{AssetRefs, ResolvedOutfit};

#[derive(Default)]
pub(crate) struct Holograms {
    /// By body shape.
    pub(crate) figures: [Figure; BodyShape::ALL.len()],
    pub(crate) shown: Vec<Hologram>,
}

#[derive(Default)]
pub(crate) struct Figure {
    pub(crate) refs: AssetRefs,
    pub(crate) outfit: Option<ResolvedOutfit>,
    pub(crate) animator: Animator,
    /// By level.
    pub(crate) slots: BTreeMap<u8, AvatarSlot>,
}

pub(crate) struct Hologram {
    /// The index of the entity that it stands in for.
    pub(crate) index: usize,
    pub(crate) shape: BodyShape,
    pub(crate) level: u8,
    pub(crate) opacity: f32,
}
