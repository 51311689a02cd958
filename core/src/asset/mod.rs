//! Assets, the builders that validate and prepare them, and where they come from.

mod emote;
mod error;
mod id;
mod joint_matrix;
mod limits;
mod material;
mod mesh;
mod model;
mod source;
mod texture;

pub use emote::{Emote, Prop};
pub use error::{AssetError, AssetErrorKind};
pub use id::AssetId;
pub(crate) use id::IdHasher;
pub use joint_matrix::{JointMatrix, MAX_JOINTS};
pub use limits::Limits;
pub use material::{AlphaMode, Face, Material, TextureMap, Tint};
pub(crate) use mesh::unpack_direction;
pub use mesh::{LEVEL_COUNT, Mesh, MeshBuilder, MeshVertex, level_error};
pub use model::{Model, ModelBuilder, ModelPart};
pub use source::{Asset, AssetSource, MemorySource};
pub(crate) use texture::srgb::SRGB;
pub use texture::{Texture, TextureBuilder, TextureEncoding, TextureRole};
