//! What keeps avatars from moving in unison.

use glam::DVec3;
use specs::{Component, DenseVecStorage, FlaggedStorage};

use crate::description::AvatarShape;

/// Where in its idling and its steps an avatar begins. Setting it again begins them again.
///
/// Without one, an avatar has a seed made of the place where it joined the crowd, and its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Seed(pub u64);

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

impl Seed {
    pub(crate) fn of(position: DVec3, shape: &AvatarShape) -> Self {
        let colors =
            [shape.skin_color, shape.hair_color, shape.eye_color].into_iter().flat_map(|it| [it.r, it.g, it.b]);
        // Adding zero makes the two zeros one.
        let words = position.to_array().into_iter().chain(colors.map(f64::from)).map(|it| (it + 0.0).to_bits());
        let stir = |hash: u64| (hash ^ hash >> 32).wrapping_mul(GOLDEN_RATIO);
        Self(words.fold(0, |hash, word| stir(stir(hash ^ word))))
    }

    /// From 0 to 1. Those of any run of seeds lie evenly.
    pub(crate) fn phase(self) -> f32 {
        (self.0.wrapping_mul(GOLDEN_RATIO) >> 40) as f32 / (1 << 24) as f32
    }
}

impl Component for Seed {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}
