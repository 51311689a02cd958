//! Step 7.

use specs::{Entities, Join, ReadStorage, System, WriteExpect};

use super::timed;
use crate::backend::{AvatarSlot, Command};
use crate::components::DeleteIntention;
use crate::stage::Stage;

/// Step 7: returns all that removed avatars held, deletes entities that have a [`DeleteIntention`], evicts unused
/// assets and completes the frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct AvatarCleanUpSystem;

impl<'a> System<'a> for AvatarCleanUpSystem {
    type SystemData = (WriteExpect<'a, Stage>, Entities<'a>, ReadStorage<'a, DeleteIntention>);

    fn run(&mut self, (mut stage, entities, deletions): Self::SystemData) {
        timed(
            &mut stage,
            tracing::info_span!("clean_up"),
            |times| &mut times.clean_up,
            |stage| {
                for slot in std::mem::take(&mut stage.roster.leaving) {
                    stage.release(slot);
                }
                for (entity, _) in (&entities, &deletions).join() {
                    entities.delete(entity).expect("a join yields only living entities");
                }
                stage.library.tidy(stage.now, stage.settings.cache_bytes);
                stage.post_frame();
            },
        );
        stage.tally.uploaded_bytes = std::mem::take(&mut stage.residents.uploaded);
        stage.last_tally = std::mem::take(&mut stage.tally);
    }
}

impl Stage {
    fn release(&mut self, slot: u32) {
        self.stop_emote(slot);
        let record = self.roster.record_mut(slot);
        if record.is_published {
            self.outbox.commands.push(Command::RemoveAvatar(AvatarSlot(slot)));
        }
        if let Some(look) = record.look.take() {
            self.take_off(&look.worn);
        }
        self.roster.vacate(slot);
    }
}
