//! The arithmetic of a pose.
//!
//! It uses only operations that IEEE 754 rounds one way (add, multiply, divide, square root), never fused and never
//! across lanes, so every instruction set gives the same bits. Everything is inlined into the caller's `dispatch!`,
//! which is what lets it use the detected instructions.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

use super::keyframes::{Cursor, arc_correction};
use super::lanes::{Group, LANES, MAX_GROUPS, Row};
use crate::base::{JointMatrix, MAX_AVATAR_JOINTS};

/// The matrices of a group of joints, a row for each number of a [`JointMatrix`].
pub(super) type MatrixRows = [Row; 12];

/// A matrix as four columns of `[x, y, z, z]`. The repeated `z` saves a shuffle when it is written out.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Columns([[f32; 4]; 4]);

impl Columns {
    pub(super) const IDENTITY: Self =
        Self([[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 1.0], [0.0; 4]]);
}

/// The local transforms of a group of joints, in registers. Rotations need not be of unit length.
#[derive(Clone, Copy)]
pub(super) struct Locals<S: Simd> {
    translation: [f32x8<S>; 3],
    rotation: [f32x8<S>; 4],
    scale: [f32x8<S>; 3],
}

impl<S: Simd> Locals<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, group: &Group) -> Self {
        Self {
            translation: load_vector(simd, &group.0, 0),
            rotation: load_rotation(simd, &group.0, 3),
            scale: load_vector(simd, &group.0, 7),
        }
    }

    #[inline(always)]
    pub(super) fn store(self, group: &mut Group) {
        store_vector(self.translation, &mut group.0, 0);
        let [x, y, z, w] = self.rotation;
        store_vector([x, y, z], &mut group.0, 3);
        w.store_array(&mut group.0[6].0);
        store_vector(self.scale, &mut group.0, 7);
    }

    #[inline(always)]
    pub(super) fn sample(simd: S, cursor: &Cursor<'_>, group: usize) -> Self {
        let keys = &cursor.groups[group];
        let fraction = f32x8::splat(simd, cursor.fraction);
        let translation = match keys.starts[0].map(usize::from) {
            Some(start) => lerp(load_vector(simd, cursor.from, start), load_vector(simd, cursor.to, start), fraction),
            None => load_vector(simd, &keys.constant.0, 0),
        };
        let rotation = match keys.starts[1].map(usize::from) {
            Some(start) => {
                let (from, to) = (load_rotation(simd, cursor.from, start), load_rotation(simd, cursor.to, start));
                let chord = [to[0] - from[0], to[1] - from[1], to[2] - from[2], to[3] - from[3]];
                lerp(from, to, fraction + dot(chord, chord) * arc_correction(cursor.fraction))
            }
            None => load_rotation(simd, &keys.constant.0, 3),
        };
        let scale = match keys.starts[2].map(usize::from) {
            Some(start) => lerp(load_vector(simd, cursor.from, start), load_vector(simd, cursor.to, start), fraction),
            None => load_vector(simd, &keys.constant.0, 7),
        };
        Self { translation, rotation, scale }
    }

    /// Moves each joint towards `over` by its own weight, turning the shorter way.
    #[inline(always)]
    pub(super) fn blend(self, over: Self, weight: f32x8<S>) -> Self {
        let (from, to) = (self.rotation, over.rotation);
        let sign = f32x8::splat(weight.simd, 1.0).copysign(dot(from, to));
        Self {
            translation: lerp(self.translation, over.translation, weight),
            rotation: lerp(from, scaled(to, sign), weight),
            scale: lerp(self.scale, over.scale, weight),
        }
    }

    /// Adds a share of how each joint has changed from `reference` to `over`, both of which must be normalised.
    #[inline(always)]
    pub(super) fn add(self, reference: Self, over: Self, weight: f32x8<S>) -> Self {
        let [x, y, z, w] = reference.rotation;
        let change = product([-x, -y, -z, w], over.rotation);
        let (zero, one) = (f32x8::splat(weight.simd, 0.0), f32x8::splat(weight.simd, 1.0));
        let turn = lerp([zero, zero, zero, one], scaled(change, one.copysign(change[3])), weight);
        let mut sum = Self { rotation: product(self.rotation, turn), ..self };
        for axis in 0..3 {
            sum.translation[axis] += (over.translation[axis] - reference.translation[axis]) * weight;
            sum.scale[axis] += (over.scale[axis] - reference.scale[axis]) * weight;
        }
        sum
    }

    /// A blend shortens rotations, which would count against them in the next blend.
    #[inline(always)]
    pub(super) fn normalised(self) -> Self {
        let length = dot(self.rotation, self.rotation).sqrt();
        Self { rotation: scaled(self.rotation, f32x8::splat(length.simd, 1.0) / length), ..self }
    }

    #[inline(always)]
    pub(super) fn store_matrices(self, rows: &mut MatrixRows) {
        let [x, y, z, w] = self.rotation;
        let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
        let one = f32x8::splat(x.simd, 1.0);
        // Dividing by the squared length normalises the rotation without a square root.
        let two = (one + one) / ((xx + yy) + (zz + ww));
        let (xy, xz, yz, wx, wy, wz) = (x * y, x * z, y * z, w * x, w * y, w * z);
        store_vector(scaled([one - (yy + zz) * two, (xy + wz) * two, (xz - wy) * two], self.scale[0]), rows, 0);
        store_vector(scaled([(xy - wz) * two, one - (xx + zz) * two, (yz + wx) * two], self.scale[1]), rows, 3);
        store_vector(scaled([(xz + wy) * two, (yz - wx) * two, one - (xx + yy) * two], self.scale[2]), rows, 6);
        store_vector(self.translation, rows, 9);
    }
}

