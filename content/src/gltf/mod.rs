//! glTF and GLB files into models. This only parses: core's builders validate, mend and prepare.

mod accessor;
mod armatures;
mod budget;
mod clips;
mod container;
mod document;
mod draco;
mod emote;
mod expressions;
mod expressions_schema;
mod face_clips;
mod geometry;
mod hierarchy;
mod import;
mod material_draft;
mod materials;
mod meshopt;
mod morphs;
mod mtoon;
mod mtoon_schema;
mod paint;
mod purpose;
mod schema;
mod skeleton;
mod textures;
mod uri;
mod vrm;

pub(crate) use clips::clip_names;
pub(crate) use document::Resolver;
pub(crate) use emote::EmoteClips;
pub(crate) use import::{import, import_emote};
pub(crate) use purpose::{Purpose, purpose};
