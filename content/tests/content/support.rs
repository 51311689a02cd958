//! Walking the corpus.

use std::path::{Path, PathBuf};

/// The files in and below `folder` that have one of the extensions, in order.
pub(crate) fn files_under(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_under(&path, extensions));
        } else if extensions.iter().any(|wanted| path.extension().is_some_and(|extension| extension == *wanted)) {
            files.push(path);
        }
    }
    files.sort();
    files
}
