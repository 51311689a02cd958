//! Asking for emotes and playbacks, and stopping them, for the passes that have cause to.

use specs::prelude::*;

use crate::animation::{Animator, ClipRole, EmoteEnd};
use crate::backend::AvatarSlot;
use crate::components::AnimationLayer;
use crate::description::Urn;
use crate::loading::AssetRefs;
use crate::report::EmoteChange;
use crate::resources::{CurrentSettings, EmoteLog, EmoteQueue, Events, Time};
use crate::state::FailedEmote;
use crate::state::clip_refs;
use crate::state::{
    ActiveEmotes, ActivePlayback, ActivePlaybacks, EmoteRank, EmoteRequest, EmoteRequests, PlaybackStage, PoseSchedule,
    RoleStorage,
};

#[derive(SystemData)]
pub(super) struct EmoteControl<'a> {
    pub(super) slots: ReadStorage<'a, AvatarSlot>,
    pub(super) time: ReadExpect<'a, Time>,
    pub(super) settings: ReadExpect<'a, CurrentSettings>,
    pub(super) requests: WriteStorage<'a, EmoteRequests>,
    pub(super) active: WriteStorage<'a, ActiveEmotes>,
    pub(super) playbacks: WriteStorage<'a, ActivePlaybacks>,
    pub(super) failed: WriteStorage<'a, FailedEmote>,
    pub(super) animators: WriteStorage<'a, Animator>,
    pub(super) schedules: WriteStorage<'a, PoseSchedule>,
    pub(super) queue: WriteExpect<'a, EmoteQueue>,
    pub(super) log: WriteExpect<'a, EmoteLog>,
    pub(super) events: WriteExpect<'a, Events>,
}

impl EmoteControl<'_> {
    /// Asks for an emote, in place of any request that waits for the same role.
    pub(super) fn request(&mut self, entity: Entity, role: ClipRole, emote: Urn, starts_at: Option<f64>) {
        // Asking again must not cancel the load.
        let refs = self.requests.take(entity, role).map(|earlier| earlier.refs.superseded()).unwrap_or_default();
        self.log.request(entity, role, emote.clone(), &mut self.events);
        self.failed.remove(entity);
        self.queue.requests += 1;
        let (since, deadline) = (self.time.reached, self.time.now + f64::from(self.settings.emote_timeout));
        let rank = EmoteRank(starts_at.unwrap_or(since), self.queue.requests);
        let request = EmoteRequest { emote, starts_at, since, rank, deadline, refs, has_loaded: false };
        self.requests.put(entity, role, request);
        self.enqueue(entity);
    }

    /// Ends the request that waits, if one does.
    pub(super) fn answer(&mut self, entity: Entity, role: ClipRole, change: EmoteChange) {
        let request = self.requests.take(entity, role);
        if let Some(EmoteRequest { emote, refs, .. }) =
            request.filter(|_| matches!(change, EmoteChange::Failed | EmoteChange::TimedOut))
        {
            self.events.left_out(entity, &refs);
            let error = refs.failures().first().map(|(_, error)| error.clone());
            _ = self.failed.insert(entity, FailedEmote { emote, role, error });
        }
        self.log.answer(entity, role, change, &mut self.events);
    }

    /// Ends the emotes that play in these roles, and the requests that wait for them.
    pub(super) fn cancel(&mut self, entity: Entity, roles: &[ClipRole]) {
        if self.failed.get(entity).is_some_and(|failed| roles.contains(&failed.role)) {
            self.failed.remove(entity);
        }
        for &role in roles {
            self.answer(entity, role, EmoteChange::Cancelled);
            self.stop(entity, role);
        }
    }

    /// Fades out the emote that plays.
    pub(super) fn stop(&mut self, entity: Entity, role: ClipRole) {
        if let Some(end) = self.animators.get_mut(entity).and_then(|animator| animator.stop_emote(role)) {
            self.end(entity, role, end);
        }
    }

    /// Does what follows from the animator ending an emote.
    pub(super) fn end(&mut self, entity: Entity, role: ClipRole, end: EmoteEnd) {
        let change = if end == EmoteEnd::Finished { EmoteChange::Finished } else { EmoteChange::Interrupted };
        self.active.take(entity, role);
        self.log.end(entity, role, change, &mut self.events);
        self.note_change(entity);
    }

    pub(super) fn seek(&mut self, entity: Entity, role: ClipRole, seconds: f64) {
        self.animator(entity).seek(role, seconds);
        self.note_change(entity);
    }

    /// Starts, seeks or ends the playback or a layer.
    pub(super) fn set_playback(&mut self, entity: Entity, role: ClipRole, request: Option<AnimationLayer>) {
        let earlier = self.playbacks.take(entity, role).map(|earlier| (earlier.refs.superseded(), earlier.loaded));
        if let Some(request) = request {
            let ((refs, loaded), since) = (earlier.unwrap_or_default(), self.time.reached);
            self.playbacks.put(
                entity,
                role,
                ActivePlayback { request, since, refs, loaded, stage: PlaybackStage::Loading },
            );
            self.enqueue(entity);
        } else if earlier.is_some() {
            self.animator(entity).set_clip(role, None);
            self.note_change(entity);
        }
    }

    /// Loads the playback and layers that `is_due` picks again, for a new rig or a new file. They go on from where they
    /// are.
    pub(super) fn renew_playbacks(&mut self, entity: Entity, is_due: impl Fn(&ActivePlayback) -> bool) {
        for role in self.playbacks.roles(entity) {
            let Some(playback) = self.playbacks.of_role(entity, role).filter(|it| is_due(it)) else { continue };
            playback.stage = match playback.stage {
                PlaybackStage::Loading | PlaybackStage::Early => PlaybackStage::Loading,
                PlaybackStage::Reloading | PlaybackStage::Playing => PlaybackStage::Reloading,
            };
            self.enqueue(entity);
        }
    }

    /// Has an avatar's requests and playbacks looked at.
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

    pub(super) fn animator(&mut self, entity: Entity) -> &mut Animator {
        &mut self.animators.as_mut_slice()[entity.id() as usize]
    }

    /// The assets of all that an avatar plays or has asked to.
    pub(super) fn refs(&self, entity: Entity) -> impl Iterator<Item = &AssetRefs> {
        clip_refs(self.requests.get(entity), self.active.get(entity), self.playbacks.get(entity))
    }
}
