//! Bevy's render layers, which have no limit, as Throng's 32.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

/// The layer that each bit stands for, in the order that they were met.
#[derive(Resource)]
pub(crate) struct LayerBits(Vec<usize>);

impl Default for LayerBits {
    fn default() -> Self {
        Self(vec![0])
    }
}

impl LayerBits {
    pub(crate) fn mask(&mut self, layers: Option<&RenderLayers>) -> u32 {
        layers.map_or(1, |layers| layers.iter().fold(0, |mask, layer| mask | 1 << self.bit(layer)))
    }

    fn bit(&mut self, layer: usize) -> usize {
        self.0.iter().position(|&known| known == layer).unwrap_or_else(|| {
            if self.0.len() < 32 {
                self.0.push(layer);
            } else {
                warn_once!("avatars, cameras and lights use more than 32 render layers; the rest count as one");
            }
            self.0.len() - 1
        })
    }
}
