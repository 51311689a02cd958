//! Tells the host who is ready, and who waits for room.

use specs::prelude::*;

use super::selection::Selection;
use crate::asset::FAR_LEVEL;
use crate::report::Event;
use crate::resources::{Events, Verdicts};
use crate::state::{Culling, Lod, OutfitRequest, Ready, WaitingForRoom, WornOutfit};

/// The avatars that wait for room in the GVB.
#[derive(SystemData)]
pub(super) struct Waiters<'a> {
    waiting: WriteStorage<'a, WaitingForRoom>,
    ready: WriteStorage<'a, Ready>,
    pub(super) events: WriteExpect<'a, Events>,
}

impl Waiters<'_> {
    pub(super) fn contains(&self, entity: Entity) -> bool {
        self.waiting.mask().contains(entity.id())
    }

    /// The host is told once.
    pub(super) fn add(&mut self, entity: Entity) {
        if !self.contains(entity) {
            _ = self.waiting.insert(entity, WaitingForRoom);
            self.ready.remove(entity);
            self.events.push(Event::WaitingForRoom(entity.into()));
        }
    }
}

/// Makes those ready who wear their latest outfit, and have the room that they need.
#[derive(SystemData)]
pub(super) struct Announce<'a> {
    entities: Entities<'a>,
    outfits: ReadStorage<'a, WornOutfit>,
    requests: ReadStorage<'a, OutfitRequest>,
    cullings: ReadStorage<'a, Culling>,
    lods: ReadStorage<'a, Lod>,
    selection: Selection<'a>,
    verdicts: ReadExpect<'a, Verdicts>,
    waiters: Waiters<'a>,
}

impl Announce<'_> {
    pub(super) fn run(mut self) {
        let (selector, cullings, lods) = (self.selection.selector(), self.cullings.as_slice(), self.lods.as_slice());
        let lacks = |index: u32, coarsest| {
            selector.needs_room(&cullings[index as usize])
                && lods[index as usize].level.is_none_or(|level| level > coarsest && level != FAR_LEVEL)
        };
        if self.selection.pressure.is_full {
            let roomless = self.verdicts.0.iter().flat_map(|verdict| &verdict.roomless);
            for &index in roomless.filter(|&&index| lacks(index, u8::MAX) && self.outfits.mask().contains(index)) {
                self.waiters.add(self.entities.entity(index));
            }
        }
        let unready = (self.outfits.mask(), !self.requests.mask(), !self.waiters.ready.mask()).join();
        let served: Vec<_> =
            unready.map(|(index, ..)| index).filter(|&index| !lacks(index, selector.coarsest())).collect();
        for entity in served.into_iter().map(|index| self.entities.entity(index)) {
            self.waiters.waiting.remove(entity);
            _ = self.waiters.ready.insert(entity, Ready);
            self.waiters.events.push(Event::Ready(entity.into()));
        }
    }
}
