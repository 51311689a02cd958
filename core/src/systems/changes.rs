//! Finds what the host has changed, at a cost that does not depend on what it has not.

use specs::{Entities, Entity, Join, ReadStorage, WriteStorage};

use crate::animation::EmoteMask;
use crate::components::{Avatar, DeleteIntention, EmoteIntent, Playback, PoseModifier, Transform, Visibility, Wish};
use crate::description::{AvatarShape, PbAvatarShape, Profile};
use crate::report::{CrowdError, Event};
use crate::stage::{Changes, Stage, colors_of};

pub(super) type Descriptions<'a> =
    (ReadStorage<'a, Profile>, ReadStorage<'a, PbAvatarShape>, ReadStorage<'a, AvatarShape>);

/// The components that are read only when they change.
pub(super) type Components<'a> = (
    Entities<'a>,
    Descriptions<'a>,
    ReadStorage<'a, Playback>,
    ReadStorage<'a, PoseModifier>,
    ReadStorage<'a, Visibility>,
    ReadStorage<'a, DeleteIntention>,
    WriteStorage<'a, EmoteIntent>,
);

impl Stage {
    pub(super) fn read_changes(&mut self, components: &mut Components<'_>, transforms: &ReadStorage<'_, Transform>) {
        let (entities, descriptions, playbacks, modifiers, visibilities, deletions, intents) = components;
        let joined = self.read_descriptions(entities, descriptions, transforms);
        self.read_deletions(deletions);
        self.read_visibility(visibilities, &joined);
        for (slot, entity) in self.changed(|changes| changes.playbacks.read(playbacks, &joined)) {
            match playbacks.get(entity) {
                Some(playback) if !playback.is_valid() => self.refuse(slot, CrowdError::InvalidPlayback),
                playback => self.cue_playback(slot, playback.cloned()),
            }
        }
        for (slot, entity) in self.changed(|changes| changes.modifiers.read(modifiers, &joined)) {
            self.roster.actor_mut(slot).set_modifier(modifiers.get(entity).cloned());
            self.roster.sights[slot as usize].is_stale = true;
        }
        // Draining copies the storage's mask.
        if !intents.is_empty() {
            for (entity, intent) in (&**entities, intents.drain()).join() {
                self.read_intent(entity, intent, descriptions);
            }
        }
    }

    fn changed(&mut self, read: impl FnOnce(&mut Changes) -> Vec<u32>) -> Vec<(u32, Entity)> {
        let slots = read(&mut self.changes).into_iter().filter_map(|index| self.roster.slot_at(index));
        slots.map(|slot| (slot, self.roster.record(slot).avatar.entity())).collect()
    }

    /// Returns the indices of the entities that have become avatars.
    fn read_descriptions(
        &mut self,
        entities: &Entities<'_>,
        (profiles, characters, shapes): &Descriptions<'_>,
        transforms: &ReadStorage<'_, Transform>,
    ) -> Vec<u32> {
        let changed = self.changes.profiles.read(profiles, &[]);
        let changed = self.changes.characters.read(characters, &changed);
        let mut joined = Vec::new();
        for index in self.changes.shapes.read(shapes, &changed) {
            let entity = entities.entity(index);
            let (avatar, profile) = (Avatar::from(entity), profiles.get(entity));
            let character = characters.get(entity).filter(|_| profile.is_none());
            let shape = profile.map(|it| &it.shape).or(character.map(|it| &it.shape)).or(shapes.get(entity));
            if let Some(slot) = self.roster.slot_at(index)
                && (shape.is_none() || self.roster.record(slot).avatar != avatar)
            {
                self.dismiss(slot);
            }
            let Some(shape) = shape else { continue };
            let known = self.roster.slot_at(index);
            let Some(slot) = known.or_else(|| self.roster.join(avatar)) else {
                self.emit(Event::InvalidInput { avatar: Some(avatar), error: CrowdError::TooManyAvatars });
                continue;
            };
            joined.extend(known.is_none().then_some(index));
            self.read_transform(slot, transforms);
            self.read_shape(slot, shape);
            self.read_trigger(slot, character);
        }
        joined
    }

    fn read_shape(&mut self, slot: u32, shape: &AvatarShape) {
        let record = self.roster.record_mut(slot);
        if let Some(request) = self.requests.get_mut(slot).filter(|request| has_same_items(&request.shape, shape)) {
            request.shape.clone_from(shape);
        } else if let Some(look) = record.look.as_mut().filter(|look| has_same_items(&look.shape, shape)) {
            look.shape.clone_from(shape);
            let avatar = record.avatar;
            self.roster.set_colors(slot, colors_of(shape));
            if self.requests.remove(slot).is_some() {
                self.emit(Event::Ready(avatar));
            }
        } else {
            self.request(slot, shape.clone());
        }
    }

    fn read_trigger(&mut self, slot: u32, character: Option<&PbAvatarShape>) {
        let trigger = character.and_then(|it| Some((it.expression_trigger.clone()?, it.expression_trigger_timestamp)));
        let last = &mut self.roster.record_mut(slot).trigger;
        if matches!((&*last, &trigger), (Some(last), Some(new)) if last.0 == new.0 && last.1 >= new.1) {
            return;
        }
        match (std::mem::replace(last, trigger.clone()), trigger) {
            (_, Some((emote, _))) => self.cue_emote(slot, emote, EmoteMask::FullBody),
            (Some(_), None) => self.cue_stop(slot),
            (None, None) => {}
        }
    }

    fn read_intent(&mut self, entity: Entity, intent: EmoteIntent, (profiles, characters, _): &Descriptions<'_>) {
        let Some(slot) = self.roster.slot_of(entity.into()) else { return };
        match intent.wish {
            Wish::Stop => self.cue_stop(slot),
            Wish::Emote(emote) => self.cue_emote(slot, emote, intent.mask),
            Wish::Slot(index) => {
                let in_character = || characters.get(entity)?.emotes.get(index);
                match profiles.get(entity).map_or_else(in_character, |profile| profile.emote(index)) {
                    Some(emote) => self.cue_emote(slot, emote.clone(), intent.mask),
                    None => self.refuse(slot, CrowdError::EmptyEmoteSlot(index)),
                }
            }
        }
    }

    pub(super) fn read_visibility(&mut self, visibilities: &ReadStorage<'_, Visibility>, joined: &[u32]) {
        for (slot, entity) in self.changed(|changes| changes.visibilities.read(visibilities, joined)) {
            let visibility = visibilities.get(entity).copied().unwrap_or_default();
            self.roster.sights[slot as usize].visibility = visibility;
            if visibility.is_silenced() {
                self.cue_stop(slot);
            }
        }
    }

    pub(super) fn read_deletions(&mut self, deletions: &ReadStorage<'_, DeleteIntention>) {
        for index in deletions.mask().join() {
            if let Some(slot) = self.roster.slot_at(index) {
                self.dismiss(slot);
            }
        }
    }

    /// Stops all work for an avatar. The clean-up system returns what it holds.
    fn dismiss(&mut self, slot: u32) {
        self.requests.remove(slot);
        self.cued.remove(&slot);
        self.swings.remove(&slot);
        self.roster.dismiss(slot);
    }
}

/// Whether two shapes differ in nothing but colours.
fn has_same_items(a: &AvatarShape, b: &AvatarShape) -> bool {
    (a.body_shape, &a.body, &a.wearables, a.force_render, a.show_only_wearables)
        == (b.body_shape, &b.body, &b.wearables, b.force_render, b.show_only_wearables)
}
