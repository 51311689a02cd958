//! Starts and joins the bone job.

use rayon::prelude::*;
use specs::prelude::*;

use crate::animation::Animator;
use crate::backend::AvatarSlot;
use crate::loading::AssetServer;
use crate::resources::{CHUNK, CurrentSettings, GpuAvatars, NextFrame, PoseChunk, PoseJob, Sleepers, SlotMap, Threads};
use crate::state::{BoundingSphere, Culling, Lod, PoseSchedule, RigBinding};

/// Lists who needs a pose, and starts the job.
#[derive(SystemData)]
pub(super) struct SchedulePoses<'a> {
    slot_map: ReadExpect<'a, SlotMap>,
    slots: ReadStorage<'a, AvatarSlot>,
    cullings: ReadStorage<'a, Culling>,
    lods: ReadStorage<'a, Lod>,
    spheres: ReadStorage<'a, BoundingSphere>,
    animators: ReadStorage<'a, Animator>,
    bindings: ReadStorage<'a, RigBinding>,
    settings: ReadExpect<'a, CurrentSettings>,
    threads: ReadExpect<'a, Threads>,
    server: ReadExpect<'a, AssetServer>,
    sleepers: ReadExpect<'a, Sleepers>,
    schedules: WriteStorage<'a, PoseSchedule>,
    gpu_avatars: WriteExpect<'a, GpuAvatars>,
    job: WriteExpect<'a, PoseJob>,
    next: WriteExpect<'a, NextFrame>,
}

impl SchedulePoses<'_> {
    pub(super) fn run(mut self) {
        let schedules = self.schedules.as_mut_slice();
        for entity in self.gpu_avatars.disturbed.drain(..).filter_map(|slot| self.slot_map.entity(slot)) {
            schedules[entity.id() as usize].is_lost = true;
        }
        if self.next.is_reset {
            schedules.iter_mut().for_each(|schedule| schedule.is_lost = true);
        }
        let (slots, cullings, lods) = (self.slots.as_slice(), self.cullings.as_slice(), self.lods.as_slice());
        let (spheres, animators, bindings) =
            (self.spheres.as_slice(), self.animators.as_slice(), self.bindings.as_slice());
        let (skin_unseen, sleepers) = (self.settings.skin_unseen, &*self.sleepers);
        self.job.chunks.resize_with(schedules.len().div_ceil(CHUNK), PoseChunk::default);
        let chunks = (&mut self.job.chunks, schedules.par_chunks_mut(CHUNK)).into_par_iter().enumerate();
        self.threads.install(|| {
            chunks.for_each(|(chunk, (tasks, schedules))| {
                tasks.clear();
                // Listing them with no branch lets the processor fetch several avatars' clips at once.
                let (mut due, mut count) = ([0_u16; CHUNK], 0);
                for at in sleepers.asleep(chunk).others(schedules.len()) {
                    let (schedule, index) = (&schedules[at], chunk * CHUNK + at);
                    due[count] = at as u16;
                    let is_wanted = (cullings[index].may_be_seen | skin_unseen) & !lods[index].is_far();
                    count += usize::from((schedule.is_due | schedule.is_stale | schedule.is_lost) & is_wanted);
                }
                for &at in &due[..count] {
                    let (index, schedule) = (chunk * CHUNK + usize::from(at), &mut schedules[usize::from(at)]);
                    if let (Lod { level: Some(_), tier, .. }, Some(locomotion)) =
                        (lods[index], &bindings[index].locomotion)
                    {
                        let (slot, growth) = (slots[index], spheres[index].growth);
                        tasks.push((index as u32, slot), tier, &animators[index], &bindings[index], locomotion, growth);
                        schedule.note_pose();
                    }
                }
            });
        });
        self.job.start(self.server.pose_assets.snapshot(), &mut self.next.frame, &self.threads);
    }
}

#[derive(SystemData)]
pub(super) struct JoinPoses<'a> {
    threads: ReadExpect<'a, Threads>,
    job: WriteExpect<'a, PoseJob>,
    next: WriteExpect<'a, NextFrame>,
}

impl JoinPoses<'_> {
    pub(super) fn run(mut self) {
        self.job.finish(&mut self.next.frame, &self.threads);
    }
}

/// Gives up poses that were begun and never drawn, so that they are made again.
#[derive(SystemData)]
pub(super) struct AbandonPoses<'a> {
    threads: ReadExpect<'a, Threads>,
    job: WriteExpect<'a, PoseJob>,
    next: WriteExpect<'a, NextFrame>,
    schedules: WriteStorage<'a, PoseSchedule>,
}

impl AbandonPoses<'_> {
    pub(super) fn run(mut self) {
        self.job.finish(&mut self.next.frame, &self.threads);
        for chunk in &mut self.job.chunks {
            chunk.tasks().for_each(|(_, task)| self.schedules.as_mut_slice()[task.entity as usize].is_stale = true);
            chunk.clear();
        }
    }
}
