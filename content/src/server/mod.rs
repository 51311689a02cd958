//! Items and profiles from a Decentraland content server.

mod builder;
mod cache;
mod client;
mod contents;
mod entities;
mod origin;
mod throttle;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use throng_core::{Asset, AssetError, AssetErrorKind, AssetSource, BodyShape, Item, Profile, Urn};

use crate::description::{Document, Manifest, parse_items};
use crate::source::{files_for, load};
use crate::{Importer, parse_profiles};
pub use builder::ServerBuilder;
use client::Client;
use contents::Contents;
use entities::Entities;

/// When this many descriptions are in memory they are dropped, to be read from the cache again.
const MAX_REMEMBERED_ITEMS: usize = 20_000;
/// Servers cannot be asked what they hold, but all hold what new profiles wear.
const STARTER_ITEMS: &str = "eyes_00 eyebrows_00 mouth_00 casual_hair_01 green_hoodie brown_pants sneakers f_eyes_00 \
    f_eyebrows_00 f_mouth_00 standard_hair f_sweater f_jeans bun_shoes f_simple_yellow_tshirt f_brown_trousers";

type Described = Result<Arc<Manifest>, AssetError>;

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
    client: Arc<Client>,
    entities: Entities,
    contents: Contents,
    item_max_age: Duration,
    remembered: Mutex<HashMap<Urn, (Instant, Described)>>,
}

/// Whether text is `0x` and 40 hexadecimal digits.
pub fn is_wallet_address(text: &str) -> bool {
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    digits.is_some_and(|digits| digits.len() == 40 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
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

    /// Several profiles, fetched in batches. The server is always asked; the cache answers only when it fails.
    pub fn profiles(&self, addresses: &[impl AsRef<str>]) -> Vec<Result<Profile, AssetError>> {
        let pointers: Vec<_> = addresses.iter().map(|address| profile_pointer(address.as_ref())).collect();
        let records = self.entities.active(pointers.iter().flatten(), Duration::ZERO);
        let profile = |pointer: Urn| {
            let record = match records[&pointer].clone() {
                Ok(None) => self.entities.lambdas_profile(&pointer),
                record => record,
            };
            let json = record.map_err(|error| renamed(&pointer, &error))?.ok_or_else(|| self.absent(&pointer))?;
            let mut profile = parse_profiles(pointer.as_str(), json.as_bytes(), self.importer.limits()).remove(0)?;
            // The metadata is the wallet's own work, and could claim to be anyone.
            profile.id = pointer.to_string();
            Ok(profile)
        };
        pointers.iter().map(|pointer| profile(pointer.clone()?)).collect()
    }

    fn manifests(&self, urns: &[Urn]) -> Vec<Described> {
        let known: Vec<_> = urns.iter().map(|urn| self.recall(urn)).collect();
        let unknown = urns.iter().zip(&known).filter(|(_, known)| known.is_none());
        let pointers: Vec<_> = unknown.filter_map(|(urn, _)| item_pointer(urn)).collect();
        let records = self.entities.active(&pointers, self.item_max_age);
        let describe = |urn: &Urn| {
            let pointer = item_pointer(urn).ok_or_else(|| self.absent(urn))?;
            let record = records[&pointer].as_ref().map_err(|error| renamed(urn, error))?;
            let described = record.as_ref().ok_or_else(|| self.absent(urn)).and_then(|json| self.parse(&pointer, json));
            self.remember(urn, &described);
            described
        };
        urns.iter().zip(known).map(|(urn, known)| known.unwrap_or_else(|| describe(urn))).collect()
    }

    fn parse(&self, pointer: &Urn, json: &str) -> Described {
        let document = Document::parse(pointer.as_str(), json.as_bytes(), self.importer.limits())?;
        let item = parse_items(document.root(), pointer.as_str()).into_iter().next();
        let mut manifest = item.ok_or_else(|| AssetError::invalid(pointer, "it is not a wearable or an emote"))??;
        manifest.springs.fault.iter().for_each(|fault| tracing::warn!("{fault}"));
        // The server vouches for the pointer; the id is the creator's, and could be another item's.
        Arc::make_mut(&mut manifest.item).urn = pointer.clone();
        Ok(Arc::new(manifest))
    }

    fn recall(&self, urn: &Urn) -> Option<Described> {
        let remembered = lock(&self.remembered);
        remembered.get(urn).filter(|(when, _)| when.elapsed() < self.item_max_age).map(|(_, item)| item.clone())
    }

    fn remember(&self, urn: &Urn, described: &Described) {
        let mut remembered = lock(&self.remembered);
        if remembered.len() >= MAX_REMEMBERED_ITEMS {
            remembered.clear();
        }
        remembered.insert(urn.clone(), (Instant::now(), described.clone()));
    }

    fn absent(&self, urn: &Urn) -> AssetError {
        AssetError::new(urn, AssetErrorKind::NotFound, format!("it is not on {}", self.client.origin))
    }
}

impl AssetSource for ServerSource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        self.manifests(urns).into_iter().map(|manifest| Ok(manifest?.item.clone())).collect()
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let manifest = self.manifests(std::slice::from_ref(urn)).remove(0)?;
        let files = files_for(&manifest, shape)?;
        load(&self.importer, &manifest, files, &self.contents.of(urn, files))
    }

    fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
        let urns: Vec<_> = STARTER_ITEMS.split(' ').filter_map(|name| Urn::wearable(name).ok()).collect();
        Ok(self.describe(&urns).into_iter().flatten().collect())
    }
}

impl fmt::Debug for ServerSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ServerSource({})", self.client.origin)
    }
}

/// A bare name is a base wearable's. Servers have no locomotion, and the names of local files are not their business.
fn item_pointer(urn: &Urn) -> Option<Urn> {
    let is_local = ["urn:throng:clip:", "urn:throng:file:"].iter().any(|prefix| urn.as_str().starts_with(prefix));
    Urn::wearable(urn.as_str()).ok().filter(|_| !is_local)
}

fn profile_pointer(address: &str) -> Result<Urn, AssetError> {
    let is_stock = |text: &str| text.starts_with("default") && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let pointer = Urn::new(address).ok().filter(|urn| is_wallet_address(urn.as_str()) || is_stock(urn.as_str()));
    pointer.ok_or_else(|| AssetError::invalid(format!("{address:?}"), "not a wallet address: 0x and 40 hex digits"))
}

/// A failed request, as an error about the thing that needed it.
fn renamed(asset: impl AsRef<str>, error: &AssetError) -> AssetError {
    AssetError::new(asset, error.kind(), error.to_string())
}

/// No lock here is held across a step that could leave its data half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
