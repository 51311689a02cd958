//! Attempts to load cache entries: sending them to the threads, timing them out, and backing off between them.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};
use std::time::Duration;

use foldhash::HashMap;

use super::key::Key;
use super::memory::Footprint;
use super::promise::Outcome;
use super::workers::{TaskId, Workers};
use crate::asset::AssetSource;
use crate::base::{AssetError, AssetErrorKind};
use crate::description::{Item, Urn};

/// The wait before the next attempt doubles from the first of these to the second, in seconds.
const BACK_OFF: [f64; 2] = [1.0, 16.0];
/// A batch of descriptions that hung is asked for again in this many parts, which soon singles out the cause.
const PARTS_OF_HUNG_BATCH: usize = 8;

/// How a loader thread makes an entry.
#[derive(Clone)]
pub(super) enum Recipe {
    /// From the source's description of the item, which is asked for in a batch.
    Describe,
    Run(Arc<dyn Fn() -> Result<Outcome, AssetError> + Send + Sync>),
}

/// What is known about loading one entry.
struct Load {
    item: Urn,
    recipe: Recipe,
    /// Attempts point to it. Replacing it cancels them, and voids their replies.
    token: Arc<()>,
    is_under_way: bool,
    /// In a row, and of those the ones that hung.
    failures: i32,
    hangs: i32,
    /// The crowd's time before which it is not tried again, as the bits of a float.
    retry_at: Option<u64>,
}

#[derive(Clone)]
struct Attempt {
    key: Key,
    item: Urn,
    token: Weak<()>,
}

impl Attempt {
    fn is_wanted(&self) -> bool {
        self.token.strong_count() > 0
    }
}

/// What a task is for.
enum Errand {
    Load(Vec<Attempt>),
    Forget(Urn),
}

/// What came back from the threads.
pub(super) enum Arrival {
    Loaded {
        key: Key,
        item: Urn,
        outcome: Outcome,
    },
    /// The source will now answer afresh about this item.
    Forgotten(Urn),
}

pub(super) struct Loader {
    source: Arc<dyn AssetSource>,
    workers: Workers<Vec<(Attempt, Outcome)>>,
    loads: HashMap<Key, Load>,
    /// The tasks that have neither replied nor timed out.
    errands: HashMap<TaskId, Errand>,
    /// The descriptions to ask for next, and those among them that hung before.
    batches: [Vec<Attempt>; 2],
    retries: BTreeSet<(u64, Key)>,
    now: f64,
}

impl Loader {
    pub(super) fn new(source: Arc<dyn AssetSource>, threads: usize) -> Self {
        let (loads, errands, batches, retries) = Default::default();
        Self { source, workers: Workers::new(threads), loads, errands, batches, retries, now: 0.0 }
    }

    /// Begins to load an entry.
    pub(super) fn start(&mut self, key: Key, item: &Urn, recipe: Recipe) {
        self.cancel(&key);
        let (item, token) = (item.clone(), Arc::default());
        let load = Load { item, recipe, token, is_under_way: false, failures: 0, hangs: 0, retry_at: None };
        self.loads.insert(key.clone(), load);
        self.attempt(&key);
    }

    /// Loads an entry again, as if for the first time.
    pub(super) fn restart(&mut self, key: &Key) {
        if let Some(Load { item, recipe, .. }) = self.loads.get(key) {
            self.start(key.clone(), &item.clone(), recipe.clone());
        }
    }

    /// Makes another attempt. An earlier one that hangs may still answer first.
    pub(super) fn attempt(&mut self, key: &Key) {
        let Some(load) = self.loads.get_mut(key).filter(|load| !load.is_under_way) else { return };
        load.is_under_way = true;
        let attempt = Attempt { key: key.clone(), item: load.item.clone(), token: Arc::downgrade(&load.token) };
        let Recipe::Run(make) = load.recipe.clone() else {
            return self.batches[usize::from(load.hangs > 0)].push(attempt);
        };
        let errand = Errand::Load(vec![attempt.clone()]);
        let task = self.workers.run(move || {
            if !attempt.is_wanted() {
                return Vec::new();
            }
            let _span = tracing::debug_span!("load", name = attempt.item.as_str()).entered();
            let outcome = catch_unwind(AssertUnwindSafe(|| make())).unwrap_or_else(|_| Err(panicked(&attempt.item)));
            vec![(attempt, outcome.unwrap_or_else(Outcome::failed))]
        });
        self.errands.insert(task, errand);
    }

    /// Sends the descriptions asked for since the last call.
    pub(super) fn send_batches(&mut self) {
        let [fresh, hung] = std::mem::take(&mut self.batches);
        let parts = hung.chunks(hung.len().div_ceil(PARTS_OF_HUNG_BATCH).max(1)).map(<[_]>::to_vec);
        for mut batch in [fresh].into_iter().filter(|batch| !batch.is_empty()).chain(parts) {
            let (source, errand) = (Arc::clone(&self.source), Errand::Load(batch.clone()));
            let task = self.workers.run(move || {
                batch.retain(Attempt::is_wanted);
                let urns: Vec<_> = batch.iter().map(|attempt| attempt.item.clone()).collect();
                let described = |item: Arc<Item>| {
                    let outage = item.outage.clone();
                    Outcome::new(item, Footprint::default()).standing_in(outage)
                };
                let outcomes =
                    describe(&*source, &urns).into_iter().map(|it| it.map_or_else(Outcome::failed, described));
                batch.into_iter().zip(outcomes).collect()
            });
            self.errands.insert(task, errand);
        }
    }

