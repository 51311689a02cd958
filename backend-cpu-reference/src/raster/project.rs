//! From skinned vertices to snapped positions on the screen, eight at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};
use glam::{Affine3A, BVec3A, Mat4, Vec2, Vec3A, Vec4, Vec4Swizzles};
use throng_core::backend::Instance;
use throng_core::{Style, View};
use throng_gpu::Pass;

use super::part::{Draw, PlacedPart};

const LANES: usize = 8;

/// Pixels along each side of a tile.
pub(super) const TILE: usize = 64;

/// Positions are snapped to this many steps a pixel.
pub(super) const SUBPIXELS: f32 = 256.0;
/// Triangles are clipped to this many pixels from the corner, so that edge functions stay exact in 64-bit floats.
pub(super) const GUARD_BAND: f32 = 32_768.0;

/// With no width at all, an outline would fight with a double-sided surface for depth.
pub(super) const THINNEST_OUTLINE: f32 = 0.0002;

/// A highlight's line is moved this many metres away from the eye, so that it shows only round the silhouette.
const HIGHLIGHT_DEPTH: f32 = 0.2;
/// An outline is moved this far where its mesh is hollow.
const HOLLOW_DEPTH: f32 = 0.1;

/// The bits of a vertex's code that each stand for a plane with the tile wholly on its other side.
pub(super) const OUTSIDE: u32 = 0b011_1111;
/// The bits of a vertex's code that mean that its triangles must be clipped.
pub(super) const CLIPPED: u32 = 0b111_0000;

pub(super) struct Camera {
    /// From the world, less the eye, to clip space with X and Y in pixels.
    to_pixels: Mat4,
    size: Vec2,
    is_perspective: bool,
    /// The least and the most depth. A flattened view has one of them.
    depths: [f32; 2],
    pub(super) forward: Vec3A,
    pub(super) is_mirrored: bool,
    pub(super) has_one_sample: bool,
    /// Multiplies depth so that nearer is always greater.
    pub(super) depth_sign: f32,
    outline_width: f32,
    /// The widest outline in metres, where W is 1.
    outline_limit: f32,
    /// The height of the picture in metres, where W is 1.
    height: f32,
}

/// A vertex on the screen.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// Whole subpixels from the top left of the picture.
    pub(super) x: f32,
    pub(super) y: f32,
    /// Greater is nearer.
    pub(super) depth: f32,
    pub(super) inverse_w: f32,
}

#[derive(Clone, Copy, Default)]
struct Group {
    screen: [[f32; LANES]; 4],
    clip: [[f32; LANES]; 4],
}

/// The vertices of one draw, as one tile sees them.
#[derive(Default)]
pub(super) struct Projected {
    groups: Vec<Group>,
    codes: Vec<[u32; LANES]>,
}

impl Camera {
    pub(super) fn new(view: &View, style: &Style) -> Self {
        let size = Vec2::from(view.size().map(|side| side as f32));
        let half = size / 2.0;
        let viewport = Mat4::from_cols(Vec4::X * half.x, Vec4::Y * half.y, Vec4::Z, half.extend(0.0).extend(1.0));
        Self {
            to_pixels: viewport * view.to_clip(),
            size,
            is_perspective: view.is_perspective(),
            depths: match (view.is_flattened(), view.has_reversed_depth()) {
                (false, _) => [f32::NEG_INFINITY, f32::INFINITY],
                (true, false) => [0.0, f32::INFINITY],
                (true, true) => [f32::NEG_INFINITY, view.to_clip().w_axis.w],
            },
            forward: view.forward().into(),
            is_mirrored: view.is_mirrored(),
            has_one_sample: view.is_depth_only() || view.has_outputs(),
            depth_sign: if view.has_reversed_depth() { 1.0 } else { -1.0 },
            outline_width: style.outline_width,
            outline_limit: style.outline_max_pixels / view.pixels_per_unit(),
            height: size.y / view.pixels_per_unit(),
        }
    }

