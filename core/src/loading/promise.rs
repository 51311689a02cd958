//! Answers that may not have arrived yet, and the references that keep them in the cache.

use std::any::Any;
use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::memory::Footprint;
use crate::base::{AssetError, AssetErrorKind};
use crate::description::Urn;

/// An answer that has not arrived.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pending;

/// A value, a failure, or neither yet.
pub(super) type Answer<T> = Result<Result<T, AssetError>, Pending>;

/// What became of a load.
pub(super) struct Outcome {
    value: Result<Arc<dyn Any + Send + Sync>, AssetError>,
    /// Why the value only stands in for the real one.
    pub(super) outage: Option<AssetError>,
    /// What the value takes or, if it [was refused](Self::refused), would take.
    pub(super) footprint: Footprint,
    pub(super) is_refused: bool,
}

impl Outcome {
    pub(super) fn new<T: Send + Sync + 'static>(value: Arc<T>, footprint: Footprint) -> Self {
        Self { value: Ok(value), outage: None, footprint, is_refused: false }
    }

    pub(super) fn failed(error: AssetError) -> Self {
        Self { value: Err(error), outage: None, footprint: Footprint::default(), is_refused: false }
    }

    /// For a value that the crowd has no memory for.
    pub(super) fn refused(error: AssetError, footprint: Footprint) -> Self {
        Self { footprint, is_refused: true, ..Self::failed(error) }
    }

    pub(super) fn standing_in(self, outage: Option<AssetError>) -> Self {
        Self { outage, ..self }
    }

    pub(super) fn has_value(&self) -> bool {
        self.value.is_ok()
    }

    /// Whether asking again later may give something better.
    pub(super) fn is_provisional(&self) -> bool {
        self.outage.is_some() || self.value.as_ref().is_err_and(|error| error.kind() == AssetErrorKind::Unavailable)
    }

    fn value<T: Send + Sync + 'static>(&self) -> Result<Arc<T>, AssetError> {
        self.value.clone().map(|value| value.downcast().expect("a key has one type of value"))
    }
}

/// Who is served first when memory is short: the seen before the unseen, and then the nearest. Less is sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Priority(u32);

impl Priority {
    const UNSEEN: u32 = 1 << 31;
    /// Of what nobody has claimed.
    pub(super) const NONE: Self = Self(u32::MAX);

    pub(crate) fn new(is_seen: bool, distance_squared: f32) -> Self {
        // The bits of a float that is not negative sort as it does.
        Self(distance_squared.to_bits() & !Self::UNSEEN | if is_seen { 0 } else { Self::UNSEEN })
    }

    /// Sorts by distance alone.
    pub(crate) fn distance_key(self) -> u32 {
        self.0 & !Self::UNSEEN
    }

    /// Whether it may take memory from `other`. Among the seen it must be clearly nearer, or two would take turns.
    pub(crate) fn outranks(self, other: Self) -> bool {
        self.0 < Self::UNSEEN && (other.0 >= Self::UNSEEN || 2.0 * f32::from_bits(self.0) < f32::from_bits(other.0))
    }
}

/// One answer, shared by the cache and all who asked.
pub(super) struct Promise {
    pub(super) outcome: OnceLock<Outcome>,
    /// Set when the answer is outdated. It keeps the new one in the cache until the askers have come back for it.
    pub(super) successor: OnceLock<Option<Arc<Promise>>>,
    /// The best [`Priority`] among its users, since it was last taken.
    claim: AtomicU32,
}

impl Promise {
    pub(super) fn new(outcome: Option<Outcome>) -> Arc<Self> {
        let outcome = outcome.map_or_else(OnceLock::new, OnceLock::from);
        Arc::new(Self { outcome, successor: OnceLock::new(), claim: AtomicU32::new(Priority::NONE.0) })
    }

    pub(super) fn take_claim(&self) -> Priority {
        Priority(self.claim.swap(Priority::NONE.0, Relaxed))
    }

    fn latest(&self) -> &Self {
        self.successor.get().and_then(Option::as_deref).map_or(self, Self::latest)
    }
}

/// References to cache entries. While one is held, its entry is neither cancelled nor evicted, and a failure that
/// may pass is tried again.
#[derive(Default)]
pub(crate) struct AssetRefs {
    promises: Vec<Arc<Promise>>,
    /// How many of the first promises are known to be resolved.
    resolved: usize,
    /// What the asker has gone without.
    failures: Box<[(Urn, AssetError)]>,
}

