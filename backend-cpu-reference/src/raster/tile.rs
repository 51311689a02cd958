//! Draws one tile: visibility first, then shading once for each pixel and triangle, then blending.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, mask32x4, u32x4};
use glam::{Mat3A, Vec2, Vec4};
use throng_core::OutputPixel;
use throng_gpu::Pass;

use super::clip::clipped;
use super::fragment::{Facet, Visible};
use super::part::Draw;
use super::project::{CLIPPED, Camera, Corner, OUTSIDE, Projected, TILE};
use super::shading::{Shading, is_dithered_out};
use super::texture::encoded_pixel;
use super::triangle::{POINTS, Triangle};

/// A sample's mark is its triangle's place in [`Target::visible`], then three bits for where that is shaded.
const POINT_BITS: u32 = 3;
const NOTHING: u32 = u32::MAX;
const ALL_SAMPLES: u32 = 0b1111;

/// One thread's working memory.
pub(super) struct Painter<'a> {
    level: Level,
    projected: Projected,
    target: Target<'a>,
}

/// The samples of a tile.
struct Target<'a> {
    camera: &'a Camera,
    shading: &'a Shading,
    origin: [usize; 2],
    depths: Vec<[f32; 4]>,
    marks: Vec<[u32; 4]>,
    /// Light multiplied by alpha.
    colors: Vec<[Vec4; 4]>,
    visible: Vec<Visible<'a>>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(level: Level, camera: &'a Camera, shading: &'a Shading) -> Self {
        let target =
            Target { camera, shading, origin: [0; 2], depths: vec![], marks: vec![], colors: vec![], visible: vec![] };
        Self { level, projected: Projected::default(), target }
    }

    /// Begins the tile with this top left pixel.
    pub(super) fn start(&mut self, origin: [usize; 2]) {
        self.target.clear(origin);
    }

    /// Gives the tile's rows how near each pixel is.
    pub(super) fn depths(&mut self, draws: &[Draw<'a>], rows: &mut [&mut [f32]]) {
        self.draw_unblended(draws);
        for (row, depths) in rows.iter_mut().zip(self.target.depths.chunks(TILE)) {
            row.iter_mut().zip(depths).for_each(|(pixel, samples)| *pixel = samples[0]);
        }
    }

    pub(super) fn outputs(&mut self, draws: &[Draw<'a>], rows: &mut [&mut [OutputPixel]]) {
        self.draw_unblended(draws);
        let Target { marks, visible, shading, .. } = &self.target;
        for (y, row) in rows.iter_mut().enumerate() {
            for (pixel, output) in (y * TILE..).zip(row.iter_mut()).filter(|&(pixel, _)| marks[pixel][0] != NOTHING) {
                let mark = marks[pixel][0];
                *output =
                    Facet::new(&visible[(mark >> POINT_BITS) as usize]).outputs(shading, shaded_point(pixel, mark));
            }
        }
    }

    /// Takes draws with the blended ones last, and returns those.
    fn draw_unblended<'d>(&mut self, draws: &'d [Draw<'a>]) -> &'d [Draw<'a>] {
        let (unblended, blended) = draws.split_at(draws.partition_point(|draw| draw.pass != Pass::Blend));
        unblended.iter().for_each(|draw| self.draw(draw));
        blended
    }

    pub(super) fn paint(&mut self, draws: &[Draw<'a>], rows: &mut [&mut [[u8; 4]]]) {
        let blended = self.draw_unblended(draws);
        self.target.shade();
        blended.iter().for_each(|draw| self.draw(draw));
        for (row, colors) in rows.iter_mut().zip(self.target.colors.chunks(TILE)) {
            for (pixel, [a, b, c, d]) in row.iter_mut().zip(colors) {
                *pixel = encoded_pixel((a + b + c + d) * 0.25);
            }
        }
    }

    fn draw(&mut self, draw: &Draw<'a>) {
        let Self { level, projected, target } = self;
        dispatch!(*level, simd => {
            projected.fill(simd, target.camera, draw, target.origin);
            target.draw(simd, draw, projected);
        });
    }
}

impl<'a> Target<'a> {
    fn clear(&mut self, origin: [usize; 2]) {
        self.origin = origin;
        self.depths.clear();
        self.depths.resize(TILE * TILE, [f32::NEG_INFINITY; 4]);
        self.marks.clear();
        self.marks.resize(TILE * TILE, [NOTHING; 4]);
        self.visible.clear();
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, draw: &Draw<'a>, projected: &Projected) {
        let codes = projected.codes();
        for vertices @ &[a, b, c] in draw.part.triangles {
            let [first, second, third] = [codes[a as usize], codes[b as usize], codes[c as usize]];
            if first & second & third & OUTSIDE != 0 {
                continue;
            }
            if (first | second | third) & CLIPPED == 0 {
                let corners = [projected.corner(a), projected.corner(b), projected.corner(c)];
                self.fill(simd, draw, vertices, corners, &Mat3A::IDENTITY);
                continue;
            }
            let polygon = clipped(vertices.map(|vertex| projected.clip(vertex)));
            for last in 2..polygon.len() {
                let ([a, b, c], camera) = ([polygon[0], polygon[last - 1], polygon[last]], self.camera);
                let corners = [camera.corner(simd, a.clip), camera.corner(simd, b.clip), camera.corner(simd, c.clip)];
                self.fill(simd, draw, vertices, corners, &Mat3A::from_cols(a.shares, b.shares, c.shares));
            }
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        draw: &Draw<'a>,
        vertices: &'a [u32; 3],
        corners: [Corner; 3],
        shares: &Mat3A,
    ) {
        let Some(triangle) = Triangle::new(corners, self.origin, draw.sides, self.camera.is_mirrored) else { return };
        let [first, right, down] = triangle.samples(simd, self.camera.has_one_sample);
        let (place, is_plain) = (self.visible.len(), draw.is_plain());
        // Solid areas must not be blended over what has since been blended over them.
        let is_drawn_again = draw.pass == Pass::Blend && draw.part.look.surface.has_solid_areas;
        let mut facet = None;
        for y in triangle.rows.clone() {
            let row = first.stepped(&down, y - triangle.rows.start);
            for x in triangle.columns.clone() {
                let samples = row.stepped(&right, x - triangle.columns.start);
                let (pixel, coverage) = (y * TILE + x, samples.coverage());
                let depths = f32x4::load_array_ref(simd, &self.depths[pixel]);
                let mut won = coverage & samples.depths.simd_ge(depths).to_bitmask() as u32;
                if is_drawn_again {
                    won &= samples.depths.simd_gt(depths).to_bitmask() as u32;
                }
                if won == 0 {
                    continue;
                }
                if self.visible.len() == place {
                    let interpolation = triangle.interpolation(shares);
                    self.visible.push(Visible { draw: *draw, vertices, interpolation, is_front: triangle.is_front });
                }
                // Shading is at the centroid: the centre if the triangle covers all samples, or else its first.
                let point = if coverage == ALL_SAMPLES { 4 } else { coverage.trailing_zeros() };
                let mark = (place as u32) << POINT_BITS | point;
                if !is_plain {
                    won = self.test_or_blend(&mut facet, pixel, mark, won);
                }
                let won = mask32x4::from_bitmask(simd, won.into());
                self.depths[pixel] = *won.select(samples.depths, depths);
                self.marks[pixel] = *won.select(u32x4::splat(simd, mark), u32x4::load_array(simd, self.marks[pixel]));
            }
        }
    }

    /// Dithers, cuts out and blends. Returns the samples whose depth is to be written.
    #[inline(never)]
    fn test_or_blend(&mut self, facet: &mut Option<Facet<'a>>, pixel: usize, mark: u32, samples: u32) -> u32 {
        let visible = &self.visible[(mark >> POINT_BITS) as usize];
        // Tiles start at multiples of the pattern's size.
        if is_dithered_out(visible.draw.part.opacity, pixel % TILE, pixel / TILE) {
            return 0;
        }
        let facet = facet.get_or_insert_with(|| Facet::new(visible));
        if visible.draw.pass != Pass::Blend {
            return samples & facet.kept_samples(shaded_point(pixel, mark), self.camera.has_one_sample);
        }
        let color = facet.color(self.shading, shaded_point(pixel, mark));
        for (_, behind) in self.colors[pixel].iter_mut().enumerate().filter(|(sample, _)| samples >> sample & 1 != 0) {
            *behind = color + *behind * (1.0 - color.w);
        }
        0
    }

    fn shade(&mut self) {
        // Neighbouring pixels mostly show the same few triangles.
        const REMEMBERED: usize = 128;
        let mut facets: Vec<Option<(usize, Facet<'a>)>> = vec![None; REMEMBERED];
        self.colors.clear();
        self.colors.resize(TILE * TILE, [Vec4::ZERO; 4]);
        for (pixel, (marks, colors)) in self.marks.iter().zip(&mut self.colors).enumerate() {
            for (sample, &mark) in marks.iter().enumerate().filter(|(_, mark)| **mark != NOTHING) {
                if let Some(earlier) = marks[..sample].iter().position(|&earlier| earlier == mark) {
                    colors[sample] = colors[earlier];
                    continue;
                }
                let place = (mark >> POINT_BITS) as usize;
                let facet = match &mut facets[place % REMEMBERED] {
                    Some((remembered, facet)) if *remembered == place => facet,
                    slot => &mut slot.insert((place, Facet::new(&self.visible[place]))).1,
                };
                colors[sample] = facet.color(self.shading, shaded_point(pixel, mark));
            }
        }
    }
}

fn shaded_point(pixel: usize, mark: u32) -> Vec2 {
    Vec2::new((pixel % TILE) as f32, (pixel / TILE) as f32) + POINTS[(mark % (1 << POINT_BITS)) as usize]
}
