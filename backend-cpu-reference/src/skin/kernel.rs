//! The reference's arithmetic, a block of vertices at a time.
//!
//! Everything is inlined into the caller, which is what lets it use the instructions that the caller has enabled.

use super::blocks::{Blocks, take_joints};
use super::lanes::{Lanes, prefetch};
use super::palette::Palette;
use crate::gvb::RegionMut;
use crate::reference::{HANDEDNESS, LENGTH_GUARD, ROOT_GUESS, ROUNDER};

/// How many blocks are blended before their directions are scaled.
const BATCH: usize = 8;
/// How many blocks' directions are scaled at once.
const SIDE_BY_SIDE: usize = 4;
/// How far ahead of the kernel a mesh is fetched, in words.
const LOOKAHEAD: usize = 384;
const MOST_LANES: usize = 16;
const WORDS_PER_CACHE_LINE: usize = 16;

type Vector<L> = [<L as Lanes>::Floats; 3];
/// A matrix for each lane, as four columns.
type Matrix<L> = [Vector<L>; 4];

/// Starts to fetch what the kernel's own lookahead comes too late for.
#[inline(always)]
pub(super) fn fetch_start(blocks: &Blocks) {
    for ahead in (0..LOOKAHEAD).step_by(WORDS_PER_CACHE_LINE) {
        prefetch(blocks.words(), ahead);
    }
}

/// Skins as many vertices of the mesh, from the first, as `target` holds.
#[inline(always)]
pub(super) fn skin<L: Lanes>(lanes: L, blocks: &Blocks, palette: &Palette, target: RegionMut<'_>) {
    if blocks.has_tangents {
        skin_batches::<L, true>(lanes, blocks, palette, target);
    } else {
        skin_batches::<L, false>(lanes, blocks, palette, target);
    }
}

/// Scaling a direction is one long chain of dependent operations. Done after a batch is blended, several chains run
/// side by side, and the blend has all the registers to itself.
#[inline(always)]
fn skin_batches<L: Lanes, const HAS_TANGENTS: bool>(
    lanes: L,
    blocks: &Blocks,
    palette: &Palette,
    target: RegionMut<'_>,
) {
    let (mut words, mut lists, batch_len) = (blocks.words(), blocks.joints.as_slice(), BATCH * L::COUNT);
    let [mut normals, mut tangents] = [[[lanes.floats(0.0); 3]; BATCH]; 2];
    let mut handedness = [lanes.words(0); BATCH];
    // A last batch that is not whole goes here first.
    let mut spare = [[0; BATCH * MOST_LANES]; 5];
    let (total, mut planes) = (target.0[0].len(), target.0);
    for first in (0..total).step_by(batch_len) {
        let count = (total - first).min(batch_len);
        let out = if count == batch_len {
            planes.each_mut().map(|plane| &mut plane[first..][..batch_len])
        } else {
            spare.each_mut().map(|plane| &mut plane[..batch_len])
        };
        let block_count = count.div_ceil(L::COUNT);
        for block in 0..block_count {
            // A block has about eight rows.
            for ahead in (0..8 * L::COUNT).step_by(WORDS_PER_CACHE_LINE) {
                prefetch(words, LOOKAHEAD + ahead);
            }
            for plane in &out {
                prefetch(plane, (BATCH + block) * L::COUNT);
            }
            let source;
            (source, words) = words.split_at((4 + usize::from(HAS_TANGENTS)) * L::COUNT);
            let matrix = blended(lanes, &mut words, take_joints(&mut lists), palette);
            let (x, y, z) = (row(lanes, source, 0), row(lanes, source, 1), row(lanes, source, 2));
            let position = turned::<L>(&matrix, [L::from_bits(x), L::from_bits(y), L::from_bits(z)]);
            for axis in 0..3 {
                set_row::<L>(out[axis], block, L::to_bits(position[axis] + matrix[3][axis]));
            }
            normals[block] = turned::<L>(&matrix, unpacked(lanes, row(lanes, source, 3)));
            if HAS_TANGENTS {
                let tangent = row(lanes, source, 4);
                tangents[block] = turned::<L>(&matrix, unpacked(lanes, tangent));
                handedness[block] = tangent << 10 & lanes.words(HANDEDNESS);
            }
        }
        for group in 0..block_count.div_ceil(SIDE_BY_SIDE) {
            for (block, bits) in (group * SIDE_BY_SIDE..).zip(packed(lanes, &normals.as_chunks().0[group])) {
                set_row::<L>(out[3], block, bits);
            }
            if HAS_TANGENTS {
                for (block, bits) in (group * SIDE_BY_SIDE..).zip(packed(lanes, &tangents.as_chunks().0[group])) {
                    set_row::<L>(out[4], block, bits ^ handedness[block]);
                }
            } else {
                for block in group * SIDE_BY_SIDE..(group + 1) * SIDE_BY_SIDE {
                    set_row::<L>(out[4], block, lanes.words(0));
                }
            }
        }
    }
    let rest = total % batch_len;
    for (plane, spare) in planes.into_iter().zip(&spare) {
        plane[total - rest..].copy_from_slice(&spare[..rest]);
    }
}

