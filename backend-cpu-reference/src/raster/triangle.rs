//! Which samples a triangle covers, and at what depth.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f64x4};
use glam::{Mat3A, Vec2, Vec3A};
use throng_gpu::Sides;

use super::project::{Corner, SUBPIXELS, TILE};

/// Vulkan's standard four sample positions, and then the pixel's centre.
pub(super) const POINTS: [Vec2; 5] = [
    Vec2::new(0.375, 0.125),
    Vec2::new(0.875, 0.375),
    Vec2::new(0.125, 0.625),
    Vec2::new(0.625, 0.875),
    Vec2::splat(0.5),
];
const SAMPLES_X: [f64; 4] = [POINTS[0].x as f64, POINTS[1].x as f64, POINTS[2].x as f64, POINTS[3].x as f64];
const SAMPLES_Y: [f64; 4] = [POINTS[0].y as f64, POINTS[1].y as f64, POINTS[2].y as f64, POINTS[3].y as f64];

/// A triangle that faces the right way and may cover samples of a tile.
pub(super) struct Triangle {
    corners: [Corner; 3],
    /// The corners in pixels from the tile's top left. Products of these are exact.
    x: [f64; 3],
    y: [f64; 3],
    /// Twice the area; positive if the corners run clockwise on the screen.
    area: f64,
    pub(super) is_front: bool,
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
}

/// The three edge functions and the depth, at the four samples of one pixel.
#[derive(Clone, Copy)]
pub(super) struct Samples<S: Simd> {
    edges: [f64x4<S>; 3],
    pub(super) depths: f32x4<S>,
}

/// How much of each of a mesh triangle's corners a point of the tile is, before the division that perspective needs.
#[derive(Clone, Copy)]
pub(super) struct Interpolation {
    /// Takes a point less `origin`, with a third coordinate of 1.
    pub(super) matrix: Mat3A,
    pub(super) origin: Vec2,
}

