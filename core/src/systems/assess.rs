//! Runs everybody's clocks, and finds who may be seen and in how much detail.
//!
//! Placing, animating and assessing are one pass, because three would stream the crowd through the cache three times.

use rayon::prelude::*;
use specs::prelude::*;

use super::selection::Selection;
use crate::animation::{Animator, Movement, Tick};
use crate::asset::FAR_LEVEL;
use crate::backend::AvatarSlot;
use crate::base::JointTier;
use crate::components::{LayerWeights, Motion, Transform, component};
use crate::report::CrowdError;
use crate::resources::{
    CHUNK, EmoteQueue, Events, LodSelector, Reassessments, Sleepers, Threads, Time, Verdict, Verdicts,
};
use crate::state::{BoundingSphere, Culling, Lod, PoseSchedule, Progress, RigBinding, WorldTransform};

/// About how far a layer's whole weight moves a limb, in metres.
const LAYER_REACH: f32 = 1.0;

/// One avatar's columns.
struct Row<'a> {
    index: u32,
    slot: &'a AvatarSlot,
    binding: &'a RigBinding,
    transform: &'a mut WorldTransform,
    progress: &'a mut Progress,
    animator: &'a mut Animator,
    sphere: &'a mut BoundingSphere,
    culling: &'a mut Culling,
    lod: &'a mut Lod,
    schedule: &'a mut PoseSchedule,
}

impl Row<'_> {
    /// Decides whether and how it is posed, `dt` seconds after the last time.
    #[inline(always)]
    fn assess(&mut self, selector: &LodSelector<'_>, entities: &Entities<'_>, dt: f32, verdict: &mut Verdict) {
        let Some(locomotion) = &self.binding.locomotion else { return };
        let (envelope, avatar) =
            (self.binding.envelope(self.animator, locomotion), || entities.entity(self.index).into());
        self.lod.tolerance = selector.look_at(avatar, &self.transform.0, &envelope, self.sphere, self.culling);
        selector.schedule(&envelope, self.culling.may_be_seen, dt, self.lod, self.schedule);
        match (self.lod.level, selector.needs_room(self.culling)) {
            (None, true) => verdict.roomless.push(self.index),
            (Some(FAR_LEVEL), _) => return,
            (Some(_), false) => verdict.has_unseen = true,
            _ => {}
        }
        // Spring bones have slots in the full tier only.
        if self.culling.may_be_seen && self.lod.tier == JointTier::Full && self.binding.has_springs() {
            verdict.springy.push(self.index);
        }
    }

    #[inline(always)]
    fn choose_level(&self, selector: &LodSelector<'_>, verdict: &mut Verdict) {
        let candidate = (*self.slot, &self.transform.0, &*self.sphere, &*self.culling, self.binding, &*self.animator);
        let wants_far = self.binding.locomotion.is_some() && selector.wants_far(self.lod.is_far(), candidate);
        let present = match self.lod.level {
            Some(FAR_LEVEL) if wants_far => return,
            Some(FAR_LEVEL) => return verdict.finer.push((*self.slot, selector.level_for(self.lod.tolerance))),
            _ if wants_far => return verdict.farther.push(*self.slot),
            Some(present) => present,
            None => return,
        };
        match selector.level_change(present, self.lod.tolerance, selector.needs_room(self.culling)) {
            Some(level) if level < present => verdict.finer.push((*self.slot, level)),
            Some(level) => verdict.coarser.push((*self.slot, level)),
            None => {}
        }
    }
}

/// Assesses everybody, with no time passing.
#[derive(SystemData)]
pub(super) struct AssessAll<'a> {
    entities: Entities<'a>,
    threads: ReadExpect<'a, Threads>,
    slots: ReadStorage<'a, AvatarSlot>,
    bindings: ReadStorage<'a, RigBinding>,
    sleepers: ReadExpect<'a, Sleepers>,
    selection: Selection<'a>,
    transforms: WriteStorage<'a, WorldTransform>,
    progresses: WriteStorage<'a, Progress>,
    animators: WriteStorage<'a, Animator>,
    spheres: WriteStorage<'a, BoundingSphere>,
    cullings: WriteStorage<'a, Culling>,
    lods: WriteStorage<'a, Lod>,
    schedules: WriteStorage<'a, PoseSchedule>,
    verdicts: WriteExpect<'a, Verdicts>,
}

