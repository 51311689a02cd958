//! One cache for everything that is loaded or derived, and the references that keep its entries alive.

use std::any::Any;
use std::sync::{Arc, OnceLock, Weak};

use foldhash::HashMap;

use crate::base::{AssetError, AssetErrorKind, AssetId};
use crate::description::{BodyShape, Urn};

/// A failure that may pass is tried again when it is asked for this many seconds of the crowd's time later.
const RETRY_SECONDS: f64 = 30.0;
/// What an entry is charged beyond its content, so that descriptions and failures are evicted too.
const ENTRY_BYTES: usize = 512;
/// What a texture counts as at least, against the ceiling. With this, 2,048 layers are as much as a full texture array.
const LAYER_BYTES: usize = 175_000;

/// Names an entry, and so decides the type of its value. Derived kinds come first, which evicts them before what
/// they were derived from and still point to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Key {
    Prop { model: AssetId, clip: AssetId },
    Fitted { model: AssetId, rig: AssetId },
    Locomotion { rig: AssetId, shape: BodyShape },
    Clip { clip: AssetId, rig: AssetId },
    Rig { model: AssetId },
    Asset(Urn, BodyShape),
    Item(Urn),
}

/// A value and the memory that it takes.
pub(super) struct Content {
    value: Arc<dyn Any + Send + Sync>,
    bytes: usize,
    /// Apart from `bytes`, because assets share textures.
    textures: HashMap<AssetId, usize>,
}

impl Content {
    pub(super) fn new<T: Send + Sync + 'static>(value: Arc<T>, bytes: usize) -> Self {
        Self { value, bytes, textures: HashMap::default() }
    }

    pub(super) fn with_textures(self, textures: HashMap<AssetId, usize>) -> Self {
        Self { textures, ..self }
    }
}

pub(super) type Outcome = Result<Content, AssetError>;
type Promise = OnceLock<Outcome>;

/// An answer that has not arrived.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pending;

/// References to cache entries. While one is held, its entry is neither cancelled nor evicted.
#[derive(Default)]
pub(crate) struct Hold {
    promises: Vec<Arc<Promise>>,
    /// How many of the first promises are known to be resolved.
    resolved: usize,
}

impl Hold {
    /// Whether everything held has arrived or failed.
    pub(crate) fn is_resolved(&mut self) -> bool {
        self.resolved += self.promises[self.resolved..].iter().take_while(|promise| promise.get().is_some()).count();
        self.resolved == self.promises.len()
    }

    /// Asks again if the last attempt is no longer waiting, and then holds what the new attempt asked for.
    pub(crate) fn retry<T>(&mut self, ask: impl FnOnce(&mut Self) -> Result<T, Pending>) -> Result<T, Pending> {
        if !self.is_resolved() {
            return Err(Pending);
        }
        let mut next = Self { promises: Vec::with_capacity(self.promises.len()), resolved: 0 };
        let answer = ask(&mut next);
        *self = next;
        if answer.is_ok() {
            // Failures that nobody holds can be tried again.
            self.promises.retain(|promise| matches!(promise.get(), Some(Ok(_))));
            self.promises.shrink_to_fit();
        }
        answer
    }

    /// For a request that replaces this one: it waits for nothing, but cancels nothing before it has asked.
    pub(crate) fn superseded(self) -> Self {
        Self { resolved: self.promises.len(), ..self }
    }

    fn add<T: Send + Sync + 'static>(&mut self, promise: &Arc<Promise>) -> Answer<Arc<T>> {
        self.promises.push(Arc::clone(promise));
        Ok(match promise.get().ok_or(Pending)? {
            Ok(content) => Ok(Arc::clone(&content.value).downcast().expect("a key has one type of value")),
            Err(error) => Err(error.clone()),
        })
    }
}

/// A value, a failure, or neither yet.
pub(crate) type Answer<T> = Result<Result<T, AssetError>, Pending>;

/// The right to resolve an entry.
pub(super) struct Ticket {
    key: Key,
    promise: Weak<Promise>,
}

impl Ticket {
    pub(super) fn is_wanted(&self) -> bool {
        self.promise.strong_count() > 0
    }
}

struct Entry {
    promise: Arc<Promise>,
    /// When it was last asked for, or seen in use.
    used_at: f64,
    resolved_at: f64,
}

impl Entry {
    fn is_referenced(&self) -> bool {
        Arc::strong_count(&self.promise) > 1
    }

    /// Not while somebody holds the failure: they would wait for ever on a source that fails slowly.
    fn is_worth_retrying(&self, now: f64) -> bool {
        matches!(self.promise.get(), Some(Err(error)) if error.kind() == AssetErrorKind::Unavailable)
            && now - self.resolved_at >= RETRY_SECONDS
            && !self.is_referenced()
    }
}

#[derive(Default)]
pub(super) struct Cache {
    entries: HashMap<Key, Entry>,
    /// How many entries use each texture.
    texture_users: HashMap<AssetId, usize>,
    bytes: usize,
    /// What the textures lack of [`LAYER_BYTES`] each.
    padding: usize,
    /// The crowd's time, in seconds.
    pub(super) now: f64,
}

