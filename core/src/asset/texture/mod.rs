//! Images in the two sizes that the texture arrays hold.

mod resample;
pub(crate) mod srgb;

use texpresso::{Algorithm, Format, Params};

use crate::base::{AssetError, AssetId, IdHasher, Limits};
pub use resample::TextureRole;

/// How a texture's texels are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextureEncoding {
    /// Four bytes a texel, with straight alpha.
    Rgba8,
    /// BC1 blocks: opaque, half a byte a texel.
    Bc1,
    /// BC3 blocks: with alpha, one byte a texel.
    Bc3,
}

/// A square image of 256 or 512 texels a side, with mipmaps down to 4. Made by [`TextureBuilder`].
#[derive(Clone)]
pub struct Texture {
    id: AssetId,
    side: u32,
    source_size: [u32; 2],
    encoding: TextureEncoding,
    is_opaque: bool,
    mips: Vec<Vec<u8>>,
}

/// Raw pixels for a [`Texture`], of any size and shape.
#[derive(Clone, Debug)]
#[must_use]
pub struct TextureBuilder {
    name: String,
    size: [u32; 2],
    rgba: Vec<u8>,
    role: TextureRole,
}

impl TextureBuilder {
    /// Starts a texture from rows of 8-bit RGBA with straight alpha, top row first.
    pub fn new(name: impl Into<String>, width: u32, height: u32, rgba: Vec<u8>) -> Self {
        Self { name: name.into(), size: [width, height], rgba, role: TextureRole::Color }
    }

    /// Says what the numbers mean. The default is colour.
    pub fn role(self, role: TextureRole) -> Self {
        Self { role, ..self }
    }

    /// Resamples the image and makes its mipmaps.
    pub fn build(self, limits: &Limits) -> Result<Texture, AssetError> {
        let [width, height] = self.size;
        let longest = width.max(height);
        AssetError::check_limit(&self.name, "pixels a side", longest as usize, limits.image_side as usize)?;
        if self.rgba.is_empty() || 4 * u128::from(width) * u128::from(height) != self.rgba.len() as u128 {
            let cause = format!("{} bytes are not an RGBA image of {width}×{height}", self.rgba.len());
            return Err(AssetError::invalid(&self.name, cause));
        }
        let id = IdHasher::new("texture").value(self.size).value(self.role as u8).slice(&self.rgba).finish();
        let is_opaque = self.rgba.chunks_exact(4).all(|texel| texel[3] == u8::MAX);
        let side = if longest <= 256 { 256 } else { 512 };
        let mips = resample::mip_chain(self.rgba, self.size, side, self.role)
            .map_err(|cause| AssetError::invalid(&self.name, cause))?;
        Ok(Texture { id, side, source_size: self.size, encoding: TextureEncoding::Rgba8, is_opaque, mips })
    }
}

impl Texture {
    /// The hash of the content.
    pub fn id(&self) -> AssetId {
        self.id
    }

    /// Texels along each side of the largest mipmap.
    pub fn side(&self) -> u32 {
        self.side
    }

    /// The width and height of the image that the texture was made from.
    pub fn source_size(&self) -> [u32; 2] {
        self.source_size
    }

    /// How the texels are stored.
    pub fn encoding(&self) -> TextureEncoding {
        self.encoding
    }

    /// Whether every texel has full alpha.
    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// The bytes of each mipmap, largest first.
    pub fn mips(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.mips.iter().map(Vec::as_slice)
    }

    /// The memory that the texture takes.
    pub fn bytes(&self) -> usize {
        self.mips().map(<[u8]>::len).sum()
    }

    /// The same image in blocks, at an eighth or a quarter of the size. It takes tens of milliseconds.
    pub fn compressed(&self) -> Self {
        if self.encoding != TextureEncoding::Rgba8 {
            return self.clone();
        }
        let (encoding, format) =
            if self.is_opaque { (TextureEncoding::Bc1, Format::Bc1) } else { (TextureEncoding::Bc3, Format::Bc3) };
        self.recoded(encoding, |texels, side| {
            let mut blocks = vec![0; format.compressed_size(side, side)];
            format.compress(
                texels,
                side,
                side,
                Params { algorithm: Algorithm::RangeFit, ..Params::default() },
                &mut blocks,
            );
            blocks
        })
    }

