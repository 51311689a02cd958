//! An avatar's team colours and its highlight, as components.

use specs::{Component, DenseVecStorage, FlaggedStorage};

use crate::asset::Palette;
use crate::backend::Highlight;

impl Component for Palette {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}

impl Component for Highlight {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}