/// Multiplies each joint's local matrix by its parent's model matrix.
///
/// `models[0]` must be the identity. A joint's result goes to `out`, and to `models` one place up, where the
/// `parent_links` of its children find it.
#[inline(always)]
pub(super) fn concatenate<S: Simd>(
    simd: S,
    locals: &[MatrixRows; MAX_GROUPS],
    parent_links: &[u16],
    models: &mut [Columns; MAX_AVATAR_JOINTS + 1],
    out: &mut [JointMatrix],
) {
    for (slot, (&link, out)) in parent_links.iter().zip(out).take(MAX_AVATAR_JOINTS).enumerate() {
        let (rows, lane) = (&locals[slot / LANES], slot % LANES);
        let parent = &models[usize::from(link).min(MAX_AVATAR_JOINTS)].0;
        let axes = [
            f32x4::load_array_ref(simd, &parent[0]),
            f32x4::load_array_ref(simd, &parent[1]),
            f32x4::load_array_ref(simd, &parent[2]),
        ];
        let x = transform(axes, rows, 0, lane);
        let y = transform(axes, rows, 3, lane);
        let z = transform(axes, rows, 6, lane);
        let origin = transform(axes, rows, 9, lane) + f32x4::load_array_ref(simd, &parent[3]);
        models[slot + 1].0 = [x.to_array(), y.to_array(), z.to_array(), origin.to_array()];
        x.store_slice(&mut out.0[0..4]);
        y.store_slice(&mut out.0[3..7]);
        z.store_slice(&mut out.0[6..10]);
        z.slide::<3>(origin).store_slice(&mut out.0[8..12]);
    }
}

#[inline(always)]
fn transform<S: Simd>(axes: [f32x4<S>; 3], rows: &MatrixRows, first: usize, lane: usize) -> f32x4<S> {
    axes[0] * rows[first].0[lane] + axes[1] * rows[first + 1].0[lane] + axes[2] * rows[first + 2].0[lane]
}

// These are written out: a loop becomes a copy through the stack, and the closure of a `map` is not always inlined.

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> f32x8<S> {
    f32x8::load_array_ref(simd, &row.0)
}

#[inline(always)]
fn load_vector<S: Simd>(simd: S, rows: &[Row], first: usize) -> [f32x8<S>; 3] {
    let rows = &rows[first..first + 3];
    [load(simd, &rows[0]), load(simd, &rows[1]), load(simd, &rows[2])]
}

#[inline(always)]
fn load_rotation<S: Simd>(simd: S, rows: &[Row], first: usize) -> [f32x8<S>; 4] {
    let rows = &rows[first..first + 4];
    [load(simd, &rows[0]), load(simd, &rows[1]), load(simd, &rows[2]), load(simd, &rows[3])]
}

#[inline(always)]
fn store_vector<S: Simd>([x, y, z]: [f32x8<S>; 3], rows: &mut [Row], first: usize) {
    x.store_array(&mut rows[first].0);
    y.store_array(&mut rows[first + 1].0);
    z.store_array(&mut rows[first + 2].0);
}

#[inline(always)]
fn lerp<S: Simd, const N: usize>(mut from: [f32x8<S>; N], to: [f32x8<S>; N], fraction: f32x8<S>) -> [f32x8<S>; N] {
    for (from, &to) in from.iter_mut().zip(&to) {
        *from += (to - *from) * fraction;
    }
    from
}

#[inline(always)]
fn scaled<S: Simd, const N: usize>(mut vectors: [f32x8<S>; N], factor: f32x8<S>) -> [f32x8<S>; N] {
    for vector in &mut vectors {
        *vector *= factor;
    }
    vectors
}

#[inline(always)]
fn dot<S: Simd>(a: [f32x8<S>; 4], b: [f32x8<S>; 4]) -> f32x8<S> {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

#[inline(always)]
fn product<S: Simd>([ax, ay, az, aw]: [f32x8<S>; 4], [bx, by, bz, bw]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    [
        (aw * bx + ax * bw) + (ay * bz - az * by),
        (aw * by + ay * bw) + (az * bx - ax * bz),
        (aw * bz + az * bw) + (ax * by - ay * bx),
        (aw * bw - ax * bx) - (ay * by + az * bz),
    ]
}
