//! The emotes whose end the host has still to be told of.
//!
//! It is not a component, because deleting an entity drops those unseen, and every intent must end in an event.

use foldhash::HashMap;
use specs::Entity;

use super::events::Events;
use crate::description::Urn;
use crate::loading::LoadedEmote;
use crate::report::{EmoteChange, Event};

#[derive(Default)]
pub(crate) struct EmoteLog {
    requested: HashMap<Entity, Urn>,
    /// With whether it has a sound.
    playing: HashMap<Entity, (Urn, bool)>,
}

impl EmoteLog {
    /// Notes a request, and cancels the one that waits.
    pub(crate) fn request(&mut self, entity: Entity, emote: Urn, events: &mut Events) {
        self.answer(entity, EmoteChange::Cancelled, events);
        self.requested.insert(entity, emote);
    }

    /// Tells what became of the request that waits, if one does.
    pub(crate) fn answer(&mut self, entity: Entity, change: EmoteChange, events: &mut Events) {
        if let Some(emote) = self.requested.remove(&entity) {
            events.push(Event::Emote { avatar: entity.into(), emote, change });
        }
    }

    pub(crate) fn start(&mut self, entity: Entity, emote: &LoadedEmote, events: &mut Events) {
        self.answer(entity, EmoteChange::Started, events);
        if let Some(sound) = emote.sound.clone() {
            events.push(Event::SoundStarted { avatar: entity.into(), sound, looping: emote.looping });
        }
        self.playing.insert(entity, (emote.item.clone(), emote.sound.is_some()));
    }

    /// Tells how the emote that plays has ended, if one does.
    pub(crate) fn end(&mut self, entity: Entity, change: EmoteChange, events: &mut Events) {
        let Some((emote, has_sound)) = self.playing.remove(&entity) else { return };
        if has_sound {
            events.push(Event::SoundStopped(entity.into()));
        }
        events.push(Event::Emote { avatar: entity.into(), emote, change });
    }
}
