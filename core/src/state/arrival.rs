//! An avatar from when it joins until it has taken its hologram's place.

use crate::description::BodyShape;

/// An outfit that is there within this many seconds needs no hologram.
const PATIENCE: f32 = 0.15;
const FADE_IN_SECONDS: f32 = 0.2;
const CROSS_FADE_SECONDS: f32 = 0.35;

pub(crate) struct Arrival {
    pub(crate) shape: BodyShape,
    waited: f32,
    /// How far the hologram, and then the avatar, have faded in.
    hologram: f32,
    revealed: f32,
}

impl Arrival {
    pub(crate) fn new(shape: BodyShape) -> Self {
        Self { shape, waited: 0.0, hologram: 0.0, revealed: 0.0 }
    }

    pub(crate) fn wants_hologram(&self) -> bool {
        self.waited > PATIENCE
    }

    pub(crate) fn wait(&mut self, dt: f32, has_hologram: bool) {
        self.waited += dt;
        if has_hologram && self.wants_hologram() {
            self.hologram = (self.hologram + dt / FADE_IN_SECONDS).min(1.0);
        }
    }

    /// Returns the share of the dressed avatar that is still hidden. One that is dressed in a pause shows at once.
    pub(crate) fn reveal(&mut self, dt: f32) -> f32 {
        let is_at_once = self.hologram == 0.0 || dt == 0.0 && self.revealed == 0.0;
        self.revealed = if is_at_once { 1.0 } else { (self.revealed + dt / CROSS_FADE_SECONDS).min(1.0) };
        1.0 - self.revealed
    }

    pub(crate) fn hologram_opacity(&self) -> f32 {
        self.hologram.min(1.0 - self.revealed)
    }
}
