//! Each avatar as the backend has it: its parts, their regions of the GVB, and its colours.
//!
//! They are kept by slot and not in components, because deleting an entity drops those unseen.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::gpu_assets::{GpuAssets, PartVariant};
use crate::asset::{FAR_LEVEL, Material, Mesh};
use crate::backend::{Appearance, AvatarSlot, Colors, Command, Part};
use crate::description::AvatarShape;
use crate::gvb::{GvbAllocator, Move};
use crate::loading::{OutfitPart, VertexCounts};

pub(crate) struct GpuPart {
    pub(crate) part: Part,
    /// The length of its region.
    pub(crate) vertices: u32,
    pub(crate) mesh: Arc<Mesh>,
}

/// What morph targets and expressions have made of an avatar's parts.
#[derive(Default)]
struct GpuFace {
    /// Empty if all are zero.
    weights: Arc<[f32]>,
    /// By the parts' numbers.
    materials: BTreeMap<usize, Arc<Material>>,
}

#[derive(Default)]
struct GpuAvatar {
    parts: Vec<GpuPart>,
    counts: VertexCounts,
    /// `None` while it has no regions. The backend does not know of it then.
    level: Option<u8>,
    colors: Option<Colors>,
    appearance: Appearance,
    face: Option<Box<GpuFace>>,
    has_new_weights: bool,
    has_new_parts: bool,
    has_new_colors: bool,
    has_new_appearance: bool,
    is_published: bool,
}

#[derive(Default)]
pub(crate) struct GpuAvatars {
    avatars: Vec<GpuAvatar>,
    /// The slots that have something new.
    changed: Vec<AvatarSlot>,
    /// The slots whose regions no longer hold their vertices.
    pub(crate) disturbed: Vec<AvatarSlot>,
    /// The slots that have stopped being far in this frame, if only for a moment.
    left_far: Vec<AvatarSlot>,
    /// How many regions have moved in this frame.
    pub(crate) moved: usize,
}

impl GpuAvatars {
    pub(crate) fn parts(&self, slot: AvatarSlot) -> &[GpuPart] {
        self.avatars.get(slot.0 as usize).map_or(&[], |avatar| &avatar.parts)
    }

    /// The vertices that a dressed avatar has at a level.
    pub(crate) fn vertices(&self, slot: AvatarSlot, level: u8) -> u64 {
        self.avatars[slot.0 as usize].counts.at(level)
    }

    /// The vertices that an avatar rents now.
    pub(crate) fn rented(&self, slot: AvatarSlot) -> u64 {
        let avatar = self.avatars.get(slot.0 as usize);
        avatar.and_then(|avatar| Some(avatar.counts.at(avatar.level?))).unwrap_or(0)
    }

    pub(crate) fn set_colors(&mut self, slot: AvatarSlot, shape: &AvatarShape) {
        let colors =
            Colors::new(shape.skin_color.to_linear(), shape.hair_color.to_linear(), shape.eye_color.to_linear());
        if self.get_mut(slot).colors.replace(colors) != Some(colors) {
            self.change(slot).has_new_colors = true;
        }
    }

    pub(crate) fn colors(&self, slot: AvatarSlot) -> Option<Colors> {
        self.avatars.get(slot.0 as usize)?.colors
    }

    pub(crate) fn set_appearance(&mut self, slot: AvatarSlot, appearance: Appearance) {
        if self.get_mut(slot).appearance != appearance {
            let avatar = self.change(slot);
            (avatar.appearance, avatar.has_new_appearance) = (appearance, true);
        }
    }

    pub(crate) fn appearance(&self, slot: AvatarSlot) -> &Appearance {
        &self.avatars[slot.0 as usize].appearance
    }

    /// The weights of all its parts' morph targets. Empty if all are zero.
    pub(crate) fn morph_weights(&self, slot: AvatarSlot) -> &[f32] {
        self.face(slot).map_or(&[], |face| &face.weights)
    }

    /// A part's material, if expressions have changed it.
    pub(crate) fn varied_material(&self, slot: AvatarSlot, index: usize) -> Option<&Arc<Material>> {
        self.face(slot)?.materials.get(&index)
    }

    /// Returns whether they have changed.
    pub(crate) fn set_morph_weights(&mut self, slot: AvatarSlot, weights: &[f32]) -> bool {
        let weights = if weights.iter().all(|&weight| weight == 0.0) { &[] } else { weights };
        let is_new = self.morph_weights(slot) != weights;
        if is_new {
            let avatar = self.change(slot);
            (avatar.face.get_or_insert_default().weights, avatar.has_new_weights) = (weights.into(), true);
        }
        is_new
    }

