//! Gives avatars the emotes, playbacks and clips of a saved state.

use std::sync::Arc;

use rayon::prelude::*;
use specs::prelude::*;

use super::emote_control::EmoteControl;
use super::restore_motion::Target;
use crate::animation::{Animator, ClipChoice, ClipRole};
use crate::components::component;
use crate::loading::{AssetRefs, AssetServer, LoadedEmote, Pending, Resolver, resolve_clip};
use crate::report::EmoteChange;
use crate::resources::EmoteLog;
use crate::resources::{CHUNK, JustDressed, Threads};
use crate::saved::{AvatarState, Plays, SavedEmote, SavedPlayback, SavedRequest};
use crate::state::{
    ActiveEmote, ActivePlayback, ByRole, EmoteRequest, EmoteRequests, PlaybackStage, Players, RoleStorage, WornOutfit,
};

#[derive(SystemData)]
pub(super) struct FindOtherPlays<'a> {
    outfits: ReadStorage<'a, WornOutfit>,
    requests: ReadStorage<'a, EmoteRequests>,
    players: Players<'a>,
    animators: ReadStorage<'a, Animator>,
    log: ReadExpect<'a, EmoteLog>,
    threads: ReadExpect<'a, Threads>,
}

impl FindOtherPlays<'_> {
    /// The targets that differ from their states in more than their clocks.
    pub(super) fn run<'s>(self, targets: &[Target<'s>]) -> Vec<Target<'s>> {
        let others = targets.par_iter().with_min_len(CHUNK).filter(|(entity, state)| !self.is_alike(*entity, state));
        self.threads.install(|| others.copied().collect())
    }

    fn is_alike(&self, entity: Entity, state: &AvatarState) -> bool {
        let (Plays { requests, emotes, playbacks }, index) = (&state.plays, entity.id());
        let is_same_emote =
            |saved: &SavedEmote, own: &ActiveEmote| saved.rank == own.rank && saved.emote == own.emote.item;
        state.is_dressed == self.outfits.mask().contains(index)
            && requests.is_empty()
            && !self.requests.mask().contains(index)
            && are_alike(emotes, component(&self.players.emotes, index), is_same_emote)
            && emotes.iter().all(|(role, it)| it.is_sounding == self.log.is_sounding(entity, *role))
            && are_alike(playbacks, component(&self.players.playbacks, index), SavedPlayback::goes_on_as)
            && state.animator.has_clips_of(&self.animators.as_slice()[index as usize])
    }
}

fn are_alike<S, T>(saved: &[(ClipRole, S)], own: Option<&ByRole<T>>, is_alike: impl Fn(&S, &T) -> bool) -> bool {
    let mut own = own.into_iter().flat_map(ByRole::iter);
    saved.iter().all(|(role, saved)| own.next().is_some_and(|own| own.0 == *role && is_alike(saved, own.1)))
        && own.next().is_none()
}

/// A clip for an avatar's rig, and what keeps it in the cache.
type Loaded = (Option<LoadedEmote>, AssetRefs);

#[derive(SystemData)]
pub(super) struct RestorePlays<'a> {
    outfits: ReadStorage<'a, WornOutfit>,
    server: WriteExpect<'a, AssetServer>,
    dressed: WriteExpect<'a, JustDressed>,
    emotes: EmoteControl<'a>,
}

