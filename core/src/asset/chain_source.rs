//! Several sources as one.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::loaded::Asset;
use super::source::{AssetSource, ItemWatcher};
use crate::base::{AssetError, AssetErrorKind, Limits};
use crate::description::{BodyShape, Item, Urn};

/// The most masked errors kept for a host that never asks for them.
const MAX_MASKED_ERRORS: usize = 256;

/// Sources in order of preference: an item comes from the first that can supply it.
///
/// While a source is unavailable, a later one's item [stands in](Asset::standing_in): a crowd shows it, tells the host,
/// and asks again until the first source answers.
#[derive(Default)]
pub struct ChainSource {
    sources: Vec<Arc<dyn AssetSource>>,
    masked: Mutex<Vec<AssetError>>,
}

impl ChainSource {
    /// A chain with no sources.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a source, to be asked after those already there.
    #[must_use]
    pub fn with(self, source: impl AssetSource + 'static) -> Self {
        self.with_shared(Arc::new(source))
    }

    /// Like [`ChainSource::with`], for a source that the host goes on using.
    #[must_use]
    pub fn with_shared(mut self, source: Arc<dyn AssetSource>) -> Self {
        self.sources.push(source);
        self
    }

    /// The faults, since the last call, that nobody has heard of because a later source answered: a broken body that
    /// the built-in one replaced, for example. Outages are not among them, as the stand-in itself tells of those.
    pub fn take_masked_errors(&self) -> Vec<AssetError> {
        std::mem::take(&mut self.masked.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Combines what earlier sources said with the next one's answer.
    fn prefer<T>(
        &self,
        earlier: AssetError,
        next: Result<T, AssetError>,
        stand_in: impl FnOnce(T, AssetError) -> T,
    ) -> Result<T, AssetError> {
        match next {
            Ok(value) if earlier.kind() == AssetErrorKind::Unavailable => Ok(stand_in(value, earlier)),
            Err(next) if weight(&next) <= weight(&earlier) => Err(earlier),
            next => {
                if earlier.kind() != AssetErrorKind::NotFound {
                    self.mask(earlier);
                }
                next
            }
        }
    }

    fn mask(&self, error: AssetError) {
        let mut masked = self.masked.lock().unwrap_or_else(PoisonError::into_inner);
        if masked.len() < MAX_MASKED_ERRORS && !masked.contains(&error) {
            masked.push(error);
        }
    }
}

/// An outage must be known to be retried, and a fault says more than an absence.
fn weight(error: &AssetError) -> u8 {
    match error.kind() {
        AssetErrorKind::Unavailable => 3,
        AssetErrorKind::NotFound => error.has_cause().into(),
        _ => 2,
    }
}

impl AssetSource for ChainSource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        let mut answers: Vec<_> = urns.iter().map(|urn| Err(AssetError::not_found(urn))).collect();
        for source in &self.sources {
            let (open, asked): (Vec<_>, Vec<_>) =
                answers.iter_mut().zip(urns.iter().cloned()).filter(|(answer, _)| answer.is_err()).unzip();
            if asked.is_empty() {
                break;
            }
            for (answer, next) in open.into_iter().zip(source.describe(&asked)) {
                let stand_in = |item, outage| Arc::new(Item::standing_in(Arc::unwrap_or_clone(item), outage));
                *answer = answer.clone().or_else(|earlier| self.prefer(earlier, next, stand_in));
            }
        }
        answers
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let mut answer = Err(AssetError::not_found(urn));
        for source in &self.sources {
            answer = answer.or_else(|earlier| self.prefer(earlier, source.load(urn, shape), Asset::standing_in));
        }
        answer
    }

    fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
        let last_to_first = self.sources.iter().rev().map(|source| source.catalog()).collect::<Result<Vec<_>, _>>()?;
        let by_urn: BTreeMap<_, _> = last_to_first.into_iter().flatten().map(|item| (item.urn.clone(), item)).collect();
        Ok(by_urn.into_values().collect())
    }

    fn names(&self) -> Result<Vec<Urn>, AssetError> {
        Ok(self.sources.iter().map(|source| source.names()).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The strictest of its sources' limits.
    fn limits(&self) -> Limits {
        self.sources.iter().map(|source| source.limits()).reduce(Limits::strictest).unwrap_or_default()
    }

    fn forget(&self, urn: &Urn) {
        self.sources.iter().for_each(|source| source.forget(urn));
    }

    fn watch(&self, watcher: ItemWatcher) {
        self.sources.iter().for_each(|source| source.watch(watcher.clone()));
    }
}

impl fmt::Debug for ChainSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChainSource").field("sources", &self.sources.len()).finish()
    }
}
