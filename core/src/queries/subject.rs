//! All that is known of one avatar that is to be explained.

use specs::prelude::*;

use super::avatars::Avatars;
use crate::components::{Avatar, AvatarInputs};
use crate::loading::{AssetRefs, AssetServer};
use crate::resources::{Cameras, CurrentSettings, HidingAreas, SlotMap, Time};
use crate::state::{
    Culling, EmoteRequests, FailedEmote, Lod, OutfitRequest, Players, Progress, WaitingForRoom, WornOutfit, clip_refs,
};

#[derive(SystemData)]
pub(super) struct Subjects<'a> {
    pub(super) requests: ReadStorage<'a, OutfitRequest>,
    pub(super) outfits: ReadStorage<'a, WornOutfit>,
    pub(super) waiting: ReadStorage<'a, WaitingForRoom>,
    pub(super) cullings: ReadStorage<'a, Culling>,
    pub(super) lods: ReadStorage<'a, Lod>,
    pub(super) progresses: ReadStorage<'a, Progress>,
    pub(super) emote_requests: ReadStorage<'a, EmoteRequests>,
    pub(super) failed_emotes: ReadStorage<'a, FailedEmote>,
    pub(super) players: Players<'a>,
    pub(super) cameras: ReadExpect<'a, Cameras>,
    pub(super) hiding_areas: ReadExpect<'a, HidingAreas>,
    pub(super) settings: ReadExpect<'a, CurrentSettings>,
    pub(super) server: ReadExpect<'a, AssetServer>,
    pub(super) time: ReadExpect<'a, Time>,
    slots: ReadExpect<'a, SlotMap>,
}

pub(super) struct Subject<'s, 'a> {
    pub(super) avatar: Avatar,
    pub(super) entity: Entity,
    pub(super) inputs: &'s AvatarInputs,
    pub(super) worn: Option<&'s WornOutfit>,
    pub(super) all: &'s Subjects<'a>,
    pub(super) queries: &'s Avatars<'a>,
}

impl<'a> Subjects<'a> {
    /// `None` until a frame has taken the avatar in.
    pub(super) fn get<'s>(
        &'s self,
        avatar: Avatar,
        inputs: &'s AvatarInputs,
        queries: &'s Avatars<'a>,
    ) -> Option<Subject<'s, 'a>> {
        let entity = avatar.entity();
        self.slots.slot(entity).map(|_| Subject {
            avatar,
            entity,
            inputs,
            worn: self.outfits.get(entity),
            all: self,
            queries,
        })
    }

    /// The assets of the outfit that was last asked for.
    pub(super) fn outfit_refs(&self, entity: Entity) -> Option<&AssetRefs> {
        self.requests.get(entity).map(|it| &it.refs).or_else(|| Some(&self.outfits.get(entity)?.refs))
    }

    /// Those of all that an avatar plays, or has asked to.
    pub(super) fn clip_refs(&self, entity: Entity) -> impl Iterator<Item = &AssetRefs> {
        clip_refs(self.emote_requests.get(entity), self.players.emotes.get(entity), self.players.playbacks.get(entity))
    }
}
