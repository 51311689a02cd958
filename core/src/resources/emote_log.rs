//! The emotes whose end the host has still to be told of.
//!
//! It is not a component, because deleting an entity drops those unseen, and every intent must end in an event.

use foldhash::HashMap;
use specs::Entity;

use super::events::Events;
use crate::animation::ClipRole;
use crate::description::Urn;
use crate::loading::LoadedEmote;
use crate::report::{EmoteChange, Event};

#[derive(Default)]
pub(crate) struct EmoteLog {
    requested: HashMap<(Entity, ClipRole), Urn>,
    playing: HashMap<(Entity, ClipRole), Urn>,
    /// Which of an avatar's emotes has its one sound.
    sounding: HashMap<Entity, ClipRole>,
}

impl EmoteLog {
    /// The emote that is asked for in a role, and the one that plays.
    pub(crate) fn emotes(&self, entity: Entity, role: ClipRole) -> [Option<&Urn>; 2] {
        [&self.requested, &self.playing].map(|emotes| emotes.get(&(entity, role)))
    }

    /// Notes a request, and cancels the one that waits.
    pub(crate) fn request(&mut self, entity: Entity, role: ClipRole, emote: Urn, events: &mut Events) {
        self.answer(entity, role, EmoteChange::Cancelled, events);
        self.requested.insert((entity, role), emote);
    }

    /// Tells what became of the request that waits, if one does.
    pub(crate) fn answer(&mut self, entity: Entity, role: ClipRole, change: EmoteChange, events: &mut Events) {
        if let Some(emote) = self.requested.remove(&(entity, role)) {
            events.push(Event::Emote { avatar: entity.into(), emote, change });
        }
    }

    pub(crate) fn start(&mut self, entity: Entity, role: ClipRole, emote: &LoadedEmote, events: &mut Events) {
        self.answer(entity, role, EmoteChange::Started, events);
        if let Some(sound) = emote.sound.clone() {
            if self.sounding.insert(entity, role).is_some() {
                events.push(Event::SoundStopped(entity.into()));
            }
            events.push(Event::SoundStarted { avatar: entity.into(), sound, looping: emote.looping });
        }
        self.playing.insert((entity, role), emote.item.clone());
    }

    /// Tells how the emote that plays has ended, if one does.
    pub(crate) fn end(&mut self, entity: Entity, role: ClipRole, change: EmoteChange, events: &mut Events) {
        let Some(emote) = self.playing.remove(&(entity, role)) else { return };
        if self.sounding.get(&entity) == Some(&role) {
            self.sounding.remove(&entity);
            events.push(Event::SoundStopped(entity.into()));
        }
        events.push(Event::Emote { avatar: entity.into(), emote, change });
    }
}
