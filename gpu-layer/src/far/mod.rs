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

#[derive(Clone, Copy, Default)]
struct Slot {
    is_linked: bool,
    /// The frame in which it was last placed, and where that is among the heap's writes.
    placed: Option<(u32, u32)>,
}

#[derive(Default)]
pub(crate) struct FarRecords {
    pub(crate) looks: Looks,
    loops: Vec<Range<u32>>,
    /// The places of the table and of the hardware's indices, once there are any records.
    shared: Option<[u32; 2]>,
    pages: Vec<u32>,
    /// How many of those the table has.
    listed_pages: usize,
    slots: Vec<Slot>,
    /// Counts the frames.
    frame: u32,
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
            Command::PlaceFar(instances) => instances.iter().try_for_each(|instance| self.place(heap, instance))?,
            _ => {}
        }
        Ok(())
    }

    /// Takes note that an avatar's record or its appearance has been written anew.
    pub(crate) fn relink(&mut self, slot: AvatarSlot) {
        self.relinked.extend(self.slots.get(slot.0 as usize).filter(|it| it.is_linked).map(|_| slot.0));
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
        self.frame = self.frame.wrapping_add(1);
        self.relinked.sort_unstable();
        self.relinked.dedup();
        for slot in take(&mut self.relinked) {
            let link = tables.far_loop(AvatarSlot(slot)).map(|_| look_of(AvatarSlot(slot)));
            self.slots[slot as usize].is_linked = link.is_some();
            let quad = link.map_or([0; 4], |[look, appearance]| [look + 1, appearance, 0, 0]);
            heap.write(self.record(slot) + PLACEMENT_QUADS..self.record(slot) + RECORD_QUADS, |staged| {
                staged.push(quad)
            });
        }
        Ok(())
    }

    pub(crate) fn crowd(&self, ticks: [Ticks; 2]) -> FarCrowd {
        self.shared.map_or_else(FarCrowd::default, |[table, _]| FarCrowd {
            slots: self.slots.len() as u32,
            table,
            ticks,
        })
    }

    fn record(&self, slot: u32) -> u32 {
        self.pages[(slot / PAGE_SLOTS) as usize] + slot % PAGE_SLOTS * RECORD_QUADS
    }

    fn place(&mut self, heap: &mut Heap, instance: &FarInstance) -> Result<(), BackendError> {
        let (number, known) = (instance.avatar.0, self.slots.len() as u32);
        if number >= known {
            self.relinked.extend(known..number);
            self.slots.resize(number as usize + 1, Slot::default());
            while self.pages.len() <= (number / PAGE_SLOTS) as usize {
                self.pages.push(heap.allocate((PAGE_SLOTS * RECORD_QUADS).into())?.start);
            }
        }
        let words: [u32; 22] = bytemuck::cast(*instance);
        let mut quads: [Quad; 5] = std::array::from_fn(|quad| std::array::from_fn(|word| words[4 * quad + word]));
        quads[4][0] = self.loops[instance.poses.0 as usize].start | instance.flags << 28;
        let (record, slot) = (self.record(number), &mut self.slots[number as usize]);
        if !slot.is_linked {
            self.relinked.push(number);
        }
        match slot.placed {
            Some((frame, earlier)) if frame == self.frame => heap.rewrite(earlier as usize, &quads),
            _ => {
                slot.placed = Some((self.frame, heap.written_count() as u32));
                heap.write(record..record + PLACEMENT_QUADS, |staged| staged.extend_from_slice(&quads));
            }
        }
        Ok(())
    }

    fn write_table(&mut self, heap: &mut Heap) -> Result<(), BackendError> {
        let [table, indices] = match self.shared {
            Some(places) => places,
            None => *self.shared.insert([heap.allocate(TABLE_QUADS.into())?.start, heap.add(write_indices)?.start]),
        };
        if std::mem::replace(&mut self.listed_pages, self.pages.len()) != self.pages.len() {
            let header = [4 * indices, 0, 0, 0];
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
