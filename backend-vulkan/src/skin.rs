//! Skinning: one upload and two dispatches, whatever the size of the crowd.

use ash::vk;
use throng_core::{BackendError, Frame};
use throng_gpu::{PALETTES, Quad, SkinJobs, SkinTotals};
use throng_shaders::spirv;

use crate::gpu::{Arena, Gpu, Kernel, Recorder, Span};
use crate::scene::DeviceScene;

/// `expand_skin.comp` gives 16 of a group's 128 threads to each job.
const JOBS_PER_GROUP: u32 = 8;

pub(crate) struct Skinner {
    expand: Kernel,
    /// For each of the [`PALETTES`], one without morphing and one with it.
    skin: [[Kernel; 2]; 2],
    jobs: SkinJobs,
}

/// A frame's skinning, once its inputs are on their way to the device.
pub(crate) struct SkinWork {
    jobs: Span,
    job_count: u32,
    joints: Span,
    tasks: Span,
    totals: SkinTotals,
}

impl SkinWork {
    pub(crate) fn vertices(&self) -> u64 {
        self.totals.vertices
    }
}

impl Skinner {
    pub(crate) fn new(gpu: &Gpu, layout: vk::PipelineLayout) -> Result<Self, BackendError> {
        let words = if gpu.features.float_controls { spirv::skin_with_float_controls() } else { spirv::skin() };
        let kernel = |name, palette: usize, morphs| gpu.kernel(name, &words, layout, [PALETTES[palette], morphs]);
        Ok(Self {
            expand: gpu.kernel("expand skin jobs", &spirv::expand_skin(), layout, [0; 2])?,
            skin: [
                [kernel("skin", 0, 0)?, kernel("morph and skin", 0, 1)?],
                [kernel("skin many joints", 1, 0)?, kernel("morph and skin many joints", 1, 1)?],
            ],
            jobs: SkinJobs::default(),
        })
    }

    /// Records the upload of the frame's joints and jobs.
    pub(crate) fn upload(
        &mut self,
        recorder: &Recorder<'_>,
        (staging, scratch): (&mut Arena, &mut Arena),
        scene: &DeviceScene,
        frame: &Frame,
    ) -> Result<SkinWork, BackendError> {
        let (scene, jobs) = (&scene.contents, &frame.skin_jobs);
        let totals = self.jobs.count(scene, jobs);
        // Taken first: that they fit in a buffer proves that the tasks' numbers fit 32 bits.
        let tasks = scratch.take(totals.task_bytes())?;
        let jobs = staging.write(jobs.len(), |records: &mut [Quad]| self.jobs.write(scene, jobs, records))?;
        let (jobs, joints) =
            (scratch.receive(recorder, jobs)?, scratch.receive(recorder, staging.copy(&frame.joints)?)?);
        Ok(SkinWork { jobs, job_count: frame.skin_jobs.len() as u32, joints, tasks, totals })
    }

    /// Records the dispatches. The uploads have been waited for.
    pub(crate) fn dispatch(&self, recorder: &Recorder<'_>, scene: &DeviceScene, work: &SkinWork) {
        let SkinWork { jobs, job_count, joints, tasks, totals } = *work;
        let (heap, [gvb, gvb_tangents]) = (scene.heap().address, scene.gvb.addresses());
        let skin = self.skin[totals.palette()][usize::from(totals.has_morphs)];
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
