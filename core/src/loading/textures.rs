//! Keeps one copy of each texture. As memory runs short, it compresses new ones and reduces the large.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use foldhash::HashMap;

use crate::asset::{Asset, Texture, TextureEncoding};
use crate::base::AssetId;
use crate::settings::Settings;

/// Textures past the basic side may take one part in this many of the cache's ceiling, and of what is free under it.
const LARGE_SHARE: usize = 3;

/// Some textures, and the memory that they take.
#[derive(Default)]
struct Tally {
    textures: Vec<(Weak<Texture>, usize)>,
    bytes: usize,
    limit: usize,
}

impl Tally {
    /// Whether `bytes` more stay within the limit. It looks for freed textures only if that decides it.
    fn has_room(&mut self, bytes: usize) -> bool {
        if self.bytes + bytes > self.limit {
            self.drop_freed();
        }
        self.bytes + bytes <= self.limit
    }

    fn drop_freed(&mut self) {
        self.textures.retain(|(texture, _)| texture.strong_count() > 0);
        self.bytes = self.textures.iter().map(|(_, bytes)| bytes).sum();
    }

    fn add(&mut self, texture: &Arc<Texture>) {
        // Only before the list grows, so that the cost is constant for each texture.
        if self.textures.len() == self.textures.capacity() {
            self.drop_freed();
            self.textures.reserve(self.textures.len());
        }
        self.textures.push((Arc::downgrade(texture), texture.bytes()));
        self.bytes += texture.bytes();
    }
}

#[derive(Default)]
struct Kept {
    /// By the id of the texture as it was loaded.
    forms: HashMap<AssetId, Weak<Texture>>,
    uncompressed: Tally,
    /// Those past the basic side.
    large: Tally,
    /// What further large ones may take until the cache is next looked at.
    spare: usize,
}

impl Kept {
    /// The side at which there is room for a texture, and whether it must be compressed.
    fn plan(&mut self, texture: &Texture) -> (u32, bool) {
        let mut side = texture.side();
        loop {
            let plain = texture.mips().skip((texture.side() / side).ilog2() as usize).map(<[u8]>::len).sum();
            let is_compressed = texture.encoding() == TextureEncoding::Rgba8 && !self.uncompressed.has_room(plain);
            let bytes = if is_compressed { plain / if texture.is_opaque() { 8 } else { 4 } } else { plain };
            if side <= Texture::BASIC_SIDE {
                return (side, is_compressed);
            }
            if bytes <= self.spare && self.large.has_room(bytes) {
                self.spare -= bytes;
                return (side, is_compressed);
            }
            side /= 2;
        }
    }

    fn insert(&mut self, id: AssetId, form: &Arc<Texture>) {
        // Only before the map grows, so that the cost is constant for each texture.
        if self.forms.len() == self.forms.capacity() {
            self.forms.retain(|_, texture| texture.strong_count() > 0);
            self.forms.reserve(self.forms.len());
        }
        self.forms.insert(id, Arc::downgrade(form));
        if form.encoding() == TextureEncoding::Rgba8 {
            self.uncompressed.add(form);
        }
        if form.side() > Texture::BASIC_SIDE {
            self.large.add(form);
        }
    }
}

/// Shared by the loader threads.
#[derive(Default)]
pub(super) struct TextureShelf {
    kept: Mutex<Kept>,
}

impl TextureShelf {
    pub(super) fn configure(&self, settings: &Settings) {
        let mut kept = self.lock();
        kept.uncompressed.limit = settings.compress_textures_above;
        kept.large.limit = settings.cache_max_bytes / LARGE_SHARE;
    }

    /// Takes the bytes that are free under the cache's ceiling.
    pub(super) fn set_free(&self, bytes: usize) {
        self.lock().spare = bytes / LARGE_SHARE;
    }

    /// The asset with the kept form of each of its textures.
    pub(super) fn adopt(&self, asset: Asset) -> Asset {
        let forms: HashMap<_, _> = asset.textures().into_iter().map(|texture| (texture.id(), texture)).collect();
        let forms: HashMap<_, _> = forms.into_iter().map(|(id, texture)| (id, self.form_of(texture))).collect();
        if asset.textures().into_iter().all(|texture| Arc::ptr_eq(texture, &forms[&texture.id()])) {
            return asset;
        }
        asset.with_textures(|texture| Arc::clone(&forms[&texture.id()]))
    }

    fn form_of(&self, texture: &Arc<Texture>) -> Arc<Texture> {
        let mut kept = self.lock();
        if let Some(form) = kept.forms.get(&texture.id()).and_then(Weak::upgrade) {
            return form;
        }
        let (mut form, (side, is_compressed)) = (Arc::clone(texture), kept.plan(texture));
        if side < texture.side() {
            form = Arc::new(form.reduced(side));
        }
        if is_compressed {
            // The other threads need not wait for this one.
            drop(kept);
            form = Arc::new(form.compressed());
            kept = self.lock();
        }
        kept.insert(texture.id(), &form);
        form
    }

    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::TextureBuilder;
    use crate::base::Limits;

    fn large(shade: u8) -> Arc<Texture> {
        Arc::new(TextureBuilder::new("large", 1024, 1024, vec![shade; 4 << 20]).build(&Limits::default()).unwrap())
    }

    #[test]
    fn large_textures_past_their_share_lose_resolution() {
        let (shelf, textures) = (TextureShelf::default(), [1, 2, 3].map(large));
        let settings = Settings { cache_max_bytes: 4 * textures[0].bytes(), ..Settings::default() };
        shelf.configure(&settings);
        let side = |texture, charged| {
            shelf.set_free(settings.cache_max_bytes - charged);
            shelf.form_of(texture).side()
        };
        assert_eq!(side(&textures[0], settings.cache_max_bytes / 2), 512, "the cache is too full");
        assert_eq!([side(&textures[1], 0), side(&textures[2], 0)], [1024, 512]);
        let [_, holder, late] = textures;
        drop(holder);
        shelf.set_free(settings.cache_max_bytes);
        assert_eq!(shelf.form_of(&late).side(), 1024);
    }
}
