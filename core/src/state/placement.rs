//! Where an avatar is, and whether it may be seen.

use glam::Vec3;

use crate::components::{Transform, Visibility};

/// The transform with which an avatar is drawn: the last valid one that the host gave it.
#[derive(Clone, Copy, Debug, Default)]
pub struct WorldTransform(pub(crate) Transform);

impl WorldTransform {
    /// The transform.
    pub fn get(&self) -> Transform {
        self.0
    }

    /// Takes the host's, and returns whether that is valid. An avatar that has none is at the origin.
    #[inline]
    pub(crate) fn follow(&mut self, transform: Option<&Transform>) -> bool {
        let transform = transform.unwrap_or(&Transform::IDENTITY);
        *transform == self.0 || transform.checked().map(|checked| self.0 = checked).is_some()
    }
}

/// A sphere that holds an avatar in any pose that its clips can give.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoundingSphere {
    pub(crate) center: Vec3,
    pub(crate) radius: f32,
    /// The distance from its origin to its farthest vertex in the GVB, before it is scaled.
    pub(crate) reach: f32,
    /// The most that its clips enlarge any joint.
    pub(crate) growth: f32,
    /// The pixels that one of its own metres counts as in deciding whether it is far.
    pub(crate) apparent: f32,
}

impl BoundingSphere {
    /// Its middle, from the avatar's position along the world's axes.
    pub fn center(&self) -> Vec3 {
        self.center
    }

    /// Its radius in metres; zero until the avatar is dressed.
    pub fn radius(&self) -> f32 {
        self.radius
    }
}

/// Whether any view may see an avatar.
#[derive(Clone, Copy, Debug, Default)]
pub struct Culling {
    pub(crate) visibility: Visibility,
    pub(crate) may_be_seen: bool,
    /// A modifier may put it anywhere, so only its pose tells.
    pub(crate) is_unbounded: bool,
    pub(crate) is_highlighted: bool,
    /// How much of it, in 256ths, has still to take its hologram's place.
    pub(crate) veil: u8,
    /// Which of its components were invalid in the last frame: transform, motion.
    pub(crate) was_invalid: [bool; 2],
}

impl Culling {
    /// If this is false no view draws the avatar. It is true for some that are just out of sight, and for far ones
    /// that only the backend culls.
    pub fn may_be_seen(&self) -> bool {
        self.may_be_seen
    }
}
