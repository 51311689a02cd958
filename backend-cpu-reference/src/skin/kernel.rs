//! The reference's arithmetic, a block of vertices at a time.
//!
//! Everything is inlined into the caller's `dispatch!`, which is what lets it use the detected instructions.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u32x4};
use throng_core::backend::BoundJoint;
use throng_core::{JointMatrix, MAX_JOINTS};

use super::blocks::{Blocks, take_joints};
use crate::gvb::RegionMut;
use crate::reference::{HANDEDNESS, LARGEST, LENGTH_GUARD, ROOT_GUESS, ROUNDER, SMALLEST};

/// A matrix for each lane, as four columns.
type Matrix<S> = [[<S as Simd>::f32s; 3]; 4];

/// How many vertices make a block.
#[inline(always)]
pub(super) fn lanes<S: Simd>(_: S) -> usize {
    S::f32s::LEN
}

/// A mesh's matrices, each as four columns whose last entry is unused.
#[repr(align(64))]
pub(super) struct Palette([[[f32; 4]; 4]; MAX_JOINTS]);

impl Palette {
    pub(super) fn new() -> Self {
        Self([[[0.0; 4]; 4]; MAX_JOINTS])
    }

    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, joints: &[JointMatrix], bound: &[BoundJoint]) {
        for (product, bound) in self.0.iter_mut().zip(bound) {
            let (outer, inner) = (&joints[usize::from(bound.slot)], &bound.inverse_bind);
            let (x, y, z) = (tamed(simd, outer, 0), tamed(simd, outer, 3), tamed(simd, outer, 6));
            let inner = [*tamed(simd, inner, 0), *tamed(simd, inner, 4), *tamed(simd, inner, 8)];
            for (index, column) in inner.as_flattened().chunks_exact(3).enumerate() {
                let mut sum = x * column[0] + y * column[1] + z * column[2];
                if index == 3 {
                    sum += tamed(simd, outer, 8).rotate_elements_left::<1>();
                }
                product[index] = *sum.abs().simd_lt(SMALLEST).select(f32x4::splat(simd, 0.0), sum);
            }
        }
    }
}

/// Four consecutive entries of a matrix.
#[inline(always)]
fn tamed<S: Simd>(simd: S, matrix: &JointMatrix, first: usize) -> f32x4<S> {
    let entries = f32x4::from_slice(simd, &matrix.0[first..first + 4]);
    let above_smallest = entries.abs().bitcast::<u32x4<S>>() - SMALLEST.to_bits();
    above_smallest.simd_le(LARGEST.to_bits() - SMALLEST.to_bits()).select(entries, f32x4::splat(simd, 0.0))
}

/// Skins as many vertices of the mesh, from the first, as `target` holds.
#[inline(always)]
pub(super) fn skin<S: Simd>(simd: S, blocks: &Blocks, palette: &Palette, target: RegionMut<'_>) {
    let lanes = lanes(simd);
    let (mut words, mut lists) = (blocks.words(), blocks.joints.as_slice());
    let [x, y, z, normals, tangents] = target.0;
    let count = x.len();
    let mut planes = [x, &mut y[..count], &mut z[..count], &mut normals[..count], &mut tangents[..count]];
    let mut first = 0;
    while first < count {
        let skinned = skin_block(simd, &mut words, take_joints(&mut lists), blocks.has_tangents, palette);
        if count - first >= lanes {
            for (plane, row) in planes.iter_mut().zip(skinned) {
                row.store_slice(&mut plane[first..][..lanes]);
            }
        } else {
            for (plane, row) in planes.iter_mut().zip(skinned) {
                plane[first..].copy_from_slice(&row.as_slice()[..count - first]);
            }
        }
        first += lanes;
    }
}

