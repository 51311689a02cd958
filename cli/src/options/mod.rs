//! The options that several commands share, and what they open.

mod avatars;
mod backend;
mod content;
mod face;
mod style;
mod usage;
mod values;

pub(crate) use avatars::{AvatarOptions, ChosenAvatars};
pub(crate) use backend::BackendOptions;
pub(crate) use content::{Content, ContentOptions, Profiles, Subject};
pub(crate) use face::FaceOptions;
pub(crate) use style::StyleOption;
pub(crate) use usage::BadUsage;
pub(crate) use values::{parse_seconds, parse_size};
