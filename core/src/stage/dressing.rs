//! Puts pieces on avatars, and keeps their regions of the GVB.

use std::sync::Arc;

use super::Stage;
use crate::asset::Mesh;
use crate::backend::{Colors, Command, MAX_PARTS, Part};
use crate::base::{JointTier, MAX_JOINTS};
use crate::description::{AvatarShape, Urn};
use crate::gvb::Move;
use crate::loading::{Attire, Hold, Piece, Placing, RiggedProp};

/// What an avatar wears.
pub(crate) struct Look {
    pub(crate) shape: AvatarShape,
    pub(crate) attire: Attire,
    /// Keeps the attire's assets in the cache.
    pub(crate) _hold: Hold,
    pub(crate) prop: Option<Arc<RiggedProp>>,
    pub(crate) prop_pieces: Vec<Piece>,
    /// One for each of [`Self::pieces`].
    pub(crate) worn: Vec<Worn>,
}

impl Look {
    pub(crate) fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.attire.pieces.iter().chain(&self.prop_pieces)
    }
}

/// A piece as the backend has it.
pub(crate) struct Worn {
    pub(crate) part: Part,
    /// The length of its region.
    pub(crate) vertices: u32,
    pub(crate) mesh: Arc<Mesh>,
}

pub(crate) fn colors_of(shape: &AvatarShape) -> Colors {
    Colors::new(shape.skin_color.to_linear(), shape.hair_color.to_linear(), shape.eye_color.to_linear())
}

pub(crate) fn vertices_of(pieces: &[Piece], level: u8) -> u64 {
    pieces.iter().map(|piece| u64::from(piece.part().mesh.vertex_count(level))).sum()
}

impl Stage {
    /// The vertices that an avatar could have: its own, and all that are not rented.
    pub(crate) fn room_for(&self, slot: u32) -> u64 {
        let worn = self.roster.record(slot).look.iter().flat_map(|look| &look.worn);
        u64::from(self.gvb.room()) + worn.map(|worn| u64::from(worn.vertices)).sum::<u64>()
    }

    /// Replaces an avatar's look, prop included, with one that fits [`Self::room_for`] it.
    pub(crate) fn put_on(&mut self, slot: u32, shape: AvatarShape, attire: Attire, hold: Hold, level: u8) {
        self.roster.set_colors(slot, colors_of(&shape));
        let record = self.roster.record_mut(slot);
        let worn = record.look.take().map(|look| look.worn).unwrap_or_default();
        record.look = Some(Look { shape, attire, _hold: hold, prop: None, prop_pieces: Vec::new(), worn });
        let sight = &mut self.roster.sights[slot as usize];
        (sight.level, sight.is_dressed) = (level, true);
        self.refit(slot);
    }

    /// Shows a prop, or none. One for which there are no joints, parts or vertices left is not shown.
    pub(crate) fn set_prop(&mut self, slot: u32, prop: Option<(Urn, Arc<RiggedProp>)>) {
        let Some(look) = &self.roster.record(slot).look else { return };
        if look.prop.as_ref().map(Arc::as_ptr) == prop.as_ref().map(|(_, prop)| Arc::as_ptr(prop)) {
            return;
        }
        let (first, level) = (look.attire.joint_counts, self.roster.sights[slot as usize].level);
        let (mut shown, full) = ((None, Vec::new()), JointTier::Full as usize);
        if let Some((item, prop)) = prop {
            let pieces: Vec<_> = Piece::all(&item, &prop.fitted, Placing::Prop(first)).collect();
            if usize::from(first[full] + prop.joint_counts()[full]) <= MAX_JOINTS
                && look.attire.pieces.len() + pieces.len() <= MAX_PARTS
                && vertices_of(&look.attire.pieces, level) + vertices_of(&pieces, level) <= self.room_for(slot)
            {
                shown = (Some(prop), pieces);
            } else {
                self.library.report_warning(&item, "its prop is left out where an avatar has no room for it");
            }
        }
        let look = self.look_mut(slot);
        (look.prop, look.prop_pieces) = shown;
        self.refit(slot);
    }

