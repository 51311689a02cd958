//! The version of saved state.

/// It comes first in what is stored, so that state from a later release is refused for that reason.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "u32", into = "u32"))]
pub(crate) struct Version;

impl Version {
    pub(super) const NUMBER: u32 = 1;
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        Version::NUMBER
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            Self::NUMBER => Ok(Self),
            _ => Err(format!(
                "the state is of version {number}, and this release of Throng reads version {}",
                Self::NUMBER
            )),
        }
    }
}