    /// The columns and rows of tiles that a box may touch, if any.
    pub(super) fn tiles(&self, to_world: &Affine3A, [low, high]: [Vec3A; 2]) -> Option<[Range<usize>; 2]> {
        let corners: [Vec4; 8] = std::array::from_fn(|index| {
            let local = Vec3A::select(BVec3A::new(index & 1 != 0, index & 2 != 0, index & 4 != 0), high, low);
            let clip = self.to_pixels * to_world.transform_point3a(local).extend(1.0);
            clip.with_z(clip.z.max(self.depths[0]).min(self.depths[1]))
        });
        let far_corner = self.size.extend(1.0);
        let outside = |clip: &Vec4| {
            clip.xyz().cmplt(glam::Vec3::ZERO).bitmask() | clip.xyz().cmpgt(far_corner * clip.w).bitmask() << 3
        };
        if !corners.iter().all(|clip| clip.is_finite()) || corners.iter().fold(!0, |all, clip| all & outside(clip)) != 0
        {
            return None;
        }
        let (mut first, mut last) = (Vec2::ZERO, self.size - 1.0);
        if corners.iter().all(|clip| clip.w > 0.0) {
            let pixels = corners.map(|clip| clip.xy() / clip.w);
            first = first.max(pixels.into_iter().fold(Vec2::INFINITY, Vec2::min));
            last = last.min(pixels.into_iter().fold(Vec2::NEG_INFINITY, Vec2::max));
        }
        Some([0, 1].map(|axis| first[axis] as usize / TILE..last[axis] as usize / TILE + 1))
    }

    /// One vertex, rounded exactly as [`Projected`] rounds.
    #[inline(always)]
    pub(super) fn corner<S: Simd>(&self, simd: S, clip: Vec4) -> Corner {
        let [x, y, z, w] = clip.to_array();
        let [x, y, depth, inverse_w] =
            self.snapped([x.simd_into(simd), y.simd_into(simd), z.simd_into(simd), w.simd_into(simd)]);
        Corner { x: x[0], y: y[0], depth: depth[0], inverse_w: inverse_w[0] }
    }

    #[inline(always)]
    fn snapped<S: Simd>(&self, [x, y, z, w]: [f32x8<S>; 4]) -> [[f32; LANES]; 4] {
        let inverse = w.recip();
        let (x, y) = ((x * inverse * SUBPIXELS).round_ties_even(), (y * inverse * SUBPIXELS).round_ties_even());
        [*x, *y, *(z * inverse * self.depth_sign), *inverse]
    }

    /// The world positions of the vertices from `first` on, moved as the pass asks.
    #[inline(always)]
    fn placed<S: Simd>(&self, simd: S, draw: &Draw<'_>, first: usize) -> [f32x8<S>; 3] {
        let (part, planes) = (draw.part, &draw.part.vertices.0);
        let bits: i32x8<S> = load(simd, planes[3], first).bitcast();
        let normal: [f32x8<S>; 3] =
            [(bits << 22 >> 22).to_float(), (bits << 12 >> 22).to_float(), (bits << 2 >> 22).to_float()];
        let stored: [f32x8<S>; 3] = [
            load(simd, planes[0], first).bitcast(),
            load(simd, planes[1], first).bitcast(),
            load(simd, planes[2], first).bitcast(),
        ];
        let swelling = part.swelling / 511.0;
        let local =
            [stored[0] + normal[0] * swelling, stored[1] + normal[1] * swelling, stored[2] + normal[2] * swelling];
        let [x, y, z] = transformed(&part.to_world, local);
        let ([along_x, along_y, along_z], distance) = match draw.pass {
            Pass::Opaque | Pass::Cutout | Pass::Blend => return [x, y, z],
            Pass::Face => return self.receded([x, y, z], f32x8::splat(simd, -part.lift)),
            Pass::Outline => {
                let turn = Affine3A { matrix3: part.rotation * (1.0 / 511.0), translation: Vec3A::ZERO };
                let w = dot(self.to_pixels.row(3), [x, y, z]).max(1e-6);
                (transformed(&turn, normal), self.outline_widths(simd, part, first, w))
            }
        };
        let widened = [x + along_x * distance, y + along_y * distance, z + along_z * distance];
        match part.look.appearance.outline_pixels() {
            Some(_) => self.receded(widened, distance + HIGHLIGHT_DEPTH * part.instance.scale),
            None => {
                let depth = |lane| f32::from(part.hollows.get(first + lane) == Some(&true)) * HOLLOW_DEPTH;
                self.receded(widened, f32x8::load_array(simd, std::array::from_fn(depth)) * part.instance.scale)
            }
        }
    }

    /// Moves points along their lines of sight, away from the eye.
    #[inline(always)]
    fn receded<S: Simd>(&self, [x, y, z]: [f32x8<S>; 3], metres: f32x8<S>) -> [f32x8<S>; 3] {
        if !self.is_perspective {
            return [x + metres * self.forward.x, y + metres * self.forward.y, z + metres * self.forward.z];
        }
        let share = metres / (x * x + y * y + z * z).max(1e-20).sqrt();
        [x + x * share, y + y * share, z + z * share]
    }

