//! Where each texture is, and how one that found no room gets its resolution back.

use std::collections::BTreeSet;
use std::sync::Arc;

use throng_core::Texture;
use throng_core::backend::TextureHandle;

use crate::limits::DeviceLimits;
use crate::materials::TexturePlace;
use crate::miniature;
use crate::textures::TextureArrays;

/// A move is an upload, so a crowd that leaves must not start them all in one frame.
const MOVES_PER_FRAME: usize = 16;

/// Takes every texture: at its full size up to the basic side, else as a miniature, else as its mean colour.
pub(crate) struct Placement {
    pub(crate) arrays: TextureArrays,
    textures: Vec<Option<(Arc<Texture>, TexturePlace)>>,
    /// The textures that are not at their full size.
    reduced: BTreeSet<usize>,
    /// Whether a layer has become free since the last search for room.
    has_new_room: bool,
}

impl Placement {
    pub(crate) fn new(limits: DeviceLimits) -> Self {
        Self { arrays: TextureArrays::new(limits), textures: Vec::new(), reduced: BTreeSet::new(), has_new_room: false }
    }

    pub(crate) fn reduced_count(&self) -> usize {
        self.reduced.len()
    }

    pub(crate) fn place(&self, handle: TextureHandle) -> Option<TexturePlace> {
        Some(self.textures.get(handle.0 as usize)?.as_ref()?.1)
    }

    pub(crate) fn add(&mut self, handle: TextureHandle, texture: &Arc<Texture>) {
        let index = handle.0 as usize;
        let layer = self.arrays.add(texture, basic_side(texture)).or_else(|| {
            self.reduced.insert(index);
            self.arrays.add_miniature(texture)
        });
        let place = layer.map_or_else(|| TexturePlace::Color(miniature::mean_color(texture)), TexturePlace::Layer);
        if index >= self.textures.len() {
            self.textures.resize(index + 1, None);
        }
        self.textures[index] = Some((Arc::clone(texture), place));
    }

    pub(crate) fn remove(&mut self, handle: TextureHandle) {
        let index = handle.0 as usize;
        self.reduced.remove(&index);
        if let Some((_, TexturePlace::Layer(layer))) = self.textures.get_mut(index).and_then(Option::take) {
            self.arrays.free(layer);
        }
    }

    /// Moves some textures to better places, and returns those that it moved.
    pub(crate) fn improve(&mut self) -> Vec<TextureHandle> {
        let mut moved = Vec::new();
        if self.has_new_room && !self.reduced.is_empty() {
            self.enlarge(&mut moved);
            if moved.is_empty() {
                self.empty_an_array(&mut moved);
            }
        }
        self.has_new_room = !moved.is_empty();
        moved
    }

    pub(crate) fn finish_uploads(&mut self) {
        self.has_new_room |= self.arrays.finish_uploads();
    }

    fn enlarge(&mut self, moved: &mut Vec<TextureHandle>) {
        self.reduced.retain(|&index| {
            let Some((texture, place)) = &mut self.textures[index] else { return false };
            if moved.len() == MOVES_PER_FRAME {
                return true;
            }
            let full = self.arrays.add(texture, basic_side(texture));
            let better = full.or_else(|| match place {
                TexturePlace::Color(_) => self.arrays.add_miniature(texture),
                TexturePlace::Layer(_) => None,
            });
            if let Some(better) = better {
                if let TexturePlace::Layer(old) = std::mem::replace(place, TexturePlace::Layer(better)) {
                    self.arrays.free(old);
                }
                moved.push(TextureHandle(index as u32));
            }
            full.is_none()
        });
    }

    /// A few textures in each array would otherwise keep out those of another size or encoding for good.
    fn empty_an_array(&mut self, moved: &mut Vec<TextureHandle>) {
        let Some(array) = self.arrays.easiest_to_empty() else { return };
        for (index, entry) in self.textures.iter_mut().enumerate() {
            if let Some((texture, TexturePlace::Layer(layer))) = entry
                && layer.array as usize == array
                && moved.len() < MOVES_PER_FRAME
                && let Some(other) = self.arrays.add_outside(texture, layer.side, array)
            {
                self.arrays.free(std::mem::replace(layer, other));
                moved.push(TextureHandle(index as u32));
            }
        }
    }
}

fn basic_side(texture: &Texture) -> u32 {
    texture.side().min(Texture::BASIC_SIDE)
}

