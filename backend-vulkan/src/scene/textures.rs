//! The images of the texture arrays.

use std::sync::Arc;

use ash::vk;
use throng_core::{BackendError, TextureEncoding};
use throng_gpu::{ARRAYS, ArrayShape, TextureArrays};

use crate::gpu::{Arena, Gpu, Image, ImageShape, Recorder};

/// Arrays are sampled and written in the same frame, so they keep the layout that allows both.
pub(crate) const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

pub(crate) struct Textures {
    gpu: Arc<Gpu>,
    images: [Option<Image>; ARRAYS],
    /// Never read, but every descriptor needs an image: an array, and a shadow map.
    placeholders: [Image; 2],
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
        Ok(Self { gpu: Arc::clone(gpu), images: Default::default(), placeholders })
    }

    pub(crate) fn views(&self) -> [vk::ImageView; ARRAYS] {
        self.images.each_ref().map(|image| image.as_ref().unwrap_or(&self.placeholders[0]).view)
    }

    pub(crate) fn no_shadow_map(&self) -> vk::ImageView {
        self.placeholders[1].view
    }

    /// Records this frame's growth and uploads.
    pub(super) fn upload(
        &mut self,
        arrays: &TextureArrays,
        recorder: &Recorder<'_>,
        staging: &mut Arena,
    ) -> Result<(), BackendError> {
        for (image, shape) in self.images.iter_mut().zip(arrays.shapes()) {
            let shape = shape.map(image_shape);
            if let Some(shape) = shape.filter(|&shape| image.as_ref().is_none_or(|image| image.shape != shape)) {
                *image = Some(grown(&self.gpu, recorder, image.as_ref(), shape)?);
            }
        }
        let bytes = arrays.staged_bytes();
        if bytes == 0 {
            return Ok(());
        }
        let staged = staging.write(bytes, |staged: &mut [u8]| arrays.stage(staged))?;
        for (array, image) in self.images.iter().enumerate() {
            let Some(image) = image else { continue };
            let uploads = arrays.uploads().filter(|upload| upload.array == array);
            let regions = uploads.map(|upload| {
                vk::BufferImageCopy::default()
                    .buffer_offset(staged.offset + upload.offset)
                    .image_subresource(subresource(upload.mip, upload.layer, 1))
                    .image_extent(image.shape.extent(upload.mip))
            });
            let regions: Vec<_> = regions.collect();
            if !regions.is_empty() {
                let Recorder { device, commands, .. } = *recorder;
                // SAFETY: the recorder is recording, and each region is one whole mipmap of a layer that the image has.
                unsafe { device.cmd_copy_buffer_to_image(commands, staged.buffer, image.handle, LAYOUT, &regions) };
            }
        }
        Ok(())
    }

    /// Drops the images of the arrays that have emptied.
    pub(super) fn drop_unused(&mut self, arrays: &TextureArrays) {
        for (image, shape) in self.images.iter_mut().zip(arrays.shapes()) {
            image.take_if(|_| shape.is_none());
        }
    }
}

fn image_shape(ArrayShape { encoding, side, mips, layers }: ArrayShape) -> ImageShape {
    use vk::ImageUsageFlags as Usage;
    let format = match encoding {
        TextureEncoding::Bc1 => vk::Format::BC1_RGB_SRGB_BLOCK,
        TextureEncoding::Bc3 => vk::Format::BC3_SRGB_BLOCK,
        _ => vk::Format::R8G8B8A8_SRGB,
    };
    let plain = ImageShape::plain(format, [side; 2], Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
    ImageShape { mips, layers: Some(layers), ..plain }
}

/// Makes an array's image, and records the copy of the one with fewer layers that it replaces.
fn grown(
    gpu: &Arc<Gpu>,
    recorder: &Recorder<'_>,
    old: Option<&Image>,
    shape: ImageShape,
) -> Result<Image, BackendError> {
    let larger = Image::new(gpu, "texture array", shape)?;
    recorder.transition(&larger, vk::ImageLayout::UNDEFINED, LAYOUT);
    if let Some(old) = old {
        let region = |mip| {
            let layers = subresource(mip, 0, old.shape.layers.unwrap_or(1));
            vk::ImageCopy::default().src_subresource(layers).dst_subresource(layers).extent(old.shape.extent(mip))
        };
        let regions: Vec<_> = (0..old.shape.mips).map(region).collect();
        let Recorder { device, commands, .. } = *recorder;
        // SAFETY: the recorder is recording, and the images differ only in that the target has more layers.
        unsafe { device.cmd_copy_image(commands, old.handle, LAYOUT, larger.handle, LAYOUT, &regions) };
        recorder.barrier();
    }
    Ok(larger)
}

fn subresource(mip_level: u32, base_array_layer: u32, layer_count: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers { aspect_mask: vk::ImageAspectFlags::COLOR, mip_level, base_array_layer, layer_count }
}
