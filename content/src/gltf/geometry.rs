//! The vertices and triangles of one primitive.

use throng_core::{AssetError, MeshBuilder};

use super::accessor::{floats, integers, normalise};
use super::document::Document;
use super::draco::DracoMesh;
use super::morphs;
use super::schema::{Primitive, Shape};

/// Sets of four joints and weights that a vertex may have. Only the strongest four influences are kept in the end.
const MOST_INFLUENCE_SETS: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Topology {
    List,
    Strip,
    Fan,
}

impl Topology {
    /// `None` for points and lines.
    pub(super) fn of(document: &Document, primitive: &Primitive) -> Result<Option<Self>, AssetError> {
        match primitive.mode.unwrap_or(4) {
            0..=3 => Ok(None),
            4 => Ok(Some(Self::List)),
            5 => Ok(Some(Self::Strip)),
            6 => Ok(Some(Self::Fan)),
            mode => Err(document.invalid(format!("a primitive has the unknown mode {mode}"))),
        }
    }

    fn triangle_count(self, corners: usize) -> usize {
        match self {
            Self::List => corners.div_ceil(3),
            Self::Strip | Self::Fan => corners.saturating_sub(2),
        }
    }

    fn to_list(self, corners: Vec<u32>) -> Vec<u32> {
        let windows = corners.array_windows();
        match self {
            Self::List => corners,
            Self::Strip => windows
                .enumerate()
                .flat_map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] })
                .collect(),
            Self::Fan => windows.flat_map(|&[_, b, c]| [b, c, corners[0]]).collect(),
        }
    }
}

/// Which of a primitive's optional attributes are of use.
pub(super) struct Wanted {
    pub uv_set: u32,
    pub influences: bool,
    pub colors: bool,
    pub second_uv_set: Option<usize>,
}

pub(super) fn read(
    document: &Document,
    name: &str,
    primitive: &Primitive,
    topology: Topology,
    wanted: &Wanted,
) -> Result<MeshBuilder, AssetError> {
    let reader = Reader::new(document, primitive)?;
    let indices = reader.indices(topology)?;
    let mesh = MeshBuilder::new(name, reader.attribute("POSITION")?.unwrap_or_default());
    let mut mesh = morphs::add_targets(document, primitive, mesh, reader.vertex_count, &indices)?.indices(indices);
    if let Some(normals) = reader.attribute("NORMAL")? {
        mesh = mesh.normals(normals);
        // The specification has tangents ignored when there are no normals.
        if let Some(tangents) = reader.attribute("TANGENT")? {
            mesh = mesh.tangents(tangents);
        }
    } else {
        mesh = mesh.flat_normals();
    }
    if let Some(uvs) = reader.attribute(&format!("TEXCOORD_{}", wanted.uv_set))? {
        mesh = mesh.uvs(uvs);
    }
    if let Some(set) = wanted.second_uv_set
        && let Some(uvs) = reader.attribute(&format!("TEXCOORD_{set}"))?
    {
        mesh = mesh.second_uvs(uvs);
    }
    if wanted.colors
        && let Some(colors) = reader.colors()?
    {
        mesh = mesh.colors(colors);
    }
    if wanted.influences {
        mesh = reader.add_influences(mesh)?;
    }
    Ok(mesh)
}

struct Reader<'a> {
    document: &'a Document<'a>,
    primitive: &'a Primitive,
    draco: Option<DracoMesh<'a>>,
    vertex_count: usize,
}

impl<'a> Reader<'a> {
    fn new(document: &'a Document<'a>, primitive: &'a Primitive) -> Result<Self, AssetError> {
        let draco =
            primitive.extensions.draco.as_ref().map(|packing| DracoMesh::decode(document, packing)).transpose()?;
        let vertex_count = match (&draco, primitive.attributes.get("POSITION")) {
            (Some(draco), _) => draco.vertex_count(),
            (None, Some(&positions)) => document.accessor(positions)?.count,
            (None, None) => 0,
        };
        document.budget.vertices.spend(vertex_count)?;
        Ok(Self { document, primitive, draco, vertex_count })
    }

    fn indices(&self, topology: Topology) -> Result<Vec<u32>, AssetError> {
        let triangles = &self.document.budget.triangles;
        if let Some(draco) = &self.draco {
            triangles.spend(draco.triangle_count())?;
            return Ok(draco.indices());
        }
        let corners = match self.primitive.indices {
            Some(accessor) => {
                triangles.spend(topology.triangle_count(self.document.accessor(accessor)?.count))?;
                integers(self.document, accessor)?
            }
            None => {
                triangles.spend(topology.triangle_count(self.vertex_count))?;
                (0..).take(self.vertex_count).collect()
            }
        };
        Ok(topology.to_list(corners))
    }

    fn attribute<const N: usize>(&self, semantic: &str) -> Result<Option<Vec<[f32; N]>>, AssetError> {
        let Some(&index) = self.primitive.attributes.get(semantic) else { return Ok(None) };
        let accessor = self.document.accessor(index)?;
        if let Some(draco) = &self.draco
            && let Some(mut values) = draco.attribute(self.document, semantic)?
        {
            normalise(accessor, values.as_flattened_mut());
            return Ok(Some(values));
        }
        if accessor.count != self.vertex_count {
            let cause = format!("{semantic} has {} values for {} vertices", accessor.count, self.vertex_count);
            return Err(self.document.invalid(cause));
        }
        floats(self.document, index).map(Some)
    }

    fn colors(&self) -> Result<Option<Vec<[f32; 4]>>, AssetError> {
        let Some(&index) = self.primitive.attributes.get("COLOR_0") else { return Ok(None) };
        if self.document.accessor(index)?.shape == Shape::Vec4 {
            return self.attribute("COLOR_0");
        }
        Ok(self.attribute("COLOR_0")?.map(|colors| colors.into_iter().map(|[r, g, b]| [r, g, b, 1.0]).collect()))
    }

    fn add_influences(&self, mesh: MeshBuilder) -> Result<MeshBuilder, AssetError> {
        let sets = (0..).take_while(|set| self.primitive.attributes.contains_key(&format!("JOINTS_{set}"))).count();
        AssetError::check_limit(self.document.name, "influences on a vertex", sets * 4, MOST_INFLUENCE_SETS * 4)?;
        let mut joints = vec![[0; 4]; self.vertex_count * sets];
        let mut weights = vec![[0.0; 4]; self.vertex_count * sets];
        for set in 0..sets {
            let read = |kind: &str| self.attribute::<4>(&format!("{kind}_{set}"));
            let (Some(set_joints), Some(set_weights)) = (read("JOINTS")?, read("WEIGHTS")?) else {
                return Err(self.document.invalid(format!("JOINTS_{set} comes without WEIGHTS_{set}")));
            };
            // Floats hold every valid joint number exactly, and some exporters store them so.
            if set_joints.as_flattened().iter().any(|&joint| f32::from(joint as u16) != joint) {
                return Err(self.document.invalid(format!("JOINTS_{set} holds something other than joint numbers")));
            }
            for (vertex, (four_joints, four_weights)) in set_joints.into_iter().zip(set_weights).enumerate() {
                joints[vertex * sets + set] = four_joints.map(|joint| joint as u16);
                weights[vertex * sets + set] = four_weights;
            }
        }
        Ok(mesh.influences(sets * 4, joints.into_flattened(), weights.into_flattened()))
    }
}
