//! The records of far avatars and of their loops. `far.glsl` reads them.
//!
//! Records are kept by slot, in pages. Each is a placement, and then a link to the avatar's look that is zero while it
//! is not drawn. The two change apart, and a frame writes each at most once.

mod looks;

use std::mem::take;
use std::ops::Range;

use throng_core::BackendError;
use throng_core::backend::{AvatarSlot, Command, FarInstance, MAX_FAR_AVATARS, Tables, Ticks};

pub(crate) use self::looks::Looks;
use crate::heap::Heap;
use crate::records::{self, Quad, entry};
use crate::splats::{BALL_CORNERS, BALL_TRIANGLES, MOST_SPLATS};

const PAGE_SLOTS: u32 = 1024;
const PLACEMENT_QUADS: u32 = 5;
const RECORD_QUADS: u32 = PLACEMENT_QUADS + 1;
/// A header, and a word for each page.
const TABLE_QUADS: u32 = 1 + MAX_FAR_AVATARS / PAGE_SLOTS / 4;

/// What a view's shaders need to find the far avatars.
#[derive(Clone, Copy, Debug, Default)]
pub struct FarCrowd {
    /// The slots to look at. Zero if none is drawn.
    pub slots: u32,
    /// The place of the table of pages.
    pub(crate) table: u32,
    /// This frame's, and those of the frame before.
    pub(crate) ticks: [Ticks; 2],
}

#[derive(Default)]
pub(crate) struct FarRecords {
    pub(crate) looks: Looks,
    loops: Vec<Range<u32>>,
    /// The places of the table and of the hardware's indices, once there are any records.
    shared: Option<[u32; 2]>,
    pages: Vec<u32>,
    /// What the table was last written with: its pages, and the most splats.
    written: (usize, u32),
    /// By slot: whether the link is set, and the place in `placements` of this frame's placement if it has one.
    is_linked: Vec<bool>,
    placed_at: Vec<u32>,
    placements: Vec<(u32, [Quad; PLACEMENT_QUADS as usize])>,
    /// The slots whose links may have changed.
    relinked: Vec<u32>,
}

impl FarRecords {
    pub(crate) fn apply(&mut self, heap: &mut Heap, command: &Command) -> Result<(), BackendError> {
        match command {
            Command::CreateLoop(handle, poses) => {
                let header = [poses.steps() as u32, poses.joint_count() as u32, 0, 0];
                let write = |quads: &mut Vec<_>| {
                    quads.extend([header].into_iter().chain(poses.joints().iter().flat_map(records::rows)))
                };
                *entry(&mut self.loops, handle.0) = heap.add(write)?;
            }
            Command::DestroyLoop(handle) => heap.free(take(entry(&mut self.loops, handle.0))),
            Command::DestroyBinding(handle) => self.looks.remove_binding(heap, *handle),
            Command::DestroyMaterial(handle) => self.looks.remove_material(heap, *handle),
            Command::PlaceFar(instances) => instances.iter().for_each(|instance| self.place(instance)),
            _ => {}
        }
        Ok(())
    }

    /// Takes note that an avatar's record or its appearance has been written anew.
    pub(crate) fn relink(&mut self, slot: AvatarSlot) {
        self.relinked.extend((self.is_linked.get(slot.0 as usize) == Some(&true)).then_some(slot.0));
    }

