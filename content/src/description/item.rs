//! Wearables and emotes in JSON: entities, catalogs, `wearable.json`, `emote.json` and `asset.json`.

use std::collections::HashMap;

use throng_core::{AssetError, AssetErrorKind, BodyShape, Item, Representation, Urn, Wearable};

use super::json::{Node, Object};
use super::manifest::file_key;
use super::{Files, MAX_ENTRIES, Manifest, SpringModels};

/// Fields under which replies and catalogs keep their items.
const WRAPPERS: [&str; 7] = ["elements", "entity", "entities", "wearables", "emotes", "items", "data"];
/// How many lists and wrappers may surround an item. Each is one more pass over the text.
const MAX_WRAPPERS: usize = 8;

/// Finds the items in a JSON value, and ignores whatever else it holds. An item with no id is called `own_name`.
pub(crate) fn parse_items(node: Node, own_name: &str) -> Vec<Result<Manifest, AssetError>> {
    let mut found = Vec::new();
    if let Err(error) = visit(node, own_name, 0, &mut found) {
        found.push(Err(error));
    }
    found
}

fn visit(
    node: Node,
    own_name: &str,
    depth: usize,
    found: &mut Vec<Result<Manifest, AssetError>>,
) -> Result<(), AssetError> {
    let inner = if node.is_list() {
        node.list()?
    } else if node.is_object() {
        let object = node.object()?;
        if let Some(item) = manifest(&object, own_name).transpose() {
            if found.len() >= MAX_ENTRIES {
                return Err(node.error(AssetErrorKind::OverLimit, format!("more than {MAX_ENTRIES} items")));
            }
            found.push(item);
            return Ok(());
        }
        WRAPPERS.iter().filter_map(|key| object.get(key)).collect()
    } else {
        return Ok(());
    };
    if depth < MAX_WRAPPERS {
        inner.into_iter().try_for_each(|node| visit(node, own_name, depth + 1, found))?;
    }
    Ok(())
}

/// Reads `outer` if it is an item, or an entity around one.
fn manifest(outer: &Object, own_name: &str) -> Result<Option<Manifest>, AssetError> {
    let unwrapped = nested(outer, "metadata")?;
    let metadata = unwrapped.as_ref().unwrap_or(outer);
    let emote_data = nested(metadata, "emoteDataADR74")?;
    let wearable_data = nested(metadata, "data")?;
    let data = emote_data.as_ref().or(wearable_data.as_ref()).unwrap_or(metadata);
    if data.get("representations").is_none() && !data.get("main").is_some_and(Node::is_list) {
        return Ok(None);
    }

    let pointers: Vec<Urn> = outer.list("pointers")?.into_iter().map(urn).collect::<Result<_, _>>()?;
    let is_emote = emote_data.is_some()
        || outer.label(&["type"]).is_some_and(|kind| kind == "emote")
        || data.any(&["loop", "play_mode"]).is_some();
    let urn = match (id(metadata, own_name, pointers.first()), is_emote) {
        (id, true) => Urn::emote(&id),
        (id, false) => Urn::wearable(&id),
    };
    let urn = urn.map_err(|error| metadata.node.invalid(error))?;
    let mut item = if is_emote { Item::emote(urn, looping(data)?) } else { Item::wearable(urn, wearable(data)?) };
    item.name = display_name(metadata).unwrap_or(item.name);

    let mut hashes = HashMap::new();
    for entry in outer.get("content").filter(|node| node.is_list()).map_or(Ok(Vec::new()), Node::list)? {
        file_name(entry, &mut hashes)?;
    }
    let (representations, files): (Vec<_>, _) = representations(data, &hashes)?.into_iter().unzip();
    let springs = data.get("springBones").map(SpringModels::parse).unwrap_or_default();
    Ok(Some(Manifest { item: item.with_representations(representations).into(), pointers, files, springs }))
}

fn nested<'a>(object: &Object<'a>, key: &str) -> Result<Option<Object<'a>>, AssetError> {
    object.get(key).filter(|node| node.is_object()).map(Node::object).transpose()
}

fn urn(node: Node) -> Result<Urn, AssetError> {
    Urn::new(&node.string()?).map_err(|error| node.invalid(error))
}