impl Triangle {
    #[inline(always)]
    pub(super) fn new(corners: [Corner; 3], origin: [usize; 2], sides: Sides, is_mirrored: bool) -> Option<Self> {
        let [a, b, c] = corners;
        let local =
            |subpixels: f32, origin: usize| f64::from(subpixels) / f64::from(SUBPIXELS) - f64::from(origin as u32);
        let x = [local(a.x, origin[0]), local(b.x, origin[0]), local(c.x, origin[0])];
        let y = [local(a.y, origin[1]), local(b.y, origin[1]), local(c.y, origin[1])];
        let area = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]);
        let is_front = (area < 0.0) != is_mirrored;
        if area == 0.0 || sides == if is_front { Sides::Back } else { Sides::Front } {
            return None;
        }
        let (columns, rows) = (span([a.x, b.x, c.x], origin[0]), span([a.y, b.y, c.y], origin[1]));
        (!columns.is_empty() && !rows.is_empty()).then_some(Self { corners, x, y, area, is_front, columns, rows })
    }

    /// The samples of the first pixel, and what a step to the right and a step down add to them. One sample is four
    /// at the centre.
    #[inline(always)]
    pub(super) fn samples<S: Simd>(&self, simd: S, is_one: bool) -> [Samples<S>; 3] {
        let [xs, ys] = if is_one { [[0.5; 4]; 2] } else { [SAMPLES_X, SAMPLES_Y] };
        let sample_x = f64x4::load_array(simd, xs) + f64::from(self.columns.start as u32);
        let sample_y = f64x4::load_array(simd, ys) + f64::from(self.rows.start as u32);
        let zero = Samples { edges: [f64x4::splat(simd, 0.0); 3], depths: f32x4::splat(simd, 0.0) };
        let [mut first, mut right, mut down] = [zero; 3];
        let (sign, inverse_area) = (1.0_f64.copysign(self.area), 1.0 / self.area.abs());
        let (mut depths, mut depth_slopes) = (f64x4::splat(simd, 0.0), [0.0; 2]);
        for edge in 0..3 {
            let (from, to) = ((edge + 1) % 3, (edge + 2) % 3);
            let slopes = [sign * (self.y[from] - self.y[to]), sign * (self.x[to] - self.x[from])];
            let values = (sample_x - self.x[from]) * slopes[0] + (sample_y - self.y[from]) * slopes[1];
            // A sample on an edge belongs to the triangle only if that is a top or a left edge.
            let is_top_left = (slopes[0] > 0.0) | ((slopes[0] == 0.0) & (slopes[1] > 0.0));
            first.edges[edge] = values - f64::from(u8::from(!is_top_left)) / f64::from(SUBPIXELS * SUBPIXELS);
            (right.edges[edge], down.edges[edge]) = (f64x4::splat(simd, slopes[0]), f64x4::splat(simd, slopes[1]));

            let depth = f64::from(self.corners[edge].depth) * inverse_area;
            depths += values * depth;
            depth_slopes = [depth_slopes[0] + slopes[0] * depth, depth_slopes[1] + slopes[1] * depth];
        }
        let (low, high) = depths.split();
        first.depths = low.narrow(high);
        (right.depths, down.depths) =
            (f32x4::splat(simd, depth_slopes[0] as f32), f32x4::splat(simd, depth_slopes[1] as f32));
        [first, right, down]
    }

    /// `shares` has a column for each corner: how much of each of the mesh triangle's corners it is.
    #[inline]
    pub(super) fn interpolation(&self, shares: &Mat3A) -> Interpolation {
        let Self { x, y, .. } = self;
        let origin = [self.columns.start as f64, self.rows.start as f64];
        let mut columns = [Vec3A::ZERO; 3];
        for corner in 0..3 {
            let (from, to) = ((corner + 1) % 3, (corner + 2) % 3);
            let slopes = [y[from] - y[to], x[to] - x[from]];
            let at_origin = (origin[0] - x[from]) * slopes[0] + (origin[1] - y[from]) * slopes[1];
            let share = shares.col(corner) * self.corners[corner].inverse_w;
            for (column, value) in columns.iter_mut().zip([slopes[0], slopes[1], at_origin]) {
                *column += share * value as f32;
            }
        }
        let matrix = Mat3A::from_cols(columns[0], columns[1], columns[2]) * (1.0 / self.area as f32);
        Interpolation { matrix, origin: Vec2::new(origin[0] as f32, origin[1] as f32) }
    }
}

impl<S: Simd> Samples<S> {
    /// One bit for each sample that is inside.
    #[inline(always)]
    pub(super) fn coverage(&self) -> u32 {
        self.edges[0].min(self.edges[1]).min(self.edges[2]).simd_ge(0.0).to_bitmask() as u32
    }

    /// The samples `count` steps further on.
    #[inline(always)]
    pub(super) fn stepped(&self, step: &Self, count: usize) -> Self {
        let count = count as i32;
        let ([a, b, c], [along_a, along_b, along_c], times) = (self.edges, step.edges, f64::from(count));
        Self {
            edges: [a + along_a * times, b + along_b * times, c + along_c * times],
            depths: self.depths + step.depths * count as f32,
        }
    }
}

/// The tile's pixels, along one axis, that have a sample between the least and the greatest coordinate.
#[inline(always)]
fn span(subpixels: [f32; 3], origin: usize) -> Range<usize> {
    const PIXEL: i32 = SUBPIXELS as i32;
    let [a, b, c] = [subpixels[0] as i32, subpixels[1] as i32, subpixels[2] as i32];
    let pixel = |subpixel: i32| (subpixel.div_euclid(PIXEL) - origin as i32).clamp(0, TILE as i32) as usize;
    pixel(a.min(b).min(c) + PIXEL / 8 - 1)..pixel(a.max(b).max(c) + PIXEL - PIXEL / 8)
}
