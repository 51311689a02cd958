//! Items in a folder.

mod entry;
mod index;
mod loose;
mod scan;
mod tree;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use throng_core::{Asset, AssetError, AssetSource, BodyShape, Item, Urn};

use super::not_found;
use crate::Importer;
pub(super) use entry::{Entry, Shelf};
use index::Index;
use scan::Scan;
pub(super) use tree::Tree;

/// The wearables, bodies and emotes in a folder and all folders below it.
///
/// Items are described by JSON of any of Decentraland's shapes. A loose GLB with an avatar clip is an emote named
/// after its file. Opening reads only descriptions; later changes to the list of files are not seen.
pub struct FolderSource {
    shelf: Shelf,
    index: Index,
    problems: Vec<AssetError>,
}

impl FolderSource {
    /// Searches a folder. It fails only if the folder itself cannot be read; see [`FolderSource::problems`].
    pub fn open(folder: impl AsRef<Path>, importer: &Importer) -> Result<Self, AssetError> {
        Self::scan(Tree::on_disk(folder.as_ref()), importer)
    }

    pub(super) fn scan(tree: Tree, importer: &Importer) -> Result<Self, AssetError> {
        let mut shelf = Shelf::new(tree, importer);
        let Scan { index, problems, .. } = Scan::run(&mut shelf)?;
        Ok(Self { shelf, index, problems })
    }

    /// The files and items that could not be used, and why. They do not affect the others.
    pub fn problems(&self) -> &[AssetError] {
        &self.problems
    }

    fn name(&self) -> String {
        self.shelf.tree.label(Path::new(""))
    }

    fn entry(&self, urn: &Urn) -> Result<&Entry, AssetError> {
        self.index.get(urn).unwrap_or_else(|| Err(not_found(urn, format!("it is not in {}", self.name()))))
    }
}

impl AssetSource for FolderSource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        urns.iter().map(|urn| Ok(self.entry(urn)?.manifest.item.clone())).collect()
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        self.shelf.load(self.entry(urn)?, shape)
    }

    fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
        Ok(self.index.items().cloned().collect())
    }
}

impl fmt::Debug for FolderSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FolderSource").field(&self.name()).finish()
    }
}
