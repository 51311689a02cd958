//! The few SIMD operations that the kernel needs.

use std::ops::{Add, BitAnd, BitXor, Mul, Shl, Shr, Sub};

use fearless_simd::prelude::*;

/// An instruction set. Having a value proves that the processor has it.
pub(super) trait Lanes: Copy {
    /// How many vertices make a block.
    const COUNT: usize;

    type Floats: Copy + Add<Output = Self::Floats> + Sub<Output = Self::Floats> + Mul<Output = Self::Floats>;
    type Words: Copy
        + Sub<Output = Self::Words>
        + BitAnd<Output = Self::Words>
        + BitXor<Output = Self::Words>
        + Shl<u32, Output = Self::Words>
        + Shr<u32, Output = Self::Words>;

    fn floats(self, value: f32) -> Self::Floats;
    fn words(self, value: u32) -> Self::Words;
    /// Takes [`COUNT`](Self::COUNT) words.
    fn load(self, words: &[u32]) -> Self::Words;
    /// Takes room for [`COUNT`](Self::COUNT) words.
    fn store(words: Self::Words, room: &mut [u32]);
    fn from_bits(words: Self::Words) -> Self::Floats;
    fn to_bits(floats: Self::Floats) -> Self::Words;
    /// The signed integer in the top ten bits.
    fn top_field(words: Self::Words) -> Self::Floats;
}

impl<S: Simd> Lanes for S {
    const COUNT: usize = S::f32s::LEN;

    type Floats = S::f32s;
    type Words = S::u32s;

    #[inline(always)]
    fn floats(self, value: f32) -> S::f32s {
        S::f32s::splat(self, value)
    }

    #[inline(always)]
    fn words(self, value: u32) -> S::u32s {
        S::u32s::splat(self, value)
    }

    #[inline(always)]
    fn load(self, words: &[u32]) -> S::u32s {
        S::u32s::from_slice(self, words)
    }

    #[inline(always)]
    fn store(words: S::u32s, room: &mut [u32]) {
        words.store_slice(room);
    }

    #[inline(always)]
    fn from_bits(words: S::u32s) -> S::f32s {
        words.bitcast()
    }

    #[inline(always)]
    fn to_bits(floats: S::f32s) -> S::u32s {
        floats.bitcast()
    }

    #[inline(always)]
    fn top_field(words: S::u32s) -> S::f32s {
        (words.cast_signed() >> 22).to_float()
    }
}

/// Asks for the cache line at an index, which may be past the end.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "other processors are left to guess"))]
pub(super) fn prefetch(words: &[u32], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: Every x86-64 processor has the instruction, and it may be given any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(words.as_ptr().wrapping_add(index).cast());
    }
}
