//! Keeps one copy of each texture, and compresses new ones once the uncompressed take too much memory.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use foldhash::HashMap;

use crate::asset::{Asset, Texture, TextureEncoding};
use crate::base::AssetId;

#[derive(Default)]
struct Kept {
    /// By the id of the texture as it was loaded.
    forms: HashMap<AssetId, Weak<Texture>>,
    /// Those that are not compressed, with their bytes.
    uncompressed: Vec<(Weak<Texture>, usize)>,
    uncompressed_bytes: usize,
}

impl Kept {
    /// Whether `bytes` more stay within `limit`. It looks for freed textures only if that decides it.
    fn has_room(&mut self, bytes: usize, limit: usize) -> bool {
        if self.uncompressed_bytes + bytes > limit {
            self.drop_freed();
        }
        self.uncompressed_bytes + bytes <= limit
    }

    fn drop_freed(&mut self) {
        self.uncompressed.retain(|(texture, _)| texture.strong_count() > 0);
        self.uncompressed_bytes = self.uncompressed.iter().map(|(_, bytes)| bytes).sum();
    }

    fn insert(&mut self, id: AssetId, form: &Arc<Texture>) {
        // Only before the map grows, so that the cost is constant for each texture.
        if self.forms.len() == self.forms.capacity() {
            self.forms.retain(|_, texture| texture.strong_count() > 0);
            self.forms.reserve(self.forms.len());
        }
        if self.uncompressed.len() > 2 * self.forms.len() {
            self.drop_freed();
        }
        self.forms.insert(id, Arc::downgrade(form));
        if form.encoding() == TextureEncoding::Rgba8 {
            self.uncompressed.push((Arc::downgrade(form), form.bytes()));
            self.uncompressed_bytes += form.bytes();
        }
    }
}

/// Shared by the loader threads.
#[derive(Default)]
pub(super) struct TextureShelf {
    kept: Mutex<Kept>,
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
        if let Some(form) = kept.forms.get(&texture.id()).and_then(Weak::upgrade) {
            return form;
        }
        let mut form = Arc::clone(texture);
        if !kept.has_room(texture.bytes(), self.compress_above.load(Ordering::Relaxed)) {
            // The other threads need not wait for this one.
            drop(kept);
            form = Arc::new(texture.compressed());
            kept = self.lock();
        }
        kept.insert(texture.id(), &form);
        form
    }

    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
