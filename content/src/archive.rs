//! Zip files, read in memory and within the limits. Nothing is ever unpacked to disk.

use std::collections::BTreeMap;
use std::io::{Cursor, Read as _};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use throng_core::{AssetError, AssetErrorKind, Limits};
use zip::ZipArchive;
use zip::result::ZipError;

const MOST_ENTRIES: usize = 1024;
const LONGEST_NAME_BYTES: usize = 1024;
const MOST_SEGMENTS: usize = 16;
/// All files together may unpack to this many times the limit for one.
const LARGEST_FILES: usize = 4;
const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";

/// The folders in which the Builder keeps the version for each body shape.
pub(crate) const SHAPE_FOLDERS: [&str; 2] = ["male", "female"];

pub(crate) struct Archive {
    name: String,
    zip: ZipArchive<Cursor<Arc<[u8]>>>,
    /// Each file's index.
    files: BTreeMap<PathBuf, usize>,
    file_bytes: usize,
}

impl Archive {
    /// Reads the list of files. Hidden ones are left out, and so is a folder around all the others.
    pub(crate) fn new(name: &str, bytes: Vec<u8>, limits: &Limits) -> Result<Self, AssetError> {
        // The library reads the whole list into memory, so it is counted first.
        let entries = bytes.windows(ENTRY_SIGNATURE.len()).filter(|window| *window == ENTRY_SIGNATURE).count();
        AssetError::check_limit(name, "entries", entries, MOST_ENTRIES)?;
        let zip = ZipArchive::new(Cursor::new(Arc::<[u8]>::from(bytes))).map_err(|error| refusal(name, &error))?;
        let (mut files, mut total) = (Vec::new(), 0_usize);
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(|error| refusal(name, &error))?;
            AssetError::check_limit(name, "bytes in a file's name", entry.name_raw().len(), LONGEST_NAME_BYTES)?;
            // Many tools write UTF-8 without saying so.
            let path = match str::from_utf8(entry.name_raw()) {
                Ok(path) => path.to_owned(),
                Err(_) => entry.name().map_err(|error| refusal(name, &error))?.into_owned(),
            };
            let segments = segments(name, &path)?;
            let is_hidden = segments.iter().any(|segment| segment.starts_with('.') || segment == "__MACOSX");
            if !is_hidden && !segments.is_empty() && !entry.is_dir() && !entry.is_symlink() {
                total = total.saturating_add(usize::try_from(entry.size()).unwrap_or(usize::MAX));
                files.push((segments, index));
            }
        }
        AssetError::check_limit(name, "bytes to unpack", total, limits.file_bytes.saturating_mul(LARGEST_FILES))?;
        let wrappers = (0..MOST_SEGMENTS).take_while(|&depth| is_wrapper(&files, depth)).count();
        let files = files.into_iter().map(|(segments, index)| (PathBuf::from_iter(&segments[wrappers..]), index));
        Ok(Self { name: name.into(), zip, files: files.collect(), file_bytes: limits.file_bytes })
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    /// Unpacks up to `length` bytes of a file.
    pub(crate) fn read(&self, path: &Path, length: usize) -> Result<Vec<u8>, AssetError> {
        let name = format!("{}/{}", self.name, path.display());
        let absent = || AssetError::new(&name, AssetErrorKind::NotFound, "no such file in the zip");
        let mut zip = self.zip.clone();
        let file = zip.by_index(*self.files.get(path).ok_or_else(absent)?).map_err(|error| refusal(&name, &error))?;
        let size = usize::try_from(file.size()).unwrap_or(usize::MAX);
        AssetError::check_limit(&name, "bytes", size, self.file_bytes)?;
        // Asking for a byte more reaches the checksum, and shows a size that is understated.
        let mut bytes = Vec::new();
        let read = file.take(length.min(size.saturating_add(1)) as u64).read_to_end(&mut bytes);
        read.map_err(|error| AssetError::invalid(&name, format!("it is damaged: {error}")))?;
        if bytes.len() != length.min(size) {
            return Err(AssetError::invalid(&name, "it is damaged: it does not have the size that the zip states"));
        }
        Ok(bytes)
    }
}

fn segments(zip: &str, path: &str) -> Result<Vec<String>, AssetError> {
    let segments: Vec<_> = path.split(['/', '\\']).filter(|segment| !matches!(*segment, "" | ".")).collect();
    AssetError::check_limit(zip, "levels of folders", segments.len(), MOST_SEGMENTS)?;
    // On Windows, a segment such as `C:` would start the path anew.
    let is_drive = |segment: &str| segment.as_bytes().get(1) == Some(&b':');
    if segments.iter().any(|segment| *segment == ".." || is_drive(segment)) {
        return Err(AssetError::invalid(zip, format!("the name \"{path:.200}\" leads outside the zip")));
    }
    Ok(segments.into_iter().map(String::from).collect())
}

/// Whether all files share their folder at this depth, as when a folder was zipped and not its files.
fn is_wrapper(files: &[(Vec<String>, usize)], depth: usize) -> bool {
    let Some(folder) = files.first().and_then(|(segments, _)| segments.get(depth)) else { return false };
    !SHAPE_FOLDERS.iter().any(|shape| folder.eq_ignore_ascii_case(shape))
        && files.iter().all(|(segments, _)| segments.len() > depth + 1 && segments[depth] == *folder)
}

fn refusal(name: &str, error: &ZipError) -> AssetError {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            let cause = format!("{error}; a zip must use Deflate or no compression, and have no password");
            AssetError::new(name, AssetErrorKind::Unsupported, cause)
        }
        _ => AssetError::invalid(name, format!("not a zip file, or a damaged one: {error}")),
    }
}

/// Whether a path is named like a zip.
pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}
