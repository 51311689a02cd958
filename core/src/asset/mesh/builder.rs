//! Validates raw mesh data and prepares it.

use foldhash::HashMap;
use glam::Vec3;

use super::area::Area;
use super::influences::{Influences, Repairs};
use super::levels::{self, RestPose, Welded};
use super::prepared::Mesh;
use super::surface;
use super::vertex::{LARGEST_COORDINATE, MeshVertex, pack_direction, pack_tangent, snap_coordinate};
use crate::base::{AssetError, IdHasher, Limits, MAX_JOINTS};

/// Raw data for a [`Mesh`]. Only positions are required.
///
/// Building mends what artists really produce, refuses the rest, welds equal vertices, drops those that no triangle
/// uses, and makes the levels of detail. The vertices of the result are in an order of its own.
#[derive(Clone, Debug)]
#[must_use]
pub struct MeshBuilder {
    name: String,
    positions: Vec<[f32; 3]>,
    normals: Option<Vec<[f32; 3]>>,
    tangents: Option<Vec<[f32; 4]>>,
    uvs: Option<Vec<[f32; 2]>>,
    indices: Option<Vec<u32>>,
    influences: Option<RawInfluences>,
    needs_tangents: bool,
}

#[derive(Clone, Debug)]
struct RawInfluences {
    per_vertex: usize,
    joints: Vec<u16>,
    weights: Vec<f32>,
}

impl MeshBuilder {
    /// Starts a mesh. The name appears in errors and warnings.
    pub fn new(name: impl Into<String>, positions: Vec<[f32; 3]>) -> Self {
        Self {
            name: name.into(),
            positions,
            normals: None,
            tangents: None,
            uvs: None,
            indices: None,
            influences: None,
            needs_tangents: false,
        }
    }

    /// One normal a vertex. Without them, smooth normals are generated.
    pub fn normals(self, normals: Vec<[f32; 3]>) -> Self {
        Self { normals: Some(normals), ..self }
    }

    /// One tangent a vertex, with the handedness, 1 or −1, last.
    pub fn tangents(self, tangents: Vec<[f32; 4]>) -> Self {
        Self { tangents: Some(tangents), ..self }
    }

    /// One pair of texture coordinates a vertex, with V running down the image.
    pub fn uvs(self, uvs: Vec<[f32; 2]>) -> Self {
        Self { uvs: Some(uvs), ..self }
    }

    /// Three indices a triangle, counter-clockwise. Without them, every three vertices are a triangle.
    pub fn indices(self, indices: Vec<u32>) -> Self {
        Self { indices: Some(indices), ..self }
    }

    /// `per_vertex` joints and weights for each vertex. Without them, the whole mesh follows joint 0.
    pub fn influences(self, per_vertex: usize, joints: Vec<u16>, weights: Vec<f32>) -> Self {
        Self { influences: Some(RawInfluences { per_vertex, joints, weights }), ..self }
    }

    /// Builds a mesh that belongs to no model, taking its units for metres. Repairs are added to `warnings`.
    pub fn build(self, limits: &Limits, warnings: &mut Vec<String>) -> Result<Mesh, AssetError> {
        self.build_on(None, limits, warnings)
    }

    pub(crate) fn needs_tangents(self, needs_tangents: bool) -> Self {
        Self { needs_tangents, ..self }
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.positions.len()
    }

    pub(crate) fn triangle_count(&self) -> usize {
        self.indices.as_ref().map_or(self.positions.len(), Vec::len) / 3
    }

    /// `rest` has an entry for each joint that the influences may name.
    pub(crate) fn build_on(
        mut self,
        rest: Option<&[RestPose]>,
        limits: &Limits,
        warnings: &mut Vec<String>,
    ) -> Result<Mesh, AssetError> {
        self.validate(limits)?;
        self.positions.as_flattened_mut().iter_mut().for_each(|value| *value = snap_coordinate(*value));
        let indices = self.indices.take().unwrap_or_else(|| (0..self.positions.len() as u32).collect());

        let influences = self.mended_influences(warnings);
        let source_joints = self.used_joints(&influences, &indices, rest.map(<[_]>::len), limits)?;
        let unit = RestPose { origin: Vec3::ZERO, metres_per_unit: 1.0, mirrored: false };
        let rest: Vec<_> = source_joints.iter().map(|&joint| rest.map_or(unit, |all| all[joint as usize])).collect();

        let normals = self.mended_normals(&indices, warnings);
        let has_tangents = self.tangents.is_some() || self.needs_tangents;
        let is_tangled = super::points::is_tangled(&self.positions, &indices);
        if is_tangled {
            warnings.push(format!("{}: very many triangles meet at the same points; it is not simplified", self.name));
            if self.needs_tangents {
                // Zeros stand for any direction along the surface.
                self.tangents.get_or_insert_with(|| vec![[0.0; 4]; self.positions.len()]);
            }
        }
        let welded = weld(self.corners(&indices, &normals, &influences, &source_joints));
        Ok(finish(welded, source_joints, &rest, has_tangents, is_tangled))
    }

