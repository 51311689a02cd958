//! The wardrobe that comes with the library.

use std::sync::Arc;

use throng_core::{
    Asset, AssetError, AssetErrorKind, AssetSource, BodyShape, Category, FaceFeature, Item, Limits, Urn,
};

use super::folder::{FolderSource, Tree};
use crate::importer::Importer;

/// Bodies, faces, clothes, locomotion clips and emotes that need no files. Each is generated when it is loaded.
#[derive(Debug)]
pub struct BuiltinSource {
    folder: FolderSource,
    essentials_only: bool,
}

impl BuiltinSource {
    /// The whole wardrobe.
    pub fn new(importer: &Importer) -> Self {
        let tree = Tree::in_memory("built-in", crate::builtin::files());
        let folder = FolderSource::scan(tree, importer).expect("a tree in memory can always be listed");
        Self { folder, essentials_only: false }
    }

    /// Only the bodies, default faces, clips and emotes: the last link of a [`ChainSource`](throng_core::ChainSource).
    ///
    /// Its catalog leaves the faces out too, so that random outfits are made of the other sources' items.
    pub fn essentials(importer: &Importer) -> Self {
        Self { essentials_only: true, ..Self::new(importer) }
    }

    /// The wardrobe as the files of a content folder: each one's relative path and bytes, generated on the way.
    pub fn files() -> impl Iterator<Item = (String, Vec<u8>)> {
        crate::builtin::files().into_iter().map(|file| (file.path, (file.generate)()))
    }

    fn offers(&self, item: &Item) -> bool {
        let is_default = |feature| BodyShape::ALL.iter().any(|shape| shape.default_face(feature) == item.urn);
        self.lists(item) || item.category().and_then(FaceFeature::from_category).is_some_and(is_default)
    }

    fn lists(&self, item: &Item) -> bool {
        !self.essentials_only || matches!(item.category(), None | Some(Category::BodyShape))
    }

    fn item(&self, urn: &Urn) -> Result<Arc<Item>, AssetError> {
        let item = self.folder.describe(std::slice::from_ref(urn)).into_iter().flatten().find(|item| self.offers(item));
        item.ok_or_else(|| AssetError::new(urn, AssetErrorKind::NotFound, "it is not in the built-in wardrobe"))
    }

    /// Every item that it supplies.
    pub fn catalog(&self) -> Vec<Arc<Item>> {
        self.folder.catalog().into_iter().flatten().filter(|item| self.lists(item)).collect()
    }
}

impl AssetSource for BuiltinSource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        urns.iter().map(|urn| self.item(urn)).collect()
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        self.item(urn).and_then(|_| self.folder.load(urn, shape))
    }

    fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
        Ok(self.catalog())
    }

    fn names(&self) -> Result<Vec<Urn>, AssetError> {
        Ok(self.folder.names()?.into_iter().filter(|name| self.item(name).is_ok()).collect())
    }

    fn limits(&self) -> Limits {
        self.folder.limits()
    }
}

#[test]
fn every_builtin_description_is_sound() {
    assert_eq!(BuiltinSource::new(&Importer::new(Default::default())).folder.problems(), []);
}
