//! Which entity has which slot.
//!
//! An entity's index makes a poor slot, because specs reuses the latest and not the lowest. The map outlives a deleted
//! entity's components, so that what the avatar held can still be returned.

use specs::Entity;

use crate::backend::{AvatarSlot, MAX_AVATARS};
use crate::base::IdPool;

#[derive(Default)]
pub(crate) struct SlotMap {
    /// By slot; `None` where nobody is, or somebody is leaving.
    entities: Vec<Option<Entity>>,
    /// By entity index.
    slots: Vec<Option<AvatarSlot>>,
    ids: IdPool,
    /// How many of the slots in use belong to no entity.
    spares: usize,
    /// No avatar has had a higher [`Serial`](crate::state::Serial).
    pub(crate) joined: u64,
    /// Counts arrivals too, but is rewound with the crowd. It staggers their poses.
    pub(crate) turn: u32,
    /// The slots that the clean-up system is to empty.
    pub(crate) leaving: Vec<AvatarSlot>,
}

impl SlotMap {
    /// The slots that entities have.
    pub(crate) fn len(&self) -> usize {
        self.ids.in_use() - self.spares
    }

    /// All their slots are below this.
    pub(crate) fn end(&self) -> u32 {
        self.entities.len() as u32
    }

    /// Gives an entity a slot, if any is left.
    pub(crate) fn join(&mut self, entity: Entity) -> Option<AvatarSlot> {
        let slot = self.take()?;
        (self.joined, self.turn) = (self.joined + 1, self.turn.wrapping_add(1));
        self.entities.resize(self.entities.len().max(slot.0 as usize + 1), None);
        self.slots.resize(self.slots.len().max(entity.id() as usize + 1), None);
        (self.entities[slot.0 as usize], self.slots[entity.id() as usize]) = (Some(entity), Some(slot));
        Some(slot)
    }

    /// Cuts a slot from its entity. It is not given to another before it is [freed](Self::free).
    pub(crate) fn dismiss(&mut self, entity: Entity) {
        if let Some(slot) = self.slots[entity.id() as usize].take() {
            self.entities[slot.0 as usize] = None;
            self.leaving.push(slot);
        }
    }

    pub(crate) fn free(&mut self, slot: AvatarSlot) {
        self.ids.give(slot.0);
    }

    /// A slot for no entity, if any is left.
    pub(crate) fn take_spare(&mut self) -> Option<AvatarSlot> {
        self.take().inspect(|_| self.spares += 1)
    }

    pub(crate) fn free_spare(&mut self, slot: AvatarSlot) {
        self.spares -= 1;
        self.free(slot);
    }

    fn take(&mut self) -> Option<AvatarSlot> {
        (self.ids.in_use() < MAX_AVATARS as usize).then(|| AvatarSlot(self.ids.take()))
    }

    pub(crate) fn entity(&self, slot: AvatarSlot) -> Option<Entity> {
        *self.entities.get(slot.0 as usize)?
    }

    /// The avatar that has this entity index, or had it when it was deleted.
    pub(crate) fn at(&self, index: u32) -> Option<(AvatarSlot, Entity)> {
        let slot = (*self.slots.get(index as usize)?)?;
        Some((slot, self.entity(slot)?))
    }

    pub(crate) fn slot(&self, entity: Entity) -> Option<AvatarSlot> {
        self.at(entity.id()).filter(|&(_, holder)| holder == entity).map(|(slot, _)| slot)
    }
}
