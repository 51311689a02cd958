//! Moves regions of the GVB, and changes their size.

use specs::prelude::*;

use super::parts::Regions;
use super::readiness::Waiters;
use super::selection::Selection;
use crate::asset::FAR_LEVEL;
use crate::backend::AvatarSlot;
use crate::gvb::GvbAllocator;
use crate::resources::{Budgets, CurrentSettings, FrameStats, GpuAvatars, SlotMap, Time, Verdicts, keep_least};
use crate::state::{WorldTransform, spread};

#[derive(SystemData)]
pub(super) struct Defragment<'a> {
    settings: ReadExpect<'a, CurrentSettings>,
    time: ReadExpect<'a, Time>,
    gvb: WriteExpect<'a, GvbAllocator>,
    avatars: WriteExpect<'a, GpuAvatars>,
}

impl Defragment<'_> {
    pub(super) fn run(mut self) {
        // A moved region is posed afresh, which would disturb a paused picture.
        if self.time.dt > 0.0 || self.gvb.capacity() > self.settings.gvb_max_vertices {
            let mut moves = Vec::new();
            self.gvb.defragment(self.settings.defragment_threshold, self.settings.defragment_moves, &mut moves);
            self.avatars.apply_moves(&moves);
        }
        self.gvb.shrink();
    }
}

/// Gives avatars the levels of detail that they were assessed for, as far as the budgets and the room go.
#[derive(SystemData)]
pub(super) struct ChangeLevels<'a> {
    slots: ReadExpect<'a, SlotMap>,
    transforms: ReadStorage<'a, WorldTransform>,
    verdicts: ReadExpect<'a, Verdicts>,
    budgets: ReadExpect<'a, Budgets>,
    time: ReadExpect<'a, Time>,
    selection: Selection<'a>,
    regions: Regions<'a>,
    waiters: Waiters<'a>,
    stats: WriteExpect<'a, FrameStats>,
}

impl ChangeLevels<'_> {
    pub(super) fn run(mut self) {
        for (slot, level) in self.farther().into_iter().chain(self.coarser()).chain(self.finer()) {
            let Some(entity) = self.slots.entity(slot) else { continue };
            let vertices = self.regions.avatars.vertices(slot, level);
            if vertices <= self.regions.room_for(slot) {
                self.regions.set_level(slot, entity, Some(level));
                self.stats.current.level_changes += 1;
            } else {
                self.selection.pressure.for_detail += vertices - self.regions.avatars.rented(slot);
            }
        }
        // Less detail is no failure, unless the host has asked for all.
        if self.selection.pressure.for_detail > 0 && !self.selection.settings.mesh_detail {
            let wanting =
                self.verdicts.0.iter().flat_map(|it| &it.finer).filter_map(|&(slot, _)| self.slots.entity(slot));
            wanting
                .filter(|&entity| self.regions.lod(entity).level != Some(0))
                .for_each(|entity| self.waiters.add(entity));
        }
    }

    fn farther(&self) -> Vec<(AvatarSlot, u8)> {
        let is_paused = self.time.dt == 0.0 && !self.selection.cameras.have_moved;
        let budget = if is_paused && !self.budgets.is_unlimited() { 0 } else { self.budgets.refinements };
        self.verdicts
            .0
            .iter()
            .flat_map(|verdict| &verdict.farther)
            .take(budget)
            .map(|&slot| (slot, FAR_LEVEL))
            .collect()
    }

    fn coarser(&mut self) -> Vec<(AvatarSlot, u8)> {
        let Selection { cameras, settings, pressure, .. } = &mut self.selection;
        let budget = match settings.coarsenings_per_frame {
            usual if pressure.bias > 0 => usual.max(self.budgets.refinements),
            // A paused picture stands still.
            _ if self.time.dt == 0.0 && !cameras.have_moved => 0,
            usual => usual,
        };
        // Starting from another chunk each frame keeps the last ones from waiting for ever. The clock picks it, so that
        // a replay picks the same.
        let first = spread((self.time.reached * 1000.0) as i64 as u32) * self.verdicts.0.len() as f32;
        let (late, early) = self.verdicts.0.split_at(first as usize);
        let mut all = early.iter().chain(late).flat_map(|verdict| &verdict.coarser);
        let chosen = all.by_ref().take(budget).copied().collect();
        pressure.is_coarsening = all.next().is_some();
        chosen
    }

    /// The nearest, in the order of their slots.
    fn finer(&self) -> Vec<(AvatarSlot, u8)> {
        let distance = |slot| {
            let position = self.transforms.as_slice()[self.slots.entity(slot)?.id() as usize].0.position;
            Some(self.selection.cameras.distance_key(position))
        };
        let all = self.verdicts.0.iter().flat_map(|verdict| &verdict.finer);
        let mut ranked = all.map(|&(slot, level)| (distance(slot), slot, level)).collect();
        keep_least(&mut ranked, self.budgets.refinements);
        ranked.sort_unstable_by_key(|&(_, slot, _)| slot);
        ranked.into_iter().map(|(_, slot, level)| (slot, level)).collect()
    }
}
