//! What the cache holds of one server's answers, and when it speaks in their place.

use std::sync::Arc;
use std::time::Duration;

use throng_core::AssetError;

use super::cache::{Cache, Record};
use super::origin::Origin;

/// How long a record outweighs a server that no longer has it. A server that says that it has caught up may still lag,
/// but what moderators remove must go in the end.
pub(super) const GRACE: Duration = Duration::from_hours(24);

pub(super) type Answer = Result<Record, AssetError>;

pub(super) struct Records {
    cache: Option<Arc<Cache>>,
    server: String,
}

impl Records {
    pub(super) fn new(cache: Option<Arc<Cache>>, server: &Origin) -> Self {
        Self { cache, server: server.to_string() }
    }

    /// The record and its age.
    pub(super) fn get(&self, key: &str) -> Option<(Record, Duration)> {
        self.cache.as_ref()?.record(&self.cache_key(key))
    }

    /// An absence never replaces JSON.
    pub(super) fn keep(&self, key: &str, record: &Record) {
        if let Some(cache) = &self.cache
            && (record.is_some() || !matches!(self.get(key), Some((Some(_), _))))
        {
            cache.keep_record(&self.cache_key(key), record);
        }
    }

    /// Replaces a failure or a new absence with the youngest JSON under these keys.
    pub(super) fn reconcile(&self, keys: &[&str], answer: Answer) -> Answer {
        if let Ok(Some(_)) = answer {
            return answer;
        }
        let kept = keys.iter().filter_map(|key| self.get(key)).min_by_key(|(record, age)| (record.is_none(), *age));
        match (answer, kept) {
            (Err(_), Some((record, _))) => Ok(record),
            (Ok(_), Some((record, age))) if age < GRACE => Ok(record),
            (answer, _) => answer,
        }
    }

    /// The JSON of every record in the cache, whichever server it came from.
    pub(super) fn of_all_servers(&self) -> impl Iterator<Item = Arc<str>> {
        self.cache.iter().flat_map(|cache| cache.records())
    }

    /// Nothing proves a record true, so one server's are never used for another.
    fn cache_key(&self, key: &str) -> String {
        format!("{} {key}", self.server)
    }
}
