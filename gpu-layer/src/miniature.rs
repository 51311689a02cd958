//! What stands in for a texture that finds no room at its full size.

use texpresso::Format;
use throng_core::{Color, Texture, TextureEncoding};

/// Texels along each side of a miniature.
pub(crate) const SIDE: u32 = 128;

/// The mipmaps from [`SIDE`] down, as RGBA, so that textures of every size and encoding fit one array.
pub(crate) fn mips(texture: &Texture) -> Vec<Vec<u8>> {
    mips_from(texture, SIDE).collect()
}

/// The first of those.
pub(crate) fn largest_mip(texture: &Texture) -> Option<Vec<u8>> {
    mips_from(texture, SIDE).next()
}

/// The mean colour in linear light, and the mean alpha. Transparent texels lend no colour.
pub(crate) fn mean_color(texture: &Texture) -> [f32; 4] {
    let texels = mips_from(texture, 4).next().unwrap_or_default();
    let texels = texels.as_chunks::<4>().0;
    let alpha: f32 = texels.iter().map(|texel| f32::from(texel[3])).sum();
    let mut mean = [0.0, 0.0, 0.0, alpha / 255.0 / texels.len() as f32];
    for &[red, green, blue, weight] in texels {
        // The one keeps the colour of an opaque material, whose alpha may be zero throughout.
        let share = (f32::from(weight) + 1.0) / (alpha + texels.len() as f32);
        for (mean, light) in mean.iter_mut().zip(Color::from_rgb8(red, green, blue).to_linear()) {
            *mean += share * light;
        }
    }
    mean
}

/// Expands only the mipmaps that it returns, because this runs on the frame's thread.
fn mips_from(texture: &Texture, largest: u32) -> impl Iterator<Item = Vec<u8>> {
    let format = match texture.encoding() {
        TextureEncoding::Bc1 => Some(Format::Bc1),
        TextureEncoding::Bc3 => Some(Format::Bc3),
        _ => None,
    };
    let sides = (0..).map(|mip| texture.side() as usize >> mip);
    texture.mips().zip(sides).filter(move |&(_, side)| side <= largest as usize).map(move |(bytes, side)| {
        let Some(format) = format else { return bytes.to_vec() };
        let mut texels = vec![0; 4 * side * side];
        format.decompress(bytes, side, side, &mut texels);
        texels
    })
}
