//! An item together with the names of its files.

use std::collections::HashMap;
use std::sync::Arc;

use throng_core::{BodyShape, Item, Urn};
use unicode_normalization::UnicodeNormalization;

use super::SpringModels;

/// Everything that an item's JSON says.
#[derive(Clone)]
pub(crate) struct Manifest {
    pub(crate) item: Arc<Item>,
    /// Further names that it answers to: its entity's pointers.
    pub(crate) pointers: Vec<Urn>,
    /// The files of each of the item's representations.
    pub(crate) files: Vec<(BodyShape, Files)>,
    pub(crate) springs: SpringModels,
}

/// The files of one representation, with forward slashes in their names.
#[derive(Clone)]
pub(crate) struct Files {
    pub(crate) main: String,
    pub(crate) listed: Vec<String>,
    /// Content hashes by [`file_key`]. They come from the data and are not checked here.
    pub(super) hashes: HashMap<String, String>,
}

impl Manifest {
    /// An item that is one file, for both body shapes.
    pub(crate) fn of_file(item: Item, main: &str) -> Self {
        let files = Files { main: main.into(), listed: Vec::new(), hashes: HashMap::new() };
        let files = BodyShape::ALL.map(|shape| (shape, files.clone())).into();
        Self { item: item.into(), pointers: Vec::new(), files, springs: Default::default() }
    }

    pub(crate) fn files(&self, shape: BodyShape) -> Option<&Files> {
        self.files.iter().find(|(fits, _)| *fits == shape).map(|(_, files)| files)
    }
}

impl Files {
    pub(crate) fn hash(&self, file: &str) -> Option<&str> {
        self.hashes.get(&file_key(file)).map(String::as_str)
    }
}

/// The spelling by which file names are compared. macOS may store accents apart from their letters.
pub(crate) fn file_key(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches("./").to_lowercase().nfc().collect()
}
