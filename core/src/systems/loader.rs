//! Step 1.

use specs::{ReadStorage, System, WriteExpect};

use super::changes::Components;
use super::timed;
use crate::components::Transform;
use crate::stage::Stage;

/// How many outfits may be looked up in a frame for each that may be put on. One takes a few rounds to load.
const LOOKUPS_PER_INSTANTIATION: usize = 4;

/// Step 1: turns new and changed descriptions into promises of outfits, and resolves those whose assets are there.
#[derive(Clone, Copy, Debug, Default)]
pub struct AvatarLoaderSystem;

impl<'a> System<'a> for AvatarLoaderSystem {
    type SystemData = (WriteExpect<'a, Stage>, Components<'a>, ReadStorage<'a, Transform>);

    fn run(&mut self, (mut stage, mut components, transforms): Self::SystemData) {
        timed(
            &mut stage,
            tracing::info_span!("loader"),
            |times| &mut times.loader,
            |stage| {
                stage.abandon_job();
                stage.read_changes(&mut components, &transforms);
                stage.library.receive(false);
                stage.resolve_requests(
                    stage.settings.instantiations_per_frame.saturating_mul(LOOKUPS_PER_INSTANTIATION),
                );
            },
        );
    }
}

impl Stage {
    /// Looks up the nearest outfits that are not waiting for a load.
    pub(super) fn resolve_requests(&mut self, budget: usize) {
        let unresolved = self.requests.active.iter_mut().filter(|(_, request)| request.attire.is_none());
        let mut slots = unresolved.filter_map(|(&slot, request)| request.hold.is_resolved().then_some(slot)).collect();
        self.keep_nearest(&mut slots, budget);
        // The loader threads take tasks in the order they were asked for.
        slots.sort_by_cached_key(|&slot| self.nearness(slot));
        for slot in slots {
            let Some(request) = self.requests.get_mut(slot) else { continue };
            match request.hold.retry(|hold| self.library.attire(&request.shape, hold)) {
                Ok(None) => drop(self.requests.remove(slot)),
                answer => request.attire = answer.ok().flatten(),
            }
        }
        self.library.send_batch();
    }
}
