//! Decentraland's descriptions of avatars and items, read into core's types.

mod hash;
mod item;
mod json;
mod manifest;
mod profile;
mod protobuf;
mod springs;
mod text;

pub(crate) use hash::ContentHash;
pub(crate) use item::{parse_items, parse_looping};
pub(crate) use json::Document;
pub(crate) use manifest::{Files, Manifest, file_key};
pub use profile::{parse_profiles, read_profiles};
pub use protobuf::decode_avatar_shape;
pub(crate) use springs::SpringModels;

/// The most avatars or items in one file, and entries in one list or object. An entry in memory is far larger than the shortest one in JSON.
const MAX_ENTRIES: usize = 250_000;
