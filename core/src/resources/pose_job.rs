//! Poses the frame's avatars on rayon while the host works.
//!
//! Workers claim batches of tasks from a counter and never wait for one another. Whoever finishes the job claims
//! batches too, so it ends even when the pool is busy, or is the very thread that finishes it.

use std::any::Any;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicPtr, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use super::threads::{CHUNK, Threads, gather};
use crate::animation::{Animator, IndexedLayer, Locomotion, PoseTables, Stance};
use crate::backend::{AvatarSlot, Frame, SkinJob};
use crate::base::{JointMatrix, JointTier, MAX_AVATAR_JOINTS};
use crate::state::{PoseExtras, PoseInput, RigBinding};

const BATCH: usize = 32;

/// One pose to make. It borrows nothing from the world, so the host's systems may run beside it.
pub(crate) struct PoseTask {
    /// The index of the avatar's entity.
    pub(crate) entity: u32,
    /// Its joints are counted from the chunk's first.
    job: SkinJob,
    rig: u32,
    /// Of the chunk's layers.
    layers: Range<u16>,
    stance: Stance,
    prop_time: f32,
    growth: f32,
    overhang: f32,
    extras: Option<Arc<PoseExtras>>,
    /// The result: the bits of [`PoseInput::reach`].
    reach: AtomicU32,
}

impl PoseTask {
    pub(crate) fn reach(&self) -> f32 {
        f32::from_bits(self.reach.load(Relaxed))
    }
}

/// The tasks of one chunk of entities, in their order. Aligned so that threads do not share cache lines.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct PoseChunk {
    tasks: Vec<PoseTask>,
    layers: Vec<IndexedLayer>,
    joints: u32,
    /// The jobs and joints of all earlier chunks.
    first_job: usize,
    first_joint: u32,
}

impl PoseChunk {
    #[inline]
    pub(crate) fn push(
        &mut self,
        (entity, slot): (u32, AvatarSlot),
        tier: JointTier,
        animator: &Animator,
        binding: &RigBinding,
        locomotion: &Locomotion,
        growth: f32,
    ) {
        let (first_layer, joints) = (self.layers.len() as u16, binding.joint_counts[tier as usize]);
        let stance = animator.index_layers(locomotion, &mut self.layers);
        self.tasks.push(PoseTask {
            entity,
            job: SkinJob::new(slot, tier, self.joints, joints),
            rig: locomotion.rig().index(),
            layers: first_layer..self.layers.len() as u16,
            stance,
            prop_time: if binding.extras.is_some() { animator.prop_time() } else { 0.0 },
            growth,
            overhang: binding.overhang,
            extras: binding.extras.clone(),
            reach: AtomicU32::default(),
        });
        self.joints += u32::from(joints);
    }

    /// Each task, with the place of its job in the frame.
    pub(crate) fn tasks(&self) -> impl Iterator<Item = (usize, &PoseTask)> {
        (self.first_job..).zip(&self.tasks)
    }

    pub(crate) fn clear(&mut self) {
        self.tasks.clear();
        self.layers.clear();
        self.joints = 0;
    }

    fn job(&self, task: &PoseTask) -> SkinJob {
        SkinJob { first_joint: self.first_joint + task.job.first_joint, ..task.job }
    }
}

/// This frame's poses.
#[derive(Default)]
pub(crate) struct PoseJob {
    /// Empty while the job runs.
    pub(crate) chunks: Vec<PoseChunk>,
    /// The chunk and the first task of each batch.
    batches: Vec<(usize, usize)>,
    running: Option<Arc<Shared>>,
}

