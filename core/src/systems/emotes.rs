//! The life of emotes and direct playback: waiting for assets, starting, and ending.

use std::sync::Arc;

use specs::prelude::*;

use super::emote_control::EmoteControl;
use crate::animation::{Movement, Play};
use crate::components::{ClipChoice, Motion};
use crate::loading::{AssetServer, LoadedEmote, Pending, Resolver, resolve_clip, resolve_emote};
use crate::report::EmoteChange;
use crate::resources::{CurrentSettings, JustDressed, SlotMap, Time};
use crate::state::{ActiveEmote, ActivePlayback, Culling, EmoteRequest, RigBinding, WornOutfit};

/// Starts the playbacks and emotes that can start, and gives up those that cannot.
#[derive(SystemData)]
pub(super) struct StartEmotes<'a> {
    slots: ReadExpect<'a, SlotMap>,
    outfits: ReadStorage<'a, WornOutfit>,
    motions: ReadStorage<'a, Motion>,
    cullings: ReadStorage<'a, Culling>,
    time: ReadExpect<'a, Time>,
    settings: ReadExpect<'a, CurrentSettings>,
    server: WriteExpect<'a, AssetServer>,
    emotes: EmoteControl<'a>,
}

impl StartEmotes<'_> {
    pub(super) fn run(mut self) {
        let mut starting = std::mem::take(&mut self.emotes.queue.starting);
        starting.retain(|&slot| {
            let results = self.slots.entity(slot).map(|entity| [self.start_playback(entity), self.start_emote(entity)]);
            results.iter().flatten().any(Result::is_err)
        });
        self.emotes.queue.starting = starting;
    }

    fn start_playback(&mut self, entity: Entity) -> Result<(), Pending> {
        let emotes = &mut self.emotes;
        // An avatar that is not dressed is queued again when it is.
        let (Some(worn), Some(animator)) = (self.outfits.get(entity), emotes.animators.get_mut(entity)) else {
            return Ok(());
        };
        let Some(playback) = emotes.playbacks.get_mut(entity).filter(|it| it.is_loading) else { return Ok(()) };
        let (ActivePlayback { request, refs, loaded, resumes, .. }, rig) =
            (&mut *playback, worn.outfit.locomotion.rig());
        *loaded = refs.retry(|refs| {
            let resolver = &mut Resolver::new(&mut self.server, &mut emotes.events.items, &self.settings, refs);
            match &request.clip {
                ClipChoice::Clip(clip) => resolve_clip(resolver, clip, rig),
                ClipChoice::Emote(urn) => resolve_emote(resolver, urn, worn.shape.body_shape, rig),
            }
        })?;
        let start = animator.playback_time().filter(|_| *resumes).unwrap_or(request.start).into();
        animator.set_playback(loaded.as_ref().map(|loaded| {
            let looping = request.looping.unwrap_or(loaded.looping);
            (Arc::clone(&loaded.clip), Play { looping, start, speed: request.speed })
        }));
        playback.is_loading = false;
        emotes.note_change(entity);
        Ok(())
    }

    fn start_emote(&mut self, entity: Entity) -> Result<(), Pending> {
        let emotes = &mut self.emotes;
        let (Some(request), Some(animator)) = (emotes.requests.get_mut(entity), emotes.animators.get(entity)) else {
            return Ok(());
        };
        let loaded = self.outfits.get(entity).ok_or(Pending).and_then(|worn| {
            request.refs.retry(|refs| {
                let resolver = &mut Resolver::new(&mut self.server, &mut emotes.events.items, &self.settings, refs);
                resolve_emote(resolver, &request.emote, worn.shape.body_shape, worn.outfit.locomotion.rig())
            })
        });
        let change = match loaded {
            _ if self.cullings.get(entity).is_some_and(|it| it.visibility.is_silenced()) => EmoteChange::Cancelled,
            // An outage may pass before the deadline does.
            Ok(None) if !request.refs.is_provisional() => EmoteChange::Failed,
            Ok(Some(emote)) if animator.is_looping_emote(&emote.clip, request.mask) => EmoteChange::Continued,
            Ok(Some(emote)) if animator.can_start_emote(request.mask, movement(&self.motions, entity)) => {
                self.play(entity, emote);
                return Ok(());
            }
            _ if self.time.now >= request.deadline => EmoteChange::TimedOut,
            _ => return Err(Pending),
        };
        emotes.answer(entity, change);
        Ok(())
    }

    fn play(&mut self, entity: Entity, emote: LoadedEmote) {
        let emotes = &mut self.emotes;
        emotes.stop(entity);
        let Some(EmoteRequest { mask, refs, .. }) = emotes.requests.remove(entity) else { return };
        let play = Play { looping: emote.looping, ..Play::default() };
        emotes.animators.as_mut_slice()[entity.id() as usize].start_emote(Arc::clone(&emote.clip), mask, play);
        emotes.log.start(entity, &emote, &mut emotes.events);
        _ = emotes.active.insert(entity, ActiveEmote { emote, refs });
        emotes.note_change(entity);
    }
}

/// Reports the emotes that ran out, or were cut short by movement.
#[derive(SystemData)]
pub(super) struct EndEmotes<'a> {
    emotes: EmoteControl<'a>,
}

impl EndEmotes<'_> {
    pub(super) fn run(mut self) {
        std::mem::take(&mut self.emotes.queue.ended).into_iter().for_each(|(entity, end)| self.emotes.end(entity, end));
    }
}

/// Carries what avatars play over to the outfits that they have just put on.
#[derive(SystemData)]
pub(super) struct ResumeAnimation<'a> {
    motions: ReadStorage<'a, Motion>,
    bindings: ReadStorage<'a, RigBinding>,
    dressed: WriteExpect<'a, JustDressed>,
    emotes: EmoteControl<'a>,
}

impl ResumeAnimation<'_> {
    pub(super) fn run(mut self) {
        let emotes = &mut self.emotes;
        for (entity, has_new_body) in std::mem::take(&mut self.dressed.0) {
            if has_new_body {
                // Their clips were made for the old one.
                emotes.stop(entity);
                emotes.renew_playback(entity);
            }
            let index = entity.id() as usize;
            let Some(locomotion) = &self.bindings.as_slice()[index].locomotion else { continue };
            let movement = movement(&self.motions, entity);
            if let Some(end) = emotes.animators.as_mut_slice()[index].advance(0.0, movement, locomotion) {
                emotes.end(entity, end);
            }
            emotes.enqueue(entity);
            emotes.note_change(entity);
        }
    }
}

fn movement(motions: &ReadStorage<'_, Motion>, entity: Entity) -> Movement {
    motions.get(entity).and_then(|motion| motion.movement()).unwrap_or(Movement::STILL)
}