#[inline(always)]
fn row<L: Lanes>(lanes: L, words: &[u32], index: usize) -> L::Words {
    lanes.load(&words[index * L::COUNT..][..L::COUNT])
}

#[inline(always)]
fn set_row<L: Lanes>(words: &mut [u32], index: usize, row: L::Words) {
    L::store(row, &mut words[index * L::COUNT..][..L::COUNT]);
}

/// Takes a block's weights from the front of `words`.
#[inline(always)]
fn blended<L: Lanes>(lanes: L, words: &mut &[u32], joints: &[u8], palette: &Palette) -> Matrix<L> {
    let mut matrix = [[lanes.floats(0.0); 3]; 4];
    let first = &palette.0[usize::from(joints[0])];
    for at in 0..12 {
        matrix[at / 3][at % 3] = lanes.floats(first[at / 3][at % 3]);
    }
    if joints.len() > 1 {
        let rows;
        (rows, *words) = words.split_at(joints.len() * L::COUNT);
        let weights = L::from_bits(row(lanes, rows, 0));
        for entry in matrix.as_flattened_mut() {
            *entry = weights * *entry;
        }
        for (&joint, weights) in joints[1..].iter().zip(rows[L::COUNT..].chunks_exact(L::COUNT)) {
            let (weights, next) = (L::from_bits(lanes.load(weights)), &palette.0[usize::from(joint)]);
            for (at, entry) in matrix.as_flattened_mut().iter_mut().enumerate() {
                *entry = *entry + weights * lanes.floats(next[at / 3][at % 3]);
            }
        }
    }
    matrix
}

#[inline(always)]
fn turned<L: Lanes>(&[a, b, c, _]: &Matrix<L>, [x, y, z]: Vector<L>) -> Vector<L> {
    [a[0] * x + b[0] * y + c[0] * z, a[1] * x + b[1] * y + c[1] * z, a[2] * x + b[2] * y + c[2] * z]
}

/// Takes a direction as [`Blocks`] holds it. Masks do most of the work, because shifts and conversions compete with
/// the arithmetic for execution ports.
#[inline(always)]
fn unpacked<L: Lanes>(lanes: L, bits: L::Words) -> Vector<L> {
    [low_field(lanes, bits, 0), low_field(lanes, bits, 10), L::top_field(bits)]
}

/// Puts ten bits into the mantissa of a float in which the lowest of them stands for one.
#[inline(always)]
fn low_field<L: Lanes>(lanes: L, bits: L::Words, shift: u32) -> L::Floats {
    let zero = lanes.floats((1 << (23 - shift)) as f32 + 512.0);
    L::from_bits((bits & lanes.words(0x3ff << shift)) ^ L::to_bits(zero)) - zero
}

#[inline(always)]
fn packed<L: Lanes>(lanes: L, directions: &[Vector<L>; SIDE_BY_SIDE]) -> [L::Words; SIDE_BY_SIDE] {
    let [mut squares, mut inverses] = [[lanes.floats(0.0); SIDE_BY_SIDE]; 2];
    for (at, &[x, y, z]) in directions.iter().enumerate() {
        squares[at] = x * x + lanes.floats(LENGTH_GUARD) + y * y + z * z;
        inverses[at] = L::from_bits(lanes.words(ROOT_GUESS) - (L::to_bits(squares[at]) >> 1));
    }
    // Not halving the square makes the result 2 and then 16 times the reference's. Powers of two change no rounding.
    for constant in [3.0, 12.0] {
        for (inverse, square) in inverses.iter_mut().zip(squares) {
            *inverse = *inverse * (lanes.floats(constant) - square * *inverse * *inverse);
        }
    }
    // Adding 512 as well leaves each field positive, so that it needs no mask, and changes only its top bit. The
    // rounder's own bits are shifted out of Y and Z.
    let rounder = lanes.floats(ROUNDER + 512.0);
    let mut packed = [lanes.words(ROUNDER.to_bits() | 512 | 512 << 10 | 512 << 20); SIDE_BY_SIDE];
    for ((bits, direction), inverse) in packed.iter_mut().zip(directions).zip(inverses) {
        let scale = inverse * lanes.floats(511.0 / 16.0);
        for (&value, shift) in direction.iter().zip([0, 10, 20]) {
            *bits = *bits ^ (L::to_bits(value * scale + rounder) << shift);
        }
    }
    packed
}
