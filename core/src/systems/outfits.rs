//! From descriptions to requests for outfits, and from those to the parts that an avatar is made of.

use specs::prelude::*;

use crate::animation::GaitClips;
use crate::backend::AvatarSlot;
use crate::components::{Attachments, Descriptions, HiddenParts, Motion, Transform};
use crate::description::AvatarShape;
use crate::loading::{AssetServer, Pending, Resolver, resolve_outfit};
use crate::resources::{
    Budgets, Cameras, Changes, CurrentSettings, Events, FarMode, GpuAvatars, SlotMap, Time, keep_least,
};
use crate::state::{Culling, OutfitRequest, Progress, Ready, Resolution, WorldTransform, WornOutfit};

/// Asks for the outfits of new and changed descriptions. A change of colour needs none.
#[derive(SystemData)]
pub(super) struct RequestOutfits<'a> {
    changes: ReadExpect<'a, Changes>,
    descriptions: Descriptions<'a>,
    slots: ReadStorage<'a, AvatarSlot>,
    requests: WriteStorage<'a, OutfitRequest>,
    outfits: WriteStorage<'a, WornOutfit>,
    ready: WriteStorage<'a, Ready>,
    gpu_avatars: WriteExpect<'a, GpuAvatars>,
}

impl RequestOutfits<'_> {
    pub(super) fn run(mut self) {
        for &entity in &self.changes.described {
            let (Some(shape), Some(&slot)) = (self.descriptions.shape(entity), self.slots.get(entity)) else {
                continue;
            };
            let mut is_worn = false;
            if let Some(worn) = self.outfits.get_mut(entity).filter(|worn| has_same_items(&worn.shape, shape)) {
                worn.shape.clone_from(shape);
                self.gpu_avatars.set_colors(slot, shape);
                is_worn = !worn.refs.is_outdated();
            }
            if let Some(request) = self.requests.get_mut(entity).filter(|it| has_same_items(&it.shape, shape)) {
                request.shape.clone_from(shape);
                continue;
            }
            let earlier = self.requests.remove(entity);
            if !is_worn {
                _ = self.requests.insert(entity, OutfitRequest::new(shape.clone(), earlier));
                self.ready.remove(entity);
            }
        }
    }
}

/// Whether two shapes differ in nothing but colours.
fn has_same_items(a: &AvatarShape, b: &AvatarShape) -> bool {
    (a.body_shape, &a.body, &a.wearables, a.force_render, a.show_only_wearables)
        == (b.body_shape, &b.body, &b.wearables, b.force_render, b.show_only_wearables)
}

/// Asks again for the outfits of those whose attachments, hidden parts or gaits have changed.
#[derive(SystemData)]
pub(super) struct ReadOutfitChanges<'a> {
    slots: ReadExpect<'a, SlotMap>,
    attachments: ReadStorage<'a, Attachments>,
    hidden_parts: ReadStorage<'a, HiddenParts>,
    gaits: ReadStorage<'a, GaitClips>,
    outfits: ReadStorage<'a, WornOutfit>,
    changes: WriteExpect<'a, Changes>,
    requests: WriteStorage<'a, OutfitRequest>,
    ready: WriteStorage<'a, Ready>,
}

impl ReadOutfitChanges<'_> {
    pub(super) fn run(mut self) {
        let changed = self.changes.attachments.read(&self.attachments, &[]);
        let changed = self.changes.hidden_parts.read(&self.hidden_parts, &changed);
        let changed = self.changes.gaits.read(&self.gaits, &changed);
        for (_, entity) in changed.into_iter().filter_map(|index| self.slots.at(index)) {
            let earlier = self.requests.remove(entity);
            let shape = earlier.as_ref().map(|it| &it.shape).or_else(|| Some(&self.outfits.get(entity)?.shape));
            if let Some(shape) = shape.cloned() {
                _ = self.requests.insert(entity, OutfitRequest::new(shape, earlier));
                self.ready.remove(entity);
            }
        }
    }
}

