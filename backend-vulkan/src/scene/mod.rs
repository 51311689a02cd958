//! The device's mirror of what the commands have built.

mod gvb;
mod heap;
mod ranges;
mod records;
mod textures;

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use throng_core::BackendError;
use throng_core::backend::{AvatarSlot, Command, Part, Tables};

use self::gvb::Gvb;
use self::heap::Heap;
use self::records::PlacedPart;
pub(crate) use self::records::{BUCKETS, Bucket, Quad, Summary};
pub(crate) use self::textures::{ARRAYS, LAYOUT as TEXTURE_LAYOUT};
use self::textures::{Layer, Textures};
use crate::VulkanStats;
use crate::gpu::{Arena, Gpu, Kernel, Recorder, Span};

/// It takes only commands that [`Tables`] have checked, so every handle and region is good.
pub(crate) struct Scene {
    gpu: Arc<Gpu>,
    pub(crate) gvb: Gvb,
    pub(crate) textures: Textures,
    heap: Heap,
    layers: Vec<Layer>,
    meshes: Vec<Range<u32>>,
    materials: Vec<Range<u32>>,
    bindings: Vec<Range<u32>>,
    avatars: Vec<Range<u32>>,
    summaries: Vec<Summary>,
    changed_avatars: Vec<AvatarSlot>,
}

impl Scene {
    pub(crate) fn new(gpu: &Arc<Gpu>, recorder: &Recorder<'_>) -> Result<Self, BackendError> {
        Ok(Self {
            gpu: Arc::clone(gpu),
            gvb: Gvb::new(gpu, 0)?,
            textures: Textures::new(gpu, recorder)?,
            heap: Heap::new(gpu)?,
            layers: Vec::new(),
            meshes: Vec::new(),
            materials: Vec::new(),
            bindings: Vec::new(),
            avatars: Vec::new(),
            summaries: Vec::new(),
            changed_avatars: Vec::new(),
        })
    }

    pub(crate) fn heap(&self) -> Span {
        self.heap.span()
    }

    pub(crate) fn summary(&self, avatar: AvatarSlot) -> &Summary {
        &self.summaries[avatar.0 as usize]
    }

    pub(crate) fn report(&self, stats: &mut VulkanStats) {
        stats.table_bytes = self.heap.used_bytes();
        (stats.texture_arrays, stats.texture_layers) = self.textures.counts();
    }

    pub(crate) fn apply(&mut self, recorder: &Recorder<'_>, command: &Command) -> Result<(), BackendError> {
        match command {
            Command::ResizeGvb(vertices) => self.gvb.resize(&self.gpu, recorder, *vertices)?,
            Command::CreateMesh(handle, mesh) => {
                if mesh.vertices().len() > self.gpu.features.limits.max_draw_indexed_index_value as usize {
                    return Err(BackendError::Unsupported(format!("a mesh of {} vertices", mesh.vertices().len())));
                }
                *entry(&mut self.meshes, handle.0) = self.heap.add_mesh(mesh)?;
            }
            Command::CreateTexture(handle, texture) => {
                *entry(&mut self.layers, handle.0) = self.textures.add(texture)?
            }
            Command::CreateMaterial(handle, surface) => {
                let write =
                    |quads: &mut _| records::write_material(surface, |map| self.layers[map.texture.0 as usize], quads);
                *entry(&mut self.materials, handle.0) = self.heap.add(write)?;
            }
            Command::CreateBinding(handle, binding) => {
                *entry(&mut self.bindings, handle.0) = self.heap.add(|quads| records::write_binding(binding, quads))?;
            }
            Command::DestroyMesh(handle) => self.heap.free(take(entry(&mut self.meshes, handle.0))),
            Command::DestroyTexture(handle) => self.textures.free(*entry(&mut self.layers, handle.0)),
            Command::DestroyMaterial(handle) => self.heap.free(take(entry(&mut self.materials, handle.0))),
            Command::DestroyBinding(handle) => self.heap.free(take(entry(&mut self.bindings, handle.0))),
            Command::SetParts { avatar, .. } | Command::SetColors(avatar, _) | Command::RemoveAvatar(avatar) => {
                self.changed_avatars.push(*avatar);
            }
            _ => return Err(BackendError::Unsupported(format!("the command {command:?}"))),
        }
        Ok(())
    }

    /// Records the uploads of this frame's commands.
    pub(crate) fn flush(
        &mut self,
        recorder: &Recorder<'_>,
        staging: &mut Arena,
        tables: &Tables,
        scatter: Kernel,
    ) -> Result<(), BackendError> {
        self.changed_avatars.sort_unstable();
        self.changed_avatars.dedup();
        while let Some(slot) = self.changed_avatars.pop() {
            self.write_avatar(tables, slot)?;
        }
        self.heap.flush(recorder, staging, scatter)?;
        self.textures.flush(recorder, staging)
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