/// Takes a block's rows from the front of `words`, and returns a row for each plane of the GVB.
#[inline(always)]
fn skin_block<S: Simd>(
    simd: S,
    words: &mut &[u32],
    joints: &[u8],
    has_tangents: bool,
    palette: &Palette,
) -> [S::u32s; 5] {
    let [x, y, z, normal] = take_rows(simd, words);
    let tangent = if has_tangents { Some(take_rows::<S, 1>(simd, words)[0]) } else { None };
    let matrix = blended(simd, words, joints, palette);
    let [x, y, z] = turned::<S>(&matrix, [x.bitcast(), y.bitcast(), z.bitcast()]);
    let tangent = match tangent {
        Some(tangent) => direction(simd, &matrix, tangent) | tangent & HANDEDNESS,
        None => S::u32s::splat(simd, 0),
    };
    let [along_x, along_y, along_z] = matrix[3];
    [
        (x + along_x).bitcast(),
        (y + along_y).bitcast(),
        (z + along_z).bitcast(),
        direction(simd, &matrix, normal),
        tangent,
    ]
}

#[inline(always)]
fn take_rows<S: Simd, const COUNT: usize>(simd: S, words: &mut &[u32]) -> [S::u32s; COUNT] {
    let taken;
    (taken, *words) = words.split_at(COUNT * lanes(simd));
    let mut rows = [S::u32s::splat(simd, 0); COUNT];
    for (row, words) in rows.iter_mut().zip(taken.chunks_exact(lanes(simd))) {
        *row = S::u32s::from_slice(simd, words);
    }
    rows
}

#[inline(always)]
fn blended<S: Simd>(simd: S, words: &mut &[u32], joints: &[u8], palette: &Palette) -> Matrix<S> {
    let mut matrix = [[S::f32s::splat(simd, 0.0); 3]; 4];
    let first = &palette.0[usize::from(joints[0])];
    for at in 0..12 {
        matrix[at / 3][at % 3] = S::f32s::splat(simd, first[at / 3][at % 3]);
    }
    if joints.len() > 1 {
        let weights: S::f32s = take_rows::<S, 1>(simd, words)[0].bitcast();
        for entry in matrix.as_flattened_mut() {
            *entry *= weights;
        }
        for &joint in &joints[1..] {
            let weights: S::f32s = take_rows::<S, 1>(simd, words)[0].bitcast();
            let next = &palette.0[usize::from(joint)];
            for at in 0..12 {
                matrix[at / 3][at % 3] += weights * next[at / 3][at % 3];
            }
        }
    }
    matrix
}

#[inline(always)]
fn turned<S: Simd>([a, b, c, _]: &Matrix<S>, [x, y, z]: [S::f32s; 3]) -> [S::f32s; 3] {
    [a[0] * x + b[0] * y + c[0] * z, a[1] * x + b[1] * y + c[1] * z, a[2] * x + b[2] * y + c[2] * z]
}

#[inline(always)]
fn direction<S: Simd>(simd: S, matrix: &Matrix<S>, packed: S::u32s) -> S::u32s {
    let [x, y, z] = turned::<S>(matrix, [field::<S>(packed << 22), field::<S>(packed << 12), field::<S>(packed << 2)]);
    let squared = x * x + LENGTH_GUARD + y * y + z * z;
    let half_squared = squared * 0.5;
    let mut inverse: S::f32s = (S::u32s::splat(simd, ROOT_GUESS) - (squared.to_bits() >> 1)).bitcast();
    for _ in 0..2 {
        inverse *= S::f32s::splat(simd, 1.5) - half_squared * inverse * inverse;
    }
    let scale = inverse * 511.0;
    rounded::<S>(x * scale) | rounded::<S>(y * scale) << 10 | rounded::<S>(z * scale) << 20
}

/// The signed integer in the top ten bits.
#[inline(always)]
fn field<S: Simd>(bits: S::u32s) -> S::f32s {
    (bits.cast_signed() >> 22).to_float()
}

#[inline(always)]
fn rounded<S: Simd>(value: S::f32s) -> S::u32s {
    (value + ROUNDER).to_bits() & 0x3ff
}
