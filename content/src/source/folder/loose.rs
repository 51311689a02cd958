//! GLB files that no manifest claims.

use std::path::Path;

use serde::Deserialize;
use throng_core::{AssetError, Item, Urn};

use super::entry::Shelf;
use crate::description::Manifest;
use crate::gltf::check_json_size;

/// A file's name, the locomotion clip that it supplies, and whether that loops.
const LOCOMOTION: [(&str, bool); 6] =
    [("idle", true), ("walk", true), ("jog", true), ("run", true), ("jump", false), ("fall", true)];
/// Words that files of the base emotes carry after the emote's name.
const SUFFIXES: [&str; 4] = ["_emote", "_particles", "_male", "_female"];
/// The file's header and that of its first chunk, which is the JSON.
const HEADER_BYTES: usize = 20;
const JOINT_PREFIX: &str = "Avatar_";

/// As little of a glTF file as tells an emote from a garment.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Gltf {
    nodes: Vec<Node>,
    animations: Vec<Animation>,
}

#[derive(Deserialize)]
struct Node {
    name: Option<String>,
}

#[derive(Deserialize)]
struct Animation {
    channels: Vec<Channel>,
}

#[derive(Deserialize)]
struct Channel {
    target: Target,
}

#[derive(Deserialize)]
struct Target {
    node: Option<usize>,
}

impl Gltf {
    fn has_avatar_clip(&self) -> bool {
        let channels = self.animations.iter().flat_map(|animation| &animation.channels);
        let mut names = channels.filter_map(|channel| self.nodes.get(channel.target.node?)?.name.as_deref());
        names.any(|name| name.get(..JOINT_PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(JOINT_PREFIX)))
    }
}

/// The emote that a GLB holds, if it has an avatar clip. Only the file's JSON is read.
pub(super) fn emote(shelf: &Shelf, path: &Path, looping: bool) -> Result<Option<(Manifest, Vec<Urn>)>, AssetError> {
    let label = shelf.tree.label(path);
    let folder = path.parent().unwrap_or(path);
    let header = shelf.tree.read_start(path, folder, HEADER_BYTES)?;
    let (Some(b"glTF"), Some(&[a, b, c, d])) = (header.first_chunk(), header.get(12..16)) else {
        return Err(AssetError::invalid(label, "not a GLB file"));
    };
    let length = (u32::from_le_bytes([a, b, c, d]) as usize).saturating_add(HEADER_BYTES);
    AssetError::check_limit(&label, "bytes", length, shelf.limits().file_bytes)?;
    let start = shelf.tree.read_start(path, folder, length)?;
    let json = start.get(HEADER_BYTES..).unwrap_or_default();
    check_json_size(&label, json, shelf.limits())?;
    let gltf = Gltf::deserialize(&mut serde_json::Deserializer::from_slice(json))
        .map_err(|error| AssetError::invalid(&label, format!("bad glTF: {:.300}", error.to_string())))?;
    if !gltf.has_avatar_clip() {
        return Ok(None);
    }

    let (file, stem) = (path.file_name().unwrap_or_default(), path.file_stem().unwrap_or_default().to_string_lossy());
    let urn = Urn::emote(&stem).map_err(|error| AssetError::invalid(&label, error.to_string()))?;
    let locomotion = LOCOMOTION.into_iter().find(|(name, _)| *name == urn.name());
    let clip = locomotion.map(|(name, _)| format!("urn:throng:clip:{name}"));
    let aliases = [plain_name(urn.name())].into_iter().chain(clip).filter_map(|name| Urn::emote(&name).ok()).collect();
    let item = Item::emote(urn, looping || locomotion.is_some_and(|(_, loops)| loops)).with_name(stem);
    Ok(Some((Manifest::of_file(item, &file.to_string_lossy()), aliases)))
}

/// The name that profiles use: `fistpump` for `fist-pump`, `kiss` for `kiss_particles`.
fn plain_name(name: &str) -> String {
    let name = SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
    name.replace(['_', '-', ' '], "")
}
