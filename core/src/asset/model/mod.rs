//! A body, wearable or prop: meshes on a skeleton, with their materials and clips.

mod builder;
mod finish;
#[cfg(feature = "serde")]
mod stored;

use std::sync::Arc;

pub use builder::ModelBuilder;
#[cfg(feature = "serde")]
pub(super) use stored::PreparedModel;

use super::expression::ExpressionBind;
use super::{Licence, Material, Mesh, Texture};
use crate::animation::{Clip, Skeleton, SpringSettings};
use crate::asset::{Expression, FirstPerson, LookAt, MorphNames};
use crate::base::{AssetError, Limits};
use crate::base::{AssetId, IdHasher, JointMatrix};

/// Meshes on a skeleton, with their materials and clips. Made by [`ModelBuilder`].
#[derive(Clone, Debug)]
pub struct Model {
    id: AssetId,
    name: String,
    skeleton: Arc<Skeleton>,
    parts: Vec<ModelPart>,
    clips: Vec<Arc<Clip>>,
    springs: Vec<(String, SpringSettings)>,
    licence: Option<Licence>,
    expressions: Vec<Expression>,
    look_at: Option<LookAt>,
    warnings: Vec<String>,
}

/// One mesh of a [`Model`], with one material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelPart {
    /// The name of its node. A body's parts are told apart by it.
    pub name: String,
    /// The geometry. It has no triangles if only the wearer sees it.
    pub mesh: Arc<Mesh>,
    /// The look.
    pub material: Arc<Material>,
    /// For each of the mesh's joints: its number in the model's skeleton, and its inverse bind matrix.
    pub joints: Vec<(usize, JointMatrix)>,
    /// For each of them, the distance to the farthest vertex that it moves, in its own space.
    pub(crate) reaches: Vec<f32>,
    /// The names and saved weights of the mesh's morph targets. `None` if it has none.
    pub morphs: Option<Arc<MorphNames>>,
    /// Who sees it in first person.
    pub first_person: FirstPerson,
    /// The mesh with all its triangles, whoever sees them.
    pub(crate) whole_mesh: Arc<Mesh>,
}

impl ModelPart {
    /// One with no morph names. `joints` has an entry for each of the mesh's.
    fn new(
        name: String,
        whole_mesh: Arc<Mesh>,
        material: Arc<Material>,
        joints: Vec<(usize, JointMatrix)>,
        first_person: FirstPerson,
    ) -> Self {
        let is_hidden = first_person == FirstPerson::FirstPersonOnly;
        let mesh = if is_hidden { whole_mesh.without_triangles(|_| true) } else { Arc::clone(&whole_mesh) };
        let reaches = reaches(&mesh, &joints);
        Self { name, mesh, material, joints, reaches, morphs: None, first_person, whole_mesh }
    }
}

fn reaches(mesh: &Mesh, joints: &[(usize, JointMatrix)]) -> Vec<f32> {
    let mut farthest = vec![0.0_f32; joints.len()];
    for vertex in mesh.vertices() {
        for joint in vertex.joints[..vertex.influence_count()].iter().map(|&joint| usize::from(joint)) {
            let distance = joints[joint].1.transform_point(vertex.position.into()).length_squared();
            farthest[joint] = farthest[joint].max(distance);
        }
    }
    farthest.into_iter().map(f32::sqrt).collect()
}

impl Model {
    /// The hash of the skeleton, the parts, the springs and the expressions.
    pub fn id(&self) -> AssetId {
        self.id
    }

    /// The name it was built with, usually its file's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its own hierarchy, in the saved pose.
    pub fn skeleton(&self) -> &Arc<Skeleton> {
        &self.skeleton
    }

    /// Its meshes.
    pub fn parts(&self) -> &[ModelPart] {
        &self.parts
    }

    /// Its clips, in the file's order.
    pub fn clips(&self) -> &[Arc<Clip>] {
        &self.clips
    }

    /// The joints that have spring settings, by name.
    pub fn springs(&self) -> &[(String, SpringSettings)] {
        &self.springs
    }

    /// What its authors allow, if its file says.
    pub fn licence(&self) -> Option<&Licence> {
        self.licence.as_ref()
    }

    /// The same model with a licence.
    #[must_use]
    pub fn with_licence(self, licence: Option<Licence>) -> Self {
        Self { licence, ..self }
    }

    /// Its expressions.
    pub fn expressions(&self) -> &[Expression] {
        &self.expressions
    }

    /// How its eyes follow a gaze, if they do.
    pub fn look_at(&self) -> Option<&LookAt> {
        self.look_at.as_ref()
    }

