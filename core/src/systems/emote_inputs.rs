//! Follows the host's components that say what an avatar plays, and whether it shows.

use specs::prelude::*;

use super::emote_control::EmoteControl;
use crate::animation::EmoteMask;
use crate::components::{Descriptions, EmoteAction, EmoteIntent, Playback, Visibility};
use crate::report::CrowdError;
use crate::resources::{Changes, CurrentSettings, FirstPersonBodies, SlotMap, Time};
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
                self.emotes.cancel(entity);
            }
        }
    }
}

#[derive(SystemData)]
pub(super) struct ReadPlaybacks<'a> {
    slots: ReadExpect<'a, SlotMap>,
    playbacks: ReadStorage<'a, Playback>,
    changes: WriteExpect<'a, Changes>,
    emotes: EmoteControl<'a>,
}

impl ReadPlaybacks<'_> {
    pub(super) fn run(mut self) {
        let Changes { playbacks, joined, .. } = &mut *self.changes;
        for (_, entity) in playbacks.read(&self.playbacks, joined).into_iter().filter_map(|it| self.slots.at(it)) {
            match self.playbacks.get(entity) {
                Some(playback) if !playback.is_valid() => {
                    self.emotes.events.refuse(entity, CrowdError::InvalidPlayback)
                }
                playback => self.emotes.set_playback(entity, playback.cloned()),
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
    time: ReadExpect<'a, Time>,
    settings: ReadExpect<'a, CurrentSettings>,
    intents: WriteStorage<'a, EmoteIntent>,
    triggers: WriteStorage<'a, LastTrigger>,
    emotes: EmoteControl<'a>,
}

impl ReadIntents<'_> {
    pub(super) fn run(mut self) {
        let deadline = self.time.now + f64::from(self.settings.emote_timeout);
        for index in 0..self.changes.described.len() {
            self.read_trigger(self.changes.described[index], deadline);
        }
        // The intent of an entity that is not an avatar yet stays until it is.
        let asking = (&self.entities, self.intents.mask(), self.emotes.slots.mask()).join();
        for entity in asking.map(|(entity, ..)| entity).collect::<Vec<_>>() {
            for (action, mask) in self.intents.remove(entity).into_iter().flat_map(EmoteIntent::into_actions) {
                match (self.descriptions.emote(entity, &action), action) {
                    (Some(emote), _) => self.emotes.request(entity, emote, mask, deadline),
                    (None, EmoteAction::Slot(slot)) => {
                        self.emotes.events.refuse(entity, CrowdError::EmptyEmoteSlot(slot))
                    }
                    (None, _) => self.emotes.cancel(entity),
                }
            }
        }
    }

    fn read_trigger(&mut self, entity: Entity, deadline: f64) {
        let character = self.descriptions.character(entity).filter(|_| self.emotes.slots.contains(entity));
        let trigger = character.and_then(|it| Some((it.expression_trigger.as_ref()?, it.expression_trigger_timestamp)));
        match (self.triggers.get(entity), trigger) {
            (Some(last), Some((emote, timestamp))) if last.0 == *emote && last.1 >= timestamp => {}
            (_, Some((emote, timestamp))) => {
                _ = self.triggers.insert(entity, LastTrigger(emote.clone(), timestamp));
                self.emotes.request(entity, emote.clone(), EmoteMask::FullBody, deadline);
            }
            (Some(_), None) => {
                self.triggers.remove(entity);
                self.emotes.cancel(entity);
            }
            (None, None) => {}
        }
    }
}
