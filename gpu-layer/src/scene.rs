//! What the commands have built, laid out as the shaders read it.

use std::collections::HashSet;
use std::mem::take;
use std::ops::Range;

use throng_core::backend::{Appearance, AvatarSlot, Command, MaterialHandle, Part, Tables};
use throng_core::{BackendError, FAR_LEVEL, Frame};

use crate::far::{FarCrowd, FarRecords};
use crate::heap::Heap;
use crate::history::History;
use crate::limits::DeviceLimits;
use crate::marks::Marks;
use crate::materials::{self, TexturePlace};
use crate::morphs::MorphRecords;
use crate::placement::Placement;
use crate::records::{self, PlacedPart, Summary, entry};
use crate::sharpness::Sharpness;
use crate::textures::TextureArrays;

/// What the commands have built, laid out as the shaders read it.
///
/// In each frame, [`apply`](Self::apply) the commands and call [`finish_commands`](Self::finish_commands). Then upload
/// what the [`heap`](Self::heap) and the [`textures`](Self::textures) ask for, and call
/// [`finish_uploads`](Self::finish_uploads). After an error, start again with a new one.
pub struct Scene {
    limits: DeviceLimits,
    textures: Placement,
    sharpness: Sharpness,
    /// The meshes and the materials that have extras.
    extra_meshes: HashSet<u32>,
    extra_materials: HashSet<u32>,
    heap: Heap,
    meshes: Vec<Range<u32>>,
    materials: Vec<Range<u32>>,
    bindings: Vec<Range<u32>>,
    avatars: Vec<Range<u32>>,
    appearances: Vec<Range<u32>>,
    appearance_count: usize,
    summaries: Vec<Summary>,
    history: History,
    far: FarRecords,
    far_crowd: FarCrowd,
    pub(crate) morphs: MorphRecords,
    changed_materials: Vec<u32>,
    changed_avatars: Vec<AvatarSlot>,
    changed_appearances: Vec<AvatarSlot>,
}

impl Scene {
    /// An empty scene.
    pub fn new(limits: DeviceLimits) -> Self {
        Self {
            limits,
            textures: Placement::new(limits),
            sharpness: Sharpness::default(),
            extra_meshes: HashSet::new(),
            extra_materials: HashSet::new(),
            heap: Heap::new(limits.buffer_bytes),
            meshes: Vec::new(),
            materials: Vec::new(),
            bindings: Vec::new(),
            avatars: Vec::new(),
            appearances: Vec::new(),
            appearance_count: 0,
            summaries: Vec::new(),
            history: History::default(),
            far: FarRecords::default(),
            far_crowd: FarCrowd::default(),
            morphs: MorphRecords::default(),
            changed_materials: Vec::new(),
            changed_avatars: Vec::new(),
            changed_appearances: Vec::new(),
        }
    }

    /// The meshes, bindings, materials and avatars' tables.
    pub fn heap(&self) -> &Heap {
        &self.heap
    }

    /// The textures.
    pub fn textures(&self) -> &TextureArrays {
        &self.textures.arrays
    }

    /// How many textures have lost resolution because the arrays are full. They regain it as others are destroyed.
    pub fn reduced_textures(&self) -> u32 {
        self.textures.reduced_count() as u32
    }

    /// Whether it needs shaders that are specialised for extras: all that a mesh or a material can have beyond
    /// Decentraland's, such as vertex colours and MToon, and textures that have become one colour.
    pub fn has_extras(&self) -> bool {
        !self.extra_meshes.is_empty() || !self.extra_materials.is_empty() || self.reduced_textures() > 0
    }

    /// Whether any avatar has a palette or a highlight, or is a hologram.
    pub fn has_appearances(&self) -> bool {
        self.appearance_count > 0
    }

