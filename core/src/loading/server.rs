//! Answers for single assets from the cache, and keeps the cache filled and up to date.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::Receiver;
use foldhash::HashSet;

use super::cache::Cache;
use super::key::Key;
use super::loader::{Arrival, Loader, Recipe};
use super::memory::Footprint;
use super::promise::{Answer, AssetRefs, Outcome, Priority};
use super::rationing::{self, Claim};
use super::reports::ItemReports;
use super::shared_parts::SharedParts;
use super::textures::TextureShelf;
use crate::animation::ClipChoice;
use crate::animation::{BakedClip, Clip, GaitClips, PoseAssets, Rig, bake};
use crate::asset::{Asset, AssetSource, ItemWatcher};
use crate::base::{AssetError, AssetErrorKind, Limits};
use crate::description::{BodyShape, FaceFeature, Item, Urn};
use crate::report::Stats;
use crate::settings::Settings;
use std::collections::BTreeSet;

/// How often a wait for the threads looks whether they hang.
const PATIENCE: Duration = Duration::from_millis(50);

pub(crate) struct AssetServer {
    source: Arc<dyn AssetSource>,
    changed_items: Receiver<Urn>,
    pub(super) cache: Cache,
    loader: Loader,
    textures: Arc<TextureShelf>,
    pub(crate) pose_assets: PoseAssets,
    pub(super) limits: Limits,
    pub(super) parts: SharedParts,
    /// The clips and the bits of the speeds that the cache's locomotion sets were made from.
    gaits: (GaitClips, std::collections::HashMap<Urn, GaitClips>, [u32; 3]),
    /// What every avatar may need in order to appear, and so always gets memory.
    essentials: HashSet<Urn>,
    ceiling: usize,
    timeout: f32,
    /// Whether an entry may be waiting for memory.
    has_refused: bool,
}

impl AssetServer {
    pub(crate) fn new(source: Arc<dyn AssetSource>, settings: &Settings) -> Self {
        let (watcher, changed_items) = ItemWatcher::new();
        source.watch(watcher);
        let mut server = Self {
            changed_items,
            cache: Cache::default(),
            loader: Loader::new(Arc::clone(&source), settings.loader_threads),
            textures: Arc::default(),
            pose_assets: PoseAssets::default(),
            limits: source.limits(),
            parts: SharedParts::default(),
            gaits: Default::default(),
            essentials: HashSet::default(),
            ceiling: 0,
            timeout: 0.0,
            has_refused: false,
            source,
        };
        server.configure(settings);
        server
    }

    pub(crate) fn configure(&mut self, settings: &Settings) {
        self.textures.configure(settings);
        (self.ceiling, self.timeout) = (settings.cache_max_bytes, settings.load_timeout);
        self.textures.set_free(self.ceiling.saturating_sub(self.cache.charged()));
        let gaits =
            (settings.locomotion.clone(), settings.body_locomotion.clone(), settings.gait_speeds.map(f32::to_bits));
        if std::mem::replace(&mut self.gaits, gaits) != self.gaits {
            self.cache.remove_where(|key| matches!(key, Key::Locomotion { .. }));
        }
        let faces = BodyShape::ALL.map(|shape| FaceFeature::ALL.map(|feature| shape.default_face(feature)));
        let bodies = BodyShape::ALL.map(BodyShape::urn);
        let clips = settings.body_locomotion.values().chain([&settings.locomotion]).flat_map(|clips| clips.0.clone());
        self.essentials = faces.into_iter().flatten().chain(bodies).chain(clips).collect();
    }

    pub(super) fn item(&mut self, urn: &Urn, refs: &mut AssetRefs) -> Answer<Arc<Item>> {
        let key = Key::Item(urn.clone());
        self.cache.get(&key, refs).unwrap_or_else(|| {
            self.loader.start(key.clone(), urn, Recipe::Describe);
            self.cache.promise(key, refs)
        })
    }

    pub(super) fn asset(&mut self, urn: &Urn, shape: BodyShape, refs: &mut AssetRefs) -> Answer<Arc<Asset>> {
        let key = Key::Asset(urn.clone(), shape);
        self.cache.get(&key, refs).unwrap_or_else(|| {
            let (source, shelf, item) = (Arc::clone(&self.source), Arc::clone(&self.textures), urn.clone());
            self.start(key, urn, refs, move || {
                let (asset, outage) = source.load(&item, shape)?.into_parts();
                let asset = shelf.adopt(asset);
                let footprint = Footprint::of_asset(&asset);
                Ok(Outcome::new(Arc::new(asset), footprint).standing_in(outage))
            })
        })
    }

