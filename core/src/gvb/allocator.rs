//! Renting, compacting, growing and shrinking.

use std::ops::Range;

use foldhash::HashMap;

use super::free_list::FreeList;

/// Past this many vertices, one in [`KEPT_FREE`] is never rented. In a full buffer each new region would move all others.
const SMALL_BUFFER: u32 = 1 << 20;
const KEPT_FREE: u32 = 32;

/// A region that compaction gave a new address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) tenant: u32,
    pub(crate) from: u32,
    pub(crate) to: u32,
}

#[derive(Clone, Copy)]
struct Lease {
    len: u32,
    tenant: u32,
}

/// Rents regions first-fit. When none fits it compacts, then grows up to its budget, then reports that it is full.
pub(crate) struct GvbAllocator {
    capacity: u32,
    /// What it starts with, and shrinks back to.
    least_capacity: u32,
    budget: u32,
    used: u32,
    free: FreeList,
    leases: HashMap<u32, Lease>,
    /// Where an unfinished compaction goes on. Starting at the bottom each frame would never reach the top of a
    /// busy buffer.
    sweep: Option<u32>,
}

impl GvbAllocator {
    pub(crate) fn new(capacity: u32, budget: u32) -> Self {
        let (free, leases) = (FreeList::new(), HashMap::default());
        let mut allocator = Self { capacity: 0, least_capacity: capacity, budget, used: 0, free, leases, sweep: None };
        allocator.grow_to(capacity.min(budget));
        allocator
    }

    pub(crate) fn capacity(&self) -> u32 {
        self.capacity
    }

    pub(crate) fn used(&self) -> u32 {
        self.used
    }

    /// How many more vertices can be rented, in regions of any size.
    pub(crate) fn room(&self) -> u32 {
        self.rentable().saturating_sub(self.used)
    }

    /// How many vertices must be given back, since the budget was lowered.
    pub(crate) fn excess(&self) -> u32 {
        self.used.saturating_sub(self.rentable())
    }

    /// The most vertices that are rented at once.
    pub(crate) fn rentable(&self) -> u32 {
        self.budget - self.budget.saturating_sub(SMALL_BUFFER) / KEPT_FREE
    }

    pub(crate) fn rented_regions(&self) -> usize {
        self.leases.len()
    }

    pub(crate) fn free_region_count(&self) -> usize {
        self.free.len()
    }

    pub(crate) fn free_regions(&self) -> impl Iterator<Item = Range<u32>> {
        self.free.iter().map(|(start, len)| start..start + len)
    }

    /// Changes the limit on the capacity. A buffer that is past it [shrinks](Self::shrink) when it can.
    pub(crate) fn set_budget(&mut self, budget: u32) {
        self.budget = budget;
    }

    /// Returns the region's start, or `None` if the buffer cannot grow to hold it. Regions that had to make way are
    /// added to `moves`, in order. An empty region starts at 0 and takes no space.
    pub(crate) fn rent(&mut self, len: u32, tenant: u32, moves: &mut Vec<Move>) -> Option<u32> {
        if len == 0 {
            return Some(0);
        }
        if len > self.capacity.max(self.budget) - self.used {
            return None;
        }
        let start = self.free.take_first_fit(len).or_else(|| self.make_room(len, moves))?;
        self.leases.insert(start, Lease { len, tenant });
        self.used += len;
        Some(start)
    }

    /// Rents several regions from the first free one that holds them all, if any does. Returns where they start.
    pub(crate) fn rent_side_by_side(&mut self, lens: impl Iterator<Item = u32> + Clone, tenant: u32) -> Option<u32> {
        let total = lens.clone().try_fold(0, u32::checked_add).filter(|&total| total > 0)?;
        let start = self.free.take_first_fit(total)?;
        let mut next = start;
        for len in lens.filter(|&len| len > 0) {
            self.leases.insert(next, Lease { len, tenant });
            next += len;
        }
        self.used += total;
        Some(start)
    }

    /// Takes back regions, each given as its start and length.
    pub(crate) fn release(&mut self, regions: impl IntoIterator<Item = (u32, u32)>) {
        // Neighbours are joined first, which spares the free list most of its work.
        let mut run = 0..0;
        for (start, len) in regions.into_iter().filter(|&(_, len)| len > 0) {
            let lease = self.leases.remove(&start);
            assert_eq!(lease.map(|lease| lease.len), Some(len), "the region at {start} is not rented");
            if start != run.end {
                self.give_back(std::mem::replace(&mut run, start..start));
            }
            run.end += len;
        }
        self.give_back(run);
    }

