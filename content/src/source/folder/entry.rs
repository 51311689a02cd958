//! An item in a tree of files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use throng_core::{Asset, AssetError, BodyShape, Limits};

use super::tree::Tree;
use crate::Importer;
use crate::description::{Files, Manifest};
use crate::source::load::{FileStore, files_for, load, main_file};

/// A tree, and those of its files that are named by their content hash. Any item may use these.
pub(in crate::source) struct Shelf {
    pub(super) tree: Tree,
    pub(super) by_hash: HashMap<String, PathBuf>,
    pub(super) importer: Importer,
}

/// A manifest, and the folder in which its file names start and must stay.
pub(in crate::source) struct Entry {
    pub(in crate::source) manifest: Manifest,
    pub(in crate::source) folder: PathBuf,
}

impl Shelf {
    pub(in crate::source) fn new(tree: Tree, importer: &Importer) -> Self {
        Self { tree, by_hash: HashMap::new(), importer: importer.clone() }
    }

    pub(super) fn limits(&self) -> &Limits {
        self.importer.limits()
    }

    pub(in crate::source) fn load(&self, entry: &Entry, shape: BodyShape) -> Result<Asset, AssetError> {
        let files = files_for(&entry.manifest, shape)?;
        load(&self.importer, &entry.manifest, files, &Store { shelf: self, folder: &entry.folder, files })
    }

    /// For each representation, where its main file is, or why it is not.
    pub(in crate::source) fn main_files(&self, entry: &Entry) -> Vec<Result<PathBuf, AssetError>> {
        let locate = |files| {
            let store = Store { shelf: self, folder: &entry.folder, files };
            store
                .locate(&main_file(&entry.manifest, files, &store).unwrap_or_else(|| files.main.clone()))
                .map(|(path, _)| path)
        };
        entry.manifest.files.iter().map(|(_, files)| locate(files)).collect()
    }
}

struct Store<'a> {
    shelf: &'a Shelf,
    folder: &'a Path,
    files: &'a Files,
}

impl Store<'_> {
    /// The file, and the folder that it may not leave.
    fn locate(&self, name: &str) -> Result<(PathBuf, &Path), AssetError> {
        if let Some(path) = self.files.hash(name).and_then(|hash| self.shelf.by_hash.get(hash)) {
            return Ok((path.clone(), path.parent().unwrap_or(self.folder)));
        }
        let path = self.shelf.tree.find(self.folder, name);
        Ok((path.ok_or_else(|| self.shelf.tree.absent(&self.folder.join(name)))?, self.folder))
    }
}

impl FileStore for Store<'_> {
    fn contains(&self, name: &str) -> bool {
        self.locate(name).is_ok()
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        let (path, within) = self.locate(name)?;
        self.shelf.tree.read(&path, within, self.shelf.limits())
    }

    fn label(&self, name: &str) -> String {
        self.shelf.tree.label(&self.folder.join(name))
    }
}
