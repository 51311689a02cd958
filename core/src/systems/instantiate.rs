//! Puts outfits on.

use specs::prelude::*;

use super::parts::Parts;
use super::readiness::Waiters;
use super::selection::Selection;
use crate::animation::Animator;
use crate::asset::FAR_LEVEL;
use crate::backend::AvatarSlot;
use crate::loading::ResolvedOutfit;
use crate::resources::{Budgets, FrameStats, JustDressed, StagedParts, keep_least};
use crate::state::{BoundingSphere, Culling, OutfitRequest, Resolution, WorldTransform, WornOutfit};

/// Puts on the outfits that are resolved, the nearest in view first. An avatar that finds no room in the GVB is
/// dressed without any, unless that would make it vanish.
#[derive(SystemData)]
pub(super) struct Instantiate<'a> {
    entities: Entities<'a>,
    slots: ReadStorage<'a, AvatarSlot>,
    transforms: ReadStorage<'a, WorldTransform>,
    cullings: ReadStorage<'a, Culling>,
    animators: ReadStorage<'a, Animator>,
    budgets: ReadExpect<'a, Budgets>,
    selection: Selection<'a>,
    requests: WriteStorage<'a, OutfitRequest>,
    outfits: WriteStorage<'a, WornOutfit>,
    parts: Parts<'a>,
    staged: WriteExpect<'a, StagedParts>,
    waiters: Waiters<'a>,
    dressed: WriteExpect<'a, JustDressed>,
    stats: WriteExpect<'a, FrameStats>,
}

impl Instantiate<'_> {
    pub(super) fn run(mut self) {
        let share = self.selection.far_mode.per_instantiation;
        let mut budget = self.budgets.instantiations.saturating_mul(share);
        let cost = |level| if level == Some(FAR_LEVEL) { 1 } else { share };
        for (slot, entity) in self.candidates() {
            let Some(outfit) = self.requests.get(entity).and_then(OutfitRequest::resolved) else { continue };
            match self.level_for(slot, entity, outfit) {
                _ if budget == 0 => break,
                Ok(level) if budget < cost(level) => {}
                Ok(level) if self.upload(entity) => {
                    self.dress(slot, entity, level);
                    budget -= cost(level);
                }
                Ok(_) => {}
                Err(lacking) => {
                    self.selection.pressure.for_parts.extend(lacking.map(|vertices| (slot, vertices)));
                    self.waiters.add(entity);
                }
            }
        }
    }

    /// Nearest first.
    fn candidates(&self) -> Vec<(AvatarSlot, Entity)> {
        let (cameras, mut ranked, mut waiting) = (&self.selection.cameras, Vec::new(), 0);
        for (entity, request, &slot, transform, culling) in
            (&self.entities, &self.requests, &self.slots, &self.transforms, &self.cullings).join()
        {
            if request.resolved().is_some() {
                ranked.push((cameras.priority(&transform.0, culling.visibility), slot, entity));
                waiting += usize::from(self.waiters.contains(entity));
            }
        }
        let most = self.budgets.instantiations.saturating_mul(self.selection.far_mode.per_instantiation);
        // Those that wait for room must not use up the budget of those that would fit.
        keep_least(&mut ranked, most.saturating_add(waiting));
        ranked.sort_unstable_by_key(|&(priority, slot, _)| (priority.distance_key(), slot));
        ranked.into_iter().map(|(_, slot, entity)| (slot, entity)).collect()
    }

    /// The level at which to dress an avatar; or else the vertices that it lacks, if it could ever have them.
    fn level_for(&self, slot: AvatarSlot, entity: Entity, outfit: &ResolvedOutfit) -> Result<Option<u8>, Option<u64>> {
        let (index, selector, regions) = (entity.id() as usize, self.selection.selector(), &self.parts.regions);
        let (binding, animator) = (&self.parts.bindings.as_slice()[index], &self.animators.as_slice()[index]);
        let (envelope, mut sphere) = (binding.envelope(animator, &outfit.locomotion), BoundingSphere::default());
        let (transform, mut culling) = (&self.transforms.as_slice()[index].0, self.cullings.as_slice()[index]);
        let tolerance = selector.look_at(|| entity.into(), transform, &envelope, &mut sphere, &mut culling);
        if selector.wants_far(regions.lod(entity).is_far(), (slot, transform, &sphere, &culling, binding, animator)) {
            return Ok(Some(FAR_LEVEL));
        }
        // An avatar that changes clothes keeps its level, and so the regions of the parts that stay.
        let (needed, present) = (selector.level_for(tolerance), regions.lod(entity).level);
        let wanted = present.filter(|&level| level <= needed || !culling.may_be_seen).unwrap_or(needed);
        let coarsest = selector.coarsest().max(wanted).max(present.unwrap_or(0));
        let level = (wanted..=coarsest).find(|&level| outfit.vertices.at(level) <= regions.room_for(slot));
        if level.is_none() && present.is_some() && selector.needs_room(&culling) {
            let least = outfit.vertices.at(coarsest);
            return Err((least <= regions.gvb.rentable().into()).then(|| least - regions.avatars.rented(slot)));
        }
        Ok(level)
    }

    /// Gives the backend as much of an outfit as this frame's budget allows. Returns whether it has all.
    fn upload(&mut self, entity: Entity) -> bool {
        let Some(outfit) = self.requests.get(entity).and_then(OutfitRequest::resolved) else { return false };
        let Parts { assets, queue, .. } = &mut self.parts;
        for part in &outfit.parts {
            if !assets.has(part) {
                if assets.uploaded >= self.budgets.upload_bytes {
                    return false;
                }
                self.staged.0.push((entity, assets.acquire(part, &mut queue.commands)));
            }
        }
        true
    }

    fn dress(&mut self, slot: AvatarSlot, entity: Entity, level: Option<u8>) {
        let Some(OutfitRequest { shape, refs, resolution: Resolution::Resolved(outfit) }) =
            self.requests.remove(entity)
        else {
            return;
        };
        self.waiters.events.left_out(entity, &refs);
        self.parts.regions.avatars.set_colors(slot, &shape);
        self.parts.set((slot, entity), &outfit, None, level);
        let (worn, body) = (WornOutfit { shape, outfit, refs }, |it: &WornOutfit| {
            (it.outfit.locomotion.rig().id(), it.shape.body_shape)
        });
        let new_body = body(&worn);
        let old = self.outfits.insert(entity, worn).ok().flatten();
        self.dressed.0.push((entity, old.is_some_and(|old| body(&old) != new_body)));
        self.stats.current.instantiated += 1;
    }
}
