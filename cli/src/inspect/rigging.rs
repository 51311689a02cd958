//! Compares a model's rig with the standard skeleton, and says what is wrong in plain words.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, bail};
use throng_content::{BuiltinSource, Importer};
use throng_core::glam::{Mat4, Vec3};
use throng_core::{Asset, AssetSource, BodyShape, MeshVertex, Model, ModelPart, Skeleton};

use crate::rig::STANDARD_PREFIX;
use crate::words::counted;

/// Further than this from the joint that moves it, a vertex is not where its maker meant it to be.
const FURTHEST_METRES: f32 = 2.5;

/// Decentraland's 62 joints, which the built-in bodies have in the standard order.
pub(super) struct Standard {
    joints: Vec<StandardJoint>,
    by_lower_case_name: HashMap<String, usize>,
}

struct StandardJoint {
    name: String,
    rest: Mat4,
}

impl Standard {
    pub(super) fn load(importer: &Importer) -> Result<Self> {
        let Asset::Model(body) = BuiltinSource::new(importer).load(&BodyShape::Male.urn(), BodyShape::Male)? else {
            bail!("the built-in body is not a model");
        };
        let skeleton = body.skeleton();
        let joints = rest_matrices(skeleton).into_iter().enumerate();
        let joints = joints.map(|(joint, rest)| StandardJoint { name: skeleton.name(joint).to_owned(), rest });
        let joints: Vec<_> = joints.filter(|joint| joint.name.to_lowercase().starts_with(STANDARD_PREFIX)).collect();
        let by_lower_case_name =
            joints.iter().enumerate().map(|(index, joint)| (joint.name.to_lowercase(), index)).collect();
        Ok(Self { joints, by_lower_case_name })
    }

    /// The standard joint that a name stands for, despite its case or a suffix such as `.001` or `_2`.
    fn find(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        let stem = name.trim_end_matches(char::is_numeric).strip_suffix(['.', '_']);
        self.by_lower_case_name.get(&name).or_else(|| self.by_lower_case_name.get(stem?)).copied()
    }
}

fn rest_matrices(skeleton: &Skeleton) -> Vec<Mat4> {
    let mut matrices: Vec<Mat4> = Vec::with_capacity(skeleton.len());
    for joint in 0..skeleton.len() {
        let parent = skeleton.parent(joint).map_or(Mat4::IDENTITY, |parent| matrices[parent]);
        matrices.push(parent * skeleton.rest(joint).to_mat4());
    }
    matrices
}

/// A model put on the standard skeleton.
pub(super) struct Rigging<'a> {
    model: &'a Model,
    standard: &'a Standard,
    /// For each of the model's joints, the standard one of that name.
    matches: Vec<Option<usize>>,
    /// Whether each joint is standard or below one that is.
    is_attached: Vec<bool>,
    /// Where each joint is when the model is worn in the T-pose.
    worn: Vec<Mat4>,
}

impl<'a> Rigging<'a> {
    pub(super) fn new(model: &'a Model, standard: &'a Standard) -> Self {
        let skeleton = model.skeleton();
        let mut rigging = Self { model, standard, matches: vec![], is_attached: vec![], worn: vec![] };
        for joint in 0..skeleton.len() {
            let (found, parent) = (standard.find(skeleton.name(joint)), skeleton.parent(joint));
            let own = parent.map_or(Mat4::IDENTITY, |parent| rigging.worn[parent]) * skeleton.rest(joint).to_mat4();
            rigging.worn.push(found.map_or(own, |found| standard.joints[found].rest));
            rigging.is_attached.push(found.is_some() || parent.is_some_and(|parent| rigging.is_attached[parent]));
            rigging.matches.push(found);
        }
        rigging
    }

    /// How many of the standard joints the model has.
    pub(super) fn standard_joints(&self) -> usize {
        self.matches.iter().flatten().collect::<BTreeSet<_>>().len()
    }

    /// Width, height and depth in metres.
    pub(super) fn size(&self) -> Vec3 {
        let points = self
            .model
            .parts()
            .iter()
            .flat_map(|part| part.mesh.vertices().iter().map(move |vertex| self.place(part, vertex)));
        let [low, high] = points.fold([Vec3::MAX, Vec3::MIN], |[low, high], point| [low.min(point), high.max(point)]);
        (high - low).max(Vec3::ZERO)
    }

    fn place(&self, part: &ModelPart, vertex: &MeshVertex) -> Vec3 {
        let moved = |(joint, weight): (u8, u16)| {
            let (joint, inverse_bind) = part.joints[usize::from(joint)];
            self.worn[joint].transform_point3(inverse_bind.transform_point(vertex.position.into())) * f32::from(weight)
        };
        vertex.joints.into_iter().zip(vertex.weights).map(moved).sum::<Vec3>() / f32::from(MeshVertex::FULL_WEIGHT)
    }

