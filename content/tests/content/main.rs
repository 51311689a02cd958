//! Tests of the content crate through its public interface.

mod gltf;
mod support;
mod wardrobe;
