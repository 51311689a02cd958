//! Why an asset could not be had.

use std::sync::Arc;

use super::printable::printable;

/// What kind of thing went wrong with an asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum AssetErrorKind {
    /// No source has it.
    NotFound,
    /// It breaks the rules of its format.
    Invalid,
    /// It needs a feature that Throng lacks.
    Unsupported,
    /// It is past one of the [`Limits`](crate::Limits).
    OverLimit,
    /// It could not be read or fetched; trying again later may work.
    Unavailable,
    /// It has no representation for the body shape, or cannot be fitted to the body.
    Unfit,
}

/// An asset that could not be had: which one, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{asset}: {}", self.cause())]
pub struct AssetError {
    asset: Arc<str>,
    kind: AssetErrorKind,
    cause: Option<Arc<str>>,
}

impl AssetError {
    /// An error about the file or item named `asset`. Control characters are escaped, so it is safe to print.
    pub fn new(asset: impl AsRef<str>, kind: AssetErrorKind, cause: impl AsRef<str>) -> Self {
        Self { asset: printable(asset.as_ref()).into(), kind, cause: Some(printable(cause.as_ref()).into()) }
    }

    /// An error of the kind [`AssetErrorKind::Invalid`].
    pub fn invalid(asset: impl AsRef<str>, cause: impl AsRef<str>) -> Self {
        Self::new(asset, AssetErrorKind::Invalid, cause)
    }

    /// An error of the kind [`AssetErrorKind::NotFound`], from a source that has nothing to add.
    pub fn not_found(asset: impl AsRef<str>) -> Self {
        Self { asset: printable(asset.as_ref()).into(), kind: AssetErrorKind::NotFound, cause: None }
    }

    /// Refuses the asset if it has more of something, such as "vertices", than the limit allows.
    pub fn check_limit(asset: &str, what: &str, count: usize, limit: usize) -> Result<(), Self> {
        if count > limit {
            return Err(Self::new(asset, AssetErrorKind::OverLimit, format!("{count} {what}; the limit is {limit}")));
        }
        Ok(())
    }

    /// The name of the file or item.
    pub fn asset(&self) -> &str {
        &self.asset
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> AssetErrorKind {
        self.kind
    }

    /// The cause, in plain words.
    pub fn cause(&self) -> &str {
        self.cause.as_deref().unwrap_or("no source has it")
    }

    /// Whether it says more than [`AssetError::not_found`] does.
    pub fn has_cause(&self) -> bool {
        self.cause.is_some()
    }
}
