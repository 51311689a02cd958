//! An outfit whose assets have all arrived.

use std::sync::Arc;

use super::fitted::Fitted;
use crate::animation::{Locomotion, Rig};
use crate::asset::{Face, LEVEL_COUNT, Mesh, Model, ModelPart};
use crate::backend::MAX_PARTS;
use crate::base::JointTier;
use crate::description::BodyShape;
use crate::description::{FaceFeature, ItemStatus, Urn};

/// Everything that an avatar needs to appear.
pub(crate) struct ResolvedOutfit {
    pub(crate) body: Arc<Model>,
    /// The body's item, if that is not the one that was asked for.
    pub(crate) other_body: Option<BodyShape>,
    pub(crate) locomotion: Arc<Locomotion>,
    /// What became of each of the shape's wearables.
    pub(crate) statuses: Vec<ItemStatus>,
    pub(crate) parts: Box<[Arc<OutfitPart>]>,
    pub(crate) vertices: VertexCounts,
    /// The wearables that have spring bones, each with the first of its joint slots.
    pub(crate) springs: Vec<(Arc<Fitted>, u16)>,
    /// Whether its rig has constraints, and they apply.
    pub(crate) is_constrained: bool,
    /// The slots that it takes in each tier. Springs have some in the full one only.
    pub(crate) joint_counts: [u16; 2],
}

/// One part of one model, as an avatar wears it.
#[derive(Clone)]
pub(crate) struct OutfitPart {
    pub(crate) item: Urn,
    pub(crate) fitted: Arc<Fitted>,
    pub(crate) index: u16,
    /// Drawn in place of the part's own material.
    pub(crate) face: Option<(Arc<Face>, FaceFeature)>,
    pub(crate) placing: Placing,
    pub(crate) outline: bool,
}

/// Which of an avatar's joint slots a part follows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Placing {
    /// The body's.
    Rigid,
    /// The body's, and spring bones from this slot on.
    Springs(u16),
    /// A rig of its own, from this slot of each tier on.
    Prop([u16; 2]),
}

impl OutfitPart {
    /// One for each part of a model.
    pub(crate) fn all(item: &Urn, fitted: &Arc<Fitted>, placing: Placing) -> impl Iterator<Item = Self> {
        (0..fitted.model.parts().len().min(MAX_PARTS) as u16).map(move |index| Self {
            item: item.clone(),
            fitted: Arc::clone(fitted),
            index,
            face: None,
            placing,
            outline: true,
        })
    }

    /// What the wearer sees of it, if anything. `rig` is the body's.
    pub(crate) fn first_person_mesh(&self, rig: &Rig) -> Option<&Arc<Mesh>> {
        match self.placing {
            Placing::Prop(_) => Some(&self.model_part().whole_mesh),
            _ => self.fitted.first_person_meshes(rig)[usize::from(self.index)].as_ref(),
        }
    }

    /// The body's slot that one of its mesh's joints follows, or swings from. A prop has none.
    pub(crate) fn body_slot(&self, joint: usize) -> Option<usize> {
        let &(joint, inverse_bind) = self.model_part().joints.get(joint)?;
        let (slot, _) = self.fitted.fit.bind(joint, inverse_bind, JointTier::Full, None);
        (!matches!(self.placing, Placing::Prop(_))).then_some(slot)
    }

    pub(crate) fn model_part(&self) -> &ModelPart {
        &self.fitted.model.parts()[usize::from(self.index)]
    }
}

/// The vertices that some meshes have together at each level of detail.
#[derive(Clone, Copy, Default)]
pub(crate) struct VertexCounts([u32; LEVEL_COUNT as usize]);

impl VertexCounts {
    pub(crate) fn of<'a>(meshes: impl IntoIterator<Item = &'a Arc<Mesh>>) -> Self {
        meshes.into_iter().fold(Self::default(), |Self(sums), mesh| {
            Self(std::array::from_fn(|level| sums[level].saturating_add(mesh.vertex_count(level as u8))))
        })
    }

    pub(crate) fn at(&self, level: u8) -> u64 {
        self.0.get(usize::from(level)).map_or(0, |&count| count.into())
    }
}
