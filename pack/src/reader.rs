//! Reads a pack's index, and then each asset when it is asked for. Nothing in the pack is trusted.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use serde::de::DeserializeOwned;
use throng_core::{Asset, AssetError, AssetErrorKind, Emote, Limits, Model, PreparedAsset, Texture};

use crate::index::{Blob, HEADER_BYTES, Index, MAGIC, TRAILER_BYTES, VERSION};
use crate::values::{MOST_DEPTH, check_count};

/// Enough for half a million items.
const MOST_INDEX_BYTES: usize = 256 << 20;
/// No LZ4 block grows by more as it is unpacked.
const MOST_GROWTH: usize = 255;

pub(crate) trait Input: Read + Seek + Send {}

impl<T: Read + Seek + Send> Input for T {}

pub(crate) struct Reader {
    pub(crate) name: String,
    pub(crate) limits: Limits,
    pub(crate) index: Index,
    input: Mutex<Box<dyn Input>>,
    /// What is in use, so that it is unpacked once. Whoever unpacks one holds its lock.
    textures: Vec<Mutex<Weak<Texture>>>,
    assets: Vec<Mutex<(Weak<Model>, Weak<Emote>)>>,
}

impl Reader {
    pub(crate) fn open(name: String, mut input: Box<dyn Input>, limits: Limits) -> Result<Self, AssetError> {
        let index = read_index(&name, &mut *input)?;
        let textures = index.textures.iter().map(|_| Mutex::default()).collect();
        let assets = index.assets.iter().map(|_| Mutex::default()).collect();
        Ok(Self { name, limits, index, input: Mutex::new(input), textures, assets })
    }

    /// Errors call it `name`.
    pub(crate) fn asset(&self, name: &str, number: usize) -> Result<Asset, AssetError> {
        let (mut known, record) = (lock(&self.assets[number]), &self.index.assets[number]);
        if let Some(asset) = known.0.upgrade().map(Asset::Model).or_else(|| known.1.upgrade().map(Asset::Emote)) {
            return Ok(asset);
        }
        AssetError::check_limit(name, "bytes", record.unpacked_bytes, self.most_asset_bytes())?;
        self.check_textures(name, &record.textures)?;
        let bytes = self.blocks(name, record.blob, &[record.unpacked_bytes])?.remove(0);
        let prepared: PreparedAsset = check_count(name, &bytes).and_then(move |()| decoded(name, &bytes))?;
        let textures = record.textures.iter().map(|&texture| self.texture(name, texture)).collect::<Result<_, _>>()?;
        let asset = prepared.build(name, textures, &self.limits).map_err(|error| match error.asset() {
            own if own == name => error,
            _ => AssetError::new(name, error.kind(), error.to_string()),
        })?;
        match &asset {
            Asset::Model(model) => known.0 = Arc::downgrade(model),
            Asset::Emote(emote) => known.1 = Arc::downgrade(emote),
            _ => {}
        }
        Ok(asset)
    }

    /// More than any asset within the limits takes, with its levels of detail, its names and its sound.
    fn most_asset_bytes(&self) -> usize {
        let Limits { triangles, morph_deltas, keys, file_bytes, .. } = self.limits;
        let sizes = [(triangles, 320), (morph_deltas, 64), (keys, 64), (file_bytes, 2)];
        sizes.into_iter().map(|(count, bytes)| count.saturating_mul(bytes)).fold(0, usize::saturating_add)
    }

    fn check_textures(&self, name: &str, textures: &[usize]) -> Result<(), AssetError> {
        AssetError::check_limit(name, "textures", textures.len(), self.limits.textures)?;
        let mut bytes = 0;
        for &texture in textures {
            let own: usize = self.index.textures[texture].layout.mip_bytes(name, &self.limits)?.iter().sum();
            bytes += own.saturating_sub(Texture::uncompressed_bytes(Texture::BASIC_SIDE));
        }
        AssetError::check_limit(name, "bytes of large textures", bytes, self.limits.texture_bytes)
    }

    fn texture(&self, name: &str, number: usize) -> Result<Arc<Texture>, AssetError> {
        let (mut known, record) = (lock(&self.textures[number]), &self.index.textures[number]);
        if let Some(texture) = known.upgrade() {
            return Ok(texture);
        }
        let mips = self.blocks(name, record.blob, &record.layout.mip_bytes(name, &self.limits)?)?;
        let texture = Arc::new(record.layout.build(name, mips, record.blob.hash, &self.limits)?);
        *known = Arc::downgrade(&texture);
        Ok(texture)
    }

