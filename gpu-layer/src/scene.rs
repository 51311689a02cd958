//! What the commands have built, laid out as the shaders read it.

use std::mem::take;
use std::ops::Range;

use throng_core::BackendError;
use throng_core::backend::{AvatarSlot, Command, MaterialHandle, Part, Tables};

use crate::heap::Heap;
use crate::limits::DeviceLimits;
use crate::morphs::MorphRecords;
use crate::placement::Placement;
use crate::records::{self, MATERIAL_QUADS, PlacedPart, Summary};
use crate::textures::TextureArrays;

/// What the commands have built, laid out as the shaders read it.
///
/// In each frame, [`apply`](Self::apply) the commands and call [`finish_commands`](Self::finish_commands). Then upload
/// what the [`heap`](Self::heap) and the [`textures`](Self::textures) ask for, and call
/// [`finish_uploads`](Self::finish_uploads). After an error, start again with a new one.
pub struct Scene {
    limits: DeviceLimits,
    textures: Placement,
    heap: Heap,
    meshes: Vec<Range<u32>>,
    materials: Vec<Range<u32>>,
    bindings: Vec<Range<u32>>,
    avatars: Vec<Range<u32>>,
    summaries: Vec<Summary>,
    pub(crate) morphs: MorphRecords,
    changed_materials: Vec<u32>,
    changed_avatars: Vec<AvatarSlot>,
}

impl Scene {
    /// An empty scene.
    pub fn new(limits: DeviceLimits) -> Self {
        Self {
            limits,
            textures: Placement::new(limits),
            heap: Heap::new(limits.buffer_bytes),
            meshes: Vec::new(),
            materials: Vec::new(),
            bindings: Vec::new(),
            avatars: Vec::new(),
            summaries: Vec::new(),
            morphs: MorphRecords::default(),
            changed_materials: Vec::new(),
            changed_avatars: Vec::new(),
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

    /// Takes a command that [`Tables`] have checked. [`Command::Reset`] and [`Command::ResizeGvb`] are the backend's own.
    pub fn apply(&mut self, command: &Command) -> Result<(), BackendError> {
        match command {
            Command::CreateMesh(handle, mesh) => {
                if mesh.vertices().len() > self.limits.mesh_vertices as usize {
                    return Err(BackendError::Unsupported(format!("a mesh of {} vertices", mesh.vertices().len())));
                }
                *entry(&mut self.meshes, handle.0) = self.heap.add_mesh(mesh)?;
                self.morphs.add_mesh(&mut self.heap, *handle, mesh)?;
            }
            Command::CreateTexture(handle, texture) => self.textures.add(*handle, texture),
            Command::CreateMaterial(handle, _) => {
                *entry(&mut self.materials, handle.0) = self.heap.allocate(MATERIAL_QUADS)?;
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
            Command::SetParts { avatar, .. }
            | Command::SetColors(avatar, _)
            | Command::SetMorphWeights(avatar, _)
            | Command::RemoveAvatar(avatar) => {
                self.changed_avatars.push(*avatar);
            }
            _ => return Err(BackendError::Unsupported(format!("the command {command:?}"))),
        }
        Ok(())
    }

    /// Writes the records that depend on all of the frame's commands, which `tables` have applied.
    pub fn finish_commands(&mut self, tables: &Tables) -> Result<(), BackendError> {
        self.write_materials(tables);
        self.changed_avatars.sort_unstable();
        self.changed_avatars.dedup();
        while let Some(slot) = self.changed_avatars.pop() {
            self.write_avatar(tables, slot)?;
            self.morphs.write_avatar(&mut self.heap, tables, slot)?;
        }
        Ok(())
    }

    /// Forgets the frame's uploads, and lets later frames use what it freed. The backend then drops the images of the
    /// arrays that are gone.
    pub fn finish_uploads(&mut self) {
        self.heap.finish_uploads();
        self.textures.finish_uploads();
    }

    pub(crate) fn summary(&self, avatar: AvatarSlot) -> &Summary {
        &self.summaries[avatar.0 as usize]
    }

    /// A material whose texture has moved keeps its place, so the avatars that wear it need no change.
    fn write_materials(&mut self, tables: &Tables) {
        let (moved, mut changed) = (self.textures.improve(), take(&mut self.changed_materials));
        if !moved.is_empty() {
            changed.extend((0..self.materials.len() as u32).filter(|&handle| {
                (tables.material(MaterialHandle(handle))).is_some_and(|it| it.textures().any(|it| moved.contains(&it)))
            }));
        }
        changed.sort_unstable();
        changed.dedup();
        for handle in changed {
            let Some(surface) = tables.material(MaterialHandle(handle)) else { continue };
            let write = |quads: &mut _| records::write_material(surface, |it| self.textures.place(it), quads);
            self.heap.write(self.materials[handle as usize].clone(), write);
        }
    }

    fn write_avatar(&mut self, tables: &Tables, slot: AvatarSlot) -> Result<(), BackendError> {
        self.heap.free(take(entry(&mut self.avatars, slot.0)));
        let Some(avatar) = tables.avatar(slot) else { return Ok(()) };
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
        let range = self
            .heap
            .add(|quads| summary = records::write_avatar(avatar, avatar.parts.iter().filter_map(placed), quads))?;
        *entry(&mut self.summaries, slot.0) = Summary { place: range.start, ..summary };
        *entry(&mut self.avatars, slot.0) = range;
        Ok(())
    }
}

fn entry<T: Default>(table: &mut Vec<T>, index: u32) -> &mut T {
    let index = index as usize;
    if index >= table.len() {
        table.resize_with(index + 1, T::default);
    }
    &mut table[index]
}
