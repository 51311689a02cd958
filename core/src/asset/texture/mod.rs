//! Images in the sizes that the texture arrays hold.

mod blocks;
#[cfg(feature = "serde")]
mod layout;
mod mipmaps;
mod resample;
pub(crate) mod srgb;

use texpresso::Format;

use crate::base::{AssetError, AssetId, IdHasher, Limits};
#[cfg(feature = "serde")]
pub use layout::TextureLayout;
pub use mipmaps::TextureRole;
pub use resample::TextureFilter;

/// How a texture's texels are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum TextureEncoding {
    /// Four bytes a texel, with straight alpha.
    Rgba8,
    /// BC1 blocks: opaque, half a byte a texel.
    Bc1,
    /// BC3 blocks: with alpha, one byte a texel.
    Bc3,
}

/// A square image whose side is a power of two from 256 to 4,096, with mipmaps down to 4. Made by [`TextureBuilder`].
#[derive(Clone)]
pub struct Texture {
    id: AssetId,
    side: u32,
    source_size: [u32; 2],
    encoding: TextureEncoding,
    filter: TextureFilter,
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
    filter: TextureFilter,
    largest_side: u32,
}

impl TextureBuilder {
    /// Starts a texture from rows of 8-bit RGBA with straight alpha, top row first.
    pub fn new(name: impl Into<String>, width: u32, height: u32, rgba: Vec<u8>) -> Self {
        let (role, filter) = Default::default();
        Self { name: name.into(), size: [width, height], rgba, role, filter, largest_side: Texture::LARGEST_SIDE }
    }

    /// Says what the numbers mean. The default is colour.
    pub fn role(self, role: TextureRole) -> Self {
        Self { role, ..self }
    }

    /// Says what shows between the middles of the texels. The default is linear.
    pub fn filter(self, filter: TextureFilter) -> Self {
        Self { filter, ..self }
    }

    /// Gives up resolution past this side, but not below [`Texture::BASIC_SIDE`].
    pub fn largest_side(self, largest_side: u32) -> Self {
        Self { largest_side, ..self }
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
        let Self { name, size, mut rgba, role, filter, largest_side } = self;
        let is_opaque = rgba.chunks_exact(4).all(|texel| texel[3] == u8::MAX);
        let role = if is_opaque && role == TextureRole::CutOut { TextureRole::Color } else { role };
        let side = Texture::side_for(size).min(1 << largest_side.max(Texture::BASIC_SIDE).ilog2());
        let id =
            IdHasher::new("texture").value([width, height, side, role as u32, filter as u32]).slice(&rgba).finish();

        role.hide_fringes(&mut rgba, width as usize);
        let rgba =
            resample::square(rgba, size, side, role, filter).map_err(|cause| AssetError::invalid(&name, cause))?;
        let mips = mipmaps::chain(rgba, side as usize, role);
        Ok(Texture { id, side, source_size: size, encoding: TextureEncoding::Rgba8, filter, is_opaque, mips })
    }
}

impl Texture {
    /// The side that no budget takes a texture below, and that is enough for an avatar that is not near.
    pub const BASIC_SIDE: u32 = 512;
    /// No texture has a longer side.
    pub const LARGEST_SIDE: u32 = 4096;

    /// The side that an image of this width and height gets, where memory allows.
    pub fn side_for([width, height]: [u32; 2]) -> u32 {
        let longest = width.max(height).min(Self::LARGEST_SIDE);
        // With two texels for each of a palette's, all of its colours stay pure.
        let mut side = if longest < 256 { (2 * longest).max(256) } else { longest }.next_power_of_two();
        // A long thin strip would be stretched over megabytes.
        while side > Self::BASIC_SIDE && u64::from(side / 4).pow(2) > u64::from(width) * u64::from(height) {
            side /= 2;
        }
        side
    }

    /// The memory that a texture of this side takes uncompressed: four bytes a texel, and a third more for mipmaps.
    pub fn uncompressed_bytes(side: u32) -> usize {
        (side as usize).pow(2) * 16 / 3
    }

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

