//! Reading whichever description an entity has.

use specs::prelude::*;

use super::emote::EmoteAction;
use crate::description::{AvatarShape, PbAvatarShape, Profile, Urn};

#[derive(SystemData)]
pub(crate) struct Descriptions<'a> {
    pub(crate) profiles: ReadStorage<'a, Profile>,
    pub(crate) characters: ReadStorage<'a, PbAvatarShape>,
    pub(crate) shapes: ReadStorage<'a, AvatarShape>,
}

impl Descriptions<'_> {
    pub(crate) fn shape(&self, entity: Entity) -> Option<&AvatarShape> {
        let of_profile = self.profiles.get(entity).map(|profile| &profile.shape);
        of_profile.or_else(|| Some(&self.characters.get(entity)?.shape)).or_else(|| self.shapes.get(entity))
    }

    /// Its `PbAvatarShape`, if that is the description that counts.
    pub(crate) fn character(&self, entity: Entity) -> Option<&PbAvatarShape> {
        self.characters.get(entity).filter(|_| !self.profiles.contains(entity))
    }

    /// The emote that an action asks for. A seek, a stop and an empty slot have none.
    pub(crate) fn emote(&self, entity: Entity, action: &EmoteAction) -> Option<Urn> {
        match (action, self.profiles.get(entity)) {
            (EmoteAction::Emote(emote), _) => Some(emote.clone()),
            (&EmoteAction::Slot(slot), Some(profile)) => profile.emote(slot).cloned(),
            (&EmoteAction::Slot(slot), None) => self.characters.get(entity)?.emotes.get(slot).cloned(),
            (EmoteAction::Seek(_) | EmoteAction::Stop, _) => None,
        }
    }
}
