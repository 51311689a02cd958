//! Point and spot lights.

use std::f32::consts::PI;

use glam::{DVec3, Vec3};

/// A point or spot light. It casts no shadow, and has the same step from light to shade as the sun.
///
/// It falls off as glTF's lights do: at a distance `d` it gives `color × (1 − (d / range)⁴) / d²`, with `d` taken as at
/// least half a metre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// In the world.
    pub position: DVec3,
    /// What it multiplies a surface's colour by a metre away, in linear light.
    pub color: Vec3,
    /// The metres at which it ends.
    pub range: f32,
    /// Where a spot light points. Its length is ignored.
    pub direction: Vec3,
    /// The angles from that direction, in radians, at which it begins to fade and is gone. Both are π for a point light.
    pub cone: [f32; 2],
}

impl Light {
    /// The most that light one view. Past that, those nearest to its eye do.
    pub const MAX: usize = 1024;

    /// A light that shines all round.
    pub fn point(position: DVec3, color: Vec3, range: f32) -> Self {
        Self { position, color, range, direction: Vec3::NEG_Y, cone: [PI; 2] }
    }

    /// The same as a spot light, which fades from the `inner` to the `outer` angle.
    #[must_use]
    pub fn towards(self, direction: Vec3, inner: f32, outer: f32) -> Self {
        Self { direction, cone: [inner, outer], ..self }
    }

    /// Whether its numbers are finite, its range is positive, and it has a direction. Others are ignored.
    pub fn is_valid(&self) -> bool {
        self.position.is_finite()
            && self.color.is_finite()
            && (1e-6..1e9).contains(&self.range)
            && self.direction.try_normalize().is_some()
            && self.cone.iter().all(|angle| (0.0..=PI).contains(angle))
    }
}
