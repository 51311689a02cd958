//! Single files that a creator wants to try on an avatar.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use throng_core::{Asset, AssetError, AssetSource, BodyShape, Category, Item, Urn, Wearable};

use super::folder::{Entry, Shelf, Tree};
use super::load::ends_with;
use super::no_source;
use crate::Importer;
use crate::description::{Document, Manifest, parse_items};
use crate::files::{read_file, unreadable};

/// Words in file names that reveal a category, besides the categories' own names.
const TELLING_WORDS: [(Category, &[&str]); 9] = [
    (Category::UpperBody, &["ubody", "shirt", "tshirt", "jacket", "hoodie", "sweater", "coat", "dress"]),
    (Category::LowerBody, &["lbody", "pants", "trousers", "jeans", "shorts", "skirt"]),
    (Category::Feet, &["shoe", "shoes", "boots", "sneakers", "sandals", "slippers"]),
    (Category::HandsWear, &["glove", "gloves"]),
    (Category::FacialHair, &["beard", "mustache", "moustache"]),
    (Category::Eyewear, &["glasses", "sunglasses", "goggles"]),
    (Category::Earring, &["earrings"]),
    (Category::Hat, &["cap", "beanie"]),
    (Category::Tiara, &["crown"]),
];

/// Makes items of loose files, which need no description.
///
/// Share it in an `Arc` to add files while it is part of a [`ChainSource`](super::ChainSource). Each addition gets a
/// URN of its own, so adding a changed file again shows the change.
pub struct FileSource {
    importer: Importer,
    added: RwLock<Vec<Arc<(Shelf, Entry)>>>,
}

impl FileSource {
    /// A source with no files yet.
    pub fn new(importer: &Importer) -> Self {
        Self { importer: importer.clone(), added: RwLock::default() }
    }

    /// Adds a model, or a picture of a face feature.
    ///
    /// Without a `category`, a `wearable.json` or `asset.json` beside the file that names it gives the category and
    /// hiding rules. Failing that, words in the file's name decide; failing that, it is `top_head`, or `eyes` for a PNG.
    pub fn add_wearable(&self, path: impl AsRef<Path>, category: Option<Category>) -> Result<Arc<Item>, AssetError> {
        let path = path.as_ref();
        let described = self.described(path);
        let rules = described.as_ref().and_then(|manifest| manifest.item.as_wearable().copied());
        let rules = rules.filter(|rules| category.is_none_or(|category| category == rules.category));
        let rules = rules.unwrap_or_else(|| Wearable::new(category.unwrap_or_else(|| guess_category(path))));
        self.add(path, described, |urn| Item::wearable(urn, rules))
    }

    /// Adds a body, for [`AvatarShape::with_body`](throng_core::AvatarShape::with_body).
    pub fn add_body(&self, path: impl AsRef<Path>) -> Result<Arc<Item>, AssetError> {
        self.add(path.as_ref(), None, |urn| Item::wearable(urn, Wearable::new(Category::BodyShape)))
    }

    /// Adds an emote. An `.mp3` or `.ogg` file of the same name is its sound.
    pub fn add_emote(&self, path: impl AsRef<Path>, looping: bool) -> Result<Arc<Item>, AssetError> {
        self.add(path.as_ref(), None, |urn| Item::emote(urn, looping))
    }

    fn add(
        &self,
        path: &Path,
        described: Option<Manifest>,
        item: impl FnOnce(Urn) -> Item,
    ) -> Result<Arc<Item>, AssetError> {
        // The user named this file, so it may be a link to anywhere.
        let path =
            if path.is_symlink() { &path.canonicalize().map_err(|error| unreadable(path, &error))? } else { path };
        if !path.metadata().map_err(|error| unreadable(path, &error))?.is_file() {
            return Err(AssetError::invalid(path.display().to_string(), "not a regular file"));
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut added = self.added.write().unwrap_or_else(PoisonError::into_inner);
        let urn = Urn::new(&format!("urn:throng:file:{}:{name}", added.len() + 1))
            .map_err(|error| AssetError::invalid(format!("{path:?}"), error.to_string()))?;
        let mut manifest = Manifest::of_file(item(urn).with_name(name.clone()), &name);
        manifest.springs = described.map(|described| described.springs).unwrap_or_default();
        let item = manifest.item.clone();
        let shelf = Shelf::new(Tree::on_disk(path.parent().unwrap_or(path)), &self.importer);
        added.push(Arc::new((shelf, Entry { manifest, folder: PathBuf::new() })));
        Ok(item)
    }

    /// The description beside a file, if there is one and it names the file.
    fn described(&self, path: &Path) -> Option<Manifest> {
        let (name, limits) = (path.file_name()?, self.importer.limits());
        ["wearable.json", "asset.json"].into_iter().find_map(|json| {
            let bytes = read_file(&path.with_file_name(json), limits).ok()?;
            let mut items = parse_items(Document::parse(json, &bytes, limits).ok()?.root(), json).into_iter().flatten();
            items.find(|item| item.files.iter().any(|(_, files)| name.eq_ignore_ascii_case(&files.main)))
        })
    }

    fn find(&self, urn: &Urn) -> Result<Arc<(Shelf, Entry)>, AssetError> {
        let added = self.added.read().unwrap_or_else(PoisonError::into_inner);
        let found = added.iter().find(|file| file.1.manifest.item.urn == *urn);
        found.cloned().ok_or_else(|| no_source(urn))
    }
}

fn guess_category(path: &Path) -> Category {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> = name.split(|c: char| !c.is_ascii_alphabetic()).collect();
    let pairs = words.windows(2).filter(|pair| !pair.contains(&"")).map(|pair| pair.concat());
    let by_name = pairs.chain(words.iter().map(|&word| word.into())).filter_map(|word| word.parse::<Category>().ok());
    let by_word = TELLING_WORDS.into_iter().filter(|(_, telling)| telling.iter().any(|word| words.contains(word)));
    let is_picture = ends_with(&name, ".png");
    let suits = |category: &Category| {
        category.is_wearable() && throng_core::FaceFeature::from_category(*category).is_some() == is_picture
    };
    let found = by_word.map(|(category, _)| category).chain(by_name).find(suits);
    found.unwrap_or(if is_picture { Category::Eyes } else { Category::TopHead })
}

impl AssetSource for FileSource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        urns.iter().map(|urn| Ok(self.find(urn)?.1.manifest.item.clone())).collect()
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let (shelf, entry) = &*self.find(urn)?;
        shelf.load(entry, shape)
    }
}

impl fmt::Debug for FileSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FileSource").finish_non_exhaustive()
    }
}

#[test]
fn a_files_name_suggests_its_category() {
    for (name, category) in [
        ("my_hat.glb", Category::Hat),
        ("F_uBody_BlackSkinTightDress.glb", Category::UpperBody),
        ("M_Facial_Hair_02.glb", Category::FacialHair),
        ("red-boots.gltf", Category::Feet),
        ("Eyebrows_09.png", Category::Eyebrows),
        ("googly_eyes.glb", Category::TopHead),
        ("that_chair.glb", Category::TopHead),
    ] {
        assert_eq!(guess_category(Path::new(name)), category, "{name}");
    }
}
