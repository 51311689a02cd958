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
        self.start_silently(entity, role, emote, events);
        self.start_sound(entity, role, emote, events);
    }

    pub(crate) fn start_silently(&mut self, entity: Entity, role: ClipRole, emote: &LoadedEmote, events: &mut Events) {
        self.answer(entity, role, EmoteChange::Started, events);
        self.playing.insert((entity, role), emote.item.clone());
    }

    /// If the emote has a sound, it takes the place of any other.
    pub(crate) fn start_sound(&mut self, entity: Entity, role: ClipRole, emote: &LoadedEmote, events: &mut Events) {
        if let Some(sound) = emote.sound.clone() {
            self.stop_sound(entity, events);
            self.sounding.insert(entity, role);
            events.push(Event::SoundStarted { avatar: entity.into(), sound, looping: emote.looping });
        }
    }

    pub(crate) fn stop_sound(&mut self, entity: Entity, events: &mut Events) {
        if self.sounding.remove(&entity).is_some() {
            events.push(Event::SoundStopped(entity.into()));
        }
    }

    pub(crate) fn is_sounding(&self, entity: Entity, role: ClipRole) -> bool {
        self.sounding.get(&entity) == Some(&role)
    }

    /// Tells how the emote that plays has ended, if one does.
    pub(crate) fn end(&mut self, entity: Entity, role: ClipRole, change: EmoteChange, events: &mut Events) {
        let Some(emote) = self.playing.remove(&(entity, role)) else { return };
        if self.is_sounding(entity, role) {
            self.stop_sound(entity, events);
        }
        events.push(Event::Emote { avatar: entity.into(), emote, change });
    }
}
