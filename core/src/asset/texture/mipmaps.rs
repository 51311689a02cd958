//! Mipmapping, in 16-bit linear light.

use super::srgb::{LINEAR, SRGB};

/// The smallest mipmap is one compression block.
const SMALLEST_SIDE: usize = 4;

pub(super) type Texel = [u16; 4];

/// What a texture's numbers mean, which decides how they are averaged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextureRole {
    /// sRGB colour.
    #[default]
    Color,
    /// Plain numbers: a normal map or a mask.
    Data,
    /// sRGB colour for a masked or blended material. What lies under alpha 0 never shows, however it is filtered.
    CutOut,
}

impl TextureRole {
    pub(super) fn decoder(self) -> impl Fn(&[u8; 4]) -> Texel + Copy {
        let (color, alpha) = (if self == Self::Data { &*LINEAR } else { &*SRGB }, &*LINEAR);
        move |&[r, g, b, a]| [color.decode(r), color.decode(g), color.decode(b), alpha.decode(a)]
    }

    pub(super) fn encoder(self) -> impl Fn(&Texel) -> [u8; 4] + Copy {
        let (color, alpha) = (if self == Self::Data { &*LINEAR } else { &*SRGB }, &*LINEAR);
        move |&[r, g, b, a]| [color.encode(r), color.encode(g), color.encode(b), alpha.encode(a)]
    }

    /// Gives each hidden texel of a cut-out the colour of its most opaque neighbour, which filtering mixes it with.
    pub(super) fn hide_fringes(self, rgba: &mut [u8], width: usize) {
        if self != Self::CutOut {
            return;
        }
        let texels = rgba.as_chunks_mut::<4>().0;
        let height = texels.len() / width;
        let around = |at: usize, length: usize| {
            [if at == 0 { length - 1 } else { at - 1 }, at, if at + 1 == length { 0 } else { at + 1 }]
        };
        for y in 0..height {
            let rows = around(y, height).map(|row| row * width);
            for x in 0..width {
                if texels[rows[1] + x][3] != 0 {
                    continue;
                }
                let mut best = texels[rows[1] + x];
                for neighbour in around(x, width).into_iter().flat_map(|column| rows.map(|row| texels[row + column])) {
                    best = if neighbour[3] > best[3] { neighbour } else { best };
                }
                texels[rows[1] + x] = [best[0], best[1], best[2], 0];
            }
        }
    }
}

/// A square image, and then each of its mipmaps.
pub(super) fn chain(rgba: Vec<u8>, mut side: usize, role: TextureRole) -> Vec<Vec<u8>> {
    // The largest is never widened to 16 bits as a whole, which would treble the memory needed.
    let mut texels = halve(rgba.as_chunks().0, side, role.decoder());
    let mut mips = vec![rgba];
    while side > SMALLEST_SIDE {
        side /= 2;
        mips.push(texels.iter().map(role.encoder()).collect::<Vec<_>>().into_flattened());
        texels = halve(&texels, side, |&texel| texel);
    }
    for (level, mip) in mips.iter_mut().rev().enumerate() {
        role.hide_fringes(mip, SMALLEST_SIDE << level);
    }
    mips
}

fn halve<T>(texels: &[T], side: usize, decode: impl Fn(&T) -> Texel) -> Vec<Texel> {
    let mut halved = Vec::with_capacity(texels.len() / 4);
    for rows in texels.chunks_exact(2 * side) {
        let (upper, lower) = rows.split_at(side);
        let pairs = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
        halved.extend(pairs.map(|([a, b], [c, d])| average([decode(a), decode(b), decode(c), decode(d)])));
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
