//! Poses the frame's avatars on rayon while the host works.
//!
//! Workers claim batches of avatars from a counter and never wait for one another. Whoever finishes the job claims
//! batches too, so it ends even when the pool is busy, or is the very thread that finishes it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicPtr, AtomicU32, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use super::posing::{Actor, with_scratch};
use crate::backend::SkinJob;
use crate::base::JointMatrix;
use crate::settings::Settings;

const BATCH: usize = 32;

/// A running job.
pub(crate) struct BoneJob(Arc<Shared>);

/// For each job, the [`Actor::reach`] of its pose.
#[derive(Default)]
pub(crate) struct Reaches(Vec<AtomicU32>);

impl Reaches {
    pub(crate) fn get(&self, job: usize) -> f32 {
        f32::from_bits(self.0[job].load(Ordering::Relaxed))
    }
}

struct Shared {
    /// Workers hold the read lock while they work. One that starts after the finish finds nothing.
    work: RwLock<Option<Work>>,
    /// From a host's pose modifier, to be raised again on the host's thread.
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

struct Work {
    actors: Arc<Vec<Option<Actor>>>,
    jobs: Vec<SkinJob>,
    reaches: Reaches,
    next_batch: AtomicUsize,
    /// Owns the memory behind `output`, and is not read or written until the work is taken back.
    joints: Vec<JointMatrix>,
    joint_count: usize,
    output: AtomicPtr<JointMatrix>,
}

impl BoneJob {
    /// # Safety
    /// No two jobs' joint ranges may overlap.
    pub(crate) unsafe fn start(
        settings: &Settings,
        actors: Arc<Vec<Option<Actor>>>,
        jobs: Vec<SkinJob>,
        mut joints: Vec<JointMatrix>,
        mut reaches: Reaches,
    ) -> Self {
        let workers = jobs.len().div_ceil(BATCH).min(settings.other_threads());
        reaches.0.resize_with(jobs.len(), AtomicU32::default);
        let (joint_count, output) = (joints.len(), AtomicPtr::new(joints.as_mut_ptr()));
        let work = Work { actors, jobs, reaches, next_batch: AtomicUsize::new(0), joints, joint_count, output };
        let shared = Arc::new(Shared { work: RwLock::new(Some(work)), panic: Mutex::new(None) });
        for _ in 0..workers {
            let shared = Arc::clone(&shared);
            settings.spawn(move || shared.help());
        }
        Self(shared)
    }

    /// Returns the jobs, their joints and their reaches.
    pub(crate) fn finish(self, settings: &Settings) -> (Vec<SkinJob>, Vec<JointMatrix>, Reaches) {
        settings.in_pool(|| self.0.help());
        let work = self.0.work.write().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(panic) = self.0.panic.lock().unwrap_or_else(PoisonError::into_inner).take() {
            resume_unwind(panic);
        }
        work.map(|work| (work.jobs, work.joints, work.reaches)).unwrap_or_default()
    }
}

impl Shared {
    fn help(&self) {
        // A writer means that every batch is claimed. Queueing behind it could deadlock a modifier that uses rayon.
        let Ok(guard) = self.work.try_read() else { return };
        let Some(work) = &*guard else { return };
        let _span = tracing::trace_span!("bone_job").entered();
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work.run())) {
            *self.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic);
        }
    }
}

impl Work {
    fn run(&self) {
        let output = self.output.load(Ordering::Relaxed);
        let claim = || {
            let first = self.next_batch.fetch_add(1, Ordering::Relaxed) * BATCH;
            (first < self.jobs.len()).then(|| self.jobs[first..].iter().zip(&self.reaches.0[first..]).take(BATCH))
        };
        with_scratch(|scratch| {
            for (job, reach) in std::iter::from_fn(claim).flatten() {
                let range = job.joint_range();
                assert!(range.end <= self.joint_count);
                // SAFETY: The range is inside `self.joints`, which lives and is left alone while the read lock is
                // held. The counter gives each job to one worker, and `start` requires that ranges do not overlap.
                let joints = unsafe { std::slice::from_raw_parts_mut(output.add(range.start), range.len()) };
                if let Some(actor) = &self.actors[job.avatar.0 as usize] {
                    actor.pose(scratch, job.tier, joints);
                    reach.store(actor.reach(job.tier, joints).to_bits(), Ordering::Relaxed);
                }
            }
        });
    }
}
