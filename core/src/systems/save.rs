//! Turns avatars into plain data.

use std::sync::Arc;

use rayon::prelude::*;
use specs::prelude::*;

use super::settle::take_inputs;
use crate::animation::{Animator, ClipRole, SavedAnimator};
use crate::components::{Avatar, LayerWeights, Motion, ReadControls, Transform};
use crate::report::CrowdError;
use crate::resources::{CHUNK, EmoteLog, Sleepers, SlotMap, Threads, Time};
use crate::saved::{
    AvatarState, CrowdState, Detail, Extras, Placement, Plays, SavedClock, SavedEmote, SavedPlayback, SavedRequest,
    Trust, Version,
};
use crate::stage::Stage;
use crate::state::{
    ByRole, CueState, EmoteRequests, IkState, LastTrigger, Lod, Players, PoseSchedule, Progress, RigBinding,
    SavedControls, Serial, SpringState, WorldTransform,
};

/// The state of the clock and of every avatar, with all that the host has set until now. Call it between frames.
pub fn save(world: &World) -> CrowdState {
    take_inputs(world);
    let mut saver = world.system_data::<Saver<'_>>();
    let entities: Vec<_> = (&world.entities(), saver.serials.mask()).join().map(|(entity, _)| entity).collect();
    entities.iter().for_each(|&entity| saver.share_controls(entity));
    let states = entities.par_iter().with_min_len(CHUNK).map(|&entity| saver.state(entity));
    let Time { reading, step, .. } = *saver.time;
    CrowdState {
        version: Version,
        clock: SavedClock { reading, step, asked: world.fetch::<Stage>().asked_time() },
        turn: world.fetch::<SlotMap>().turn,
        avatars: world.fetch::<Threads>().install(|| states.collect()),
    }
}

/// The same for one avatar.
pub fn save_avatar(world: &World, avatar: Avatar) -> Result<AvatarState, CrowdError> {
    take_inputs(world);
    let mut saver = world.system_data::<Saver<'_>>();
    saver.serials.get(avatar.entity()).ok_or(CrowdError::StaleAvatar)?;
    saver.share_controls(avatar.entity());
    Ok(saver.state(avatar.entity()))
}

#[derive(SystemData)]
struct Saver<'a> {
    controls: ReadControls<'a>,
    given: ReadStorage<'a, Transform>,
    motions: ReadStorage<'a, Motion>,
    weights: ReadStorage<'a, LayerWeights>,
    serials: ReadStorage<'a, Serial>,
    transforms: ReadStorage<'a, WorldTransform>,
    progresses: ReadStorage<'a, Progress>,
    animators: ReadStorage<'a, Animator>,
    bindings: ReadStorage<'a, RigBinding>,
    lods: ReadStorage<'a, Lod>,
    schedules: ReadStorage<'a, PoseSchedule>,
    requests: ReadStorage<'a, EmoteRequests>,
    players: Players<'a>,
    triggers: ReadStorage<'a, LastTrigger>,
    iks: ReadStorage<'a, IkState>,
    cues: ReadStorage<'a, CueState>,
    springs: ReadStorage<'a, SpringState>,
    sleepers: ReadExpect<'a, Sleepers>,
    log: ReadExpect<'a, EmoteLog>,
    time: ReadExpect<'a, Time>,
    saved_controls: WriteStorage<'a, SavedControls>,
}

impl Saver<'_> {
    fn share_controls(&mut self, entity: Entity) {
        if !self.saved_controls.contains(entity) {
            let mut controls = self.controls.of(entity).expect("an avatar has a description");
            controls.drop_invalid();
            // The last valid one stays in force.
            controls.course =
                self.progresses.as_slice()[entity.id() as usize].journey.as_ref().map(|it| it.course.clone());
            _ = self.saved_controls.insert(entity, SavedControls(controls.into()));
        }
    }

    fn state(&self, entity: Entity) -> AvatarState {
        let index = entity.id() as usize;
        let (binding, Lod { level, tier, tolerance }) = (&self.bindings.as_slice()[index], self.lods.as_slice()[index]);
        let mut schedule = self.schedules.as_slice()[index];
        // Not every format holds NaN and infinity. Any drift past one is due.
        schedule.drift = schedule.drift.min(2.0);
        AvatarState {
            version: Version,
            time: self.time.reached,
            serial: self.serials.as_slice()[index].0,
            controls: Arc::clone(&self.saved_controls.get(entity).expect("they have just been shared").0),
            weights: self.weights.get(entity).copied(),
            placement: self.placement(entity),
            is_dressed: binding.locomotion.is_some(),
            animator: SavedAnimator::new(&self.sleepers.animator(
                index,
                &self.animators.as_slice()[index],
                binding,
                &self.time,
            )),
            plays: self.plays(entity),
            extras: self.extras(entity, binding),
            detail: Detail { level, tier, tolerance: tolerance.min(f32::MAX), schedule },
            is_trusted: Trust(true),
        }
    }

    fn placement(&self, entity: Entity) -> Placement {
        let index = entity.id() as usize;
        let progress = &self.progresses.as_slice()[index];
        let drawn = self.sleepers.transform(index, &self.transforms.as_slice()[index].0, progress, &self.time);
        let last_valid = progress.journey.as_ref().map_or(drawn, |journey| journey.given.0);
        let given = self.given.get(entity).copied().unwrap_or_default();
        Placement {
            given: given.checked().map_or(last_valid, |_| given),
            is_touched: self.given.unprotected_storage().is_touched(index),
            motion: self.motions.get(entity).and_then(|motion| motion.checked()).unwrap_or_default(),
            drawn: drawn.checked().unwrap_or(last_valid),
            journey: progress.journey.as_ref().map(|journey| Box::new((journey.given.0, journey.since))),
        }
    }

    fn plays(&self, entity: Entity) -> Plays {
        Plays {
            requests: by_role(self.requests.get(entity), |_, it| SavedRequest {
                emote: it.emote.clone(),
                starts_at: it.starts_at,
                since: it.since,
                rank: it.rank,
                seconds_left: Some(it.deadline - self.time.now).filter(|seconds| seconds.is_finite()),
            }),
            emotes: by_role(self.players.emotes.get(entity), |role, it| SavedEmote {
                emote: it.emote.item.clone(),
                rank: it.rank,
                is_sounding: self.log.is_sounding(entity, role),
            }),
            playbacks: by_role(self.players.playbacks.get(entity), |_, it| SavedPlayback::new(it)),
        }
    }

    fn extras(&self, entity: Entity, binding: &RigBinding) -> Option<Box<Extras>> {
        let springs = self.springs.get(entity).map(|state| {
            let of = |model| state.springs.iter().find(|(id, springs)| *id == model && springs.is_valid());
            let springs = binding.springy_models().map(|model| of(model).map(|it| it.1.clone()).unwrap_or_default());
            (springs.collect(), state.joints.clone())
        });
        let extras = Extras {
            trigger: self.triggers.get(entity).cloned(),
            ik: self.iks.get(entity).cloned(),
            ik_goals: binding.ik().copied(),
            cues: self.cues.get(entity).cloned(),
            springs,
        };
        (extras != Extras::default()).then(|| extras.into())
    }
}

fn by_role<T, S, All: FromIterator<(ClipRole, S)>>(own: Option<&ByRole<T>>, saved: impl Fn(ClipRole, &T) -> S) -> All {
    own.into_iter().flat_map(ByRole::iter).map(|(role, value)| (role, saved(role, value))).collect()
}
