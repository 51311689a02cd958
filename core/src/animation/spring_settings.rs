//! How a chain of spring bones moves.

use glam::Vec3;

/// The physics of a wearable's spring bone, which the joints below it inherit.
///
/// Values out of range are clamped, and values that are not finite give way to the defaults.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpringSettings {
    /// The pull towards the rest direction, from 0 to 4. The default is 2.
    pub stiffness: f32,
    /// The share of velocity lost every 1/60 s, from 0 to 1. The default is 0.5.
    pub drag: f32,
    /// The strength of gravity, from 0 to 2. The default is 0.
    pub gravity_power: f32,
    /// The direction of gravity in world space; its length is ignored. The default is down.
    pub gravity_direction: Vec3,
}

impl SpringSettings {
    /// Settings with every value given.
    pub const fn new(stiffness: f32, drag: f32, gravity_power: f32, gravity_direction: Vec3) -> Self {
        Self { stiffness, drag, gravity_power, gravity_direction }
    }
}

impl Default for SpringSettings {
    fn default() -> Self {
        Self::new(2.0, 0.5, 0.0, Vec3::NEG_Y)
    }
}
