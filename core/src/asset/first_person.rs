//! What a wearer sees of their own avatar.

/// Who sees a part of an avatar that is in [first person](crate::Visibility::FIRST_PERSON_BODY). The rules are VRM's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum FirstPerson {
    /// Everybody, but the wearer sees no triangle that the head moves.
    #[default]
    Auto,
    /// Everybody sees all of it.
    Both,
    /// Only the wearer.
    FirstPersonOnly,
    /// All but the wearer.
    ThirdPersonOnly,
}
