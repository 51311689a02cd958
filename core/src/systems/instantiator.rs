//! Step 3.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use specs::{ReadStorage, System, WriteExpect};

use super::timed;
use crate::components::Motion;
use crate::loading::Attire;
use crate::report::Event;
use crate::stage::{RETRIES_PER_FRAME, Request, Stage, Watch, vertices_of};

/// Step 3: puts resolved outfits on, nearest first, and changes levels of detail. Both rent regions of the Global
/// Vertex Buffer and take pooled materials.
#[derive(Clone, Copy, Debug, Default)]
pub struct AvatarInstantiatorSystem;

impl<'a> System<'a> for AvatarInstantiatorSystem {
    type SystemData = (WriteExpect<'a, Stage>, ReadStorage<'a, Motion>);

    fn run(&mut self, (mut stage, motions): Self::SystemData) {
        timed(
            &mut stage,
            tracing::info_span!("instantiator"),
            |times| &mut times.instantiator,
            |stage| {
                stage.change_levels();
                stage.instantiate(
                    stage.settings.instantiations_per_frame,
                    stage.settings.upload_bytes_per_frame,
                    &motions,
                );
            },
        );
    }
}

impl Stage {
    fn change_levels(&mut self) {
        let mut findings = std::mem::take(&mut self.findings);
        // Starting from another run each frame keeps high slots from waiting for ever.
        let (late, early) = findings.split_at(self.frame.sequence as usize % findings.len().max(1));
        let coarser = early.iter().chain(late).flat_map(|run| &run.coarser).take(self.settings.coarsenings_per_frame);
        coarser.for_each(|&(slot, level)| self.set_level(slot, level));
        findings.iter_mut().flat_map(|run| run.finer.drain(..)).for_each(|(slot, level)| self.set_level(slot, level));
        self.findings = findings;
    }

    pub(super) fn instantiate(&mut self, budget: usize, upload_bytes: usize, motions: &ReadStorage<'_, Motion>) {
        let ready = self.requests.worth_trying(self.gvb.room().into());
        let mut nearest: BinaryHeap<_> = ready.into_iter().map(|slot| Reverse(self.nearness(slot))).collect();
        let mut dressed = 0;
        // Retries that fail must not use up the budget of those that would fit.
        for Reverse((_, slot)) in std::iter::from_fn(|| nearest.pop()).take(budget.saturating_add(RETRIES_PER_FRAME)) {
            if dressed == budget {
                break;
            }
            let Some(Request { attire: Some(attire), .. }) = self.requests.get(slot) else { continue };
            let may_upload = self.residents.uploaded < upload_bytes.max(1);
            if !may_upload && !attire.pieces.iter().all(|piece| self.residents.has(piece)) {
                continue;
            }
            let level = self.level_for(slot, attire);
            let shortfall = vertices_of(&attire.pieces, level).saturating_sub(self.room_for(slot));
            if shortfall == 0 {
                self.dress(slot, level, motions);
                dressed += 1;
            } else if self.requests.park(slot, u64::from(self.gvb.room()) + shortfall) {
                self.emit(Event::WaitingForRoom(self.roster.record(slot).avatar));
            }
        }
    }

    /// An avatar that changes clothes keeps its level, and so the regions of the parts that stay.
    fn level_for(&self, slot: u32, attire: &Attire) -> u8 {
        let (mut sight, actor) = (self.roster.sights[slot as usize], self.roster.actor(slot));
        let Self { settings, cameras, hiding_areas, .. } = self;
        let watch = Watch { cameras, hiding_areas, settings };
        let level = watch.level_for(watch.look_at(&mut sight, actor, &actor.envelope(&attire.locomotion)));
        if sight.is_dressed && (sight.level <= level || !sight.may_be_seen) { sight.level } else { level }
    }

    fn dress(&mut self, slot: u32, level: u8, motions: &ReadStorage<'_, Motion>) {
        let Some(Request { shape, hold, attire: Some(attire), .. }) = self.requests.remove(slot) else { return };
        let body = (attire.locomotion.rig().id(), shape.body_shape);
        let old = self.roster.record(slot).look.as_ref();
        if old.is_some_and(|old| (old.attire.locomotion.rig().id(), old.shape.body_shape) != body) {
            // Their clips were made for the old body.
            self.stop_emote(slot);
            self.renew_playback(slot);
        }
        self.put_on(slot, shape, attire, hold, level);
        self.emit(Event::Ready(self.roster.record(slot).avatar));

        let movement = self.movement(slot, motions);
        let actor = self.roster.actor_mut(slot);
        if let Some(end) = actor.locomotion.as_ref().and_then(|it| actor.animator.advance(0.0, movement, it)) {
            self.end_emote(slot, end);
        }
        if self.run_cues(slot, movement) {
            self.cued.insert(slot);
        }
        self.reassess(slot);
        self.tally.instantiated += 1;
    }
}
