//! Decentraland's descriptions of avatars and items, read into core's types.

mod categories;
mod color;
mod hash;
mod item;
mod manifest;
mod profile;
mod protobuf;
mod representation;
mod springs;

pub(crate) use hash::ContentHash;
pub(crate) use item::{NO_ITEM, parse_items, parse_looping};
pub(crate) use manifest::Manifest;
#[cfg(feature = "server")]
pub(crate) use profile::parse_served_profile;
pub use profile::{parse_profiles, read_profiles};
pub use protobuf::decode_avatar_shape;
pub(crate) use representation::Files;
