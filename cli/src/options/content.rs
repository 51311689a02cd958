//! `--content`, and finding the profiles, items and emotes that the user names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use etcetera::BaseStrategy;
use throng_content::{
    BuiltinSource, ChainSource, FileSource, FolderSource, Importer, ServerSource, is_wallet_address, read_profiles,
};
use throng_core::{
    Asset, AssetErrorKind, AssetSource, AvatarShape, BodyShape, Category, Emote, Item, Model, Profile, Settings, Urn,
};
use url::{ParseError, Url};

use super::usage::BadUsage;
use crate::extension::has_extension;
use crate::{rig, terminal};
use throng_pack::PackSource;

#[derive(clap::Args)]
pub(crate) struct ContentOptions {
    /// A content folder, a baked pack, or the URL of a content server; may repeat, and an earlier one wins [default: the
    /// built-in wardrobe]
    #[arg(long, value_name = "DIR|FILE|URL")]
    pub content: Vec<PathBuf>,

    /// A collection on the content server whose items are listed and worn at random, beside the base ones; may repeat
    #[arg(long, value_name = "URN", value_parser = Urn::new)]
    collection: Vec<Urn>,

    /// Where downloads from a content server are kept [default: throng in the user's cache folder]
    #[arg(long, value_name = "DIR", env = "THRONG_CACHE")]
    cache: Option<PathBuf>,

    /// Use only what the cache holds, and send nothing to a content server
    #[arg(long)]
    offline: bool,
}

/// Every source that a command reads from.
pub(crate) struct Content {
    pub importer: Importer,
    /// The user's loose files, then each `--content`, then the built-in wardrobe.
    pub source: Arc<ChainSource>,
    files: Arc<FileSource>,
    servers: Vec<Arc<ServerSource>>,
}

/// What `--content` names, in order.
#[derive(Default)]
pub(crate) struct Sources {
    pub own: Vec<Arc<dyn AssetSource>>,
    /// The bodies, faces and clips that fill their gaps.
    pub fallback: Vec<Arc<dyn AssetSource>>,
    /// Those among them that are packs.
    pub packs: Vec<PackSource>,
    servers: Vec<Arc<ServerSource>>,
}

impl ContentOptions {
    pub(crate) fn open(&self) -> Result<Content> {
        let importer = Importer::default();
        let files = Arc::new(FileSource::new(&importer));
        let Sources { own, fallback, servers, .. } = self.sources(&importer, |folder| Ok(folder.into()))?;
        let source = ChainSource::new().with_shared(files.clone());
        let source = own.into_iter().chain(fallback).fold(source, ChainSource::with_shared);
        Ok(Content { source: Arc::new(source), importer, files, servers })
    }

    /// `path_of` gives the path by which to open a folder.
    pub(crate) fn sources(
        &self,
        importer: &Importer,
        mut path_of: impl FnMut(&Path) -> Result<PathBuf>,
    ) -> Result<Sources> {
        let mut sources = Sources::default();
        for place in &self.content {
            if let Some(url) = place.to_str().filter(|place| is_url(place)) {
                let server = Arc::new(self.open_server(url, importer)?);
                sources.servers.push(server.clone());
                sources.own.push(server);
            } else if place.is_file() && !has_extension(place, &["zip"]) {
                let [own, fallback] = PackSource::open(place)?.split();
                sources.packs.push(own.clone());
                sources.own.push(Arc::new(own));
                sources.fallback.push(Arc::new(fallback));
            } else {
                let folder = FolderSource::open(path_of(place)?, importer)?;
                folder.problems().iter().for_each(terminal::warn);
                if folder.catalog()?.is_empty() {
                    terminal::warn(format_args!("{}: it has no wearable, body or emote", place.display()));
                }
                sources.own.push(Arc::new(folder));
            }
        }
        if sources.servers.is_empty() && !self.collection.is_empty() {
            bail!(BadUsage("--collection needs a server: add --content URL"));
        }
        match self.content.is_empty() {
            true => sources.own.push(Arc::new(BuiltinSource::new(importer))),
            false => sources.fallback.push(Arc::new(BuiltinSource::essentials(importer))),
        }
        Ok(sources)
    }

    fn open_server(&self, url: &str, importer: &Importer) -> Result<ServerSource> {
        let collections = self.collection.iter().map(Urn::as_str);
        let mut server = ServerSource::builder(url).offline(self.offline).collections(collections);
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("throng"));
        if let Some(folder) = self.cache.clone().or_else(usual) {
            server = server.cache(folder);
        }
        Ok(server.build(importer)?)
    }
}

