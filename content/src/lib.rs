//! glTF, images, Decentraland formats and asset sources for Throng.

mod files;
mod json_size;
mod weak_cache;
