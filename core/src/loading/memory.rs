//! What assets take, and the sum of it.

use foldhash::HashMap;

use crate::asset::{Asset, Texture};
use crate::base::AssetId;

/// What an entry is charged beyond its content, so that descriptions and failures are evicted too.
pub(super) const ENTRY_BYTES: usize = 512;
/// What a texture counts as at least, against the ceiling. With this, 2,048 layers are as much as a full texture array.
const LAYER_BYTES: usize = 175_000;

/// The memory that one cache entry takes.
#[derive(Clone, Default)]
pub(super) struct Footprint {
    bytes: usize,
    /// Apart from `bytes`, because assets share textures.
    textures: Vec<(AssetId, usize)>,
    pub(super) weight: Weight,
}

/// What an asset counts for in one avatar's share. It does not depend on what else is loaded.
#[derive(Clone, Copy, Default)]
pub(super) struct Weight {
    /// With its textures uncompressed, and no larger than their basic side: what they have beyond it is shared out apart.
    pub(super) bytes: usize,
    pub(super) triangles: usize,
}

impl Footprint {
    pub(super) fn of_bytes(bytes: usize) -> Self {
        Self { bytes, ..Self::default() }
    }

    pub(super) fn of_asset(asset: &Asset) -> Self {
        let textures: HashMap<_, _> = asset.textures().into_iter().map(|texture| (texture.id(), texture)).collect();
        let sides = textures.values().map(|texture| texture.side().min(Texture::BASIC_SIDE));
        let uncompressed: usize = sides.map(Texture::uncompressed_bytes).sum();
        Self {
            bytes: asset.bytes(),
            weight: Weight { bytes: asset.bytes() + uncompressed, triangles: asset.triangles() },
            textures: textures.into_iter().map(|(id, texture)| (id, texture.bytes())).collect(),
        }
    }
}

/// The sum of many footprints, in which each texture counts once.
#[derive(Default)]
pub(super) struct Ledger {
    texture_users: HashMap<AssetId, usize>,
    bytes: usize,
    /// What the textures lack of [`LAYER_BYTES`] each.
    padding: usize,
}

impl Ledger {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// What counts against the ceiling.
    pub(super) fn charged(&self) -> usize {
        self.bytes + self.padding
    }

    /// How much adding a footprint would charge.
    pub(super) fn cost_of(&self, footprint: &Footprint) -> usize {
        let new = footprint.textures.iter().filter(|(texture, _)| !self.texture_users.contains_key(texture));
        footprint.bytes + new.map(|&(_, bytes)| bytes.max(LAYER_BYTES)).sum::<usize>()
    }

    /// A footprint's part of what is charged, with each texture split among its users.
    pub(super) fn share_of(&self, footprint: &Footprint) -> usize {
        let share = |(texture, bytes): &(AssetId, usize)| LAYER_BYTES.max(*bytes) / self.texture_users[texture];
        footprint.bytes + footprint.textures.iter().map(share).sum::<usize>()
    }

    pub(super) fn add(&mut self, footprint: &Footprint) {
        self.bytes += footprint.bytes;
        for &(texture, bytes) in &footprint.textures {
            let users = self.texture_users.entry(texture).or_default();
            if *users == 0 {
                self.bytes += bytes;
                self.padding += LAYER_BYTES.saturating_sub(bytes);
            }
            *users += 1;
        }
    }

    pub(super) fn remove(&mut self, footprint: &Footprint) {
        self.bytes -= footprint.bytes;
        for (texture, bytes) in &footprint.textures {
            let users = self.texture_users.get_mut(texture).expect("the footprint was added");
            *users -= 1;
            if *users == 0 {
                self.texture_users.remove(texture);
                self.bytes -= bytes;
                self.padding -= LAYER_BYTES.saturating_sub(*bytes);
            }
        }
    }
}
