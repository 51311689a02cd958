//! The textures of the arrays.

use throng_core::{BackendError, TextureEncoding};
use throng_gpu::{ARRAYS, ArrayShape, TextureArrays};
use wgpu::{TextureFormat as Format, TextureUsages as Usage};

use crate::gpu::Gpu;
use crate::staging::Uploader;

pub(crate) struct Textures {
    arrays: [Option<Array>; ARRAYS],
    /// Never read, but every binding needs a texture.
    pub(crate) placeholder: wgpu::TextureView,
}

struct Array {
    shape: ArrayShape,
    view: wgpu::TextureView,
}

impl Textures {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, BackendError> {
        let shape = ArrayShape { encoding: TextureEncoding::Rgba8, side: 1, mips: 1, layers: 1 };
        Ok(Self { arrays: Default::default(), placeholder: Array::new(gpu, shape)?.view })
    }

    pub(crate) fn views(&self) -> [&wgpu::TextureView; ARRAYS] {
        self.arrays.each_ref().map(|array| array.as_ref().map_or(&self.placeholder, |array| &array.view))
    }

    pub(crate) fn bytes(&self) -> u64 {
        let of_array = |array: &Array| {
            let of_layer: u32 = (0..array.shape.mips).map(|mip| array.rows(mip).iter().product::<u32>()).sum();
            u64::from(of_layer) * u64::from(array.shape.layers)
        };
        self.arrays.iter().flatten().map(of_array).sum()
    }

    /// Records this frame's growth and uploads.
    pub(crate) fn upload(&mut self, uploader: &mut Uploader<'_>, arrays: &TextureArrays) -> Result<(), BackendError> {
        for (array, shape) in self.arrays.iter_mut().zip(arrays.shapes()) {
            let Some(shape) = shape.filter(|&shape| array.as_ref().is_none_or(|it| it.shape != shape)) else {
                continue;
            };
            let larger = Array::new(uploader.gpu, shape)?;
            for (old, mip) in array.iter().flat_map(|old| (0..old.shape.mips).map(move |mip| (old, mip))) {
                uploader.encoder.copy_texture_to_texture(
                    old.at(mip, 0),
                    larger.at(mip, 0),
                    old.extent(mip, old.shape.layers),
                );
            }
            *array = Some(larger);
        }
        for (upload, bytes) in arrays.uploads().zip(arrays.upload_bytes()) {
            let Some(array) = &self.arrays[upload.array] else { continue };
            let [row_bytes, rows] = array.rows(upload.mip);
            let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
            let (buffer, offset) = uploader.staging.take((stride * rows).into())?;
            let mut mapped = buffer.get_mapped_range_mut(offset..offset + u64::from(stride * rows));
            for (start, row) in (0..).step_by(stride as usize).zip(bytes.chunks(row_bytes as usize)) {
                mapped.slice(start..start + row.len()).copy_from_slice(row);
            }
            let layout = wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(stride), rows_per_image: None };
            let source = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
            uploader.encoder.copy_buffer_to_texture(
                source,
                array.at(upload.mip, upload.layer),
                array.extent(upload.mip, 1),
            );
        }
        Ok(())
    }

    /// Drops the textures of the arrays that have emptied.
    pub(crate) fn drop_unused(&mut self, arrays: &TextureArrays) {
        for (array, shape) in self.arrays.iter_mut().zip(arrays.shapes()) {
            array.take_if(|_| shape.is_none());
        }
    }
}

impl Array {
    fn new(gpu: &Gpu, shape: ArrayShape) -> Result<Self, BackendError> {
        let descriptor = wgpu::TextureDescriptor {
            label: Some("texture array"),
            size: wgpu::Extent3d { width: shape.side, height: shape.side, depth_or_array_layers: shape.layers },
            mip_level_count: shape.mips,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: match shape.encoding {
                TextureEncoding::Bc1 => Format::Bc1RgbaUnormSrgb,
                TextureEncoding::Bc3 => Format::Bc3RgbaUnormSrgb,
                _ => Format::Rgba8UnormSrgb,
            },
            usage: Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST,
            view_formats: &[],
        };
        let texture = gpu.allocate("a texture array", |device| device.create_texture(&descriptor))?;
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        Ok(Self { shape, view: texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() }) })
    }

    fn at(&self, mip_level: u32, layer: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: 0, y: 0, z: layer };
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.view.texture().as_image_copy() }
    }

    fn extent(&self, mip: u32, layers: u32) -> wgpu::Extent3d {
        let side = self.shape.side >> mip;
        wgpu::Extent3d { width: side, height: side, depth_or_array_layers: layers }
            .physical_size(self.view.texture().format())
    }

    /// The bytes of each row of a mipmap's blocks, and how many rows it has.
    fn rows(&self, mip: u32) -> [u32; 2] {
        let format = self.view.texture().format();
        let blocks = self.extent(mip, 1).width / format.block_dimensions().0;
        [blocks * format.block_copy_size(None).unwrap_or(4), blocks]
    }
}