struct Shared {
    /// Workers hold the read lock while they work. One that starts after the finish finds nothing.
    work: RwLock<Option<Work>>,
    /// From a host's pose modifier, to be raised again on the host's thread.
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

struct Work {
    tables: Arc<PoseTables>,
    chunks: Vec<PoseChunk>,
    batches: Vec<(usize, usize)>,
    next_batch: AtomicUsize,
    /// Owns the memory behind `output`, and is not read or written until the work is taken back.
    joints: Vec<JointMatrix>,
    joint_count: usize,
    output: AtomicPtr<JointMatrix>,
}

impl PoseJob {
    /// Lists the frame's skinning jobs, and starts on their joints.
    pub(crate) fn start(&mut self, tables: Arc<PoseTables>, frame: &mut Frame, threads: &Threads) {
        let (mut chunks, mut batches) = (std::mem::take(&mut self.chunks), std::mem::take(&mut self.batches));
        let (mut job_count, mut joint_count) = (0, 0);
        batches.clear();
        for (index, chunk) in chunks.iter_mut().enumerate() {
            (chunk.first_job, chunk.first_joint) = (job_count, joint_count);
            (job_count, joint_count) = (job_count + chunk.tasks.len(), chunk.joints.strict_add(joint_count));
            batches.extend((0..chunk.tasks.len()).step_by(BATCH).map(|first| (index, first)));
        }
        let jobs = &mut frame.skin_jobs;
        threads.install(|| gather(&chunks, jobs, SkinJob::default(), |chunk| &chunk.tasks, PoseChunk::job));

        let (mut joints, joint_count) = (std::mem::take(&mut frame.joints), joint_count as usize);
        // Copying the old joints would take milliseconds. Fresh zeroed pages cost this thread nothing.
        if joint_count > joints.capacity() {
            joints = bytemuck::zeroed_vec(joint_count + joint_count / 2 + MAX_AVATAR_JOINTS);
        }
        joints.resize(joint_count, JointMatrix::IDENTITY);

        let (workers, output) = (job_count.div_ceil(BATCH).min(threads.others()), AtomicPtr::new(joints.as_mut_ptr()));
        let work = Work { tables, chunks, batches, next_batch: AtomicUsize::new(0), joints, joint_count, output };
        let shared = self.running.insert(Arc::new(Shared { work: RwLock::new(Some(work)), panic: Mutex::new(None) }));
        for _ in 0..workers {
            let shared = Arc::clone(shared);
            threads.spawn(move || shared.help());
        }
    }

    /// Helps with what is left, and gives the frame its joints.
    pub(crate) fn finish(&mut self, frame: &mut Frame, threads: &Threads) {
        let Some(shared) = self.running.take() else { return };
        threads.install(|| shared.help());
        if let Some(work) = shared.work.write().unwrap_or_else(PoisonError::into_inner).take() {
            (self.chunks, self.batches, frame.joints) = (work.chunks, work.batches, work.joints);
        }
        if let Some(panic) = shared.panic.lock().unwrap_or_else(PoisonError::into_inner).take() {
            resume_unwind(panic);
        }
    }

    /// The finished job of the avatar with this entity index, if it has one.
    pub(crate) fn job_of(&self, entity: u32) -> Option<SkinJob> {
        let chunk = self.chunks.get(entity as usize / CHUNK)?;
        Some(chunk.job(&chunk.tasks[chunk.tasks.binary_search_by_key(&entity, |task| task.entity).ok()?]))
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
        let output = self.output.load(Relaxed);
        PoseInput::with_scratch(|scratch| {
            while let Some(&(chunk, first)) = self.batches.get(self.next_batch.fetch_add(1, Relaxed)) {
                let chunk = &self.chunks[chunk];
                for task in chunk.tasks[first..].iter().take(BATCH) {
                    let range = chunk.job(task).joint_range();
                    assert!(range.end <= self.joint_count);
                    // SAFETY: The range is inside `self.joints`, which lives and is left alone while the read lock is
                    // held. The counter gives each task to one worker, and each task's joints start where those of
                    // the task before it end.
                    let joints = unsafe { std::slice::from_raw_parts_mut(output.add(range.start), range.len()) };
                    let input = PoseInput {
                        rig: self.tables.rig(task.rig),
                        layers: self
                            .tables
                            .layers(&chunk.layers[task.layers.start.into()..task.layers.end.into()], task.stance),
                        extras: task.extras.as_deref(),
                        prop_time: task.prop_time,
                        tier: task.job.tier,
                    };
                    input.pose(scratch, joints);
                    task.reach.store(input.reach(joints, task.growth, task.overhang).to_bits(), Relaxed);
                }
            }
        });
    }
}
