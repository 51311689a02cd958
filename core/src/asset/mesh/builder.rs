//! Validates raw mesh data and prepares it.

use foldhash::HashMap;
use glam::{DMat3, Vec3};

use super::area::Area;
use super::hollows::hollows;
use super::influences::{Influences, Repairs};
use super::levels::{self, RestPose, Welded};
use super::prepared::Mesh;
use super::streams::{Streams, gather};
use super::surface;
use super::vertex::joint_boxes;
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
    streams: Streams,
    /// What was wrong with the first stream that could not be taken.
    fault: Option<&'static str>,
    is_flat: bool,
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
            streams: Streams::default(),
            fault: None,
            is_flat: false,
            needs_tangents: false,
        }
    }

    /// One normal a vertex. Without them, smooth normals are generated.
    pub fn normals(self, normals: Vec<[f32; 3]>) -> Self {
        Self { normals: Some(normals), ..self }
    }

    /// Gives each triangle its own normal, in place of any others.
    ///
    /// Every corner then counts as a vertex. If that is past the limits, the normals are smooth, with a warning.
    pub fn flat_normals(self) -> Self {
        Self { is_flat: true, ..self }
    }

    /// One tangent a vertex, with the handedness, 1 or −1, last.
    pub fn tangents(self, tangents: Vec<[f32; 4]>) -> Self {
        Self { tangents: Some(tangents), ..self }
    }

    /// One pair of texture coordinates a vertex, with V running down the image.
    pub fn uvs(self, uvs: Vec<[f32; 2]>) -> Self {
        Self { uvs: Some(uvs), ..self }
    }

    /// A second pair of texture coordinates a vertex.
    pub fn second_uvs(mut self, uvs: Vec<[f32; 2]>) -> Self {
        if uvs.len() == self.positions.len() && uvs.as_flattened().iter().all(|value| value.is_finite()) {
            self.streams.second_uvs = uvs;
        } else {
            self.fault.get_or_insert("the second texture coordinates are not one finite pair a vertex");
        }
        self
    }

    /// One colour and alpha a vertex, in linear light. Values are clamped to between 0 and 1.
    pub fn colors(mut self, colors: Vec<[f32; 4]>) -> Self {
        if colors.len() == self.positions.len() && colors.as_flattened().iter().all(|value| value.is_finite()) {
            self.streams.set_colors(&colors);
        } else {
            self.fault.get_or_insert("the colours are not one finite colour a vertex");
        }
        self
    }

    /// Adds a morph target: what it adds to each vertex at a weight of one. Any of the lists may be empty.
    pub fn morph_target(mut self, positions: &[[f32; 3]], normals: &[[f32; 3]], tangents: &[[f32; 3]]) -> Self {
        let (count, lists) = (self.positions.len(), [positions, normals, tangents]);
        if lists.iter().any(|list| !list.is_empty() && list.len() != count) {
            self.fault.get_or_insert("a morph target does not have one delta a vertex");
        } else if positions.as_flattened().iter().all(|value| value.abs() <= LARGEST_COORDINATE) {
            self.streams.add_target(count, lists);
        } else {
            self.fault.get_or_insert("a morph target's positions hold NaN or a number beyond ±1048576");
        }
        self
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

    /// The vertices and morph deltas that it takes with flat normals, if it asks for them, and else as it is.
    pub(crate) fn flat_counts(&self) -> [usize; 2] {
        match &self.indices {
            Some(indices) if self.is_flat => [indices.len(), self.streams.flat_delta_count(indices)],
            _ => [self.positions.len(), self.delta_count() * if self.is_flat { 3 } else { 1 }],
        }
    }

    /// For a mesh whose flat normals would be past the limits.
    pub(crate) fn give_up_flat_normals(&mut self, warnings: &mut Vec<String>) {
        if self.is_flat && self.flat_counts() != [self.vertex_count(), self.delta_count()] {
            self.is_flat = false;
            warnings.push(format!("{}: flat normals would take too many vertices; smooth ones were made", self.name));
        }
    }

    pub(crate) fn delta_count(&self) -> usize {
        self.streams.delta_count()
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
        let [vertices, deltas] = self.flat_counts();
        if vertices > limits.vertices || deltas > limits.morph_deltas {
            self.give_up_flat_normals(warnings);
        }
        let mut indices = self.indices.take().unwrap_or_else(|| (0..self.positions.len() as u32).collect());

        let mut influences = self.mended_influences(warnings);
        if self.is_flat {
            influences = gather(&influences, &indices);
            indices = self.flatten(&indices);
        }
        let source_joints = self.used_joints(&influences, &indices, rest.map(<[_]>::len), limits)?;
        let unit = RestPose { origin: Vec3::ZERO, metres_per_unit: 1.0, mirrored: false, matrix: DMat3::IDENTITY };
        let rest: Vec<_> = source_joints.iter().map(|&joint| rest.map_or(unit, |all| all[joint as usize])).collect();

        let normals = self.mended_normals(&indices, warnings);
        let has_tangents = self.tangents.is_some() || self.needs_tangents;
        let is_tangled = super::points::is_tangled(&self.positions, &indices);
        if is_tangled {
            warnings.push(format!("{}: very many triangles meet at the same points; it is not simplified", self.name));
        }
        let tangents = self.corner_tangents(&indices, &normals, is_tangled, warnings);
        let normals = self.countering_tilt(normals, &influences, &source_joints, &rest);
        self.streams.prune(&indices, has_tangents);
        let corners = self.corners(&indices, &normals, &tangents, &influences, &source_joints);
        let welded = weld(corners, &indices, &self.streams.first_alike(self.positions.len()));
        Ok(finish(welded, &self.streams, source_joints, &rest, has_tangents, is_tangled))
    }

    /// Gives each corner its own vertex, with its triangle's normal. Returns the new indices.
    fn flatten(&mut self, indices: &[u32]) -> Vec<u32> {
        self.positions = gather(&self.positions, indices);
        self.uvs = self.uvs.take().map(|uvs| gather(&uvs, indices));
        self.tangents = self.tangents.take().map(|tangents| gather(&tangents, indices));
        self.streams.flatten(indices, &self.positions);
        let normal = |corners: &[[f32; 3]; 3]| surface::face_normal(corners.map(Vec3::from)).unwrap_or(Vec3::Y);
        self.normals = Some(self.positions.as_chunks().0.iter().flat_map(|it| [normal(it).to_array(); 3]).collect());
        (0..indices.len() as u32).collect()
    }

    /// Tilts normals against the uneven scale of their joints' saved pose.
    fn countering_tilt(
        &mut self,
        mut normals: Vec<Vec3>,
        influences: &[Influences],
        source_joints: &[u16],
        rest: &[RestPose],
    ) -> Vec<Vec3> {
        if rest.iter().all(|joint| surface::counter_tilt(joint.matrix).is_none()) {
            return normals;
        }
        for (vertex, (normal, Influences { joints, weights })) in normals.iter_mut().zip(influences).enumerate() {
            let of = |joint| source_joints.binary_search(joint).map_or(DMat3::ZERO, |at| rest[at].matrix);
            let blend = joints.iter().zip(weights).map(|(joint, &weight)| of(joint) * f64::from(weight)).sum();
            if let Some(matrix) = surface::counter_tilt(blend) {
                let matrix = matrix * (matrix * normal.as_dvec3()).length_recip();
                *normal = (matrix * normal.as_dvec3()).as_vec3();
                self.streams.transform_normals(vertex, matrix);
            }
        }
        normals
    }

    fn validate(&self, limits: &Limits) -> Result<(), AssetError> {
        let count = self.positions.len();
        AssetError::check_limit(&self.name, "vertices", count, limits.vertices)?;
        AssetError::check_limit(&self.name, "triangles", self.triangle_count(), limits.triangles)?;
        AssetError::check_limit(&self.name, "morph targets", self.streams.target_count, limits.morph_targets)?;
        AssetError::check_limit(&self.name, "morph deltas", self.delta_count(), limits.morph_deltas)?;
        if let Some(fault) = self.fault {
            return Err(self.invalid(fault));
        }
        self.check_attribute("positions", self.positions.as_flattened(), 3)?;
        if self.positions.as_flattened().iter().any(|value| value.abs() > LARGEST_COORDINATE) {
            return Err(self.invalid(format!("a position is beyond ±{LARGEST_COORDINATE}")));
        }
        if let Some(normals) = &self.normals {
            self.check_count("normals", normals.as_flattened(), 3)?;
        }
        if let Some(tangents) = &self.tangents {
            self.check_count("tangents", tangents.as_flattened(), 4)?;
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

    fn check_count(&self, what: &str, values: &[f32], per_vertex: usize) -> Result<(), AssetError> {
        let count = self.positions.len();
        if count.checked_mul(per_vertex) != Some(values.len()) {
            return Err(self.invalid(format!("the number of {what} does not match the {count} vertices")));
        }
        Ok(())
    }

    fn check_attribute(&self, what: &str, values: &[f32], per_vertex: usize) -> Result<(), AssetError> {
        self.check_count(what, values, per_vertex)?;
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
        let off = given.iter().filter(|&&normal| !(0.98..=1.02).contains(&Vec3::from(normal).length())).count();
        if off > 0 {
            warnings.push(format!("{}: {off} normals are not of unit length; they were mended", self.name));
        }
        let generated = std::cell::LazyCell::new(|| surface::smooth_normals(&self.positions, indices));
        (0..given.len())
            .map(|vertex| Vec3::from(given[vertex]).try_normalize().unwrap_or_else(|| generated[vertex]))
            .collect()
    }

    /// The packed tangent at each corner of each triangle. Empty if the mesh has none.
    fn corner_tangents(
        &self,
        indices: &[u32],
        normals: &[Vec3],
        is_tangled: bool,
        warnings: &mut Vec<String>,
    ) -> Vec<u32> {
        if self.tangents.is_none() && !self.needs_tangents {
            return Vec::new();
        }
        let is_sound = |tangent: &[f32; 4]| tangent.iter().all(|value| value.is_finite());
        let bad = self.tangents.iter().flatten().filter(|tangent| !is_sound(tangent)).count();
        if bad > 0 {
            warnings.push(format!("{}: {bad} tangents hold NaN or infinity; they were mended", self.name));
        }
        let generated = std::cell::LazyCell::new(|| {
            let uvs = self.uvs.clone().unwrap_or_else(|| vec![[0.0; 2]; self.positions.len()]);
            surface::corner_tangents(&self.positions, normals, &uvs, indices)
        });
        let at = |(corner, &vertex): (usize, &u32)| {
            let given = self.tangents.as_ref().map(|all| all[vertex as usize]).filter(is_sound);
            // Zeros stand for any direction along the surface.
            let [x, y, z, handedness] = given.unwrap_or_else(|| if is_tangled { [0.0; 4] } else { generated[corner] });
            let any = || normals[vertex as usize].any_orthonormal_vector();
            pack_tangent(Vec3::new(x, y, z).try_normalize().unwrap_or_else(any), handedness)
        };
        indices.iter().enumerate().map(at).collect()
    }

    /// The finished vertex and texture coordinates at each corner of each triangle.
    fn corners(
        &self,
        indices: &[u32],
        normals: &[Vec3],
        tangents: &[u32],
        influences: &[Influences],
        source_joints: &[u16],
    ) -> impl Iterator<Item = (MeshVertex, [f32; 2])> {
        indices.iter().enumerate().map(move |(corner, &vertex)| {
            let vertex = vertex as usize;
            let (normal, Influences { joints, weights }) = (normals[vertex], influences[vertex]);
            let tangent = tangents.get(corner).copied().unwrap_or(0);
            let uv = self.uvs.as_ref().map_or([0.0; 2], |uvs| uvs[vertex]);
            let joints = joints.map(|joint| source_joints.binary_search(&joint).unwrap_or(0) as u8);
            let normal = pack_direction(normal);
            (MeshVertex { position: self.positions[vertex], normal, weights, joints, tangent }, uv)
        })
    }
}

/// `first_alike` is that of the [`Streams`].
fn weld(corners: impl Iterator<Item = (MeshVertex, [f32; 2])>, indices: &[u32], first_alike: &[u32]) -> Welded {
    let (mut vertices, mut uvs, mut sources) = (Vec::new(), Vec::new(), Vec::new());
    let mut numbers: HashMap<([u32; 8], [u32; 2], u32), u32> = HashMap::default();
    let indices = corners
        .zip(indices)
        .map(|((vertex, uv), &index)| {
            let source = first_alike.get(index as usize).copied();
            *numbers.entry((bytemuck::cast(vertex), bytemuck::cast(uv), source.unwrap_or(0))).or_insert_with(|| {
                sources.extend(source);
                vertices.push(vertex);
                uvs.push(uv);
                vertices.len() as u32 - 1
            })
        })
        .collect();
    Welded { vertices, uvs, indices, sources }
}

fn finish(
    mut welded: Welded,
    streams: &Streams,
    source_joints: Vec<u16>,
    rest: &[RestPose],
    has_tangents: bool,
    is_tangled: bool,
) -> Mesh {
    let is_wound_for_mirror = rest.iter().all(|joint| joint.mirrored);
    if is_wound_for_mirror {
        // glTF turns the winding round under a mirroring transform.
        welded.indices.chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
    }
    let (Welded { vertices, uvs, indices, sources }, levels) = levels::generate(welded, streams, rest, is_tangled);
    let (colors, second_uvs) = (gather(&streams.colors, &sources), gather(&streams.second_uvs, &sources));
    let morphs = streams.morphs(&sources);

    let joint_boxes = joint_boxes(&vertices, source_joints.len());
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
    if !sources.is_empty() || morphs.target_count() > 0 {
        hasher.slice(&colors).slice(&second_uvs).slice(morphs.starts()).slice(morphs.deltas());
        hasher.value(morphs.target_count() as u64);
    }
    if is_wound_for_mirror {
        hasher.text("mirrored");
    }
    Mesh {
        id: hasher.finish(),
        hollows: hollows(
            &vertices,
            bytemuck::cast_slice(&indices[levels[0].first_index as usize..][..levels[0].index_count as usize]),
        ),
        vertices,
        uvs,
        second_uvs,
        colors,
        morphs,
        is_wound_for_mirror,
        inside_out: Default::default(),
        indices,
        levels,
        areas,
        source_joints,
        joint_boxes,
        metres_per_unit: metres,
        has_tangents,
    }
}
