//! From a file's bytes to its JSON and its binary chunk.

use throng_core::{AssetError, AssetErrorKind, Limits};

use super::schema::Root;
use crate::json::Bounds;

const GLB_MAGIC: &[u8] = b"glTF";
const JSON_CHUNK: &[u8] = b"JSON";
const BINARY_CHUNK: &[u8] = b"BIN\0";
const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// Extensions that a file may require. The last ones only refine the lighting that cel shading replaces.
const KNOWN_EXTENSIONS: &[&str] = &[
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "VRM",
    "VRMC_node_constraint",
    "VRMC_springBone",
    "VRMC_springBone_extended_collider",
    "VRMC_vrm",
    "VRMC_vrm_animation",
    "VRMC_materials_hdr_emissiveMultiplier",
    "VRMC_materials_mtoon",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_ior",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_volume",
];

/// Three bytes of JSON can become a struct of a hundred, so the number of them is bounded too. A file of many
/// clips has about this many for each node that the limits allow.
const CONTAINERS_PER_NODE: usize = 128;
const STRINGS_PER_NODE: usize = 512;

/// Parses a glTF or GLB file. Gives its JSON, and the binary chunk of a GLB.
pub(super) fn parse<'a>(name: &str, bytes: &'a [u8], limits: &Limits) -> Result<(Root, Option<&'a [u8]>), AssetError> {
    let (json, binary) = if bytes.starts_with(GLB_MAGIC) { split_glb(name, bytes)? } else { (bytes, None) };
    let root = parse_json(name, json, limits)?;
    check_support(name, &root)?;
    Ok((root, binary))
}

/// Parses the JSON of a GLB, which is its first chunk. `read_start` gives up to so many of the file's first bytes.
pub(super) fn parse_start(
    name: &str,
    read_start: impl Fn(usize) -> Result<Vec<u8>, AssetError>,
    limits: &Limits,
) -> Result<Root, AssetError> {
    let headers = read_start(HEADER_BYTES + CHUNK_HEADER_BYTES)?;
    file_length(name, &headers)?;
    let length = number_at(name, &headers, HEADER_BYTES)?.saturating_add(HEADER_BYTES + CHUNK_HEADER_BYTES);
    AssetError::check_limit(name, "bytes", length, limits.file_bytes)?;
    let start = read_start(length)?;
    let (json, _) = split_chunks(name, start.get(HEADER_BYTES..).unwrap_or_default())?;
    parse_json(name, json, limits)
}

fn split_glb<'a>(name: &str, bytes: &'a [u8]) -> Result<(&'a [u8], Option<&'a [u8]>), AssetError> {
    split_chunks(name, bytes.get(HEADER_BYTES..file_length(name, bytes)?).ok_or_else(|| cut_short(name))?)
}

/// Checks a GLB's header, and gives the length that it states.
fn file_length(name: &str, header: &[u8]) -> Result<usize, AssetError> {
    if !header.starts_with(GLB_MAGIC) {
        return Err(foreign(name, header, "not a GLB file"));
    }
    match number_at(name, header, 4)? {
        2 => number_at(name, header, 8),
        version => {
            Err(AssetError::new(name, AssetErrorKind::Unsupported, format!("GLB version {version}; 2 is needed")))
        }
    }
}

fn split_chunks<'a>(name: &str, mut rest: &'a [u8]) -> Result<(&'a [u8], Option<&'a [u8]>), AssetError> {
    let (mut json, mut binary) = (None, None);
    while let Some((header, after)) = rest.split_first_chunk::<CHUNK_HEADER_BYTES>() {
        let (data, after) = after.split_at_checked(number_at(name, header, 0)?).ok_or_else(|| cut_short(name))?;
        match &header[4..] {
            JSON_CHUNK => json = json.or(Some(data)),
            BINARY_CHUNK => binary = binary.or(Some(data)),
            _ => {}
        }
        rest = after;
    }
    Ok((json.ok_or_else(|| AssetError::invalid(name, "the GLB has no JSON chunk"))?, binary))
}

fn number_at(name: &str, bytes: &[u8], offset: usize) -> Result<usize, AssetError> {
    let number = bytes.get(offset..).and_then(<[u8]>::first_chunk).ok_or_else(|| cut_short(name))?;
    Ok(u32::from_le_bytes(*number) as usize)
}

fn cut_short(name: &str) -> AssetError {
    AssetError::invalid(name, "the file is cut short")
}

fn foreign(name: &str, start: &[u8], cause: &str) -> AssetError {
    let is_pointer = start.starts_with(b"version https://git");
    AssetError::invalid(name, if is_pointer { "a Git LFS pointer, not the model itself" } else { cause })
}

fn parse_json(name: &str, bytes: &[u8], limits: &Limits) -> Result<Root, AssetError> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // Some exporters pad the chunk with zeros instead of spaces.
    let json = text.trim_end_matches('\0');
    if !json.trim_start().starts_with('{') {
        return Err(foreign(name, bytes, "not a glTF or GLB file"));
    }
    let [containers, strings] = [CONTAINERS_PER_NODE, STRINGS_PER_NODE].map(|count| limits.nodes.saturating_mul(count));
    Bounds { depth: limits.json_depth, containers, strings }.check(name, json)?;
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json))
        .map_err(|error| AssetError::invalid(name, format!("bad glTF: {:.300}", error.to_string())))
}

fn check_support(name: &str, root: &Root) -> Result<(), AssetError> {
    let unsupported = |cause: String| Err(AssetError::new(name, AssetErrorKind::Unsupported, cause));
    match root.asset.version.as_str() {
        "" => return Err(AssetError::invalid(name, "not a glTF file: it has no asset.version")),
        version if version.split('.').next() != Some("2") => {
            return unsupported(format!("glTF version {version}; 2 is needed"));
        }
        _ => {}
    }
    match root.extensions_required.iter().find(|extension| !KNOWN_EXTENSIONS.contains(&extension.as_str())) {
        Some(extension) => unsupported(format!("requires the unsupported extension {}", extension.as_str())),
        None => Ok(()),
    }
}
