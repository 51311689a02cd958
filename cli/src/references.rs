//! The files that belong to a loose model or face image.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use throng_content::find_file;

/// The part of a glTF that names files. The importer would not do: it skips the images that Throng does not draw.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Gltf {
    buffers: Vec<Resource>,
    images: Vec<Resource>,
}

#[derive(Deserialize)]
struct Resource {
    uri: Option<String>,
}

/// The file itself, those that it refers to, and its description, mask and sound.
pub(crate) fn files_of(file: &Path) -> Vec<PathBuf> {
    let mut files = vec![file.to_owned()];
    let Some(real) = file.canonicalize().ok().filter(|real| real.is_file()) else { return files };
    let Gltf { buffers, images } = read_gltf(&real).unwrap_or_default();
    let uris = buffers.into_iter().chain(images).filter_map(|resource| resource.uri);
    let mut names: Vec<_> = uris
        .filter(|uri| !uri.starts_with("data:"))
        .map(|uri| percent_decode_str(&uri).decode_utf8_lossy().into_owned())
        .collect();
    let stem = real.file_stem().unwrap_or_default().to_string_lossy();
    names.extend(["_mask.png", ".mp3", ".ogg"].map(|ending| format!("{stem}{ending}")));
    names.extend(["wearable.json", "asset.json"].map(String::from));
    // If the file is a link, they may lie beside either end of it.
    for folder in [&Path::new(".").join(file), &real].into_iter().filter_map(|end| end.parent()) {
        files.extend(names.iter().map(|name| find_file(folder, name)));
    }
    files
}

fn read_gltf(file: &Path) -> Option<Gltf> {
    const GLB_HEADER_BYTES: usize = 20;
    let mut reader = BufReader::new(File::open(file).ok()?);
    let start = reader.fill_buf().ok()?;
    let header = if start.starts_with(b"glTF") { GLB_HEADER_BYTES } else { 0 };
    let brace = header + start.get(header..)?.iter().position(|&byte| byte == b'{')?;
    reader.consume(brace);
    Gltf::deserialize(&mut serde_json::Deserializer::from_reader(reader)).ok()
}
