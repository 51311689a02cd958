//! Skinning: one upload and two dispatches, whatever the size of the crowd. Motion vectors double that.

use ash::vk;
use throng_core::backend::{SkinJob, Tables};
use throng_core::{BackendError, Frame};
use throng_gpu::{GVB_PLANE_BYTES, PALETTES, Quad, SkinJobs, SkinTotals};
use throng_shaders::spirv;

use crate::gpu::{Arena, Gpu, Kernel, Recorder, Span};
use crate::scene::DeviceScene;

pub(crate) struct Skinner {
    expand: Kernel,
    /// For each of the [`PALETTES`], one without morphing and one with it.
    skin: [[Kernel; 2]; 2],
    jobs: SkinJobs,
    earlier_jobs: SkinJobs,
}

/// A frame's skinning, once its inputs are on their way to the device.
pub(crate) struct SkinWork {
    present: Batch,
    earlier: Option<Earlier>,
}

/// The poses of the frame before, for motion vectors.
struct Earlier {
    batch: Batch,
    gvb: Span,
    /// The runs that keep this frame's joints.
    copies: Span,
}

struct Batch {
    /// The address of the positions that it writes.
    gvb: u64,
    jobs: Span,
    job_count: u32,
    joints: Span,
    tasks: Span,
    totals: SkinTotals,
}

impl SkinWork {
    pub(crate) fn vertices(&self) -> u64 {
        self.present.totals.vertices + self.earlier.as_ref().map_or(0, |earlier| earlier.batch.totals.vertices)
    }

    pub(crate) fn previous_gvb(&self) -> Span {
        self.earlier.as_ref().map_or(Span::default(), |earlier| earlier.gvb)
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
            earlier_jobs: SkinJobs::of_history(),
        })
    }

    /// Records the upload of the frame's joints and jobs.
    pub(crate) fn upload(
        &mut self,
        recorder: &Recorder<'_>,
        (staging, scratch): (&mut Arena, &mut Arena),
        scene: &DeviceScene,
        (tables, frame): (&Tables, &Frame),
    ) -> Result<SkinWork, BackendError> {
        let (joints, history) = (scratch.receive(recorder, staging.copy(&frame.joints)?)?, scene.contents.history());
        let mut batch = |packer: &mut SkinJobs, jobs: &[SkinJob], joints: Span, gvb: u64| {
            let totals = packer.count(&scene.contents, jobs);
            // Taken first: that they fit in a buffer proves that the tasks' numbers fit 32 bits.
            let tasks = scratch.take(totals.task_bytes())?;
            let staged = staging.write(jobs.len(), |records| packer.write(&scene.contents, jobs, records))?;
            let (jobs, job_count) = (scratch.receive(recorder, staged)?, jobs.len() as u32);
            Ok::<_, BackendError>(Batch { jobs, job_count, joints, tasks, totals, gvb })
        };
        let present = batch(&mut self.jobs, &frame.skin_jobs, joints, scene.gvb.addresses()[0])?;
        let Some(kept) = scene.kept_joints() else { return Ok(SkinWork { present, earlier: None }) };
        let batch = batch(&mut self.earlier_jobs, history.jobs(), kept, 0)?;
        let gvb = scratch.take(u64::from(tables.gvb_vertices()) * GVB_PLANE_BYTES[0])?;
        let copies = staging.write(history.copies().len(), |runs| history.write_copies(runs))?;
        let (batch, copies) = (Batch { gvb: gvb.address, ..batch }, scratch.receive(recorder, copies)?);
        Ok(SkinWork { present, earlier: Some(Earlier { batch, gvb, copies }) })
    }

    /// Records the dispatches. The uploads have been waited for.
    pub(crate) fn dispatch(&self, recorder: &Recorder<'_>, scene: &DeviceScene, work: &SkinWork, scatter: Kernel) {
        // First, because it writes its tangents where the present ones go, and reads the joints that these replace.
        if let Some(Earlier { batch, copies, .. }) = &work.earlier {
            self.run(recorder, scene, batch);
            recorder.barrier();
            let count = copies.bytes / size_of::<Quad>() as u64;
            let arguments = [batch.joints.address, work.present.joints.address, copies.address, count];
            // SAFETY: each run reads a job's joints, and writes a range that the store has grown to hold.
            unsafe { recorder.dispatch(scatter, &arguments, count as u32) };
        }
        self.run(recorder, scene, &work.present);
    }

    fn run(&self, recorder: &Recorder<'_>, scene: &DeviceScene, batch: &Batch) {
        let Batch { jobs, job_count, joints, tasks, totals, gvb } = *batch;
        let (heap, [_, gvb_tangents]) = (scene.heap().address, scene.gvb.addresses());
        let skin = self.skin[totals.palette()][usize::from(totals.has_morphs)];
        // SAFETY: the tables checked each job's joints and each part's region; `tasks` and the palette were sized by
        // the summaries of the records that the kernels read.
        unsafe {
            let groups = SkinTotals::expand_groups(job_count);
            recorder.dispatch(self.expand, &[heap, jobs.address, tasks.address, job_count.into()], groups);
            recorder.barrier();
            let arguments = [heap, joints.address, tasks.address, gvb, gvb_tangents, totals.tasks];
            recorder.dispatch(skin, &arguments, totals.tasks as u32);
        }
    }
}