    fn give_back(&mut self, run: Range<u32>) {
        if !run.is_empty() {
            self.used -= run.end - run.start;
            self.free.give(run.start, run.end - run.start);
        }
    }

    /// Slides at most `max_moves` regions down. A sweep begins at `threshold` free regions and goes on, over as many
    /// calls as it takes, to the top of the buffer.
    pub(crate) fn defragment(&mut self, threshold: usize, max_moves: usize, moves: &mut Vec<Move>) {
        if self.sweep.is_none() && self.free.len() >= threshold {
            self.sweep = Some(0);
        }
        if let Some(from) = self.sweep {
            self.sweep = self.slide(from, max_moves, u32::MAX, moves);
        }
    }

    /// Gives up the top of a buffer that is past its budget or three-quarters empty. If regions are in the way, it
    /// begins a sweep, and is to be called again after each [`Self::defragment`].
    pub(crate) fn shrink(&mut self) {
        let is_sparse = self.used < self.capacity / 4;
        let wanted = if is_sparse { self.least_capacity.max(2 * self.used) } else { self.capacity }.min(self.budget);
        if wanted >= self.capacity || self.used > wanted {
            return;
        }
        let top = self.free.last().filter(|&(start, len)| start + len == self.capacity).map(|(start, _)| start);
        // In a busy buffer new holes open behind each sweep, so one that has ended must be enough.
        match top.filter(|&top| top <= wanted || self.sweep.is_none() && top - wanted < (self.capacity - wanted) / 2) {
            Some(top) => {
                self.free.remove(top);
                self.capacity = wanted.max(top);
                if top < self.capacity {
                    self.free.give(top, self.capacity - top);
                }
            }
            None => self.sweep = self.sweep.or(Some(0)),
        }
    }

    /// The first hole from which compaction gathers `len` free vertices without moving many times as much, or else
    /// the one from which it moves least.
    fn cheap_hole(&self, len: u32) -> u32 {
        let (mut ahead, mut gathered, mut end, mut best) = (self.free.iter(), 0, 0, (u32::MAX, 0));
        for (start, hole) in self.free.iter() {
            while gathered < len {
                let Some((next, next_len)) = ahead.next() else { return best.1 };
                (gathered, end) = (gathered + next_len, next + next_len);
            }
            let moved = end - start - gathered;
            if moved / (2 * KEPT_FREE) <= len {
                return start;
            }
            (best, gathered) = (best.min((moved, start)), gathered - hole);
        }
        best.1
    }

    fn make_room(&mut self, len: u32, moves: &mut Vec<Move>) -> Option<u32> {
        // In a nearly full buffer, compaction would move almost everything and buy little time.
        let needed = u64::from(self.used) + u64::from(len);
        if needed * 8 > u64::from(self.capacity) * 7 {
            let wanted = (u64::from(self.capacity) * 3 / 2).max(needed * 5 / 4);
            self.grow_to(wanted.min(u64::from(self.budget)) as u32);
        }
        self.free.take_first_fit(len).or_else(|| {
            self.slide(self.cheap_hole(len), usize::MAX, len, moves);
            self.free.take_first_fit(len)
        })
    }

    fn grow_to(&mut self, capacity: u32) {
        if capacity > self.capacity {
            self.free.cover(capacity);
            self.free.give(self.capacity, capacity - self.capacity);
            self.capacity = capacity;
        }
    }

    /// Carries the first hole at or after `from` upwards, where it swallows the holes it meets, until it is
    /// `wanted` long or the moves are spent. Returns where it stopped, or `None` at the top.
    fn slide(&mut self, from: u32, max_moves: usize, wanted: u32, moves: &mut Vec<Move>) -> Option<u32> {
        let (mut hole, mut hole_len) = self.free.next_from(from)?;
        self.free.remove(hole);
        for _ in 0..max_moves {
            if hole_len >= wanted {
                break;
            }
            let Some(lease) = self.leases.remove(&(hole + hole_len)) else { break };
            self.leases.insert(hole, lease);
            moves.push(Move { tenant: lease.tenant, from: hole + hole_len, to: hole });
            hole += lease.len;
            hole_len += self.free.remove(hole + hole_len).unwrap_or(0);
        }
        self.free.give(hole, hole_len);
        (hole + hole_len < self.capacity).then_some(hole)
    }
}
