//! Random numbers that are the same on every platform and in every release.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Uses only the generator's raw words, whose sequence is fixed; `rand`'s distributions may change.
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    /// Each case has its own sequence, so it does not matter which others run.
    pub(crate) fn new(seed: u64, case: &str) -> Self {
        let key = blake3::Hasher::new().update(&seed.to_le_bytes()).update(case.as_bytes()).finalize();
        Self(ChaCha8Rng::from_seed(key.into()))
    }

    pub(crate) fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.word()) * u64::from(bound)) >> 32) as u32
    }

    pub(crate) fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.word() >> 8) as f32 / (1 << 24) as f32)
    }

    /// Between −1 and 1.
    pub(crate) fn signed(&mut self) -> f32 {
        self.between(-1.0, 1.0)
    }

    pub(crate) fn sign(&mut self) -> f32 {
        self.pick(&[-1.0, 1.0])
    }

    /// A number of either sign with a random mantissa, from 2^`low` up to 2^`high` in size. It may be denormal.
    pub(crate) fn of_size(&mut self, low: i32, high: i32) -> f32 {
        let exponent = low + self.below(high.abs_diff(low)).cast_signed();
        let power = f64::from_bits(u64::from((1023 + exponent).cast_unsigned()) << 52);
        (f64::from(self.sign() * self.between(1.0, 2.0)) * power) as f32
    }

    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize].clone()
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
