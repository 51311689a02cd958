use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn free(allocator: &GvbAllocator) -> Vec<(u32, u32)> {
    allocator.free_regions().map(|region| (region.start, region.end)).collect()
}

/// An allocator filled from the bottom with `count` regions of ten vertices, whose tenants are their numbers.
fn filled(count: u32, capacity: u32, budget: u32) -> GvbAllocator {
    let mut allocator = GvbAllocator::new(capacity, budget);
    for tenant in 0..count {
        assert_eq!(allocator.rent(10, tenant, &mut Vec::new()), Some(tenant * 10));
    }
    allocator
}

#[test]
fn a_release_merges_with_both_neighbours() {
    let mut allocator = filled(4, 40, 40);
    allocator.release([(0, 10)]);
    allocator.release([(20, 10)]);
    assert_eq!(free(&allocator), [(0, 10), (20, 30)], "a region after the last free one is kept");
    allocator.release([(10, 10)]);
    assert_eq!(free(&allocator), [(0, 30)]);
}

#[test]
fn regions_rented_side_by_side_come_back_apart_or_together() {
    let mut allocator = filled(3, 60, 600);
    allocator.release([(10, 10)]);
    assert_eq!(allocator.rent_side_by_side([20, 11].into_iter(), 3), None);
    assert_eq!(allocator.rent_side_by_side([5, 0, 7, 3].into_iter(), 3), Some(30));
    allocator.release([(30, 5)]);
    assert_eq!(free(&allocator), [(10, 20), (30, 35), (45, 60)]);
    allocator.release([(35, 7), (42, 3), (0, 10)]);
    assert_eq!((free(&allocator), allocator.used()), (vec![(0, 20), (30, 60)], 10));
}

#[test]
fn empty_regions_fit_a_full_buffer_and_take_nothing() {
    let mut allocator = filled(1, 10, 10);
    assert_eq!(allocator.rent(0, 1, &mut Vec::new()), Some(0));
    allocator.release([(0, 0)]);
    assert_eq!((allocator.used(), allocator.rented_regions()), (10, 1));
}

#[test]
fn compaction_starts_at_the_threshold_and_keeps_to_its_budget() {
    let mut allocator = filled(40, 400, 400);
    let mut moves = Vec::new();
    (0..19).for_each(|index| allocator.release([(index * 20, 10)]));
    allocator.defragment(20, 8, &mut moves);
    assert_eq!(moves, []);

    allocator.release([(380, 10)]);
    for expected in [8, 16, 20, 20] {
        allocator.defragment(20, 8, &mut moves);
        assert_eq!(moves.len(), expected);
    }
    assert_eq!(moves[1], Move { tenant: 3, from: 30, to: 10 });
    assert_eq!(free(&allocator), [(200, 400)]);
}

#[test]
fn when_nothing_fits_it_compacts_then_grows_then_is_full() {
    let mut allocator = filled(10, 100, 120);
    let mut moves = Vec::new();
    [0, 20, 40, 60].into_iter().for_each(|start| allocator.release([(start, 10)]));
    assert_eq!(allocator.rent(20, 10, &mut moves), Some(10));
    assert_eq!(moves, [Move { tenant: 1, from: 10, to: 0 }], "it moves no more than it must");
    assert_eq!(allocator.capacity(), 100);

    assert_eq!(allocator.rent(15, 11, &mut moves), Some(100), "under an eighth would be left");
    assert_eq!(allocator.capacity(), 120);
    assert_eq!(allocator.rent(26, 12, &mut moves), None);
    assert!(allocator.rent(25, 12, &mut moves).is_some());
    assert_eq!(free(&allocator), []);
}

