//! How far a picture is from the reference's.

use std::fmt;

use throng_core::{BackendError, Picture};

/// The side of the windows over which [`Difference::local`] is averaged.
const WINDOW: usize = 4;

/// Both figures are in 8-bit codes, of the channel that differs most, with colours multiplied by alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Difference {
    /// The mean error of the pixels that either picture covers. A wrong tint raises it.
    pub(crate) mean: f32,
    /// The largest error of any window's average colour. A missing or misplaced part raises it, however small.
    pub(crate) local: f32,
}

impl Difference {
    /// Rasterisers may place, filter and round samples a little differently.
    pub(crate) const NEAR: Self = Self { mean: 1.5, local: 20.0 };
    /// For tiny avatars, where a backend may shade once for several samples and turn blending into coverage.
    pub(crate) const FAR: Self = Self { mean: 6.0, local: 40.0 };

    /// Takes pictures of one size.
    pub(crate) fn between(expected: &Picture, actual: &Picture) -> Self {
        let (errors, [width, height]) = (errors(expected, actual), expected.size().map(|side| side as usize));
        let covered = expected.pixels().iter().zip(actual.pixels()).filter(|(a, b)| a[3] > 0 || b[3] > 0).count();
        let total: u64 = errors.iter().map(|&error| u64::from(largest(error))).sum();
        let window = |x: usize, y: usize| {
            let rows = errors[y * width..].chunks(width).take(WINDOW);
            let pixels = rows.flat_map(|row| row[x..].iter().take(WINDOW));
            largest(pixels.fold([0; 4], |sum, error| [0, 1, 2, 3].map(|channel| sum[channel] + error[channel])))
        };
        let local = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| window(x, y)).max();
        Self { mean: total as f32 / covered.max(1) as f32, local: local.unwrap_or(0) as f32 / WINDOW.pow(2) as f32 }
    }

    pub(crate) fn is_within(self, tolerance: Self) -> bool {
        self.mean <= tolerance.mean && self.local <= tolerance.local
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self { mean: self.mean.max(other.mean), local: self.local.max(other.local) }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "mean {:.2}, local {:.1}", self.mean, self.local)
    }
}

/// Each pixel's error, four times as bright, on black. An error of alpha is grey.
pub(crate) fn difference_picture(expected: &Picture, actual: &Picture) -> Result<Picture, BackendError> {
    let pixel = |[red, green, blue, alpha]: [i32; 4]| {
        let [red, green, blue] = [red, green, blue].map(|error| (4 * error.abs().max(alpha.abs())).min(255) as u8);
        [red, green, blue, u8::MAX]
    };
    Picture::new(expected.size(), errors(expected, actual).into_iter().map(pixel).collect())
}

fn errors(expected: &Picture, actual: &Picture) -> Vec<[i32; 4]> {
    let weighted = |pixel: &[u8; 4], channel: usize| match channel {
        3 => i32::from(pixel[3]),
        _ => (i32::from(pixel[channel]) * i32::from(pixel[3]) + 127) / 255,
    };
    let pairs = expected.pixels().iter().zip(actual.pixels());
    pairs.map(|(a, b)| [0, 1, 2, 3].map(|channel| weighted(b, channel) - weighted(a, channel))).collect()
}

fn largest(errors: [i32; 4]) -> u32 {
    errors.map(i32::unsigned_abs).into_iter().fold(0, u32::max)
}
