//! The reference's palette, a column at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u32x4};
use throng_core::backend::BoundJoint;
use throng_core::{JointMatrix, MAX_JOINTS};

use crate::reference::{LARGEST, SMALLEST};

/// A mesh's matrices, each as four columns whose last entry is unused.
#[repr(align(64))]
pub(super) struct Palette(pub(super) [[[f32; 4]; 4]; MAX_JOINTS]);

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
