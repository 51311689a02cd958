//! From a file's bytes to its JSON and its binary chunk.

use throng_core::{AssetError, AssetErrorKind, Limits};

use super::schema::Root;

const GLB_MAGIC: &[u8] = b"glTF";
const JSON_CHUNK: &[u8] = b"JSON";
const BINARY_CHUNK: &[u8] = b"BIN\0";
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Extensions that a file may require. The last ones only refine the lighting that cel shading replaces.
const KNOWN_EXTENSIONS: &[&str] = &[
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_ior",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_unlit",
];

/// Three bytes of JSON can become a struct of a hundred, so the number of them is bounded too. A file of many
/// clips has about this many for each node that the limits allow.
const CONTAINERS_PER_NODE: usize = 128;
const STRINGS_PER_NODE: usize = 512;

/// Parses a glTF or GLB file. Gives its JSON, and the binary chunk of a GLB.
pub(super) fn parse<'a>(name: &str, bytes: &'a [u8], limits: &Limits) -> Result<(Root, Option<&'a [u8]>), AssetError> {
    let (json, binary) = if bytes.starts_with(GLB_MAGIC) { split_glb(name, bytes)? } else { (bytes, None) };
    let json = json.strip_prefix(BYTE_ORDER_MARK).unwrap_or(json);
    // Some exporters pad the chunk with zeros instead of spaces.
    let json = &json[..json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    if !json.trim_ascii_start().starts_with(b"{") {
        let is_pointer = json.starts_with(b"version https://git-lfs");
        let cause = if is_pointer { "a Git LFS pointer, not the model itself" } else { "not a glTF or GLB file" };
        return Err(AssetError::invalid(name, cause));
    }
    check_json_size(name, json, limits)?;
    let root: Root = serde_json::from_slice(json)
        .map_err(|error| AssetError::invalid(name, format!("bad glTF: {:.300}", error.to_string())))?;
    check_support(name, &root)?;
    Ok((root, binary))
}

fn split_glb<'a>(name: &str, bytes: &'a [u8]) -> Result<(&'a [u8], Option<&'a [u8]>), AssetError> {
    let cut_short = || AssetError::invalid(name, "the file is cut short");
    let number_at = |bytes: &[u8], offset: usize| {
        let number = bytes.get(offset..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        Ok::<_, AssetError>(u32::from_le_bytes(*number) as usize)
    };
    let version = number_at(bytes, 4)?;
    if version != 2 {
        return Err(AssetError::new(name, AssetErrorKind::Unsupported, format!("GLB version {version}; 2 is needed")));
    }
    let mut rest = bytes.get(12..number_at(bytes, 8)?).ok_or_else(cut_short)?;
    let (mut json, mut binary) = (None, None);
    while let Some((header, after)) = rest.split_first_chunk::<8>() {
        let (data, after) = after.split_at_checked(number_at(header, 0)?).ok_or_else(cut_short)?;
        match &header[4..] {
            JSON_CHUNK => json = json.or(Some(data)),
            BINARY_CHUNK => binary = binary.or(Some(data)),
            _ => {}
        }
        rest = after;
    }
    Ok((json.ok_or_else(|| AssetError::invalid(name, "the GLB has no JSON chunk"))?, binary))
}

pub(crate) fn check_json_size(name: &str, json: &[u8], limits: &Limits) -> Result<(), AssetError> {
    let size = crate::json_size::JsonSize::measure(json);
    AssetError::check_limit(name, "levels of JSON nesting", size.depth, limits.json_depth)?;
    let per_node = |count: usize| limits.nodes.saturating_mul(count);
    AssetError::check_limit(name, "JSON objects and arrays", size.containers, per_node(CONTAINERS_PER_NODE))?;
    AssetError::check_limit(name, "JSON strings", size.strings, per_node(STRINGS_PER_NODE))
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
