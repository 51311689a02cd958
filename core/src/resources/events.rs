//! The events of the frame that is being made.

use crate::loading::AssetRefs;
use crate::loading::ItemReports;
use crate::report::{CrowdError, Event};

#[derive(Default)]
pub(crate) struct Events {
    events: Vec<Event>,
    pub(crate) items: ItemReports,
}

impl Events {
    pub(crate) fn push(&mut self, event: Event) {
        self.events.append(&mut self.items.events);
        self.events.push(event);
    }

    /// Reports a component that was not used.
    pub(crate) fn refuse(&mut self, entity: specs::Entity, error: CrowdError) {
        self.push(Event::InvalidInput { avatar: Some(entity.into()), error });
    }

    /// Reports what an avatar goes without.
    pub(crate) fn left_out(&mut self, entity: specs::Entity, refs: &AssetRefs) {
        for (item, error) in refs.failures().iter().cloned() {
            self.push(Event::LeftOut { avatar: entity.into(), item, error });
        }
    }

    pub(crate) fn drain(&mut self) -> impl Iterator<Item = Event> {
        std::mem::take(&mut self.events).into_iter().chain(self.items.events.drain(..))
    }
}
