//! A mesh that is ready to be skinned and drawn.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::area::Area;
use super::levels::{LEVEL_COUNT, Level};
use super::morphs::Morphs;
use super::vertex::MeshVertex;
use crate::base::{AssetId, IdHasher};

/// A validated triangle mesh with its levels of detail. Made by [`MeshBuilder`](crate::MeshBuilder).
///
/// Vertices are ordered so that each coarser level uses a prefix of them.
#[derive(Clone)]
pub struct Mesh {
    pub(super) id: AssetId,
    pub(super) vertices: Vec<MeshVertex>,
    pub(super) hollows: Vec<bool>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) second_uvs: Vec<[f32; 2]>,
    pub(super) colors: Vec<[u16; 4]>,
    pub(super) morphs: Morphs,
    pub(super) indices: Vec<u32>,
    pub(super) levels: [Level; LEVEL_COUNT as usize],
    pub(super) areas: [Area; LEVEL_COUNT as usize],
    pub(super) source_joints: Vec<u16>,
    pub(super) joint_boxes: Vec<[Vec3; 2]>,
    pub(super) metres_per_unit: f32,
    pub(super) has_tangents: bool,
    pub(super) is_wound_for_mirror: bool,
    pub(super) inside_out: OnceLock<Arc<Mesh>>,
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

    /// The second set of texture coordinates of every vertex. Empty if it has none.
    pub fn second_uvs(&self) -> &[[f32; 2]] {
        &self.second_uvs
    }

    /// The colour and alpha of every vertex, in linear light, where 65,535 is one. Empty if all are white.
    pub fn colors(&self) -> &[[u16; 4]] {
        &self.colors
    }

    /// Its morph targets.
    pub fn morphs(&self) -> &Morphs {
        &self.morphs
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

    /// For each vertex, whether the surface is hollow there. No silhouette runs through such a place, so backends keep
    /// its outline out of sight: a lining that a pose pushes out through its cover would otherwise be a blot.
    pub fn hollows(&self) -> &[bool] {
        &self.hollows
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

    /// The most metres that one unit of its positions is in its model.
    pub fn metres_per_unit(&self) -> f32 {
        self.metres_per_unit
    }

    /// Whether the vertices have tangents. If not, their tangents are zero.
    pub fn has_tangents(&self) -> bool {
        self.has_tangents
    }

    /// The memory that the mesh takes.
    pub fn bytes(&self) -> usize {
        let optional = size_of_val(self.second_uvs()) + size_of_val(self.colors()) + self.morphs.bytes();
        size_of_val(self.vertices())
            + size_of_val(self.uvs())
            + self.hollows.len()
            + size_of_val(self.indices())
            + optional
    }

    /// For each joint, the lowest and highest corner of the vertices that it moves, in the mesh's own space.
    pub(crate) fn joint_boxes(&self) -> &[[Vec3; 2]] {
        &self.joint_boxes
    }

    /// Its area at a level, and in full.
    pub(crate) fn areas(&self, level: u8) -> [Area; 2] {
        [self.areas[usize::from(level)], self.areas[0]]
    }

    /// Whether its triangles face outwards under joints that mirror it, and not under others.
    pub(crate) fn is_wound_for_mirror(&self) -> bool {
        self.is_wound_for_mirror
    }

    /// The same vertices with every triangle wound the other way.
    pub(crate) fn inside_out(&self) -> &Arc<Self> {
        self.inside_out.get_or_init(|| {
            let mut twin = self.clone();
            twin.indices.chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
            (twin.id, twin.is_wound_for_mirror) =
                (IdHasher::new("inside out").id(self.id).finish(), !self.is_wound_for_mirror);
            Arc::new(twin)
        })
    }

    /// The same vertices, less the triangles that have a corner which `is_dropped`.
    pub(crate) fn without_triangles(self: &Arc<Self>, is_dropped: impl Fn(&MeshVertex) -> bool) -> Arc<Self> {
        let dropped: Vec<bool> = self.vertices.iter().map(is_dropped).collect();
        if !dropped.contains(&true) {
            return Arc::clone(self);
        }
        let mut twin = Self { indices: Vec::new(), inside_out: OnceLock::new(), ..Self::clone(self) };
        for (number, level) in (0..).zip(&mut twin.levels) {
            let kept = self.triangles(number).iter().filter(|corners| !corners.iter().any(|&it| dropped[it as usize]));
            level.first_index = twin.indices.len() as u32;
            twin.indices.extend(kept.flatten());
            level.index_count = twin.indices.len() as u32 - level.first_index;
        }
        twin.id = IdHasher::new("fewer triangles").id(self.id).slice(&dropped).finish();
        Arc::new(twin)
    }

    fn level(&self, level: u8) -> Level {
        self.levels.get(usize::from(level)).copied().unwrap_or_default()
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
