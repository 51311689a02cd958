//! The life of emotes: waiting for assets, starting, and ending.

use std::sync::Arc;

use specs::prelude::*;

use super::emote_control::EmoteControl;
use super::playbacks::start_playback;
use crate::animation::{ClipRole, Movement, Play, Tick};
use crate::components::Motion;
use crate::loading::{AssetServer, LoadedEmote, Pending, Resolver, resolve_emote};
use crate::report::EmoteChange;
use crate::resources::{JustDressed, SlotMap, Time};
use crate::state::{
    ActiveEmote, Culling, EmoteRank, EmoteRequest, Progress, RigBinding, RoleStorage, WorldTransform, WornOutfit,
};

/// Starts the playbacks, layers and emotes that can start, and gives up the emotes that cannot.
#[derive(SystemData)]
pub(super) struct StartEmotes<'a> {
    slots: ReadExpect<'a, SlotMap>,
    outfits: ReadStorage<'a, WornOutfit>,
    movements: Movements<'a>,
    cullings: ReadStorage<'a, Culling>,
    server: WriteExpect<'a, AssetServer>,
    emotes: EmoteControl<'a>,
}

impl StartEmotes<'_> {
    pub(super) fn run(mut self) {
        let mut starting = std::mem::take(&mut self.emotes.queue.starting);
        starting.retain(|&slot| {
            let Some(entity) = self.slots.entity(slot) else { return false };
            let mut waits = false;
            // An avatar that is not dressed is queued again when it is.
            if let Some(worn) = self.outfits.get(entity) {
                for role in self.emotes.playbacks.roles(entity) {
                    waits |= start_playback(&mut self.emotes, &mut self.server, (entity, role), worn).is_err();
                }
            }
            for role in self.emotes.requests.roles(entity) {
                waits |= self.start_emote(entity, role).is_err();
            }
            waits
        });
        self.emotes.queue.starting = starting;
    }

    fn start_emote(&mut self, entity: Entity, role: ClipRole) -> Result<(), Pending> {
        let (emotes, movement) = (&mut self.emotes, self.movements.of(entity));
        let Some(request) = emotes.requests.of_role(entity, role) else { return Ok(()) };
        let (animator, time) = (&emotes.animators.as_slice()[entity.id() as usize], &emotes.time);
        let is_silenced = self.cullings.get(entity).is_some_and(|it| it.visibility.is_silenced());
        let is_early = request.starts_at.is_some_and(|start| start > time.clock);
        if is_early {
            request.deadline = time.now + f64::from(emotes.settings.emote_timeout);
            if request.has_loaded && !is_silenced {
                return Err(Pending);
            }
        }
        let loaded = self.outfits.get(entity).ok_or(Pending).and_then(|worn| {
            request.refs.retry(|refs| {
                let resolver = &mut Resolver::new(&mut self.server, &mut emotes.events.items, &emotes.settings, refs);
                resolve_emote(resolver, &request.emote, worn.shape.body_shape, worn.outfit.locomotion.rig())
            })
        });
        request.has_loaded = matches!(loaded, Ok(Some(_)));
        let can_start = animator.can_start_emote(role, movement);
        if !can_start {
            request.since = time.clock;
        }
        let passed_since = |start: f64| (time.reached - start) * f64::from(animator.time_scale);
        let (place, rank) = (request.starts_at.map(passed_since), request.rank);
        let change = match loaded {
            _ if is_silenced => EmoteChange::Cancelled,
            // An outage may pass before the deadline does.
            Ok(None) if !request.refs.is_provisional() => EmoteChange::Failed,
            _ if is_early => return Err(Pending),
            Ok(Some(emote)) if animator.is_looping_emote(&emote.clip, role) => {
                place.into_iter().for_each(|seconds| emotes.seek(entity, role, seconds));
                EmoteChange::Continued
            }
            Ok(Some(emote)) if !emote.looping && place > Some(emote.clip.duration().into()) => EmoteChange::TimedOut,
            Ok(Some(emote)) if can_start => {
                // A loop keeps time while it loads. Another emote is seen from its start, unless it has a time of its own.
                let start = place.unwrap_or(if emote.looping { passed_since(request.since).max(0.0) } else { 0.0 });
                self.make_way(entity, role, rank);
                self.play(entity, role, emote, start);
                return Ok(());
            }
            _ if time.now >= request.deadline => EmoteChange::TimedOut,
            _ => return Err(Pending),
        };
        emotes.answer(entity, role, change);
        Ok(())
    }

    /// An emote takes the place of the one in its role. One of the whole body also ends an earlier one of the upper.
    fn make_way(&mut self, entity: Entity, role: ClipRole, rank: EmoteRank) {
        let (emotes, upper) = (&mut self.emotes, ClipRole::UpperBodyEmote);
        emotes.stop(entity, role);
        if role != upper && emotes.active.of_role(entity, upper).is_some_and(|it| it.rank < rank) {
            emotes.stop(entity, upper);
        }
        if role != upper && emotes.requests.of_role(entity, upper).is_some_and(|it| it.rank < rank) {
            emotes.answer(entity, upper, EmoteChange::Cancelled);
        }
    }

    fn play(&mut self, entity: Entity, role: ClipRole, emote: LoadedEmote, start: f64) {
        let emotes = &mut self.emotes;
        let Some(EmoteRequest { rank, refs, .. }) = emotes.requests.take(entity, role) else { return };
        let play = Play { looping: emote.looping, start, has_prop: emote.prop.is_some(), ..Play::ONCE };
        emotes.animator(entity).start_emote(Arc::clone(&emote.clip), role, play);
        emotes.log.start(entity, role, &emote, &mut emotes.events);
        emotes.active.put(entity, role, ActiveEmote { emote, rank, refs });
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
        for (entity, role, end) in std::mem::take(&mut self.emotes.queue.ended) {
            self.emotes.end(entity, role, end);
        }
    }
}

/// Carries what avatars play over to the outfits that they have just put on.
#[derive(SystemData)]
pub(super) struct ResumeAnimation<'a> {
    movements: Movements<'a>,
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
                ClipRole::EMOTES.into_iter().for_each(|role| emotes.stop(entity, role));
                emotes.renew_playbacks(entity, |_| true);
            }
            let Some(locomotion) = &self.bindings.as_slice()[entity.id() as usize].locomotion else { continue };
            let (animator, mut ended) = (emotes.animator(entity), Vec::new());
            animator.rebind(locomotion);
            animator.advance(Tick::NONE, self.movements.of(entity), locomotion, |role, end| ended.push((role, end)));
            ended.into_iter().for_each(|(role, end)| emotes.end(entity, role, end));
            emotes.enqueue(entity);
            emotes.note_change(entity);
        }
    }
}

#[derive(SystemData)]
struct Movements<'a> {
    motions: ReadStorage<'a, Motion>,
    progresses: ReadStorage<'a, Progress>,
    time: ReadExpect<'a, Time>,
    transforms: ReadStorage<'a, WorldTransform>,
}

impl Movements<'_> {
    fn of(&self, entity: Entity) -> Movement {
        if let Some(journey) = &self.progresses.as_slice()[entity.id() as usize].journey {
            return journey.at(self.time.reached).movement();
        }
        let transform = &self.transforms.as_slice()[entity.id() as usize].0;
        self.motions.get(entity).and_then(|motion| motion.movement(transform)).unwrap_or(Movement::STILL)
    }
}
