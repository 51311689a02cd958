//! A mesh as plain data. Building it again checks all that skinning and drawing rely on.

use serde::{Deserialize, Serialize};

use super::area::Area;
use super::levels::{LEVEL_COUNT, Level};
use super::morphs::{MorphDelta, Morphs};
use super::prepared::Mesh;
use super::vertex::{LARGEST_COORDINATE, MeshVertex, joint_boxes, snap_coordinate};
use crate::base::{AssetError, AssetId, IdHasher, Limits, MAX_JOINTS, raw};

#[derive(Serialize, Deserialize)]
pub(crate) struct PreparedMesh {
    #[serde(with = "raw")]
    vertices: Vec<MeshVertex>,
    #[serde(with = "raw")]
    hollows: Vec<u8>,
    #[serde(with = "raw")]
    uvs: Vec<[f32; 2]>,
    #[serde(with = "raw")]
    second_uvs: Vec<[f32; 2]>,
    #[serde(with = "raw")]
    colors: Vec<[u16; 4]>,
    #[serde(with = "raw")]
    indices: Vec<u32>,
    levels: [Level; LEVEL_COUNT as usize],
    areas: [Area; LEVEL_COUNT as usize],
    morph_targets: usize,
    #[serde(with = "raw")]
    morph_starts: Vec<u32>,
    #[serde(with = "raw")]
    morph_deltas: Vec<MorphDelta>,
    source_joints: Vec<u16>,
    metres_per_unit: f32,
    has_tangents: bool,
    is_wound_for_mirror: bool,
}

impl PreparedMesh {
    pub(crate) fn new(mesh: &Mesh) -> Self {
        Self {
            vertices: mesh.vertices.clone(),
            hollows: mesh.hollows.iter().copied().map(u8::from).collect(),
            uvs: mesh.uvs.clone(),
            second_uvs: mesh.second_uvs.clone(),
            colors: mesh.colors.clone(),
            indices: mesh.indices.clone(),
            levels: mesh.levels,
            areas: mesh.areas,
            morph_targets: mesh.morphs.target_count(),
            morph_starts: mesh.morphs.starts().into(),
            morph_deltas: mesh.morphs.deltas().into(),
            source_joints: mesh.source_joints.clone(),
            metres_per_unit: mesh.metres_per_unit,
            has_tangents: mesh.has_tangents,
            is_wound_for_mirror: mesh.is_wound_for_mirror,
        }
    }

    /// The model holds the sums of vertices, triangles and deltas to the limits.
    pub(crate) fn build(self, name: &str, limits: &Limits) -> Result<Mesh, AssetError> {
        AssetError::check_limit(name, "joints", self.source_joints.len(), limits.joints.min(MAX_JOINTS))?;
        AssetError::check_limit(name, "morph targets", self.morph_targets, limits.morph_targets)?;
        let require = |holds: bool, what: &str| {
            holds.then_some(()).ok_or_else(|| AssetError::invalid(name, format!("a mesh has unsound {what}")))
        };
        require(self.vertices.iter().all(|vertex| self.is_sound(vertex)), "vertices")?;
        require(self.has_sound_streams(), "colours, texture coordinates or areas")?;
        require(self.has_sound_levels(), "triangles")?;
        require(self.has_sound_morphs(), "morph targets")?;
        let joint_boxes = joint_boxes(&self.vertices, self.source_joints.len());
        require(joint_boxes.iter().all(|[low, _]| low.is_finite()), "joints")?;
        Ok(Mesh {
            id: self.id(),
            morphs: Morphs::new(self.morph_targets, self.deltas_by_vertex()),
            hollows: self.hollows.iter().map(|&hollow| hollow != 0).collect(),
            vertices: self.vertices,
            uvs: self.uvs,
            second_uvs: self.second_uvs,
            colors: self.colors,
            indices: self.indices,
            levels: self.levels,
            areas: self.areas,
            source_joints: self.source_joints,
            joint_boxes,
            metres_per_unit: self.metres_per_unit,
            has_tangents: self.has_tangents,
            is_wound_for_mirror: self.is_wound_for_mirror,
            inside_out: Default::default(),
        })
    }

