//! How loading goes, and what has failed.

use crate::base::AssetError;
use crate::components::Avatar;
use crate::description::Urn;

/// Figures for a loading screen. What has failed counts as done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadProgress {
    /// The items that are pinned, and those that have been preloaded since none was last under way.
    pub items: usize,
    /// Those that have loaded or failed.
    pub items_done: usize,
    /// Those that have failed.
    pub items_failed: usize,
    /// The avatars.
    pub avatars: usize,
    /// Those that wear their latest outfit, and have the clips of their playback and layers.
    pub avatars_done: usize,
}

impl LoadProgress {
    /// From 0 to 1. The items count as much as the avatars, if there are both.
    pub fn share(&self) -> f32 {
        let counts =
            [(self.items_done, self.items), (self.avatars_done, self.avatars)].into_iter().filter(|it| it.1 > 0);
        let sum: f32 = counts.clone().map(|(done, all)| done as f32 / all as f32).sum();
        if self.is_done() { 1.0 } else { sum / counts.count() as f32 }
    }

    /// Whether nothing is left to wait for.
    pub fn is_done(&self) -> bool {
        (self.items_done, self.avatars_done) == (self.items, self.avatars)
    }
}

/// An item that cannot be had, and all who go without it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// The item.
    pub item: Urn,
    /// Why it failed.
    pub error: AssetError,
    /// Those who asked for it. There are none if it was only preloaded.
    pub avatars: Vec<Avatar>,
}
