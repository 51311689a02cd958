//! One hash over all GLSL, which ties the committed SPIR-V to its sources.

use std::io;
use std::path::Path;

/// Hashes the names and text of every file under `folder`, whatever their line endings.
pub(crate) fn source_hash(folder: &Path) -> io::Result<String> {
    let mut paths = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut hasher = blake3::Hasher::new();
    for path in paths {
        let text = if path.is_dir() { source_hash(&path)? } else { std::fs::read_to_string(&path)?.replace('\r', "") };
        hasher.update(path.file_name().unwrap_or_default().as_encoded_bytes()).update(text.as_bytes());
    }
    Ok(hasher.finalize().to_string())
}
