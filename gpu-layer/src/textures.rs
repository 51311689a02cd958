//! The layers of the texture arrays. An array has one size and encoding, doubles as it fills, and is freed when it is
//! empty.

use std::sync::Arc;

use rayon::prelude::*;
use throng_core::{Texture, TextureEncoding};

use crate::limits::DeviceLimits;
use crate::materials::{Layer, NO_ARRAY};
use crate::miniature;

/// How many texture arrays there can be, as in `textures.glsl`. With the shadow map, it is the 16 images that every
/// device lets a shader read.
pub const ARRAYS: usize = NO_ARRAY as usize;

/// The last array is kept for the miniatures of textures that find no room in the others.
const MINIATURES: usize = ARRAYS - 1;

/// Textures past the basic side must leave the other arrays to those that every avatar needs.
const MOST_LARGE_ARRAYS: usize = 6;

const FIRST_LAYERS: u32 = 4;

/// Growing copies an array, so none is larger than this.
const LARGEST_ARRAY_BYTES: usize = 360 << 20;

/// The image that one array needs. Its texels are sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrayShape {
    /// How the texels are stored.
    pub encoding: TextureEncoding,
    /// Texels along each side of the largest mipmap.
    pub side: u32,
    /// How many mipmaps each layer has.
    pub mips: u32,
    /// How many layers it has. Only this changes while the array lives, and it only grows.
    pub layers: u32,
}

/// One whole mipmap of one layer, and where it was staged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MipUpload {
    /// Which array.
    pub array: usize,
    /// Which of its layers.
    pub layer: u32,
    /// Which mipmap, from the largest.
    pub mip: u32,
    /// Where its bytes start among those staged.
    pub offset: u64,
}

/// Which layers of the arrays are in use, and what this frame uploads.
pub struct TextureArrays {
    limits: DeviceLimits,
    arrays: [Option<Array>; ARRAYS],
    /// A layer that is smaller than its texture takes the mipmaps from its own side down.
    uploads: Vec<(Layer, Arc<Texture>)>,
    miniature_uploads: Vec<(Layer, Vec<Vec<u8>>)>,
    /// Reused only from the next frame on, so that no layer is written twice in one.
    freed: Vec<Layer>,
}

struct Array {
    shape: ArrayShape,
    most_layers: u32,
    /// No layer from here on has been handed out.
    end: u32,
    free: Vec<u32>,
}

impl TextureArrays {
    pub(crate) fn new(limits: DeviceLimits) -> Self {
        let (arrays, uploads, miniature_uploads, freed) = Default::default();
        Self { limits, arrays, uploads, miniature_uploads, freed }
    }

    /// The image that each array needs, if it exists.
    pub fn shapes(&self) -> [Option<ArrayShape>; ARRAYS] {
        self.arrays.each_ref().map(|array| array.as_ref().map(|array| array.shape))
    }

    /// How many layers are in use.
    pub fn used_layers(&self) -> u32 {
        self.arrays.iter().flatten().map(Array::used).sum()
    }

    /// How many bytes this frame uploads.
    pub fn staged_bytes(&self) -> usize {
        self.mips().map(|(.., bytes)| padded(bytes)).sum()
    }

    /// Puts this frame's mipmaps end to end, in [`staged_bytes`](Self::staged_bytes) bytes.
    pub fn stage(&self, mut staged: &mut [u8]) {
        let copies: Vec<_> =
            self.mips().filter_map(|(.., bytes)| Some((staged.split_off_mut(..padded(bytes))?, bytes))).collect();
        copies.into_par_iter().for_each(|(target, bytes)| target[..bytes.len()].copy_from_slice(bytes));
    }

    /// Where each staged mipmap goes.
    pub fn uploads(&self) -> impl Iterator<Item = MipUpload> {
        self.mips().scan(0_u64, |end, (layer, mip, bytes)| {
            let offset = *end;
            *end += padded(bytes) as u64;
            Some(MipUpload { array: layer.array as usize, layer: layer.index, mip, offset })
        })
    }

    /// The bytes of each of those, for a backend that stages them in its own way.
    pub fn upload_bytes(&self) -> impl Iterator<Item = &[u8]> {
        self.mips().map(|(.., bytes)| bytes)
    }

    /// Stores a texture's mipmaps from `side` down, if there is room.
    pub(crate) fn add(&mut self, texture: &Arc<Texture>, side: u32) -> Option<Layer> {
        let large = || self.full_size_arrays().filter(|(_, array)| array.shape.side > Texture::BASIC_SIDE);
        let may_open = side <= Texture::BASIC_SIDE || large().count() < MOST_LARGE_ARRAYS;
        let unused = || self.arrays[..MINIATURES].iter().position(Option::is_none).filter(|_| may_open);
        let number = self.with_room(texture, side).next().or_else(unused)?;
        Some(self.add_to(number, texture, side))
    }

    /// The same, in an array that exists already and is not `avoided`.
    pub(crate) fn add_outside(&mut self, texture: &Arc<Texture>, side: u32, avoided: usize) -> Option<Layer> {
        let number = self.with_room(texture, side).find(|&number| number != avoided)?;
        Some(self.add_to(number, texture, side))
    }

