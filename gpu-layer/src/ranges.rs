//! A best-fit allocator of ranges.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Hands out ranges from zero up, and fills the holes first.
#[derive(Default)]
pub(crate) struct Ranges {
    end: u32,
    used: u32,
    hole_lengths: BTreeMap<u32, u32>,
    holes_by_length: BTreeSet<(u32, u32)>,
}

impl Ranges {
    /// Where the last range in use ends.
    pub(crate) fn end(&self) -> u32 {
        self.end
    }

    pub(crate) fn used(&self) -> u32 {
        self.used
    }

    /// `None` if it would end past `limit`.
    pub(crate) fn allocate(&mut self, length: u32, limit: u32) -> Option<Range<u32>> {
        let start = match self.holes_by_length.range((length, 0)..).next() {
            Some(&(hole_length, start)) => {
                self.remove_hole(start, hole_length);
                self.add_hole(start + length, hole_length - length);
                start
            }
            None => {
                let end = self.end.checked_add(length).filter(|&end| end <= limit)?;
                std::mem::replace(&mut self.end, end)
            }
        };
        self.used += length;
        Some(start..start + length)
    }

    pub(crate) fn free(&mut self, Range { mut start, mut end }: Range<u32>) {
        if start == end {
            return;
        }
        self.used -= end - start;
        if let Some((&before, &length)) = self.hole_lengths.range(..start).next_back()
            && before + length == start
        {
            self.remove_hole(before, length);
            start = before;
        }
        if let Some(&length) = self.hole_lengths.get(&end) {
            self.remove_hole(end, length);
            end += length;
        }
        if end == self.end {
            self.end = start;
        } else {
            self.add_hole(start, end - start);
        }
    }

    fn add_hole(&mut self, start: u32, length: u32) {
        if length > 0 {
            self.hole_lengths.insert(start, length);
            self.holes_by_length.insert((length, start));
        }
    }

    fn remove_hole(&mut self, start: u32, length: u32) {
        self.hole_lengths.remove(&start);
        self.holes_by_length.remove(&(length, start));
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn ranges_never_overlap_and_all_space_comes_back() {
        const LIMIT: u32 = 500;
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let (mut ranges, mut held, mut is_taken) = (Ranges::default(), Vec::new(), [false; LIMIT as usize]);
        for _ in 0..20_000 {
            let length = random.random_range(0..40);
            if !held.is_empty() && random.random_bool(0.48) {
                let range: Range<u32> = held.swap_remove(random.random_range(0..held.len()));
                range.clone().for_each(|index| is_taken[index as usize] = false);
                ranges.free(range);
            } else if let Some(range) = ranges.allocate(length, LIMIT) {
                assert!(range.clone().all(|index| !std::mem::replace(&mut is_taken[index as usize], true)));
                held.push(range);
            } else {
                assert!(is_taken.split(|&taken| taken).all(|gap| gap.len() < length as usize));
            }
        }
        held.into_iter().for_each(|range| ranges.free(range));
        assert_eq!((ranges.end(), ranges.used(), ranges.hole_lengths.len()), (0, 0, 0));
    }
}
