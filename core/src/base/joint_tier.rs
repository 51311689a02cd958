//! The two sets of joints that an avatar can be posed with.

/// Which of an avatar's joints were posed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u16)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum JointTier {
    /// All of them.
    #[default]
    Full,
    /// Only the large ones. Fingers and the like follow an ancestor rigidly.
    Reduced,
}