impl AssetRefs {
    /// Whether everything held has arrived or failed.
    pub(crate) fn is_resolved(&mut self) -> bool {
        let rest = self.promises[self.resolved..].iter();
        self.resolved += rest.take_while(|promise| promise.outcome.get().is_some()).count();
        self.resolved == self.promises.len()
    }

    /// Whether asking again would give another answer.
    pub(crate) fn is_outdated(&self) -> bool {
        self.promises.iter().any(|promise| promise.successor.get().is_some())
    }

    /// Whether something is missing, or stood in for, that may yet come.
    pub(crate) fn is_provisional(&self) -> bool {
        self.promises.iter().any(|promise| promise.outcome.get().is_none_or(Outcome::is_provisional))
    }

    /// The items that were asked for and could not be had, each once.
    pub(crate) fn failures(&self) -> &[(Urn, AssetError)] {
        &self.failures
    }

    /// Why some of what is held only stands in for the real thing.
    pub(crate) fn outages(&self) -> impl Iterator<Item = &AssetError> {
        self.promises.iter().filter_map(|promise| promise.outcome.get()?.outage.as_ref())
    }

    /// What it holds of one type.
    pub(crate) fn values<T: 'static>(&self) -> impl Iterator<Item = &T> {
        self.promises.iter().filter_map(|promise| promise.outcome.get()?.value.as_deref().ok()?.downcast_ref())
    }

    pub(super) fn add_failure(&mut self, item: &Urn, error: &AssetError) {
        if self.failures.iter().all(|(known, _)| known != item) {
            let earlier = std::mem::take(&mut self.failures).into_iter();
            self.failures = earlier.chain([(item.clone(), error.clone())]).collect();
        }
    }

    pub(super) fn holds(&self, promise: &Promise) -> bool {
        self.promises.iter().any(|own| std::ptr::eq(&**own, promise))
    }

    /// Whether the memory of something held has been given to a nearer avatar.
    pub(crate) fn is_revoked(&self) -> bool {
        let is_refused = |promise: &Promise| promise.outcome.get().is_some_and(|outcome| outcome.is_refused);
        self.promises.iter().any(|promise| !is_refused(promise) && is_refused(promise.latest()))
    }

    /// Says how much everything held matters.
    pub(crate) fn claim(&self, priority: Priority) {
        self.promises.iter().for_each(|promise| _ = promise.latest().claim.fetch_min(priority.0, Relaxed));
    }

    /// Asks again if the last attempt is no longer waiting, and then holds what the new attempt asked for.
    pub(crate) fn retry<T>(&mut self, ask: impl FnOnce(&mut Self) -> Result<T, Pending>) -> Result<T, Pending> {
        if !self.is_resolved() {
            return Err(Pending);
        }
        // A list that grew and then shrank would leave holes in the heap beside every avatar.
        thread_local!(static SCRATCH: Cell<Vec<Arc<Promise>>> = const { Cell::new(Vec::new()) });
        let mut next = Self { promises: SCRATCH.take(), ..Self::default() };
        let answer = ask(&mut next);
        *self = Self { promises: Vec::with_capacity(next.promises.len()), resolved: 0, failures: next.failures };
        self.promises.append(&mut next.promises);
        SCRATCH.set(next.promises);
        answer
    }

    /// Holds nothing more, but keeps its failures.
    pub(crate) fn release(&mut self) {
        (self.promises, self.resolved) = Default::default();
    }

    /// For a request that replaces this one: it waits for nothing, but cancels nothing before it has asked.
    pub(crate) fn superseded(self) -> Self {
        Self { resolved: self.promises.len(), failures: Box::default(), ..self }
    }

    pub(super) fn add<T: Send + Sync + 'static>(&mut self, promise: &Arc<Promise>) -> Answer<Arc<T>> {
        self.promises.push(Arc::clone(promise));
        promise.outcome.get().map(Outcome::value).ok_or(Pending)
    }

    /// The footprint of what was added last.
    pub(super) fn last_footprint(&self) -> Option<&Footprint> {
        Some(&self.promises.last()?.outcome.get()?.footprint)
    }

    /// Lets go of what was added last.
    pub(super) fn drop_last(&mut self) {
        self.promises.pop();
    }
}
