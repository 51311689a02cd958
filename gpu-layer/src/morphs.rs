//! Morph targets and avatars' weights in the heap. `morph.glsl` reads them.

use std::collections::HashMap;
use std::ops::Range;

use throng_core::backend::{AvatarEntry, AvatarSlot, MeshHandle, Tables};
use throng_core::{BackendError, Mesh};

use crate::heap::Heap;
use crate::history::History;
use crate::records::Quad;

/// Where the records are. Both lists stay empty in a scene with no morph targets.
#[derive(Default)]
pub(crate) struct MorphRecords {
    meshes: Vec<Range<u32>>,
    avatars: Vec<Range<u32>>,
    /// For this frame, the tables of the weights that avatars had in the last, where those were others.
    earlier: HashMap<AvatarSlot, Range<u32>>,
}

impl MorphRecords {
    /// The place of an avatar's table, if it has weights.
    #[inline]
    pub(crate) fn table(&self, avatar: AvatarSlot) -> Option<u32> {
        self.avatars.get(avatar.0 as usize).filter(|range| !range.is_empty()).map(|range| range.start)
    }

    /// The same for its pose of the frame before.
    #[inline]
    pub(crate) fn earlier_table(&self, avatar: AvatarSlot) -> Option<u32> {
        let own = |range: &Range<u32>| (!range.is_empty()).then_some(range.start);
        self.earlier.get(&avatar).map_or_else(|| self.table(avatar), own)
    }

    pub(crate) fn write_earlier(
        &mut self,
        heap: &mut Heap,
        tables: &Tables,
        history: &History,
    ) -> Result<(), BackendError> {
        self.earlier.drain().for_each(|(_, range)| heap.free(range));
        for (&slot, avatar) in history.earlier_avatars() {
            let range = self.add_table(heap, tables, avatar)?;
            self.earlier.insert(slot, range.unwrap_or_default());
        }
        Ok(())
    }

    /// A mesh's record is words: where each vertex's deltas start, one more for their end, and then the deltas.
    pub(crate) fn add_mesh(&mut self, heap: &mut Heap, handle: MeshHandle, mesh: &Mesh) -> Result<(), BackendError> {
        let morphs = mesh.morphs();
        if !morphs.deltas().is_empty() {
            let words = [morphs.starts(), bytemuck::cast_slice(morphs.deltas())];
            store(&mut self.meshes, handle.0, heap.add(|quads| append(quads, words))?);
        }
        Ok(())
    }

    pub(crate) fn remove_mesh(&mut self, heap: &mut Heap, handle: MeshHandle) {
        free(&mut self.meshes, handle.0, heap);
    }

    /// Replaces an avatar's table, which has a quad for each part in the avatar's own record, and then the weights.
    pub(crate) fn write_avatar(
        &mut self,
        heap: &mut Heap,
        tables: &Tables,
        slot: AvatarSlot,
    ) -> Result<(), BackendError> {
        free(&mut self.avatars, slot.0, heap);
        if let Some(avatar) = tables.avatar(slot)
            && let Some(range) = self.add_table(heap, tables, avatar)?
        {
            store(&mut self.avatars, slot.0, range);
        }
        Ok(())
    }

    fn add_table(
        &self,
        heap: &mut Heap,
        tables: &Tables,
        avatar: &AvatarEntry,
    ) -> Result<Option<Range<u32>>, BackendError> {
        if avatar.morph_weights.is_none() {
            return Ok(None);
        }
        let (mut parts, weights) = self.parts(tables, avatar);
        let count = parts.len() as u32;
        for (index, part) in (0..).zip(&mut parts) {
            // The table's own place is not known yet, so each part counts from its own quad.
            part[2] += 4 * (count - index);
        }
        heap.add(|quads| append(quads, [parts.as_flattened(), bytemuck::cast_slice(&weights)])).map(Some)
    }

    /// For each part: the words at which its starts, its deltas and its weights are, and whether it is morphed.
    fn parts(&self, tables: &Tables, avatar: &AvatarEntry) -> (Vec<Quad>, Vec<f32>) {
        let (mut parts, mut all_weights) = (Vec::new(), Vec::new());
        for (part, weights) in avatar.parts.iter().zip(tables.morph_weights(avatar)) {
            let entry = tables.binding(part.binding).filter(|entry| entry.mesh.vertex_count(avatar.level) > 0);
            let Some(entry) = entry else { continue };
            let morphs = entry.mesh.morphs();
            if weights.is_empty() || morphs.deltas().is_empty() {
                parts.push([0; 4]);
                continue;
            }
            let starts = 4 * self.meshes[entry.binding.mesh().0 as usize].start;
            parts.push([starts, starts + morphs.starts().len() as u32, all_weights.len() as u32, 1]);
            all_weights.extend_from_slice(weights);
        }
        (parts, all_weights)
    }
}

/// Puts two lists of words end to end. It leaves a spare word, so that no record is empty.
fn append(quads: &mut Vec<Quad>, [first, second]: [&[u32]; 2]) {
    let before = quads.len();
    quads.resize(before + (first.len() + second.len()) / 4 + 1, [0; 4]);
    let (head, tail) = quads[before..].as_flattened_mut().split_at_mut(first.len());
    head.copy_from_slice(first);
    tail[..second.len()].copy_from_slice(second);
}

fn store(list: &mut Vec<Range<u32>>, index: u32, range: Range<u32>) {
    list.resize(list.len().max(index as usize + 1), 0..0);
    list[index as usize] = range;
}

fn free(list: &mut [Range<u32>], index: u32, heap: &mut Heap) {
    if let Some(range) = list.get_mut(index as usize).map(std::mem::take).filter(|range| !range.is_empty()) {
        heap.free(range);
    }
}