    /// Has the source forget an item.
    pub(super) fn forget(&mut self, item: &Urn) {
        let (source, urn) = (Arc::clone(&self.source), item.clone());
        let task = self.workers.run(move || {
            _ = catch_unwind(AssertUnwindSafe(|| source.forget(&urn)));
            Vec::new()
        });
        self.errands.insert(task, Errand::Forget(item.clone()));
    }

    /// What has come back or timed out. It waits for at most `patience` if nothing has.
    pub(super) fn collect(&mut self, now: f64, timeout: f32, mut patience: Duration) -> Vec<Arrival> {
        self.now = now;
        let mut arrivals = Vec::new();
        while let Some((task, replies)) = self.workers.reply(std::mem::take(&mut patience)) {
            let errand = self.errands.remove(&task);
            // A late reply is as good as any, but a late failure is old news.
            for (attempt, outcome) in replies.into_iter().filter(|(_, it)| errand.is_some() || !it.is_provisional()) {
                arrivals.extend(self.conclude(attempt, outcome, false));
            }
            if let Some(Errand::Forget(item)) = errand {
                arrivals.push(Arrival::Forgotten(item));
            }
        }
        for task in self.workers.supervise(now, timeout.into()) {
            match self.errands.remove(&task) {
                Some(Errand::Load(attempts)) => arrivals.extend(attempts.into_iter().filter_map(|attempt| {
                    let cause = format!("its source gave no answer within {timeout} s");
                    let error = AssetError::new(&attempt.item, AssetErrorKind::Unavailable, cause);
                    self.conclude(attempt, Outcome::failed(error), true)
                })),
                Some(Errand::Forget(item)) => arrivals.push(Arrival::Forgotten(item)),
                None => {}
            }
        }
        arrivals
    }

    fn conclude(&mut self, attempt: Attempt, outcome: Outcome, has_hung: bool) -> Option<Arrival> {
        let load = self.loads.get_mut(&attempt.key).filter(|_| attempt.is_wanted())?;
        load.is_under_way = false;
        load.hangs = if has_hung { load.hangs + 1 } else { 0 };
        if !outcome.is_provisional() {
            load.token = Arc::default();
        }
        Some(Arrival::Loaded { key: attempt.key, item: attempt.item, outcome })
    }

    /// Notes whether an entry now has its final answer. If not, it comes [due](Self::take_due) after a while.
    pub(super) fn schedule(&mut self, key: &Key, is_final: bool) {
        let Some(load) = self.loads.get_mut(key) else { return };
        if let Some(at) = load.retry_at.take() {
            self.retries.remove(&(at, key.clone()));
        }
        if is_final {
            load.failures = 0;
            return;
        }
        // Each hang may cost a thread for good, so the waits after hangs have no upper bound.
        let wait = (BACK_OFF[0] * 2_f64.powi(load.failures)).min(BACK_OFF[1]).max(2_f64.powi(load.hangs - 1));
        load.failures = load.failures.saturating_add(1);
        // The bits of a float that is not negative sort as it does.
        let at = *load.retry_at.insert((self.now + wait).to_bits());
        self.retries.insert((at, key.clone()));
    }

    /// The next entry whose wait is over.
    pub(super) fn take_due(&mut self) -> Option<Key> {
        self.retries.first().filter(|(at, _)| f64::from_bits(*at) <= self.now)?;
        let (_, key) = self.retries.pop_first()?;
        self.loads.get_mut(&key)?.retry_at = None;
        Some(key)
    }

    /// Drops all that is known about loading an entry, and the attempts that have not started.
    pub(super) fn cancel(&mut self, key: &Key) {
        if let Some(at) = self.loads.remove(key).and_then(|load| load.retry_at) {
            self.retries.remove(&(at, key.clone()));
        }
    }

    /// The entries for which a task is queued or running, each with its item.
    pub(super) fn awaited(&self) -> impl Iterator<Item = (&Key, &Urn)> {
        let attempts = self.errands.values().flat_map(|errand| match errand {
            Errand::Load(attempts) => &attempts[..],
            Errand::Forget(_) => &[],
        });
        attempts.filter(|attempt| attempt.is_wanted()).map(|attempt| (&attempt.key, &attempt.item))
    }

    /// Each entry that came from a thread, with its item.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Key, &Urn)> {
        self.loads.iter().map(|(key, load)| (key, &load.item))
    }

    pub(super) fn is_under_way(&self, key: &Key) -> bool {
        self.loads.get(key).is_some_and(|load| load.is_under_way)
    }

    pub(super) fn is_backing_off(&self, key: &Key) -> bool {
        self.loads.get(key).is_some_and(|load| load.retry_at.is_some())
    }

    pub(super) fn in_flight(&self) -> usize {
        self.errands.len()
    }
}

/// Exactly one answer for each URN, whatever the source does.
fn describe(source: &dyn AssetSource, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
    if urns.is_empty() {
        return Vec::new();
    }
    let _span = tracing::debug_span!("describe", items = urns.len()).entered();
    match (catch_unwind(AssertUnwindSafe(|| source.describe(urns))), urns) {
        (Ok(items), _) if items.len() == urns.len() => items,
        (Ok(_), [urn]) => vec![Err(AssetError::invalid(urn, "its source did not describe it"))],
        (Err(_), [urn]) => vec![Err(panicked(urn))],
        // One bad item must not spoil its batch.
        _ => urns.chunks(1).flat_map(|urn| describe(source, urn)).collect(),
    }
}

fn panicked(item: &Urn) -> AssetError {
    AssetError::invalid(item, "loading it panicked")
}
