//! Several sources as one.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use throng_core::{Asset, AssetError, AssetErrorKind, AssetSource, BodyShape, Item, Urn};

use super::{NO_SOURCE, no_source};

/// The most masked errors kept for a host that never asks for them.
const MAX_MASKED_ERRORS: usize = 256;

/// Sources in order of preference: an item comes from the first that can supply it.
///
/// ```no_run
/// use throng_content::{BuiltinSource, ChainSource, FolderSource, Importer};
///
/// let importer = Importer::new(Default::default());
/// let source = ChainSource::new()
///     .with(FolderSource::open("wearables", &importer)?)
///     .with(BuiltinSource::essentials(&importer));
/// # Ok::<(), throng_core::AssetError>(())
/// ```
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

    /// The faults, since the last call, that nobody has heard of because a later source stood in: a broken body
    /// that the built-in one replaced, for example.
    pub fn take_masked_errors(&self) -> Vec<AssetError> {
        std::mem::take(&mut self.masked.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Combines what earlier sources said with the next one's answer. A fault says more than an absence.
    fn prefer<T>(&self, earlier: Option<AssetError>, next: Result<T, AssetError>) -> Result<T, AssetError> {
        let is_fault = |error: &AssetError| error.kind() != AssetErrorKind::NotFound;
        match (earlier, next) {
            (Some(earlier), Ok(value)) if is_fault(&earlier) => {
                self.mask(earlier);
                Ok(value)
            }
            (Some(earlier), Err(next)) if is_fault(&earlier) || (!is_fault(&next) && earlier.cause() != NO_SOURCE) => {
                Err(earlier)
            }
            (_, next) => next,
        }
    }

    fn mask(&self, error: AssetError) {
        let mut masked = self.masked.lock().unwrap_or_else(PoisonError::into_inner);
        if masked.len() < MAX_MASKED_ERRORS && !masked.contains(&error) {
            masked.push(error);
        }
    }
}

impl AssetSource for ChainSource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        let mut answers: Vec<Option<Result<Arc<Item>, AssetError>>> = vec![None; urns.len()];
        for source in &self.sources {
            let (open, asked): (Vec<_>, Vec<_>) = answers
                .iter_mut()
                .zip(urns.iter().cloned())
                .filter(|(answer, _)| !matches!(answer, Some(Ok(_))))
                .unzip();
            if asked.is_empty() {
                break;
            }
            for (answer, next) in open.into_iter().zip(source.describe(&asked)) {
                *answer = Some(self.prefer(answer.take().and_then(Result::err), next));
            }
        }
        answers.into_iter().zip(urns).map(|(answer, urn)| answer.unwrap_or_else(|| Err(no_source(urn)))).collect()
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let mut failure = None;
        for source in &self.sources {
            match self.prefer(failure, source.load(urn, shape)) {
                Ok(asset) => return Ok(asset),
                Err(error) => failure = Some(error),
            }
        }
        Err(failure.unwrap_or_else(|| no_source(urn)))
    }

    fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
        let last_to_first = self.sources.iter().rev().map(|source| source.catalog()).collect::<Result<Vec<_>, _>>()?;
        let by_urn: BTreeMap<_, _> = last_to_first.into_iter().flatten().map(|item| (item.urn.clone(), item)).collect();
        Ok(by_urn.into_values().collect())
    }
}

impl fmt::Debug for ChainSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChainSource").field("sources", &self.sources.len()).finish()
    }
}
