//! The device's mirror of what the commands have built.

use throng_core::backend::{Command, Tables};
use throng_core::{BackendError, Frame};
use throng_gpu::{GVB_PLANE_BYTES, Scene};
use wgpu::BufferUsages as Usage;

use crate::buffer::Buffer;
use crate::gpu::Gpu;
use crate::kernel::{Dispatch, Kernel};
use crate::staging::Uploader;
use crate::textures::Textures;

/// The buffers and textures of a [`Scene`]. It takes only commands that [`Tables`] have checked.
pub(crate) struct DeviceScene {
    pub(crate) contents: Scene,
    pub(crate) heap: Buffer,
    /// Positions with normals, and tangents.
    pub(crate) gvb: [Buffer; 2],
    pub(crate) textures: Textures,
    /// What this frame writes to the heap, and where.
    writes: [Buffer; 2],
}

impl DeviceScene {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, BackendError> {
        let buffer = |name| Buffer::new(gpu, name, Usage::empty());
        Ok(Self {
            contents: Scene::new(gpu.device_limits()),
            heap: Buffer::new(gpu, "meshes and tables", Usage::INDEX),
            gvb: ["the GVB", "the GVB's tangents"].map(buffer),
            textures: Textures::new(gpu)?,
            writes: ["new meshes and tables", "their places"].map(buffer),
        })
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.gvb.iter().chain(&self.writes).chain([&self.heap]).map(Buffer::bytes).sum::<u64>() + self.textures.bytes()
    }

    pub(crate) fn apply(&mut self, uploader: &mut Uploader<'_>, command: &Command) -> Result<(), BackendError> {
        let Command::ResizeGvb(vertices) = *command else { return self.contents.apply(command) };
        let mut planes = self.gvb.iter_mut().zip(GVB_PLANE_BYTES);
        planes.try_for_each(|(plane, bytes)| plane.resize(uploader.gpu, uploader.encoder, bytes * u64::from(vertices)))
    }

    /// Records the uploads of this frame's commands, and returns the dispatch that ends them.
    pub(crate) fn flush(
        &mut self,
        uploader: &mut Uploader<'_>,
        (tables, frame): (&Tables, &Frame),
        scatter: &Kernel,
    ) -> Result<Option<Dispatch>, BackendError> {
        self.contents.finish_commands(tables, frame)?;
        let (heap, [quads, runs]) = (self.contents.heap(), &mut self.writes);
        if let Some(bytes) = heap.grown_bytes(self.heap.bytes()) {
            self.heap.resize(uploader.gpu, uploader.encoder, bytes)?;
        }
        let count = heap.run_count();
        uploader.write(quads, heap.staged_quads(), |quads| heap.stage(quads))?;
        uploader.write(runs, count, |runs| heap.write_runs(runs))?;
        let writes = (count > 0).then(|| scatter.with(uploader, [&self.heap, quads, runs], count as u32, count as u32));
        self.textures.upload(uploader, self.contents.textures())?;
        self.contents.finish_uploads();
        self.textures.drop_unused(self.contents.textures());
        writes.transpose()
    }
}