    /// Writes the frame's changes. `look_of` gives the place of an avatar's record, and its appearance.
    pub(crate) fn finish(
        &mut self,
        heap: &mut Heap,
        tables: &Tables,
        look_of: impl Fn(AvatarSlot) -> [u32; 2],
    ) -> Result<(), BackendError> {
        if tables.far_count() == 0 {
            self.free_records(heap);
            return Ok(());
        }
        self.write_table(heap)?;
        let place = |slot: u32| self.pages[(slot / PAGE_SLOTS) as usize] + slot % PAGE_SLOTS * RECORD_QUADS;
        for (slot, quads) in self.placements.drain(..) {
            heap.write(place(slot)..place(slot) + PLACEMENT_QUADS, |staged| staged.extend(quads));
        }
        self.relinked.sort_unstable();
        self.relinked.dedup();
        for slot in self.relinked.drain(..) {
            let link = tables.far_loop(AvatarSlot(slot)).map(|_| look_of(AvatarSlot(slot)));
            self.is_linked[slot as usize] = link.is_some();
            let quad = link.map_or([0; 4], |[look, appearance]| [look + 1, appearance, 0, 0]);
            heap.write(place(slot) + PLACEMENT_QUADS..place(slot) + RECORD_QUADS, |staged| staged.push(quad));
        }
        // One frame that places a whole crowd must not hold its memory for good.
        self.placements.shrink_to(1 << 17);
        Ok(())
    }

    pub(crate) fn crowd(&self, ticks: [Ticks; 2]) -> FarCrowd {
        self.shared.map_or_else(FarCrowd::default, |[table, _]| FarCrowd {
            slots: self.is_linked.len() as u32,
            table,
            ticks,
        })
    }

    fn place(&mut self, instance: &FarInstance) {
        let (slot, known) = (instance.avatar.0, self.is_linked.len() as u32);
        if slot >= known {
            self.relinked.extend(known..slot);
            self.is_linked.resize(slot as usize + 1, false);
            self.placed_at.resize(slot as usize + 1, 0);
        }
        self.relinked.extend((!self.is_linked[slot as usize]).then_some(slot));
        let words: [u32; 22] = bytemuck::cast(*instance);
        let mut quads: [Quad; 5] = std::array::from_fn(|quad| std::array::from_fn(|word| words[4 * quad + word]));
        quads[4][0] = self.loops[instance.poses.0 as usize].start | instance.flags << 28;
        match self.placements.get_mut(self.placed_at[slot as usize] as usize) {
            Some((earlier, own)) if *earlier == slot => *own = quads,
            _ => {
                self.placed_at[slot as usize] = self.placements.len() as u32;
                self.placements.push((slot, quads));
            }
        }
    }

    fn write_table(&mut self, heap: &mut Heap) -> Result<(), BackendError> {
        let [table, indices] = match self.shared {
            Some(places) => places,
            None => *self.shared.insert([heap.allocate(TABLE_QUADS.into())?.start, heap.add(write_indices)?.start]),
        };
        while self.pages.len() < self.is_linked.len().div_ceil(PAGE_SLOTS as usize) {
            self.pages.push(heap.allocate((PAGE_SLOTS * RECORD_QUADS).into())?.start);
        }
        let now = (self.pages.len(), self.looks.most_splats);
        if std::mem::replace(&mut self.written, now) != now {
            let header = [4 * indices, now.1 * 3 * BALL_TRIANGLES.len() as u32, 0, 0];
            let pages = self.pages.chunks(4).map(|four| std::array::from_fn(|it| four.get(it).copied().unwrap_or(0)));
            let quads = table..table + 1 + pages.len() as u32;
            heap.write(quads, |staged| staged.extend([header].into_iter().chain(pages)));
        }
        Ok(())
    }

    fn free_records(&mut self, heap: &mut Heap) {
        if let Some([table, indices]) = self.shared {
            heap.free(table..table + TABLE_QUADS);
            heap.free(indices..indices + (MOST_SPLATS * 3 * BALL_TRIANGLES.len() / 4) as u32);
        }
        self.pages.iter().for_each(|&page| heap.free(page..page + PAGE_SLOTS * RECORD_QUADS));
        *self = Self { looks: take(&mut self.looks), loops: take(&mut self.loops), ..Self::default() };
    }
}

/// A ball for each splat that an avatar can have.
fn write_indices(quads: &mut Vec<Quad>) {
    let ball =
        |splat: u32| BALL_TRIANGLES.as_flattened().iter().map(move |corner| splat * BALL_CORNERS.len() as u32 + corner);
    let indices: Vec<u32> = (0..MOST_SPLATS as u32).flat_map(ball).collect();
    quads.extend(indices.as_chunks::<4>().0);
}
