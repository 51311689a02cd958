//! Assets, the builders that validate and prepare them, and where they come from.

mod chain_source;
mod emote;
mod expression;
mod first_person;
mod licence;
mod loaded;
mod look_at;
mod material;
mod memory_source;
mod mesh;
mod model;
mod morph_names;
mod paint;
#[cfg(feature = "serde")]
mod prepared;
#[cfg(feature = "serde")]
mod shelves;
mod source;
#[cfg(feature = "serde")]
mod stored_material;
mod texture;
mod toon;

pub use chain_source::ChainSource;
pub use emote::{Emote, Prop};
pub(crate) use expression::LOOKS;
pub use expression::{Expression, ExpressionBind, ExpressionOverride, MaterialColor};
pub use first_person::FirstPerson;
pub use licence::{Licence, LicenceUse};
pub use loaded::Asset;
pub use look_at::{GazeRange, LookAt};
pub use material::{AlphaMode, Face, Material, Outline, TextureMap, Tint, Wrap};
pub use memory_source::MemorySource;
pub(crate) use mesh::Area;
pub use mesh::{FAR_LEVEL, LEVEL_COUNT, Mesh, MeshBuilder, MeshVertex, MorphDelta, Morphs, level_error};
pub(crate) use mesh::{unpack_direction, unpack_tangent};
pub use model::{Model, ModelBuilder, ModelPart};
pub use morph_names::MorphNames;
pub use paint::{Paint, Palette, Print};
#[cfg(feature = "serde")]
pub use prepared::PreparedAsset;
pub use source::{AssetSource, ItemWatcher};
#[cfg(feature = "serde")]
pub use texture::TextureLayout;
pub(crate) use texture::srgb::SRGB;
pub use texture::{Texture, TextureBuilder, TextureEncoding, TextureFilter, TextureRole};
pub use toon::Toon;
