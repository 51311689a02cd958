//! Reading files that strangers made.

use std::fs::File;
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};

use throng_core::{AssetError, AssetErrorKind, Limits};
use unicode_normalization::UnicodeNormalization;

/// Reads a regular file that is within the limit. Pipes and devices are refused: they may never end.
pub(crate) fn read_file(path: &Path, limits: &Limits) -> Result<Vec<u8>, AssetError> {
    let name = path.display().to_string();
    let metadata = path.metadata().map_err(|error| unreadable(path, &error))?;
    if !metadata.is_file() {
        return Err(AssetError::invalid(
            name,
            if metadata.is_dir() { "a folder, not a file" } else { "not a regular file" },
        ));
    }
    let length = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    AssetError::check_limit(&name, "bytes", length, limits.file_bytes)?;
    let mut bytes = Vec::with_capacity(length);
    let read = File::open(path).and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes));
    read.map_err(|error| unreadable(path, &error))?;
    Ok(bytes)
}

/// Reads a file in or below `folder`, whatever the case of its name, unless a link leads out of it.
pub(crate) fn read_within(folder: &Path, relative: &str, limits: &Limits) -> Result<Vec<u8>, AssetError> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let path = find_file(folder, relative);
    let real = |path: &Path| path.canonicalize().map_err(|error| unreadable(path, &error));
    if !real(&path)?.starts_with(real(folder)?) {
        return Err(AssetError::invalid(path.display().to_string(), "leads outside its folder"));
    }
    read_file(&path, limits)
}

/// The file that a model in `folder` means by a relative path, whatever its case and however its accents are stored.
/// It need not exist, and may lie outside the folder.
pub fn find_file(folder: &Path, relative: &str) -> PathBuf {
    let mut names = Vec::new();
    for name in relative.split(['/', '\\']).filter(|name| !matches!(*name, "" | ".")) {
        if name != ".." || names.pop_if(|last| *last != "..").is_none() {
            names.push(name);
        }
    }
    names.into_iter().fold(folder.to_owned(), |above, name| in_any_case(&above, name))
}

/// The entry of that name, or else the first that is spelled alike.
fn in_any_case(folder: &Path, name: &str) -> PathBuf {
    let (exact, key) = (folder.join(name), file_key(name));
    if exact.exists() {
        return exact;
    }
    let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.filter(|other| file_key(&other.to_string_lossy()) == key).min().map_or(exact, |name| folder.join(name))
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> AssetError {
    let name = path.display().to_string();
    match error.kind() {
        io::ErrorKind::NotFound => AssetError::new(name, AssetErrorKind::NotFound, "no such file"),
        _ => AssetError::new(name, AssetErrorKind::Unavailable, error.to_string()),
    }
}

/// The spelling by which file names are compared. macOS may store accents apart from their letters.
pub(crate) fn file_key(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches("./").to_lowercase().nfc().collect()
}
