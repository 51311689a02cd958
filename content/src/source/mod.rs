//! Places where items come from, and what they share.

mod builtin;
mod chain;
mod file;
mod folder;
mod load;
mod random;

pub use builtin::BuiltinSource;
pub use chain::ChainSource;
pub use file::FileSource;
pub use folder::FolderSource;
#[cfg(feature = "server")]
pub(crate) use load::{FileStore, files_for, load};
pub use random::RandomOutfits;

use throng_core::{AssetError, AssetErrorKind, Urn};

fn not_found(urn: &Urn, cause: impl AsRef<str>) -> AssetError {
    AssetError::new(urn, AssetErrorKind::NotFound, cause)
}

/// The cause when there is nothing more to say. In a chain, any other source's account replaces it.
const NO_SOURCE: &str = "no source has it";

fn no_source(urn: &Urn) -> AssetError {
    not_found(urn, NO_SOURCE)
}
