//! Items' descriptions: from memory, the cache or the server, whichever is fresh enough.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use throng_core::AssetErrorKind::{NotFound, Unavailable};
use throng_core::{AssetError, Limits, Urn};

use super::cache::Record;
use super::catalyst::renamed;
use super::entities::Entities;
use super::records::Answer;
use crate::description::{Manifest, parse_items};
use crate::json::Document;
use crate::lock::lock;

/// When this many descriptions are in memory they are dropped, to be read from the cache again.
const MAX_REMEMBERED: usize = 20_000;

pub(super) type Described = Result<Arc<Manifest>, AssetError>;

pub(super) struct Items {
    pub(super) entities: Entities,
    limits: Limits,
    max_age: Duration,
    /// By pointer, with the time at which each was asked for.
    remembered: Mutex<HashMap<Urn, (Instant, Described)>>,
    /// Whatever is known of a pointer from before this time is stale.
    forgotten: Mutex<HashMap<Urn, Instant>>,
}

impl Items {
    pub(super) fn new(entities: Entities, limits: Limits, max_age: Duration) -> Self {
        Self { entities, limits, max_age, remembered: Mutex::default(), forgotten: Mutex::default() }
    }

    pub(super) fn describe(&self, urns: &[Urn]) -> Vec<Described> {
        let catalyst = &self.entities.catalyst;
        let pointers: Vec<_> = urns.iter().map(pointer).collect();
        let first = self.at(pointers.iter().flatten());
        let lacking = first.iter().filter(|(_, described)| described.is_err());
        let others: Vec<_> = lacking.filter_map(|(pointer, _)| pointer.other_base_emote()).collect();
        let second = self.at(&others);
        let describe = |(urn, pointer): (&Urn, &Option<Urn>)| {
            let pointer = pointer.as_ref().ok_or_else(|| catalyst.absent(urn))?;
            match (&first[pointer], pointer.other_base_emote().and_then(|other| second.get(&other))) {
                (Err(_), Some(Ok(other))) => Ok(other.clone()),
                // Offline, a name that was never asked for is no outage.
                (Err(own), Some(Err(other)))
                    if own.kind() == NotFound && other.kind() != NotFound && !catalyst.policy().offline =>
                {
                    Err(other.clone())
                }
                (own, _) => own.clone(),
            }
        };
        urns.iter().zip(&pointers).map(describe).collect()
    }

    /// Describes an entity that came without being asked for by its pointer, and keeps it.
    pub(super) fn adopt(&self, pointer: &Urn, json: Arc<str>) -> Described {
        let (records, record) = (&self.entities.records, Some(json));
        if self.cached(pointer).as_ref() != Some(&record) {
            records.keep(pointer.as_str(), &record);
        }
        self.remember(pointer, Instant::now(), self.parse(pointer, record))
    }

    pub(super) fn forget(&self, urn: &Urn) {
        let Some(pointer) = pointer(urn).filter(|_| !self.entities.catalyst.policy().offline) else { return };
        let mut forgotten = lock(&self.forgotten);
        if forgotten.len() == forgotten.capacity() {
            forgotten.retain(|_, when| when.elapsed() < self.max_age);
        }
        forgotten.extend(pointer.other_base_emote().into_iter().chain([pointer]).map(|name| (name, Instant::now())));
    }

    fn at<'a>(&self, pointers: impl IntoIterator<Item = &'a Urn>) -> HashMap<Urn, Described> {
        let (now, mut found, mut wanted) = (Instant::now(), HashMap::new(), Vec::new());
        for pointer in pointers {
            let remembered = self.recall(pointer).filter(|(when, _)| self.is_fresh(pointer, *when)).map(|it| it.1);
            match remembered.or_else(|| Some(self.remember(pointer, now, self.parse(pointer, self.cached(pointer)?)))) {
                Some(described) => _ = found.insert(pointer.clone(), described),
                None => wanted.push(pointer),
            }
        }
        for (pointer, answer) in wanted.iter().zip(self.entities.ask(&wanted)) {
            found.insert(Urn::clone(pointer), self.settle(pointer, now, answer));
        }
        found
    }

    /// When the server fails, whatever is known answers, however old it is.
    fn settle(&self, pointer: &Urn, asked: Instant, answer: Answer) -> Described {
        let outage = answer.as_ref().err().filter(|error| error.kind() == Unavailable).map(|it| renamed(pointer, it));
        let described = match self.entities.records.reconcile(&[pointer.as_str()], answer) {
            Ok(record) => self.parse(pointer, record),
            Err(error) => Ok(self.recall(pointer).and_then(|it| it.1.ok()).ok_or_else(|| renamed(pointer, &error))?),
        };
        match outage.filter(|_| self.forgotten_at(pointer).is_some()) {
            // The host is waiting for a change, so the old item only stands in.
            Some(outage) => {
                let mut manifest = described.map_err(|_| outage.clone())?;
                Arc::make_mut(&mut Arc::make_mut(&mut manifest).item).outage = Some(outage);
                Ok(manifest)
            }
            None => self.remember(pointer, asked, described),
        }
    }

    pub(super) fn parse(&self, pointer: &Urn, record: Record) -> Described {
        let json = record.ok_or_else(|| self.entities.catalyst.absent(pointer))?;
        let document = Document::new(pointer.as_str(), json.as_bytes(), &self.limits)?;
        let item = parse_items(&document, pointer.as_str())?.into_iter().next();
        let mut manifest = item.ok_or_else(|| AssetError::invalid(pointer, "it is not a wearable or an emote"))??;
        manifest.faults().for_each(|fault| tracing::warn!("{fault}"));
        // An entity may have several pointers.
        Arc::make_mut(&mut manifest.item).urn = pointer.clone();
        Ok(Arc::new(manifest))
    }

    /// The cache's record, if it is fresh.
    fn cached(&self, pointer: &Urn) -> Option<Record> {
        let max_age = self.forgotten_at(pointer).map_or(self.max_age, |when| when.elapsed());
        self.entities.records.get(pointer.as_str()).filter(|(_, age)| *age < max_age).map(|(record, _)| record)
    }

    fn is_fresh(&self, pointer: &Urn, asked: Instant) -> bool {
        asked.elapsed() < self.max_age && self.forgotten_at(pointer).is_none_or(|forgotten| forgotten < asked)
    }

    fn forgotten_at(&self, pointer: &Urn) -> Option<Instant> {
        lock(&self.forgotten).get(pointer).copied().filter(|when| when.elapsed() < self.max_age)
    }

    fn recall(&self, pointer: &Urn) -> Option<(Instant, Described)> {
        lock(&self.remembered).get(pointer).cloned()
    }

    fn remember(&self, pointer: &Urn, asked: Instant, described: Described) -> Described {
        let mut remembered = lock(&self.remembered);
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(pointer.clone(), (asked, described.clone()));
        described
    }
}

/// A bare name is a base wearable's. Servers have no locomotion, and the names of local files are not their business.
fn pointer(urn: &Urn) -> Option<Urn> {
    let is_local = ["urn:throng:clip:", "urn:throng:file:"].iter().any(|prefix| urn.as_str().starts_with(prefix));
    Urn::wearable(urn.as_str()).ok().filter(|_| !is_local)
}
