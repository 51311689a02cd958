//! Reasons not to draw an avatar.

use glam::{DVec3, Quat, Vec3};
use specs::{Component, DenseVecStorage, FlaggedStorage};

use super::Avatar;

/// Reasons not to draw an avatar. Its clocks, events and queries go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Visibility {
    /// No view draws it.
    pub hidden: bool,
    /// The first colour view does not draw it. Shadows and mirrors do.
    pub first_person: bool,
    /// The first colour view draws what its wearer sees from inside: all but the head, or what a VRM's author chose.
    pub first_person_body: bool,
    /// The user has blocked this person: no view draws them, and they play no emote.
    pub blocked: bool,
    /// The scene has banned this person, with the same effect as `blocked`.
    pub banned: bool,
    /// No depth-only view draws it.
    pub no_shadow: bool,
    /// A bit for each layer that it is on: at first only the lowest. A view draws it if they
    /// [share one](crate::View::on_layers).
    pub layers: u32,
}

impl Default for Visibility {
    fn default() -> Self {
        Self::SHOWN
    }
}

impl Visibility {
    /// No flag set.
    pub const SHOWN: Self = Self {
        hidden: false,
        first_person: false,
        first_person_body: false,
        blocked: false,
        banned: false,
        no_shadow: false,
        layers: 1,
    };
    /// Only `hidden`.
    pub const HIDDEN: Self = Self { hidden: true, ..Self::SHOWN };
    /// Only `first_person`.
    pub const FIRST_PERSON: Self = Self { first_person: true, ..Self::SHOWN };
    /// Only `first_person_body`.
    pub const FIRST_PERSON_BODY: Self = Self { first_person_body: true, ..Self::SHOWN };
    /// Only `blocked`.
    pub const BLOCKED: Self = Self { blocked: true, ..Self::SHOWN };
    /// Only `banned`.
    pub const BANNED: Self = Self { banned: true, ..Self::SHOWN };

    pub(crate) fn is_silenced(self) -> bool {
        self.blocked || self.banned
    }

    pub(crate) fn is_hidden(self) -> bool {
        self.hidden || self.is_silenced()
    }
}

impl Component for Visibility {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}

/// A box that hides the avatars whose positions are in it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HidingArea {
    /// Its middle, in the world.
    pub center: DVec3,
    /// Its full extent along its own axes, in metres.
    pub size: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Avatars that it does not hide.
    pub excluded: Vec<Avatar>,
}

impl HidingArea {
    /// An unrotated box that hides everybody in it.
    pub fn new(center: DVec3, size: Vec3) -> Self {
        Self { center, size, rotation: Quat::IDENTITY, excluded: Vec::new() }
    }

    /// The same with another rotation.
    #[must_use]
    pub fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same, sparing these avatars.
    #[must_use]
    pub fn excluding(self, avatars: impl IntoIterator<Item = Avatar>) -> Self {
        Self { excluded: avatars.into_iter().collect(), ..self }
    }

    /// Whether its side may be within so many metres of a position.
    pub(crate) fn is_near(&self, position: DVec3, metres: f32) -> bool {
        let local = self.rotation.conjugate() * (position - self.center).as_vec3();
        (local.abs() - self.size / 2.0).max_element().abs() <= metres
    }

    pub(crate) fn hides(&self, avatar: Avatar, position: DVec3) -> bool {
        let local = self.rotation.conjugate() * (position - self.center).as_vec3();
        local.abs().cmple(self.size / 2.0).all() && !self.excluded.contains(&avatar)
    }
}
