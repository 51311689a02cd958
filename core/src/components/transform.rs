//! Where an avatar is and how it moves.

use glam::{DAffine3, DVec3, Quat, Vec2, Vec3};
use specs::Component;

use super::watched::WatchedStorage;
use crate::animation::Movement;

/// Positions past this many metres from the origin have no useful precision left.
const MAX_POSITION: f64 = 1e15;
/// Bounds a scale or a speed, so that nothing computed from it overflows an `f32`.
const MAX_MAGNITUDE: f32 = 1e9;

/// Where an avatar stands in the world. Its feet are at `position`, and unrotated it faces +Z.
///
/// A host may write it from a parallel join. An invalid value is reported
/// as [`Event::InvalidInput`](crate::Event::InvalidInput), and the last valid one stays in force.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Transform {
    /// In metres; at most 10¹⁵ on each axis.
    pub position: DVec3,
    /// Any finite quaternion but zero; it is normalised.
    pub rotation: Quat,
    /// A uniform scale, from 0 to 10⁹.
    pub scale: f32,
}

impl Transform {
    /// At the origin, unrotated and unscaled.
    pub const IDENTITY: Self = Self::at(DVec3::ZERO);

    /// At `position`, unrotated and unscaled.
    pub const fn at(position: DVec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, scale: 1.0 }
    }

    /// The same with another rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same with another scale.
    #[must_use]
    pub const fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// The matrix from the avatar's space to the world's.
    pub fn to_affine(&self) -> DAffine3 {
        let scale = DVec3::splat(self.scale.into());
        DAffine3::from_scale_rotation_translation(scale, self.rotation.as_dquat(), self.position)
    }

    /// A way along the avatar's own X and Z, in the world.
    pub(crate) fn way(&self, along: Vec2) -> DVec3 {
        (self.rotation * Vec3::new(along.x, 0.0, along.y) * self.scale).as_dvec3()
    }

    /// The same with a unit rotation, or `None` if it is not valid.
    pub(crate) fn checked(self) -> Option<Self> {
        let wide = self.rotation.as_dquat();
        let length_squared = wide.length_squared();
        let valid = self.position.abs().cmple(DVec3::splat(MAX_POSITION)).all()
            && (0.0..=MAX_MAGNITUDE).contains(&self.scale)
            && length_squared.is_normal();
        let is_unit = (length_squared - 1.0).abs() < 1e-6;
        valid.then(|| if is_unit { self } else { self.with_rotation(wide.normalize().as_quat()) })
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Component for Transform {
    type Storage = WatchedStorage<Self>;
}

/// How an avatar moves, which picks its gait and paces its steps. It does not change the [`Transform`].
///
/// Without one, or with an invalid one, an avatar stands still on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Motion {
    /// In world space, in metres a second; at most 10⁹ on each axis.
    pub velocity: Vec3,
    /// Whether its feet are on something.
    pub grounded: bool,
}

impl Motion {
    /// Standing on the ground.
    pub const STILL: Self = Self::new(Vec3::ZERO, true);

    /// Moving at `velocity`, on the ground or through the air.
    pub const fn new(velocity: Vec3, grounded: bool) -> Self {
        Self { velocity, grounded }
    }

    pub(crate) fn checked(self) -> Option<Self> {
        self.velocity.abs().cmple(Vec3::splat(MAX_MAGNITUDE)).all().then_some(self)
    }

    /// What the locomotion of an avatar with this transform needs of it, or `None` if it is not valid.
    #[inline]
    pub(crate) fn movement(self, transform: &Transform) -> Option<Movement> {
        let Self { velocity, grounded } = self.checked()?;
        let mut movement = Movement { vertical_speed: velocity.y, grounded, ..Movement::STILL };
        if velocity.x != 0.0 || velocity.z != 0.0 {
            let own = transform.rotation.conjugate() * velocity.with_y(0.0);
            movement.velocity = Vec2::new(own.x, own.z) / transform.scale.max(1e-3);
            movement.speed = movement.velocity.length();
        }
        Some(movement)
    }
}

impl Default for Motion {
    fn default() -> Self {
        Self::STILL
    }
}

impl Component for Motion {
    type Storage = WatchedStorage<Self>;
}
