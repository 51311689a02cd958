//! Writes a pack from front to back, with each texture and asset once.

use std::collections::HashMap;
use std::io::{self, Write};

use throng_core::{AssetError, AssetId, PreparedAsset, Texture, TextureLayout};

use crate::index::{AssetRecord, Blob, HEADER_BYTES, Index, MAGIC, TRAILER_BYTES, TextureRecord, VERSION};
use crate::values::check_count;

/// A blob that has no place yet.
pub(crate) struct Packed {
    bytes: Vec<u8>,
    hash: [u8; 32],
    unpacked_bytes: usize,
}

impl Packed {
    pub(crate) fn texture(texture: &Texture) -> Self {
        Self::new(texture.mips())
    }

    /// Errors call it `name`.
    pub(crate) fn asset(name: &str, asset: &PreparedAsset) -> Result<Self, AssetError> {
        let bytes = encoded(asset);
        check_count(name, &bytes).map(|()| Self::new([&bytes[..]].into_iter()))
    }

    fn new<'a>(blocks: impl Iterator<Item = &'a [u8]>) -> Self {
        let (mut bytes, mut unpacked_bytes) = (Vec::new(), 0);
        for block in blocks {
            let packed = lz4_flex::block::compress(block);
            bytes.extend((packed.len() as u32).to_le_bytes());
            bytes.extend(packed);
            unpacked_bytes += block.len();
        }
        Self { hash: blake3::hash(&bytes).into(), bytes, unpacked_bytes }
    }
}

pub(crate) struct Writer<'a> {
    out: &'a mut dyn Write,
    offset: u64,
    pub(crate) index: Index,
    /// The numbers of the textures by their ids in the source, and of the assets by their hashes and textures.
    pub(crate) textures: HashMap<AssetId, usize>,
    assets: HashMap<([u8; 32], Vec<usize>), usize>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(out: &'a mut dyn Write) -> io::Result<Self> {
        out.write_all(MAGIC)?;
        out.write_all(&VERSION.to_le_bytes())?;
        let (index, textures, assets) = Default::default();
        Ok(Self { out, offset: HEADER_BYTES as u64, index, textures, assets })
    }

    pub(crate) fn add_texture(&mut self, id: AssetId, layout: TextureLayout, packed: &Packed) -> io::Result<usize> {
        let (blob, number) = (self.add_blob(packed)?, self.index.textures.len());
        self.index.textures.push(TextureRecord { layout, blob });
        self.textures.insert(id, number);
        Ok(number)
    }

    pub(crate) fn add_asset(&mut self, packed: &Packed, textures: Vec<usize>) -> io::Result<usize> {
        let key = (packed.hash, textures.clone());
        if let Some(&number) = self.assets.get(&key) {
            return Ok(number);
        }
        let (blob, number) = (self.add_blob(packed)?, self.index.assets.len());
        self.index.assets.push(AssetRecord { blob, unpacked_bytes: packed.unpacked_bytes, textures });
        self.assets.insert(key, number);
        Ok(number)
    }

    /// Returns the size of the pack.
    pub(crate) fn finish(self) -> io::Result<u64> {
        let index = encoded(&self.index);
        self.out.write_all(&index)?;
        self.out.write_all(&self.offset.to_le_bytes())?;
        self.out.write_all(blake3::hash(&index).as_bytes())?;
        Ok(self.offset + (index.len() + TRAILER_BYTES) as u64)
    }

    fn add_blob(&mut self, packed: &Packed) -> io::Result<Blob> {
        self.out.write_all(&packed.bytes)?;
        let blob = Blob { offset: self.offset, bytes: packed.bytes.len(), hash: packed.hash };
        self.offset += packed.bytes.len() as u64;
        Ok(blob)
    }
}

fn encoded(value: &impl serde::Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("plain data can always be written to memory")
}
