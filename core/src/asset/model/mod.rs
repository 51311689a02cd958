//! A body, wearable or prop: meshes on a skeleton, with their materials and clips.

mod builder;
mod finish;

use std::sync::Arc;

pub use builder::ModelBuilder;

use super::{Licence, Material, Mesh, Texture};
use crate::animation::{Clip, Skeleton, SpringSettings};
use crate::asset::{Expression, FirstPerson, LookAt, MorphNames};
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
    /// The most metres that one unit of the mesh becomes.
    pub(crate) metres_per_unit: f32,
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
