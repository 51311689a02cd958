//! Assets, the builders that validate and prepare them, and where they come from.

mod emote;
mod loaded;
mod material;
mod memory_source;
mod mesh;
mod model;
mod source;
mod texture;
mod toon;

pub use emote::{Emote, Prop};
pub use loaded::Asset;
pub use material::{AlphaMode, Face, Material, Outline, TextureMap, Tint, Wrap};
pub use memory_source::MemorySource;
pub(crate) use mesh::Area;
pub use mesh::{LEVEL_COUNT, Mesh, MeshBuilder, MeshVertex, level_error};
pub(crate) use mesh::{unpack_direction, unpack_tangent};
pub use model::{Model, ModelBuilder, ModelPart};
pub use source::{AssetSource, ItemWatcher};
pub(crate) use texture::srgb::SRGB;
pub use texture::{Texture, TextureBuilder, TextureEncoding, TextureFilter, TextureRole};
pub use toon::Toon;