impl AssessAll<'_> {
    pub(super) fn run(mut self) {
        self.each(0.0, |_, _| {});
    }

    /// Calls `prepare` for each avatar that is awake, and then assesses it.
    fn each(&mut self, dt: f32, prepare: impl Fn(&mut Row<'_>, &mut Verdict) + Sync) {
        let (selector, entities, members) = (self.selection.selector(), &self.entities, self.slots.mask());
        let sleepers = &*self.sleepers;
        self.verdicts.0.resize_with(self.slots.as_slice().len().div_ceil(CHUNK), Verdict::default);
        let chunks = (
            &mut self.verdicts.0,
            self.slots.as_slice().par_chunks(CHUNK),
            self.bindings.as_slice().par_chunks(CHUNK),
            self.transforms.as_mut_slice().par_chunks_mut(CHUNK),
            self.progresses.as_mut_slice().par_chunks_mut(CHUNK),
            self.animators.as_mut_slice().par_chunks_mut(CHUNK),
            self.spheres.as_mut_slice().par_chunks_mut(CHUNK),
            self.cullings.as_mut_slice().par_chunks_mut(CHUNK),
            self.lods.as_mut_slice().par_chunks_mut(CHUNK),
            self.schedules.as_mut_slice().par_chunks_mut(CHUNK),
        );
        self.threads.install(|| {
            chunks.into_par_iter().enumerate().for_each(|(chunk, columns)| {
                let (verdict, slots, bindings, transforms, progresses, animators, spheres, cullings, lods, schedules) =
                    columns;
                verdict.clear();
                for at in sleepers.asleep(chunk).others(slots.len()) {
                    let mut row = Row {
                        index: (chunk * CHUNK + at) as u32,
                        slot: &slots[at],
                        binding: &bindings[at],
                        transform: &mut transforms[at],
                        progress: &mut progresses[at],
                        animator: &mut animators[at],
                        sphere: &mut spheres[at],
                        culling: &mut cullings[at],
                        lod: &mut lods[at],
                        schedule: &mut schedules[at],
                    };
                    if row.binding.locomotion.is_some() || members.contains(row.index) {
                        prepare(&mut row, verdict);
                        row.assess(&selector, entities, dt, verdict);
                        row.choose_level(&selector, verdict);
                    }
                }
                // Where regions are rented must not depend on which entity has which index.
                verdict.coarser.sort_unstable();
                verdict.farther.sort_unstable();
            });
        });
    }
}

/// Takes everybody's transform and motion, moves their clocks on, and assesses them.
#[derive(SystemData)]
pub(super) struct Advance<'a> {
    transforms: ReadStorage<'a, Transform>,
    motions: ReadStorage<'a, Motion>,
    weights: ReadStorage<'a, LayerWeights>,
    time: WriteExpect<'a, Time>,
    all: AssessAll<'a>,
    emote_queue: WriteExpect<'a, EmoteQueue>,
    events: WriteExpect<'a, Events>,
}

impl Advance<'_> {
    pub(super) fn run(mut self) {
        self.time.advance();
        let (dt, transforms, motions) = (self.time.dt, &self.transforms, &self.motions);
        let (tick, clock, weights) = (Tick { dt, clock: self.time.step }, self.time.reached, &self.weights);
        self.all.each(dt, |row, verdict| {
            let (before, given) = (row.transform.0, (component(transforms, row.index), component(motions, row.index)));
            let (is_placed, movement) = row.progress.place(row.transform, given, clock);
            row.progress.note_step(&before, &row.transform.0, tick.clock);
            let is_invalid = [!is_placed, movement.is_none()];
            if is_invalid != row.culling.was_invalid {
                let errors = [CrowdError::InvalidTransform, CrowdError::InvalidMotion].into_iter().enumerate();
                let new = errors.filter(|&(index, _)| is_invalid[index] && !row.culling.was_invalid[index]);
                verdict.refusals.extend(new.map(|(_, error)| (row.index, error)));
                row.culling.was_invalid = is_invalid;
            }
            let Some(locomotion) = &row.binding.locomotion else { return row.animator.wait(dt) };
            if row.animator.has_layers()
                && let Some(weights) = component(weights, row.index)
                && let change @ f32::MIN_POSITIVE.. = row.animator.set_weights(|layer| weights.get(layer))
            {
                // A far avatar whose weight changes in every frame still need not be posed in each.
                row.schedule.drift += change * LAYER_REACH / row.lod.tolerance;
                row.schedule.is_stale |= dt == 0.0;
            }
            let ended = |role, end| verdict.emote_ends.push((row.index, role, end));
            row.animator.advance(tick, movement.unwrap_or(Movement::STILL), locomotion, ended);
            if dt * row.animator.time_scale == 0.0 {
                row.schedule.is_stale |= row.animator.skip_due_fades();
            }
        });
        let entities = &self.all.entities;
        for verdict in &mut self.all.verdicts.0 {
            verdict.refusals.drain(..).for_each(|(index, error)| self.events.refuse(entities.entity(index), error));
            self.emote_queue
                .ended
                .extend(verdict.emote_ends.drain(..).map(|(index, role, end)| (entities.entity(index), role, end)));
        }
    }
}

/// Assesses again the avatars that have changed since everybody was.
#[derive(SystemData)]
pub(super) struct Reassess<'a> {
    due: WriteExpect<'a, Reassessments>,
    all: AssessAll<'a>,
}

impl Reassess<'_> {
    pub(super) fn run(mut self) {
        let all = &mut self.all;
        all.verdicts.0.resize_with(all.slots.as_slice().len().div_ceil(CHUNK), Verdict::default);
        for entity in std::mem::take(&mut self.due.0) {
            let at = entity.id() as usize;
            let mut row = Row {
                index: entity.id(),
                slot: &all.slots.as_slice()[at],
                binding: &all.bindings.as_slice()[at],
                transform: &mut all.transforms.as_mut_slice()[at],
                progress: &mut all.progresses.as_mut_slice()[at],
                animator: &mut all.animators.as_mut_slice()[at],
                sphere: &mut all.spheres.as_mut_slice()[at],
                culling: &mut all.cullings.as_mut_slice()[at],
                lod: &mut all.lods.as_mut_slice()[at],
                schedule: &mut all.schedules.as_mut_slice()[at],
            };
            row.assess(&all.selection.selector(), &all.entities, 0.0, &mut all.verdicts.0[at / CHUNK]);
        }
    }
}