#[test]
fn a_large_full_buffer_moves_few_regions_for_each_new_one() {
    let mut allocator = GvbAllocator::new(4_000_000, 4_000_000);
    let (mut moves, mut tenants) = (Vec::new(), 0);
    while allocator.room() >= 100 {
        allocator.rent(100, tenants, &mut moves).unwrap();
        tenants += 1;
    }
    // The spare room is used up, and comes back as small holes in the upper half, far from the one at the bottom.
    let rest = allocator.capacity() - allocator.used();
    allocator.rent(rest, tenants, &mut moves).unwrap();
    allocator.release([0].into_iter().chain((tenants / 2..tenants).step_by(10)).map(|tenant| (tenant * 100, 100)));
    allocator.rent(300, 0, &mut moves).unwrap();
    assert_eq!(moves.len(), 18);
}

#[test]
fn the_whole_address_space_can_be_rented() {
    let mut allocator = GvbAllocator::new(0, u32::MAX);
    assert_eq!(allocator.rent(u32::MAX - 1, 0, &mut Vec::new()), Some(0));
    assert_eq!(allocator.rent(1, 1, &mut Vec::new()), Some(u32::MAX - 1));
    assert_eq!(allocator.room(), 0);
}

/// The simplest possible allocator: a sorted list of (length, tenant) by start, whose gaps are the free regions.
#[derive(Default)]
struct Model(BTreeMap<u32, (u32, u32)>);

impl Model {
    fn gaps(&self, capacity: u32) -> Vec<(u32, u32)> {
        let mut gaps = Vec::new();
        let mut end = 0;
        for (start, len) in self.0.iter().map(|(&start, &(len, _))| (start, len)).chain([(capacity, 0)]) {
            assert!(start >= end, "regions overlap or leave the buffer at {start}");
            gaps.extend((start > end).then_some((end, start)));
            end = start + len;
        }
        gaps
    }

    fn apply(&mut self, moves: &mut Vec<Move>) {
        for Move { tenant, from, to } in moves.drain(..) {
            let lease = self.0.remove(&from).expect("only rented regions move");
            assert_eq!(lease.1, tenant);
            assert_eq!(self.0.insert(to, lease), None);
        }
    }
}

#[test]
fn random_operations_agree_with_a_simple_model() {
    const BUDGET: u32 = 120_000;
    let (mut refusals, mut forced_moves) = (0, 0);
    for seed in 0..8 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (mut allocator, mut model, mut moves) = (GvbAllocator::new(9_000, BUDGET), Model::default(), Vec::new());
        for step in 0..3_000 {
            let renting = if step / 750 % 2 == 0 { 0.7 } else { 0.35 };
            if random.random_bool(renting) {
                let longest = [20, 500, 5_000][random.random_range(0..3)];
                let len = random.random_range(1..longest);
                let first_fit = model.gaps(allocator.capacity()).into_iter().find(|gap| gap.1 - gap.0 >= len);
                let used: u32 = model.0.values().map(|lease| lease.0).sum();
                let start = allocator.rent(len, step, &mut moves);
                assert_eq!(start.is_some(), used + len <= BUDGET);
                if let Some(gap) = first_fit {
                    assert_eq!((start, moves.len()), (Some(gap.0), 0));
                }
                refusals += usize::from(start.is_none());
                forced_moves += moves.len();
                model.apply(&mut moves);
                model.0.extend(start.map(|start| (start, (len, step))));
            } else if let Some((&start, &(len, _))) = model.0.iter().nth(random.random_range(0..=model.0.len())) {
                allocator.release([(start, len)]);
                model.0.remove(&start);
            }
            if step % 16 == 0 {
                allocator.defragment(20, 10, &mut moves);
                model.apply(&mut moves);
            }
            allocator.shrink();
            assert_eq!(free(&allocator), model.gaps(allocator.capacity()), "seed {seed}, step {step}");
        }
        allocator.release(model.0.iter().map(|(&start, &(len, _))| (start, len)));
        assert_eq!(free(&allocator), [(0, allocator.capacity())]);
        assert_eq!((allocator.used(), allocator.rented_regions()), (0, 0));
    }
    assert!(refusals > 0 && forced_moves > 0, "the test reaches a full buffer");
}
