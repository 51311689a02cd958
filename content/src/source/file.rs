//! Single files that a creator wants to try on an avatar.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use throng_core::{
    Asset, AssetError, AssetErrorKind, AssetSource, BodyShape, Category, Item, ItemKind, Limits, Urn, Wearable,
};

use super::folder::{Entry, Shelf, Tree, zipped_item};
use super::load::ends_with;
use crate::archive::is_zip;
use crate::description::{Files, Manifest, NO_ITEM, parse_items};
use crate::files::{file_key, read_file, unreadable};
use crate::importer::Importer;
use crate::json::Document;
use crate::lock::lock;

/// What Decentraland's creators write for a category's name.
const SHORT_NAMES: [(Category, &str); 2] = [(Category::UpperBody, "ubody"), (Category::LowerBody, "lbody")];
/// Words in file names that reveal a category where none is named.
const TELLING_WORDS: [(Category, &[&str]); 9] = [
    (Category::UpperBody, &["shirt", "tshirt", "jacket", "hoodie", "sweater", "coat", "dress"]),
    (Category::LowerBody, &["pants", "trousers", "jeans", "shorts", "skirt"]),
    (Category::Feet, &["shoe", "shoes", "boots", "sneakers", "sandals", "slippers"]),
    (Category::HandsWear, &["glove", "gloves"]),
    (Category::FacialHair, &["beard", "mustache", "moustache"]),
    (Category::Eyewear, &["glasses", "sunglasses", "goggles"]),
    (Category::Earring, &["earrings"]),
    (Category::Hat, &["cap", "beanie"]),
    (Category::Tiara, &["crown"]),
];

/// Makes items of loose files, which need no description, and of zips that hold one item each.
///
/// Share it in an `Arc` to add files while it is part of a [`ChainSource`](throng_core::ChainSource). Each addition gets a
/// URN of its own. Nothing is remembered of the files, so a reload shows any change.
pub struct FileSource {
    importer: Importer,
    added: Mutex<HashMap<Urn, (PathBuf, Role)>>,
}

#[derive(Clone)]
enum Role {
    Wearable(Option<Category>),
    Body,
    Emote { looping: bool, clip: Option<String> },
}

impl Role {
    /// The item for a file that has no description.
    fn item(&self, urn: &Urn, file: &Path) -> Item {
        match *self {
            Self::Wearable(category) => {
                Item::wearable(urn.clone(), Wearable::new(category.unwrap_or_else(|| guess_category(file))))
            }
            Self::Body => Item::wearable(urn.clone(), Wearable::new(Category::BodyShape)),
            Self::Emote { looping, .. } => Item::emote(urn.clone(), looping),
        }
    }

    /// What a description says, unless the caller said otherwise.
    fn overrule(&self, described: ItemKind) -> ItemKind {
        match (self, described) {
            (&Self::Wearable(Some(category)), ItemKind::Wearable(rules)) if rules.category != category => {
                ItemKind::Wearable(Wearable::new(category))
            }
            (Self::Body, _) => ItemKind::Wearable(Wearable::new(Category::BodyShape)),
            (Self::Emote { looping: true, .. }, _) => ItemKind::Emote { looping: true },
            _ => described,
        }
    }
}

impl FileSource {
    /// A source with no files yet.
    pub fn new(importer: &Importer) -> Self {
        Self { importer: importer.clone(), added: Mutex::default() }
    }

    /// Adds a model, or a picture of a face feature.
    ///
    /// Without a `category`, a `wearable.json` or `asset.json` beside the file that names it gives the category and
    /// hiding rules. Failing that, words in the file's name decide; failing that, it is `top_head`, or `eyes` for a PNG.
    /// A description beside the file that cannot be understood is an error.
    pub fn add_wearable(&self, path: impl AsRef<Path>, category: Option<Category>) -> Result<Arc<Item>, AssetError> {
        self.add(path.as_ref(), Role::Wearable(category))
    }

    /// Adds a body, such as a VRM, for [`AvatarShape::with_body`](throng_core::AvatarShape::with_body).
    pub fn add_body(&self, path: impl AsRef<Path>) -> Result<Arc<Item>, AssetError> {
        self.add(path.as_ref(), Role::Body)
    }

    /// Adds an emote: glTF, VRMA or BVH. An `.mp3` or `.ogg` file of the same name is its sound.
    pub fn add_emote(&self, path: impl AsRef<Path>, looping: bool) -> Result<Arc<Item>, AssetError> {
        self.add(path.as_ref(), Role::Emote { looping, clip: None })
    }

    /// Adds one of a file's clips as an emote. If no clip has that name, in any case, loading it is an error that
    /// lists the names.
    pub fn add_emote_clip(&self, path: impl AsRef<Path>, clip: &str, looping: bool) -> Result<Arc<Item>, AssetError> {
        self.add(path.as_ref(), Role::Emote { looping, clip: Some(clip.into()) })
    }

    fn add(&self, path: &Path, role: Role) -> Result<Arc<Item>, AssetError> {
        let (mut added, name) = (lock(&self.added), path.file_name().unwrap_or_default().to_string_lossy());
        let urn = Urn::new(&format!("urn:throng:file:{}:{name}", added.len() + 1))
            .map_err(|error| AssetError::invalid(format!("{path:?}"), error.to_string()))?;
        let item = self.open(&urn, path, &role)?.1.manifest.item;
        added.insert(urn, (path.into(), role));
        Ok(item)
    }

