//! What a source supplies for an item.

use std::sync::Arc;

use super::{Emote, Face, Model, Texture};
use crate::base::AssetError;

/// What an item is, once loaded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Asset {
    /// A body or a wearable.
    Model(Arc<Model>),
    /// Eyes, eyebrows or a mouth.
    Face(Arc<Face>),
    /// An emote or a locomotion clip.
    Emote(Arc<Emote>),
    /// An asset that [stands in](Self::standing_in) for the real one, and why.
    StandIn(Box<Asset>, AssetError),
}

impl Asset {
    /// Marks it as the best to be had during an outage. A crowd uses it, reports the cause and asks again later.
    #[must_use]
    pub fn standing_in(self, outage: AssetError) -> Self {
        Self::StandIn(Box::new(self.into_parts().0), outage)
    }

    /// The model, face or emote itself, and the outage that it stands in for, if any.
    pub fn into_parts(self) -> (Self, Option<AssetError>) {
        match self {
            Self::StandIn(asset, outage) => (asset.into_parts().0, Some(outage)),
            asset => (asset, None),
        }
    }

    /// The memory that it takes without its textures, which assets share.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Model(model) => model.bytes(),
            Self::Face(_) => 0,
            Self::Emote(emote) => emote.bytes(),
            Self::StandIn(asset, _) => asset.bytes(),
        }
    }

    /// The triangles that wearing or playing it draws, at full detail.
    pub(crate) fn triangles(&self) -> usize {
        self.model().iter().flat_map(|model| model.parts()).map(|part| part.mesh.triangles(0).len()).sum()
    }

    fn model(&self) -> Option<&Arc<Model>> {
        match self {
            Self::Model(model) => Some(model),
            Self::Face(_) => None,
            Self::Emote(emote) => emote.prop.as_ref().map(|prop| &prop.model),
            Self::StandIn(asset, _) => asset.model(),
        }
    }

    /// Every use of a texture; one texture may appear several times.
    pub(crate) fn textures(&self) -> Vec<&Arc<Texture>> {
        match self {
            Self::Face(face) => face.textures().collect(),
            Self::StandIn(asset, _) => asset.textures(),
            _ => {
                self.model().iter().flat_map(|model| model.parts()).flat_map(|part| part.material.textures()).collect()
            }
        }
    }

    /// The same asset with each texture swapped for another, such as its compressed form.
    pub(crate) fn with_textures(&self, mut replace: impl FnMut(&Arc<Texture>) -> Arc<Texture>) -> Self {
        match self {
            Self::Model(model) => model.with_textures(&mut replace).into(),
            Self::Face(face) => Face::new(replace(&face.texture), face.mask.as_ref().map(replace)).into(),
            Self::Emote(emote) => emote.with_textures(&mut replace).into(),
            Self::StandIn(asset, outage) => asset.with_textures(replace).standing_in(outage.clone()),
        }
    }
}

impl From<Model> for Asset {
    fn from(model: Model) -> Self {
        Self::Model(Arc::new(model))
    }
}

impl From<Face> for Asset {
    fn from(face: Face) -> Self {
        Self::Face(Arc::new(face))
    }
}

impl From<Emote> for Asset {
    fn from(emote: Emote) -> Self {
        Self::Emote(Arc::new(emote))
    }
}
