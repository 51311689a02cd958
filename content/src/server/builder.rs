//! The settings of a [`ServerSource`].

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use throng_core::AssetError;

use super::ServerSource;
use super::cache::Cache;
use super::client::{Client, Policy};
use super::contents::Contents;
use super::entities::Entities;
use super::origin::Origin;
use crate::Importer;

/// Sets up a [`ServerSource`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ServerBuilder {
    url: String,
    cache: Option<PathBuf>,
    cache_bytes: u64,
    item_max_age: Duration,
    policy: Policy,
}

impl ServerBuilder {
    pub(super) fn new(url: String) -> Self {
        let policy = Policy {
            connections: 8,
            attempts: 4,
            backoff: Duration::from_millis(250),
            timeout: Duration::from_secs(10),
            offline: false,
        };
        Self { url, cache: None, cache_bytes: 2 << 30, item_max_age: Duration::from_secs(600), policy }
    }

    /// Keeps downloads in this folder, which servers and processes may share. By default nothing is kept.
    pub fn cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(folder.into()), ..self }
    }

    /// The size past which the cache drops what was used longest ago. The default is 2 GiB.
    pub fn cache_bytes(self, cache_bytes: u64) -> Self {
        Self { cache_bytes, ..self }
    }

    /// How long an item's description is used before the server is asked again. The default is 10 minutes.
    pub fn item_max_age(self, item_max_age: Duration) -> Self {
        Self { item_max_age, ..self }
    }

    /// The most requests under way at once. The default is 8.
    pub fn connections(mut self, connections: usize) -> Self {
        self.policy.connections = connections.max(1);
        self
    }

    /// How often a request is tried, and the first wait, which then doubles. The defaults are 4 and 250 ms.
    pub fn retries(mut self, attempts: u32, backoff: Duration) -> Self {
        (self.policy.attempts, self.policy.backoff) = (attempts.max(1), backoff);
        self
    }

    /// How long the server may stay silent. A whole attempt may take 12 times as long. The default is 10 s.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.policy.timeout = timeout.min(Duration::from_hours(24));
        self
    }

    /// Answers from the cache alone.
    pub fn offline(mut self, offline: bool) -> Self {
        self.policy.offline = offline;
        self
    }

    /// Checks the URL and opens the cache. The server is not contacted yet.
    pub fn build(self, importer: &Importer) -> Result<ServerSource, AssetError> {
        let limits = importer.limits();
        let client = Arc::new(Client::new(Origin::parse(&self.url)?, self.policy, limits.file_bytes));
        let cache = self.cache.map(|folder| Cache::open(&folder, self.cache_bytes, limits)).transpose()?.map(Arc::new);
        Ok(ServerSource {
            importer: importer.clone(),
            entities: Entities::new(client.clone(), cache.clone(), limits.clone()),
            contents: Contents::new(client.clone(), cache),
            client,
            item_max_age: self.item_max_age,
            remembered: Mutex::default(),
        })
    }
}
