//! Follows the host's components that ask for emotes, and that say whether it shows.

use specs::prelude::*;

use super::emote_control::EmoteControl;
use crate::animation::ClipRole;
use crate::components::{Descriptions, EmoteAction, EmoteIntent, EmoteOrder, Visibility};
use crate::report::CrowdError;
use crate::resources::{Changes, FirstPersonBodies, SlotMap};
use crate::state::{Culling, LastTrigger};

#[derive(SystemData)]
pub(super) struct ReadVisibility<'a> {
    slots: ReadExpect<'a, SlotMap>,
    visibilities: ReadStorage<'a, Visibility>,
    changes: WriteExpect<'a, Changes>,
    cullings: WriteStorage<'a, Culling>,
    bodies: WriteExpect<'a, FirstPersonBodies>,
    emotes: EmoteControl<'a>,
}

impl ReadVisibility<'_> {
    pub(super) fn run(mut self) {
        let Changes { visibilities, joined, .. } = &mut *self.changes;
        for (_, entity) in visibilities.read(&self.visibilities, joined).into_iter().filter_map(|it| self.slots.at(it))
        {
            let Some(culling) = self.cullings.get_mut(entity) else { continue };
            culling.visibility = self.visibilities.get(entity).copied().unwrap_or_default();
            self.bodies.wanted.extend(culling.visibility.first_person_body.then_some(entity.id()));
            if culling.visibility.is_silenced() {
                self.emotes.cancel(entity, &ClipRole::EMOTES);
            }
        }
    }
}

/// Turns the triggers of `PbAvatarShape`s, and then [`EmoteIntent`]s, into requests.
#[derive(SystemData)]
pub(super) struct ReadIntents<'a> {
    entities: Entities<'a>,
    descriptions: Descriptions<'a>,
    changes: ReadExpect<'a, Changes>,
    intents: WriteStorage<'a, EmoteIntent>,
    triggers: WriteStorage<'a, LastTrigger>,
    emotes: EmoteControl<'a>,
}

impl ReadIntents<'_> {
    pub(super) fn run(mut self) {
        for index in 0..self.changes.described.len() {
            self.read_trigger(self.changes.described[index]);
        }
        // The intent of an entity that is not an avatar yet stays until it is.
        let asking = (&self.entities, self.intents.mask(), self.emotes.slots.mask()).join();
        for entity in asking.map(|(entity, ..)| entity).collect::<Vec<_>>() {
            for order in self.intents.remove(entity).into_iter().flat_map(EmoteIntent::into_orders) {
                self.obey(entity, &order);
            }
        }
    }

    fn obey(&mut self, entity: Entity, order: &EmoteOrder) {
        let (emotes, role) = (&mut self.emotes, order.role);
        match (self.descriptions.emote(entity, &order.action), &order.action) {
            _ if !order.is_valid() => emotes.events.refuse(entity, CrowdError::InvalidTime),
            (Some(emote), _) => emotes.request(entity, role, emote, order.starts_at),
            (None, &EmoteAction::Slot(slot)) => emotes.events.refuse(entity, CrowdError::EmptyEmoteSlot(slot)),
            (None, &EmoteAction::Seek(seconds)) => emotes.seek(entity, role, seconds.max(0.0).into()),
            (None, _) if role == ClipRole::UpperBodyEmote => emotes.cancel(entity, &[role]),
            (None, _) => emotes.cancel(entity, &ClipRole::EMOTES),
        }
    }

    fn read_trigger(&mut self, entity: Entity) {
        let character = self.descriptions.character(entity).filter(|_| self.emotes.slots.contains(entity));
        let trigger = character.and_then(|it| Some((it.expression_trigger.as_ref()?, it.expression_trigger_timestamp)));
        match (self.triggers.get(entity), trigger) {
            (Some(last), Some((emote, timestamp))) if last.0 == *emote && last.1 >= timestamp => {}
            (_, Some((emote, timestamp))) => {
                _ = self.triggers.insert(entity, LastTrigger(emote.clone(), timestamp));
                self.emotes.request(entity, ClipRole::Emote, emote.clone(), None);
            }
            (Some(_), None) => {
                self.triggers.remove(entity);
                self.emotes.cancel(entity, &ClipRole::EMOTES);
            }
            (None, None) => {}
        }
    }
}