    fn find(&self, urn: &Urn) -> Result<(Shelf, Entry), AssetError> {
        let (path, role) = lock(&self.added).get(urn).cloned().ok_or_else(|| AssetError::not_found(urn))?;
        self.open(urn, &path, &role)
    }

    fn open(&self, urn: &Urn, named: &Path, role: &Role) -> Result<(Shelf, Entry), AssetError> {
        // The user named this file, so it may be a link to anywhere.
        let path =
            if named.is_symlink() { &named.canonicalize().map_err(|error| unreadable(named, &error))? } else { named };
        if !path.metadata().map_err(|error| unreadable(path, &error))?.is_file() {
            return Err(AssetError::invalid(path.display().to_string(), "not a regular file"));
        }
        let (limits, name) = (self.importer.limits(), path.file_name().unwrap_or_default().to_string_lossy());
        let root = if is_zip(path) { path } else { path.parent().unwrap_or(path) };
        let shelf = Shelf::new(Tree::on_disk(root, limits), &self.importer);
        let mut manifest = if is_zip(path) {
            // Both the zip's name and its main file's may tell the category.
            let guess = |main: &str| role.item(urn, Path::new(&format!("{name} {}", main.replace(['/', '\\'], " "))));
            zipped_item(&shelf, matches!(role, Role::Emote { .. }), guess)?
        } else {
            let described = if let Role::Wearable(_) = role { self.described(named)? } else { None };
            let rules = described.as_ref().and_then(|manifest| manifest.item.as_wearable().copied());
            let item = rules.map_or_else(|| role.item(urn, named), |rules| Item::wearable(urn.clone(), rules));
            let springs = described.map(|described| described.springs).unwrap_or_default();
            Manifest { springs, ..Manifest::of_file(item, Files::single(&name)) }
        };
        let item = Arc::make_mut(&mut manifest.item);
        (item.urn, item.name, item.kind) = (urn.clone(), name.into_owned(), role.overrule(item.kind));
        if let Role::Emote { clip: Some(clip), .. } = role {
            manifest.clip = Some(clip.clone());
        }
        Ok((shelf, Entry { manifest, folder: PathBuf::new() }))
    }

    /// The description beside a file, if there is one and it names the file.
    fn described(&self, path: &Path) -> Result<Option<Manifest>, AssetError> {
        let (key, limits) = (file_key(&path.file_name().unwrap_or_default().to_string_lossy()), self.importer.limits());
        for name in ["wearable.json", "asset.json"] {
            let beside = path.with_file_name(name);
            let (label, bytes) = match read_file(&beside, limits) {
                Err(error) if error.kind() == AssetErrorKind::NotFound => continue,
                bytes => (beside.display().to_string(), bytes?),
            };
            let json = Document::new(&label, &bytes, limits)?;
            let items = parse_items(&json, name)?.into_iter().collect::<Result<Vec<_>, _>>()?;
            if items.is_empty() {
                return Err(AssetError::invalid(&label, NO_ITEM));
            }
            if let Some(item) =
                items.into_iter().find(|it| it.files.iter().any(|(_, files)| file_key(&files.main) == key))
            {
                return item.doubt.clone().map_or(Ok(Some(item)), Err);
            }
        }
        Ok(None)
    }
}

/// The first category that is named, or else the last telling word's: dress shoes are shoes.
fn guess_category(path: &Path) -> Category {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (words, is_picture) = (words_of(&name), ends_with(&name, ".png"));
    // A pair comes before its words, so that `facial_hair` is not `hair`.
    let terms = (0..words.len()).flat_map(|at| [words[at..words.len().min(at + 2)].concat(), words[at].clone()]);
    let named = terms.clone().filter_map(|term| {
        let short = SHORT_NAMES.into_iter().find(|(_, short)| *short == term).map(|(category, _)| category);
        short.or_else(|| term.parse().ok()).filter(|&category| category != Category::Skin)
    });
    let told = terms.rev().filter_map(|term| TELLING_WORDS.into_iter().find(|(_, telling)| telling.contains(&&*term)));
    let suits = |category: &Category| {
        category.is_wearable() && throng_core::FaceFeature::from_category(*category).is_some() == is_picture
    };
    // A skin hides everything, and the word may only mean a colour.
    let skin = words.iter().any(|word| word == "skin").then_some(Category::Skin);
    let found = named.chain(told.map(|(category, _)| category)).chain(skin).find(suits);
    found.unwrap_or(if is_picture { Category::Eyes } else { Category::TopHead })
}

/// The runs of letters in lower case, split where a capital starts a word, as in `CowboyHat` and `NFTHat`.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (at, letter) in name.char_indices() {
        if letter.is_ascii_uppercase()
            && (name[..at].ends_with(char::is_lowercase) || name[at + 1..].starts_with(char::is_lowercase))
        {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(String::from).collect()
}

impl AssetSource for FileSource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        urns.iter().map(|urn| Ok(self.find(urn)?.1.manifest.item)).collect()
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let (shelf, entry) = self.find(urn)?;
        shelf.load(&entry, shape)
    }

    fn limits(&self) -> Limits {
        self.importer.limits().clone()
    }
}

impl fmt::Debug for FileSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FileSource").finish_non_exhaustive()
    }
}
