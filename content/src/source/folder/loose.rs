//! GLB files that no manifest claims.

use std::path::Path;

use throng_core::{AssetError, Item, Urn};

use super::entry::Shelf;
use crate::description::{Files, Manifest};
use crate::gltf::holds_emote;

/// A file's name, the locomotion clip that it supplies, and whether that loops.
const LOCOMOTION: [(&str, bool); 6] =
    [("idle", true), ("walk", true), ("jog", true), ("run", true), ("jump", false), ("fall", true)];
/// Words that files of the base emotes carry after the emote's name.
const SUFFIXES: [&str; 4] = ["_emote", "_particles", "_male", "_female"];

/// The emote that a GLB holds, if it has an avatar clip. Only the file's JSON is read.
pub(super) fn emote(shelf: &Shelf, path: &Path, looping: bool) -> Result<Option<(Manifest, Vec<Urn>)>, AssetError> {
    let label = shelf.tree.label(path);
    let folder = path.parent().unwrap_or(path);
    if !holds_emote(&label, |length| shelf.tree.read_start(path, folder, length), shelf.limits())? {
        return Ok(None);
    }

    let (file, stem) = (path.file_name().unwrap_or_default(), path.file_stem().unwrap_or_default().to_string_lossy());
    let urn = Urn::emote(&stem).map_err(|error| AssetError::invalid(&label, error.to_string()))?;
    let locomotion = LOCOMOTION.into_iter().find(|(name, _)| *name == urn.name());
    let clip = locomotion.and_then(|(name, _)| Urn::new(&format!("urn:throng:clip:{name}")).ok());
    let aliases = Vec::from_iter(Urn::emote(&plain_name(urn.name())).ok());
    let item = Item::emote(urn, looping || locomotion.is_some_and(|(_, loops)| loops)).with_name(stem);
    let manifest = Manifest::of_file(item, Files::single(&file.to_string_lossy()));
    Ok(Some((Manifest { pointers: Vec::from_iter(clip), ..manifest }, aliases)))
}

/// The name that profiles use: `fistpump` for `fist-pump`, `kiss` for `kiss_particles`.
fn plain_name(name: &str) -> String {
    let name = SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
    name.replace(['_', '-', ' '], "")
}
