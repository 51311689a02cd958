//! A tree of files on disk or in memory, in which names are found whatever their case. A zip counts as a folder.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use throng_core::{AssetError, AssetErrorKind, Limits, printable};

use crate::archive::{Archive, is_zip};
use crate::builtin::GeneratedFile;
use crate::files::{file_key, read_file, unreadable};
use crate::lock::lock;

/// Paths into a tree are relative to its root, and spelled as it lists them.
pub(in crate::source) struct Tree {
    root: PathBuf,
    /// Takes the place of the disk.
    generated: Option<HashMap<PathBuf, GeneratedFile>>,
    listings: Mutex<HashMap<PathBuf, Arc<Listing>>>,
    /// A zip's files are read one after another, and keeping all zips would fill the memory.
    last_zip: Mutex<Option<(PathBuf, Arc<Archive>)>>,
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    File,
    Folder,
    LinkedFolder,
    Zip,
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
    pub(in crate::source) fn on_disk(root: &Path, limits: &Limits) -> Self {
        let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
        Self {
            root: root.into(),
            generated: None,
            listings: Mutex::default(),
            last_zip: Mutex::default(),
            limits: limits.clone(),
        }
    }

    /// `name` stands for the root in messages.
    pub(in crate::source) fn in_memory(name: &str, files: Vec<GeneratedFile>) -> Self {
        let listings = Mutex::new(listings_of(Path::new(""), files.iter().map(|file| Path::new(&file.path))));
        let generated = Some(files.into_iter().map(|file| (PathBuf::from(&file.path), file)).collect());
        Self { generated, listings, ..Self::on_disk(Path::new(name), &Limits::default()) }
    }

    /// The zip on disk that a path is or lies in, and the rest of the path.
    fn in_zip(&self, path: &Path) -> Option<(PathBuf, PathBuf)> {
        let whole: PathBuf = self.root.join(path).components().collect();
        let zip = whole.ancestors().find(|above| is_zip(above) && above.starts_with(&self.root) && above.is_file())?;
        Some((zip.to_owned(), whole.strip_prefix(zip).ok()?.to_owned()))
    }

    fn archive(&self, zip: &Path) -> Result<Arc<Archive>, AssetError> {
        let mut last = lock(&self.last_zip);
        if let Some((_, archive)) = last.as_ref().filter(|(path, _)| path == zip) {
            return Ok(archive.clone());
        }
        let archive = Arc::new(Archive::new(&zip.to_string_lossy(), read_file(zip, &self.limits)?, &self.limits)?);
        *last = Some((zip.to_owned(), archive.clone()));
        Ok(archive)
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
        if let Some((zip, inner)) = self.in_zip(folder) {
            let top = folder.ancestors().nth(inner.components().count()).unwrap_or(folder);
            if !listings.contains_key(top) {
                listings.extend(listings_of(top, self.archive(&zip)?.files()));
            }
            return listings.get(folder).cloned().ok_or_else(|| self.absent(folder));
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
        if let Some((zip, inner)) = self.in_zip(path) {
            return Ok(zip.canonicalize().map_err(|error| unreadable(&zip, &error))?.join(inner));
        }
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
        if let Some((zip, inner)) = self.in_zip(path) {
            return self.archive(&zip)?.read(&inner, usize::MAX);
        }
        match &self.generated {
            None => read_file(&self.root.join(path), limits),
            Some(files) => files.get(path).map(|file| (file.generate)()).ok_or_else(|| self.absent(path)),
        }
    }

    /// Reads up to `length` bytes from the start of a file on disk, unless links take it out of `within`.
    pub(super) fn read_start(&self, path: &Path, within: &Path, length: usize) -> Result<Vec<u8>, AssetError> {
        self.confine(path, within)?;
        if let Some((zip, inner)) = self.in_zip(path) {
            return self.archive(&zip)?.read(&inner, length);
        }
        let (path, mut bytes) = (self.root.join(path), Vec::new());
        let read = File::open(&path).and_then(|file| file.take(length as u64).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| unreadable(&path, &error))
    }

    pub(super) fn absent(&self, path: &Path) -> AssetError {
        AssetError::new(self.label(path), AssetErrorKind::NotFound, "no such file in the item's folder")
    }
}

/// The listings of `top` and the folders below it, from the paths of all files in it.
fn listings_of<'a>(top: &Path, files: impl Iterator<Item = &'a Path>) -> HashMap<PathBuf, Arc<Listing>> {
    let mut folders = HashMap::from([(top.to_owned(), BTreeMap::<OsString, Kind>::new())]);
    for file in files {
        for (height, path) in file.ancestors().enumerate() {
            if let Some((folder, name)) = path.parent().zip(path.file_name()) {
                let kind = if height == 0 { Kind::File } else { Kind::Folder };
                folders.entry(top.join(folder)).or_default().insert(name.into(), kind);
            }
        }
    }
    folders.into_iter().map(|(folder, entries)| (folder, Arc::new(Listing::new(entries)))).collect()
}

/// Pipes, devices and dangling links have no kind.
fn kind(entry: &fs::DirEntry) -> Option<Kind> {
    let own = entry.file_type().ok()?;
    let target = if own.is_symlink() { entry.path().metadata().ok()?.file_type() } else { own };
    match (target.is_file(), target.is_dir()) {
        (true, _) => Some(if is_zip(&entry.path()) { Kind::Zip } else { Kind::File }),
        (_, true) => Some(if own.is_symlink() { Kind::LinkedFolder } else { Kind::Folder }),
        _ => None,
    }
}

/// The name that a folder or a zip gives to the item in it.
pub(super) fn home_name(home: &Path) -> String {
    let name = if is_zip(home) { home.file_stem() } else { home.file_name() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}
