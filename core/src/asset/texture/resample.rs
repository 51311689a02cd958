//! Resizing and mipmapping, in 16-bit linear light.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U16x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};

use super::srgb::{LINEAR, SRGB};

/// The smallest mipmap is one compression block.
const SMALLEST_SIDE: usize = 4;

type Texel = [u16; 4];

/// What a texture's numbers mean, which decides how they are averaged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextureRole {
    /// sRGB colour.
    #[default]
    Color,
    /// Plain numbers: a normal map or a mask.
    Data,
}

pub(super) fn mip_chain(rgba: Vec<u8>, size: [u32; 2], side: u32, role: TextureRole) -> Result<Vec<Vec<u8>>, String> {
    let (color, alpha) = (if role == TextureRole::Color { &*SRGB } else { &*LINEAR }, &*LINEAR);
    let decode = |&[r, g, b, a]: &[u8; 4]| [color.decode(r), color.decode(g), color.decode(b), alpha.decode(a)];
    let encode = |&[r, g, b, a]: &Texel| [color.encode(r), color.encode(g), color.encode(b), alpha.encode(a)];

    let mut texels: Vec<Texel> = rgba.as_chunks().0.iter().map(decode).collect();
    drop(rgba);
    if size != [side; 2] {
        texels = resize(&texels, size, side).map_err(|error| error.to_string())?;
    }
    let mut side = side as usize;
    let mut mips = Vec::new();
    loop {
        mips.push(texels.iter().map(encode).collect::<Vec<_>>().into_flattened());
        if side == SMALLEST_SIDE {
            return Ok(mips);
        }
        texels = halve(&texels, side);
        side /= 2;
    }
}

fn resize(texels: &[Texel], [width, height]: [u32; 2], side: u32) -> Result<Vec<Texel>, Box<dyn std::error::Error>> {
    let mut resized = vec![[0; 4]; (side * side) as usize];
    let source = TypedImageRef::<U16x4>::from_buffer(width, height, bytemuck::cast_slice(texels))?;
    let mut target = TypedImage::<U16x4>::from_buffer(side, side, bytemuck::cast_slice_mut(&mut resized))?;
    // No weighting by alpha here: an opaque material shows the colour under alpha 0 too.
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Bilinear)).use_alpha(false);
    Resizer::new().resize_typed(&source, &mut target, &options)?;
    Ok(resized)
}

fn halve(texels: &[Texel], side: usize) -> Vec<Texel> {
    let mut halved = Vec::with_capacity(texels.len() / 4);
    for rows in texels.chunks_exact(2 * side) {
        let (upper, lower) = rows.split_at(side);
        let pairs = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
        halved.extend(pairs.map(|(&[a, b], &[c, d])| average([a, b, c, d])));
    }
    halved
}

/// Weighted by alpha, so that cut-out edges do not take on the colour hidden beside them.
fn average(texels: [Texel; 4]) -> Texel {
    let mean = |channel: usize| ((texels.iter().map(|texel| u32::from(texel[channel])).sum::<u32>() + 2) / 4) as u16;
    if texels.iter().all(|texel| texel[3] == texels[0][3]) {
        return std::array::from_fn(mean);
    }
    let total: u64 = texels.iter().map(|texel| u64::from(texel[3])).sum();
    let weighted = |channel: usize| {
        (texels.iter().map(|texel| u64::from(texel[channel]) * u64::from(texel[3])).sum::<u64>() / total) as u16
    };
    [weighted(0), weighted(1), weighted(2), mean(3)]
}