/// A mistyped URL counts, so that its error is about a URL. `C:\wardrobe` has a scheme but no authority.
fn is_url(place: &str) -> bool {
    Url::parse(place).map_or_else(|error| error != ParseError::RelativeUrlWithoutBase, |url| url.has_authority())
}

/// The avatars of one `PROFILE` argument. Each fails alone.
#[derive(Default)]
pub(crate) struct Profiles {
    pub good: Vec<Profile>,
    pub errors: Vec<String>,
}

impl Content {
    /// Lifts what a crowd allows one avatar, so that only the importer's limits apply to the user's own files. A
    /// server's avatars are strangers', and settings hold for a whole crowd.
    pub(crate) fn with_allowances(&self, mut settings: Settings) -> Settings {
        const A_DAY: f32 = 86_400.0;
        if self.servers.is_empty() {
            (settings.outfit_max_bytes, settings.outfit_max_triangles) = (usize::MAX, usize::MAX);
            settings.load_timeout = A_DAY;
        }
        settings
    }

    pub(crate) fn profiles(&self, name: &Path) -> Profiles {
        let mut profiles = Profiles::default();
        for profile in self.each_profile(name) {
            match profile {
                Ok(profile) => profiles.good.push(profile),
                Err(error) => profiles.errors.push(format!("{error:#}")),
            }
        }
        profiles
    }

    /// The avatars in a file, in order; the one that a model is; or the one at a wallet address.
    pub(crate) fn each_profile(&self, name: &Path) -> Vec<Result<Profile>> {
        match name.to_str().filter(|text| is_wallet_address(text) && !name.exists()) {
            Some(address) => vec![self.profile_at(address)],
            None if name.is_file() && matches!(Subject::of(name), Subject::Model) => vec![self.profile_of_model(name)],
            None if PackSource::is_pack(name) => {
                vec![Err(anyhow!("{}: this is a pack, not a profile or a model; give it to --content", name.display()))]
            }
            None => match &read_profiles(name, self.importer.limits())[..] {
                [Err(error)]
                    if name.is_file() && name.extension().is_some_and(|it| !it.eq_ignore_ascii_case("json")) =>
                {
                    vec![Err(anyhow!("{error}; Throng reads profiles as JSON, and models as glTF, GLB or VRM"))]
                }
                profiles => profiles.iter().map(|profile| Ok(profile.clone()?)).collect(),
            },
        }
    }

