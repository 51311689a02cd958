//! Asking for emotes and playbacks, and stopping them, for the passes that have cause to.

use specs::prelude::*;

use crate::animation::{Animator, EmoteEnd, EmoteMask};
use crate::backend::AvatarSlot;
use crate::components::Playback;
use crate::description::Urn;
use crate::loading::AssetRefs;
use crate::report::EmoteChange;
use crate::resources::{EmoteLog, EmoteQueue, Events};
use crate::state::{ActiveEmote, ActivePlayback, EmoteRequest, PoseSchedule};

#[derive(SystemData)]
pub(super) struct EmoteControl<'a> {
    pub(super) slots: ReadStorage<'a, AvatarSlot>,
    pub(super) requests: WriteStorage<'a, EmoteRequest>,
    pub(super) active: WriteStorage<'a, ActiveEmote>,
    pub(super) playbacks: WriteStorage<'a, ActivePlayback>,
    pub(super) animators: WriteStorage<'a, Animator>,
    schedules: WriteStorage<'a, PoseSchedule>,
    pub(super) queue: WriteExpect<'a, EmoteQueue>,
    pub(super) log: WriteExpect<'a, EmoteLog>,
    pub(super) events: WriteExpect<'a, Events>,
}

impl EmoteControl<'_> {
    /// Asks for an emote, in place of any request that waits.
    pub(super) fn request(&mut self, entity: Entity, emote: Urn, mask: EmoteMask, deadline: f64) {
        // Asking again must not cancel the load.
        let refs = self.requests.remove(entity).map(|earlier| earlier.refs.superseded()).unwrap_or_default();
        self.log.request(entity, emote.clone(), &mut self.events);
        _ = self.requests.insert(entity, EmoteRequest { emote, mask, deadline, refs });
        self.enqueue(entity);
    }

    /// Ends the request that waits, if one does.
    pub(super) fn answer(&mut self, entity: Entity, change: EmoteChange) {
        self.requests.remove(entity);
        self.log.answer(entity, change, &mut self.events);
    }

    /// Ends the emote that plays, and the request that waits.
    pub(super) fn cancel(&mut self, entity: Entity) {
        self.answer(entity, EmoteChange::Cancelled);
        self.stop(entity);
    }

    /// Fades out the emote that plays.
    pub(super) fn stop(&mut self, entity: Entity) {
        if let Some(end) = self.animators.get_mut(entity).and_then(Animator::stop_emote) {
            self.end(entity, end);
        }
    }

    /// Does what follows from the animator ending an emote.
    pub(super) fn end(&mut self, entity: Entity, end: EmoteEnd) {
        let change = if end == EmoteEnd::Finished { EmoteChange::Finished } else { EmoteChange::Interrupted };
        self.active.remove(entity);
        self.log.end(entity, change, &mut self.events);
        self.note_change(entity);
    }

    /// Starts, seeks or ends direct playback.
    pub(super) fn set_playback(&mut self, entity: Entity, request: Option<Playback>) {
        let earlier = self.playbacks.remove(entity).map(|earlier| (earlier.refs.superseded(), earlier.loaded));
        if let Some(request) = request {
            let (refs, loaded) = earlier.unwrap_or_default();
            _ = self
                .playbacks
                .insert(entity, ActivePlayback { request, refs, loaded, is_loading: true, resumes: false });
            self.enqueue(entity);
        } else if let (Some(_), Some(animator)) = (earlier, self.animators.get_mut(entity)) {
            animator.set_playback(None);
            self.note_change(entity);
        }
    }

    /// Loads the playback again, for a new rig or a new file, and goes on from where it is.
    pub(super) fn renew_playback(&mut self, entity: Entity) {
        if let Some(playback) = self.playbacks.get_mut(entity).filter(|playback| !playback.is_loading) {
            (playback.is_loading, playback.resumes) = (true, true);
            self.enqueue(entity);
        }
    }

    /// Has an avatar's request and playback looked at.
    pub(super) fn enqueue(&mut self, entity: Entity) {
        self.queue.starting.extend(self.slots.get(entity));
    }

    /// Has an avatar posed afresh, with the prop that it now needs.
    pub(super) fn note_change(&mut self, entity: Entity) {
        self.queue.props.extend(self.slots.get(entity));
        if let Some(schedule) = self.schedules.get_mut(entity) {
            schedule.is_stale = true;
        }
    }

    /// The assets of all that an avatar plays or has asked to.
    pub(super) fn refs(&self, entity: Entity) -> impl Iterator<Item = &AssetRefs> {
        let (request, playback) = (self.requests.get(entity), self.playbacks.get(entity));
        [request.map(|it| &it.refs), self.active.get(entity).map(|it| &it.refs), playback.map(|it| &it.refs)]
            .into_iter()
            .flatten()
    }
}