#[cfg(test)]
mod tests {
    use throng_core::{Limits, TextureBuilder};

    use super::*;
    use crate::textures::ARRAYS;

    const LAYERS: u32 = 4;
    /// How many textures fit at their full size.
    const ROOM: u32 = LAYERS * (ARRAYS as u32 - 1);

    fn texture(side: u32, texel: [u8; 4]) -> Arc<Texture> {
        let rgba = texel.repeat(side as usize);
        Arc::new(TextureBuilder::new("plain", side, 1, rgba).build(&Limits::default()).unwrap())
    }

    fn full_arrays() -> Placement {
        let limits = DeviceLimits { buffer_bytes: 0, mesh_vertices: 0, array_layers: LAYERS, block_compression: true };
        let (mut placement, white) = (Placement::new(limits), texture(256, [255; 4]));
        (0..ROOM).for_each(|handle| placement.add(TextureHandle(handle), &white));
        placement
    }

    /// Runs frames until nothing moves any more.
    fn settle(placement: &mut Placement) {
        for _ in 0..50 {
            placement.finish_uploads();
            let moves = placement.improve().len();
            assert!(moves <= MOVES_PER_FRAME);
            if moves == 0 {
                let layers = placement.textures.iter().flatten().filter_map(|(_, place)| match place {
                    TexturePlace::Layer(layer) => Some((layer.array, layer.index)),
                    TexturePlace::Color(_) => None,
                });
                let layers: Vec<_> = layers.collect();
                assert_eq!(layers.iter().collect::<BTreeSet<_>>().len(), layers.len(), "a layer is shared");
                assert_eq!(placement.arrays.used_layers() as usize, layers.len(), "a layer has leaked");
                return;
            }
        }
        panic!("textures never stop moving");
    }

    fn side(placement: &Placement, handle: u32) -> u32 {
        match placement.place(TextureHandle(handle)).unwrap() {
            TexturePlace::Layer(layer) => layer.side,
            TexturePlace::Color(_) => 1,
        }
    }

    #[test]
    fn textures_lose_resolution_while_the_arrays_are_full_and_regain_it_as_others_leave() {
        let (mut placement, red) = (full_arrays(), texture(256, [255, 0, 0, 255]));
        let late = ROOM..ROOM + 40;
        late.clone().for_each(|handle| placement.add(TextureHandle(handle), &red));
        let count = |placement: &Placement| {
            [256, 128, 1].map(|wanted| late.clone().filter(|&handle| side(placement, handle) == wanted).count())
        };
        settle(&mut placement);
        assert_eq!((count(&placement), placement.reduced_count()), ([0, 4, 36], 40));

        (0..3).for_each(|handle| placement.remove(TextureHandle(handle)));
        settle(&mut placement);
        assert_eq!(count(&placement), [3, 4, 33]);

        (3..ROOM).for_each(|handle| placement.remove(TextureHandle(handle)));
        settle(&mut placement);
        assert_eq!((count(&placement), placement.reduced_count()), ([40, 0, 0], 0));

        late.for_each(|handle| placement.remove(TextureHandle(handle)));
        settle(&mut placement);
        assert_eq!(placement.arrays.shapes(), [None; ARRAYS]);
    }

    #[test]
    fn arrays_that_are_partly_empty_make_way_for_another_size() {
        let mut placement = full_arrays();
        placement.add(TextureHandle(ROOM), &texture(512, [255; 4]));
        // One short of a whole array, and then enough.
        for (handles, expected) in [(0..LAYERS - 1, miniature::SIDE), (LAYERS - 1..LAYERS, 512)] {
            handles.for_each(|array| placement.remove(TextureHandle(array * LAYERS)));
            settle(&mut placement);
            assert_eq!(side(&placement, ROOM), expected);
        }
    }

    #[test]
    fn a_stand_in_keeps_the_colour_of_every_encoding() {
        for alpha in [255, 0] {
            let plain = texture(512, [255, 0, 255, alpha]);
            for texture in [plain.compressed(), Texture::clone(&plain)] {
                let mips = miniature::mips(&texture);
                assert_eq!((mips[0].len(), mips.len()), (4 * 128 * 128, 6));
                assert!(mips.concat().chunks(4).all(|texel| texel == [255, 0, 255, alpha]));
                assert_eq!(miniature::mean_color(&texture), [1.0, 0.0, 1.0, f32::from(alpha) / 255.0]);
            }
        }
    }
}