    /// Changes the level of detail, unless there is no room. Parts with as many vertices as before stay in place.
    pub(crate) fn set_level(&mut self, slot: u32, level: u8) {
        let room = self.room_for(slot);
        let Some(look) = &mut self.roster.record_mut(slot).look else { return };
        if look.worn.iter().map(|worn| u64::from(worn.mesh.vertex_count(level))).sum::<u64>() > room {
            return;
        }
        let resized = look.worn.iter_mut().filter(|worn| worn.vertices != worn.mesh.vertex_count(level));
        self.gvb.release(resized.map(|worn| (worn.part.first_vertex, std::mem::take(&mut worn.vertices))));
        self.roster.sights[slot as usize].level = level;
        self.rent_regions(slot);
        self.tally.level_changes += 1;
    }

    /// Returns the regions and the backend's resources of these parts.
    pub(crate) fn take_off(&mut self, worn: &[Worn]) {
        self.gvb.release(worn.iter().map(|worn| (worn.part.first_vertex, worn.vertices)));
        worn.iter().for_each(|worn| self.residents.release(&worn.part));
    }

    /// Tells the tenants of moved regions their new addresses.
    pub(crate) fn apply_moves(&mut self, moves: &[Move]) {
        for &Move { tenant, from, to } in moves {
            let mut parts = self.look_mut(tenant).worn.iter_mut();
            let moved = parts.find(|worn| worn.vertices > 0 && worn.part.first_vertex == from);
            moved.expect("a tenant has a part in its region").part.first_vertex = to;
            self.roster.touch_parts(tenant);
        }
        self.tally.regions_moved += moves.len();
    }

    /// Makes the parts match the pieces. A mesh that stays keeps its region.
    fn refit(&mut self, slot: u32) {
        let level = self.roster.sights[slot as usize].level;
        let look = self.roster.record_mut(slot).look.as_mut().expect("the avatar is dressed");
        let mut old = std::mem::take(&mut look.worn);
        let mut parts = Vec::with_capacity(look.pieces().count());
        for piece in look.pieces() {
            let part = self.residents.acquire(piece, &mut self.outbox.commands);
            let mut new = Worn { part, vertices: 0, mesh: Arc::clone(&piece.part().mesh) };
            let is_same =
                |old: &&mut Worn| old.vertices == new.mesh.vertex_count(level) && old.mesh.id() == new.mesh.id();
            if let Some(same) = old.iter_mut().find(is_same) {
                (new.part.first_vertex, new.vertices) = (same.part.first_vertex, std::mem::take(&mut same.vertices));
            }
            parts.push(new);
        }
        look.worn = parts;
        self.take_off(&old);
        self.rent_regions(slot);
        self.recast(slot);
    }

    /// Rents a region for each part that lacks one: side by side if they can be, so that they leave one hole.
    fn rent_regions(&mut self, slot: u32) {
        let (level, capacity) = (self.roster.sights[slot as usize].level, self.gvb.capacity());
        let lacking = |worn: &Worn| worn.mesh.vertex_count(level) - worn.vertices;
        let parts = &self.roster.record(slot).look.as_ref().expect("the avatar is dressed").worn;
        let (count, mut next) = (parts.len(), self.gvb.rent_side_by_side(parts.iter().map(lacking), slot));
        let mut moves = Vec::new();
        for index in 0..count {
            let worn = &self.look_mut(slot).worn[index];
            if worn.vertices > 0 {
                continue;
            }
            let vertices = lacking(worn);
            let first_vertex = next.or_else(|| self.gvb.rent(vertices, slot, &mut moves));
            next = next.map(|start| start + vertices);
            self.apply_moves(&std::mem::take(&mut moves));
            let worn = &mut self.look_mut(slot).worn[index];
            (worn.part.first_vertex, worn.vertices) = (first_vertex.expect("there was room for all parts"), vertices);
        }
        if self.gvb.capacity() != capacity {
            self.outbox.commands.retain(|command| !matches!(command, Command::ResizeGvb(_)));
            self.outbox.commands.push(Command::ResizeGvb(self.gvb.capacity()));
        }
        self.roster.touch_parts(slot);
    }

    fn look_mut(&mut self, slot: u32) -> &mut Look {
        self.roster.record_mut(slot).look.as_mut().expect("the avatar is dressed")
    }
}
