//! Wearables and emotes in JSON: entities, catalogs, `wearable.json`, `emote.json` and `asset.json`.

use serde::Deserialize;
use throng_core::{AssetError, Category, Item, Urn, Wearable};

use super::categories::Categories;
use super::manifest::Manifest;
use super::representation::representations;
use super::springs::SpringModels;
use crate::gltf::EmoteClips;
use crate::json::{Document, Fields, Flag, Label, MAX_ENTRIES, Names, Parsed, Raw, is_list, is_object};

/// What is wrong with a file that should describe an item, and in which [`parse_items`] finds none.
pub(crate) const NO_ITEM: &str = "it has neither \"representations\" nor \"main\"";
/// How many lists and wrappers may surround an item. Each is one more pass over the text.
const MAX_WRAPPERS: usize = 8;

/// The fields that tell an item from what surrounds it.
#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Envelope<'a> {
    metadata: Option<Raw<'a>>,
    emote_data_adr74: Option<Raw<'a>>,
    emote_data_adr287: Option<Raw<'a>>,
    data: Option<Raw<'a>>,
    representations: Option<Raw<'a>>,
    main: Option<Raw<'a>>,
    elements: Option<Raw<'a>>,
    entity: Option<Raw<'a>>,
    entities: Option<Raw<'a>>,
    wearables: Option<Raw<'a>>,
    emotes: Option<Raw<'a>>,
    items: Option<Raw<'a>>,
}

/// The layers of one item. In the flatter formats, several of them are the same object.
struct Layers<'a> {
    entity: Raw<'a>,
    metadata: Raw<'a>,
    data: Raw<'a>,
    representations: Raw<'a>,
    has_emote_data: bool,
    is_asset_json: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Entity<'a> {
    r#type: Label,
    pointers: Names,
    content: Option<Raw<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Metadata<'a> {
    urn: Label,
    id: Label,
    name: Label,
    i18n: Option<Raw<'a>>,
}

/// Either `{ "en": … }` or `{ "code": "en", "text": … }`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Translation {
    en: Label,
    code: Label,
    text: Label,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct WearableData<'a> {
    category: Option<Parsed<Category>>,
    hides: Categories,
    replaces: Categories,
    removes_default_hiding: Categories,
    outline_compatible: Option<Flag>,
    spring_bones: Option<Raw<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct EmoteData {
    r#loop: Option<Flag>,
    play_mode: Label,
    start_animation: Option<Fields<StartAnimation>>,
}

/// What the avatar that starts a social emote does.
#[derive(Deserialize)]
struct StartAnimation {
    r#loop: Option<Flag>,
    armature: Fields<NamedClip>,
    armature_prop: Option<Fields<NamedClip>>,
    audio: Option<String>,
}

#[derive(Deserialize)]
struct NamedClip {
    animation: String,
}

/// Finds the items in a JSON file, and ignores whatever else it holds. An item with no id is called `own_name`.
pub(crate) fn parse_items(json: &Document, own_name: &str) -> Result<Vec<Result<Manifest, AssetError>>, AssetError> {
    let mut found = Vec::new();
    if let Err(error) = visit(json, json.root()?, own_name, 0, &mut found) {
        found.push(Err(error));
    }
    Ok(found)
}

/// Whether an `emote.json` that names no files asks for a loop.
pub(crate) fn parse_looping(json: &Document) -> Result<bool, AssetError> {
    let root = json.root()?;
    json.check_entry(root)?;
    Ok(json.read::<EmoteData>(root)?.is_looping())
}

fn visit(
    json: &Document,
    value: Raw,
    own_name: &str,
    depth: usize,
    found: &mut Vec<Result<Manifest, AssetError>>,
) -> Result<(), AssetError> {
    let inner = if is_list(value) {
        json.entries(value)?
    } else if is_object(value) {
        let item = layers(json, value).transpose().map(|layers| manifest(json, &layers?, own_name));
        if let Some(item) = item {
            json.check_limit(value, "items", found.len() + 1, MAX_ENTRIES)?;
            found.push(item);
            return Ok(());
        }
        let Envelope { elements, entity, entities, wearables, emotes, items, data, .. } = json.read(value)?;
        [elements, entity, entities, wearables, emotes, items, data].into_iter().flatten().collect()
    } else {
        return Ok(());
    };
    if depth < MAX_WRAPPERS {
        inner.into_iter().try_for_each(|value| visit(json, value, own_name, depth + 1, found))?;
    }
    Ok(())
}