fn id(metadata: &Object, own_name: &str, pointer: Option<&Urn>) -> String {
    // In `asset.json` alone, the name is the last part of the URN.
    let keys: &[&str] = if metadata.get("main").is_some() { &["urn", "id", "name"] } else { &["urn", "id"] };
    metadata.label(keys).or_else(|| pointer.map(Urn::to_string)).unwrap_or_else(|| own_name.into())
}

/// The English translation, which is either `{ "en": … }` or `[{ "code": "en", "text": … }]`, or else the name.
fn display_name(metadata: &Object) -> Option<String> {
    let english = metadata.list("i18n").ok()?.into_iter().filter_map(|node| node.object().ok()).find_map(|entry| {
        let key = if entry.label(&["code"]).is_some_and(|code| code == "en") { "text" } else { "en" };
        entry.label(&[key])
    });
    english.or_else(|| metadata.label(&["name"]))
}

/// Whether an `emote.json` that names no files asks for a loop.
pub(crate) fn parse_looping(node: Node) -> Result<bool, AssetError> {
    looping(&node.object()?)
}

fn looping(data: &Object) -> Result<bool, AssetError> {
    data.boolean("loop", data.label(&["play_mode"]).is_some_and(|mode| mode == "loop"))
}

fn wearable(data: &Object) -> Result<Wearable, AssetError> {
    let category = data.require("category")?;
    Ok(Wearable::new(category.string()?.parse().map_err(|error| category.invalid(error))?)
        .with_hides(data.categories("hides")?)
        .with_replaces(data.categories("replaces")?)
        .with_removes_default_hiding(data.categories("removesDefaultHiding")?)
        .with_outline_compatible(data.boolean("outlineCompatible", true)?))
}

type Fitting = (Representation, (BodyShape, Files));

/// The first representation for each body shape.
fn representations(data: &Object, entity_hashes: &HashMap<String, String>) -> Result<Vec<Fitting>, AssetError> {
    let (list, shapes_key, main_key) = match data.get("representations") {
        Some(list) => (list, "bodyShapes", "mainFile"),
        None => (data.require("main")?, "type", "model"),
    };
    let mut found: Vec<Fitting> = Vec::new();
    for node in list.list()? {
        let entry = node.object()?;
        let mut hashes = HashMap::new();
        let main = file_name(entry.require(main_key)?, &mut hashes)?;
        let listed = entry.list("contents")?.into_iter().map(|file| file_name(file, &mut hashes));
        let files = Files { main, listed: listed.collect::<Result<_, _>>()?, hashes };
        let (hides, replaces) = (entry.categories("overrideHides")?, entry.categories("overrideReplaces")?);
        for shape in entry.require(shapes_key)?.list()? {
            let Some(shape) = BodyShape::from_urn(&urn(shape)?) else { continue };
            if found.iter().all(|(known, _)| known.body_shape != shape) {
                let fit = Representation::new(shape).with_override_hides(hides).with_override_replaces(replaces);
                let mut files = files.clone();
                files.hashes.extend(entity_hashes.clone());
                found.push((fit, (shape, files)));
            }
        }
    }
    if found.is_empty() {
        return Err(list.invalid("it has no representation for BaseMale or BaseFemale"));
    }
    Ok(found)
}

/// A file's name, alone or with its hash. Of a URL only the hash at its end is kept, so it is never fetched.
fn file_name(node: Node, hashes: &mut HashMap<String, String>) -> Result<String, AssetError> {
    let (name, hash) = if node.is_object() {
        let entry = node.object()?;
        let from_url = || Some(entry.label(&["url"])?.rsplit('/').next()?.to_owned());
        let name = entry.get("key").map_or_else(|| entry.require("file"), Ok)?;
        (name.string()?, entry.label(&["hash"]).or_else(from_url))
    } else {
        (node.string()?, None)
    };
    if name.chars().any(char::is_control) {
        return Err(node.invalid("a file name cannot contain control characters"));
    }
    if let Some(hash) = hash {
        hashes.entry(file_key(&name)).or_insert(hash);
    }
    Ok(name.replace('\\', "/"))
}