    /// The same image as [`TextureEncoding::Rgba8`], for backends that cannot read its encoding.
    pub fn decompressed(&self) -> Self {
        let format = match self.encoding {
            TextureEncoding::Rgba8 => return self.clone(),
            TextureEncoding::Bc1 => Format::Bc1,
            TextureEncoding::Bc3 => Format::Bc3,
        };
        self.recoded(TextureEncoding::Rgba8, |blocks, side| {
            let mut texels = vec![0; 4 * side * side];
            format.decompress(blocks, side, side, &mut texels);
            texels
        })
    }

    fn recoded(&self, encoding: TextureEncoding, recode: impl Fn(&[u8], usize) -> Vec<u8>) -> Self {
        let mips = self.mips().enumerate().map(|(level, bytes)| recode(bytes, self.side as usize >> level)).collect();
        let id = IdHasher::new("recoded texture").id(self.id).value(encoding as u8).finish();
        Self { id, encoding, mips, ..*self }
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("Texture"))
            .field("id", &self.id)
            .field("side", &self.side)
            .field("encoding", &self.encoding)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(width: u32, height: u32, role: TextureRole, texel: impl Fn(u32) -> [u8; 4]) -> Texture {
        let rgba = (0..width * height).flat_map(|index| texel(index % width)).collect();
        TextureBuilder::new("image", width, height, rgba).role(role).build(&Limits::default()).unwrap()
    }

    fn last_texel(texture: &Texture) -> &[u8] {
        &texture.mips().last().unwrap()[..4]
    }

    #[test]
    fn any_shape_becomes_a_square_of_the_same_colour() {
        for (width, height, side) in [(1, 1, 256), (256, 3, 256), (458, 458, 512), (2, 2048, 512)] {
            let texture = build(width, height, TextureRole::Color, |_| [200, 7, 90, 0]);
            assert_eq!((texture.side(), texture.mips().last().unwrap().len()), (side, 4 * 4 * 4));
            assert!(texture.mips().flat_map(|mip| mip.chunks(4)).all(|texel| texel == [200, 7, 90, 0]));
        }
    }

    #[test]
    fn colour_is_averaged_as_light_and_data_as_numbers() {
        let stripes = |x: u32| if x.is_multiple_of(2) { [0, 0, 0, 255] } else { [255; 4] };
        assert_eq!(last_texel(&build(256, 256, TextureRole::Color, stripes)), [188, 188, 188, 255]);
        assert_eq!(last_texel(&build(256, 256, TextureRole::Data, stripes)), [128, 128, 128, 255]);
    }

    #[test]
    fn transparent_texels_lend_no_colour() {
        let stripes = |x: u32| if x.is_multiple_of(2) { [0, 255, 0, 0] } else { [255, 0, 0, 255] };
        assert_eq!(last_texel(&build(256, 256, TextureRole::Color, stripes)), [255, 0, 0, 128]);
    }

    #[test]
    fn compression_keeps_the_picture() {
        for (alpha, ratio) in [(255, 8), (100, 4)] {
            let texture = build(256, 256, TextureRole::Color, |x| [x as u8, 40, 255 - x as u8, alpha]);
            let compressed = texture.compressed();
            assert_eq!(compressed.bytes() * ratio, texture.bytes());
            let restored = compressed.decompressed();
            let pairs = restored.mips().next().unwrap().iter().zip(texture.mips().next().unwrap());
            assert!(pairs.map(|(a, b)| a.abs_diff(*b)).max() <= Some(8));
        }
    }

    #[test]
    fn wrong_sizes_are_refused() {
        for (width, height, bytes) in [(0, 0, 0), (2, 2, 15), (5000, 1, 20_000)] {
            assert!(TextureBuilder::new("image", width, height, vec![0; bytes]).build(&Limits::default()).is_err());
        }
    }
}