/// `None` unless `entity` is an item, or an entity around one.
fn layers<'a>(json: &Document, entity: Raw<'a>) -> Result<Option<Layers<'a>>, AssetError> {
    let object = |value: Option<Raw<'a>>| value.filter(|value| is_object(value));
    let metadata = object(json.read::<Envelope>(entity)?.metadata).unwrap_or(entity);
    let outer: Envelope = json.read(metadata)?;
    let emote_data = object(outer.emote_data_adr287).or(object(outer.emote_data_adr74));
    let data = emote_data.or(object(outer.data)).unwrap_or(metadata);
    let inner: Envelope = json.read(data)?;
    let (has_emote_data, is_asset_json) = (emote_data.is_some(), outer.main.is_some());
    let list = inner.representations.or(inner.main.filter(|main| is_list(main)));
    Ok(list.map(|representations| Layers { entity, metadata, data, representations, has_emote_data, is_asset_json }))
}

fn manifest(json: &Document, layers: &Layers, own_name: &str) -> Result<Manifest, AssetError> {
    json.check_entry(layers.entity)?;
    let (entity, metadata): (Entity, Metadata) = (json.read(layers.entity)?, json.read(layers.metadata)?);
    let emote: EmoteData = json.read(layers.data)?;
    let is_emote =
        layers.has_emote_data || entity.r#type.is("emote") || emote.r#loop.is_some() || emote.play_mode.0.is_some();
    let to_urn = |name: &str| {
        let urn = if is_emote { Urn::emote(name) } else { Urn::wearable(name) };
        urn.map_err(|error| json.invalid(layers.metadata, error))
    };
    let pointers: Vec<Urn> = entity.pointers.0.iter().map(|pointer| to_urn(pointer)).collect::<Result<_, _>>()?;
    // In `asset.json` alone, the name is the last part of the URN.
    let id = metadata.urn.0.or(metadata.id.0).or(metadata.name.0.clone().filter(|_| layers.is_asset_json));
    // A server vouches for the pointers. The id is the creator's, and could be another item's.
    let urn = to_urn(pointers.first().map(Urn::as_str).or(id.as_deref()).unwrap_or(own_name))?;

    let (mut doubt, mut springs) = (None, SpringModels::default());
    let mut item = if is_emote {
        Item::emote(urn, emote.is_looping())
    } else {
        let data: WearableData = json.read(layers.data)?;
        springs = data.spring_bones.map_or(springs, |block| SpringModels::parse(json, block));
        doubt = data.first_unknown().map(|cause| json.invalid(layers.data, cause));
        Item::wearable(urn, data.rules().ok_or_else(|| json.invalid(layers.data, "\"category\" is missing"))?)
    };
    item.name = english(json, metadata.i18n).or(metadata.name.0).unwrap_or(item.name);

    let content = entity.content.filter(|content| is_list(content));
    let fittings = representations(json, layers.representations, content, &mut doubt)?;
    let item = item.with_representations(fittings.iter().map(|(fit, _)| *fit)).into();
    let files = fittings.into_iter().map(|(fit, files)| (fit.body_shape, files)).collect();
    let social = emote.start_animation.map(|Fields(start)| {
        let prop = start.armature_prop.map(|clip| clip.0.animation);
        (EmoteClips { avatar: start.armature.0.animation, prop }, start.audio)
    });
    Ok(Manifest { item, pointers, files, springs, social, doubt })
}

fn english(json: &Document, translations: Option<Raw>) -> Option<String> {
    let mut translations = json.entries(translations).ok()?.into_iter().flat_map(|entry| json.read(entry));
    translations.find_map(|entry: Translation| if entry.code.is("en") { entry.text.0 } else { entry.en.0 })
}

impl EmoteData {
    fn is_looping(&self) -> bool {
        let of_start = self.start_animation.as_ref().and_then(|start| start.0.r#loop);
        of_start.or(self.r#loop).map_or(self.play_mode.is("loop"), |flag| flag.0)
    }
}

impl WearableData<'_> {
    fn rules(&self) -> Option<Wearable> {
        let rules = Wearable::new(self.category.as_ref()?.0)
            .with_hides(self.hides.known)
            .with_replaces(self.replaces.known)
            .with_removes_default_hiding(self.removes_default_hiding.known);
        Some(rules.with_outline_compatible(self.outline_compatible.is_none_or(|flag| flag.0)))
    }

    fn first_unknown(&self) -> Option<String> {
        let lists = [&self.hides, &self.replaces, &self.removes_default_hiding];
        let mut named = ["hides", "replaces", "removesDefaultHiding"].into_iter().zip(lists);
        named.find_map(|(field, list)| Some(format!("{field}: {}", list.first_unknown.as_ref()?)))
    }
}
