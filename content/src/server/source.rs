//! The source, and its settings.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use throng_core::{Asset, AssetError, AssetSource, BodyShape, Item, Limits, Profile, Urn};

use super::cache::Cache;
use super::catalyst::Catalyst;
use super::client::Policy;
use super::contents::Contents;
use super::entities::Entities;
use super::items::Items;
use super::listing::Collections;
use super::origin::Origin;
use super::profiles::profiles;
use super::records::Records;
use crate::importer::Importer;
use crate::source::{files_for, load};

/// The items and profiles on one content server.
///
/// Requests go to that server alone, whatever URLs its replies hold. Calls block, and may come from many threads:
/// their pointers are sent in batches, and identical requests are merged.
///
/// ```no_run
/// use throng_content::{Importer, ServerSource};
///
/// let importer = Importer::new(Default::default());
/// let server = ServerSource::builder("https://peer.example").cache("cache").build(&importer)?;
/// let profile = server.profile("0x0000000000000000000000000000000000000001")?;
/// # Ok::<(), throng_core::AssetError>(())
/// ```
pub struct ServerSource {
    importer: Importer,
    items: Items,
    contents: Contents,
    collections: Collections,
}

impl ServerSource {
    /// Starts to set up a source for the server at `url`, which may end in `/content`.
    pub fn builder(url: impl Into<String>) -> ServerBuilder {
        ServerBuilder::new(url.into())
    }

    /// The profile of a wallet address, or a stock profile such as `default1`.
    pub fn profile(&self, address: &str) -> Result<Profile, AssetError> {
        self.profiles(&[address]).remove(0)
    }

    /// Several profiles, fetched side by side. The server is always asked; the cache answers only when it fails.
    pub fn profiles(&self, addresses: &[impl AsRef<str>]) -> Vec<Result<Profile, AssetError>> {
        let addresses: Vec<_> = addresses.iter().map(AsRef::as_ref).collect();
        profiles(&self.items.entities, &addresses, self.importer.limits())
    }
}

impl AssetSource for ServerSource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        self.items.describe(urns).into_iter().map(|manifest| Ok(manifest?.item.clone())).collect()
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let manifest = self.items.describe(std::slice::from_ref(urn)).remove(0)?;
        let files = files_for(&manifest, shape)?;
        let asset = load(&self.importer, &manifest, files, &self.contents.of(urn, files))?;
        Ok(manifest.item.outage.iter().cloned().fold(asset, Asset::standing_in))
    }

    fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
        self.collections.list(&self.items, self.importer.limits())
    }

    fn limits(&self) -> Limits {
        self.importer.limits().clone()
    }

    fn forget(&self, urn: &Urn) {
        self.items.forget(urn);
    }
}

impl fmt::Debug for ServerSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ServerSource({})", self.items.entities.catalyst.origin)
    }
}

/// Sets up a [`ServerSource`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ServerBuilder {
    url: String,
    cache: Option<PathBuf>,
    cache_bytes: Option<u64>,
    collections: Vec<String>,
    item_max_age: Duration,
    policy: Policy,
}

impl ServerBuilder {
    fn new(url: String) -> Self {
        let policy = Policy {
            connections: 8,
            attempts: 4,
            backoff: Duration::from_millis(250),
            timeout: Duration::from_secs(10),
            offline: false,
        };
        let item_max_age = Duration::from_secs(600);
        Self { url, cache: None, cache_bytes: None, collections: Vec::new(), item_max_age, policy }
    }

    /// Keeps downloads in this folder, which servers and processes may share. By default nothing is kept.
    /// If the folder cannot be written, what it holds is still used.
    pub fn cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(folder.into()), ..self }
    }

    /// The size past which the cache drops what was used longest ago. The cache remembers it, so by default it keeps
    /// the size that it has. A new one has 2 GiB.
    pub fn cache_bytes(self, cache_bytes: u64) -> Self {
        Self { cache_bytes: Some(cache_bytes), ..self }
    }

    /// Adds collections, by URN, to the base wearables and emotes that [`AssetSource::catalog`] lists.
    pub fn collections(mut self, collections: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.collections.extend(collections.into_iter().map(Into::into));
        self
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

    /// How long the server may stay silent. The default is 10 s. A query may take 7 times as long, and a whole
    /// download 12 times.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.policy.timeout = timeout.min(Duration::from_hours(24));
        self
    }

    /// Answers from the cache alone.
    pub fn offline(mut self, offline: bool) -> Self {
        self.policy.offline = offline;
        self
    }

    /// Checks the URL and the collections' names. Neither the server nor the cache is touched yet.
    pub fn build(self, importer: &Importer) -> Result<ServerSource, AssetError> {
        let (origin, limits) = (Origin::parse(&self.url)?, importer.limits());
        let cache = self.cache.map(|folder| Arc::new(Cache::new(&folder, self.cache_bytes, limits)));
        let records = Records::new(cache.clone(), &origin);
        let catalyst = Arc::new(Catalyst::new(origin, self.policy, limits.clone()));
        Ok(ServerSource {
            importer: importer.clone(),
            items: Items::new(Entities::new(catalyst.clone(), records), limits.clone(), self.item_max_age),
            contents: Contents::new(catalyst, cache),
            collections: Collections::new(&self.collections)?,
        })
    }
}