/// Takes the transforms of those who are about to dress, for when no frame has.
#[derive(SystemData)]
pub(super) struct PlaceRequests<'a> {
    requests: ReadStorage<'a, OutfitRequest>,
    given: ReadStorage<'a, Transform>,
    motions: ReadStorage<'a, Motion>,
    time: ReadExpect<'a, Time>,
    progresses: WriteStorage<'a, Progress>,
    transforms: WriteStorage<'a, WorldTransform>,
}

impl PlaceRequests<'_> {
    pub(super) fn run(mut self) {
        let columns =
            (&self.requests, &mut self.transforms, &mut self.progresses, self.given.maybe(), self.motions.maybe());
        for (_, transform, progress, given, motion) in columns.join() {
            progress.place(transform, (given, motion), self.time.reached);
        }
    }
}

/// Takes in what the loader threads have made, and tries again what has failed.
#[derive(SystemData)]
pub(super) struct ReceiveAssets<'a> {
    time: ReadExpect<'a, Time>,
    server: WriteExpect<'a, AssetServer>,
    events: WriteExpect<'a, Events>,
}

impl ReceiveAssets<'_> {
    pub(super) fn run(mut self) {
        self.server.receive(self.time.now, false, &mut self.events.items);
    }

    /// The same, until nothing is in flight.
    pub(super) fn wait(mut self) {
        self.server.receive(self.time.now, true, &mut self.events.items);
    }
}

/// Looks up the requests that are not waiting for a load, the nearest in view first.
#[derive(SystemData)]
pub(super) struct ResolveOutfits<'a> {
    entities: Entities<'a>,
    transforms: ReadStorage<'a, WorldTransform>,
    cullings: ReadStorage<'a, Culling>,
    attachments: ReadStorage<'a, Attachments>,
    hidden_parts: ReadStorage<'a, HiddenParts>,
    gaits: ReadStorage<'a, GaitClips>,
    cameras: ReadExpect<'a, Cameras>,
    settings: ReadExpect<'a, CurrentSettings>,
    budgets: ReadExpect<'a, Budgets>,
    far_mode: ReadExpect<'a, FarMode>,
    requests: WriteStorage<'a, OutfitRequest>,
    server: WriteExpect<'a, AssetServer>,
    events: WriteExpect<'a, Events>,
}

impl ResolveOutfits<'_> {
    pub(super) fn run(mut self) {
        let mut due = Vec::new();
        for (entity, request, transform, culling) in
            (&self.entities, &mut self.requests, &self.transforms, &self.cullings).join()
        {
            if matches!(request.resolution, Resolution::Loading) && request.refs.is_resolved() {
                due.push((self.cameras.priority(&transform.0, culling.visibility), entity));
            }
        }
        let dressed = self.budgets.instantiations.saturating_mul(self.far_mode.per_instantiation);
        keep_least(&mut due, self.budgets.lookups.max(dressed));
        // The loader threads take tasks in the order they were asked for.
        due.sort_unstable();
        for (_, entity) in due {
            let Some(OutfitRequest { shape, refs, resolution }) = self.requests.get_mut(entity) else { continue };
            let answer = refs.retry(|refs| {
                resolve_outfit(
                    &mut Resolver::new(&mut self.server, &mut self.events.items, &self.settings, refs),
                    shape,
                    self.attachments.get(entity).map_or(&[], |it| &it.0),
                    self.hidden_parts.get(entity),
                    self.gaits.get(entity),
                )
            });
            *resolution = match answer {
                Ok(Some(outfit)) => Resolution::Resolved(Box::new(outfit)),
                Ok(None) => {
                    self.events.left_out(entity, refs);
                    Resolution::NoBody
                }
                Err(Pending) => Resolution::Loading,
            };
        }
        self.server.send_batch();
    }
}
