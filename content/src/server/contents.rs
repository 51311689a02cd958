//! Files, fetched by their hash.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use throng_core::{AssetError, AssetErrorKind, Urn};

use super::cache::Cache;
use super::catalyst::{Catalyst, renamed};
use crate::description::{ContentHash, Files};
use crate::lock::lock;
use crate::source::FileStore;

type Download = OnceLock<Result<Vec<u8>, AssetError>>;

pub(super) struct Contents {
    catalyst: Arc<Catalyst>,
    cache: Option<Arc<Cache>>,
    under_way: Mutex<HashMap<ContentHash, Arc<Download>>>,
}

impl Contents {
    pub(super) fn new(catalyst: Arc<Catalyst>, cache: Option<Arc<Cache>>) -> Self {
        Self { catalyst, cache, under_way: Mutex::default() }
    }

    /// The files of one representation of the item `urn`.
    pub(super) fn of<'a>(&'a self, urn: &'a Urn, files: &'a Files) -> impl FileStore + 'a {
        Store { contents: self, urn, files }
    }

    /// Callers that want the same file at the same time share one download.
    fn get(&self, hash: &ContentHash) -> Result<Vec<u8>, AssetError> {
        let download = lock(&self.under_way).entry(hash.clone()).or_default().clone();
        let fetch = || {
            let result = self.fetch(hash);
            lock(&self.under_way).remove(hash);
            result
        };
        download.get_or_init(fetch).clone()
    }

    fn fetch(&self, hash: &ContentHash) -> Result<Vec<u8>, AssetError> {
        if let Some(bytes) = self.cache.as_ref().and_then(|cache| cache.content(hash)) {
            return Ok(bytes);
        }
        let bytes = self.catalyst.file(hash)?;
        if let Some(cache) = &self.cache {
            cache.keep_content(hash, &bytes);
        }
        Ok(bytes)
    }
}

struct Store<'a> {
    contents: &'a Contents,
    urn: &'a Urn,
    files: &'a Files,
}

impl FileStore for Store<'_> {
    fn contains(&self, name: &str) -> bool {
        self.files.hash(name).is_some()
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        let label = self.label(name);
        let absent = || AssetError::new(&label, AssetErrorKind::NotFound, "the entity has no such file");
        let hash = ContentHash::parse(self.files.hash(name).ok_or_else(absent)?)
            .ok_or_else(|| AssetError::invalid(&label, "its hash is neither of the form Qm… nor baf…"))?;
        self.contents.get(&hash).map_err(|error| renamed(&label, &error))
    }

    fn label(&self, name: &str) -> String {
        format!("{}/{name}", self.urn)
    }
}
