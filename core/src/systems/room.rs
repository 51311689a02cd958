//! Shares out a GVB that cannot hold everybody.

use std::cmp::Reverse;

use rayon::prelude::*;
use specs::prelude::*;

use super::parts::Regions;
use super::selection::Selection;
use crate::asset::LEVEL_COUNT;
use crate::backend::AvatarSlot;
use crate::loading::{Claim, Priority, plan};
use crate::resources::{Budgets, CHUNK, LodSelector, SlotMap, Threads, Verdicts, keep_least};
use crate::state::{BoundingSphere, Culling, RigBinding, WorldTransform};

/// Detail comes back only if it leaves this share of the room free, or it would come and go.
const SPARE_ROOM: u64 = 10;

/// An avatar, in the order in which they are served.
type Ranked = (Priority, AvatarSlot, Entity);

/// Finds room for the avatars in view. The unseen give way first, then everybody's detail, and last the farthest.
#[derive(SystemData)]
pub(super) struct ShareRoom<'a> {
    slots: ReadExpect<'a, SlotMap>,
    transforms: ReadStorage<'a, WorldTransform>,
    spheres: ReadStorage<'a, BoundingSphere>,
    cullings: ReadStorage<'a, Culling>,
    bindings: ReadStorage<'a, RigBinding>,
    budgets: ReadExpect<'a, Budgets>,
    threads: ReadExpect<'a, Threads>,
    verdicts: ReadExpect<'a, Verdicts>,
    selection: Selection<'a>,
    regions: Regions<'a>,
}

