//! A storage that remembers which components may have changed, and can still be written from a parallel join.

use specs::storage::{MaskedStorage, Storage};
use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use specs::hibitset::BitSetLike;
use specs::storage::{DistinctStorage, SharedGetMutStorage, UnprotectedStorage};
use specs::{Component, VecStorage};

/// A `VecStorage` with a bit for each component that has been inserted, removed or lent for writing.
pub struct WatchedStorage<T> {
    values: VecStorage<T>,
    touched: Vec<AtomicU64>,
}

impl<T> WatchedStorage<T> {
    /// Takes the bits of the 64 entities from `64 * word` on.
    #[inline]
    pub(crate) fn take_touched(&self, word: usize) -> u64 {
        self.touched.get(word).filter(|bits| bits.load(Relaxed) != 0).map_or(0, |bits| bits.swap(0, Relaxed))
    }

    pub(crate) fn is_touched(&self, index: usize) -> bool {
        self.touched.get(index / 64).is_some_and(|bits| bits.load(Relaxed) >> (index % 64) & 1 == 1)
    }

    pub(crate) fn set_touched(&self, index: usize, is_touched: bool) {
        if self.is_touched(index) != is_touched {
            self.touched.get(index / 64).into_iter().for_each(|bits| _ = bits.fetch_xor(1 << (index % 64), Relaxed));
        }
    }

    /// Takes them all.
    pub(crate) fn forget_touches(&self) {
        self.touched.iter().for_each(|bits| bits.store(0, Relaxed));
    }

    #[inline]
    fn touch(&mut self, id: u32) {
        let word = id as usize / 64;
        if word >= self.touched.len() {
            self.touched.resize_with(word + 1, AtomicU64::default);
        }
        *self.touched[word].get_mut() |= 1 << (id % 64);
    }
}

impl<T> Default for WatchedStorage<T> {
    fn default() -> Self {
        Self { values: VecStorage::default(), touched: Vec::new() }
    }
}

impl<T> UnprotectedStorage<T> for WatchedStorage<T> {
    type AccessMut<'a>
        = &'a mut T
    where
        T: 'a;

    unsafe fn clean<B: BitSetLike>(&mut self, has: B) {
        self.touched.iter_mut().for_each(|bits| *bits.get_mut() = u64::MAX);
        // SAFETY: the caller's promises about this storage hold for the one that has its values.
        unsafe { self.values.clean(has) }
    }

    #[inline]
    unsafe fn get(&self, id: u32) -> &T {
        // SAFETY: as in `clean`.
        unsafe { self.values.get(id) }
    }

    #[inline]
    unsafe fn get_mut(&mut self, id: u32) -> &mut T {
        self.touch(id);
        // SAFETY: as in `clean`.
        unsafe { self.values.get_mut(id) }
    }

    unsafe fn insert(&mut self, id: u32, value: T) {
        self.touch(id);
        // SAFETY: as in `clean`.
        unsafe { self.values.insert(id, value) }
    }

    unsafe fn remove(&mut self, id: u32) -> T {
        self.touch(id);
        // SAFETY: as in `clean`.
        unsafe { self.values.remove(id) }
    }
}

impl<T> SharedGetMutStorage<T> for WatchedStorage<T> {
    #[inline]
    unsafe fn shared_get_mut(&self, id: u32) -> &mut T {
        self.touched[id as usize / 64].fetch_or(1 << (id % 64), Relaxed);
        // SAFETY: as in `clean`.
        unsafe { self.values.shared_get_mut(id) }
    }
}

// SAFETY: a `VecStorage` is distinct, and the bits are atomic.
unsafe impl<T> DistinctStorage for WatchedStorage<T> {}

/// A living entity's component. `Storage::get` would check its generation, at the cost of a call and a cache miss.
#[inline]
pub(crate) fn component<'a, C: Component>(
    storage: &'a Storage<'_, C, impl Deref<Target = MaskedStorage<C>>>,
    index: u32,
) -> Option<&'a C> {
    // SAFETY: The mask holds exactly the indices that have been inserted and not removed since.
    storage.mask().contains(index).then(|| unsafe { storage.unprotected_storage().get(index) })
}