    /// What shows between the middles of the image's texels.
    pub fn filter(&self) -> TextureFilter {
        self.filter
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

    /// The same image without the mipmaps that are larger than `side`. It keeps at least 256 texels a side.
    pub fn reduced(&self, side: u32) -> Self {
        let dropped = self.side.ilog2().saturating_sub(side.max(256).ilog2());
        if dropped == 0 {
            return self.clone();
        }
        let id = IdHasher::new("reduced texture").id(self.id).value(dropped).finish();
        Self { id, side: self.side >> dropped, mips: self.mips[dropped as usize..].to_vec(), ..*self }
    }

    /// The same image in blocks, at an eighth or a quarter of the size.
    pub fn compressed(&self) -> Self {
        if self.encoding != TextureEncoding::Rgba8 {
            return self.clone();
        }
        let encoding = if self.is_opaque { TextureEncoding::Bc1 } else { TextureEncoding::Bc3 };
        self.recoded(encoding, |texels, side| blocks::compress(texels, side, !self.is_opaque))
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

    /// The alpha of the texel at a point from 0 to 1.
    pub(crate) fn alpha_at(&self, uv: glam::Vec2) -> f32 {
        let (side, texels) = (self.side as usize, &self.mips[0]);
        let [x, y] = uv.to_array().map(|it| ((it * side as f32) as usize).min(side - 1));
        let alpha = match self.encoding {
            TextureEncoding::Rgba8 => texels[4 * (y * side + x) + 3],
            TextureEncoding::Bc1 => u8::MAX,
            TextureEncoding::Bc3 => {
                let mut block = [0; 64];
                Format::Bc3.decompress(&texels[16 * (y / 4 * (side / 4) + x / 4)..][..16], 4, 4, &mut block);
                block[4 * (y % 4 * 4 + x % 4) + 3]
            }
        };
        f32::from(alpha) / 255.0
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
        for (width, height, side) in
            [(1, 1, 256), (200, 200, 512), (256, 3, 256), (458, 458, 512), (2, 2048, 512), (600, 1024, 1024)]
        {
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
    fn a_large_image_keeps_its_texels_unless_it_is_held_to_a_side() {
        let rgba: Vec<_> = (0..1024 * 1024_u32).flat_map(|index| [index as u8, (index >> 10) as u8, 0, 255]).collect();
        let builder = TextureBuilder::new("image", 1024, 1024, rgba.clone());
        let [whole, held] = [4096, 1].map(|side| builder.clone().largest_side(side).build(&Limits::default()).unwrap());
        assert!(whole.mips().next() == Some(&rgba));
        assert!(held.side() == 512 && held.id() != whole.id());
        assert!(whole.reduced(512).mips().eq(whole.mips().skip(1)) && whole.reduced(512).id() != whole.id());
    }

    #[test]
    fn a_palette_is_pure_around_the_middle_of_each_texel() {
        let color = |x: u32| if x.is_multiple_of(2) { [255, 0, 0, 255] } else { [0, 0, 255, 255] };
        for width in [2, 3, 10, 64, 100, 128, 200] {
            let texture = build(width, 1, TextureRole::Color, color);
            let texels = texture.mips().next().unwrap().as_chunks::<4>().0;
            for x in 0..width {
                let place = (f64::from(x) + 0.5) * f64::from(texture.side()) / f64::from(width) - 0.5;
                assert_eq!(
                    [place.floor(), place.ceil()].map(|at| texels[at as usize]),
                    [color(x); 2],
                    "{x} of {width}"
                );
            }
        }
    }

    #[test]
    fn only_the_linear_filter_blends_between_texels() {
        let shades = |filter| {
            let builder = TextureBuilder::new("image", 2, 1, vec![0, 0, 0, 255, 255, 0, 0, 255]).filter(filter);
            let texture = builder.build(&Limits::default()).unwrap();
            texture.mips().next().unwrap().chunks(4).map(|texel| texel[0]).collect::<foldhash::HashSet<_>>().len()
        };
        assert_eq!(shades(TextureFilter::Nearest), 2);
        assert!(shades(TextureFilter::Linear) > 100);
    }

    #[test]
    fn what_a_cut_out_hides_takes_the_colour_beside_it_in_every_mipmap() {
        for width in [256, 300, 64] {
            let half = |x: u32| if x < width / 2 { [255, 0, 0, 255] } else { [0, 255, 0, 0] };
            let texture = build(width, width, TextureRole::CutOut, half);
            for pair in texture.mips().flat_map(|mip| mip.as_chunks::<4>().0.windows(2)) {
                assert!(pair.iter().all(|texel| texel[3] == 0) || pair.iter().all(|texel| texel[1] == 0), "{pair:?}");
            }
        }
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
