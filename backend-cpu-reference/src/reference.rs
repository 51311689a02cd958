//! The definition of skinning. Every backend gives exactly these bits.
//!
//! It only multiplies and adds 32-bit floats, rounded to nearest, unfused and in written order, because that is all
//! that every GPU computes alike. GPUs may also flush denormal numbers, so none is allowed to matter:
//!
//! | Value | If not zero, at least | A multiple of | Below |
//! |---|---|---|---|
//! | Tamed entry, source coordinate | 2⁻³⁰ | 2⁻⁵³ | 2²¹ |
//! | Product of two entries | 2⁻⁶⁰ | 2⁻⁸³ | 2⁴¹ |
//! | Palette entry | 2⁻³⁰ | 2⁻⁵³ | 2⁴² |
//! | Blended entry | 2⁻⁶⁸ | 2⁻⁶⁸ | 2⁴² |
//! | Position | 2⁻¹²¹ | 2⁻¹²¹ | 2⁶⁴ |
//! | Direction | 2⁻⁶⁸ | 2⁻⁶⁸ | 2⁵³ |
//!
//! Only the square of a direction can be denormal, and it is added to at least 2⁻⁸⁰, which it cannot change.
//!
//! A sum is −0 only if all its terms are. No palette entry is −0, so no blended entry or position is. A zero weight
//! contributes ±0, which changes no sum that has another term: a backend may skip it, or add more of them anywhere.
//!
//! Morphing comes first, and gives a vertex within the same ranges as any other. On the way, a tamed weight times a
//! delta is a multiple of 2⁻¹⁰⁶ and at most 2⁴⁰, and the square of a morphed direction is zero or from 2⁻¹⁰⁶ to 2⁹⁴.
//!
//! A far avatar has no vertices. [`far_position`] and [`far_pose`] say where it is and which joints it has. Every
//! backend picks the same pose, since that takes only integers; what follows is drawing, and is checked as pictures are.

use std::array;

use glam::{DVec3, Vec3};
use throng_core::backend::{BoundJoint, FarInstance, PoseLoop, SkinnedVertex, Ticks};
use throng_core::{JointMatrix, MeshVertex, MorphDelta};

/// 2⁻³⁰: smaller matrix entries become +0.
pub(crate) const SMALLEST: f32 = 1.0 / (1 << 30) as f32;
/// 2²⁰: larger joint and inverse bind entries become +0.
pub(crate) const LARGEST: f32 = (1 << 20) as f32;
/// 2⁻⁸⁰: keeps a squared length from zero, and swallows any denormal square.
pub(crate) const LENGTH_GUARD: f32 = f32::from_bits(0x1780_0000);
/// Less half the bits of a number, this is its reciprocal root to within 3.5 %.
pub(crate) const ROOT_GUESS: u32 = 0x5f37_5a86;
/// 1.5 × 2²³: adding it rounds to an integer, and leaves that in the low bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;
/// The bits of a tangent that hold its handedness.
pub(crate) const HANDEDNESS: u32 = 0b11 << 30;

/// The matrices that move a mesh: for each of its joints, the avatar's joint times the inverse bind.
///
/// # Panics
///
/// If a slot is past the end of `joints`. [`Tables`](throng_core::backend::Tables) refuses such jobs.
pub fn palette(joints: &[JointMatrix], bound: &[BoundJoint]) -> Vec<JointMatrix> {
    let flushed = |value: f32| if value.abs() < SMALLEST { 0.0 } else { value };
    let product = |bound: &BoundJoint| {
        let (outer, inner) = (joints[usize::from(bound.slot)].0.map(tamed), bound.inverse_bind.0.map(tamed));
        let column = |index: usize| array::from_fn(|row| inner[3 * index + row]);
        let axis = |index: usize| turned(&outer, column(index));
        let columns = [axis(0), axis(1), axis(2), moved(&outer, column(3))];
        JointMatrix(bytemuck::cast::<_, [f32; 12]>(columns).map(flushed))
    };
    bound.iter().map(product).collect()
}

