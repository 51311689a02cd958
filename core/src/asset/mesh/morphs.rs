//! A mesh's morph targets, as the deltas of each vertex.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// How one morph target moves one vertex, at a weight of one.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct MorphDelta {
    /// Each coordinate is +0, or between 2⁻³⁰ and 2²⁰ in size.
    pub position: [f32; 3],
    /// The target's number.
    pub target: u32,
    /// 511 stands for one.
    pub normal: [i16; 3],
    /// Like the normal. Zero if the mesh has no tangents.
    pub tangent: [i16; 3],
}

/// The morph targets of a [`Mesh`](crate::Mesh). Only the vertices that a target moves take memory.
#[derive(Clone, Debug, Default)]
pub struct Morphs {
    starts: Vec<u32>,
    deltas: Vec<MorphDelta>,
    /// For each target, a box around zero and its deltas.
    boxes: Vec<[Vec3; 2]>,
}

impl Morphs {
    /// Takes the deltas of each vertex, by rising target.
    pub(super) fn new<'a>(targets: usize, vertices: impl Iterator<Item = &'a [MorphDelta]>) -> Self {
        if targets == 0 {
            return Self::default();
        }
        let (mut starts, mut deltas) = (vec![0], Vec::new());
        for own in vertices {
            deltas.extend_from_slice(own);
            starts.push(deltas.len() as u32);
        }
        deltas.shrink_to_fit();
        let mut boxes = vec![[Vec3::ZERO; 2]; targets];
        for delta in &deltas {
            let [low, high] = &mut boxes[delta.target as usize];
            (*low, *high) = (low.min(delta.position.into()), high.max(delta.position.into()));
        }
        Self { starts, deltas, boxes }
    }

    /// How many targets there are, with those that move nothing.
    pub fn target_count(&self) -> usize {
        self.boxes.len()
    }

    /// The deltas of one vertex, by rising target.
    #[inline]
    pub fn of_vertex(&self, vertex: usize) -> &[MorphDelta] {
        match self.starts.get(vertex..) {
            Some(&[start, end, ..]) => &self.deltas[start as usize..end as usize],
            _ => &[],
        }
    }

    /// The deltas of all vertices, end to end.
    pub fn deltas(&self) -> &[MorphDelta] {
        &self.deltas
    }

    /// Where each vertex's [`deltas`](Self::deltas) start, and then where the last one's end. Empty with no targets.
    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// The lowest and highest corner of the offsets that these weights can give a vertex.
    pub(crate) fn offsets(&self, weights: &[f32]) -> [Vec3; 2] {
        let scaled = self.boxes.iter().zip(weights).map(|(corners, &weight)| corners.map(|corner| corner * weight));
        scaled.fold([Vec3::ZERO; 2], |[low, high], [a, b]| [low + a.min(b), high + a.max(b)])
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.starts()) + size_of_val(self.deltas()) + size_of_val(&*self.boxes)
    }
}

/// A change of a unit direction, in the units of a [`MorphDelta`]. One that is not finite is no change.
pub(super) fn pack_change(change: Vec3) -> [i16; 3] {
    if change.is_finite() { change.to_array().map(|value| (value * 511.0).round_ties_even() as i16) } else { [0; 3] }
}

pub(super) fn unpack_change(change: [i16; 3]) -> Vec3 {
    Vec3::from(change.map(f32::from)) / 511.0
}
