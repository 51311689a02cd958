//! Skinning: one upload and two dispatches, whatever the size of the crowd.

use ash::vk;
use rayon::prelude::*;
use throng_core::backend::SkinJob;
use throng_core::{BackendError, Frame, MAX_JOINTS};
use throng_shaders::spirv;

use crate::gpu::{Arena, Gpu, Kernel, Recorder, Span};
use crate::scene::{Quad, Scene};

/// Enough for the standard skeleton. A small palette lets more workgroups run at once.
const SMALL_PALETTE: u16 = 64;

/// `expand_skin.comp` gives 16 of a group's 128 threads to each job.
const JOBS_PER_GROUP: u32 = 8;

const JOBS_PER_THREAD: usize = 4096;

pub(crate) struct Skinner {
    expand: Kernel,
    /// With the small palette, and with room for every joint.
    skin: [Kernel; 2],
    /// The totals before each thread's share of the jobs.
    shares: Vec<Totals>,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    tasks: u64,
    vertices: u64,
    most_joints: u16,
}

/// A frame's skinning, once its inputs are on their way to the device.
pub(crate) struct SkinWork {
    jobs: Span,
    job_count: u32,
    joints: Span,
    tasks: Span,
    totals: Totals,
}

impl SkinWork {
    pub(crate) fn vertices(&self) -> u64 {
        self.totals.vertices
    }
}

impl Totals {
    fn and(self, other: Self) -> Self {
        Self {
            tasks: self.tasks + other.tasks,
            vertices: self.vertices + other.vertices,
            most_joints: self.most_joints.max(other.most_joints),
        }
    }
}

impl Skinner {
    pub(crate) fn new(gpu: &Gpu, layout: vk::PipelineLayout) -> Result<Self, BackendError> {
        let words = if gpu.features.float_controls { spirv::skin_with_float_controls() } else { spirv::skin() };
        Ok(Self {
            expand: gpu.kernel("expand skin jobs", &spirv::expand_skin(), layout, [0; 2])?,
            skin: [
                gpu.kernel("skin", &words, layout, [SMALL_PALETTE.into(), 0])?,
                gpu.kernel("skin many joints", &words, layout, [MAX_JOINTS as u32, 0])?,
            ],
            shares: Vec::new(),
        })
    }

    /// Records the upload of the frame's joints and jobs.
    pub(crate) fn upload(
        &mut self,
        recorder: &Recorder<'_>,
        (staging, scratch): (&mut Arena, &mut Arena),
        scene: &Scene,
        frame: &Frame,
    ) -> Result<SkinWork, BackendError> {
        let totals_of = |job: &SkinJob| {
            let summary = scene.summary(job.avatar);
            Totals { tasks: summary.tasks.into(), vertices: summary.vertices.into(), most_joints: summary.joints }
        };
        let shares = || frame.skin_jobs.par_chunks(JOBS_PER_THREAD);
        shares()
            .map(|jobs| jobs.iter().map(totals_of).fold(Totals::default(), Totals::and))
            .collect_into_vec(&mut self.shares);
        let totals = self
            .shares
            .iter_mut()
            .fold(Totals::default(), |before, share| before.and(std::mem::replace(share, before)));

        // Taken first: that they fit in a buffer proves that the tasks' numbers fit 32 bits.
        let tasks = scratch.take(totals.tasks.saturating_mul(2 * size_of::<Quad>() as u64))?;
        let jobs = staging.write(frame.skin_jobs.len(), |records: &mut [Quad]| {
            records.par_chunks_mut(JOBS_PER_THREAD).zip(shares()).zip(&self.shares).for_each(
                |((records, jobs), before)| {
                    let mut first_task = before.tasks as u32;
                    for (record, job) in records.iter_mut().zip(jobs) {
                        let summary = scene.summary(job.avatar);
                        *record = [summary.place, job.first_joint, first_task, job.tier as u32];
                        first_task += summary.tasks;
                    }
                },
            );
        })?;
        let (jobs, joints) =
            (scratch.receive(recorder, jobs)?, scratch.receive(recorder, staging.copy(&frame.joints)?)?);
        Ok(SkinWork { jobs, job_count: frame.skin_jobs.len() as u32, joints, tasks, totals })
    }

    /// Records the dispatches. The uploads have been waited for.
    pub(crate) fn dispatch(&self, recorder: &Recorder<'_>, scene: &Scene, work: &SkinWork) {
        let SkinWork { jobs, job_count, joints, tasks, totals } = *work;
        let (heap, [gvb, gvb_tangents]) = (scene.heap().address, scene.gvb.addresses());
        let skin = self.skin[usize::from(totals.most_joints > SMALL_PALETTE)];
        // SAFETY: the tables checked each job's joints and each part's region; `tasks` and the palette were sized by
        // the summaries of the records that the kernels read.
        unsafe {
            let groups = job_count.div_ceil(JOBS_PER_GROUP);
            recorder.dispatch(self.expand, &[heap, jobs.address, tasks.address, job_count.into()], groups);
            recorder.barrier();
            let arguments = [heap, joints.address, tasks.address, gvb, gvb_tangents, totals.tasks];
            recorder.dispatch(skin, &arguments, totals.tasks as u32);
        }
    }
}
