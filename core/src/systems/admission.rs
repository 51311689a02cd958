//! Entities become avatars, and stop being ones.

use specs::prelude::*;

use crate::animation::ClipRole;
use crate::components::Seed;
use crate::components::{DeleteIntention, Descriptions, EmoteIntent, Transform, Visibility};
use crate::report::{CrowdError, EmoteChange, Event};
use crate::resources::{Budgets, Cameras, Changes, EmoteLog, Events, Sleepers, SlotMap, keep_least};
use crate::state::Serial;
use crate::state::{AvatarStorages, WorldTransform};

/// What being an avatar consists of.
#[derive(SystemData)]
struct Members<'a> {
    slots: WriteExpect<'a, SlotMap>,
    state: AvatarStorages<'a>,
    sleepers: WriteExpect<'a, Sleepers>,
    emote_log: WriteExpect<'a, EmoteLog>,
    events: WriteExpect<'a, Events>,
}

impl Members<'_> {
    /// Stops all work for an avatar. The clean-up system returns what it holds in the backend.
    fn dismiss(&mut self, entity: Entity) {
        for role in ClipRole::EMOTES {
            self.emote_log.answer(entity, role, EmoteChange::Cancelled, &mut self.events);
            self.emote_log.end(entity, role, EmoteChange::Interrupted, &mut self.events);
        }
        self.sleepers.remove(entity.id() as usize);
        self.state.remove(entity);
        self.slots.dismiss(entity);
    }
}

/// Follows the descriptions that have come, changed or gone. Of a burst of arrivals, the nearest in view go first.
#[derive(SystemData)]
pub(super) struct Admit<'a> {
    entities: Entities<'a>,
    descriptions: Descriptions<'a>,
    transforms: ReadStorage<'a, Transform>,
    visibilities: ReadStorage<'a, Visibility>,
    cameras: ReadExpect<'a, Cameras>,
    budgets: ReadExpect<'a, Budgets>,
    changes: WriteExpect<'a, Changes>,
    members: Members<'a>,
}

impl Admit<'_> {
    pub(super) fn run(mut self) {
        self.read_descriptions();
        self.changes.joined.clear();
        for entity in self.next_arrivals() {
            self.changes.arrivals.remove(entity.id());
            let Some(slot) = self.members.slots.join(entity) else {
                self.members.events.refuse(entity, CrowdError::TooManyAvatars);
                continue;
            };
            let transform = self.transform(entity);
            let seed = self.descriptions.shape(entity).map_or(Seed(0), |shape| Seed::of(transform.0.position, shape));
            let SlotMap { joined, turn, .. } = *self.members.slots;
            self.members.state.insert(entity, (slot, Serial(joined), turn), transform, seed);
            self.changes.joined.push(entity.id());
            self.changes.described.push(entity);
        }
    }

    fn read_descriptions(&mut self) {
        let (changes, descriptions) = (&mut *self.changes, &self.descriptions);
        changes.described.clear();
        let changed = changes.profiles.read(&descriptions.profiles, &[]);
        let changed = changes.characters.read(&descriptions.characters, &changed);
        for index in changes.shapes.read(&descriptions.shapes, &changed) {
            let described = Some(self.entities.entity(index)).filter(|&entity| descriptions.shape(entity).is_some());
            let known = self.members.slots.at(index).map(|(_, entity)| entity);
            if known == described {
                changes.described.extend(known);
            } else if let Some(known) = known {
                self.members.dismiss(known);
            }
            if described.is_some() && known != described {
                changes.arrivals.add(index);
            } else {
                changes.arrivals.remove(index);
            }
        }
    }

    /// In the order of their indices.
    fn next_arrivals(&self) -> Vec<Entity> {
        let arrivals: Vec<_> = (&self.entities, &self.changes.arrivals).join().map(|(entity, _)| entity).collect();
        if arrivals.len() <= self.budgets.arrivals {
            return arrivals;
        }
        let visibility = |entity| self.visibilities.get(entity).copied().unwrap_or_default();
        let rank = |entity| (self.cameras.priority(&self.transform(entity).0, visibility(entity)), entity);
        let mut ranked = arrivals.into_iter().map(rank).collect();
        keep_least(&mut ranked, self.budgets.arrivals);
        ranked.sort_unstable_by_key(|&(_, entity)| entity);
        ranked.into_iter().map(|(_, entity)| entity).collect()
    }

    fn transform(&self, entity: Entity) -> WorldTransform {
        let mut transform = WorldTransform::default();
        transform.follow(self.transforms.get(entity));
        transform
    }
}

/// Dismisses the entities that have a [`DeleteIntention`].
#[derive(SystemData)]
pub(super) struct Dismiss<'a> {
    entities: Entities<'a>,
    deletions: ReadStorage<'a, DeleteIntention>,
    descriptions: Descriptions<'a>,
    intents: WriteStorage<'a, EmoteIntent>,
    changes: WriteExpect<'a, Changes>,
    members: Members<'a>,
}

impl Dismiss<'_> {
    pub(super) fn run(mut self) {
        for (entity, _) in (&self.entities, &self.deletions).join() {
            self.changes.arrivals.remove(entity.id());
            if self.members.slots.slot(entity).is_some() {
                self.members.dismiss(entity);
            }
            let orders = self.intents.remove(entity).map(EmoteIntent::into_orders).unwrap_or_default();
            for emote in orders.iter().filter_map(|order| self.descriptions.emote(entity, &order.action)) {
                self.members.events.push(Event::Emote { avatar: entity.into(), emote, change: EmoteChange::Cancelled });
            }
        }
    }
}
