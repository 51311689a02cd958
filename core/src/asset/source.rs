//! Where a crowd gets its items.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use super::{Emote, Face, Model, Texture};
use crate::base::{AssetError, AssetErrorKind};
use crate::description::{BodyShape, Item, Urn};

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
}

impl Asset {
    /// The memory that it takes without its textures, which assets share.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Model(model) => model.bytes(),
            Self::Face(_) => 0,
            Self::Emote(emote) => emote.bytes(),
        }
    }

    /// Every use of a texture; one texture may appear several times.
    pub(crate) fn textures(&self) -> Vec<&Arc<Texture>> {
        let model = match self {
            Self::Model(model) => Some(model),
            Self::Face(face) => return face.textures().collect(),
            Self::Emote(emote) => emote.prop.as_ref().map(|prop| &prop.model),
        };
        model.into_iter().flat_map(|model| model.parts()).flat_map(|part| part.material.textures()).collect()
    }

    /// The same asset with each texture swapped for another, such as its compressed form.
    pub(crate) fn with_textures(&self, mut replace: impl FnMut(&Arc<Texture>) -> Arc<Texture>) -> Self {
        match self {
            Self::Model(model) => model.with_textures(&mut replace).into(),
            Self::Face(face) => Face::new(replace(&face.texture), face.mask.as_ref().map(replace)).into(),
            Self::Emote(emote) => emote.with_textures(&mut replace).into(),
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

/// Supplies items by URN. A crowd calls it on its loader threads, so the calls may block.
///
/// Bodies are items of the category `body_shape`. Locomotion clips are emotes.
pub trait AssetSource: Send + Sync {
    /// One answer for each URN, in order. An item that the source lacks is an error of the kind
    /// [`NotFound`](AssetErrorKind::NotFound).
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>>;

    /// An item's asset for one body shape.
    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError>;

    /// Every item, if the source can list them.
    fn catalog(&self) -> Vec<Arc<Item>> {
        Vec::new()
    }
}

/// A source of assets built in code. Items can be added while a crowd uses it.
#[derive(Debug, Default)]
pub struct MemorySource {
    entries: RwLock<BTreeMap<Urn, (Arc<Item>, Asset)>>,
}

impl MemorySource {
    /// An empty source.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item, in place of any with the same URN. The asset serves every body shape that the item fits.
    pub fn insert(&self, item: Item, asset: impl Into<Asset>) {
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        entries.insert(item.urn.clone(), (Arc::new(item), asset.into()));
    }

    fn entry(&self, urn: &Urn) -> Result<(Arc<Item>, Asset), AssetError> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        entries.get(urn).cloned().ok_or_else(|| AssetError::new(urn.as_str(), AssetErrorKind::NotFound, "no such item"))
    }
}

impl AssetSource for MemorySource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        urns.iter().map(|urn| Ok(self.entry(urn)?.0)).collect()
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let (item, asset) = self.entry(urn)?;
        if !item.fits(shape) {
            return Err(AssetError::new(urn.as_str(), AssetErrorKind::Unfit, "it does not fit this body shape"));
        }
        Ok(asset)
    }

    fn catalog(&self) -> Vec<Arc<Item>> {
        self.entries.read().unwrap_or_else(PoisonError::into_inner).values().map(|entry| Arc::clone(&entry.0)).collect()
    }
}