impl Cache {
    /// Holds an entry, if there is one.
    pub(super) fn get<T: Send + Sync + 'static>(&mut self, key: &Key, hold: &mut Hold) -> Option<Answer<Arc<T>>> {
        let entry = self.entries.get_mut(key).filter(|entry| !entry.is_worth_retrying(self.now))?;
        entry.used_at = self.now;
        Some(hold.add(&entry.promise))
    }

    /// Makes and holds an entry that the ticket will resolve.
    pub(super) fn promise(&mut self, key: Key, hold: &mut Hold) -> Ticket {
        self.forget(&key);
        let promise = Arc::default();
        let ticket = Ticket { key: key.clone(), promise: Arc::downgrade(&promise) };
        hold.promises.push(Arc::clone(&promise));
        self.entries.insert(key, Entry { promise, used_at: self.now, resolved_at: self.now });
        ticket
    }

    /// Holds an entry, and makes it on this thread if need be. `make` returns the value and its bytes.
    pub(super) fn get_or_make<T: Send + Sync + 'static>(
        &mut self,
        key: Key,
        hold: &mut Hold,
        make: impl FnOnce() -> Result<(T, usize), AssetError>,
    ) -> Result<Arc<T>, AssetError> {
        if let Some(Ok(known)) = self.get(&key, hold) {
            return known;
        }
        let made = make().map(|(value, bytes)| (Arc::new(value), bytes));
        let ticket = self.promise(key, hold);
        self.resolve(&ticket, made.clone().map(|(value, bytes)| Content::new(value, bytes)));
        made.map(|(value, _)| value)
    }

    pub(super) fn resolve(&mut self, ticket: &Ticket, outcome: Outcome) {
        let Some(promise) = ticket.promise.upgrade() else { return };
        let outcome = promise.get_or_init(|| outcome);
        let Some(entry) = self.entries.get_mut(&ticket.key).filter(|entry| Arc::ptr_eq(&entry.promise, &promise))
        else {
            return;
        };
        entry.resolved_at = self.now;
        self.bytes += ENTRY_BYTES;
        let Ok(content) = outcome else { return };
        self.bytes += content.bytes;
        for (&texture, &bytes) in &content.textures {
            let users = self.texture_users.entry(texture).or_default();
            if *users == 0 {
                self.bytes += bytes;
                self.padding += LAYER_BYTES.saturating_sub(bytes);
            }
            *users += 1;
        }
    }

    /// Makes the next request for `key` start afresh. Those who hold the entry keep it.
    pub(super) fn forget(&mut self, key: &Key) {
        let entry = self.entries.remove(key);
        let Some(outcome) = entry.as_ref().and_then(|entry| entry.promise.get()) else { return };
        self.bytes -= ENTRY_BYTES;
        let Ok(content) = outcome else { return };
        self.bytes -= content.bytes;
        for (texture, bytes) in &content.textures {
            let Some(users) = self.texture_users.get_mut(texture) else { continue };
            *users -= 1;
            if *users == 0 {
                self.texture_users.remove(texture);
                self.bytes -= bytes;
                self.padding -= LAYER_BYTES.saturating_sub(*bytes);
            }
        }
    }

    pub(super) fn forget_where(&mut self, unwanted: impl Fn(&Key) -> bool) {
        let keys: Vec<Key> = self.entries.keys().filter(|key| unwanted(key)).cloned().collect();
        keys.iter().for_each(|key| self.forget(key));
    }

    /// Cancels the loads that nobody waits for any more.
    pub(super) fn cancel_unwanted(&mut self) {
        self.entries.retain(|_, entry| entry.promise.get().is_some() || entry.is_referenced());
    }

    /// Evicts unreferenced entries, the longest unused first, until at most `budget` bytes are left.
    pub(super) fn evict(&mut self, budget: usize) {
        self.evict_until(|cache| cache.bytes <= budget);
    }

    /// Evicts what it must for `content` to fit under `ceiling`, and returns whether it does.
    pub(super) fn make_room(&mut self, content: &Content, ceiling: usize) -> bool {
        let fits = |cache: &Self| {
            let new = content.textures.iter().filter(|(texture, _)| !cache.texture_users.contains_key(texture));
            let textures: usize = new.map(|(_, &bytes)| bytes.max(LAYER_BYTES)).sum();
            cache.bytes + cache.padding + ENTRY_BYTES + content.bytes + textures <= ceiling
        };
        self.evict_until(fits);
        fits(self)
    }

    fn evict_until(&mut self, is_enough: impl Fn(&Self) -> bool) {
        if is_enough(self) {
            return;
        }
        let mut unused = Vec::new();
        for (key, entry) in &mut self.entries {
            if entry.is_referenced() {
                entry.used_at = self.now;
            } else {
                unused.push((entry.used_at, key.clone()));
            }
        }
        unused.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
        for (_, key) in &unused {
            if is_enough(self) {
                break;
            }
            self.forget(key);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn referenced(&self) -> usize {
        self.entries.values().filter(|entry| entry.is_referenced()).count()
    }
}