    /// Mistakes in the skeleton, which matter to wearables, bodies and emotes alike.
    pub(super) fn skeleton_problems(&self) -> Vec<String> {
        let skeleton = self.model.skeleton();
        if self.standard_joints() == 0 {
            return vec!["none of its joints has a standard name, such as Avatar_Hips, so it cannot move with an avatar; rig it to the standard skeleton".into()];
        }
        let found = || {
            self.matches.iter().enumerate().filter_map(|(joint, found)| Some((joint, &self.standard.joints[(*found)?])))
        };
        let misnamed = found().filter(|(joint, standard)| skeleton.name(*joint) != standard.name);
        let misnamed = misnamed.map(|(joint, standard)| format!("{} for {}", skeleton.name(joint), standard.name));
        let absent = (0..self.standard.joints.len()).filter(|&joint| !self.matches.contains(&Some(joint)));
        let saved = rest_matrices(skeleton);
        let scale =
            found().next().map(|(joint, standard)| saved[joint].x_axis.length() / standard.rest.x_axis.length());
        [
            listed(misnamed, |names| format!("some joints are misnamed ({names}); Throng matches them, but other clients may not")),
            listed(absent.map(|joint| self.standard.joints[joint].name.clone()), |names| {
                format!("standard joints are missing ({names}); export all of them, used or not")
            }),
            scale.filter(|scale| !(0.5..2.0).contains(scale)).map(|scale| {
                format!("its armature has {scale:.2} times the standard scale of 0.01, so on an avatar it has the wrong size; do not apply the armature's scale")
            }),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// Mistakes in how the meshes of a wearable or body are bound.
    pub(super) fn binding_problems(&self) -> Vec<String> {
        let skeleton = self.model.skeleton();
        let (rigid, skinned): (Vec<_>, Vec<_>) =
            self.model.parts().iter().partition(|part| is_unskinned(part, skeleton));
        let joints =
            || skinned.iter().flat_map(|part| part.joints.iter().map(|joint| joint.0).zip(part.mesh.source_joints()));
        let name = |(joint, _): (usize, _)| skeleton.name(joint).to_owned();
        let loose = joints().filter(|&(joint, _)| !self.is_attached[joint] && self.standard_joints() > 0);
        let reordered =
            joints().filter(|&(joint, &number)| self.matches[joint].is_some_and(|found| found != usize::from(number)));
        let is_astray = |part: &ModelPart| {
            let joint_at =
                |vertex: &MeshVertex| self.worn[part.joints[usize::from(vertex.joints[0])].0].w_axis.truncate();
            part.mesh
                .vertices()
                .iter()
                .any(|vertex| self.place(part, vertex).distance(joint_at(vertex)) > FURTHEST_METRES)
        };
        [
            listed(rigid.iter().map(|part| part.name.clone()), |names| {
                format!("some meshes have no skin ({names}); Decentraland's client deletes those, so weight them to a joint")
            }),
            listed(loose.map(name), |names| {
                format!("some joints hang from no standard joint ({names}), so what they hold stays behind when the avatar moves")
            }),
            listed(reordered.map(name), |names| {
                format!("the skin lists joints out of the standard order ({names}); Decentraland's client binds by that order, and would distort the mesh")
            }),
            listed(skinned.iter().filter(|part| is_astray(part)).map(|part| part.name.clone()), |names| {
                format!("some meshes reach over {FURTHEST_METRES} m from their joints ({names}); check the units, and apply the mesh's transform before binding")
            }),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

/// The importer binds such a mesh to its own node.
fn is_unskinned(part: &ModelPart, skeleton: &Skeleton) -> bool {
    let is_own_node = |name: &str| {
        name.strip_prefix(&part.name).is_some_and(|suffix| suffix.chars().all(|c| c == '_' || c.is_numeric()))
    };
    matches!(part.joints[..], [(joint, inverse_bind)] if inverse_bind == Default::default() && is_own_node(skeleton.name(joint)))
}

/// A sentence about the first few of some names, if there are any.
fn listed(names: impl Iterator<Item = String>, sentence: impl FnOnce(&str) -> String) -> Option<String> {
    const SHOWN: usize = 3;
    let names: BTreeSet<_> = names.collect();
    let more =
        names.len().checked_sub(SHOWN).filter(|&more| more > 0).map(|more| format!("and {}", counted(more, "other")));
    let list: Vec<_> = names.into_iter().take(SHOWN).chain(more).collect();
    (!list.is_empty()).then(|| sentence(&list.join(", ")))
}
