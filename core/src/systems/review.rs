//! Brings avatars up to date with their assets: after an outage, a reload, or a change in who gets memory.

use specs::prelude::*;

use super::emote_control::EmoteControl;
use crate::backend::AvatarSlot;
use crate::loading::{AssetServer, Priority};
use crate::resources::{AssetReview, Budgets, Cameras, Preloads, Sleepers, SlotMap};
use crate::state::{Culling, OutfitRequest, Progress, Ready, Resolution, RoleStorage, WorldTransform, WornOutfit};

/// Goes round the crowd, a part in each frame, whenever the asset server has news or is short of memory.
#[derive(SystemData)]
pub(super) struct ReviewAssets<'a> {
    slots: ReadExpect<'a, SlotMap>,
    transforms: ReadStorage<'a, WorldTransform>,
    cullings: ReadStorage<'a, Culling>,
    progresses: ReadStorage<'a, Progress>,
    sleepers: ReadExpect<'a, Sleepers>,
    cameras: ReadExpect<'a, Cameras>,
    budgets: ReadExpect<'a, Budgets>,
    outfits: ReadStorage<'a, WornOutfit>,
    requests: WriteStorage<'a, OutfitRequest>,
    ready: WriteStorage<'a, Ready>,
    emotes: EmoteControl<'a>,
    review: WriteExpect<'a, AssetReview>,
    preloads: WriteExpect<'a, Preloads>,
    server: WriteExpect<'a, AssetServer>,
}

impl ReviewAssets<'_> {
    pub(super) fn run(mut self) {
        let Some(first) = self.review.next.or_else(|| self.begin_round()) else { return };
        let end = (first as usize).saturating_add(self.budgets.reviews).min(self.slots.end() as usize) as u32;
        for slot in (first..end).map(AvatarSlot) {
            let Some(entity) = self.slots.entity(slot) else { continue };
            if self.review.is_rationing {
                self.claim(entity);
            }
            self.renew(entity);
        }
        self.review.next = (end < self.slots.end()).then_some(end);
        if self.review.next.is_none() {
            self.review_pins();
            if self.review.is_rationing {
                self.server.ration();
            }
        }
    }

    fn begin_round(&mut self) -> Option<u32> {
        let review = &mut *self.review;
        review.rest = review.rest.saturating_sub(1).min(self.budgets.survey_interval);
        review.is_rationing = review.rest == 0 && self.server.is_short_of_memory();
        if review.is_rationing {
            review.rest = self.budgets.survey_interval;
        }
        let has_news = std::mem::replace(&mut review.revision, self.server.revision()) != review.revision;
        (has_news || review.is_rationing).then_some(0)
    }

    /// They are served before any avatar.
    fn review_pins(&mut self) {
        self.preloads.pinned().for_each(|(_, refs)| refs.claim(Priority::new(true, 0.0)));
        let outdated = self.preloads.pinned().filter(|(_, refs)| refs.is_outdated()).map(|(item, _)| item.clone());
        let outdated: Vec<_> = outdated.collect();
        self.preloads.loading.extend(outdated);
    }

    fn claim(&self, entity: Entity) {
        let (Some(transform), Some(culling)) = (self.transforms.get(entity), self.cullings.get(entity)) else { return };
        let index = entity.id() as usize;
        let transform =
            self.sleepers.transform(index, &transform.0, &self.progresses.as_slice()[index], &self.emotes.time);
        let priority = self.cameras.priority(&transform, culling.visibility);
        let outfits = [self.requests.get(entity).map(|it| &it.refs), self.outfits.get(entity).map(|it| &it.refs)];
        outfits.into_iter().flatten().chain(self.emotes.refs(entity)).for_each(|refs| refs.claim(priority));
    }

    fn renew(&mut self, entity: Entity) {
        if let Some(request) = self.requests.get_mut(entity) {
            if request.refs.is_outdated() {
                request.resolution = Resolution::Loading;
            }
        } else if let Some(worn) = self.outfits.get(entity).filter(|worn| worn.refs.is_outdated()) {
            _ = self.requests.insert(entity, OutfitRequest::new(worn.shape.clone(), None));
            self.ready.remove(entity);
        }
        self.emotes.renew_playbacks(entity, |playback| playback.refs.is_outdated());
        for role in self.emotes.active.roles(entity) {
            if self.emotes.active.of_role(entity, role).is_some_and(|emote| emote.refs.is_revoked()) {
                self.emotes.stop(entity, role);
            }
        }
    }
}
