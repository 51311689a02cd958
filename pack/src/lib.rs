//! Baked packs: wearables, bodies and clips in one file, with all the slow work of loading them done.
//!
//! A [`Baker`] writes a pack from any source, as `throng bake` does, and a [`PackSource`] reads it. This crate has no
//! importer, so a game that ships packs builds none.

mod bake;
mod index;
mod reader;
mod source;
mod values;
mod writer;

pub use bake::{BakeError, BakeReport, Baker};
pub use index::VERSION;
pub use source::PackSource;
