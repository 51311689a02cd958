//! An item together with the names of its files.

use std::sync::Arc;

use throng_core::{AssetError, BodyShape, Item, Urn};

use super::representation::Files;
use super::springs::SpringModels;
use crate::gltf::EmoteClips;

/// Everything that an item's JSON says.
#[derive(Clone)]
pub(crate) struct Manifest {
    pub(crate) item: Arc<Item>,
    /// Further names of its own, such as its entity's pointers.
    pub(crate) pointers: Vec<Urn>,
    /// The files of each of the item's representations.
    pub(crate) files: Vec<(BodyShape, Files)>,
    pub(crate) springs: SpringModels,
    /// The clips that a social emote starts with, and their sound.
    pub(crate) social: Option<(EmoteClips, Option<String>)>,
    /// The first category or body shape in it that was not understood, and is left out.
    pub(crate) doubt: Option<AssetError>,
}

impl Manifest {
    /// An item that is one file, for both body shapes.
    pub(crate) fn of_file(item: Item, files: Files) -> Self {
        let files = BodyShape::ALL.map(|shape| (shape, files.clone())).into();
        Self { item: item.into(), pointers: Vec::new(), files, springs: Default::default(), social: None, doubt: None }
    }

    pub(crate) fn files(&self, shape: BodyShape) -> Option<&Files> {
        self.files.iter().find(|(fits, _)| *fits == shape).map(|(_, files)| files)
    }

    /// What is wrong with it, although it can be used.
    pub(crate) fn faults(&self) -> impl Iterator<Item = &AssetError> {
        self.doubt.iter().chain(&self.springs.fault)
    }
}
