//! Models joined to the rig that drives them.

use std::sync::{Arc, OnceLock};

use crate::animation::{Anchor, Bone, Fit, Rig};
use crate::asset::{FirstPerson, Mesh, Model, ModelPart};
use crate::base::{AssetError, AssetId, IdHasher, JointTier};
use crate::description::BodyPart;

/// A model on a rig: its own, or that of the body that wears it.
pub(crate) struct Fitted {
    pub(crate) model: Arc<Model>,
    /// See [`bearer_id`].
    pub(crate) bearer: AssetId,
    /// Whether it hangs from one joint, and is not bound by name.
    pub(crate) is_attached: bool,
    pub(crate) fit: Fit,
    /// The id of each part's material, which is too slow to work out for every wearer.
    pub(crate) materials: Vec<AssetId>,
    /// Whether it has morph targets, expressions or eyes that follow a gaze.
    pub(crate) has_face: bool,
    /// What each part is, if the model is a body.
    pub(super) body_parts: Vec<Option<BodyPart>>,
    /// What the wearer sees of each part. Few models are ever asked.
    first_person: OnceLock<Vec<Option<Arc<Mesh>>>>,
}

impl Fitted {
    pub(super) fn new(model: &Arc<Model>, rig: &Rig, mount: Option<Anchor>, warnings: &mut Vec<String>) -> Self {
        let (mut springs, mut unknown) = (Vec::new(), Vec::new());
        for (name, settings) in model.springs() {
            match model.skeleton().find(name) {
                Some(joint) => springs.push((joint, *settings)),
                None => unknown.push(name),
            }
        }
        if let [first, others @ ..] = &unknown[..] {
            let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            warnings
                .push(format!("it has spring settings for joints that it lacks: {:?}{more}", format!("{first:.256}")));
        }
        Self {
            model: Arc::clone(model),
            bearer: bearer_id(rig, mount),
            is_attached: mount.is_some(),
            fit: Fit::new(rig, mount, model.skeleton(), &reaches(model), &springs, warnings),
            materials: model.parts().iter().map(|part| part.material.id()).collect(),
            has_face: model.parts().iter().any(|part| part.morphs.is_some())
                || !model.expressions().is_empty()
                || model.look_at().is_some(),
            body_parts: model.parts().iter().map(role).collect(),
            first_person: OnceLock::new(),
        }
    }

    /// What the wearer sees of each part, on the rig that it was fitted to.
    pub(super) fn first_person_meshes(&self, rig: &Rig) -> &[Option<Arc<Mesh>>] {
        let headless = |part: &ModelPart| {
            let slots =
                part.joints.iter().map(|&(joint, matrix)| self.fit.bind(joint, matrix, JointTier::Full, None).0);
            let is_head: Vec<_> = slots.map(|slot| rig.is_at_or_below(slot, Bone::Head)).collect();
            part.mesh
                .without_triangles(|it| it.joints[..it.influence_count()].iter().any(|&it| is_head[usize::from(it)]))
        };
        let mesh = |part: &ModelPart| match part.first_person {
            FirstPerson::Auto => Some(headless(part)).filter(|mesh| !mesh.indices().is_empty()),
            FirstPerson::Both | FirstPerson::FirstPersonOnly => Some(Arc::clone(&part.whole_mesh)),
            FirstPerson::ThirdPersonOnly => None,
        };
        self.first_person.get_or_init(|| self.model.parts().iter().map(mesh).collect())
    }
}

/// Names what a model is fitted to: a rig, or one place on it.
pub(super) fn bearer_id(rig: &Rig, mount: Option<Anchor>) -> AssetId {
    mount.map_or(rig.id(), |it| {
        IdHasher::new("mount").id(rig.id()).value(it.index as u64).value(it.offset.to_cols_array()).finish()
    })
}

/// Pictures go only on `Mask_` meshes. Other rigs' modelled eyes and mouths belong to the head.
pub(super) fn role(part: &ModelPart) -> Option<BodyPart> {
    let is_mask = || part.name.as_bytes().windows(5).any(|window| window.eq_ignore_ascii_case(b"mask_"));
    match BodyPart::from_node_name(&part.name)? {
        BodyPart::Face(_) if !is_mask() => Some(BodyPart::Head),
        role => Some(role),
    }
}

/// The rig that a body or a prop makes of its own skeleton.
pub(super) fn rig_of(model: &Model) -> Result<Rig, AssetError> {
    Rig::new(Arc::clone(model.skeleton()), &reaches(model))
}

/// The slots of each tier.
pub(super) fn joint_counts(rig: &Rig) -> [u16; 2] {
    [JointTier::Full, JointTier::Reduced].map(|tier| rig.len(tier) as u16)
}

/// Each joint that moves a vertex, with the distance to the farthest such vertex in the joint's own space.
pub(super) fn reaches(model: &Model) -> Vec<(usize, f32)> {
    let parts = model.parts().iter();
    parts.flat_map(|part| part.joints.iter().zip(&part.reaches).map(|(&(joint, _), &reach)| (joint, reach))).collect()
}
