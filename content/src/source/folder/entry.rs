//! An item in a tree of files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use throng_core::{Asset, AssetError, BodyShape, Limits};

use super::tree::Tree;
use crate::description::{ContentHash, Files, Manifest};
use crate::importer::Importer;
use crate::source::load::clip_names;
use crate::source::load::{FileStore, files_for, load, main_file};

/// A tree, and those of its files that are named by their content hash. Any item may use these, so they are checked
/// against their names.
pub(in crate::source) struct Shelf {
    pub(super) tree: Tree,
    pub(super) by_hash: HashMap<ContentHash, Vec<PathBuf>>,
    pub(super) importer: Importer,
}

/// A manifest, and the folder in which its file names start and must stay.
#[derive(Clone)]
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

    /// Those in the main files of all representations. A file that cannot be read has none, and loading it says why.
    pub(super) fn clip_names(&self, entry: &Entry) -> Vec<String> {
        let names = |files| {
            let store = Store { shelf: self, folder: &entry.folder, files };
            let main = main_file(&entry.manifest, files, &store)?;
            clip_names(&self.importer, &main, &store).ok()
        };
        entry.manifest.files.iter().filter_map(|(_, files)| names(files)).flatten().collect()
    }

    /// For each representation, where its main file is, or why it is not.
    pub(in crate::source) fn main_files(&self, entry: &Entry) -> Vec<Result<PathBuf, AssetError>> {
        let locate = |files| {
            let store = Store { shelf: self, folder: &entry.folder, files };
            store.locate(&main_file(&entry.manifest, files, &store).unwrap_or_else(|| files.main.clone()))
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
    /// The files that bear the hash which the manifest gives for `name`.
    fn hashed(&self, name: &str) -> Option<(&ContentHash, &Vec<PathBuf>)> {
        self.shelf.by_hash.get_key_value(&ContentHash::parse(self.files.hash(name)?)?)
    }

    /// Where the file seems to be, without reading it.
    fn locate(&self, name: &str) -> Result<PathBuf, AssetError> {
        self.hashed(name).and_then(|(_, paths)| paths.first().cloned()).map_or_else(|| self.named(name), Ok)
    }

    /// The file of that name in the item's own folder.
    fn named(&self, name: &str) -> Result<PathBuf, AssetError> {
        self.shelf.tree.find(self.folder, name).ok_or_else(|| self.shelf.tree.absent(&self.folder.join(name)))
    }

    fn read_hashed(&self, hash: &ContentHash, path: &Path) -> Result<Vec<u8>, AssetError> {
        let bytes = self.shelf.tree.read(path, path.parent().unwrap_or(self.folder), self.shelf.limits())?;
        if !hash.matches(&bytes) {
            return Err(AssetError::invalid(self.shelf.tree.label(path), "its content does not have this hash"));
        }
        Ok(bytes)
    }
}

impl FileStore for Store<'_> {
    fn contains(&self, name: &str) -> bool {
        self.locate(name).is_ok()
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        let mut refusal = None;
        if let Some((hash, paths)) = self.hashed(name) {
            for path in paths {
                match self.read_hashed(hash, path) {
                    Ok(bytes) => return Ok(bytes),
                    Err(error) => refusal = Some(error),
                }
            }
        }
        let path = self.named(name).map_err(|absent| refusal.unwrap_or(absent))?;
        self.shelf.tree.read(&path, self.folder, self.shelf.limits())
    }

    fn label(&self, name: &str) -> String {
        self.shelf.tree.label(&self.folder.join(name))
    }
}
