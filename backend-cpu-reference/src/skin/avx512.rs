//! Sixteen lanes on every processor with AVX-512F. `fearless_simd` asks for Ice Lake's extensions as well, which
//! many servers lack.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitXor, Mul, Shl, Shr, Sub};

use super::blocks::Blocks;
use super::kernel;
use super::lanes::Lanes;
use super::palette::Palette;
use crate::gvb::RegionMut;

/// Exists only if the processor has AVX-512F. So do [`Floats`] and [`Words`], which only it can make.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx512f(());

#[derive(Clone, Copy)]
pub(super) struct Floats(__m512);

#[derive(Clone, Copy)]
pub(super) struct Words(__m512i);

/// Runs instructions that touch no memory, where a value of one of this module's types is at hand.
macro_rules! proven {
    ($instructions:expr) => {
        // SAFETY: That value proves that the processor has AVX-512F.
        unsafe { $instructions }
    };
}

impl Avx512f {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx512f").then_some(Self(()))
    }

    pub(super) fn skin(self, blocks: &Blocks, palette: &Palette, target: RegionMut<'_>) {
        #[target_feature(enable = "avx512f")]
        fn enabled(lanes: Avx512f, blocks: &Blocks, palette: &Palette, target: RegionMut<'_>) {
            kernel::skin(lanes, blocks, palette, target);
        }
        // SAFETY: `self` proves that the processor has the feature.
        unsafe { enabled(self, blocks, palette, target) }
    }
}

impl Lanes for Avx512f {
    const COUNT: usize = 16;

    type Floats = Floats;
    type Words = Words;

    #[inline(always)]
    fn floats(self, value: f32) -> Floats {
        Floats(proven!(_mm512_set1_ps(value)))
    }

    #[inline(always)]
    fn words(self, value: u32) -> Words {
        Words(proven!(_mm512_set1_epi32(value.cast_signed())))
    }

    #[inline(always)]
    fn load(self, words: &[u32]) -> Words {
        // SAFETY: `self` proves that the processor has AVX-512F, and the slice has the 16 words that are read.
        Words(unsafe { _mm512_loadu_si512(words[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(words: Words, room: &mut [u32]) {
        // SAFETY: `words` proves that the processor has AVX-512F, and the slice has the 16 words that are written.
        unsafe { _mm512_storeu_si512(room[..16].as_mut_ptr().cast(), words.0) }
    }

    #[inline(always)]
    fn from_bits(words: Words) -> Floats {
        Floats(proven!(_mm512_castsi512_ps(words.0)))
    }

    #[inline(always)]
    fn to_bits(floats: Floats) -> Words {
        Words(proven!(_mm512_castps_si512(floats.0)))
    }

    #[inline(always)]
    fn top_field(words: Words) -> Floats {
        Floats(proven!(_mm512_cvtepi32_ps(_mm512_srai_epi32::<22>(words.0))))
    }
}

macro_rules! operators {
    ($($vector:ident: $operator:ident<$other:ty>::$method:ident = |$left:ident, $right:ident| $instructions:expr;)*) => {$(
        impl $operator<$other> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $right: $other) -> Self {
                let $left = self;
                Self(proven!($instructions))
            }
        }
    )*};
}

operators! {
    Floats: Add<Self>::add = |a, b| _mm512_add_ps(a.0, b.0);
    Floats: Sub<Self>::sub = |a, b| _mm512_sub_ps(a.0, b.0);
    Floats: Mul<Self>::mul = |a, b| _mm512_mul_ps(a.0, b.0);
    Words: Sub<Self>::sub = |a, b| _mm512_sub_epi32(a.0, b.0);
    Words: BitAnd<Self>::bitand = |a, b| _mm512_and_si512(a.0, b.0);
    Words: BitXor<Self>::bitxor = |a, b| _mm512_xor_si512(a.0, b.0);
    Words: Shl<u32>::shl = |a, bits| _mm512_sllv_epi32(a.0, _mm512_set1_epi32(bits.cast_signed()));
    Words: Shr<u32>::shr = |a, bits| _mm512_srlv_epi32(a.0, _mm512_set1_epi32(bits.cast_signed()));
}
