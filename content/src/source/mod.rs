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
