//! Loads everything that a source has, and puts it in a pack.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::Arc;

use rayon::prelude::*;
use throng_core::{
    AssetError, AssetErrorKind, AssetId, AssetSource, BodyShape, Item, PreparedAsset, Texture, TextureLayout, Urn,
    printable,
};

use crate::index::{Entry, Fault, Table};
use crate::writer::{Packed, Writer};

/// Writes packs. The same items give the same bytes, on any number of threads.
#[must_use]
pub struct Baker<'a> {
    source: &'a dyn AssetSource,
    fallback: Option<&'a dyn AssetSource>,
    compresses_blocks: bool,
    folders: Vec<String>,
}

/// What went into a pack.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BakeReport {
    /// The wearables, bodies and emotes in its catalog.
    pub items: usize,
    /// The textures, each counted once.
    pub textures: usize,
    /// The size of the pack.
    pub bytes: u64,
    /// Why items of the catalog could not be loaded. The pack gives the same errors.
    pub faults: Vec<AssetError>,
}

/// Why no pack was made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// The source could not be listed, or is unavailable. Trying again later may work.
    #[error(transparent)]
    Source(#[from] AssetError),
    /// The source has no item. Those of the fallback do not count.
    #[error("there is nothing to bake: the content has no wearable, body or emote")]
    Empty,
    /// The pack could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// A source's items, before they are loaded.
struct Listing<'a> {
    source: &'a dyn AssetSource,
    /// Each with the name to load it by.
    items: Vec<(Urn, Arc<Item>)>,
    names: BTreeMap<Urn, Result<usize, Fault>>,
    catalog: BTreeMap<Urn, Arc<Item>>,
}

type Loaded = Result<(Packed, Vec<Arc<Texture>>), AssetError>;

type PackedTextures = HashMap<AssetId, (TextureLayout, Packed)>;

impl<'a> Baker<'a> {
    /// One for everything that `source` has [a name for](AssetSource::names).
    pub fn new(source: &'a dyn AssetSource) -> Self {
        Self { source, fallback: None, compresses_blocks: false, folders: Vec::new() }
    }

    /// Also bakes the items of `fallback` that the source lacks, such as the built-in bodies and gaits. A reader can
    /// [set them apart](crate::PackSource::split).
    pub fn with_fallback(self, fallback: &'a dyn AssetSource) -> Self {
        Self { fallback: Some(fallback), ..self }
    }

    /// Stores textures as BC1 and BC3, which load faster and take less memory. Pictures are then those of a crowd whose
    /// `compress_textures_above` is zero.
    pub fn with_block_compression(self) -> Self {
        Self { compresses_blocks: true, ..self }
    }

    /// Keeps a folder's absolute path out of the names and messages in the pack, so that its bytes do not depend on
    /// where the files were. The source must have been opened by that path.
    pub fn relative_to(mut self, folder: &Path) -> Self {
        let folder = printable(&folder.to_string_lossy());
        self.folders.push(format!("{}{MAIN_SEPARATOR}", folder.trim_end_matches(MAIN_SEPARATOR)));
        // Of two that are nested, the inner must be tried first.
        self.folders.sort_by_key(|folder| std::cmp::Reverse(folder.len()));
        self
    }

    /// Writes the pack. `progress` is told how many items are done, and how many there are.
    pub fn write(&self, out: &mut dyn Write, mut progress: impl FnMut(usize, usize)) -> Result<BakeReport, BakeError> {
        let listings = [self.source].into_iter().chain(self.fallback).map(|source| self.list(source));
        let listings = listings.collect::<Result<Vec<_>, _>>()?;
        if listings[0].items.is_empty() {
            return Err(BakeError::Empty);
        }
        let (mut done, total) = (0, listings.iter().map(|listing| listing.items.len()).sum());
        let (mut writer, mut faults) = (Writer::new(out)?, Vec::new());
        for (number, listing) in listings.iter().enumerate() {
            let mut entries = Vec::new();
            // A batch at a time, so that the memory taken does not grow with the content.
            for batch in listing.items.chunks(4 * rayon::current_num_threads()) {
                progress(done, total);
                entries.extend(self.add_batch(listing, batch, &mut writer, &mut faults)?);
                done += batch.len();
            }
            let mut shadowed = listing.catalog.clone();
            entries.iter().filter(|entry| entry.is_in_catalog).for_each(|entry| _ = shadowed.remove(&entry.item.urn));
            writer.index.tables[number] =
                Table { entries, names: listing.names.clone(), shadowed: shadowed.into_values().collect() };
        }
        progress(done, total);
        let items: HashSet<_> = listings.iter().flat_map(|listing| listing.catalog.keys()).collect();
        Ok(BakeReport { items: items.len(), textures: writer.index.textures.len(), bytes: writer.finish()?, faults })
    }

