//! Gets assets from a source without blocking the frame, and keeps them while they are used.
//!
//! Asking never waits. An answer may be [`Pending`]; the asker keeps its [`Hold`] and asks again once that is resolved.

mod attire;
mod cache;
mod fitted;
mod performance;
mod textures;
mod workers;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use foldhash::HashSet;

pub(crate) use attire::{Attire, Piece, Placing};
pub(crate) use cache::{Hold, Pending};
pub(crate) use fitted::Fitted;
pub(crate) use performance::{Performance, RiggedProp};

use crate::animation::{BakedClip, Clip, Rig};
use crate::asset::{Asset, AssetSource};
use crate::base::{AssetError, AssetErrorKind, printable};
use crate::description::{BodyShape, FaceFeature, Item, Urn};
use crate::report::{Event, Stats};
use crate::settings::{GaitClips, Settings};
use cache::{Answer, Cache, Content, Key, Outcome, Ticket};
use textures::TextureShelf;
use workers::Workers;

/// Past this many, the memory of what was reported starts afresh, so that strangers cannot fill it.
const REMEMBERED_REPORTS: usize = 1 << 16;

/// What a loader thread made of one entry.
struct Reply {
    ticket: Ticket,
    outcome: Outcome,
    /// The item to refuse if memory is short; `None` for what must always load.
    refusable: Option<Urn>,
}

pub(crate) struct Library {
    source: Arc<dyn AssetSource>,
    cache: Cache,
    workers: Workers<Vec<Reply>>,
    textures: Arc<TextureShelf>,
    /// The next batch of descriptions to ask for.
    undescribed: Vec<(Urn, Ticket)>,
    /// The warnings given, and with `None` the failures.
    reported: HashSet<(Urn, Option<String>)>,
    reports: Vec<Event>,
    locomotion: GaitClips,
    gait_speeds: [f32; 3],
    outfit_items: usize,
    cache_max_bytes: usize,
}

impl Library {
    pub(crate) fn new(source: Arc<dyn AssetSource>, settings: &Settings) -> Self {
        let mut library = Self {
            source,
            cache: Cache::default(),
            workers: Workers::new(settings.loader_threads),
            textures: Arc::default(),
            undescribed: Vec::new(),
            reported: HashSet::default(),
            reports: Vec::new(),
            locomotion: settings.locomotion.clone(),
            gait_speeds: settings.gait_speeds,
            outfit_items: 0,
            cache_max_bytes: 0,
        };
        library.configure(settings);
        library
    }

    /// Returns whether locomotion has changed.
    pub(crate) fn configure(&mut self, settings: &Settings) -> bool {
        self.textures.set_threshold(settings.compress_textures_above);
        self.outfit_items = self.source.limits().outfit_items;
        self.cache_max_bytes = settings.cache_max_bytes;
        let has_changed = self.locomotion != settings.locomotion
            || self.gait_speeds.map(f32::to_bits) != settings.gait_speeds.map(f32::to_bits);
        if has_changed {
            (self.locomotion, self.gait_speeds) = (settings.locomotion.clone(), settings.gait_speeds);
            self.cache.forget_where(|key| matches!(key, Key::Locomotion { .. }));
        }
        has_changed
    }

    /// Sends the descriptions asked for since the last call, as one batch.
    pub(crate) fn send_batch(&mut self) {
        if self.undescribed.is_empty() {
            return;
        }
        let (source, batch) = (Arc::clone(&self.source), std::mem::take(&mut self.undescribed));
        self.workers.run(move || {
            let (urns, tickets): (Vec<_>, Vec<_>) = batch.into_iter().filter(|(_, ticket)| ticket.is_wanted()).unzip();
            let outcomes = describe(&*source, &urns).into_iter().map(|item| Ok(Content::new(item?, 0)));
            tickets
                .into_iter()
                .zip(outcomes)
                .map(|(ticket, outcome)| Reply { ticket, outcome, refusable: None })
                .collect()
        });
    }

    /// Takes in what has arrived. With `wait`, that is everything asked for.
    pub(crate) fn receive(&mut self, wait: bool) {
        while let Some(replies) = self.workers.reply(wait) {
            replies.into_iter().for_each(|reply| self.admit(reply));
        }
    }

    fn admit(&mut self, Reply { ticket, mut outcome, refusable }: Reply) {
        if let (Ok(content), Some(item)) = (&outcome, refusable)
            && ticket.is_wanted()
            && !self.cache.make_room(content, self.cache_max_bytes)
        {
            let cause = format!("with it, the crowd's assets would pass their limit of {} bytes", self.cache_max_bytes);
            outcome = Err(AssetError::new(item, AssetErrorKind::Unavailable, cause));
        }
        self.cache.resolve(&ticket, outcome);
    }

    /// Whether every avatar may need the item in order to appear.
    fn is_essential(&self, item: &Urn) -> bool {
        let has = |shape: BodyShape| {
            shape.urn() == *item || FaceFeature::ALL.into_iter().any(|feature| shape.default_face(feature) == *item)
        };
        self.locomotion.0.contains(item) || BodyShape::ALL.into_iter().any(has)
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.workers.in_flight() > 0
    }

