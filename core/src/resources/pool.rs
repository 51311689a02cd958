//! Things in the backend, each made once for its key and counted by its users.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use crate::base::IdPool;

struct Entry<K, V> {
    key: K,
    value: Arc<V>,
    users: u32,
}

pub(super) struct Pool<K, V> {
    handles: HashMap<K, u32>,
    entries: Vec<Option<Entry<K, V>>>,
    ids: IdPool,
    /// Handles that lost their last user in this frame. They may find another before it ends.
    unused: Vec<u32>,
}

impl<K, V> Default for Pool<K, V> {
    fn default() -> Self {
        Self { handles: HashMap::default(), entries: Vec::new(), ids: IdPool::default(), unused: Vec::new() }
    }
}

impl<K: Clone + Eq + Hash, V> Pool<K, V> {
    /// Adds a user. If there is nothing under the key, `make` is called with the new handle.
    pub(super) fn acquire(&mut self, key: K, make: impl FnOnce(u32) -> Arc<V>) -> u32 {
        let handle = *self.handles.entry(key).or_insert_with_key(|key| {
            let handle = self.ids.take();
            if handle as usize == self.entries.len() {
                self.entries.push(None);
            }
            self.entries[handle as usize] = Some(Entry { key: key.clone(), value: make(handle), users: 0 });
            handle
        });
        self.entry(handle).users += 1;
        handle
    }

    pub(super) fn release(&mut self, handle: u32) {
        let entry = self.entry(handle);
        entry.users -= 1;
        if entry.users == 0 {
            self.unused.push(handle);
        }
    }

    /// Removes what has no users.
    pub(super) fn sweep(&mut self, mut removed: impl FnMut(u32, &V)) {
        for handle in self.unused.drain(..) {
            if let Some(entry) = self.entries[handle as usize].take_if(|entry| entry.users == 0) {
                self.handles.remove(&entry.key);
                self.ids.give(handle);
                removed(handle, &entry.value);
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.ids.in_use()
    }

    pub(super) fn has(&self, key: &K) -> bool {
        self.handles.contains_key(key)
    }

    #[inline]
    pub(super) fn key(&self, handle: u32) -> &K {
        &self.entries[handle as usize].as_ref().expect("the handle is in use").key
    }

    pub(super) fn value(&self, handle: u32) -> &V {
        &self.entries[handle as usize].as_ref().expect("the handle is in use").value
    }

    fn entry(&mut self, handle: u32) -> &mut Entry<K, V> {
        self.entries[handle as usize].as_mut().expect("the handle is in use")
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, Arc<V>)> {
        (0..).zip(&self.entries).filter_map(|(handle, it)| Some((handle, Arc::clone(&it.as_ref()?.value))))
    }
}
