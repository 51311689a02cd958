//! Which layer of which array holds each texture. An array has one size and encoding, doubles as it fills, and is
//! freed when it is empty.

use std::sync::Arc;

use rayon::prelude::*;
use throng_core::{BackendError, Texture, TextureEncoding};

use crate::limits::DeviceLimits;
use crate::records::Layer;

/// How many texture arrays there can be, as in `textures.glsl`. With the shadow map, it is the 16 images that every
/// device lets a shader read.
pub const ARRAYS: usize = 15;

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

/// Which layer of which array holds each texture, and what this frame uploads.
pub struct TextureArrays {
    limits: DeviceLimits,
    arrays: [Option<Array>; ARRAYS],
    uploads: Vec<(Layer, Arc<Texture>)>,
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
        Self { limits, arrays: Default::default(), uploads: Vec::new(), freed: Vec::new() }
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

    pub(crate) fn add(&mut self, texture: &Arc<Texture>) -> Result<Layer, BackendError> {
        let texture = match (texture.encoding(), self.limits.block_compression) {
            (TextureEncoding::Rgba8, _) | (TextureEncoding::Bc1 | TextureEncoding::Bc3, true) => Arc::clone(texture),
            _ => Arc::new(texture.decompressed()),
        };
        let side = texture.side();
        let has_room = |array: &Array| {
            (array.shape.encoding, array.shape.side) == (texture.encoding(), side) && array.used() < array.most_layers
        };
        let number = (self.arrays.iter().position(|array| array.as_ref().is_some_and(has_room)))
            .or_else(|| self.arrays.iter().position(Option::is_none))
            .ok_or_else(|| BackendError::OutOfMemory(format!("textures: all {ARRAYS} arrays are full")))?;
        let array = self.arrays[number].get_or_insert_with(|| Array::new(&self.limits, &texture));
        let layer = Layer { array: number as u32, index: array.take_layer(), side };
        self.uploads.push((layer, texture));
        Ok(layer)
    }

    pub(crate) fn free(&mut self, layer: Layer) {
        self.freed.push(layer);
    }

    pub(crate) fn finish_uploads(&mut self) {
        self.uploads.clear();
        for layer in self.freed.drain(..) {
            self.arrays[layer.array as usize].take_if(|array| {
                array.free.push(layer.index);
                array.used() == 0
            });
        }
    }

    fn mips(&self) -> impl Iterator<Item = (Layer, u32, &[u8])> {
        let uploads = self.uploads.iter();
        uploads.flat_map(|(layer, texture)| (0..).zip(texture.mips()).map(move |(mip, bytes)| (*layer, mip, bytes)))
    }
}

impl Array {
    fn new(limits: &DeviceLimits, texture: &Texture) -> Self {
        let (encoding, side, mips) = (texture.encoding(), texture.side(), texture.mips().len() as u32);
        Self {
            shape: ArrayShape { encoding, side, mips, layers: FIRST_LAYERS },
            most_layers: (1_u32 << (LARGEST_ARRAY_BYTES / texture.bytes()).ilog2()).min(limits.array_layers),
            end: 0,
            free: Vec::new(),
        }
    }

    fn used(&self) -> u32 {
        self.end - self.free.len() as u32
    }

    fn take_layer(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.end += 1;
            self.shape.layers = self.end.next_power_of_two().max(FIRST_LAYERS).min(self.most_layers);
            self.end - 1
        })
    }
}

/// A copy starts at a whole block.
fn padded(mip: &[u8]) -> usize {
    mip.len().next_multiple_of(16)
}
