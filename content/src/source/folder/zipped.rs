//! The one item in a zip that the user names.

use std::path::{Path, PathBuf};

use throng_core::{AssetError, Item, ItemKind};

use super::bundle;
use super::entry::Shelf;
use super::tree::home_name;
use crate::description::{EmoteOptions, Manifest, NO_ITEM, parse_emote_options, parse_items};
use crate::json::Document;
use crate::source::load::{ends_with, is_face_picture};

const MODEL_ENDINGS: [&str; 3] = [".glb", ".gltf", ".vrm"];
const CLIP_ENDINGS: [&str; 4] = [".glb", ".gltf", ".vrma", ".bvh"];

/// The item in the zip at the root of `shelf`, which must be an emote or must not. If no description names its files,
/// `guess` makes the item from the name of its main file.
pub(in crate::source) fn zipped_item(
    shelf: &Shelf,
    is_emote: bool,
    guess: impl FnOnce(&str) -> Item,
) -> Result<Manifest, AssetError> {
    let (tree, top) = (&shelf.tree, Path::new(""));
    tree.list(top)?;
    let refusal = |cause: &str| AssetError::invalid(tree.label(top), cause);
    let other_kind =
        || refusal(if is_emote { "it holds a wearable, not an emote" } else { "it holds an emote, not a wearable" });

    let mut options = EmoteOptions::default();
    for name in ["wearable.json", "asset.json", "emote.json"] {
        let Some(path) = tree.find(top, name) else { continue };
        let (label, bytes) = (tree.label(&path), tree.read(&path, top, shelf.limits())?);
        let json = Document::new(&label, &bytes, shelf.limits())?;
        match parse_items(&json, &home_name(tree.root()))?.into_iter().next().transpose()? {
            Some(manifest) if matches!(manifest.item.kind, ItemKind::Emote { .. }) != is_emote => {
                return Err(other_kind());
            }
            Some(manifest) => return manifest.doubt.clone().map_or(Ok(manifest), Err),
            None if name != "emote.json" => return Err(AssetError::invalid(&label, NO_ITEM)),
            None if is_emote => options = parse_emote_options(&json)?,
            None => return Err(other_kind()),
        }
    }

    let files = bundle::files_in(tree, top);
    let named = |test: &dyn Fn(&str) -> bool| -> Vec<PathBuf> {
        files.iter().filter(|file| test(&file.to_string_lossy())).cloned().collect()
    };
    let endings: &[&str] = if is_emote { &CLIP_ENDINGS } else { &MODEL_ENDINGS };
    let mut mains = named(&|name| endings.iter().any(|ending| ends_with(name, ending)));
    if mains.is_empty() && !is_emote {
        mains = named(&is_face_picture);
    }
    let Some(first) = mains.first() else {
        return Err(refusal(if is_emote { "it holds no clip" } else { "it holds no model or face image" }));
    };
    let item = guess(&first.to_string_lossy());
    let item = match item.kind {
        ItemKind::Emote { looping } => Item::emote(item.urn, looping || options.looping).with_name(item.name),
        _ => item,
    };
    let manifest = bundle::manifest(tree, top, &mains, item)
        .ok_or_else(|| refusal("it holds several main files, and no description says which to use"))?;
    Ok(Manifest { clip: options.clip, ..manifest })
}
