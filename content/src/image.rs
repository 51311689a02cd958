//! PNG, JPEG, WebP and KTX2 images, measured before they are decoded.

use std::io::Cursor;
use std::sync::Arc;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use throng_core::{AssetError, AssetErrorKind, Limits, Texture, TextureBuilder, TextureFilter, TextureRole};

use crate::ktx2::{self, Ktx2};
use crate::weak_cache::WeakCache;

/// How an image becomes a texture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Treatment {
    pub role: TextureRole,
    pub filter: TextureFilter,
    pub largest_side: u32,
}

impl From<TextureRole> for Treatment {
    fn from(role: TextureRole) -> Self {
        Self { role, filter: TextureFilter::Linear, largest_side: Texture::LARGEST_SIDE }
    }
}

/// The textures in use, by the bytes of the images they were made from.
#[derive(Default)]
pub(crate) struct TextureCache(WeakCache<Texture>);

impl TextureCache {
    pub(crate) fn texture(
        &self,
        image: EncodedImage,
        Treatment { role, filter, largest_side }: Treatment,
        limits: &Limits,
    ) -> Result<Arc<Texture>, AssetError> {
        let side = Texture::side_for(image.size()).min(largest_side);
        let treatment = [role as u8, filter as u8, side.ilog2() as u8];
        let key = blake3::Hasher::new().update(&treatment).update(image.bytes).finalize();
        self.0.get_or_make(key, || image.decode()?.role(role).filter(filter).largest_side(side).build(limits))
    }
}

/// An image whose header has been read and is within the limits.
pub(crate) struct EncodedImage<'a> {
    name: &'a str,
    bytes: &'a [u8],
    decoder: Decoder<'a>,
}

enum Decoder<'a> {
    Plain(Box<dyn ImageDecoder + 'a>),
    Basis(Ktx2<'a>),
}

impl<'a> EncodedImage<'a> {
    /// The format is told from the bytes: names and media types are often wrong.
    pub(crate) fn open(name: &'a str, bytes: &'a [u8], limits: &Limits) -> Result<Self, AssetError> {
        AssetError::check_limit(name, "bytes", bytes.len(), limits.file_bytes)?;
        let check_side = |side: u32| {
            AssetError::check_limit(name, "pixels along an image's side", side as usize, limits.image_side as usize)
        };
        if bytes.starts_with(ktx2::MAGIC) {
            let image = Ktx2::open(name, bytes)?;
            image.size.into_iter().try_for_each(check_side)?;
            return Ok(Self { name, bytes, decoder: Decoder::Basis(image) });
        }
        let format = match image::guess_format(bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => format,
            Ok(format) => {
                let cause = format!("a {format:?} image; PNG, JPEG, WebP or KTX2 is needed");
                return Err(AssetError::new(name, AssetErrorKind::Unsupported, cause));
            }
            Err(_) => return Err(AssetError::invalid(name, "not a PNG, JPEG or WebP image, nor KTX2")),
        };
        if format == ImageFormat::WebP {
            check_side(largest_lossy_frame_side(bytes))?;
        }
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut decoder_limits = image::Limits::no_limits();
        // This bounds what the decoder takes beside the pixels, such as a compressed colour profile.
        decoder_limits.max_alloc = Some(limits.file_bytes.max(1 << 20) as u64);
        reader.limits(decoder_limits);
        let decoder = reader.into_decoder().map_err(|error| to_asset_error(name, &error))?;
        let (width, height) = decoder.dimensions();
        check_side(width.max(height))?;
        Ok(Self { name, bytes, decoder: Decoder::Plain(Box::new(decoder)) })
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        match &self.decoder {
            Decoder::Plain(decoder) => decoder.dimensions().into(),
            Decoder::Basis(image) => image.size,
        }
    }

    fn decode(self) -> Result<TextureBuilder, AssetError> {
        let [width, height] = self.size();
        let rgba = match self.decoder {
            Decoder::Plain(decoder) => {
                let image = DynamicImage::from_decoder(decoder).map_err(|error| to_asset_error(self.name, &error))?;
                image.into_rgba8().into_raw()
            }
            Decoder::Basis(image) => image.decode()?,
        };
        Ok(TextureBuilder::new(self.name, width, height, rgba))
    }
}

fn to_asset_error(name: &str, error: &ImageError) -> AssetError {
    let kind = match error {
        ImageError::Limits(_) => AssetErrorKind::OverLimit,
        ImageError::Unsupported(_) => AssetErrorKind::Unsupported,
        _ => AssetErrorKind::Invalid,
    };
    AssetError::new(name, kind, format!("cannot decode the image: {}", error.to_string().trim_end()))
}

/// A lossy WebP frame states its own size, and the decoder allocates for that before comparing it with the canvas.
fn largest_lossy_frame_side(webp: &[u8]) -> u32 {
    const ANIMATION_FRAME_HEADER_BYTES: usize = 16;
    let mut largest = 0;
    let mut rest = webp.get(12..).unwrap_or_default();
    while let Some((&[a, b, c, d, length @ ..], data)) = rest.split_first_chunk::<8>() {
        let mut skipped = (u32::from_le_bytes(length) as usize).saturating_add(1) & !1;
        match (&[a, b, c, d], data) {
            (b"ANMF", _) => skipped = ANIMATION_FRAME_HEADER_BYTES,
            // Whatever follows an alpha chunk is decoded as a frame, so frames are told by their start code.
            (_, &[_, _, _, 0x9D, 0x01, 0x2A, w0, w1, h0, h1, ..]) => {
                let side = |bytes| u32::from(u16::from_le_bytes(bytes) & 0x3FFF);
                largest = largest.max(side([w0, w1])).max(side([h0, h1]));
            }
            _ => {}
        }
        rest = data.get(skipped..).unwrap_or_default();
    }
    largest
}
