//! Steps 4 and 5.

use std::sync::Arc;

use rayon::prelude::*;
use specs::{System, WriteExpect};

use super::timed;
use crate::backend::{AvatarSlot, SkinJob};
use crate::stage::{BoneJob, CHUNK, Findings, Sight, Stage, gather, spread};

/// Step 4: starts the bone job on rayon and returns. The host's own work runs beside it.
#[derive(Clone, Copy, Debug, Default)]
pub struct StartAvatarMatricesCalculationSystem;

impl<'a> System<'a> for StartAvatarMatricesCalculationSystem {
    type SystemData = WriteExpect<'a, Stage>;

    fn run(&mut self, mut stage: Self::SystemData) {
        timed(&mut stage, tracing::info_span!("start_matrices"), |times| &mut times.start_matrices, Stage::start_job);
    }
}

/// Step 5: joins the bone job and steps the spring bones. The frame then has its one upload and its skinning jobs.
#[derive(Clone, Copy, Debug, Default)]
pub struct FinishAvatarMatricesCalculationSystem;

impl<'a> System<'a> for FinishAvatarMatricesCalculationSystem {
    type SystemData = WriteExpect<'a, Stage>;

    fn run(&mut self, mut stage: Self::SystemData) {
        timed(
            &mut stage,
            tracing::info_span!("finish_matrices"),
            |times| &mut times.finish_matrices,
            |stage| {
                let finished = stage.job.take().map(|job| job.finish(&stage.settings));
                (stage.frame.skin_jobs, stage.frame.joints, stage.reaches) = finished.unwrap_or_default();
                stage.step_swings();
            },
        );
    }
}

impl Stage {
    fn start_job(&mut self) {
        self.abandon_job();
        self.choose_swings();
        let Self { roster, findings, settings, frame, .. } = self;
        findings.resize_with(roster.sights.len().div_ceil(CHUNK), Findings::default);
        let (mut jobs, mut joints) = (std::mem::take(&mut frame.skin_jobs), std::mem::take(&mut frame.joints));
        let joint_count = settings.in_pool(|| {
            let runs = (roster.sights.par_chunks_mut(CHUNK), &mut *findings).into_par_iter().enumerate();
            runs.for_each(|(run, (sights, found))| list_jobs(run * CHUNK, sights, settings.skin_unseen, found));
            let (mut job_count, mut total) = (0, 0);
            for run in findings.iter_mut() {
                (run.first_job, run.first_joint) = (job_count, total);
                (job_count, total) = (job_count + run.jobs.len(), total + run.joints);
            }
            let placed =
                |run: &Findings, job: SkinJob| SkinJob { first_joint: run.first_joint + job.first_joint, ..job };
            gather(findings, &mut jobs, SkinJob::default(), |run| &run.jobs, placed);
            total
        });
        // Filling or copying the growth here would take milliseconds. Fresh zeroed pages cost this thread nothing.
        let joint_count = joint_count as usize;
        if joint_count > joints.capacity() {
            joints = bytemuck::zeroed_vec(joint_count + joint_count / 2);
        }
        // SAFETY: The frame's joints are only ever allocated just above, where their whole capacity is initialised,
        // and nothing but this line changes their length.
        unsafe { joints.set_len(joint_count) };
        let reaches = std::mem::take(&mut self.reaches);
        // SAFETY: Each job's joints start where those of the job before it end. `MAX_AVATARS` avatars of
        // `MAX_JOINTS` joints cannot overflow the sums.
        self.job = Some(unsafe { BoneJob::start(settings, Arc::clone(&roster.actors), jobs, joints, reaches) });
    }

    /// Gives up a frame that was begun and never finished. Its commands go out with the next.
    pub(super) fn abandon_job(&mut self) {
        if let Some(job) = self.job.take() {
            let (jobs, ..) = job.finish(&self.settings);
            jobs.iter().for_each(|job| self.roster.sights[job.avatar.0 as usize].is_stale = true);
        }
    }
}

fn list_jobs(first_slot: usize, sights: &mut [Sight], skin_unseen: bool, found: &mut Findings) {
    found.jobs.clear();
    found.joints = 0;
    for (slot, sight) in (first_slot as u32..).zip(sights) {
        if sight.is_dressed && (sight.may_be_seen || skin_unseen) && (sight.is_due || sight.is_stale) {
            let count = sight.joint_counts[sight.tier as usize];
            found.jobs.push(SkinJob::new(AvatarSlot(slot), sight.tier, found.joints, count));
            found.joints += u32::from(count);
            // Avatars that come into view together are spread over the frames that follow.
            sight.drift = if std::mem::take(&mut sight.is_stale) { spread(slot) } else { 0.0 };
        }
    }
}