    pub(crate) fn add_miniature(&mut self, texture: &Texture) -> Option<Layer> {
        if self.arrays[MINIATURES].as_ref().is_some_and(|array| array.room() == 0) {
            return None;
        }
        let mips = miniature::mips(texture);
        let layer = self.take_layer(MINIATURES, TextureEncoding::Rgba8, miniature::SIDE, mips.iter().map(Vec::len));
        self.miniature_uploads.push((layer, mips));
        Some(layer)
    }

    pub(crate) fn free(&mut self, layer: Layer) {
        self.freed.push(layer);
    }

    /// The array with the fewest textures, of those up to the basic side whose textures all fit into other arrays.
    pub(crate) fn easiest_to_empty(&self) -> Option<usize> {
        let arrays = || self.full_size_arrays().filter(|(_, array)| array.shape.side <= Texture::BASIC_SIDE);
        let room =
            |kind| arrays().filter(|(_, other)| other.kind() == kind).map(|(_, other)| other.room()).sum::<u32>();
        let spare = arrays().filter(|(_, array)| room(array.kind()) >= array.most_layers);
        spare.min_by_key(|(_, array)| array.used()).map(|(number, _)| number)
    }

    /// Returns whether any layer has become free.
    pub(crate) fn finish_uploads(&mut self) -> bool {
        self.uploads.clear();
        self.miniature_uploads.clear();
        let has_freed = !self.freed.is_empty();
        for layer in self.freed.drain(..) {
            self.arrays[layer.array as usize].take_if(|array| {
                array.free.push(layer.index);
                array.used() == 0
            });
        }
        has_freed
    }

    fn full_size_arrays(&self) -> impl Iterator<Item = (usize, &Array)> {
        self.arrays[..MINIATURES].iter().enumerate().filter_map(|(number, array)| Some((number, array.as_ref()?)))
    }

    fn with_room(&self, texture: &Texture, side: u32) -> impl Iterator<Item = usize> {
        let kind = (self.stored_encoding(texture), side);
        self.full_size_arrays().filter(move |(_, array)| array.kind() == kind && array.room() > 0).map(|pair| pair.0)
    }

    fn stored_encoding(&self, texture: &Texture) -> TextureEncoding {
        match texture.encoding() {
            blocks @ (TextureEncoding::Bc1 | TextureEncoding::Bc3) if self.limits.block_compression => blocks,
            _ => TextureEncoding::Rgba8,
        }
    }

    fn add_to(&mut self, number: usize, texture: &Arc<Texture>, side: u32) -> Layer {
        let encoding = self.stored_encoding(texture);
        let texture = if encoding == texture.encoding() {
            Arc::clone(texture)
        } else {
            texture.reduced(side).decompressed().into()
        };
        let layer = self.take_layer(number, encoding, side, mips_from(&texture, side).map(<[u8]>::len));
        self.uploads.push((layer, texture));
        layer
    }

    fn take_layer(
        &mut self,
        number: usize,
        encoding: TextureEncoding,
        side: u32,
        mip_bytes: impl ExactSizeIterator<Item = usize>,
    ) -> Layer {
        let array = self.arrays[number].get_or_insert_with(|| {
            let mips = mip_bytes.len() as u32;
            let most_layers = 1_u32 << (LARGEST_ARRAY_BYTES / mip_bytes.sum::<usize>()).ilog2();
            Array {
                shape: ArrayShape { encoding, side, mips, layers: 0 },
                most_layers: most_layers.min(self.limits.array_layers),
                end: 0,
                free: Vec::new(),
            }
        });
        Layer { array: number as u32, index: array.take_layer(), side }
    }

    fn mips(&self) -> impl Iterator<Item = (Layer, u32, &[u8])> {
        let full = (self.uploads.iter()).flat_map(|(layer, texture)| {
            (0..).zip(mips_from(texture, layer.side)).map(move |(mip, bytes)| (*layer, mip, bytes))
        });
        let miniatures = (self.miniature_uploads.iter())
            .flat_map(|(layer, mips)| (0..).zip(mips).map(move |(mip, bytes)| (*layer, mip, bytes.as_slice())));
        full.chain(miniatures)
    }
}

impl Array {
    fn kind(&self) -> (TextureEncoding, u32) {
        (self.shape.encoding, self.shape.side)
    }

    fn room(&self) -> u32 {
        self.most_layers - self.used()
    }

    fn used(&self) -> u32 {
        self.end - self.free.len() as u32
    }

    fn take_layer(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.end += 1;
            let fewest = if self.shape.side > Texture::BASIC_SIDE { 1 } else { FIRST_LAYERS };
            self.shape.layers = self.end.next_power_of_two().max(fewest).min(self.most_layers);
            self.end - 1
        })
    }
}

fn mips_from(texture: &Texture, side: u32) -> impl ExactSizeIterator<Item = &[u8]> {
    texture.mips().skip((texture.side() / side).ilog2() as usize)
}

/// A copy starts at a whole block.
fn padded(mip: &[u8]) -> usize {
    mip.len().next_multiple_of(16)
}