    /// What motion vectors need to know of the frame before.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Takes a command that [`Tables`] have checked. [`Command::Reset`] and [`Command::ResizeGvb`] are the backend's own.
    pub fn apply(&mut self, command: &Command) -> Result<(), BackendError> {
        self.track_surfaces(command);
        self.history.apply(command);
        self.far.apply(&mut self.heap, command)?;
        match command {
            Command::CreateMesh(handle, mesh) => {
                if mesh.vertices().len() > self.limits.mesh_vertices as usize {
                    return Err(BackendError::Unsupported(format!("a mesh of {} vertices", mesh.vertices().len())));
                }
                *entry(&mut self.meshes, handle.0) = self.heap.add_mesh(mesh)?;
                self.morphs.add_mesh(&mut self.heap, *handle, mesh)?;
            }
            Command::CreateTexture(handle, texture) => self.textures.add(*handle, texture),
            Command::CreateMaterial(handle, surface) => {
                *entry(&mut self.materials, handle.0) = self.heap.allocate(materials::quad_count(surface))?;
                self.changed_materials.push(handle.0);
            }
            Command::CreateBinding(handle, binding) => {
                *entry(&mut self.bindings, handle.0) = self.heap.add(|quads| records::write_binding(binding, quads))?;
            }
            Command::DestroyMesh(handle) => {
                self.heap.free(take(entry(&mut self.meshes, handle.0)));
                self.morphs.remove_mesh(&mut self.heap, *handle);
            }
            Command::DestroyTexture(handle) => self.textures.remove(*handle),
            Command::DestroyMaterial(handle) => self.heap.free(take(entry(&mut self.materials, handle.0))),
            Command::DestroyBinding(handle) => self.heap.free(take(entry(&mut self.bindings, handle.0))),
            Command::SetParts { avatar, .. } | Command::SetColors(avatar, _) | Command::SetMorphWeights(avatar, _) => {
                self.changed_avatars.push(*avatar);
            }
            Command::SetAppearance(avatar, _) => self.changed_appearances.push(*avatar),
            Command::RemoveAvatar(avatar) => {
                self.changed_avatars.push(*avatar);
                self.changed_appearances.extend(self.has_appearances().then_some(*avatar));
            }
            Command::CreateLoop(..) | Command::DestroyLoop(_) | Command::PlaceFar(_) => {}
            _ => return Err(BackendError::Unsupported(format!("the command {command:?}"))),
        }
        Ok(())
    }

    /// Writes the records that depend on all of the frame's commands, which `tables` have applied.
    pub fn finish_commands(&mut self, tables: &Tables, frame: &Frame) -> Result<(), BackendError> {
        while let Some(slot) = self.changed_appearances.pop() {
            self.write_appearance(tables, slot)?;
            self.far.relink(slot);
        }
        self.changed_avatars.sort_unstable();
        self.changed_avatars.dedup();
        while let Some(slot) = self.changed_avatars.pop() {
            self.write_avatar(tables, slot)?;
            self.far.relink(slot);
            self.morphs.write_avatar(&mut self.heap, tables, slot)?;
        }
        self.write_materials(tables);
        self.history.advance(frame, tables)?;
        let look_of =
            |slot: AvatarSlot| [self.summaries[slot.0 as usize].place, self.summaries[slot.0 as usize].appearance];
        self.far.finish(&mut self.heap, tables, look_of)?;
        self.far_crowd = self.far.crowd([frame.ticks, self.history.ticks_before()]);
        self.morphs.write_earlier(&mut self.heap, tables, &self.history)
    }

    /// Forgets the frame's uploads, and lets later frames use what it freed. The backend then drops the images of the
    /// arrays that are gone.
    pub fn finish_uploads(&mut self) {
        self.heap.finish_uploads();
        self.textures.finish_uploads();
    }

    pub(crate) fn far_crowd(&self) -> FarCrowd {
        self.far_crowd
    }

    pub(crate) fn summary(&self, avatar: AvatarSlot) -> &Summary {
        &self.summaries[avatar.0 as usize]
    }