    fn add_batch(
        &self,
        listing: &Listing<'_>,
        batch: &[(Urn, Arc<Item>)],
        writer: &mut Writer<'_>,
        faults: &mut Vec<AssetError>,
    ) -> Result<Vec<Entry>, BakeError> {
        // The first table is empty until all of the pack's own items are done.
        let own = &writer.index.tables[0];
        let load = |name, shape| match is_whole(own, name) {
            true => Err(AssetError::not_found(name)),
            false => self.load(listing.source, name, shape),
        };
        let loaded: Vec<_> = batch.par_iter().map(|(name, _)| BodyShape::ALL.map(|shape| load(name, shape))).collect();
        let textures = self.pack_textures(loaded.iter().flatten().flatten().flat_map(|(_, textures)| textures), writer);
        let add = |((name, item), loaded): (&(Urn, Arc<Item>), [Loaded; 2])| {
            let is_in_catalog = listing.catalog.get(name) == Some(item);
            for (shape, loaded) in BodyShape::ALL.into_iter().zip(&loaded) {
                let error = loaded.as_ref().err().filter(|it| is_in_catalog && item.fits(shape) && it.has_cause());
                faults.extend(error.filter(|&error| faults.last() != Some(error)).cloned());
            }
            let [male, female] = loaded.map(|loaded| self.add_asset(loaded, &textures, writer));
            Ok(Entry { item: Arc::clone(item), is_in_catalog, assets: [male?, female?] })
        };
        batch.iter().zip(loaded).map(add).collect()
    }

    fn list<'s>(&self, source: &'s dyn AssetSource) -> Result<Listing<'s>, AssetError> {
        let catalog = source.catalog()?.into_iter().map(|item| (item.urn.clone(), item)).collect();
        let names = Vec::from_iter(BTreeSet::from_iter(source.names()?));
        let mut described: Vec<_> = source.describe(&names).into_iter().zip(names).collect();
        // Aliases come last, and find the item under its own name.
        described.sort_by_key(|(item, name)| item.as_ref().is_ok_and(|item| item.urn != *name));
        let (mut listing, mut numbers) =
            (Listing { source, items: vec![], names: BTreeMap::new(), catalog }, HashMap::new());
        for (item, name) in described {
            let entry = match item.and_then(|item| item.outage.clone().map_or(Ok(item), Err)) {
                Err(outage) if outage.kind() == AssetErrorKind::Unavailable => return Err(outage),
                Err(error) => Err(self.fault(&error)),
                Ok(item) => Ok(*numbers.entry(Arc::as_ptr(&item)).or_insert_with(|| {
                    listing.items.push((name.clone(), item));
                    listing.items.len() - 1
                })),
            };
            listing.names.insert(name, entry);
        }
        Ok(listing)
    }

    fn load(&self, source: &dyn AssetSource, name: &Urn, shape: BodyShape) -> Loaded {
        let (asset, outage) = source.load(name, shape)?.into_parts();
        outage.map_or(Ok(()), Err)?;
        let (prepared, textures) = PreparedAsset::new(&asset, &|text| self.reworded(text));
        // What a reader would refuse is found now, and not in a player's hands.
        let packed = Packed::asset(name.as_str(), &prepared)?;
        prepared.build(name.as_str(), textures.clone(), &source.limits())?;
        Ok((packed, textures))
    }

    /// Those that have not been written.
    fn pack_textures<'t>(
        &self,
        textures: impl Iterator<Item = &'t Arc<Texture>>,
        writer: &Writer<'_>,
    ) -> PackedTextures {
        let new: HashMap<_, _> =
            textures.map(|it| (it.id(), it)).filter(|(id, _)| !writer.textures.contains_key(id)).collect();
        let pack = |(id, texture): (AssetId, &Arc<Texture>)| {
            let blocks = self.compresses_blocks.then(|| texture.compressed());
            let stored = blocks.as_ref().unwrap_or(texture);
            (id, (TextureLayout::new(stored), Packed::texture(stored)))
        };
        new.into_par_iter().map(pack).collect()
    }

    fn add_asset(
        &self,
        loaded: Loaded,
        new: &PackedTextures,
        writer: &mut Writer<'_>,
    ) -> Result<Result<usize, Fault>, BakeError> {
        let (packed, textures) = match loaded {
            Err(outage) if outage.kind() == AssetErrorKind::Unavailable => return Err(outage.into()),
            Err(error) => return Ok(Err(self.fault(&error))),
            Ok(loaded) => loaded,
        };
        // Each goes just before its first user, wherever the batches end.
        let number =
            |id| writer.textures.get(&id).copied().map_or_else(|| writer.add_texture(id, new[&id].0, &new[&id].1), Ok);
        let numbers = textures.iter().map(|texture| texture.id()).map(number).collect::<Result<_, _>>()?;
        Ok(Ok(writer.add_asset(&packed, numbers)?))
    }

    fn fault(&self, error: &AssetError) -> Fault {
        Fault { asset: self.reworded(error.asset()), kind: error.kind(), cause: self.reworded(error.cause()) }
    }

    fn reworded(&self, text: &str) -> String {
        self.folders.iter().fold(text.into(), |text, folder| text.replace(folder, ""))
    }
}

/// Whether a table has an item for every body shape that it is meant to fit.
fn is_whole(table: &Table, name: &Urn) -> bool {
    let is_whole = |Entry { item, assets, .. }: &Entry| {
        BodyShape::ALL.into_iter().zip(assets).all(|(shape, asset)| asset.is_ok() || !item.fits(shape))
    };
    table.find(name).is_some_and(|entry| entry.is_ok_and(is_whole))
}
