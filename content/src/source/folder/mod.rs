//! Items in a folder.

mod bundle;
mod entry;
mod index;
mod loose;
mod scan;
mod source;
mod tree;
mod zipped;

pub(super) use entry::{Entry, Shelf};
pub use source::FolderSource;
pub(super) use tree::Tree;
pub(super) use zipped::zipped_item;
