//! The device's mirror of what the commands have built.

mod gvb;
mod heap;
mod textures;

use std::sync::Arc;

use throng_core::backend::{Command, Tables};
use throng_core::{BackendError, Frame, JointMatrix};
use throng_gpu::Scene;

use self::gvb::Gvb;
use self::heap::HeapBuffer;
pub(crate) use self::textures::LAYOUT as TEXTURE_LAYOUT;
use self::textures::Textures;
use crate::gpu::{Arena, Buffer, Gpu, Kernel, Place, Recorder, Span};

/// The buffers and images of a [`Scene`]. It takes only commands that [`Tables`] have checked.
pub(crate) struct DeviceScene {
    gpu: Arc<Gpu>,
    pub(crate) contents: Scene,
    pub(crate) gvb: Gvb,
    pub(crate) textures: Textures,
    heap: HeapBuffer,
    kept_joints: Option<Buffer>,
}

impl DeviceScene {
    pub(crate) fn new(gpu: &Arc<Gpu>, recorder: &Recorder<'_>) -> Result<Self, BackendError> {
        Ok(Self {
            gpu: Arc::clone(gpu),
            contents: Scene::new(gpu.features.device_limits()),
            gvb: Gvb::new(gpu, 0)?,
            textures: Textures::new(gpu, recorder)?,
            heap: HeapBuffer::new(gpu)?,
            kept_joints: None,
        })
    }

    pub(crate) fn heap(&self) -> Span {
        self.heap.span()
    }

    /// The store of the [`History`](throng_gpu::History), while a view has motion.
    pub(crate) fn kept_joints(&self) -> Option<Span> {
        self.kept_joints.as_ref().map(Buffer::span)
    }

    pub(crate) fn apply(&mut self, recorder: &Recorder<'_>, command: &Command) -> Result<(), BackendError> {
        match command {
            Command::ResizeGvb(vertices) => self.gvb.resize(&self.gpu, recorder, *vertices),
            _ => self.contents.apply(command),
        }
    }

    /// Records the uploads of this frame's commands.
    pub(crate) fn flush(
        &mut self,
        recorder: &Recorder<'_>,
        staging: &mut Arena,
        (tables, frame): (&Tables, &Frame),
        scatter: Kernel,
    ) -> Result<(), BackendError> {
        self.contents.finish_commands(tables, frame)?;
        self.fit_kept_joints(recorder)?;
        self.heap.upload(self.contents.heap(), recorder, staging, scatter)?;
        self.textures.upload(self.contents.textures(), recorder, staging)?;
        self.contents.finish_uploads();
        self.textures.drop_unused(self.contents.textures());
        Ok(())
    }

    fn fit_kept_joints(&mut self, recorder: &Recorder<'_>) -> Result<(), BackendError> {
        let history = self.contents.history();
        let needed = u64::from(history.kept_joints()) * size_of::<JointMatrix>() as u64;
        if !history.is_on() {
            self.kept_joints = None;
        } else if self.kept_joints().is_none_or(|span| span.bytes < needed) {
            let bytes = (needed + needed / 2).min(self.gpu.features.largest_allocation).max(needed);
            let larger = Buffer::new(&self.gpu, "the poses of the frame before", bytes, Place::Device)?;
            self.kept_joints().into_iter().for_each(|old| recorder.copy(old, larger.span()));
            self.kept_joints = Some(larger);
        }
        Ok(())
    }
}
