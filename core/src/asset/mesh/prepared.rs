//! A mesh that is ready to be skinned and drawn.

use std::ops::Range;

use glam::Vec3;

use super::area::Area;
use super::levels::{LEVEL_COUNT, Level};
use super::vertex::MeshVertex;
use crate::base::AssetId;

/// A validated triangle mesh with its levels of detail. Made by [`MeshBuilder`](crate::MeshBuilder).
///
/// Vertices are ordered so that each coarser level uses a prefix of them.
pub struct Mesh {
    pub(super) id: AssetId,
    pub(super) vertices: Vec<MeshVertex>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) indices: Vec<u32>,
    pub(super) levels: [Level; LEVEL_COUNT as usize],
    pub(super) areas: [Area; LEVEL_COUNT as usize],
    pub(super) source_joints: Vec<u16>,
    pub(super) joint_boxes: Vec<[Vec3; 2]>,
    pub(super) has_tangents: bool,
}

impl Mesh {
    /// The hash of the content.
    pub fn id(&self) -> AssetId {
        self.id
    }

    /// Every vertex, as skinning reads it.
    pub fn vertices(&self) -> &[MeshVertex] {
        &self.vertices
    }

    /// The texture coordinates of every vertex.
    pub fn uvs(&self) -> &[[f32; 2]] {
        &self.uvs
    }

    /// The triangle lists of all levels, one after another. Front faces run counter-clockwise.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The part of [`indices`](Self::indices) that a level draws. Level 0 is full detail; a coarse one may be empty.
    pub fn index_range(&self, level: u8) -> Range<u32> {
        let level = self.level(level);
        level.first_index..level.first_index + level.index_count
    }

    /// The triangles of a level.
    pub fn triangles(&self, level: u8) -> &[[u32; 3]] {
        let range = self.index_range(level);
        bytemuck::cast_slice(&self.indices[range.start as usize..range.end as usize])
    }

    /// How many vertices a level needs skinned, counted from the first.
    pub fn vertex_count(&self, level: u8) -> u32 {
        self.level(level).vertex_count
    }

    /// For each joint that the vertices name, its number in the builder's input. Joints with no weight are left out.
    pub fn source_joints(&self) -> &[u16] {
        &self.source_joints
    }

    /// Whether the vertices have tangents. If not, their tangents are zero.
    pub fn has_tangents(&self) -> bool {
        self.has_tangents
    }

    /// The memory that the mesh takes.
    pub fn bytes(&self) -> usize {
        size_of_val(self.vertices()) + size_of_val(self.uvs()) + size_of_val(self.indices())
    }

    /// For each joint, the lowest and highest corner of the vertices that it moves, in the mesh's own space.
    pub(crate) fn joint_boxes(&self) -> &[[Vec3; 2]] {
        &self.joint_boxes
    }

    /// Its area at a level, and in full.
    pub(crate) fn areas(&self, level: u8) -> [Area; 2] {
        [self.areas[usize::from(level)], self.areas[0]]
    }

    fn level(&self, level: u8) -> Level {
        self.levels[usize::from(level.min(LEVEL_COUNT - 1))]
    }
}

impl std::fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Mesh")
            .field("id", &self.id)
            .field("vertices", &self.vertices.len())
            .field("triangles", &self.triangles(0).len())
            .finish_non_exhaustive()
    }
}
