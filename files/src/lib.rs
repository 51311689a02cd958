//! Files that appear whole or not at all.
//!
//! A link is followed, and a file that is replaced keeps its mode. One that is write-protected is refused. A pipe or a
//! device is written through. Errors name the path.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Writes a file, and makes the folders on the way. Until it is whole, whatever was at its path stays there.
///
/// An error from `contents` comes back with its kind, and with the path added to its message.
pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let attempt = || {
        if is_stream(path)? {
            return fill(&File::options().write(true).open(path)?, contents);
        }
        let file = replacement(path)?;
        fill(file.as_file(), contents)?;
        file.commit()
    };
    attempt().map_err(|error| cannot_write(path, &error))
}

/// Fails now if [`write()`] would, so that a bad path does not wait for slow work. It makes the folders on the way.
pub fn check(path: &Path) -> io::Result<()> {
    // Opening a pipe would block, and closing it would end its reader's input.
    let attempt = || if is_stream(path)? { Ok(()) } else { replacement(path)?.discard() };
    attempt().map_err(|error| cannot_write(path, &error))
}

/// The absolute path, free of links, of the file that [`write()`] would make or replace. It need not exist.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (fs::canonicalize(&path), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == io::ErrorKind::NotFound => match fs::read_link(&path) {
            // A circle of links is another kind of error, so this ends.
            Ok(target) => destination(&folder.join(target)),
            Err(_) => {
                let mut resolved = destination(folder)?;
                match path.file_name() {
                    Some(name) => resolved.push(name),
                    None => _ = resolved.pop(),
                }
                Ok(resolved)
            }
        },
        (found, _) => found,
    }
}

fn is_stream(path: &Path) -> io::Result<bool> {
    // `Path` drops a trailing separator or dot, which would make a file of `dist/`.
    if matches!(path.to_string_lossy().rsplit(std::path::is_separator).next(), Some("" | "." | "..")) {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "it names a folder, not a file"));
    }
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder")),
        found => Ok(found.is_ok_and(|found| !found.is_file())),
    }
}

fn replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    let path = destination(path)?;
    if is_protected(&path) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is write-protected"));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    AtomicWriteFile::open(path)
}

/// Renaming over a file asks only for its folder's permission. The mode counts too, as root may open anything.
fn is_protected(file: &Path) -> bool {
    fs::metadata(file).is_ok_and(|found| found.permissions().readonly())
        || File::options().write(true).open(file).is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
}

fn fill(file: &File, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    contents(&mut writer)?;
    writer.flush()
}

fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

#[cfg(test)]
mod tests;
