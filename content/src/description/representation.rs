//! The version of an item for each body shape, and its files.

use std::collections::HashMap;

use serde::Deserialize;
use throng_core::{AssetError, BodyShape, Representation};

use super::categories::Categories;
use crate::files::file_key;
use crate::json::{Document, Label, Names, Raw};

/// The files of one representation, with forward slashes in their names.
#[derive(Clone, Default)]
pub(crate) struct Files {
    pub(crate) main: String,
    pub(crate) listed: Vec<String>,
    /// Content hashes by [`file_key`]. They come from the data and are not checked here.
    hashes: HashMap<String, String>,
}

/// `asset.json` has its own words for the first two fields.
#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Fitting<'a> {
    body_shapes: Option<Names>,
    main_file: Option<Raw<'a>>,
    r#type: Option<Names>,
    model: Option<Raw<'a>>,
    contents: Option<Raw<'a>>,
    override_hides: Categories,
    override_replaces: Categories,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    key: Option<String>,
    file: Option<String>,
    hash: Label,
    url: Label,
}

impl Files {
    pub(crate) fn single(main: &str) -> Self {
        Self { main: main.into(), ..Self::default() }
    }

    pub(crate) fn hash(&self, file: &str) -> Option<&str> {
        self.hashes.get(&file_key(file)).map(String::as_str)
    }

    /// Reads a file's name, alone or with its hash. Of a URL only the hash at its end is kept, so it is never fetched.
    fn note(&mut self, json: &Document, entry: Raw) -> Result<String, AssetError> {
        let file = match serde_json::from_str(entry.get()) {
            Ok(name) => File { key: Some(name), ..File::default() },
            Err(_) => json.read(entry)?,
        };
        let name = file.key.or(file.file).ok_or_else(|| json.invalid(entry, "\"file\" is missing"))?;
        if name.chars().any(char::is_control) {
            return Err(json.invalid(entry, "a file name cannot contain control characters"));
        }
        if let Some(hash) = file.hash.0.or_else(|| Some(file.url.0?.rsplit('/').next()?.into())) {
            self.hashes.entry(file_key(&name)).or_insert(hash);
        }
        Ok(name.replace('\\', "/"))
    }
}

/// The first representation in `list` for each body shape. `content` is the entity's list of hashes.
pub(super) fn representations(
    json: &Document,
    list: Raw,
    content: Option<Raw>,
    doubt: &mut Option<AssetError>,
) -> Result<Vec<(Representation, Files)>, AssetError> {
    let mut entity = Files::default();
    json.entries(content)?.into_iter().try_for_each(|entry| entity.note(json, entry).map(drop))?;
    let mut found: Vec<(Representation, Files)> = Vec::new();
    for at in json.entries(list)? {
        let entry: Fitting = json.read(at)?;
        let missing = |field| json.invalid(at, format!("\"{field}\" is missing"));
        let mut files = Files::default();
        files.main = files.note(json, entry.main_file.or(entry.model).ok_or_else(|| missing("mainFile"))?)?;
        let listed = json.entries(entry.contents)?.into_iter().map(|file| files.note(json, file));
        files.listed = listed.collect::<Result<_, _>>()?;
        let (hides, replaces) = (entry.override_hides, entry.override_replaces);
        if let Some(unknown) = hides.first_unknown.or(replaces.first_unknown) {
            doubt.get_or_insert_with(|| json.invalid(at, unknown));
        }
        for name in entry.body_shapes.or(entry.r#type).ok_or_else(|| missing("bodyShapes"))?.0 {
            let Some(shape) = name.parse().ok().and_then(|urn| BodyShape::from_urn(&urn)) else {
                doubt.get_or_insert_with(|| {
                    json.invalid(at, format!("\"{name:.80}\" is neither BaseMale nor BaseFemale"))
                });
                continue;
            };
            if found.iter().all(|(known, _)| known.body_shape != shape) {
                let fit = Representation::new(shape).with_override_hides(hides.known);
                let mut files = files.clone();
                files.hashes.extend(entity.hashes.clone());
                found.push((fit.with_override_replaces(replaces.known), files));
            }
        }
    }
    if found.is_empty() {
        return Err(json.invalid(list, "it has no representation for BaseMale or BaseFemale"));
    }
    Ok(found)
}