    /// The most metres by which a highlight of so many pixels moves a vertex of an instance.
    pub(super) fn highlight_reach(&self, pixels: f32, instance: &Instance) -> f32 {
        let w = self.to_pixels.row(3);
        let farthest = w.dot(instance.position.extend(1.0)).abs() + instance.radius * w.truncate().length();
        2.0 * pixels * farthest * self.height / self.size.y + HIGHLIGHT_DEPTH * instance.scale
    }

    #[inline(always)]
    fn outline_widths<S: Simd>(&self, simd: S, part: &PlacedPart<'_>, first: usize, w: f32x8<S>) -> f32x8<S> {
        if let Some(pixels) = part.look.appearance.outline_pixels() {
            return w * (pixels * self.height / self.size.y);
        }
        let scale = part.instance.scale;
        let Some(toon) = &part.look.surface.toon else {
            return (w * self.outline_limit).min(self.outline_width * scale);
        };
        let limit =
            if toon.outline_screen_width > 0.0 { toon.outline_screen_width * self.height } else { f32::INFINITY };
        let shares = f32x8::load_array(simd, std::array::from_fn(|lane| part.outline_share(first + lane)));
        ((w * limit).min(toon.outline_width * scale) * shares).max(THINNEST_OUTLINE * scale)
    }
}

impl Projected {
    /// Projects the draw's vertices for the tile whose top left pixel is `origin`.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, camera: &Camera, draw: &Draw<'_>, origin: [usize; 2]) {
        let count = draw.part.vertices.len().div_ceil(LANES);
        if self.groups.len() < count {
            self.groups.resize(count, Group::default());
            self.codes.resize(count, [0; LANES]);
        }
        let rows = camera.to_pixels.transpose();
        let (left, top) = (origin[0] as f32, origin[1] as f32);
        for (index, (group, codes)) in self.groups[..count].iter_mut().zip(&mut self.codes).enumerate() {
            let world = camera.placed(simd, draw, index * LANES);
            let [x, y, z, w] =
                [dot(rows.x_axis, world), dot(rows.y_axis, world), dot(rows.z_axis, world), dot(rows.w_axis, world)];
            let z = z.max(camera.depths[0]).min(camera.depths[1]);
            *group = Group { screen: camera.snapped([x, y, z, w]), clip: [*x, *y, *z, *w] };
            let beyond = [
                x.simd_lt(w * left),
                x.simd_gt(w * (left + TILE as f32)),
                y.simd_lt(w * top),
                y.simd_gt(w * (top + TILE as f32)),
                z.simd_lt(0.0),
                z.simd_gt(w),
                // Also what is behind the eye or not a number.
                !(x.abs().simd_lt(w * GUARD_BAND) & y.abs().simd_lt(w * GUARD_BAND)),
            ];
            let mut code = u32x8::splat(simd, 0);
            for (bit, is_beyond) in beyond.into_iter().enumerate() {
                code = is_beyond.select(code | (1 << bit), code);
            }
            *codes = *code;
        }
    }

    /// For each vertex, its [`OUTSIDE`] and [`CLIPPED`] bits.
    #[inline(always)]
    pub(super) fn codes(&self) -> &[u32] {
        self.codes.as_flattened()
    }

    #[inline(always)]
    pub(super) fn corner(&self, vertex: u32) -> Corner {
        let ([x, y, depth, inverse_w], lane) = (&self.groups[vertex as usize / LANES].screen, vertex as usize % LANES);
        Corner { x: x[lane], y: y[lane], depth: depth[lane], inverse_w: inverse_w[lane] }
    }

    pub(super) fn clip(&self, vertex: u32) -> Vec4 {
        self.groups[vertex as usize / LANES].clip.map(|row| row[vertex as usize % LANES]).into()
    }
}

/// Lanes past the end of the plane are zero.
#[inline(always)]
fn load<S: Simd>(simd: S, plane: &[u32], first: usize) -> u32x8<S> {
    let rest = &plane[first..];
    if let Some(whole) = rest.first_chunk() {
        return u32x8::load_array_ref(simd, whole);
    }
    let mut padded = [0; LANES];
    padded[..rest.len()].copy_from_slice(rest);
    u32x8::load_array(simd, padded)
}

#[inline(always)]
fn dot<S: Simd>(row: Vec4, [x, y, z]: [f32x8<S>; 3]) -> f32x8<S> {
    x * row.x + y * row.y + z * row.z + row.w
}

#[inline(always)]
fn transformed<S: Simd>(transform: &Affine3A, point: [f32x8<S>; 3]) -> [f32x8<S>; 3] {
    let rows = Mat4::from(*transform).transpose();
    [dot(rows.x_axis, point), dot(rows.y_axis, point), dot(rows.z_axis, point)]
}
