//! The texture arrays. Each holds one size and encoding, doubles as it fills, and is freed when it is empty.

use std::sync::Arc;

use ash::vk;
use rayon::prelude::*;
use throng_core::{BackendError, Texture, TextureEncoding};

use crate::gpu::{Arena, Gpu, Image, ImageShape, Recorder};

/// As in `textures.glsl`. With the shadow map, it is the 16 images that every device lets a shader read.
pub(crate) const ARRAYS: usize = 15;

const FIRST_LAYERS: u32 = 4;

/// Growing copies an array, so none is larger than this.
const LARGEST_ARRAY_BYTES: usize = 360 << 20;

/// Arrays are sampled and written in the same frame, so they keep the layout that allows both.
pub(crate) const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

/// Where a texture is.
#[derive(Clone, Copy, Default)]
pub(super) struct Layer {
    pub(super) array: u32,
    pub(super) index: u32,
    pub(super) side: u32,
}

pub(crate) struct Textures {
    gpu: Arc<Gpu>,
    arrays: [Option<Array>; ARRAYS],
    /// Never read, but every descriptor needs an image: an array, and a shadow map.
    placeholders: [Image; 2],
    uploads: Vec<(Layer, Arc<Texture>)>,
    /// Reused only from the next frame on, so that no layer is written twice in one.
    freed: Vec<Layer>,
}

struct Array {
    /// With the layers that the image must have.
    shape: ImageShape,
    image: Option<Image>,
    most_layers: u32,
    /// No layer from here on has been handed out.
    end: u32,
    free: Vec<u32>,
}

impl Textures {
    pub(super) fn new(gpu: &Arc<Gpu>, recorder: &Recorder<'_>) -> Result<Self, BackendError> {
        let placeholder = |layers| {
            let shape = ImageShape::plain(vk::Format::R8G8B8A8_UNORM, [1, 1], vk::ImageUsageFlags::SAMPLED);
            let image = Image::new(gpu, "placeholder", ImageShape { layers, ..shape })?;
            recorder.transition(&image, vk::ImageLayout::UNDEFINED, LAYOUT);
            Ok::<_, BackendError>(image)
        };
        let placeholders = [placeholder(Some(1))?, placeholder(None)?];
        Ok(Self {
            gpu: Arc::clone(gpu),
            arrays: Default::default(),
            placeholders,
            uploads: Vec::new(),
            freed: Vec::new(),
        })
    }

    pub(crate) fn views(&self) -> [vk::ImageView; ARRAYS] {
        let images = self.arrays.each_ref().map(|array| array.as_ref().and_then(|array| array.image.as_ref()));
        images.map(|image| image.unwrap_or(&self.placeholders[0]).view)
    }

    /// How many arrays the shaders must be able to read. Changing it costs new pipelines, which only pays in software.
    pub(crate) fn readable_arrays(&self) -> u32 {
        let in_use = self.arrays.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        if self.gpu.features.is_software { in_use.next_power_of_two().clamp(2, ARRAYS) as u32 } else { ARRAYS as u32 }
    }

    pub(crate) fn no_shadow_map(&self) -> vk::ImageView {
        self.placeholders[1].view
    }

    /// The arrays, and their layers in use.
    pub(super) fn counts(&self) -> (u32, u32) {
        let arrays = self.arrays.iter().flatten();
        (arrays.clone().count() as u32, arrays.map(|array| array.end - array.free.len() as u32).sum())
    }

    pub(super) fn add(&mut self, texture: &Arc<Texture>) -> Result<Layer, BackendError> {
        let (format, texture) = match (texture.encoding(), self.gpu.features.block_compression) {
            (TextureEncoding::Rgba8, _) => (vk::Format::R8G8B8A8_SRGB, Arc::clone(texture)),
            (TextureEncoding::Bc1, true) => (vk::Format::BC1_RGB_SRGB_BLOCK, Arc::clone(texture)),
            (TextureEncoding::Bc3, true) => (vk::Format::BC3_SRGB_BLOCK, Arc::clone(texture)),
            _ => (vk::Format::R8G8B8A8_SRGB, Arc::new(texture.decompressed())),
        };
        let side = texture.side();
        let has_room = |array: &Array| {
            (array.shape.format, array.shape.size[0]) == (format, side)
                && (array.end < array.most_layers || !array.free.is_empty())
        };
        let number = (self.arrays.iter().position(|array| array.as_ref().is_some_and(has_room)))
            .or_else(|| self.arrays.iter().position(Option::is_none))
            .ok_or_else(|| BackendError::OutOfMemory(format!("textures: all {ARRAYS} arrays are full")))?;
        let array = self.arrays[number].get_or_insert_with(|| Array::new(&self.gpu, format, &texture));
        let layer = Layer { array: number as u32, index: array.take_layer(), side };
        self.uploads.push((layer, texture));
        Ok(layer)
    }

