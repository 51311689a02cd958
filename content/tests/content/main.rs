//! Tests of the content crate through its public interface.

mod description;
mod gltf;
mod items;
#[cfg(feature = "server")]
mod server;
mod source;
mod support;
mod wardrobe;
