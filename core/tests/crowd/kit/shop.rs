//! A source whose loads a test can count, stall and spoil.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex};

use throng_core::*;

use super::{CATALOG, urn};

pub(crate) struct Shop {
    pub(crate) stock: MemorySource,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    stalled: Vec<Urn>,
    offline: Vec<Urn>,
    stand_ins: HashMap<Urn, Option<Urn>>,
    loads: Vec<Urn>,
}

impl Shop {
    /// Loading the item called `bomb` panics.
    pub(crate) fn new() -> Arc<Self> {
        Self::with_limits(Limits::default())
    }

    pub(crate) fn with_limits(limits: Limits) -> Arc<Self> {
        let stock = MemorySource::with_limits(limits);
        CATALOG.iter().for_each(|(item, asset)| stock.insert(item.clone(), asset.clone()));
        stock.insert(super::wearable("bomb", Category::Mask), CATALOG[0].1.clone());
        Arc::new(Self { stock, state: Mutex::default(), changed: Condvar::new() })
    }

    /// Loads of the item block until [`Self::resume`].
    pub(crate) fn stall(&self, item: &str) {
        self.state.lock().unwrap().stalled.push(urn(item));
    }

    pub(crate) fn resume(&self) {
        self.state.lock().unwrap().stalled.clear();
        self.changed.notify_all();
    }

    pub(crate) fn set_offline(&self, items: &[&str]) {
        self.state.lock().unwrap().offline = items.iter().copied().map(urn).collect();
    }

    pub(crate) fn stand_in_for(&self, item: &str, other: Option<&str>) {
        self.state.lock().unwrap().stand_ins.insert(urn(item), other.map(urn));
    }

    pub(crate) fn loads(&self, item: &str) -> usize {
        self.state.lock().unwrap().loads.iter().filter(|loaded| loaded.as_str() == item).count()
    }
}

impl AssetSource for Shop {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        self.stock.describe(urns)
    }

    fn limits(&self) -> Limits {
        self.stock.limits()
    }

    fn watch(&self, watcher: ItemWatcher) {
        self.stock.watch(watcher);
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        assert_ne!(urn.as_str(), "bomb", "this panic is part of a test");
        let mut state = self.state.lock().unwrap();
        state.loads.push(urn.clone());
        let state = self.changed.wait_while(state, |state| state.stalled.contains(urn)).unwrap();
        let outage = AssetError::new(urn.as_str(), AssetErrorKind::Unavailable, "the shop is shut");
        match state.stand_ins.get(urn) {
            _ if state.offline.contains(urn) => Err(outage),
            Some(Some(other)) => Ok(self.stock.load(other, shape)?.standing_in(outage)),
            _ => self.stock.load(urn, shape),
        }
    }
}
