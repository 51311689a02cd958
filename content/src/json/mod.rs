//! JSON from strangers and from people's editors, read with serde.

mod bounds;
mod document;
mod fields;
mod values;

pub(crate) use bounds::Bounds;
pub(crate) use document::{Document, MAX_ENTRIES, Raw, is_list, is_object};
pub(crate) use fields::Fields;
pub(crate) use values::{Flag, Label, Names, Number, Parsed, label};