    /// A blob's bytes as they are stored, if they have their hash.
    pub(crate) fn checked(&self, name: &str, blob: Blob) -> Result<Vec<u8>, AssetError> {
        let bytes = read(name, &mut **lock(&self.input), blob.offset, blob.bytes)?;
        has_hash(&bytes, &blob.hash).then_some(bytes).ok_or_else(|| damaged(name, "its bytes do not have their hash"))
    }

    /// Checks a blob, and unpacks its blocks, which must have these sizes.
    fn blocks(&self, name: &str, blob: Blob, sizes: &[usize]) -> Result<Vec<Vec<u8>>, AssetError> {
        let most = sizes.iter().map(|&size| lz4_flex::block::get_maximum_output_size(size) + 4).sum();
        if blob.bytes > most {
            return Err(damaged(name, "it is stored in more bytes than it can need"));
        }
        let bytes = self.checked(name, blob)?;
        let mut rest = &bytes[..];
        let unpack = |&size: &usize| {
            let (length, after) = rest.split_first_chunk()?;
            let packed;
            (packed, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            let mut block = (size / MOST_GROWTH <= packed.len()).then(|| vec![0; size])?;
            (lz4_flex::block::decompress_into(packed, &mut block).ok()? == size).then_some(block)
        };
        sizes.iter().map(unpack).collect::<Option<_>>().ok_or_else(|| damaged(name, "it does not unpack"))
    }
}

fn read_index(name: &str, input: &mut dyn Input) -> Result<Index, AssetError> {
    let length = input.seek(SeekFrom::End(0)).map_err(|error| unreadable(name, &error))?;
    let header = read(name, input, 0, length.min(HEADER_BYTES as u64) as usize)?;
    match header.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk).map(|bytes| u32::from_le_bytes(*bytes)) {
        Some(VERSION) => {}
        Some(version) => {
            let cause =
                format!("it is a pack of version {version}, and this release of Throng reads version {VERSION}");
            return Err(AssetError::new(name, AssetErrorKind::Unsupported, cause));
        }
        None if header.starts_with(b"version http") => {
            return Err(AssetError::invalid(name, "a Git LFS pointer, not the pack itself"));
        }
        None => return Err(AssetError::invalid(name, "not a pack that `throng bake` wrote")),
    }
    let cut_short = || damaged(name, "it is cut short, or its end is not its own");
    let end = length.checked_sub(TRAILER_BYTES as u64).ok_or_else(cut_short)?;
    let trailer = read(name, input, end, TRAILER_BYTES)?;
    let (start, hash) =
        trailer.split_first_chunk().map(|(start, hash)| (u64::from_le_bytes(*start), hash)).ok_or_else(cut_short)?;
    let bytes = end.checked_sub(start).and_then(|bytes| usize::try_from(bytes).ok()).ok_or_else(cut_short)?;
    AssetError::check_limit(name, "bytes of index", bytes, MOST_INDEX_BYTES)?;
    let bytes = read(name, input, start, bytes)?;
    if !has_hash(&bytes, hash) {
        return Err(damaged(name, "its index does not have its hash"));
    }
    let index: Index = decoded(name, &bytes)?;
    index.is_sound(start).then_some(index).ok_or_else(|| damaged(name, "its index refers to what it lacks"))
}

fn read(name: &str, input: &mut dyn Input, offset: u64, length: usize) -> Result<Vec<u8>, AssetError> {
    let mut bytes = vec![0; length];
    let result = input.seek(SeekFrom::Start(offset)).and_then(|_| input.read_exact(&mut bytes));
    result.map(|()| bytes).map_err(|error| unreadable(name, &error))
}

/// A fuzzer cannot make hashes, as whoever writes a hostile pack can.
fn has_hash(bytes: &[u8], hash: &[u8]) -> bool {
    cfg!(fuzzing) || blake3::hash(bytes) == *hash
}

fn decoded<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, AssetError> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    decoder.set_max_depth(MOST_DEPTH);
    T::deserialize(&mut decoder).map_err(|error| damaged(name, &format!("{:.300}", error.to_string())))
}

fn damaged(name: &str, how: &str) -> AssetError {
    AssetError::invalid(name, format!("the pack is damaged: {how}"))
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> AssetError {
    match error.kind() {
        io::ErrorKind::NotFound => AssetError::new(name, AssetErrorKind::NotFound, "no such file"),
        io::ErrorKind::UnexpectedEof => damaged(name, "it is cut short"),
        _ => AssetError::new(name, AssetErrorKind::Unavailable, error.to_string()),
    }
}

/// No lock is held across a step that could leave its data half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