    fn validate(&self, limits: &Limits) -> Result<(), AssetError> {
        let count = self.positions.len();
        AssetError::check_limit(&self.name, "vertices", count, limits.vertices)?;
        AssetError::check_limit(&self.name, "triangles", self.triangle_count(), limits.triangles)?;
        self.check_attribute("positions", self.positions.as_flattened(), 3)?;
        if self.positions.as_flattened().iter().any(|value| value.abs() > LARGEST_COORDINATE) {
            return Err(self.invalid(format!("a position is beyond ±{LARGEST_COORDINATE}")));
        }
        if let Some(normals) = &self.normals {
            self.check_attribute("normals", normals.as_flattened(), 3)?;
        }
        if let Some(tangents) = &self.tangents {
            self.check_attribute("tangents", tangents.as_flattened(), 4)?;
        }
        if let Some(uvs) = &self.uvs {
            self.check_attribute("texture coordinates", uvs.as_flattened(), 2)?;
        }
        if let Some(raw) = &self.influences {
            self.check_attribute("weights", &raw.weights, raw.per_vertex)?;
            if raw.per_vertex == 0 || raw.joints.len() != raw.weights.len() {
                return Err(self.invalid("each vertex needs as many joints as weights, and at least one"));
            }
        }
        let corners = self.indices.as_ref().map_or(count, Vec::len);
        if !corners.is_multiple_of(3) {
            return Err(self.invalid(format!("{corners} corners do not make whole triangles")));
        }
        match self.indices.iter().flatten().find(|&&index| index as usize >= count) {
            Some(index) => Err(self.invalid(format!("index {index} is past the last of {count} vertices"))),
            None => Ok(()),
        }
    }

    fn check_attribute(&self, what: &str, values: &[f32], per_vertex: usize) -> Result<(), AssetError> {
        let count = self.positions.len();
        if count.checked_mul(per_vertex) != Some(values.len()) {
            return Err(self.invalid(format!("the number of {what} does not match the {count} vertices")));
        }
        if !values.iter().all(|value| value.is_finite()) {
            return Err(self.invalid(format!("the {what} hold NaN or infinity")));
        }
        Ok(())
    }

    fn invalid(&self, cause: impl AsRef<str>) -> AssetError {
        AssetError::invalid(&self.name, cause)
    }

    fn mended_influences(&self, warnings: &mut Vec<String>) -> Vec<Influences> {
        let Some(raw) = &self.influences else {
            return vec![Influences::rigid(0); self.positions.len()];
        };
        let mut repairs = Repairs::default();
        let influences = (raw.joints.chunks(raw.per_vertex).zip(raw.weights.chunks(raw.per_vertex)))
            .map(|(joints, weights)| Influences::mend(joints, weights, &mut repairs))
            .collect();
        warnings.extend(repairs.warnings().map(|warning| format!("{}: {warning}", self.name)));
        influences
    }

    /// The joints that move a triangle, rising.
    fn used_joints(
        &self,
        influences: &[Influences],
        indices: &[u32],
        available: Option<usize>,
        limits: &Limits,
    ) -> Result<Vec<u16>, AssetError> {
        let used: foldhash::HashSet<u16> =
            indices.iter().flat_map(|&vertex| influences[vertex as usize].used_joints()).collect();
        let mut joints: Vec<u16> = used.into_iter().collect();
        joints.sort_unstable();
        AssetError::check_limit(&self.name, "joints", joints.len(), limits.joints.min(MAX_JOINTS))?;
        match (joints.last(), available) {
            (Some(&joint), Some(count)) if usize::from(joint) >= count => {
                Err(self.invalid(format!("a vertex follows joint {joint}, but there are only {count}")))
            }
            _ => Ok(joints),
        }
    }