    /// Cancels loads that nobody waits for, and evicts down to `budget` bytes. `now` is the crowd's time.
    pub(crate) fn tidy(&mut self, now: f64, budget: usize) {
        self.cache.now = now;
        if self.is_loading() {
            self.cache.cancel_unwanted();
        }
        self.cache.evict(budget);
    }

    /// Makes the next request for an item go to the source.
    pub(crate) fn forget(&mut self, urn: &Urn) {
        let is_gait = self.locomotion.0.contains(urn);
        self.cache.forget_where(|key| match key {
            Key::Item(item) | Key::Asset(item, _) => item == urn,
            Key::Locomotion { .. } => is_gait,
            _ => false,
        });
        self.reported.retain(|(item, _)| item != urn);
    }

    pub(crate) fn drain_reports(&mut self) -> impl Iterator<Item = Event> {
        self.reports.drain(..)
    }

    pub(crate) fn count(&self, stats: &mut Stats) {
        stats.cached_assets = self.cache.len();
        stats.cache_bytes = self.cache.bytes();
        stats.pools.referenced_assets = self.cache.referenced();
        stats.pools.loads_in_flight = self.workers.in_flight();
    }

    pub(crate) fn report_failure(&mut self, item: &Urn, error: &AssetError) {
        if self.is_news(item, None) {
            self.reports.push(Event::ItemFailed { item: item.clone(), error: error.clone() });
        }
    }

    pub(crate) fn report_warning(&mut self, item: &Urn, warning: &str) {
        if self.is_news(item, Some(warning.to_owned())) {
            self.reports.push(Event::ItemWarning { item: item.clone(), warning: printable(warning) });
        }
    }

    fn is_news(&mut self, item: &Urn, warning: Option<String>) -> bool {
        if self.reported.len() >= REMEMBERED_REPORTS {
            self.reported.clear();
        }
        self.reported.insert((item.clone(), warning))
    }

    fn item(&mut self, urn: &Urn, hold: &mut Hold) -> Answer<Arc<Item>> {
        let key = Key::Item(urn.clone());
        self.cache.get(&key, hold).unwrap_or_else(|| {
            self.undescribed.push((urn.clone(), self.cache.promise(key, hold)));
            Err(Pending)
        })
    }

    fn asset(&mut self, urn: &Urn, shape: BodyShape, hold: &mut Hold) -> Answer<Arc<Asset>> {
        let key = Key::Asset(urn.clone(), shape);
        self.cache.get(&key, hold).unwrap_or_else(|| {
            let (source, shelf, item) = (Arc::clone(&self.source), Arc::clone(&self.textures), urn.clone());
            self.start(key, hold, urn, move || {
                let asset = shelf.adopt(source.load(&item, shape)?.into_parts().0);
                let textures = asset.textures().into_iter().map(|texture| (texture.id(), texture.bytes())).collect();
                let bytes = asset.bytes();
                Ok(Content::new(Arc::new(asset), bytes).with_textures(textures))
            })
        })
    }

    fn baked(&mut self, urn: &Urn, clip: &Arc<Clip>, rig: &Arc<Rig>, hold: &mut Hold) -> Answer<Arc<BakedClip>> {
        let key = Key::Clip { clip: clip.id(), rig: rig.id() };
        self.cache.get(&key, hold).unwrap_or_else(|| {
            let (clip, rig) = (Arc::clone(clip), Arc::clone(rig));
            self.start(key, hold, urn, move || {
                let baked = BakedClip::bake(&clip, &rig)?;
                let bytes = baked.bytes();
                Ok(Content::new(Arc::new(baked), bytes))
            })
        })
    }

    /// Has a loader thread make an entry for an item, unless it is cancelled first.
    fn start<T>(
        &mut self,
        key: Key,
        hold: &mut Hold,
        item: &Urn,
        make: impl FnOnce() -> Outcome + Send + 'static,
    ) -> Answer<T> {
        let (ticket, item, is_essential) = (self.cache.promise(key, hold), item.clone(), self.is_essential(item));
        self.workers.run(move || {
            if !ticket.is_wanted() {
                return Vec::new();
            }
            let _span = tracing::debug_span!("load", name = item.as_str()).entered();
            let outcome = catch_unwind(AssertUnwindSafe(make)).unwrap_or_else(|_| Err(panicked(item.as_str())));
            vec![Reply { ticket, outcome, refusable: (!is_essential).then_some(item) }]
        });
        Err(Pending)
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
        (Ok(_), [urn]) => vec![Err(AssetError::invalid(urn.as_str(), "its source did not describe it"))],
        (Err(_), [urn]) => vec![Err(panicked(urn.as_str()))],
        // One bad item must not spoil its batch.
        _ => urns.chunks(1).flat_map(|urn| describe(source, urn)).collect(),
    }
}

fn panicked(name: &str) -> AssetError {
    AssetError::invalid(name, "loading it panicked")
}

fn unfit(urn: &Urn, cause: &str) -> AssetError {
    AssetError::new(urn.as_str(), AssetErrorKind::Unfit, cause)
}
