//! How far a picture is from the reference's.
//!
//! Vulkan leaves open where in a pixel a triangle is shaded, so edges in textures and cut-outs may move by up to a
//! pixel. Both measures forgive that.

use std::array::from_fn;
use std::fmt;

use throng_core::{BackendError, Picture};

/// The side of the squares over which errors are averaged.
const WINDOW: usize = 4;

/// Red, green and blue times alpha, then alpha.
type Pixel = [i32; 4];

/// Both figures are in 8-bit codes, of the channel that differs most.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Difference {
    /// The error of a window's average colour, over the windows that either picture draws in. A wrong tint raises it.
    pub(crate) mean: f32,
    /// In the worst window, how far pixels lie outside the range of the other picture's nine nearest. A missing or
    /// misplaced part raises it, however little of the picture it is.
    pub(crate) local: f32,
}

struct Image {
    size: [usize; 2],
    pixels: Vec<Pixel>,
}

impl Difference {
    /// For figures of some size.
    pub(crate) const NEAR: Self = Self { mean: 3.0, local: 36.0 };
    /// For figures that are mostly edges.
    pub(crate) const FAR: Self = Self { mean: 4.0, local: 36.0 };
    /// For masked alpha, where the last bit of a texel decides a whole pixel.
    pub(crate) const CUT_OUT: Self = Self { mean: 6.0, local: 80.0 };
    /// For tiny blended parts, which a backend may draw as a share of each pixel's samples.
    pub(crate) const COVERAGE: Self = Self { mean: 10.0, local: 80.0 };

    /// For far avatars, whose splats a backend may draw as ellipsoids where the reference draws icosahedra.
    pub(crate) const SPLATS: Self = Self { mean: 6.0, local: 36.0 };
    /// The same with one sample a pixel.
    pub(crate) const SPLAT_OUTPUTS: Self = Self { mean: 14.0, local: 96.0 };

    /// Takes pictures of one size.
    pub(crate) fn between(expected: &Picture, actual: &Picture) -> Self {
        let (expected, actual) = (Image::new(expected), Image::new(actual));
        let outliers: Vec<_> = expected
            .places()
            .map(|place| expected.excess(&actual, place).max(actual.excess(&expected, place)))
            .collect();
        let (mut total, mut drawn_windows, mut worst) = (0, 0, 0);
        for [x, y] in expected.places() {
            let window = || expected.indices([x, y], [x + WINDOW, y + WINDOW]);
            if window().any(|index| expected.pixels[index][3] + actual.pixels[index][3] > 0) {
                let error = |sum: Pixel, at: usize| from_fn(|c| sum[c] + actual.pixels[at][c] - expected.pixels[at][c]);
                total += i64::from(largest(window().fold([0; 4], error).map(i32::abs)));
                drawn_windows += 1;
                worst = window().map(|index| outliers[index]).sum::<i32>().max(worst);
            }
        }
        let area = WINDOW.pow(2) as f32;
        Self { mean: total as f32 / drawn_windows.max(1) as f32 / area, local: worst as f32 / area }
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

impl Image {
    fn new(picture: &Picture) -> Self {
        let weighted = |pixel: &[u8; 4]| {
            let [color @ .., alpha] = pixel.map(i32::from);
            let [red, green, blue] = color.map(|code| (code * alpha + 127) / 255);
            [red, green, blue, alpha]
        };
        Self { size: picture.size().map(|side| side as usize), pixels: picture.pixels().iter().map(weighted).collect() }
    }

    fn places(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.size[1]).flat_map(|y| (0..self.size[0]).map(move |x| [x, y]))
    }

    /// Those of a rectangle's pixels that exist.
    fn indices(&self, [left, top]: [usize; 2], [right, bottom]: [usize; 2]) -> impl Iterator<Item = usize> {
        let [width, height] = self.size;
        (top..bottom.min(height)).flat_map(move |y| y * width + left..y * width + right.min(width))
    }

    /// How far a pixel is outside the range of those around the same place in another image.
    fn excess(&self, other: &Self, [x, y]: [usize; 2]) -> i32 {
        let index = y * self.size[0] + x;
        let own = self.pixels[index];
        if own == other.pixels[index] {
            return 0;
        }
        let around = || other.indices([x.saturating_sub(1), y.saturating_sub(1)], [x + 2, y + 2]);
        largest(from_fn(|channel| {
            let codes = around().map(|index| other.pixels[index][channel]);
            let (low, high) = codes.fold((255, 0), |(low, high), code| (code.min(low), code.max(high)));
            (low - own[channel]).max(own[channel] - high)
        }))
    }
}

fn largest(errors: Pixel) -> i32 {
    errors.into_iter().fold(0, i32::max)
}

/// Each pixel's error, four times as bright, on black. An error of alpha is grey.
pub(crate) fn difference_picture(expected: &Picture, actual: &Picture) -> Result<Picture, BackendError> {
    let pixel = |(a, b): (Pixel, Pixel)| {
        let error = |channel: usize| a[channel].abs_diff(b[channel]);
        from_fn(|channel| if channel == 3 { u8::MAX } else { (4 * error(channel).max(error(3))).min(255) as u8 })
    };
    Picture::new(
        expected.size(),
        Image::new(expected).pixels.into_iter().zip(Image::new(actual).pixels).map(pixel).collect(),
    )
}
