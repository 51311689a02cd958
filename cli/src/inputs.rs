//! The files that a command may read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use file_id::get_file_id;
use walkdir::{DirEntry, WalkDir};

use crate::extension::has_extension;
use crate::options::Subject;
use crate::{png_file, references};
use throng_pack::PackSource;

/// Arguments as the user gave them. Those that name no file, such as URNs and addresses, stand for nothing.
pub(crate) struct Inputs<'a> {
    /// Those that are models count as `items` too.
    pub profiles: &'a [PathBuf],
    /// Models, emotes and face images, which bring other files with them.
    pub items: Vec<&'a PathBuf>,
    pub folders: &'a [PathBuf],
}

impl Inputs<'_> {
    /// The first input for which `test` gives something, and what it gave.
    pub(crate) fn find_map<T>(&self, test: impl Fn(&Path) -> Option<T>) -> Option<(PathBuf, T)> {
        let tested = |path: PathBuf| test(&path).map(|found| (path, found));
        let models = self.profiles.iter().filter(|name| matches!(Subject::of(name), Subject::Model));
        let items = self.items.iter().copied().chain(models).flat_map(|item| references::files_of(item));
        let named = self.profiles.iter().cloned().chain(items).filter_map(tested);
        let below = self.folders.iter().flat_map(|folder| files_below(folder)).filter_map(tested);
        named.chain(below.filter(|(path, _)| self.folders.contains(path) || !is_earlier_result(path))).next()
    }
}

/// Links are followed, each folder once.
fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let mut seen = HashSet::new();
    let is_new = move |entry: &DirEntry| {
        !entry.file_type().is_dir() || get_file_id(entry.path()).is_ok_and(|id| seen.insert(id))
    };
    let entries = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_new).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}

/// These are no content, so a command that writes into its content folder can run twice.
fn is_earlier_result(path: &Path) -> bool {
    has_extension(path, &["gif", "obj"]) || png_file::is_ours(path) || is_pack_or_empty(path)
}

pub(crate) fn is_pack_or_empty(file: &Path) -> bool {
    PackSource::is_pack(file) || file.metadata().is_ok_and(|found| found.len() == 0)
}
