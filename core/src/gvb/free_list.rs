//! The free regions of the buffer, indexed so that the first fit is found in logarithmic time.

use std::collections::BTreeMap;

/// Addresses are grouped in buckets of `1 << BUCKET_BITS` vertices, which keeps the tree small enough to stay in cache.
const BUCKET_BITS: u32 = 11;

/// Disjoint, non-adjacent, non-empty regions.
pub(super) struct FreeList {
    /// Start to length.
    regions: BTreeMap<u32, u32>,
    /// A segment tree with its root at 1. A leaf holds the longest region that starts in its bucket.
    longest: Vec<u32>,
}

impl FreeList {
    pub(super) fn new() -> Self {
        Self { regions: BTreeMap::new(), longest: vec![0; 2] }
    }

    pub(super) fn len(&self) -> usize {
        self.regions.len()
    }

    /// Every region as (start, length), in address order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        self.regions.iter().map(|(&start, &len)| (start, len))
    }

    /// The first region that starts at or after `address`.
    pub(super) fn next_from(&self, address: u32) -> Option<(u32, u32)> {
        self.regions.range(address..).next().map(|(&start, &len)| (start, len))
    }

    /// The highest region.
    pub(super) fn last(&self) -> Option<(u32, u32)> {
        self.regions.last_key_value().map(|(&start, &len)| (start, len))
    }

    /// Makes room in the index for addresses below `capacity`.
    pub(super) fn cover(&mut self, capacity: u32) {
        let leaves = ((capacity >> BUCKET_BITS) as usize + 1).next_power_of_two();
        if leaves > self.leaves() {
            self.longest = vec![0; 2 * leaves];
            for (start, len) in self.iter().collect::<Vec<_>>() {
                self.raise(start, len);
            }
        }
    }

    /// Takes `len` vertices from the front of the lowest region that is long enough.
    pub(super) fn take_first_fit(&mut self, len: u32) -> Option<u32> {
        if self.longest[1] < len {
            return None;
        }
        let mut node = 1;
        while node < self.leaves() {
            node = 2 * node + usize::from(self.longest[2 * node] < len);
        }
        let bucket_start = ((node - self.leaves()) as u32) << BUCKET_BITS;
        let (&start, &available) = self.regions.range(bucket_start..).find(|&(_, &available)| available >= len)?;
        self.regions.remove(&start);
        if available > len {
            self.insert(start + len, available - len);
        }
        self.recount(start);
        Some(start)
    }

    /// Adds a region, merging it with the free neighbour on either side.
    pub(super) fn give(&mut self, mut start: u32, mut len: u32) {
        let end = start + len;
        let after = self.regions.remove(&end);
        len += after.unwrap_or(0);
        if let Some((&before, &before_len)) = self.regions.range(..start).next_back()
            && before + before_len == start
        {
            (start, len) = (before, before_len + len);
        }
        self.insert(start, len);
        if after.is_some() {
            self.recount(end);
        }
    }

    /// Removes the region that starts at `start` and returns its length.
    pub(super) fn remove(&mut self, start: u32) -> Option<u32> {
        let len = self.regions.remove(&start)?;
        self.recount(start);
        Some(len)
    }

    fn leaves(&self) -> usize {
        self.longest.len() / 2
    }

    fn leaf(&self, address: u32) -> usize {
        self.leaves() + (address >> BUCKET_BITS) as usize
    }

    fn insert(&mut self, start: u32, len: u32) {
        self.regions.insert(start, len);
        self.raise(start, len);
    }

    fn raise(&mut self, start: u32, len: u32) {
        let mut node = self.leaf(start);
        while node > 0 && self.longest[node] < len {
            self.longest[node] = len;
            node /= 2;
        }
    }

    /// Brings the tree up to date after a region left the bucket of `address`.
    fn recount(&mut self, address: u32) {
        let first = address >> BUCKET_BITS << BUCKET_BITS;
        let bucket = self.regions.range(first..=first + ((1 << BUCKET_BITS) - 1));
        let mut longest = bucket.map(|(_, &len)| len).max().unwrap_or(0);
        let mut node = self.leaf(address);
        while node > 0 && self.longest[node] != longest {
            self.longest[node] = longest;
            longest = longest.max(self.longest[node ^ 1]);
            node /= 2;
        }
    }
}
