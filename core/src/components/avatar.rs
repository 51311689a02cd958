//! What makes an entity an avatar, and what ends that.

use specs::{Component, DenseVecStorage, Entity, FlaggedStorage, NullStorage};

use crate::description::{AvatarShape, PbAvatarShape, Profile};

/// Names an avatar of one crowd or world. Once the avatar is removed the handle is refused for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Avatar(Entity);

impl Avatar {
    /// The entity that holds its components.
    pub fn entity(self) -> Entity {
        self.0
    }
}

impl From<Entity> for Avatar {
    fn from(entity: Entity) -> Self {
        Self(entity)
    }
}

/// One of the three components that make an entity an avatar. Of several, the first in this order counts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "it is only ever an argument")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Description {
    /// A player.
    Profile(Profile),
    /// A character that a scene controls.
    PbAvatarShape(PbAvatarShape),
    /// Only a look.
    AvatarShape(AvatarShape),
}

macro_rules! description {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Description {
            fn from(description: $kind) -> Self {
                Self::$kind(description)
            }
        }

        impl Component for $kind {
            type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
        }
    )*};
}

description!(Profile, PbAvatarShape, AvatarShape);

/// Has the clean-up system return all that an avatar holds, and delete its entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DeleteIntention;

impl Component for DeleteIntention {
    type Storage = NullStorage<Self>;
}