    /// Swaps one part for a variant of it, in the same region. Returns whether its mesh has changed.
    pub(crate) fn vary_part(
        &mut self,
        (slot, index): (AvatarSlot, usize),
        part: &OutfitPart,
        variant: PartVariant,
        assets: &mut GpuAssets,
        commands: &mut Vec<Command>,
    ) -> bool {
        let (mesh, old) = (Arc::clone(variant.mesh(part)), self.parts(slot)[index].part);
        let has_new_mesh = mesh.id() != self.parts(slot)[index].mesh.id();
        if !has_new_mesh && variant.material.is_none() && self.varied_material(slot, index).is_none() {
            return false;
        }
        let new = Part { first_vertex: old.first_vertex, ..assets.acquire_variant(part, &variant, commands) };
        assets.release(&old);
        if new != old {
            let avatar = self.change(slot);
            (avatar.parts[index].part, avatar.parts[index].mesh, avatar.has_new_parts) = (new, mesh, true);
        }
        let materials = &mut self.get_mut(slot).face.get_or_insert_default().materials;
        match variant.material {
            Some(material) => materials.insert(index, material),
            None => materials.remove(&index),
        };
        has_new_mesh
    }

    /// Replaces an avatar's parts. There must be room for them at `level`. A mesh that stays keeps its region.
    pub(crate) fn set_parts<'a>(
        &mut self,
        slot: AvatarSlot,
        parts: impl Iterator<Item = &'a Arc<OutfitPart>>,
        level: Option<u8>,
        gvb: &mut GvbAllocator,
        assets: &mut GpuAssets,
        commands: &mut Vec<Command>,
    ) {
        let avatar = self.get_mut(slot);
        avatar.face = None;
        let mut old = std::mem::take(&mut avatar.parts);
        avatar.parts.reserve_exact(parts.size_hint().1.unwrap_or(0));
        avatar.parts.extend(parts.map(|part| {
            let mesh = Arc::clone(&part.model_part().mesh);
            let mut new = GpuPart { part: assets.acquire(part, commands), vertices: 0, mesh };
            let vertices = level.map(|level| new.mesh.vertex_count(level));
            if let Some(same) =
                old.iter_mut().find(|old| Some(old.vertices) == vertices && old.mesh.id() == new.mesh.id())
            {
                (new.part.first_vertex, new.vertices) = (same.part.first_vertex, std::mem::take(&mut same.vertices));
            }
            new
        }));
        avatar.counts = VertexCounts::of(avatar.parts.iter().map(|part| &part.mesh));
        release(&old, gvb, assets);
        self.set_level(slot, level, gvb);
    }

    /// Rents the regions of a level, for which there must be room, or gives all up. Parts with as many vertices as
    /// before stay in place.
    pub(crate) fn set_level(&mut self, slot: AvatarSlot, level: Option<u8>, gvb: &mut GvbAllocator) {
        let needed = |part: &GpuPart| level.map_or(0, |level| part.mesh.vertex_count(level));
        if std::mem::replace(&mut self.get_mut(slot).level, level) == Some(FAR_LEVEL) {
            self.left_far.push(slot);
        }
        let avatar = self.get_mut(slot);
        let resized = avatar.parts.iter_mut().filter(|part| part.vertices != needed(part));
        gvb.release(
            resized.map(|part| (std::mem::take(&mut part.part.first_vertex), std::mem::take(&mut part.vertices))),
        );

        // Side by side if they can be, so that they leave one hole.
        let lacking = |part: &GpuPart| needed(part) - part.vertices;
        let (mut next, mut moves) = (gvb.rent_side_by_side(avatar.parts.iter().map(lacking), slot.0), Vec::new());
        for index in 0..avatar.parts.len() {
            let vertices = lacking(&self.parts(slot)[index]);
            if vertices > 0 {
                let first_vertex = next.or_else(|| gvb.rent(vertices, slot.0, &mut moves)).expect("there is room");
                next = next.map(|start| start + vertices);
                self.apply_moves(&std::mem::take(&mut moves));
                let part = &mut self.get_mut(slot).parts[index];
                (part.part.first_vertex, part.vertices) = (first_vertex, vertices);
            }
        }
        self.disturb(slot);
    }

    /// Tells the tenants of moved regions their new addresses.
    pub(crate) fn apply_moves(&mut self, moves: &[Move]) {
        for &Move { tenant, from, to } in moves {
            let mut parts = self.avatars[tenant as usize].parts.iter_mut();
            let moved = parts.find(|part| part.vertices > 0 && part.part.first_vertex == from);
            moved.expect("a tenant has a part in its region").part.first_vertex = to;
            self.disturb(AvatarSlot(tenant));
        }
        self.moved += moves.len();
    }

    /// Returns all that a slot holds.
    pub(crate) fn remove(
        &mut self,
        slot: AvatarSlot,
        gvb: &mut GvbAllocator,
        assets: &mut GpuAssets,
        commands: &mut Vec<Command>,
    ) {
        let avatar = std::mem::take(self.get_mut(slot));
        self.left_far.extend((avatar.level == Some(FAR_LEVEL)).then_some(slot));
        commands.extend(avatar.is_published.then_some(Command::RemoveAvatar(slot)));
        release(&avatar.parts, gvb, assets);
    }

    /// Adds the commands that tell the backend what has changed.
    pub(crate) fn publish(&mut self, commands: &mut Vec<Command>) {
        self.changed.drain(..).for_each(|slot| self.avatars[slot.0 as usize].publish(slot, commands));
    }

    /// Takes the slots that were far, and are not any longer.
    pub(crate) fn take_left_far(&mut self) -> impl Iterator<Item = AvatarSlot> {
        self.left_far.drain(..).filter(|slot| self.avatars[slot.0 as usize].level != Some(FAR_LEVEL))
    }

    /// Adds those that give an empty backend every avatar.
    pub(crate) fn recreate(&mut self, commands: &mut Vec<Command>) {
        for (slot, avatar) in (0..).zip(&mut self.avatars) {
            avatar.is_published = false;
            avatar.publish(AvatarSlot(slot), commands);
        }
    }

    fn disturb(&mut self, slot: AvatarSlot) {
        self.change(slot).has_new_parts = true;
        if self.disturbed.last() != Some(&slot) {
            self.disturbed.push(slot);
        }
    }

    fn change(&mut self, slot: AvatarSlot) -> &mut GpuAvatar {
        let avatar = &mut self.avatars[slot.0 as usize];
        let is_listed =
            avatar.has_new_parts || avatar.has_new_colors || avatar.has_new_weights || avatar.has_new_appearance;
        self.changed.extend((!is_listed).then_some(slot));
        avatar
    }

    fn face(&self, slot: AvatarSlot) -> Option<&GpuFace> {
        self.avatars.get(slot.0 as usize)?.face.as_deref()
    }

    fn get_mut(&mut self, slot: AvatarSlot) -> &mut GpuAvatar {
        self.avatars.resize_with(self.avatars.len().max(slot.0 as usize + 1), GpuAvatar::default);
        &mut self.avatars[slot.0 as usize]
    }
}

