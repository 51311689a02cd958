//! Why an asset could not be had.

use std::sync::Arc;

use super::printable;

/// What kind of thing went wrong with an asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
#[error("{asset}: {cause}")]
pub struct AssetError {
    asset: Arc<str>,
    kind: AssetErrorKind,
    cause: Arc<str>,
}

impl AssetError {
    /// An error about the file or item named `asset`. Control characters are escaped, so it is safe to print.
    pub fn new(asset: impl AsRef<str>, kind: AssetErrorKind, cause: impl AsRef<str>) -> Self {
        Self { asset: printable(asset.as_ref()).into(), kind, cause: printable(cause.as_ref()).into() }
    }

    /// An error of the kind [`AssetErrorKind::Invalid`].
    pub fn invalid(asset: impl AsRef<str>, cause: impl AsRef<str>) -> Self {
        Self::new(asset, AssetErrorKind::Invalid, cause)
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
        &self.cause
    }
}