impl ShareRoom<'_> {
    pub(super) fn run(mut self) {
        let roomless = self.nearest_roomless();
        let pressure = &mut *self.selection.pressure;
        let for_parts: u64 = pressure.for_parts.drain().map(|(_, vertices)| vertices).sum();
        let for_detail = std::mem::take(&mut pressure.for_detail);
        pressure.rest = pressure.rest.saturating_sub(1).min(self.budgets.survey_interval);

        let needs =
            roomless.iter().map(|&(_, slot, entity)| self.regions.avatars.vertices(slot, self.wanted_level(entity)));
        let demand = for_parts + for_detail + needs.sum::<u64>();
        let is_short = self.lacks(demand) && !self.evict_unseen(demand);
        let (bias, coarsest) = (self.selection.pressure.bias, self.selection.selector().coarsest());
        if (is_short || bias > 0) && self.selection.pressure.rest == 0 {
            let new_bias = self.choose_bias(for_parts);
            let pressure = &mut *self.selection.pressure;
            (pressure.bias, pressure.rest) = (new_bias, self.budgets.survey_interval);
            if is_short && bias == coarsest && !pressure.is_coarsening {
                self.displace_farthest(&roomless);
            }
        }

        self.selection.pressure.is_full = false;
        for (_, slot, entity) in roomless {
            let fits = |&level: &u8| self.regions.avatars.vertices(slot, level) <= self.regions.room_for(slot);
            match (self.wanted_level(entity)..=coarsest).find(fits) {
                Some(level) => self.regions.set_level(slot, entity, Some(level)),
                None => self.selection.pressure.is_full = true,
            }
        }
    }

    /// As many as may be served in a frame, nearest first.
    fn nearest_roomless(&self) -> Vec<Ranked> {
        let listed = self.verdicts.0.iter().flat_map(|verdict| &verdict.roomless).filter(|&&index| {
            let index = index as usize;
            self.needs_room(index) && self.regions.lods.as_slice()[index].level.is_none()
        });
        let mut ranked = listed.filter_map(|&index| self.rank(index)).collect();
        keep_least(&mut ranked, self.budgets.refinements);
        ranked.sort_unstable();
        ranked.dedup();
        ranked
    }

    /// Takes the room of avatars that no view sees. Returns false if there are none left, and `demand` is not met.
    fn evict_unseen(&mut self, demand: u64) -> bool {
        let (mut budget, end) = (self.budgets.refinements, self.cullings.as_slice().len());
        let chunks: Vec<_> =
            (0..).zip(&self.verdicts.0).filter(|(_, it)| it.has_unseen).map(|(chunk, _)| chunk).collect();
        for index in chunks.into_iter().flat_map(|chunk| chunk * CHUNK..end.min((chunk + 1) * CHUNK)) {
            if self.regions.lods.as_slice()[index].mesh_level().is_some()
                && !self.needs_room(index)
                && let Some((slot, entity)) = self.slots.at(index as u32)
            {
                self.regions.set_level(slot, entity, None);
                budget -= 1;
                if budget == 0 || !self.lacks(demand) {
                    return true;
                }
            }
        }
        false
    }

    /// The least loss of detail with which everybody in view fits, beside `reserved` vertices.
    fn choose_bias(&self, reserved: u64) -> u8 {
        let (selector, present) = (LodSelector { bias: 0, ..self.selection.selector() }, self.selection.pressure.bias);
        let (rentable, coarsest) = (u64::from(self.regions.gvb.rentable()), selector.coarsest());
        let (lods, avatars) = (self.regions.lods.as_slice(), &*self.regions.avatars);
        let needs = |index: usize| {
            let (slot, _) = self.slots.at(index as u32).filter(|_| self.needs_room(index) && !self.stays_far(index))?;
            let level = selector.finest_kept(lods[index].tolerance);
            let needs = std::array::from_fn(|bias| avatars.vertices(slot, (level + bias as u8).min(coarsest)));
            // Nobody loses detail for one who can never fit.
            (avatars.vertices(slot, coarsest) <= rentable).then_some(needs)
        };
        let add =
            |a: [u64; LEVEL_COUNT as usize], b: [u64; LEVEL_COUNT as usize]| std::array::from_fn(|it| a[it] + b[it]);
        let all = (0..lods.len()).into_par_iter().with_min_len(CHUNK).filter_map(needs);
        let totals = self.threads.install(|| all.reduce(Default::default, add));
        let limit = |bias| if bias < present { rentable - rentable / SPARE_ROOM } else { rentable };
        (0..coarsest).find(|&bias| totals[usize::from(bias)] + reserved <= limit(bias)).unwrap_or(coarsest)
    }

    /// Takes the room of the farthest avatars for clearly nearer ones, or to meet a lowered budget.
    fn displace_farthest(&mut self, roomless: &[Ranked]) {
        let holders = (0..).zip(self.regions.lods.as_slice()).filter(|(_, lod)| lod.mesh_level().is_some());
        let mut holders = holders.filter_map(|(index, _)| self.rank(index)).map(Reverse).collect();
        keep_least(&mut holders, self.budgets.refinements);
        let (Regions { gvb, avatars, .. }, coarsest) = (&self.regions, self.selection.selector().coarsest());
        let claim =
            |(priority, slot, entity), vertices: u64| Claim { key: (slot, entity), priority, size: vertices as usize };
        let waiting = roomless.iter().map(|&it| claim(it, avatars.vertices(it.1, coarsest))).collect();
        let holders = holders.into_iter().map(|Reverse(it)| claim(it, avatars.rented(it.1))).collect();
        for (slot, entity) in plan(waiting, holders, gvb.room() as isize - gvb.excess() as isize, 0).revoke {
            self.regions.set_level(slot, entity, None);
        }
    }

    fn lacks(&self, demand: u64) -> bool {
        demand + u64::from(self.regions.gvb.excess()) > self.regions.gvb.room().into()
    }

    fn needs_room(&self, index: usize) -> bool {
        self.selection.selector().needs_room(&self.cullings.as_slice()[index])
            && self.bindings.as_slice()[index].locomotion.is_some()
    }

    fn stays_far(&self, index: usize) -> bool {
        self.regions.lods.as_slice()[index].is_far()
            && self.spheres.as_slice()[index].apparent < self.selection.far_mode.limit
    }

    fn wanted_level(&self, entity: Entity) -> u8 {
        self.selection.selector().level_for(self.regions.lod(entity).tolerance)
    }

    fn rank(&self, index: u32) -> Option<Ranked> {
        let ((slot, entity), index) = (self.slots.at(index)?, index as usize);
        let distance = self.selection.cameras.distance_key(self.transforms.as_slice()[index].0.position);
        Some((Priority::new(self.cullings.as_slice()[index].may_be_seen, f32::from_bits(distance)), slot, entity))
    }
}
