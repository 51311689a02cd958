//! One cache for everything that is loaded or derived.

use std::sync::Arc;

use foldhash::HashMap;

use super::key::Key;
use super::memory::{ENTRY_BYTES, Footprint, Ledger};
use super::promise::{Answer, AssetRefs, Outcome, Promise};
use crate::base::AssetError;

struct Entry {
    promise: Arc<Promise>,
    /// When it was last asked for, or seen in use.
    used_at: f64,
}

#[derive(Default)]
pub(super) struct Cache {
    entries: HashMap<Key, Entry>,
    /// Outdated answers that somebody still holds. Their memory counts until it is really free.
    outdated: Vec<Arc<Promise>>,
    ledger: Ledger,
    /// What nobody used when eviction first looked in this frame, the longest unused last.
    evictable: Option<Vec<Key>>,
    /// The keys of evicted entries, until somebody takes them.
    pub(super) evicted: Vec<Key>,
    /// Rises whenever an answer that somebody holds is outdated.
    pub(super) revision: u64,
    now: f64,
}

impl Cache {
    /// Holds an entry, if there is one.
    pub(super) fn get<T: Send + Sync + 'static>(&mut self, key: &Key, refs: &mut AssetRefs) -> Option<Answer<Arc<T>>> {
        let entry = self.entries.get_mut(key)?;
        entry.used_at = self.now;
        Some(refs.add(&entry.promise))
    }

    /// Makes and holds an entry that is still to be [resolved](Self::resolve).
    pub(super) fn promise<T: Send + Sync + 'static>(&mut self, key: Key, refs: &mut AssetRefs) -> Answer<Arc<T>> {
        let entry = self.entries.entry(key).or_insert_with(|| Entry { promise: Promise::new(None), used_at: self.now });
        refs.add(&entry.promise)
    }

    /// Holds an entry, and makes it on this thread if need be. `make` returns the value and its bytes.
    pub(super) fn get_or_make<T: Send + Sync + 'static>(
        &mut self,
        key: Key,
        refs: &mut AssetRefs,
        make: impl FnOnce() -> Result<(Arc<T>, usize), AssetError>,
    ) -> Result<Arc<T>, AssetError> {
        if let Some(Ok(known)) = self.get(&key, refs) {
            return known;
        }
        let made = make();
        _ = self.promise::<T>(key.clone(), refs);
        let outcome = |(value, bytes)| Outcome::new(value, Footprint::of_bytes(bytes));
        self.resolve(&key, made.clone().map_or_else(Outcome::failed, outcome));
        made.map(|(value, _)| value)
    }

    /// Gives an entry its outcome. If it had one, those who hold that find it outdated.
    pub(super) fn resolve(&mut self, key: &Key, outcome: Outcome) {
        let Some(entry) = self.entries.get_mut(key) else { return };
        if outcome.has_value() {
            self.ledger.add(&outcome.footprint);
        }
        if let Err(outcome) = entry.promise.outcome.set(outcome) {
            let new = Promise::new(Some(outcome));
            let old = std::mem::replace(&mut entry.promise, Arc::clone(&new));
            self.retire(old, Some(new));
        }
    }

    /// Makes the next request for `key` start afresh. Those who hold the entry find it outdated.
    pub(super) fn remove(&mut self, key: &Key) {
        if let Some(entry) = self.entries.remove(key) {
            self.retire(entry.promise, None);
        }
    }

    pub(super) fn remove_where(&mut self, is_unwanted: impl Fn(&Key) -> bool) {
        let keys: Vec<Key> = self.entries.keys().filter(|key| is_unwanted(key)).cloned().collect();
        keys.iter().for_each(|key| self.remove(key));
    }

    fn retire(&mut self, promise: Arc<Promise>, successor: Option<Arc<Promise>>) {
        if is_held(&promise) {
            _ = promise.successor.set(successor);
            self.outdated.push(promise);
            self.revision += 1;
        } else if let Some(footprint) = charged(&promise) {
            self.ledger.remove(footprint);
        }
    }

    /// Ends a frame: frees the outdated answers that nobody holds any more, and evicts down to `budget` bytes.
    pub(super) fn tidy(&mut self, now: f64, budget: usize) {
        (self.now, self.evictable) = (now, None);
        // Earlier answers come first, and let go of their successors as they are dropped.
        self.outdated.retain(|promise| {
            charged(promise).filter(|_| !is_held(promise)).inspect(|footprint| self.ledger.remove(footprint));
            is_held(promise)
        });
        self.evict_until(|cache| cache.bytes() <= budget);
        self.evictable = None;
    }

    /// Evicts what it must for a footprint to fit under `ceiling`, and returns whether it does.
    pub(super) fn make_room(&mut self, footprint: &Footprint, ceiling: usize) -> bool {
        self.evict_until(|cache| cache.charged() + cache.ledger.cost_of(footprint) <= ceiling)
    }

    /// Evicts entries that nobody holds, the longest unused first. Returns whether that was enough.
    pub(super) fn evict_until(&mut self, is_enough: impl Fn(&Self) -> bool) -> bool {
        while !is_enough(self) {
            // One look a frame, however many items are refused in it.
            let mut evictable = self.evictable.take().unwrap_or_else(|| self.unused());
            let next = evictable.pop();
            self.evictable = Some(evictable);
            let Some(key) = next else { return false };
            if !self.is_held(&key) {
                self.remove(&key);
                self.evicted.push(key);
            }
        }
        true
    }

    fn unused(&mut self) -> Vec<Key> {
        let mut unused = Vec::new();
        for (key, entry) in &mut self.entries {
            if is_held(&entry.promise) {
                entry.used_at = self.now;
            } else {
                unused.push((entry.used_at, key.clone()));
            }
        }
        unused.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| b.1.cmp(&a.1)));
        unused.into_iter().map(|(_, key)| key).collect()
    }

    pub(super) fn entry(&self, key: &Key) -> Option<&Promise> {
        Some(&self.entries.get(key)?.promise)
    }

    pub(super) fn outcome(&self, key: &Key) -> Option<&Outcome> {
        self.entry(key)?.outcome.get()
    }

    pub(super) fn is_held(&self, key: &Key) -> bool {
        self.entries.get(key).is_some_and(|entry| is_held(&entry.promise))
    }

    pub(super) fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The memory that was taken from its users, and comes free as they let go.
    pub(super) fn revoked_bytes(&self) -> usize {
        let is_refusal = |promise: &Arc<Promise>| promise.outcome.get().is_some_and(|outcome| outcome.is_refused);
        let revoked =
            self.outdated.iter().filter(|it| it.successor.get().and_then(Option::as_ref).is_some_and(is_refusal));
        revoked.filter_map(|promise| charged(promise)).map(|footprint| self.ledger.share_of(footprint)).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.ledger.bytes() + ENTRY_BYTES * self.entries.len()
    }

    /// What counts against the ceiling.
    pub(super) fn charged(&self) -> usize {
        self.ledger.charged() + ENTRY_BYTES * self.entries.len()
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn held(&self) -> usize {
        self.entries.values().filter(|entry| is_held(&entry.promise)).count() + self.outdated.len()
    }
}

fn is_held(promise: &Arc<Promise>) -> bool {
    Arc::strong_count(promise) > 1
}

/// What the ledger has for a promise.
fn charged(promise: &Promise) -> Option<&Footprint> {
    promise.outcome.get().filter(|outcome| outcome.has_value()).map(|outcome| &outcome.footprint)
}
