//! What the tests of Throng's crates share.

mod memory;
mod needs;

pub use memory::{CountingAllocator, allocations, live_bytes, peak_bytes};
pub use needs::{corpus, or_skip};
