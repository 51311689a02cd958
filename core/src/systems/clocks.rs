//! The crowd's clock, and what each avatar makes of it: its pace, and its root motion.

use specs::prelude::*;

use crate::animation::{Animator, RootMotion};
use crate::components::Seed;
use crate::components::{TimeScale, Transform};
use crate::report::CrowdError;
use crate::resources::{CHUNK, Changes, Events, Reassessments, Sleepers, SlotMap, Time};
use crate::stage::Stage;
use crate::state::{PoseSchedule, WorldTransform};

/// Takes the time step and the time. If the clock has jumped, so does every clip.
#[derive(SystemData)]
pub(super) struct SetClock<'a> {
    sleepers: ReadExpect<'a, Sleepers>,
    stage: WriteExpect<'a, Stage>,
    time: WriteExpect<'a, Time>,
    animators: WriteStorage<'a, Animator>,
    schedules: WriteStorage<'a, PoseSchedule>,
}

impl SetClock<'_> {
    pub(super) fn run(mut self) {
        self.time.set_step(self.stage.time_step);
        self.set(self.time.dt);
        self.stage.has_new_time = false;
    }

    /// Between frames. A time that the host has set also holds for the next one.
    pub(super) fn stand(mut self) {
        self.set(0.0);
    }

    /// The same, but a time close by is left for the next frame to run to, with its root motion and its markers.
    pub(super) fn jump(self) {
        if self.stage.asked_time().is_some_and(|asked| self.time.is_far_from(asked)) {
            self.stand();
        }
    }

    fn set(&mut self, dt: f32) {
        let jump = self.time.set_clock(dt, self.stage.asked_time());
        self.stage.time = self.time.clock;
        if jump != 0.0 {
            let columns =
                self.animators.as_mut_slice().chunks_mut(CHUNK).zip(self.schedules.as_mut_slice().chunks_mut(CHUNK));
            for (chunk, (animators, schedules)) in columns.enumerate() {
                for at in self.sleepers.asleep(chunk).others(animators.len()) {
                    schedules[at].is_stale |= animators[at].jump(jump);
                }
            }
        }
    }
}

/// Follows [`TimeScale`], [`RootMotion`] and [`Seed`].
#[derive(SystemData)]
pub(super) struct ReadPaces<'a> {
    slots: ReadExpect<'a, SlotMap>,
    scales: ReadStorage<'a, TimeScale>,
    seeds: ReadStorage<'a, Seed>,
    root_motions: ReadStorage<'a, RootMotion>,
    changes: WriteExpect<'a, Changes>,
    animators: WriteStorage<'a, Animator>,
    schedules: WriteStorage<'a, PoseSchedule>,
    events: WriteExpect<'a, Events>,
}

impl ReadPaces<'_> {
    pub(super) fn run(mut self) {
        let Changes { time_scales, root_motions, seeds, joined, .. } = &mut *self.changes;
        for (_, entity) in seeds.read(&self.seeds, joined).into_iter().filter_map(|index| self.slots.at(index)) {
            let Some(seed) = self.seeds.get(entity) else { continue };
            self.animators.as_mut_slice()[entity.id() as usize].set_phase(seed.phase());
            self.schedules.as_mut_slice()[entity.id() as usize].is_stale = true;
        }
        let changed = root_motions.read(&self.root_motions, &time_scales.read(&self.scales, joined));
        for (_, entity) in changed.into_iter().filter_map(|index| self.slots.at(index)) {
            let animator = &mut self.animators.as_mut_slice()[entity.id() as usize];
            match self.scales.get(entity) {
                Some(scale) if !scale.is_valid() => self.events.refuse(entity, CrowdError::InvalidTime),
                scale => animator.set_time_scale(scale.map_or(1.0, |it| it.0)),
            }
            animator.root_motion = self.root_motions.get(entity).copied();
            self.schedules.as_mut_slice()[entity.id() as usize].is_stale = true;
        }
    }
}

/// Moves the avatars whose root motion is [applied](RootMotion::Applied).
#[derive(SystemData)]
pub(super) struct ApplyRootMotion<'a> {
    entities: Entities<'a>,
    root_motions: ReadStorage<'a, RootMotion>,
    animators: ReadStorage<'a, Animator>,
    time: ReadExpect<'a, Time>,
    given: WriteStorage<'a, Transform>,
    transforms: WriteStorage<'a, WorldTransform>,
    reassessments: WriteExpect<'a, Reassessments>,
}

impl ApplyRootMotion<'_> {
    pub(super) fn run(mut self) {
        let avatars = (&self.entities, &self.root_motions, &self.animators, &mut self.transforms).join();
        for (entity, _, animator, transform) in avatars.filter(|(_, kind, ..)| **kind == RootMotion::Applied) {
            let mut moved = transform.0;
            moved.position += moved.way(animator.travelled_in(self.time.step));
            if moved != transform.0 && transform.follow(Some(&moved)) {
                _ = self.given.insert(entity, moved);
                self.reassessments.0.push(entity);
            }
        }
    }
}
