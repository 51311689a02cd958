//! glTF, BVH, images, Decentraland formats and asset sources for Throng.

mod archive;
mod builtin;
mod bvh;
mod description;
mod files;
mod gltf;
mod image;
mod importer;
mod json;
mod ktx2;
mod lock;
#[cfg(feature = "server")]
mod server;
mod source;
mod weak_cache;

pub use description::{decode_avatar_shape, parse_profiles, read_profiles};
#[doc(hidden)]
pub use files::find_file;
pub use importer::Importer;
#[cfg(feature = "server")]
pub use server::{ServerBuilder, ServerSource, is_wallet_address};
pub use source::{BuiltinSource, FileSource, FolderSource};
pub use throng_core::{ChainSource, RandomOutfits};
