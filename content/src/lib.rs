//! glTF, images, Decentraland formats and asset sources for Throng.

mod files;
mod gltf;
mod image;
mod importer;
mod json_size;
mod weak_cache;

pub use importer::Importer;