    /// What was mended or ignored while it was made.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The same model with other spring settings, which Decentraland keeps outside the model's file.
    #[must_use]
    pub fn with_springs(self, springs: impl IntoIterator<Item = (String, SpringSettings)>) -> Self {
        Self { springs: springs.into_iter().collect(), ..self }.rehashed()
    }

    /// The memory that it takes without its textures, which models share.
    pub(crate) fn bytes(&self) -> usize {
        let meshes: usize = self.parts.iter().map(|part| part.mesh.bytes() + size_of_val(&part.joints[..])).sum();
        let names: usize = self.parts.iter().flat_map(|part| &part.morphs).map(|names| names.bytes()).sum();
        let binds: usize = self.expressions.iter().map(|it| size_of_val(it) + size_of_val(&*it.binds)).sum();
        meshes + names + binds + self.skeleton.bytes() + self.clips.iter().map(|clip| clip.bytes()).sum::<usize>()
    }

    /// The same skeleton with only some parts, and no clips or expressions.
    pub(super) fn with_only(&self, keep: impl Fn(&ModelPart) -> bool) -> Self {
        let parts = self.parts.iter().filter(|part| keep(part)).cloned().collect();
        Self { parts, clips: Vec::new(), expressions: Vec::new(), look_at: None, ..self.clone() }.rehashed()
    }

    /// The same model with no material that takes an avatar's colours.
    pub(super) fn untinted(mut self) -> Self {
        for part in self.parts.iter_mut().filter(|part| part.material.tint().is_some()) {
            Arc::make_mut(&mut part.material).is_tinted_by_name = false;
        }
        self.rehashed()
    }

    pub(super) fn with_textures(&self, replace: &mut impl FnMut(&Arc<Texture>) -> Arc<Texture>) -> Self {
        let mut model = self.clone();
        for part in &mut model.parts {
            part.material = Arc::new(part.material.with_textures(replace));
        }
        model.rehashed()
    }

    /// Checks its morph names, expressions and look-at, and gives it its id.
    fn checked(self, limits: &Limits) -> Result<Self, AssetError> {
        let is_named = |part: &ModelPart| {
            let weights = part.morphs.as_deref().map_or(&[][..], MorphNames::weights);
            weights.len() == part.mesh.morphs().target_count() && weights.iter().all(|weight| weight.is_finite())
        };
        if let Some(ModelPart { name, .. }) = self.parts.iter().find(|part| !is_named(part)) {
            let cause = format!("{name}: it needs one name and one finite weight for each morph target");
            return Err(AssetError::invalid(&self.name, cause));
        }
        AssetError::check_limit(&self.name, "expressions", self.expressions.len(), limits.morph_targets)?;
        let fits = |(part, bind): &(usize, ExpressionBind)| {
            let has_target = |part: &ModelPart| match *bind {
                ExpressionBind::Morph { target, .. } => target < part.mesh.morphs().target_count(),
                _ => true,
            };
            self.parts.get(*part).is_some_and(has_target) && bind.numbers().1.iter().all(|value| value.abs() <= 1e6)
        };
        if let Some(Expression { name, .. }) = self.expressions.iter().find(|it| !it.binds.iter().all(fits)) {
            let cause =
                format!("the expression {name:?} binds something that does not exist, or a number out of range");
            return Err(AssetError::invalid(&self.name, cause));
        }
        let is_sound =
            |it: &LookAt| it.joints().all(|joint| joint < self.skeleton.len()) && it.numbers().all(f32::is_finite);
        if !self.look_at.as_ref().is_none_or(is_sound) {
            return Err(AssetError::invalid(&self.name, "its look-at names a missing joint, or holds NaN or infinity"));
        }
        Ok(self.rehashed())
    }

    fn rehashed(self) -> Self {
        let mut hasher = IdHasher::new("model");
        hasher.id(self.skeleton.id()).value(self.parts.len() as u64);
        for part in &self.parts {
            hasher.text(&part.name).id(part.mesh.id()).id(part.material.id());
            if part.first_person != FirstPerson::Auto {
                hasher.value(part.first_person as u8);
            }
            if let Some(morphs) = &part.morphs {
                hasher.text(morphs.owner()).slice(morphs.weights());
                morphs.names().iter().for_each(|name| _ = hasher.text(name));
            }
            for &(joint, inverse_bind) in &part.joints {
                hasher.value(joint as u64).value(inverse_bind);
            }
        }
        for (name, spring) in &self.springs {
            hasher
                .text(name)
                .value([spring.stiffness, spring.drag, spring.gravity_power])
                .value(spring.gravity_direction);
        }
        self.expressions.iter().for_each(|expression| expression.hash(&mut hasher));
        self.look_at.iter().for_each(|look_at| look_at.hash(&mut hasher));
        Self { id: hasher.finish(), ..self }
    }
}
