//! Clips and bodies that no manifest claims.

use std::path::Path;

use throng_core::{AssetError, AssetErrorKind, Category, Item, Urn, Wearable};

use super::entry::Shelf;
use crate::description::{Files, Manifest};
use crate::gltf::{self, Purpose};
use crate::source::load::ends_with;

const PURPOSES: [(&str, Purpose); 3] = [(".vrm", Purpose::Body), (".vrma", Purpose::Emote), (".bvh", Purpose::Emote)];
/// A file's name, the locomotion clip that it supplies, and whether that loops.
const LOCOMOTION: [(&str, bool); 6] =
    [("idle", true), ("walk", true), ("jog", true), ("run", true), ("jump", false), ("fall", true)];
/// Words that files of the base emotes carry after the emote's name.
const SUFFIXES: [&str; 4] = ["_emote", "_particles", "_male", "_female"];
const MOST_NAMED: usize = 3;

/// A file's ending tells, or else a GLB's JSON.
pub(super) fn purpose(shelf: &Shelf, path: &Path) -> Result<Option<Purpose>, AssetError> {
    let (label, folder) = (shelf.tree.label(path), path.parent().unwrap_or(path));
    if ends_with(&label, ".glb") {
        return gltf::purpose(&label, |length| shelf.tree.read_start(path, folder, length), shelf.limits());
    }
    Ok(PURPOSES.into_iter().find(|(ending, _)| ends_with(&label, ending)).map(|(_, purpose)| purpose))
}

/// Tells of the models among files that gave no item. It is one problem, as a project may hold many.
pub(super) fn unused(shelf: &Shelf, files: &[&Path]) -> Option<AssetError> {
    let labels = files.iter().map(|path| shelf.tree.label(path));
    let labels: Vec<_> = labels.filter(|label| ends_with(label, ".glb") || ends_with(label, ".gltf")).collect();
    let (first, others) = labels.split_first()?;
    let likewise = match others.len() {
        0 => String::new(),
        1..=MOST_NAMED => format!("; likewise {}", others.join(", ")),
        count => format!("; likewise {count} more files"),
    };
    let why = "no wearable.json or emote.json names it, and it is not a humanoid's body or clip in a GLB";
    let cause = format!("it is not among the folder's items: {why}{likewise}");
    Some(AssetError::new(first, AssetErrorKind::Unsupported, cause))
}

/// An emote named after its file, and its aliases.
pub(super) fn emote(shelf: &Shelf, path: &Path, looping: bool) -> Result<(Manifest, Vec<Urn>), AssetError> {
    let (file, stem) = (path.file_name().unwrap_or_default(), path.file_stem().unwrap_or_default().to_string_lossy());
    let urn = Urn::emote(&stem).map_err(|error| AssetError::invalid(shelf.tree.label(path), error.to_string()))?;
    let locomotion = LOCOMOTION.into_iter().find(|(name, _)| *name == urn.name());
    let clip = locomotion.and_then(|(name, _)| Urn::new(&format!("urn:throng:clip:{name}")).ok());
    let aliases = Vec::from_iter(Urn::emote(&plain_name(urn.name())).ok());
    let item = Item::emote(urn, looping || locomotion.is_some_and(|(_, loops)| loops)).with_name(stem);
    let manifest = Manifest::of_file(item, Files::single(&file.to_string_lossy()));
    Ok((Manifest { pointers: Vec::from_iter(clip), ..manifest }, aliases))
}

/// A body named after its file.
pub(super) fn body(shelf: &Shelf, path: &Path) -> Result<Manifest, AssetError> {
    let (file, stem) = (path.file_name().unwrap_or_default(), path.file_stem().unwrap_or_default().to_string_lossy());
    let urn = Urn::wearable(&stem).map_err(|error| AssetError::invalid(shelf.tree.label(path), error.to_string()))?;
    let item = Item::wearable(urn, Wearable::new(Category::BodyShape)).with_name(stem);
    Ok(Manifest::of_file(item, Files::single(&file.to_string_lossy())))
}

/// The name that profiles use: `fistpump` for `fist-pump`, `kiss` for `kiss_particles`.
fn plain_name(name: &str) -> String {
    let name = SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
    name.replace(['_', '-', ' '], "")
}
