//! A model as plain data, with its skeleton, meshes, clips and textures by number.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Model, ModelPart};
use crate::animation::SpringSettings;
use crate::asset::expression::Expression;
use crate::asset::first_person::FirstPerson;
use crate::asset::licence::Licence;
use crate::asset::look_at::LookAt;
use crate::asset::mesh::Mesh;
use crate::asset::morph_names::MorphNames;
use crate::asset::shelves::Shelves;
use crate::asset::stored_material::PreparedMaterial;
use crate::base::{AssetError, JointMatrix, Limits, printable};

#[derive(Serialize, Deserialize)]
pub(crate) struct PreparedModel {
    name: String,
    skeleton: usize,
    parts: Vec<PreparedPart>,
    clips: Vec<usize>,
    springs: Vec<(String, SpringSettings)>,
    licence: Option<Licence>,
    expressions: Vec<Expression>,
    look_at: Option<LookAt>,
    warnings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct PreparedPart {
    name: String,
    mesh: usize,
    material: PreparedMaterial,
    joints: Vec<(usize, JointMatrix)>,
    /// Their owner, and each one's name and weight.
    morphs: Option<(String, Vec<(String, f32)>)>,
    first_person: FirstPerson,
}

impl PreparedModel {
    pub(in crate::asset) fn new(model: &Model, shelves: &mut Shelves, reword: &dyn Fn(&str) -> String) -> Self {
        Self {
            name: reword(&model.name),
            skeleton: shelves.skeleton(&model.skeleton),
            parts: model.parts.iter().map(|part| PreparedPart::new(part, shelves)).collect(),
            clips: model.clips.iter().map(|clip| shelves.clip(clip)).collect(),
            springs: model.springs.clone(),
            licence: model.licence.clone(),
            expressions: model.expressions.clone(),
            look_at: model.look_at.clone(),
            warnings: model.warnings.iter().map(|warning| reword(warning)).collect(),
        }
    }

    pub(in crate::asset) fn build(self, shelves: &Shelves, limits: &Limits) -> Result<Model, AssetError> {
        let Self { name, skeleton, parts, clips, springs, licence, expressions, look_at, warnings } = self;
        AssetError::check_limit(&name, "parts", parts.len(), limits.parts)?;
        let meshes = parts.iter().map(|part| shelves.meshes.get(part.mesh, &name)).collect::<Result<Vec<_>, _>>()?;
        let total = |count: fn(&Mesh) -> usize| meshes.iter().map(|mesh| count(mesh)).sum();
        // Corners at one point get vertices of their own where their tangents differ.
        let most_vertices = limits.vertices.max(limits.triangles.saturating_mul(3));
        AssetError::check_limit(&name, "vertices", total(|it| it.vertices().len()), most_vertices)?;
        AssetError::check_limit(&name, "triangles", total(|it| it.triangles(0).len()), limits.triangles)?;
        let most_deltas = limits.morph_deltas.saturating_mul(DELTAS_OF_SPLIT_VERTICES);
        AssetError::check_limit(&name, "morph deltas", total(|it| it.morphs().deltas().len()), most_deltas)?;
        let skeleton = shelves.skeletons.get(skeleton, &name)?;
        let parts = parts.into_iter().zip(meshes).map(|(part, mesh)| part.build(&name, mesh, skeleton.len(), shelves));
        Model {
            id: skeleton.id(),
            parts: parts.collect::<Result<_, _>>()?,
            clips: clips.into_iter().map(|clip| shelves.clips.get(clip, &name)).collect::<Result<_, _>>()?,
            warnings: warnings.iter().map(|warning| printable(warning)).collect(),
            name,
            skeleton,
            springs,
            licence,
            expressions,
            look_at,
        }
        .checked(limits)
    }
}

/// A file is held to the limit before its vertices are split, each with its deltas.
const DELTAS_OF_SPLIT_VERTICES: usize = 6;

impl PreparedPart {
    fn new(part: &ModelPart, shelves: &mut Shelves) -> Self {
        let targets = |it: &MorphNames| it.names().iter().cloned().zip(it.weights().iter().copied()).collect();
        Self {
            name: part.name.clone(),
            mesh: shelves.mesh(&part.whole_mesh),
            material: PreparedMaterial::new(&part.material, shelves),
            joints: part.joints.clone(),
            morphs: part.morphs.as_ref().map(|morphs| (morphs.owner().into(), targets(morphs))),
            first_person: part.first_person,
        }
    }

    fn build(
        self,
        model: &str,
        mesh: Arc<Mesh>,
        joint_count: usize,
        shelves: &Shelves,
    ) -> Result<ModelPart, AssetError> {
        let is_sound =
            |(joint, matrix): &(usize, JointMatrix)| *joint < joint_count && matrix.0.iter().all(|it| it.is_finite());
        if self.joints.len() != mesh.source_joints().len() || !self.joints.iter().all(is_sound) {
            return Err(AssetError::invalid(model, format!("{}: its joints do not match its mesh", self.name)));
        }
        let material = self.material.build(model, shelves)?.into();
        let morphs = self.morphs.map(|(owner, targets)| MorphNames::new(owner, targets).into());
        Ok(ModelPart { morphs, ..ModelPart::new(self.name, mesh, material, self.joints, self.first_person) })
    }
}