/// Moves one vertex by its [deltas](throng_core::Morphs::of_vertex), before it is skinned.
///
/// A target whose weight is missing, or tames to zero, is skipped. A vertex that no other target moves keeps its bits.
pub fn morph_vertex(vertex: &MeshVertex, deltas: &[MorphDelta], weights: &[f32]) -> MeshVertex {
    let mut sums = None;
    for delta in deltas {
        let weight = weights.get(delta.target as usize).map_or(0.0, |&weight| tamed(weight));
        if weight != 0.0 {
            let sums = sums.get_or_insert_with(|| [vertex.position, unpacked(vertex.normal), unpacked(vertex.tangent)]);
            let steps = [delta.position, delta.normal.map(f32::from), delta.tangent.map(f32::from)];
            for (sum, step) in sums.as_flattened_mut().iter_mut().zip(steps.as_flattened()) {
                *sum += weight * step;
            }
        }
    }
    let Some([position, normal, tangent]) = sums else { return *vertex };
    let tangent = packed(tangent) | vertex.tangent & HANDEDNESS;
    MeshVertex { position: position.map(tamed), normal: packed(normal), tangent, ..*vertex }
}

/// Skins one vertex with its mesh's [`palette`].
///
/// # Panics
///
/// If the vertex names a joint past the end of the palette.
pub fn skin_vertex(vertex: &MeshVertex, palette: &[JointMatrix]) -> SkinnedVertex {
    let weights = vertex.weights.map(|weight| f32::from(weight) * (1.0 / 32768.0));
    let [a, b, c, d] = vertex.joints.map(|joint| &palette[usize::from(joint)].0);
    let matrix = array::from_fn(|at| weights[0] * a[at] + weights[1] * b[at] + weights[2] * c[at] + weights[3] * d[at]);
    SkinnedVertex {
        position: moved(&matrix, vertex.position),
        normal: direction(&matrix, vertex.normal),
        // A tangent of zero stays zero.
        tangent: direction(&matrix, vertex.tangent) | vertex.tangent & HANDEDNESS,
    }
}

fn tamed(value: f32) -> f32 {
    if (SMALLEST..=LARGEST).contains(&value.abs()) { value } else { 0.0 }
}

fn turned(matrix: &[f32; 12], [x, y, z]: [f32; 3]) -> [f32; 3] {
    array::from_fn(|row| matrix[row] * x + matrix[3 + row] * y + matrix[6 + row] * z)
}

fn moved(matrix: &[f32; 12], point: [f32; 3]) -> [f32; 3] {
    let turned = turned(matrix, point);
    array::from_fn(|row| turned[row] + matrix[9 + row])
}

fn direction(matrix: &[f32; 12], bits: u32) -> u32 {
    packed(turned(matrix, unpacked(bits)))
}

/// Three signed 10-bit integers.
fn unpacked(bits: u32) -> [f32; 3] {
    [22, 12, 2].map(|shift| ((bits << shift) as i32 >> 22) as f32)
}

/// Scales a direction to a length of 511, and packs it.
fn packed([x, y, z]: [f32; 3]) -> u32 {
    let squared = LENGTH_GUARD + x * x + y * y + z * z;
    let half_squared = 0.5 * squared;
    let mut inverse = f32::from_bits(ROOT_GUESS - (squared.to_bits() >> 1));
    for _ in 0..2 {
        inverse *= 1.5 - half_squared * inverse * inverse;
    }
    let [x, y, z] = [x, y, z].map(|value| (value * (inverse * 511.0) + ROUNDER).to_bits() & 0x3ff);
    x | y << 10 | z << 20
}

/// Where a far avatar's origin is at a time, less the eye.
pub fn far_position(instance: &FarInstance, now: Ticks, eye: DVec3) -> Vec3 {
    let (eye_cell, eye_offset) = FarInstance::split(eye);
    let seconds = now.clock.wrapping_sub(instance.since).cast_signed() as f32 / Ticks::PER_SECOND;
    let cells = Vec3::from(array::from_fn(|axis| instance.cell[axis].wrapping_sub(eye_cell[axis]) as f32));
    cells + (instance.offset + instance.velocity * seconds - eye_offset)
}

/// Its joints at a time: the pose of its loop that is nearest to its phase.
pub fn far_pose<'a>(instance: &FarInstance, now: Ticks, poses: &'a PoseLoop) -> &'a [JointMatrix] {
    let phase = instance.phase.wrapping_add(instance.rate.wrapping_mul(instance.tick(now)));
    let nearest = ((phase >> 16) as usize * poses.steps() + 0x8000) >> 16;
    &poses.joints()[nearest * poses.joint_count()..][..poses.joint_count()]
}
