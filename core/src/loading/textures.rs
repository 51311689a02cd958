//! Keeps one copy of each texture, and compresses new ones once the uncompressed take too much memory.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use foldhash::HashMap;

use crate::asset::{Asset, Texture, TextureEncoding};
use crate::base::AssetId;

struct Kept {
    texture: Weak<Texture>,
    uncompressed_bytes: usize,
}

/// Shared by the loader threads.
#[derive(Default)]
pub(super) struct TextureShelf {
    /// By the id of the texture as it was loaded.
    kept: Mutex<HashMap<AssetId, Kept>>,
    compress_above: AtomicUsize,
}

impl TextureShelf {
    pub(super) fn set_threshold(&self, bytes: usize) {
        self.compress_above.store(bytes, Ordering::Relaxed);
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
        if let Some(form) = kept.get(&texture.id()).and_then(|kept| kept.texture.upgrade()) {
            return form;
        }
        kept.retain(|_, kept| kept.texture.strong_count() > 0);
        let uncompressed: usize = kept.values().map(|kept| kept.uncompressed_bytes).sum();
        let mut form = Arc::clone(texture);
        if uncompressed + texture.bytes() > self.compress_above.load(Ordering::Relaxed) {
            // The other threads need not wait for this one.
            drop(kept);
            form = Arc::new(texture.compressed());
            kept = self.lock();
        }
        let uncompressed_bytes = if form.encoding() == TextureEncoding::Rgba8 { form.bytes() } else { 0 };
        kept.insert(texture.id(), Kept { texture: Arc::downgrade(&form), uncompressed_bytes });
        form
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<AssetId, Kept>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