impl GpuAvatar {
    fn publish(&mut self, avatar: AvatarSlot, commands: &mut Vec<Command>) {
        let is_known = std::mem::replace(&mut self.is_published, self.level.is_some());
        let [has_new_parts, has_new_colors, has_new_weights] =
            [&mut self.has_new_parts, &mut self.has_new_colors, &mut self.has_new_weights].map(std::mem::take);
        let has_new_appearance = std::mem::take(&mut self.has_new_appearance);
        let Some(level) = self.level else {
            return commands.extend(is_known.then_some(Command::RemoveAvatar(avatar)));
        };
        if has_new_parts || !is_known {
            commands.push(Command::SetParts { avatar, level, parts: self.parts.iter().map(|it| it.part).collect() });
        }
        // New parts have no weights until they are given them again.
        if let Some(GpuFace { weights, .. }) = self.face.as_deref()
            && if has_new_parts || !is_known { !weights.is_empty() } else { has_new_weights }
        {
            commands.push(Command::SetMorphWeights(avatar, Arc::clone(weights)));
        }
        if if is_known { has_new_appearance } else { self.appearance != Appearance::default() } {
            commands.push(Command::SetAppearance(avatar, self.appearance.clone()));
        }
        if has_new_colors || !is_known {
            commands.extend(self.colors.map(|colors| Command::SetColors(avatar, colors)));
        }
    }
}

fn release(parts: &[GpuPart], gvb: &mut GvbAllocator, assets: &mut GpuAssets) {
    gvb.release(parts.iter().map(|part| (part.part.first_vertex, part.vertices)));
    parts.iter().for_each(|part| assets.release(&part.part));
}