impl RestorePlays<'_> {
    /// If a clip is still loading, it changes nothing and returns what keeps the loads going, unless it is to give up.
    pub(super) fn run(&mut self, (entity, state): Target<'_>, gives_up: bool) -> Result<(), Vec<AssetRefs>> {
        let (plays, mut is_pending) = (&state.plays, false);
        let mut load = |choice: Option<&ClipChoice>| self.load(entity, choice, &mut is_pending);
        let emotes: Vec<_> =
            plays.emotes.iter().map(|(_, it)| load(Some(&ClipChoice::Emote(it.emote.clone())))).collect();
        let playbacks: Vec<_> = plays.playbacks.iter().map(|(_, it)| load(it.loaded.as_ref())).collect();
        let leaving: Vec<_> = state.animator.clips().map(|choice| load(Some(choice))).collect();
        if is_pending && !gives_up {
            return Err([emotes, playbacks, leaving].into_iter().flatten().map(|(_, refs)| refs).collect());
        }

        self.restore_emotes(entity, &plays.emotes, emotes);
        self.restore_requests(entity, &plays.requests);
        self.restore_playbacks(entity, &plays.playbacks, playbacks);
        let EmoteControl { active, playbacks, animators, .. } = &mut self.emotes;
        state.animator.restore_clips(&mut animators.as_mut_slice()[entity.id() as usize], |role, choice| {
            let loaded = match choice {
                Some(choice) => leaving.iter().flat_map(|(loaded, _)| loaded).find(|it| it.choice == *choice),
                None if ClipRole::EMOTES.contains(&role) => Some(&active.get(entity)?.get(role)?.emote),
                None => playbacks.get(entity)?.get(role)?.loaded.as_ref(),
            };
            loaded.map(|loaded| Arc::clone(&loaded.clip))
        });
        if self.outfits.contains(entity) && !state.is_dressed {
            self.dressed.0.push((entity, false));
        }
        self.emotes.enqueue(entity);
        self.emotes.note_change(entity);
        Ok(())
    }

    fn load(&mut self, entity: Entity, choice: Option<&ClipChoice>, is_pending: &mut bool) -> Loaded {
        let (Some((choice, worn)), mut refs) = (choice.zip(self.outfits.get(entity)), AssetRefs::default()) else {
            return Loaded::default();
        };
        let loaded = refs.retry(|refs| {
            let resolver =
                &mut Resolver::new(&mut self.server, &mut self.emotes.events.items, &self.emotes.settings, refs);
            resolve_clip(resolver, choice, worn.shape.body_shape, worn.outfit.locomotion.rig())
        });
        (loaded.inspect_err(|Pending| *is_pending = true).ok().flatten(), refs)
    }

    /// The host hears of each emote that ends or begins by it, so that it can keep its sounds in step.
    fn restore_emotes(&mut self, entity: Entity, saved: &[(ClipRole, SavedEmote)], loaded: Vec<Loaded>) {
        let EmoteControl { active, log, events, queue, failed, .. } = &mut self.emotes;
        let all = saved.iter().zip(loaded).filter_map(|((role, saved), (emote, refs))| {
            Some((*role, ActiveEmote { emote: emote?, rank: saved.rank, refs }))
        });
        let all: Vec<_> = all.collect();
        let sounding = saved.iter().find(|(_, it)| it.is_sounding).map(|(role, _)| *role);
        _ = (active.remove(entity), failed.remove(entity));
        for role in ClipRole::EMOTES {
            if log.emotes(entity, role)[1] != all.iter().find(|it| it.0 == role).map(|(_, it)| &it.emote.item) {
                log.end(entity, role, EmoteChange::Interrupted, events);
            }
            if log.is_sounding(entity, role) && sounding != Some(role) {
                log.stop_sound(entity, events);
            }
        }
        for (role, emote) in all {
            if log.emotes(entity, role)[1].is_none() {
                log.request(entity, role, emote.emote.item.clone(), events);
                log.start_silently(entity, role, &emote.emote, events);
            }
            if sounding == Some(role) && !log.is_sounding(entity, role) {
                log.start_sound(entity, role, &emote.emote, events);
            }
            queue.requests = queue.requests.max(emote.rank.1);
            active.put(entity, role, emote);
        }
    }

    fn restore_requests(&mut self, entity: Entity, saved: &[(ClipRole, SavedRequest)]) {
        let EmoteControl { requests, log, events, queue, time, .. } = &mut self.emotes;
        for role in ClipRole::EMOTES {
            let refs = requests.take(entity, role).map(|earlier| earlier.refs.superseded()).unwrap_or_default();
            let Some((_, saved)) = saved.iter().find(|it| it.0 == role) else {
                log.answer(entity, role, EmoteChange::Cancelled, events);
                continue;
            };
            let SavedRequest { emote, starts_at, since, rank, seconds_left } = saved.clone();
            if log.emotes(entity, role)[0] != Some(&emote) {
                log.request(entity, role, emote.clone(), events);
            }
            queue.requests = queue.requests.max(rank.1);
            let deadline = time.now + seconds_left.unwrap_or(f64::INFINITY);
            requests.put(
                entity,
                role,
                EmoteRequest { emote, starts_at, since, rank, deadline, refs, has_loaded: false },
            );
        }
    }

    fn restore_playbacks(&mut self, entity: Entity, saved: &[(ClipRole, SavedPlayback)], loaded: Vec<Loaded>) {
        self.emotes.playbacks.remove(entity);
        for ((role, SavedPlayback { request, since, stage, .. }), (loaded, refs)) in saved.iter().cloned().zip(loaded) {
            // One that has no clip asks for it again, and so finds out why.
            let stage = if stage == PlaybackStage::Early || loaded.is_none() { PlaybackStage::Loading } else { stage };
            let refs = if stage == PlaybackStage::Playing { refs } else { refs.superseded() };
            self.emotes.playbacks.put(entity, role, ActivePlayback { request, since, refs, loaded, stage });
        }
    }
}
