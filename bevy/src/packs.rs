//! Baked packs from the asset server, and the sources through which the crowd reaches them.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use bevy::asset::{AssetLoadFailedEvent, LoadState};
use bevy::prelude::*;
use throng_core::{AssetError, AssetErrorKind, AssetSource, BodyShape, ChainSource, Item, ItemWatcher, Urn};
use throng_pack::PackSource;

use crate::assets::lock;
use crate::crowd::ThrongCrowd;

/// What errors call a pack that has yet to open.
const AWAITED: &str = "a pack that the asset server is opening";

/// A file that `throng bake` wrote. Only its index is in memory. It serves the crowd once it is in [`AvatarPacks`].
#[derive(Asset, TypePath, Clone, Debug)]
pub struct AvatarPack(pub PackSource);

/// The packs that avatars are dressed from, in order of preference and before the plugin's other sources.
///
/// It may change at any time. While one is opening, new avatars wait for it.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct AvatarPacks(pub Vec<Handle<AvatarPack>>);

/// The packs' own items, and those that only fill their gaps.
#[derive(Resource, Default)]
pub(crate) struct OpenPacks {
    pub(crate) shelves: [Shelf; 2],
    is_waiting: bool,
}

impl OpenPacks {
    /// Whether an error says only that the asset server is still at work.
    pub(crate) fn is_waiting(error: &AssetError) -> bool {
        error.asset() == AWAITED
    }
}

pub(crate) fn are_open(packs: Res<OpenPacks>) -> bool {
    !packs.is_waiting
}

/// A source whose content can be replaced.
#[derive(Clone, Default)]
pub(crate) struct Shelf(Arc<Mutex<Stock>>);

#[derive(Default)]
struct Stock {
    chain: Arc<ChainSource>,
    asked: HashSet<Urn>,
    watchers: Vec<ItemWatcher>,
}

impl Shelf {
    fn asked_for(&self, urns: &[Urn]) -> Arc<ChainSource> {
        let mut stock = lock(&self.0);
        stock.asked.extend(urns.iter().cloned());
        Arc::clone(&stock.chain)
    }

    /// Has the crowd reload each item whose answer changes.
    fn replace(&self, chain: ChainSource) {
        let mut stock = lock(&self.0);
        let (old, asked) = (std::mem::replace(&mut stock.chain, chain.into()), Vec::from_iter(stock.asked.clone()));
        let answers = old.describe(&asked).into_iter().zip(stock.chain.describe(&asked));
        let changed = asked.iter().zip(answers).filter(|(_, answers)| match answers {
            (_, Err(error)) if OpenPacks::is_waiting(error) => false,
            (Ok(old), Ok(new)) => !Arc::ptr_eq(old, new),
            (Err(old), Err(new)) => old.kind() != new.kind(),
            _ => true,
        });
        let changed: Vec<_> = changed.map(|(urn, _)| urn).collect();
        stock.watchers.retain(|watcher| changed.iter().all(|urn| watcher.notify(urn)));
    }
}

impl AssetSource for Shelf {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        self.asked_for(urns).describe(urns)
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<throng_core::Asset, AssetError> {
        self.asked_for(std::slice::from_ref(urn)).load(urn, shape)
    }

    fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
        self.asked_for(&[]).catalog()
    }

    fn watch(&self, watcher: ItemWatcher) {
        lock(&self.0).watchers.push(watcher);
    }
}

/// Holds the place of a pack that has yet to open.
struct Awaited;

fn awaited<T>() -> Result<T, AssetError> {
    Err(AssetError::new(AWAITED, AssetErrorKind::Unavailable, "it is not ready yet"))
}

impl AssetSource for Awaited {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        urns.iter().map(|_| awaited()).collect()
    }

    fn load(&self, _: &Urn, _: BodyShape) -> Result<throng_core::Asset, AssetError> {
        awaited()
    }
}

pub(crate) fn follow_packs(
    mut changes: MessageReader<AssetEvent<AvatarPack>>,
    mut failures: MessageReader<AssetLoadFailedEvent<AvatarPack>>,
    wanted: Res<AvatarPacks>,
    assets: Res<Assets<AvatarPack>>,
    server: Res<AssetServer>,
    mut open: ResMut<OpenPacks>,
    mut crowd: ResMut<ThrongCrowd>,
) {
    if changes.read().count() + failures.read().count() == 0 && !wanted.is_changed() {
        return;
    }
    let (mut own, mut fallbacks, mut is_waiting) = (ChainSource::new(), ChainSource::new(), false);
    for handle in wanted.iter() {
        if let Some(pack) = assets.get(handle) {
            let [first, second] = pack.0.clone().split();
            (own, fallbacks) = (own.with(first), fallbacks.with(second));
        } else if matches!(server.load_state(handle), LoadState::Loading) {
            (own, is_waiting) = (own.with(Awaited), true);
        }
    }
    open.is_waiting = is_waiting;
    open.shelves.iter().zip([own, fallbacks]).for_each(|(shelf, chain)| shelf.replace(chain));
    crowd.forget_outfits();
}
