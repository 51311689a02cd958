//! The layout of a pack: a header, blobs, an index, and a trailer that says where the index is.
//!
//! Numbers are little-endian. The index and the assets are MessagePack, with their fields by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use throng_core::{AssetError, AssetErrorKind, BodyShape, Item, TextureLayout, Urn};

pub(crate) const MAGIC: &[u8; 8] = b"THRONGPK";
/// The version of the format that is written. Every later release reads it.
pub const VERSION: u32 = 1;
/// The magic and the version.
pub(crate) const HEADER_BYTES: usize = 12;
/// The offset of the index, and its BLAKE3 hash.
pub(crate) const TRAILER_BYTES: usize = 40;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Index {
    pub(crate) textures: Vec<TextureRecord>,
    pub(crate) assets: Vec<AssetRecord>,
    /// The pack's own items, and then those that only fill its gaps.
    pub(crate) tables: [Table; 2],
}

/// A run of LZ4 blocks, each after its length as 32 bits.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Blob {
    pub(crate) offset: u64,
    pub(crate) bytes: usize,
    /// BLAKE3, of the bytes as they are stored.
    #[serde(with = "serde_bytes")]
    pub(crate) hash: [u8; 32],
}

/// Its blob has a block for each mipmap.
#[derive(Serialize, Deserialize)]
pub(crate) struct TextureRecord {
    pub(crate) layout: TextureLayout,
    pub(crate) blob: Blob,
}

/// Its blob has one block, which holds a [`PreparedAsset`](throng_core::PreparedAsset).
#[derive(Serialize, Deserialize)]
pub(crate) struct AssetRecord {
    pub(crate) blob: Blob,
    pub(crate) unpacked_bytes: usize,
    pub(crate) textures: Vec<usize>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Table {
    pub(crate) entries: Vec<Entry>,
    /// The number of each name's entry.
    pub(crate) names: BTreeMap<Urn, Result<usize, Fault>>,
    /// The items of the catalog whose names lead to others, as when a loose `walk.glb` takes the place of a built-in gait.
    pub(crate) shadowed: Vec<Arc<Item>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) item: Arc<Item>,
    pub(crate) is_in_catalog: bool,
    /// The number of its asset for each body shape.
    pub(crate) assets: [Result<usize, Fault>; BodyShape::ALL.len()],
}

/// What was wrong with an item when it was baked. A crowd hears of it as it would from the files.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub(crate) asset: String,
    pub(crate) kind: AssetErrorKind,
    pub(crate) cause: String,
}

impl Fault {
    pub(crate) fn error(&self) -> AssetError {
        AssetError::new(&self.asset, self.kind, &self.cause)
    }
}

impl Table {
    pub(crate) fn catalog(&self) -> impl Iterator<Item = &Arc<Item>> {
        self.entries.iter().filter(|entry| entry.is_in_catalog).map(|entry| &entry.item).chain(&self.shadowed)
    }

    /// A name means what it does in a folder.
    pub(crate) fn find(&self, name: &Urn) -> Option<Result<&Entry, &Fault>> {
        let meanings = name.meanings();
        let claims = || meanings.iter().filter_map(|name| self.names.get(name));
        let claim = claims().find(|claim| claim.is_ok()).or_else(|| claims().next())?;
        Some(claim.as_ref().map(|&entry| &self.entries[entry]))
    }
}

impl Index {
    pub(crate) fn blobs(&self) -> impl Iterator<Item = Blob> {
        self.textures.iter().map(|it| it.blob).chain(self.assets.iter().map(|it| it.blob))
    }

    /// Whether every number in it names something that is there, and every blob ends before `end`.
    pub(crate) fn is_sound(&self, end: u64) -> bool {
        let is_sound = |table: &Table| {
            table.names.values().flatten().all(|&entry| entry < table.entries.len())
                && table.entries.iter().flat_map(|it| it.assets.iter().flatten()).all(|&it| it < self.assets.len())
        };
        self.blobs().all(|blob| blob.offset.checked_add(blob.bytes as u64).is_some_and(|own_end| own_end <= end))
            && self.assets.iter().flat_map(|asset| &asset.textures).all(|&texture| texture < self.textures.len())
            && self.tables.iter().all(is_sound)
    }
}