    pub(super) fn baked(
        &mut self,
        origin: &ClipChoice,
        clip: &Arc<Clip>,
        rig: &Arc<Rig>,
        refs: &mut AssetRefs,
    ) -> Answer<Arc<BakedClip>> {
        let key = Key::Clip { clip: clip.id(), rig: rig.id() };
        self.cache.get(&key, refs).unwrap_or_else(|| {
            let (clip, rig, pose_assets) = (Arc::clone(clip), Arc::clone(rig), self.pose_assets.clone());
            let origin = origin.clone();
            self.start(key, &origin.name(), refs, move || {
                let baked = bake(&clip, &rig)?;
                let footprint = Footprint::of_bytes(baked.bytes());
                Ok(Outcome::new(pose_assets.add_clip(baked, origin.clone()), footprint))
            })
        })
    }

    /// Has a loader thread make an entry that the cache lacks.
    pub(super) fn start<T: Send + Sync + 'static>(
        &mut self,
        key: Key,
        item: &Urn,
        refs: &mut AssetRefs,
        make: impl Fn() -> Result<Outcome, AssetError> + Send + Sync + 'static,
    ) -> Answer<Arc<T>> {
        self.loader.start(key.clone(), item, Recipe::Run(Arc::new(make)));
        self.cache.promise(key, refs)
    }

    /// Sends the descriptions asked for since the last call, as one batch.
    pub(crate) fn send_batch(&mut self) {
        self.loader.send_batches();
    }

    /// Fetches an item again for all who use it. They keep the old one meanwhile.
    pub(crate) fn reload(&mut self, item: &Urn) {
        self.loader.forget(item);
    }

    /// Takes in what has arrived, and tries again what is due. With `wait`, it returns once nothing is in flight.
    pub(crate) fn receive(&mut self, now: f64, wait: bool, reports: &mut ItemReports) {
        let mut patience = Duration::ZERO;
        loop {
            self.textures.set_free(self.ceiling.saturating_sub(self.cache.charged()));
            while let Ok(item) = self.changed_items.try_recv() {
                self.refresh(&item, reports);
            }
            for arrival in self.loader.collect(now, self.timeout, patience) {
                match arrival {
                    Arrival::Loaded { key, item, outcome } => self.admit(&key, &item, outcome, reports),
                    Arrival::Forgotten(item) => self.refresh(&item, reports),
                }
            }
            while let Some(key) = self.loader.take_due() {
                match self.cache.outcome(&key) {
                    _ if !self.cache.is_held(&key) => self.discard(&key),
                    // It waits for memory, not for its source.
                    Some(outcome) if outcome.is_refused => {}
                    _ => self.loader.attempt(&key),
                }
            }
            self.send_batch();
            if !(wait && self.is_loading()) {
                return;
            }
            patience = PATIENCE;
        }
    }

    fn refresh(&mut self, item: &Urn, reports: &mut ItemReports) {
        reports.forget(item);
        for key in Key::of_item(item) {
            if self.cache.is_held(&key) { self.loader.restart(&key) } else { self.discard(&key) }
        }
    }

    fn admit(&mut self, key: &Key, item: &Urn, mut outcome: Outcome, reports: &mut ItemReports) {
        if !self.cache.is_held(key) {
            return self.discard(key);
        }
        let may_refuse = outcome.has_value() && self.is_refusable(key, item);
        if may_refuse && !self.cache.make_room(&outcome.footprint, self.ceiling) {
            outcome = self.refusal(item, outcome.footprint);
        }
        let old = self.cache.outcome(key);
        let is_final = !outcome.is_provisional();
        // Only a refusal that follows a grant backs off, or the two could alternate without end.
        let is_first_refusal = outcome.is_refused && old.is_none_or(|old| !old.is_refused && !old.has_value());
        self.loader.schedule(key, is_final || is_first_refusal);
        // An outage never takes away what an avatar has.
        if is_final
            || old.is_none_or(|old| !old.has_value() && (outcome.has_value() || outcome.is_refused != old.is_refused))
        {
            if is_final && old.is_some() {
                reports.forget(item);
            }
            outcome.outage.iter().for_each(|outage| reports.fail(item, outage));
            self.cache.resolve(key, outcome);
        }
    }

    fn is_refusable(&self, key: &Key, item: &Urn) -> bool {
        !matches!(key, Key::Item(_)) && !self.essentials.contains(item)
    }

    fn refusal(&mut self, item: &Urn, footprint: Footprint) -> Outcome {
        self.has_refused = true;
        let cause = format!("with it, the crowd's assets would pass their limit of {} bytes", self.ceiling);
        Outcome::refused(AssetError::new(item, AssetErrorKind::Unavailable, cause), footprint)
    }

    fn discard(&mut self, key: &Key) {
        self.loader.cancel(key);
        self.cache.remove(key);
    }

    /// Whether the users of assets should [claim](AssetRefs::claim) them, for [`Self::ration`].
    pub(crate) fn is_short_of_memory(&self) -> bool {
        self.has_refused || self.cache.charged() > self.ceiling
    }

    /// Gives memory to the refused entries with the best claims, and takes it from those with the worst.
    pub(crate) fn ration(&mut self) {
        let (mut waiting, mut holders, mut promised) = (Vec::new(), Vec::new(), 0);
        for (key, item) in self.loader.entries().filter(|(key, item)| self.is_refusable(key, item)) {
            let Some(promise) = self.cache.entry(key).filter(|_| self.cache.is_held(key)) else { continue };
            let (priority, Some(outcome)) = (promise.take_claim(), promise.outcome.get()) else { continue };
            let claim = |size| Claim { key: (key.clone(), item.clone()), priority, size };
            if outcome.is_refused {
                let cost = self.cache.ledger().cost_of(&outcome.footprint);
                promised += if self.loader.is_under_way(key) { cost } else { 0 };
                waiting.push((claim(cost), self.loader.is_under_way(key) || self.loader.is_backing_off(key)));
            } else if outcome.has_value() && priority != Priority::NONE {
                // One without a claim has found its user since the claims were made.
                holders.push(claim(self.cache.ledger().share_of(&outcome.footprint)));
            }
        }
        self.has_refused = !waiting.is_empty();
        let waiting: Vec<_> = waiting.into_iter().filter_map(|(claim, is_busy)| (!is_busy).then_some(claim)).collect();
        let (ceiling, wanted) = (self.ceiling, promised + waiting.iter().map(|claim| claim.size).sum::<usize>());
        self.cache.evict_until(|cache| cache.charged() + wanted <= ceiling);
        let free = ceiling.min(isize::MAX as usize).cast_signed() - (self.cache.charged() + promised).cast_signed();
        let plan = rationing::plan(waiting, holders, free, self.cache.revoked_bytes());
        for (key, item) in plan.revoke {
            let Some(footprint) = self.cache.outcome(&key).map(|outcome| outcome.footprint.clone()) else { continue };
            let refusal = self.refusal(&item, footprint);
            self.cache.resolve(&key, refusal);
        }
        plan.grant.iter().for_each(|(key, _)| self.loader.attempt(key));
    }

    /// Rises whenever somebody's [`AssetRefs`] become outdated.
    pub(crate) fn revision(&self) -> u64 {
        self.cache.revision
    }

    /// The items that are under way for an asker, in order.
    pub(crate) fn awaited_by(&self, refs: &AssetRefs) -> Vec<Urn> {
        let is_held = |key| self.cache.entry(key).is_some_and(|it| it.outcome.get().is_none() && refs.holds(it));
        let items: BTreeSet<_> = self.loader.awaited().filter(|(key, _)| is_held(key)).map(|(_, item)| item).collect();
        items.into_iter().cloned().collect()
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.loader.in_flight() > 0
    }

    /// Cancels loads that nobody waits for, and evicts down to `budget` bytes. `now` is the crowd's time.
    pub(crate) fn tidy(&mut self, now: f64, budget: usize) {
        self.cache.tidy(now, budget);
        let unwanted: Vec<_> =
            self.loader.awaited().map(|(key, _)| key).filter(|key| !self.cache.is_held(key)).cloned().collect();
        unwanted.iter().for_each(|key| self.discard(key));
        let evicted = std::mem::take(&mut self.cache.evicted);
        evicted.iter().filter(|key| self.cache.entry(key).is_none()).for_each(|key| self.loader.cancel(key));
        self.pose_assets.sweep();
    }

    pub(crate) fn count(&self, stats: &mut Stats) {
        stats.cached_assets = self.cache.len();
        stats.cache_bytes = self.cache.bytes();
        stats.pools.referenced_assets = self.cache.held();
        stats.pools.loads_in_flight = self.loader.in_flight();
    }
}