    fn mended_normals(&self, indices: &[u32], warnings: &mut Vec<String>) -> Vec<Vec3> {
        let Some(given) = &self.normals else {
            return surface::smooth_normals(&self.positions, indices);
        };
        let off = given.iter().filter(|&&normal| (Vec3::from(normal).length() - 1.0).abs() > 0.02).count();
        if off > 0 {
            warnings.push(format!("{}: {off} normals are not of unit length; they were mended", self.name));
        }
        let generated = std::cell::LazyCell::new(|| surface::smooth_normals(&self.positions, indices));
        (0..given.len())
            .map(|vertex| Vec3::from(given[vertex]).try_normalize().unwrap_or_else(|| generated[vertex]))
            .collect()
    }

    /// The finished vertex and texture coordinates at each corner of each triangle.
    fn corners(
        &self,
        indices: &[u32],
        normals: &[Vec3],
        influences: &[Influences],
        source_joints: &[u16],
    ) -> impl Iterator<Item = (MeshVertex, [f32; 2])> {
        let uvs = self.uvs.clone().unwrap_or_else(|| vec![[0.0; 2]; self.positions.len()]);
        let generated = (self.needs_tangents && self.tangents.is_none())
            .then(|| surface::corner_tangents(&self.positions, normals, &uvs, indices));
        indices.iter().enumerate().map(move |(corner, &vertex)| {
            let vertex = vertex as usize;
            let (normal, Influences { joints, weights }) = (normals[vertex], influences[vertex]);
            let tangent = self.tangents.as_ref().map(|all| all[vertex]).or(generated.as_ref().map(|all| all[corner]));
            let tangent = tangent.map_or(0, |[x, y, z, handedness]| {
                let unit = Vec3::new(x, y, z).try_normalize().unwrap_or_else(|| normal.any_orthonormal_vector());
                pack_tangent(unit, handedness)
            });
            let joints = joints.map(|joint| source_joints.binary_search(&joint).unwrap_or(0) as u8);
            let normal = pack_direction(normal);
            (MeshVertex { position: self.positions[vertex], normal, weights, joints, tangent }, uvs[vertex])
        })
    }
}

fn weld(corners: impl Iterator<Item = (MeshVertex, [f32; 2])>) -> Welded {
    let (mut vertices, mut uvs) = (Vec::new(), Vec::new());
    let mut numbers: HashMap<([u32; 8], [u32; 2]), u32> = HashMap::default();
    let indices = corners
        .map(|(vertex, uv)| {
            *numbers.entry((bytemuck::cast(vertex), bytemuck::cast(uv))).or_insert_with(|| {
                vertices.push(vertex);
                uvs.push(uv);
                vertices.len() as u32 - 1
            })
        })
        .collect();
    Welded { vertices, uvs, indices }
}

fn finish(
    mut welded: Welded,
    source_joints: Vec<u16>,
    rest: &[RestPose],
    has_tangents: bool,
    is_tangled: bool,
) -> Mesh {
    if rest.iter().all(|joint| joint.mirrored) {
        // glTF turns the winding round under a mirroring transform.
        welded.indices.chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
    }
    let (Welded { vertices, uvs, indices }, levels) = levels::generate(welded, rest, is_tangled);

    let mut joint_boxes = vec![[Vec3::INFINITY, Vec3::NEG_INFINITY]; source_joints.len()];
    for vertex in &vertices {
        for &joint in &vertex.joints[..vertex.influence_count()] {
            let [low, high] = &mut joint_boxes[usize::from(joint)];
            (*low, *high) = (low.min(vertex.position.into()), high.max(vertex.position.into()));
        }
    }
    let metres = rest.iter().map(|joint| joint.metres_per_unit).fold(0.0, f32::max);
    let areas = levels.map(|level| {
        let triangles = &indices[level.first_index as usize..][..level.index_count as usize];
        Area::of(&vertices, bytemuck::cast_slice(triangles), metres)
    });
    let mut hasher = IdHasher::new("mesh");
    hasher.slice(&vertices).slice(&uvs).slice(&indices).slice(&source_joints);
    for level in &levels {
        hasher.value([level.vertex_count, level.first_index, level.index_count]);
    }
    Mesh { id: hasher.finish(), vertices, uvs, indices, levels, areas, source_joints, joint_boxes, has_tangents }
}