    pub(super) fn free(&mut self, layer: Layer) {
        self.freed.push(layer);
    }

    /// Records this frame's growth and uploads.
    pub(super) fn flush(&mut self, recorder: &Recorder<'_>, staging: &mut Arena) -> Result<(), BackendError> {
        self.arrays.iter_mut().flatten().try_for_each(|array| array.grow(&self.gpu, recorder))?;
        if !self.uploads.is_empty() {
            self.upload(recorder, staging)?;
            self.uploads.clear();
        }
        for layer in self.freed.drain(..) {
            self.arrays[layer.array as usize].take_if(|array| {
                array.free.push(layer.index);
                array.free.len() == array.end as usize
            });
        }
        Ok(())
    }

    fn upload(&self, recorder: &Recorder<'_>, staging: &mut Arena) -> Result<(), BackendError> {
        // A copy starts at a whole block.
        let padded = |mip: &[u8]| mip.len().next_multiple_of(16);
        let mips = || self.uploads.iter().flat_map(|(_, texture)| texture.mips());
        let staged = staging.write(mips().map(padded).sum(), |mut rest: &mut [u8]| {
            let copies: Vec<_> = mips().filter_map(|mip| Some((rest.split_off_mut(..padded(mip))?, mip))).collect();
            copies.into_par_iter().for_each(|(target, mip)| target[..mip.len()].copy_from_slice(mip));
        })?;

        let mut offset = staged.offset;
        let mut regions: [Vec<vk::BufferImageCopy>; ARRAYS] = Default::default();
        for (layer, texture) in &self.uploads {
            for (mip, bytes) in (0..).zip(texture.mips()) {
                let region = vk::BufferImageCopy::default()
                    .buffer_offset(offset)
                    .image_subresource(subresource(mip, layer.index, 1))
                    .image_extent(vk::Extent3D { width: layer.side >> mip, height: layer.side >> mip, depth: 1 });
                regions[layer.array as usize].push(region);
                offset += padded(bytes) as u64;
            }
        }
        for (array, regions) in self.arrays.iter().zip(regions).filter(|(_, regions)| !regions.is_empty()) {
            let image = array.as_ref().and_then(|array| array.image.as_ref()).expect("the arrays have grown");
            // SAFETY: the recorder is recording, and each region is one whole mipmap of a layer that the image has.
            unsafe {
                recorder.device.cmd_copy_buffer_to_image(
                    recorder.commands,
                    staged.buffer,
                    image.handle,
                    LAYOUT,
                    &regions,
                )
            };
        }
        Ok(())
    }
}

impl Array {
    fn new(gpu: &Gpu, format: vk::Format, texture: &Texture) -> Self {
        use vk::ImageUsageFlags as Usage;
        let shape =
            ImageShape::plain(format, [texture.side(); 2], Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        Self {
            shape: ImageShape { mips: texture.mips().len() as u32, layers: Some(FIRST_LAYERS), ..shape },
            image: None,
            most_layers: (1 << (LARGEST_ARRAY_BYTES / texture.bytes()).ilog2())
                .min(gpu.features.limits.max_image_array_layers),
            end: 0,
            free: Vec::new(),
        }
    }

    fn take_layer(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.end += 1;
            self.shape.layers = Some(self.end.next_power_of_two().clamp(FIRST_LAYERS, self.most_layers));
            self.end - 1
        })
    }

    fn grow(&mut self, gpu: &Arc<Gpu>, recorder: &Recorder<'_>) -> Result<(), BackendError> {
        if self.image.as_ref().is_some_and(|image| image.shape == self.shape) {
            return Ok(());
        }
        let larger = Image::new(gpu, "texture array", self.shape)?;
        recorder.transition(&larger, vk::ImageLayout::UNDEFINED, LAYOUT);
        if let Some(old) = &self.image {
            let region = |mip| {
                let layers = subresource(mip, 0, old.shape.layers.unwrap_or(1));
                vk::ImageCopy::default().src_subresource(layers).dst_subresource(layers).extent(old.shape.extent(mip))
            };
            let regions: Vec<_> = (0..old.shape.mips).map(region).collect();
            // SAFETY: the recorder is recording, and the images differ only in that the target has more layers.
            unsafe {
                recorder.device.cmd_copy_image(recorder.commands, old.handle, LAYOUT, larger.handle, LAYOUT, &regions)
            };
            recorder.barrier();
        }
        self.image = Some(larger);
        Ok(())
    }
}

fn subresource(mip_level: u32, base_array_layer: u32, layer_count: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers { aspect_mask: vk::ImageAspectFlags::COLOR, mip_level, base_array_layer, layer_count }
}
