//! Reading what avatars play.

use specs::prelude::*;

use super::emotes::{ActiveEmotes, ActivePlaybacks};
use crate::animation::ClipRole;
use crate::loading::LoadedEmote;

#[derive(SystemData)]
pub(crate) struct Players<'a> {
    pub(crate) emotes: ReadStorage<'a, ActiveEmotes>,
    pub(crate) playbacks: ReadStorage<'a, ActivePlaybacks>,
}

impl Players<'_> {
    /// What one of an animator's tracks was made from.
    pub(crate) fn loaded(&self, entity: Entity, role: ClipRole) -> Option<&LoadedEmote> {
        match ClipRole::EMOTES.contains(&role) {
            true => Some(&self.emotes.get(entity)?.get(role)?.emote),
            false => self.playbacks.get(entity)?.get(role)?.loaded.as_ref(),
        }
    }
}
