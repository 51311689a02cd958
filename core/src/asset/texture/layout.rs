//! A texture as its mipmaps, and plain data about them.

use serde::{Deserialize, Serialize};

use super::{Texture, TextureEncoding, TextureFilter};
use crate::base::{AssetError, IdHasher, Limits};

/// All of a [`Texture`] but its [mipmaps](Texture::mips).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TextureLayout {
    side: u32,
    source_size: [u32; 2],
    encoding: TextureEncoding,
    filter: TextureFilter,
    is_opaque: bool,
}

impl TextureLayout {
    /// That of a texture.
    pub fn new(texture: &Texture) -> Self {
        let Texture { side, source_size, encoding, filter, is_opaque, .. } = *texture;
        Self { side, source_size, encoding, filter, is_opaque }
    }

    /// The bytes of each mipmap, largest first. Errors call the texture `name`.
    pub fn mip_bytes(&self, name: &str, limits: &Limits) -> Result<Vec<usize>, AssetError> {
        let [width, height] = self.source_size;
        AssetError::check_limit(name, "pixels a side", width.max(height) as usize, limits.image_side as usize)?;
        let sides = 256..=Texture::side_for(self.source_size);
        if width.min(height) == 0 || !self.side.is_power_of_two() || !sides.contains(&self.side) {
            return Err(AssetError::invalid(
                name,
                format!("no image of {width}×{height} gives a side of {}", self.side),
            ));
        }
        let bits_a_texel = match self.encoding {
            TextureEncoding::Rgba8 => 32,
            TextureEncoding::Bc1 => 4,
            TextureEncoding::Bc3 => 8,
        };
        Ok((2..=self.side.ilog2()).rev().map(|level| (bits_a_texel << (2 * level)) / 8).collect())
    }

    /// Makes the texture. `digest` is a cryptographic hash of the mipmaps, or of what they were decoded from: textures
    /// with the same layout and digest count as one.
    pub fn build(
        self,
        name: &str,
        mips: Vec<Vec<u8>>,
        digest: [u8; 32],
        limits: &Limits,
    ) -> Result<Texture, AssetError> {
        if !mips.iter().map(Vec::len).eq(self.mip_bytes(name, limits)?) {
            return Err(AssetError::invalid(name, "a texture's mipmaps do not match its size"));
        }
        let Self { side, source_size, encoding, filter, is_opaque } = self;
        let numbers = [side, source_size[0], source_size[1], encoding as u32, filter as u32, is_opaque.into()];
        let id = IdHasher::new("prepared texture").value(numbers).value(digest).finish();
        Ok(Texture { id, side, source_size, encoding, filter, is_opaque, mips })
    }
}
