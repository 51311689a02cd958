//! Compresses texels to BC1 and BC3, four blocks at a time. The bytes are the same on every machine.
//!
//! A block's two colours start at the ends of its principal axis, and are then fitted to the indices by least squares.

use std::array::from_fn;

use glam::Vec4;

/// Red, green and blue, with a block in each lane.
type Colors = [Vec4; 3];

/// The largest value of each channel of an endpoint.
const STEPS: [f32; 3] = [31.0, 63.0, 31.0];

/// `side` is a multiple of four.
pub(super) fn compress(texels: &[u8], side: usize, has_alpha: bool) -> Vec<u8> {
    let (texels, across) = (texels.as_chunks::<4>().0, side / 4);
    let mut bytes = Vec::with_capacity(across * across * if has_alpha { 16 } else { 8 });
    for rows in texels.chunks_exact(4 * side) {
        for first in (0..across).step_by(4) {
            let starts: [usize; 4] = from_fn(|lane| 4 * (first + lane).min(across - 1));
            let blocks: [[u32; 4]; 16] =
                from_fn(|it| starts.map(|start| u32::from_le_bytes(rows[it / 4 * side + start + it % 4])));
            for (lane, colors) in color_blocks(&blocks).into_iter().enumerate().take(across - first) {
                if has_alpha {
                    bytes.extend(alpha_block(blocks.map(|lanes| (lanes[lane] >> 24) as u8)));
                }
                bytes.extend(colors);
            }
        }
    }
    bytes
}

fn color_blocks(blocks: &[[u32; 4]; 16]) -> [[u8; 8]; 4] {
    let texels: [Colors; 16] = from_fn(|it| {
        [0, 8, 16].map(|shift| Vec4::from(blocks[it].map(|texel| (texel >> shift & 0xff).cast_signed() as f32)))
    });
    let mean: Colors = from_fn(|channel| texels.iter().map(|texel| texel[channel]).sum::<Vec4>() / 16.0);
    let axis = principal_axis(&texels, mean);
    let along = texels.map(|texel| dot(from_fn(|channel| texel[channel] - mean[channel]), axis));
    let ends = [along.into_iter().fold(Vec4::ZERO, Vec4::max), along.into_iter().fold(Vec4::ZERO, Vec4::min)];
    let guess = ends.map(|end| from_fn(|channel| mean[channel] + axis[channel] * end));

    let codes = fitted(&texels, &thirds(&texels, guess), mean).map(quantised);
    let thirds = thirds(&texels, codes.map(expanded));
    let [first, second] =
        codes.map(|[red, green, blue]| (red * 2048.0 + green * 32.0 + blue).to_array().map(|it| it as u16));
    // BC1 numbers the four colours 0, 2, 3, 1 from the first to the second.
    let indices = thirds.iter().rev().fold([0_u32; 4], |indices, third| {
        let third = (*third + ROUNDER).to_array().map(f32::to_bits);
        from_fn(|lane| indices[lane] << 2 | (third[lane] >> 1 & 1) | (third[lane] ^ third[lane] << 1) & 2)
    });
    from_fn(|lane| {
        // With the greater colour first there are four, and no transparent one.
        let (first, second, indices) = match first[lane].cmp(&second[lane]) {
            std::cmp::Ordering::Greater => (first[lane], second[lane], indices[lane]),
            std::cmp::Ordering::Less => (second[lane], first[lane], indices[lane] ^ 0x5555_5555),
            std::cmp::Ordering::Equal => (first[lane], first[lane], 0),
        };
        (u64::from(first) | u64::from(second) << 16 | u64::from(indices) << 32).to_le_bytes()
    })
}

/// Of unit length, or zero in a flat block.
fn principal_axis(texels: &[Colors; 16], mean: Colors) -> Colors {
    let mut sums = [Vec4::ZERO; 6];
    for texel in texels {
        let [red, green, blue] = from_fn(|channel| texel[channel] - mean[channel]);
        let products = [red * red, green * green, blue * blue, red * green, red * blue, green * blue];
        sums = from_fn(|it| sums[it] + products[it]);
    }
    let rows = [[0, 3, 4], [3, 1, 5], [4, 5, 2]].map(|row| row.map(|it| sums[it] / 4096.0));
    // The row of the channel that varies most is never at right angles to the axis.
    let (is_red, is_green) = (sums[0].cmpge(sums[1].max(sums[2])), sums[1].cmpge(sums[2]));
    let start: Colors =
        from_fn(|it| Vec4::select(is_red, rows[0][it], Vec4::select(is_green, rows[1][it], rows[2][it])));
    let axis = rows.map(|row| dot(row, rows.map(|row| dot(row, start))));
    let length = dot(axis, axis).max(Vec4::splat(1e-30)).map(f32::sqrt);
    axis.map(|channel| channel / length)
}

