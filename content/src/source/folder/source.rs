//! A folder as a source.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use throng_core::{Asset, AssetError, AssetErrorKind, AssetSource, BodyShape, Item, Limits, Urn};

use super::entry::{Entry, Shelf};
use super::index::Index;
use super::scan::scan;
use super::tree::Tree;
use crate::importer::Importer;
use crate::lock::lock;

/// The wearables, bodies and emotes in a folder and all folders below it.
///
/// Items are described by JSON of any of Decentraland's shapes. A zip counts as a folder. A loose VRMA, BVH or GLB with
/// an avatar's clip is an emote named after its file, and a loose VRM or humanoid's GLB with no such clip is a body.
/// `emote#clip` names one of the clips in an emote's file.
///
/// Opening reads only descriptions, and [`forget`](AssetSource::forget) has them read again.
pub struct FolderSource {
    name: String,
    importer: Importer,
    contents: Mutex<Arc<Contents>>,
    /// The search waits for the next request, so that it is on a loader thread and serves many reloads.
    is_stale: AtomicBool,
    problems: Vec<AssetError>,
}

struct Contents {
    shelf: Shelf,
    index: Index,
}

impl FolderSource {
    /// Searches a folder. It fails only if the folder itself cannot be read; see [`FolderSource::problems`].
    pub fn open(folder: impl AsRef<Path>, importer: &Importer) -> Result<Self, AssetError> {
        Self::scan(Tree::on_disk(folder.as_ref(), importer.limits()), importer)
    }

    pub(in crate::source) fn scan(tree: Tree, importer: &Importer) -> Result<Self, AssetError> {
        let (name, mut shelf) = (tree.label(Path::new("")), Shelf::new(tree, importer));
        let (index, problems) = scan(&mut shelf)?;
        let contents = Mutex::new(Arc::new(Contents { shelf, index }));
        Ok(Self { name, importer: importer.clone(), contents, is_stale: false.into(), problems })
    }

    /// What was wrong with files and items when the folder was opened. It does not affect the others.
    pub fn problems(&self) -> &[AssetError] {
        &self.problems
    }

    fn contents(&self) -> Result<Arc<Contents>, AssetError> {
        let mut contents = lock(&self.contents);
        if self.is_stale.swap(false, Ordering::AcqRel) {
            let mut shelf =
                Shelf::new(Tree::on_disk(contents.shelf.tree.root(), self.importer.limits()), &self.importer);
            let (index, problems) = scan(&mut shelf).inspect_err(|_| self.is_stale.store(true, Ordering::Release))?;
            let known: HashSet<_> = self.problems.iter().map(AssetError::to_string).collect();
            problems.iter().filter(|it| !known.contains(&it.to_string())).for_each(|it| tracing::warn!("{it}"));
            *contents = Arc::new(Contents { shelf, index });
        }
        Ok(contents.clone())
    }

    fn entry<'a>(&self, contents: &'a Contents, urn: &Urn) -> Result<Cow<'a, Entry>, AssetError> {
        let absent = || Err(AssetError::new(urn, AssetErrorKind::NotFound, format!("it is not in {}", self.name)));
        let whole = contents.index.get(urn).map(|entry| entry.map(Cow::Borrowed));
        whole.or_else(|| Some(one_clip(&contents.index, urn)?.map(Cow::Owned))).unwrap_or_else(absent)
    }
}

/// The entry for a name such as `moves#backflip`.
fn one_clip(index: &Index, urn: &Urn) -> Option<Result<Entry, AssetError>> {
    let (emote, clip) = urn.as_str().split_once('#')?;
    let mut entry = match index.get(&Urn::new(emote).ok()?)? {
        Ok(entry) if entry.manifest.item.category().is_some() => return None,
        Ok(entry) => entry.clone(),
        Err(error) => return Some(Err(error)),
    };
    let item = Arc::make_mut(&mut entry.manifest.item);
    (item.urn, item.name) = (Urn::new(&format!("{}#{clip}", item.urn)).ok()?, format!("{}: {clip}", item.name));
    entry.manifest.clip = Some(clip.into());
    Some(Ok(entry))
}

impl AssetSource for FolderSource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        match self.contents() {
            Ok(contents) => urns.iter().map(|urn| Ok(self.entry(&contents, urn)?.manifest.item.clone())).collect(),
            Err(error) => vec![Err(error); urns.len()],
        }
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let contents = self.contents()?;
        let entry = self.entry(&contents, urn)?;
        contents.shelf.load(&entry, shape)
    }

    fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
        Ok(self.contents()?.index.items().cloned().collect())
    }

    /// It reads each emote's file, for the names of its clips.
    fn names(&self) -> Result<Vec<Urn>, AssetError> {
        let (contents, mut names) = (self.contents()?, Vec::new());
        for (urn, entry) in contents.index.names() {
            let emote = entry.filter(|entry| entry.manifest.item.category().is_none());
            let clips = emote.map(|entry| contents.shelf.clip_names(entry)).unwrap_or_default();
            names.extend(clips.iter().filter_map(|clip| Urn::new(&format!("{urn}#{clip}")).ok()).chain([urn.clone()]));
        }
        Ok(names)
    }

    fn limits(&self) -> Limits {
        self.importer.limits().clone()
    }

    fn forget(&self, _urn: &Urn) {
        self.is_stale.store(true, Ordering::Release);
    }
}

impl fmt::Debug for FolderSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FolderSource").field(&self.name).finish()
    }
}
