//! The splats of the parts that far avatars wear, and each such avatar's list of them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use throng_core::BackendError;
use throng_core::backend::{AvatarEntry, BindingHandle, MaterialHandle, Part, Tables};

use crate::heap::Heap;
use crate::records::{self, Quad};
use crate::splats::{MOST_SPLATS, Splat};

struct Stored {
    range: Range<u32>,
    /// The coarse ones come first, and then the fine.
    counts: [u32; 2],
}

/// A part's splats are made when a far avatar first wears it, and kept for as long as its binding and material.
#[derive(Default)]
pub(crate) struct Looks {
    splats: BTreeMap<(BindingHandle, MaterialHandle), Stored>,
    by_material: BTreeSet<(MaterialHandle, BindingHandle)>,
    /// Empty between avatars.
    parts: Vec<Quad>,
}

impl Looks {
    pub(super) fn remove_binding(&mut self, heap: &mut Heap, handle: BindingHandle) {
        let keys = (handle, MaterialHandle(0))..=(handle, MaterialHandle(u32::MAX));
        for ((_, material), stored) in self.splats.extract_if(keys, |_, _| true) {
            self.by_material.remove(&(material, handle));
            heap.free(stored.range);
        }
    }

    pub(super) fn remove_material(&mut self, heap: &mut Heap, handle: MaterialHandle) {
        let keys = (handle, BindingHandle(0))..=(handle, BindingHandle(u32::MAX));
        for (_, binding) in self.by_material.extract_if(keys, |_| true) {
            self.splats.remove(&(binding, handle)).into_iter().for_each(|stored| heap.free(stored.range));
        }
    }

    /// Writes an avatar as one with no parts, whose header ends in its counts of splats. A quad for each part follows
    /// its colours: the places of its splats and its material, and its two counts.
    pub(crate) fn write(
        &mut self,
        heap: &mut Heap,
        (tables, avatar): (&Tables, &AvatarEntry),
        materials: &[Range<u32>],
    ) -> Result<Range<u32>, BackendError> {
        let mut parts = std::mem::take(&mut self.parts);
        for part in &avatar.parts {
            let (place, [coarse, fine]) = self.stored(heap, tables, part)?;
            parts.extend((coarse + fine > 0).then(|| [place, materials[part.material.0 as usize].start, coarse, fine]));
        }
        let [coarse, fine] =
            [2, 3].map(|word| parts.iter().map(|part| part[word]).sum::<u32>().min(MOST_SPLATS as u32));
        self.parts = parts;
        let header = [[0, 0, coarse, fine]].into_iter().chain(records::colors(avatar));
        heap.add(|quads| quads.extend(header.chain(self.parts.drain(..))))
    }

    fn stored(&mut self, heap: &mut Heap, tables: &Tables, part: &Part) -> Result<(u32, [u32; 2]), BackendError> {
        if let Some(stored) = self.splats.get(&(part.binding, part.material)) {
            return Ok((stored.range.start, stored.counts));
        }
        let splats = Splat::of_part(tables, part);
        let range = heap.add(|quads| quads.extend(splats.iter().flatten().flat_map(quads_of)))?;
        let (place, counts) = (range.start, splats.map(|splats| splats.len() as u32));
        self.splats.insert((part.binding, part.material), Stored { range, counts });
        self.by_material.insert((part.material, part.binding));
        Ok((place, counts))
    }
}

fn quads_of(splat: &Splat) -> [Quad; 4] {
    let ([x, y, z], [red, green, blue]) = (records::rows(&splat.shape), splat.color);
    [
        x,
        y,
        z,
        [splat.uv.x.to_bits(), splat.uv.y.to_bits(), u32::from_le_bytes([red, green, blue, 255]), splat.joint.into()],
    ]
}
