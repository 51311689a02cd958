//! Packs through their public interface.

mod baking;
mod damage;
mod kit;
mod replay;
mod sample;

#[global_allocator]
static ALLOCATOR: throng_test_kit::CountingAllocator = throng_test_kit::CountingAllocator;