/// For each texel, how many thirds of the way from the first colour to the second it is.
fn thirds(texels: &[Colors; 16], [first, second]: [Colors; 2]) -> [Vec4; 16] {
    let way: Colors = from_fn(|channel| second[channel] - first[channel]);
    let scale = 3.0 / dot(way, way).max(Vec4::splat(1e-3));
    let (way, start) = (way.map(|channel| channel * scale), dot(first, way) * scale);
    texels.map(|texel| rounded((dot(texel, way) - start).clamp(Vec4::ZERO, Vec4::splat(3.0))))
}

/// The two colours that suit those thirds best.
fn fitted(texels: &[Colors; 16], thirds: &[Vec4; 16], mean: Colors) -> [Colors; 2] {
    let middle = thirds.iter().sum::<Vec4>() / 16.0;
    let (mut spread, mut slopes) = (Vec4::ZERO, [Vec4::ZERO; 3]);
    for (texel, third) in texels.iter().zip(thirds) {
        let offset = *third - middle;
        (spread, slopes) = (spread + offset * offset, from_fn(|channel| slopes[channel] + offset * texel[channel]));
    }
    let slopes = slopes.map(|slope| slope / spread.max(Vec4::splat(1e-3)));
    // Two colours a step apart have mixes that are nearer to a flat block's than either is.
    let is_flat = dot(slopes, slopes).cmplt(Vec4::splat(3.0));
    let middle = Vec4::select(is_flat, Vec4::splat(1.5), middle);
    let slopes: Colors = from_fn(|it| Vec4::select(is_flat, Vec4::splat(0.7 * 255.0 / 3.0 / STEPS[it]), slopes[it]));
    [-middle, 3.0 - middle].map(|end| from_fn(|channel| mean[channel] + slopes[channel] * end))
}

fn quantised(color: Colors) -> Colors {
    from_fn(|it| rounded((color[it] * (STEPS[it] / 255.0)).clamp(Vec4::ZERO, Vec4::splat(STEPS[it]))))
}

fn expanded(codes: Colors) -> Colors {
    from_fn(|it| rounded(codes[it] * (255.0 / STEPS[it])))
}

/// Adding it rounds to an integer, and leaves that in the low bits.
const ROUNDER: f32 = 12_582_912.0;

fn rounded(value: Vec4) -> Vec4 {
    value + ROUNDER - ROUNDER
}

fn dot(a: Colors, b: Colors) -> Vec4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Eight even steps from the highest alpha to the lowest, so that wholly clear and wholly solid texels stay so.
fn alpha_block(alphas: [u8; 16]) -> [u8; 8] {
    let (high, low) = alphas.iter().fold((0, u8::MAX), |(high, low), &alpha| (alpha.max(high), alpha.min(low)));
    let scale = 7.0 / f32::from((high - low).max(1));
    let index = |alpha: u8| [0, 2, 3, 4, 5, 6, 7, 1][(f32::from(high - alpha) * scale + 0.5) as usize & 7];
    let indices = alphas.into_iter().rev().fold(0_u64, |indices, alpha| indices << 3 | index(alpha));
    (u64::from(high) | u64::from(low) << 8 | indices << 16).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use texpresso::{Algorithm, Format, Params};

    use super::*;

    const SIDE: usize = 24;

    fn error(texels: &[u8], blocks: &[u8]) -> u32 {
        let mut decoded = vec![0; texels.len()];
        Format::Bc3.decompress(blocks, SIDE, SIDE, &mut decoded);
        texels.iter().zip(decoded).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }

    #[test]
    fn it_is_at_least_as_near_as_a_range_fit_on_gradients_noise_edges_and_flat_colours() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let flats: Vec<[u8; 4]> = (0..SIDE * SIDE).map(|_| random.random()).collect();
        let pictures: [&dyn Fn(usize, usize) -> [u8; 4]; 4] = [
            &|x, y| [10 * x, 255 - 9 * y, 3 * (x + y), 255 - x * y / 3].map(|it| it as u8),
            &|x, y| flats[y * SIDE + x].map(|noise| 100 + noise % 32),
            &|x, y| if (x + 2 * y) % 7 < 3 { [250, 10, 10, 255] } else { [10, 250, 10, 0] },
            &|x, y| flats[y / 4 * SIDE + x / 4],
        ];
        // A flat colour is the one case for which the other has tables of the best endpoints.
        for (picture, allowance) in pictures.into_iter().zip([1.0, 1.0, 1.0, 6.0]) {
            let texels: Vec<u8> = (0..SIDE * SIDE).flat_map(|it| picture(it % SIDE, it / SIDE)).collect();
            let mut other = vec![0; SIDE * SIDE];
            Format::Bc3.compress(
                &texels,
                SIDE,
                SIDE,
                Params { algorithm: Algorithm::RangeFit, ..Params::default() },
                &mut other,
            );
            let [own, other] = [compress(&texels, SIDE, true), other].map(|blocks| error(&texels, &blocks));
            assert!(own as f32 <= allowance * other as f32, "{own} against {other}");
        }
    }
}
