//! The palette, and painting with signed distances (negative inside a shape).

use glam::{DVec2, DVec3, dvec2};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::math::{mix, v};

/// The side of every texture, in texels.
pub(crate) const SIDE: usize = 256;

macro_rules! palette {
    ($($name:ident = $hex:literal),* $(,)?) => {
        /// Every colour of the wardrobe. They share a warm, soft cast so that any two go together.
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum Dye { $($name),* }

        pub(crate) const PALETTE: &[u32] = &[$($hex),*];
    };
}

palette! {
    White = 0xffffff, Cream = 0xf7eeda, Sand = 0xe2c596, Tan = 0xbd8552, Cocoa = 0x6e4636,
    Ink = 0x261d29, Slate = 0x464b60, Silver = 0xbcc5d1, Navy = 0x2f4272, Denim = 0x4c78ab,
    Sky = 0x93cbe8, Teal = 0x2a9d98, Mint = 0xa2e0c4, Moss = 0x6a9150, Butter = 0xfbdf8c,
    Gold = 0xf3b63a, Rust = 0xdb7436, Coral = 0xf27d68, Cherry = 0xcf4150, Rose = 0xf5adb6,
    Lilac = 0xb29ddd, Plum = 0x744682,
}

pub(crate) fn srgb(hex: u32) -> DVec3 {
    let [_, r, g, b] = hex.to_be_bytes().map(f64::from);
    v(r, g, b) / 255.0
}

impl From<Dye> for DVec3 {
    fn from(dye: Dye) -> Self {
        srgb(PALETTE[dye as usize])
    }
}

impl Dye {
    /// A darker tone, for seams and ribbing.
    pub(crate) fn shaded(self) -> DVec3 {
        DVec3::from(self) * v(0.8, 0.77, 0.82)
    }
}

/// One texel, built up in layers.
#[derive(Clone, Copy)]
pub(crate) struct Coat {
    color: DVec3,
    alpha: f64,
    /// How much of the avatar's own colour a facial feature takes.
    tint: f64,
    /// The width of a soft edge: about one texel.
    edge: f64,
}

impl Coat {
    pub(crate) fn of(color: impl Into<DVec3>) -> Self {
        Self { color: color.into(), alpha: 1.0, tint: 0.0, edge: 0.4 }
    }

    /// The empty ground of a facial feature. Filtering bleeds `color` into the feature's edge.
    pub(crate) fn clear(color: impl Into<DVec3>) -> Self {
        Self { alpha: 0.0, edge: 0.13, ..Self::of(color) }
    }

    pub(crate) fn with(self, color: impl Into<DVec3>, distance: f64) -> Self {
        self.layer(color.into(), 0.0, distance)
    }

    pub(crate) fn with_tinted(self, brightness: f64, distance: f64) -> Self {
        self.layer(DVec3::splat(brightness), 1.0, distance)
    }

    /// Cuts a hole.
    pub(crate) fn without(self, distance: f64) -> Self {
        Self { alpha: self.alpha * (1.0 - self.cover(distance)), ..self }
    }

    pub(crate) fn rgba(self) -> [u8; 4] {
        self.color.extend(self.alpha).to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
    }

    /// The texel of the feature's mask, in which black is tinted.
    pub(crate) fn mask(self) -> Self {
        Self::of(DVec3::splat(1.0 - self.tint))
    }

    fn cover(self, distance: f64) -> f64 {
        (0.5 - distance / self.edge).clamp(0.0, 1.0)
    }

    fn layer(self, color: DVec3, tint: f64, distance: f64) -> Self {
        let cover = self.cover(distance);
        let (alpha, tint) = (self.alpha.max(cover), mix(self.tint, tint, cover));
        Self { color: mix(self.color, color, cover), alpha, tint, ..self }
    }
}

pub(crate) fn disc(p: DVec2, x: f64, y: f64, radius: f64) -> f64 {
    p.distance(dvec2(x, y)) - radius
}

pub(crate) fn oval(p: DVec2, x: f64, y: f64, half_width: f64, half_height: f64) -> f64 {
    (((p - dvec2(x, y)) / dvec2(half_width, half_height)).length() - 1.0) * half_width.min(half_height)
}

/// A rectangle with corners of the given radius.
pub(crate) fn panel(p: DVec2, x: f64, y: f64, half_width: f64, half_height: f64, radius: f64) -> f64 {
    let outside = (p - dvec2(x, y)).abs() - dvec2(half_width, half_height) + radius;
    outside.max(DVec2::ZERO).length() + outside.max_element().min(0.0) - radius
}

/// A brush stroke through `[x, y, radius]` points.
pub(crate) fn stroke(p: DVec2, points: &[[f64; 3]]) -> f64 {
    let segment = |pair: &[[f64; 3]]| {
        let (from, to) = (DVec3::from(pair[0]), DVec3::from(pair[1]));
        let along = (to - from).truncate();
        let nearest = mix(from, to, ((p - from.truncate()).dot(along) / along.length_squared()).clamp(0.0, 1.0));
        p.distance(nearest.truncate()) - nearest.z
    };
    points.windows(2).map(segment).fold(f64::MAX, f64::min)
}

/// A heart on the middle line.
pub(crate) fn heart(p: DVec2, y: f64, size: f64) -> f64 {
    let p = dvec2(p.x.abs(), p.y - y) / size;
    stroke(p, &[[0.45, 0.35, 0.55], [0.0, -0.7, 0.1]]) * size
}

/// The offset from the nearest multiple of `period`.
pub(crate) fn repeat(x: f64, period: f64) -> f64 {
    x - libm::floor(x / period + 0.5) * period
}

pub(crate) fn stripes(x: f64, period: f64, width: f64) -> f64 {
    repeat(x, period).abs() - width / 2.0
}

/// Dots in staggered rows.
pub(crate) fn dots(p: DVec2, period: f64, radius: f64) -> f64 {
    let lattice = |p: DVec2| dvec2(repeat(p.x, period), repeat(p.y, period)).length();
    lattice(p).min(lattice(p + period / 2.0)) - radius
}

/// Encodes a texture whose first `rows` rows are painted by texture coordinate. The others repeat the last texel.
pub(crate) fn png(rows: usize, paint: impl Fn(DVec2) -> Coat) -> Vec<u8> {
    let centre = |i: usize| (dvec2((i % SIDE) as f64, (i / SIDE) as f64) + 0.5) / SIDE as f64;
    let mut texels: Vec<[u8; 4]> = (0..rows * SIDE).map(|i| paint(centre(i)).rgba()).collect();
    texels.resize(SIDE * SIDE, texels[texels.len() - 1]);
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Up)
        .write_image(texels.as_flattened(), SIDE as u32, SIDE as u32, ExtendedColorType::Rgba8)
        .expect("the texels fill the image, and writing to memory cannot fail");
    file
}
