//! Items that the host builds in code.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use super::{Asset, AssetSource, ItemWatcher};
use crate::base::{AssetError, AssetErrorKind, Limits};
use crate::description::{BodyShape, Item, Urn};

/// A source of assets built in code. Items can be added while a crowd uses it.
#[derive(Debug, Default)]
pub struct MemorySource {
    entries: RwLock<BTreeMap<Urn, (Arc<Item>, Asset)>>,
    watchers: Mutex<Vec<ItemWatcher>>,
    limits: Limits,
}

impl MemorySource {
    /// An empty source.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty source with other limits. Give the builders of its assets the same.
    pub fn with_limits(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Adds an item, in place of any with the same URN, for all who wear it too. The asset serves every body
    /// shape that the item fits.
    pub fn insert(&self, item: Item, asset: impl Into<Asset>) {
        let (urn, entry) = (item.urn.clone(), (Arc::new(item), asset.into()));
        self.entries.write().unwrap_or_else(PoisonError::into_inner).insert(urn.clone(), entry);
        self.watchers.lock().unwrap_or_else(PoisonError::into_inner).retain(|watcher| watcher.notify(&urn));
    }

    fn entry(&self, urn: &Urn) -> Result<(Arc<Item>, Asset), AssetError> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        entries.get(urn).cloned().ok_or_else(|| AssetError::new(urn.as_str(), AssetErrorKind::NotFound, "no such item"))
    }
}

impl AssetSource for MemorySource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        urns.iter().map(|urn| Ok(self.entry(urn)?.0)).collect()
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let (item, asset) = self.entry(urn)?;
        if !item.fits(shape) {
            return Err(AssetError::new(urn.as_str(), AssetErrorKind::Unfit, "it does not fit this body shape"));
        }
        Ok(asset)
    }

    fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        Ok(entries.values().map(|entry| Arc::clone(&entry.0)).collect())
    }

    fn limits(&self) -> Limits {
        self.limits.clone()
    }

    fn watch(&self, watcher: ItemWatcher) {
        self.watchers.lock().unwrap_or_else(PoisonError::into_inner).push(watcher);
    }
}