    /// Keeps count of the extras, and of the large textures.
    fn track_surfaces(&mut self, command: &Command) {
        match command {
            Command::CreateMesh(handle, mesh) if !mesh.colors().is_empty() => _ = self.extra_meshes.insert(handle.0),
            Command::DestroyMesh(handle) => _ = self.extra_meshes.remove(&handle.0),
            Command::CreateMaterial(handle, surface) if materials::has_extras(surface) => {
                self.extra_materials.insert(handle.0);
            }
            Command::DestroyMaterial(handle) => _ = self.extra_materials.remove(&handle.0),
            Command::CreateTexture(handle, texture) => self.sharpness.add(*handle, texture),
            Command::DestroyTexture(handle) => self.sharpness.remove(*handle, &mut self.textures.arrays),
            Command::SetParts { avatar, .. } | Command::RemoveAvatar(avatar) => self.sharpness.undress(*avatar),
            _ => {}
        }
    }

    /// A material whose texture has moved keeps its place, so the avatars that wear it need no change.
    fn write_materials(&mut self, tables: &Tables) {
        let (mut moved, mut changed) = (self.textures.improve(), take(&mut self.changed_materials));
        moved.extend(self.sharpness.update(&mut self.textures.arrays));
        let place_of = |handle| {
            let place = self.sharpness.layer(handle).map(TexturePlace::Layer).or_else(|| self.textures.place(handle));
            Some((&**tables.texture(handle)?, place?))
        };
        if !moved.is_empty() {
            changed.extend((0..self.materials.len() as u32).filter(|&handle| {
                (tables.material(MaterialHandle(handle))).is_some_and(|it| it.textures().any(|it| moved.contains(&it)))
            }));
        }
        changed.sort_unstable();
        changed.dedup();
        for handle in changed {
            let Some(surface) = tables.material(MaterialHandle(handle)) else { continue };
            let write = |quads: &mut _| materials::write(surface, place_of, quads);
            self.heap.write(self.materials[handle as usize].clone(), write);
        }
    }

    fn write_appearance(&mut self, tables: &Tables, slot: AvatarSlot) -> Result<(), BackendError> {
        let appearance =
            tables.avatar(slot).map(|avatar| &avatar.appearance).filter(|&it| *it != Appearance::default());
        let range = appearance.map(|it| self.heap.add(|quads| records::write_appearance(it, quads))).transpose()?;
        let old = std::mem::replace(entry(&mut self.appearances, slot.0), range.clone().unwrap_or_default());
        self.appearance_count = self.appearance_count + usize::from(range.is_some()) - usize::from(!old.is_empty());
        self.heap.free(old);

        let summary = entry(&mut self.summaries, slot.0);
        summary.appearance = range.map_or(0, |range| range.start + 1);
        let before = std::mem::replace(&mut summary.marks, appearance.map(Marks::of).unwrap_or_default());
        // A highlight outlines even the parts that have no outline of their own.
        if before.is_outlined != summary.marks.is_outlined {
            self.changed_avatars.push(slot);
        }
        Ok(())
    }

    fn write_avatar(&mut self, tables: &Tables, slot: AvatarSlot) -> Result<(), BackendError> {
        self.heap.free(take(entry(&mut self.avatars, slot.0)));
        let Some(avatar) = tables.avatar(slot) else { return Ok(()) };
        let surfaces = avatar.parts.iter().filter_map(|part| tables.material(part.material));
        self.sharpness.dress(slot, avatar.level, surfaces.flat_map(|surface| surface.textures()));
        let placed = |part| {
            let &Part { binding, material, .. } = part;
            let entry = tables.binding(binding)?;
            Some(PlacedPart {
                part,
                mesh: &entry.mesh,
                surface: tables.material(material)?,
                mesh_place: self.meshes[entry.binding.mesh().0 as usize].start,
                binding_place: self.bindings[binding.0 as usize].start,
                material_place: self.materials[material.0 as usize].start,
            })
        };
        let mut summary = Summary::default();
        let write =
            |quads: &mut _| summary = records::write_avatar(avatar, avatar.parts.iter().filter_map(placed), quads);
        let range = match avatar.level {
            FAR_LEVEL => self.far.looks.write(&mut self.heap, (tables, avatar), &self.materials)?,
            _ => self.heap.add(write)?,
        };
        let stored = entry(&mut self.summaries, slot.0);
        let Summary { appearance, marks, .. } = *stored;
        *stored = Summary { place: range.start, appearance, marks, ..summary };
        *entry(&mut self.avatars, slot.0) = range;
        Ok(())
    }
}
