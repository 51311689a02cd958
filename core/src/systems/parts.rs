//! Changing what an avatar is made of, for the passes that dress it and give it props.

use specs::prelude::*;

use crate::backend::AvatarSlot;
use crate::gvb::GvbAllocator;
use crate::loading::ResolvedOutfit;
use crate::resources::{CommandQueue, FaceQueue, GpuAssets, GpuAvatars};
use crate::state::{AttachedProp, Lod, RigBinding};

/// The regions of the GVB, and the levels that they are rented for.
#[derive(SystemData)]
pub(super) struct Regions<'a> {
    pub(super) gvb: WriteExpect<'a, GvbAllocator>,
    pub(super) avatars: WriteExpect<'a, GpuAvatars>,
    pub(super) lods: WriteStorage<'a, Lod>,
}

impl Regions<'_> {
    pub(super) fn lod(&self, entity: Entity) -> Lod {
        self.lods.as_slice()[entity.id() as usize]
    }

    /// The vertices that an avatar could have: its own, and all that may still be rented.
    pub(super) fn room_for(&self, slot: AvatarSlot) -> u64 {
        u64::from(self.gvb.room()) + self.avatars.rented(slot)
    }

    /// There must be [room](Self::room_for).
    pub(super) fn set_level(&mut self, slot: AvatarSlot, entity: Entity, level: Option<u8>) {
        self.lods.as_mut_slice()[entity.id() as usize].level = level;
        self.avatars.set_level(slot, level, &mut self.gvb);
    }
}

/// The parts that avatars are made of.
#[derive(SystemData)]
pub(super) struct Parts<'a> {
    pub(super) regions: Regions<'a>,
    pub(super) assets: WriteExpect<'a, GpuAssets>,
    pub(super) queue: WriteExpect<'a, CommandQueue>,
    pub(super) bindings: WriteStorage<'a, RigBinding>,
    pub(super) props: WriteStorage<'a, AttachedProp>,
    pub(super) faces: WriteExpect<'a, FaceQueue>,
}

impl Parts<'_> {
    /// Makes an avatar of an outfit and a prop, for which there must be room at `level`.
    pub(super) fn set(
        &mut self,
        (slot, entity): (AvatarSlot, Entity),
        outfit: &ResolvedOutfit,
        prop: Option<AttachedProp>,
        level: Option<u8>,
    ) {
        let Regions { gvb, avatars, lods } = &mut self.regions;
        let parts = outfit.parts.iter().chain(prop.as_ref().map_or(&[][..], |prop| &prop.parts));
        // `ShowProps` sees to the clips.
        self.faces.due.extend(parts.clone().any(|part| part.fitted.has_face).then_some(entity.id()));
        avatars.set_parts(slot, parts, level, gvb, &mut self.assets, &mut self.queue.commands);
        lods.as_mut_slice()[entity.id() as usize].level = level;
        self.bindings.as_mut_slice()[entity.id() as usize].bind(outfit, prop.as_ref());
        match prop {
            Some(prop) => _ = self.props.insert(entity, prop),
            None => _ = self.props.remove(entity),
        }
    }
}