    fn profile_of_model(&self, path: &Path) -> Result<Profile> {
        rig::check_is_avatar(&self.model(path)?).map_err(|cause| {
            anyhow!(
                "{}: this is a model, not a profile or a humanoid avatar: {cause}; see --wear, --body and --emote of \
                 throng render",
                path.display()
            )
        })?;
        let id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Profile::new(id.clone(), AvatarShape::default().with_body(self.body(path)?)).with_name(id))
    }

    /// The model in a file, or in a wearable's zip.
    pub(crate) fn model(&self, path: &Path) -> Result<Model> {
        if !has_extension(path, &["zip"]) {
            return Ok(self.importer.model_from_file(path)?);
        }
        match self.load(&self.files.add_wearable(path, None)?.urn)? {
            Asset::Model(model) => Ok(Arc::unwrap_or_clone(model)),
            _ => bail!("{}: it holds a face image, not a model", path.display()),
        }
    }

    /// Whether a body has a rig of its own, for which no wearables are made.
    pub(crate) fn has_own_rig(&self, body: &Urn) -> bool {
        matches!(self.load(body), Ok(Asset::Model(model)) if !rig::is_standard(&model))
    }

    /// Whether a wearable can follow a body's joints. What does not load passes, as the crowd will say why.
    pub(crate) fn fits_rig(&self, wearable: &Urn, body: &Urn, shape: BodyShape) -> bool {
        let Ok(Asset::Model(wearable)) = self.source.load(wearable, shape) else { return true };
        let Ok(Asset::Model(body)) = self.source.load(body, shape) else { return true };
        rig::fits(&wearable, &body)
    }

    /// An item's asset, for either body shape.
    fn load(&self, urn: &Urn) -> Result<Asset> {
        let load = |shape| self.source.load(urn, shape);
        Ok(load(BodyShape::Male).or_else(|error| load(BodyShape::Female).map_err(|_| error))?)
    }

    fn profile_at(&self, address: &str) -> Result<Profile> {
        let mut first_error = None;
        for server in &self.servers {
            match server.profile(address) {
                Ok(profile) => return Ok(profile),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error
            .map_or_else(|| anyhow!("{address}: a wallet address needs a server: add --content URL"), Into::into))
    }

    /// A wearable by file, URN or bare name. `category` is asked only for a file.
    pub(crate) fn wearable(&self, name: &Path, category: impl FnOnce() -> Option<Category>) -> Result<Arc<Item>> {
        let item =
            if name.is_file() { self.files.add_wearable(name, category())? } else { self.named(name, Urn::wearable)? };
        ensure!(item.category().is_some_and(Category::is_wearable), "{} is not a wearable", name.display());
        Ok(item)
    }

    /// A body by file, URN or bare name.
    pub(crate) fn body(&self, name: &Path) -> Result<Urn> {
        let item = if name.is_file() { self.files.add_body(name)? } else { self.named(name, Urn::wearable)? };
        ensure!(item.category() == Some(Category::BodyShape), "{} is not a body", name.display());
        Ok(item.urn.clone())
    }

    /// An emote or locomotion clip by file, URN or bare name.
    pub(crate) fn emote(&self, name: &Path) -> Result<Urn> {
        if name.is_file() {
            return Ok(self.files.add_emote(name, false)?.urn.clone());
        }
        Ok(self.named(name, Urn::emote)?.urn.clone())
    }

    /// Like [`Content::emote`], but with a `clip` it is that one of the file's clips.
    pub(crate) fn emote_clip(&self, name: &Path, clip: Option<&str>) -> Result<Urn> {
        let Some(clip) = clip else { return self.emote(name) };
        let urn = if name.is_file() {
            self.files.add_emote_clip(name, clip, false)?.urn.clone()
        } else {
            let prefix = format!("{}#", self.emote(name)?);
            let urn = Urn::new(&format!("{prefix}{clip}"))?;
            if self.source.describe(std::slice::from_ref(&urn)).iter().any(Result::is_err) {
                // A pack has a name for each clip, and no file whose loading would list them.
                let names = BTreeSet::from_iter(self.source.names()?);
                let clips: Vec<_> = names.iter().filter_map(|it| it.as_str().strip_prefix(&prefix)).collect();
                ensure!(!clips.is_empty(), "{}: --clip needs an emote from a file, a folder or a pack", name.display());
                bail!("{}: no clip is named {clip}; it has {}", name.display(), clips.join(", "));
            }
            urn
        };
        self.load_emote(&urn)?;
        Ok(urn)
    }

    pub(crate) fn load_emote(&self, urn: &Urn) -> Result<Arc<Emote>> {
        match self.load(urn)?.into_parts() {
            (_, Some(outage)) => Err(outage.into()),
            (Asset::Emote(emote), None) => Ok(emote),
            _ => bail!("{urn} is not an emote"),
        }
    }

    /// A bare name is a base item's, or else the last part of any URN in the catalog.
    fn named(&self, name: &Path, to_urn: fn(&str) -> Result<Urn, throng_core::UrnError>) -> Result<Arc<Item>> {
        let urn = to_urn(&name.to_string_lossy()).with_context(|| name.display().to_string())?;
        let ends_with_name = |item: &Arc<Item>| name.as_os_str().eq_ignore_ascii_case(item.urn.name());
        match self.source.describe(&[urn]).pop() {
            Some(Ok(item)) => item.outage.clone().map_or(Ok(item), |outage| Err(outage.into())),
            Some(Err(error)) if error.kind() != AssetErrorKind::NotFound => Err(error.into()),
            _ => self.source.catalog()?.into_iter().find(ends_with_name).with_context(|| {
                format!("{}: no such file, and no such item in the content (see throng list)", name.display())
            }),
        }
    }
}

/// What a `MODEL|PROFILE` argument names.
pub(crate) enum Subject {
    Model,
    Profile,
}

impl Subject {
    /// Files named by a content hash have no extension, so a GLB is also told by its first bytes.
    pub(crate) fn of(path: &Path) -> Self {
        let starts_like_glb = || {
            let mut magic = [0; 4];
            let read = std::fs::File::open(path).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut magic));
            read.is_ok() && magic == *b"glTF"
        };
        let is_model =
            has_extension(path, &["glb", "gltf", "vrm", "vrma", "bvh", "zip"]) || (path.is_file() && starts_like_glb());
        if is_model { Self::Model } else { Self::Profile }
    }
}

#[test]
fn urls_are_told_from_folders() {
    for url in ["https://peer.example", "HTTP://127.0.0.1:8080/content", "https://peer.example:port"] {
        assert!(is_url(url), "{url}");
    }
    for folder in ["wardrobe", "C:\\wardrobe", "hats:2024", "mirror/https://peer.example", "/srv/a://b"] {
        assert!(!is_url(folder), "{folder}");
    }
}
