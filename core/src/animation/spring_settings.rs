//! How a chain of spring bones moves.

use glam::Vec3;

/// The physics of a wearable's spring bone, which the joints below it inherit.
///
/// Values out of range are clamped, and values that are not finite give way to the defaults.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    /// The same settings within their ranges, with gravity of unit length or none.
    pub(super) fn mended(self) -> Self {
        let default = Self::default();
        let within = |value: f32, default, most| if value.is_finite() { value.clamp(0.0, most) } else { default };
        let gravity =
            if self.gravity_direction.is_finite() { self.gravity_direction } else { default.gravity_direction };
        Self {
            stiffness: within(self.stiffness, default.stiffness, 4.0),
            drag: within(self.drag, default.drag, 1.0),
            gravity_power: within(self.gravity_power, default.gravity_power, 2.0),
            gravity_direction: gravity.as_dvec3().normalize_or_zero().as_vec3(),
        }
    }
}

impl Default for SpringSettings {
    fn default() -> Self {
        Self::new(2.0, 0.5, 0.0, Vec3::NEG_Y)
    }
}

/// One joint that swings, described in full, as VRM does. The joints below it inherit nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SpringLink {
    /// Its physics.
    pub settings: SpringSettings,
    /// The point that it aims at, in its own space.
    pub tail: Vec3,
    /// The tail's radius in collisions, in metres.
    pub hit_radius: f32,
    /// The numbers of the skeleton's [`Collider`](crate::Collider)s that it meets.
    pub colliders: Vec<usize>,
    /// A joint whose own motion does not make it swing.
    pub center: Option<usize>,
}

impl SpringLink {
    /// One that meets no colliders.
    pub fn new(settings: SpringSettings, tail: Vec3) -> Self {
        Self { settings, tail, hit_radius: 0.0, colliders: Vec::new(), center: None }
    }
}
