//! Loads what the host has asked for ahead of need, and keeps what it has pinned.

use specs::shred::ResourceId;
use specs::{ReadExpect, SystemData, World, WriteExpect};

use crate::description::{BodyShape, Urn};
use crate::loading::{AssetServer, Resolver, preload};
use crate::resources::{CurrentSettings, Events, Preloads};
use crate::stage::{Keeping, Stage};

#[derive(SystemData)]
pub(super) struct Preload<'a> {
    settings: ReadExpect<'a, CurrentSettings>,
    stage: WriteExpect<'a, Stage>,
    preloads: WriteExpect<'a, Preloads>,
    server: WriteExpect<'a, AssetServer>,
    events: WriteExpect<'a, Events>,
}

impl Preload<'_> {
    pub(super) fn run(mut self) {
        self.take_orders();
        // An emote must be made ready for every body, so all go round again when there is a new one.
        while self.load() {
            self.preloads.loading = self.preloads.items.keys().cloned().collect();
        }
        self.server.send_batch();
    }

    fn take_orders(&mut self) {
        let (orders, Preloads { items, loading, bodies }) =
            (std::mem::take(&mut self.stage.preloads), &mut *self.preloads);
        if !orders.is_empty() && loading.is_empty() {
            items.retain(|_, item| item.is_pinned);
            bodies.retain(|body| items.contains_key(body));
        }
        for (urn, keeping) in orders {
            if keeping == Keeping::Unpin {
                _ = (items.remove(&urn), loading.remove(&urn), bodies.remove(&urn));
            } else {
                items.entry(urn.clone()).or_default().is_pinned |= keeping == Keeping::Pin;
                loading.insert(urn);
            }
        }
    }

    /// Returns whether a new body has come.
    fn load(&mut self) -> bool {
        let (Preloads { items, loading, bodies }, mut has_new_body) = (&mut *self.preloads, false);
        loading.retain(|urn: &Urn| {
            let Some(item) = items.get_mut(urn) else { return false };
            let answer = item.refs.retry(|refs| {
                preload(&mut Resolver::new(&mut self.server, &mut self.events.items, &self.settings, refs), urn, bodies)
            });
            let Ok(is_body) = answer else { return true };
            let is_base = || BodyShape::ALL.iter().any(|shape| shape.urn() == *urn);
            has_new_body |= is_body && !is_base() && bodies.insert(urn.clone());
            if !item.is_pinned {
                item.refs.release();
            }
            false
        });
        has_new_body
    }
}