    fn is_sound(&self, vertex: &MeshVertex) -> bool {
        let count = vertex.influence_count();
        let (used, unused) = vertex.joints.split_at(count);
        vertex.position.into_iter().all(is_coordinate)
            && vertex.weights[..count].iter().copied().map(u32::from).sum::<u32>() == u32::from(MeshVertex::FULL_WEIGHT)
            && vertex.weights[count..].iter().all(|&weight| weight == 0)
            && used.is_sorted_by(|a, b| a < b)
            && used.iter().all(|&joint| usize::from(joint) < self.source_joints.len())
            && unused.iter().all(|&joint| joint == 0)
            && vertex.normal >> 30 == 0
            && if self.has_tangents { vertex.tangent >> 30 & 1 == 1 } else { vertex.tangent == 0 }
    }

    fn has_sound_streams(&self) -> bool {
        let count = self.vertices.len();
        let mut numbers =
            self.uvs.iter().chain(&self.second_uvs).flatten().chain(self.areas.iter().flat_map(|it| &it.0));
        [self.hollows.len(), self.uvs.len()] == [count; 2]
            && [self.second_uvs.len(), self.colors.len()].iter().all(|&len| len == 0 || len == count)
            && numbers.all(|number| number.is_finite())
            && (0.0..f32::INFINITY).contains(&self.metres_per_unit)
    }

    fn has_sound_levels(&self) -> bool {
        let full = self.levels[0];
        let is_sound = |&Level { vertex_count, first_index, index_count }: &Level| {
            let indices = self.indices.get(first_index as usize..).and_then(|it| it.get(..index_count as usize));
            first_index.is_multiple_of(3)
                && index_count.is_multiple_of(3)
                && index_count <= full.index_count
                && indices.is_some_and(|indices| indices.iter().max().is_none_or(|&last| last < vertex_count))
        };
        full.vertex_count as usize == self.vertices.len()
            && self.levels.is_sorted_by(|finer, coarser| finer.vertex_count >= coarser.vertex_count)
            && self.levels.iter().all(is_sound)
            && self.indices.len().is_multiple_of(3)
            && self.indices.len() / self.levels.len() <= full.index_count as usize
            && self.indices.iter().max().is_none_or(|&last| last < full.vertex_count)
    }

    fn has_sound_morphs(&self) -> bool {
        let (starts, deltas) = (&self.morph_starts, &self.morph_deltas);
        let is_sound = |delta: &MorphDelta| {
            (delta.target as usize) < self.morph_targets
                && delta.position.into_iter().all(is_coordinate)
                && (self.has_tangents || delta.tangent == [0; 3])
        };
        starts.len() == if self.morph_targets == 0 { 0 } else { self.vertices.len() + 1 }
            && starts.is_sorted()
            && starts.last().map_or(0, |&end| end as usize) == deltas.len()
            && deltas.iter().all(is_sound)
            && self.deltas_by_vertex().all(|own| own.is_sorted_by(|a, b| a.target < b.target))
    }

    fn deltas_by_vertex(&self) -> impl Iterator<Item = &[MorphDelta]> {
        self.morph_starts.windows(2).map(|ends| &self.morph_deltas[ends[0] as usize..ends[1] as usize])
    }

    /// It covers what a builder derives too, since here that may be anything.
    fn id(&self) -> AssetId {
        let mut hasher = IdHasher::new("prepared mesh");
        hasher.slice(&self.vertices).slice(&self.hollows).slice(&self.uvs).slice(&self.second_uvs).slice(&self.colors);
        hasher.slice(&self.indices).value(self.levels.map(|it| [it.vertex_count, it.first_index, it.index_count]));
        hasher.value(self.morph_targets as u64).slice(&self.morph_starts).slice(&self.morph_deltas);
        hasher.value(self.areas.map(|area| area.0)).slice(&self.source_joints).value(self.metres_per_unit);
        hasher.value([self.has_tangents, self.is_wound_for_mirror].map(u8::from)).finish()
    }
}

fn is_coordinate(value: f32) -> bool {
    value.abs() <= LARGEST_COORDINATE && snap_coordinate(value).to_bits() == value.to_bits()
}
