//! What an avatar carries besides its outfit, and what it leaves off.

use std::sync::Arc;

use specs::{Component, DenseVecStorage, FlaggedStorage};

use super::attached_model::AttachedModel;
use super::transform::Transform;
use crate::animation::Bone;
use crate::asset::{Model, ModelPart};
use crate::description::Urn;

/// The joint that an [`Attachment`] is fixed to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Mount {
    /// A humanoid's bone, with the axes of its [attach point](crate::AttachPoint) on every rig.
    Bone(Bone),
    /// Any joint of the body, with its own axes.
    Joint(String),
}

impl From<Bone> for Mount {
    fn from(bone: Bone) -> Self {
        Self::Bone(bone)
    }
}

impl From<&str> for Mount {
    fn from(joint: &str) -> Self {
        Self::Joint(joint.into())
    }
}

/// A model on one of an avatar's joints. It has its saved pose, and its spring bones swing.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Attachment {
    pub(crate) model: AttachedModel,
    pub(crate) mount: Mount,
    pub(crate) offset: Transform,
}

impl Attachment {
    /// A model that the host holds, with its origin at the joint.
    pub fn model(model: Arc<Model>, mount: impl Into<Mount>) -> Self {
        Self { model: AttachedModel::Model(model), mount: mount.into(), offset: Transform::IDENTITY }
    }

    /// The model of a wearable or a body from the crowd's source. No outfit rule applies to it.
    pub fn item(item: Urn, mount: impl Into<Mount>) -> Self {
        Self { model: AttachedModel::Item(item), mount: mount.into(), offset: Transform::IDENTITY }
    }

    /// Places the model in the joint's axes, in metres.
    #[must_use]
    pub fn with_offset(self, offset: Transform) -> Self {
        Self { offset, ..self }
    }

    /// Its item, or the name of its model.
    pub fn name(&self) -> Urn {
        self.model.name()
    }

    /// Its model, if the host gave it one.
    pub fn held_model(&self) -> Option<&Arc<Model>> {
        if let AttachedModel::Model(model) = &self.model { Some(model) } else { None }
    }

    /// The joint that it is fixed to.
    pub fn mount(&self) -> &Mount {
        &self.mount
    }

    /// See [`with_offset`](Self::with_offset).
    pub fn offset(&self) -> Transform {
        self.offset
    }
}

/// The models on an avatar's joints. They come and go as a change of clothes does.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Attachments(pub Arc<[Attachment]>);

impl Attachments {
    pub(crate) fn is_valid(&self) -> bool {
        self.0.iter().all(|attachment| attachment.offset.checked().is_some() && attachment.model.absent().is_none())
    }
}

impl FromIterator<Attachment> for Attachments {
    fn from_iter<I: IntoIterator<Item = Attachment>>(attachments: I) -> Self {
        Self(attachments.into_iter().collect())
    }
}

impl Component for Attachments {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}

/// The parts of an avatar's body, wearables and attachments that are left off, by their nodes' or materials' names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct HiddenParts(Vec<(Option<Urn>, String)>);

impl HiddenParts {
    /// Hides nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also hides the parts with this name, in any model.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.0.push((None, name.into()));
        self
    }

    /// Also hides the parts with this name in one [item](crate::WornPart::item).
    #[must_use]
    pub fn of_item(mut self, item: Urn, name: impl Into<String>) -> Self {
        self.0.push((Some(item), name.into()));
        self
    }

    /// Each name, with the item that it holds for, if only one.
    pub fn names(&self) -> &[(Option<Urn>, String)] {
        &self.0
    }

    pub(crate) fn hides(&self, item: &Urn, part: &ModelPart) -> bool {
        let is_named = |name: &String| *name == part.name || *name == part.material.name;
        self.0.iter().any(|(only, name)| only.as_ref().is_none_or(|only| only == item) && is_named(name))
    }
}

impl Component for HiddenParts {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}
