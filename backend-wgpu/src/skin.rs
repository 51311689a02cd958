//! Skinning: one upload and two dispatches, whatever the size of the crowd. Motion vectors double that.

use throng_core::backend::{SkinJob, Tables};
use throng_core::{BackendError, Frame, JointMatrix};
use throng_gpu::{GVB_PLANE_BYTES, PALETTES, SkinJobs, SkinTotals};
use throng_shaders::{spirv, wgsl};
use wgpu::BufferUsages as Usage;

use crate::buffer::Buffer;
use crate::gpu::Gpu;
use crate::kernel::Access::{Read, Write};
use crate::kernel::{self, Dispatch, Kernel};
use crate::scene::DeviceScene;
use crate::staging::Uploader;

pub(crate) struct SkinKernels {
    pub(crate) scatter: Kernel,
    expand: Kernel,
    /// For each of the [`PALETTES`], one without morphing and one with it.
    skin: [[Kernel; 2]; 2],
}

/// The buffers of a frame's skinning.
pub(crate) struct Skinner {
    present: Batch,
    /// The poses of the frame before. Its joints are the store of the [`History`](throng_gpu::History).
    earlier: Batch,
    pub(crate) previous_gvb: Buffer,
    /// The runs that keep this frame's joints.
    copies: Buffer,
}

struct Batch {
    packer: SkinJobs,
    joints: Buffer,
    jobs: Buffer,
    tasks: Buffer,
    vertices: u64,
}

impl SkinKernels {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let layout = kernel::layout(gpu, &[Read, Read, Read, Write, Write]);
        let translated = |morphs| Kernel::new(gpu, "skin", &layout, wgsl::skin(), [0, morphs]);
        let skin = match gpu.is_exact {
            true => PALETTES.map(|joints| [0, 1].map(|morphs| exact(gpu, &layout, [joints, morphs]))),
            // Its palette has one size.
            false => std::array::repeat([0, 1].map(translated)),
        };
        Self {
            scatter: Kernel::new(gpu, "scatter", &kernel::layout(gpu, &[Write, Read, Read]), wgsl::scatter(), [0; 2]),
            expand: Kernel::new(
                gpu,
                "expand skin jobs",
                &kernel::layout(gpu, &[Read, Write, Read]),
                wgsl::expand_skin(),
                [0; 2],
            ),
            skin,
        }
    }
}

fn exact(gpu: &Gpu, layout: &wgpu::BindGroupLayout, constants: [u32; 2]) -> Kernel {
    let spirv = Some(spirv::with_constants(&spirv::skin_with_bindings(), constants).into());
    let descriptor = wgpu::ShaderModuleDescriptorPassthrough { label: Some("skin"), spirv, ..Default::default() };
    // SAFETY: it is valid SPIR-V for Vulkan, and follows only places that `Tables` have checked. Its bindings are the
    // layout's and have no gaps, so wgpu does not number them anew.
    Kernel::from_module(gpu, "skin", layout, &unsafe { gpu.device.create_shader_module_passthrough(descriptor) })
}

impl Skinner {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let buffer = |name| Buffer::new(gpu, name, Usage::empty());
        let batch = |packer| Batch {
            packer,
            joints: buffer("joints"),
            jobs: buffer("skin jobs"),
            tasks: buffer("skin tasks"),
            vertices: 0,
        };
        Self {
            present: batch(SkinJobs::default()),
            earlier: batch(SkinJobs::of_history()),
            previous_gvb: buffer("the GVB of the frame before"),
            copies: buffer("the joints to keep"),
        }
    }

    pub(crate) fn vertices(&self) -> u64 {
        self.present.vertices + self.earlier.vertices
    }

    pub(crate) fn bytes(&self) -> u64 {
        let batches = [&self.present, &self.earlier].into_iter().flat_map(|it| [&it.joints, &it.jobs, &it.tasks]);
        batches.chain([&self.previous_gvb, &self.copies]).map(Buffer::bytes).sum()
    }

    /// Records the upload of the frame's joints and jobs, and returns the dispatches that follow.
    pub(crate) fn upload(
        &mut self,
        uploader: &mut Uploader<'_>,
        kernels: &SkinKernels,
        scene: &DeviceScene,
        (tables, frame): (&Tables, &Frame),
    ) -> Result<Vec<Dispatch>, BackendError> {
        let (gpu, history, mut dispatches) = (uploader.gpu, scene.contents.history(), Vec::new());
        uploader.copy(&mut self.present.joints, &frame.joints)?;
        // First, because it writes its tangents where the present ones go, and reads the joints that these replace.
        if history.is_on() {
            let (kept, needed) =
                (&mut self.earlier.joints, u64::from(history.kept_joints()) * size_of::<JointMatrix>() as u64);
            if kept.bytes() < needed {
                kept.resize(gpu, uploader.encoder, (needed + needed / 2).min(gpu.largest_buffer()).max(needed))?;
            }
            self.previous_gvb.fit(gpu, u64::from(tables.gvb_vertices()) * GVB_PLANE_BYTES[0])?;
            dispatches.extend(self.earlier.upload(uploader, kernels, scene, history.jobs(), &self.previous_gvb)?);
            let count = history.copies().len();
            uploader.write(&mut self.copies, count, |runs| history.write_copies(runs))?;
            let buffers = [&self.earlier.joints, &self.present.joints, &self.copies];
            dispatches.push(kernels.scatter.with(uploader, buffers, count as u32, count as u32)?);
        } else {
            self.earlier.vertices = 0;
            self.earlier.joints.fit(gpu, 0).and(self.previous_gvb.fit(gpu, 0))?;
        }
        dispatches.extend(self.present.upload(uploader, kernels, scene, &frame.skin_jobs, &scene.gvb[0])?);
        Ok(dispatches)
    }
}

impl Batch {
    fn upload(
        &mut self,
        uploader: &mut Uploader<'_>,
        kernels: &SkinKernels,
        scene: &DeviceScene,
        jobs: &[SkinJob],
        gvb: &Buffer,
    ) -> Result<[Dispatch; 2], BackendError> {
        let totals = self.packer.count(&scene.contents, jobs);
        // That they fit in a buffer proves that the tasks' numbers fit 32 bits.
        self.tasks.fit(uploader.gpu, totals.task_bytes())?;
        uploader.write(&mut self.jobs, jobs.len(), |records| self.packer.write(&scene.contents, jobs, records))?;
        self.vertices = totals.vertices;
        let (count, tasks, skin) =
            (jobs.len() as u32, totals.tasks as u32, &kernels.skin[totals.palette()][usize::from(totals.has_morphs)]);
        Ok([
            kernels.expand.with(
                uploader,
                [&self.jobs, &self.tasks, &scene.heap],
                count,
                SkinTotals::expand_groups(count),
            )?,
            skin.with(uploader, [&self.joints, &self.tasks, &scene.heap, gvb, &scene.gvb[1]], tasks, tasks)?,
        ])
    }
}
