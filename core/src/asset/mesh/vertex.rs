//! The vertex that skinning reads, and how its directions are packed.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

/// One vertex of a [`Mesh`](crate::Mesh), before skinning.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct MeshVertex {
    /// Each coordinate is +0, or between 2⁻³⁰ and 2²⁰ in size.
    pub position: [f32; 3],
    /// Three signed 10-bit numbers, X lowest, in which 511 stands for one.
    pub normal: u32,
    /// They sum to [`FULL_WEIGHT`](Self::FULL_WEIGHT). Zeros come last.
    pub weights: [u16; 4],
    /// The mesh's own joint numbers, rising. A weight of zero has joint 0.
    pub joints: [u8; 4],
    /// Packed like the normal, with the handedness as a signed number in the top two bits. Zero if the mesh has none.
    pub tangent: u32,
}

impl MeshVertex {
    /// The weight that stands for one.
    pub const FULL_WEIGHT: u16 = 1 << 15;

    /// The normal, of unit length to within the packing.
    pub fn unpacked_normal(&self) -> Vec3 {
        unpack_direction(self.normal)
    }

    /// The tangent, with its handedness last. Zero if the mesh has none.
    pub fn unpacked_tangent(&self) -> Vec4 {
        unpack_tangent(self.tangent)
    }

    /// How many weights are not zero: from 1 to 4.
    pub fn influence_count(&self) -> usize {
        self.weights.iter().filter(|&&weight| weight != 0).count()
    }
}

/// For each of `count` joints, the lowest and highest corner of the vertices that it moves.
pub(super) fn joint_boxes(vertices: &[MeshVertex], count: usize) -> Vec<[Vec3; 2]> {
    let mut boxes = vec![[Vec3::INFINITY, Vec3::NEG_INFINITY]; count];
    for vertex in vertices {
        for &joint in &vertex.joints[..vertex.influence_count()] {
            let [low, high] = &mut boxes[usize::from(joint)];
            (*low, *high) = (low.min(vertex.position.into()), high.max(vertex.position.into()));
        }
    }
    boxes
}

pub(super) const LARGEST_COORDINATE: f32 = (1 << 20) as f32;

/// Smaller coordinates become +0, so that skinning can never make a denormal number from them.
pub(super) fn snap_coordinate(value: f32) -> f32 {
    if value.abs() < 1.0 / (1 << 30) as f32 { 0.0 } else { value }
}

pub(super) fn pack_direction(unit: Vec3) -> u32 {
    let [x, y, z] = unit.to_array().map(|value| (value * 511.0).round_ties_even() as i32 as u32 & 0x3ff);
    x | y << 10 | z << 20
}

pub(super) fn pack_tangent(unit: Vec3, handedness: f32) -> u32 {
    pack_direction(unit) | if handedness < 0.0 { 0b11 << 30 } else { 0b01 << 30 }
}

pub(crate) fn unpack_tangent(packed: u32) -> Vec4 {
    unpack_direction(packed).extend((packed as i32 >> 30) as f32)
}

pub(crate) fn unpack_direction(packed: u32) -> Vec3 {
    Vec3::from([22, 12, 2].map(|shift| ((packed << shift) as i32 >> 22) as f32)) / 511.0
}
