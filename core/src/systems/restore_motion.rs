//! Gives avatars the places, clocks and detail of a saved state.

use rayon::prelude::*;
use specs::prelude::*;

use super::parts::Regions;
use crate::animation::Animator;
use crate::asset::FAR_LEVEL;
use crate::backend::{AvatarSlot, MAX_FAR_AVATARS};
use crate::components::change;
use crate::resources::{CHUNK, FarMode, Threads, Time};
use crate::saved::{AvatarState, Detail};
use crate::state::{CueState, IkState, Lod, PoseSchedule, Progress, RigBinding, SpringState, WorldTransform};

/// An avatar, and the state that it is to have.
pub(super) type Target<'a> = (Entity, &'a AvatarState);

#[derive(SystemData)]
pub(super) struct RestoreMotion<'a> {
    time: ReadExpect<'a, Time>,
    threads: ReadExpect<'a, Threads>,
    transforms: WriteStorage<'a, WorldTransform>,
    progresses: WriteStorage<'a, Progress>,
    animators: WriteStorage<'a, Animator>,
    bindings: WriteStorage<'a, RigBinding>,
    iks: WriteStorage<'a, IkState>,
    cues: WriteStorage<'a, CueState>,
    springs: WriteStorage<'a, SpringState>,
}

impl RestoreMotion<'_> {
    /// The targets are in the order of their indices, and have the controls and clips of their states.
    pub(super) fn run(mut self, targets: &[Target<'_>]) {
        let chunks = (
            self.transforms.as_mut_slice().par_chunks_mut(CHUNK),
            self.progresses.as_mut_slice().par_chunks_mut(CHUNK),
            self.animators.as_mut_slice().par_chunks_mut(CHUNK),
        );
        self.threads.install(|| {
            chunks.into_par_iter().enumerate().for_each(|(chunk, (transforms, progresses, animators))| {
                let [first, end] =
                    [chunk, chunk + 1].map(|it| targets.partition_point(|(own, _)| (own.id() as usize) < it * CHUNK));
                for (entity, state) in &targets[first..end] {
                    let at = entity.id() as usize % CHUNK;
                    (transforms[at].0, progresses[at].calm) = (state.placement.drawn, 0);
                    if let Some((journey, &(given, since))) =
                        progresses[at].journey.as_mut().zip(state.placement.journey.as_deref())
                    {
                        (journey.given.0, journey.since) = (given, since);
                    }
                    state.animator.restore_clocks(&mut animators[at]);
                }
            });
        });
        for &(entity, state) in targets {
            let masks = [self.iks.mask(), self.cues.mask(), self.springs.mask()];
            if state.extras.is_some() || masks.iter().any(|mask| mask.contains(entity.id())) {
                self.restore_extras(entity, state);
            }
        }
    }

    fn restore_extras(&mut self, entity: Entity, state: &AvatarState) {
        let (extras, binding) = (state.extras.as_deref(), &mut self.bindings.as_mut_slice()[entity.id() as usize]);
        change(&mut self.iks, entity, extras.and_then(|it| it.ik.as_ref()));
        change(&mut self.cues, entity, extras.and_then(|it| it.cues.as_ref()));
        binding.set_ik(extras.and_then(|it| it.ik_goals.filter(|_| it.ik.is_some())));
        self.springs.remove(entity);
        if let Some((springs, joints)) = extras.and_then(|it| it.springs.clone()) {
            let springs = binding.springy_models().zip(springs).collect();
            _ = self.springs.insert(entity, SpringState { springs, joints, stepped_at: self.time.now });
        }
    }
}

#[derive(SystemData)]
pub(super) struct RestoreDetail<'a> {
    slots: ReadStorage<'a, AvatarSlot>,
    far_mode: ReadExpect<'a, FarMode>,
    schedules: WriteStorage<'a, PoseSchedule>,
    regions: Regions<'a>,
}

impl RestoreDetail<'_> {
    pub(super) fn run(mut self, targets: &[Target<'_>]) {
        for &(entity, state) in targets {
            let (index, Detail { level, tier, tolerance, schedule }) = (entity.id() as usize, state.detail);
            let (slot, present) = (self.slots.as_slice()[index], self.regions.lod(entity).level);
            let may_be_far = self.far_mode.limit > 0.0 && slot.0 < MAX_FAR_AVATARS;
            if let Some(level) = level.filter(|&it| present.is_some_and(|own| own != it))
                && (level < FAR_LEVEL || may_be_far)
                && self.regions.avatars.vertices(slot, level) <= self.regions.room_for(slot)
            {
                self.regions.set_level(slot, entity, Some(level));
            }
            let lod = &mut self.regions.lods.as_mut_slice()[index];
            *lod = Lod { tier, tolerance, ..*lod };
            self.schedules.as_mut_slice()[index] = schedule;
            self.schedules.as_mut_slice()[index].is_lost = true;
        }
    }
}
