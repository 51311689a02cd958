//! Tests of the content crate through its public interface.

#[cfg(target_os = "linux")]
mod caps;
mod description;
mod gltf;
mod items;
#[cfg(feature = "server")]
mod server;
mod source;
mod support;
mod wardrobe;

#[global_allocator]
static ALLOCATOR: throng_test_kit::CountingAllocator = throng_test_kit::CountingAllocator;
