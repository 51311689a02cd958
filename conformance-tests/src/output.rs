//! Writing files and command lines.

use std::io::{self, Write};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use throng_core::Picture;

/// The file appears whole or not at all.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let write = || {
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Made like any other file, because a temporary one is readable by its owner alone.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))
}

pub(crate) fn write_png(path: &Path, picture: &Picture) -> io::Result<()> {
    let (mut bytes, [width, height]) = (Vec::new(), picture.size());
    (PngEncoder::new(&mut bytes).write_image(picture.pixels().as_flattened(), width, height, ExtendedColorType::Rgba8))
        .map_err(io::Error::other)?;
    write_atomically(path, &bytes)
}

/// One argument for a POSIX shell.
pub(crate) fn quoted(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "/._-@:".contains(c));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
