//! Keeps the bodies that wearers see in step with those that everybody else sees.

use std::sync::Arc;

use specs::prelude::*;

use crate::backend::{AvatarSlot, Part};
use crate::resources::{CommandQueue, FirstPersonBodies, FirstPersonBody, GpuAssets, GpuAvatars, PartVariant, SlotMap};
use crate::state::{AttachedProp, Culling, Lod, WornOutfit};

/// Makes each anew, since a crowd has one or two.
#[derive(SystemData)]
pub(super) struct ShowFirstPersonBodies<'a> {
    cullings: ReadStorage<'a, Culling>,
    lods: ReadStorage<'a, Lod>,
    outfits: ReadStorage<'a, WornOutfit>,
    props: ReadStorage<'a, AttachedProp>,
    avatars: ReadExpect<'a, GpuAvatars>,
    slots: WriteExpect<'a, SlotMap>,
    assets: WriteExpect<'a, GpuAssets>,
    queue: WriteExpect<'a, CommandQueue>,
    bodies: WriteExpect<'a, FirstPersonBodies>,
}

impl ShowFirstPersonBodies<'_> {
    pub(super) fn run(mut self) {
        let (earlier, mut wanted) = (std::mem::take(&mut self.bodies.shown), std::mem::take(&mut self.bodies.wanted));
        wanted.retain(|&index| self.cullings.as_slice()[index as usize].visibility.first_person_body);
        for &index in &wanted {
            if let Some(body) = self.body(index, earlier.get(&index).map(|body| body.slot)) {
                self.bodies.shown.insert(index, body);
            }
        }
        self.bodies.wanted = wanted;
        for (index, body) in earlier {
            body.parts.iter().for_each(|part| self.assets.release(part));
            if !self.bodies.shown.contains_key(&index) {
                self.bodies.leaving.push(body.slot);
            }
        }
    }

    fn body(&mut self, index: u32, own_slot: Option<AvatarSlot>) -> Option<FirstPersonBody> {
        let (slot, entity) = self.slots.at(index)?;
        let (outfit, level) = (&self.outfits.get(entity)?.outfit, self.lods.get(entity)?.mesh_level()?);
        let colors = self.avatars.colors(slot)?;
        let own_slot = own_slot.or_else(|| self.slots.take_spare())?;
        let all = outfit.parts.iter().chain(self.props.get(entity).into_iter().flat_map(|prop| &prop.parts));
        let parts = all.zip(self.avatars.parts(slot)).enumerate().filter_map(|(number, (part, placed))| {
            let mesh = Some(Arc::clone(part.first_person_mesh(outfit.locomotion.rig())?));
            let variant = PartVariant { material: self.avatars.varied_material(slot, number).cloned(), mesh };
            let own = self.assets.acquire_variant(part, &variant, &mut self.queue.commands);
            Some(Part { first_vertex: placed.part.first_vertex, ..own })
        });
        let appearance = self.avatars.appearance(slot).clone();
        Some(FirstPersonBody { slot: own_slot, level, parts: parts.collect(), colors, appearance })
    }
}
