//! The allocator of the Global Vertex Buffer. It deals in vertex addresses and never touches vertices: whoever
//! rents a region that moves has it skinned again.

mod allocator;
mod free_list;
#[cfg(test)]
mod tests;

pub(crate) use allocator::{GvbAllocator, Move};
