//! A tree of files on disk or in memory, in which names are found whatever their case.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use throng_core::{AssetError, AssetErrorKind, Limits, printable};

use crate::builtin::GeneratedFile;
use crate::files::{file_key, read_file, unreadable};
use crate::lock::lock;

/// Paths into a tree are relative to its root, and spelled as it lists them.
pub(in crate::source) struct Tree {
    root: PathBuf,
    /// Takes the place of the disk.
    generated: Option<HashMap<PathBuf, GeneratedFile>>,
    listings: Mutex<HashMap<PathBuf, Arc<Listing>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    File,
    Folder,
    LinkedFolder,
}

/// The regular files and the folders in one folder, in an order that is the same everywhere.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) entries: BTreeMap<OsString, Kind>,
    by_key: HashMap<String, OsString>,
}

impl Listing {
    fn new(entries: BTreeMap<OsString, Kind>) -> Self {
        let names = entries.keys().rev().map(|name| (file_key(&name.to_string_lossy()), name.clone()));
        Self { by_key: names.collect(), entries }
    }

    fn find(&self, name: &str) -> Option<(&OsString, &Kind)> {
        let other_case = || self.entries.get_key_value(self.by_key.get(&file_key(name))?);
        self.entries.get_key_value(std::ffi::OsStr::new(name)).or_else(other_case)
    }
}

impl Tree {
    pub(in crate::source) fn on_disk(root: &Path) -> Self {
        let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
        Self { root: root.into(), generated: None, listings: Mutex::default() }
    }

    /// `name` stands for the root in messages.
    pub(in crate::source) fn in_memory(name: &str, files: Vec<GeneratedFile>) -> Self {
        let mut folders = HashMap::from([(PathBuf::new(), BTreeMap::new())]);
        for file in &files {
            for (height, path) in Path::new(&file.path).ancestors().enumerate() {
                if let Some((folder, name)) = path.parent().zip(path.file_name()) {
                    let kind = if height == 0 { Kind::File } else { Kind::Folder };
                    folders.entry(folder.into()).or_default().insert(name.into(), kind);
                }
            }
        }
        let listings = folders.into_iter().map(|(folder, entries)| (folder, Arc::new(Listing::new(entries))));
        let generated = files.into_iter().map(|file| (PathBuf::from(&file.path), file));
        Self { root: name.into(), generated: Some(generated.collect()), listings: Mutex::new(listings.collect()) }
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    /// What messages call a path.
    pub(super) fn label(&self, path: &Path) -> String {
        printable(&self.root.join(path).components().as_path().to_string_lossy())
    }

    pub(super) fn list(&self, folder: &Path) -> Result<Arc<Listing>, AssetError> {
        let mut listings = lock(&self.listings);
        if let Some(listing) = listings.get(folder) {
            return Ok(listing.clone());
        }
        let path = self.root.join(folder);
        let entries = fs::read_dir(&path).map_err(|error| unreadable(path.components().as_path(), &error))?;
        let entries = entries.flatten().filter_map(|entry| Some((entry.file_name(), kind(&entry)?)));
        Ok(listings.entry(folder.into()).or_insert(Arc::new(Listing::new(entries.collect()))).clone())
    }

    /// The file that `name` means in or below `folder`. Listings hold no `..`, so no name leads elsewhere.
    pub(super) fn find(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let (mut path, mut kind) = (folder.to_path_buf(), Kind::Folder);
        for segment in name.split('/').filter(|segment| !matches!(*segment, "" | ".")) {
            let listing = self.list(&path).ok()?;
            let (found, found_kind) = listing.find(segment)?;
            path.push(found);
            kind = *found_kind;
        }
        (kind == Kind::File).then_some(path)
    }

    /// Where a path leads once links are followed.
    pub(super) fn real(&self, path: &Path) -> Result<PathBuf, AssetError> {
        let path = self.root.join(path);
        if self.generated.is_some() { Ok(path) } else { path.canonicalize().map_err(|error| unreadable(&path, &error)) }
    }

    fn confine(&self, path: &Path, within: &Path) -> Result<(), AssetError> {
        if !self.real(path)?.starts_with(self.real(within)?) {
            return Err(AssetError::invalid(self.label(path), "it is a link that leads outside its folder"));
        }
        Ok(())
    }

    /// Reads a file, unless links take it out of the folder `within`.
    pub(super) fn read(&self, path: &Path, within: &Path, limits: &Limits) -> Result<Vec<u8>, AssetError> {
        self.confine(path, within)?;
        match &self.generated {
            None => read_file(&self.root.join(path), limits),
            Some(files) => files.get(path).map(|file| (file.generate)()).ok_or_else(|| self.absent(path)),
        }
    }

    /// Reads up to `length` bytes from the start of a file on disk, unless links take it out of `within`.
    pub(super) fn read_start(&self, path: &Path, within: &Path, length: usize) -> Result<Vec<u8>, AssetError> {
        self.confine(path, within)?;
        let (path, mut bytes) = (self.root.join(path), Vec::new());
        let read = File::open(&path).and_then(|file| file.take(length as u64).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| unreadable(&path, &error))
    }

    pub(super) fn absent(&self, path: &Path) -> AssetError {
        AssetError::new(self.label(path), AssetErrorKind::NotFound, "no such file in the item's folder")
    }
}

/// Pipes, devices and dangling links have no kind.
fn kind(entry: &fs::DirEntry) -> Option<Kind> {
    let own = entry.file_type().ok()?;
    let target = if own.is_symlink() { entry.path().metadata().ok()?.file_type() } else { own };
    match (target.is_file(), target.is_dir()) {
        (true, _) => Some(Kind::File),
        (_, true) => Some(if own.is_symlink() { Kind::LinkedFolder } else { Kind::Folder }),
        _ => None,
    }
}
