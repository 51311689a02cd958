//! Items in a folder.

mod entry;
mod index;
mod loose;
mod scan;
mod source;
mod tree;

pub(super) use entry::{Entry, Shelf};
pub use source::FolderSource;
pub(super) use tree::Tree;
