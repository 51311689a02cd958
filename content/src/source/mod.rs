//! Places where items come from, and what they share.

mod builtin;
mod file;
mod folder;
mod load;

pub use builtin::BuiltinSource;
pub use file::FileSource;
pub use folder::FolderSource;
#[cfg(feature = "server")]
pub(crate) use load::{FileStore, files_for, load};
