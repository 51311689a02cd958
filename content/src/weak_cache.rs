//! Shares what is costly to make, for as long as someone uses it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// Locked while its value is being made.
type Slot<T> = Arc<Mutex<Weak<T>>>;

/// Values by a hash of what they are made from. It keeps none of them alive.
pub(crate) struct WeakCache<T>(Mutex<HashMap<blake3::Hash, Slot<T>>>);

impl<T> Default for WeakCache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> WeakCache<T> {
    /// Of several threads that ask at once, one makes it and the others wait.
    pub(crate) fn get_or_make<E>(&self, key: blake3::Hash, make: impl FnOnce() -> Result<T, E>) -> Result<Arc<T>, E> {
        let slot = self.slot(key);
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = slot.upgrade() {
            return Ok(value);
        }
        let value = Arc::new(make()?);
        *slot = Arc::downgrade(&value);
        Ok(value)
    }

    fn slot(&self, key: blake3::Hash) -> Slot<T> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Sweeping only when the map would grow, and then leaving room, keeps the cost of a request constant.
        if slots.len() == slots.capacity() {
            slots
                .retain(|_, slot| Arc::strong_count(slot) > 1 || slot.lock().is_ok_and(|slot| slot.strong_count() > 0));
            let survivors = slots.len();
            slots.reserve(survivors);
        }
        slots.entry(key).or_default().clone()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn simultaneous_requests_make_one_value() {
        let (cache, made, start) = (WeakCache::default(), AtomicUsize::new(0), Barrier::new(4));
        let request = || {
            start.wait();
            cache.get_or_make(blake3::hash(b"key"), || {
                std::thread::yield_now();
                Ok::<_, ()>(made.fetch_add(1, Ordering::Relaxed))
            })
        };
        let results =
            std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(request)).map(|thread| thread.join().unwrap()));
        assert!(results.iter().all(|result| *result == Ok(Arc::new(0))));
    }

    #[test]
    fn dropped_values_leave_nothing_behind() {
        let cache = WeakCache::default();
        for number in 0..10_000_u32 {
            cache.get_or_make(blake3::hash(&number.to_le_bytes()), || Ok::<_, ()>(number)).unwrap();
        }
        assert!(cache.0.lock().unwrap().capacity() < 32);
    }
}
