//! Small numbers that are handed out and taken back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Hands out the lowest free number, which keeps the tables indexed by them dense.
#[derive(Default)]
pub(crate) struct IdPool {
    end: u32,
    free: BinaryHeap<Reverse<u32>>,
}

impl IdPool {
    pub(crate) fn take(&mut self) -> u32 {
        self.free.pop().map(|Reverse(id)| id).unwrap_or_else(|| {
            self.end += 1;
            self.end - 1
        })
    }

    pub(crate) fn give(&mut self, id: u32) {
        self.free.push(Reverse(id));
    }

    pub(crate) fn in_use(&self) -> usize {
        self.end as usize - self.free.len()
    }
}
