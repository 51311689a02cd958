//! The device's mirror of what the commands have built.

mod gvb;
mod heap;
mod textures;

use std::sync::Arc;

use throng_core::BackendError;
use throng_core::backend::{Command, Tables};
use throng_gpu::Scene;

use self::gvb::Gvb;
use self::heap::HeapBuffer;
pub(crate) use self::textures::LAYOUT as TEXTURE_LAYOUT;
use self::textures::Textures;
use crate::gpu::{Arena, Gpu, Kernel, Recorder, Span};
use crate::stats::VulkanStats;

/// The buffers and images of a [`Scene`]. It takes only commands that [`Tables`] have checked.
pub(crate) struct DeviceScene {
    gpu: Arc<Gpu>,
    pub(crate) contents: Scene,
    pub(crate) gvb: Gvb,
    pub(crate) textures: Textures,
    heap: HeapBuffer,
}

impl DeviceScene {
    pub(crate) fn new(gpu: &Arc<Gpu>, recorder: &Recorder<'_>) -> Result<Self, BackendError> {
        Ok(Self {
            gpu: Arc::clone(gpu),
            contents: Scene::new(gpu.features.device_limits()),
            gvb: Gvb::new(gpu, 0)?,
            textures: Textures::new(gpu, recorder)?,
            heap: HeapBuffer::new(gpu)?,
        })
    }

    pub(crate) fn heap(&self) -> Span {
        self.heap.span()
    }

    /// `VARIANT` of `variant.glsl`.
    pub(crate) fn variant(&self) -> u32 {
        self.textures.readable_arrays() | u32::from(self.contents.has_extras()) << 8
    }

    pub(crate) fn report(&self, stats: &mut VulkanStats) {
        let arrays = self.contents.textures();
        stats.table_bytes = self.contents.heap().used_bytes();
        stats.texture_arrays = arrays.shapes().iter().flatten().count() as u32;
        stats.texture_layers = arrays.used_layers();
        stats.reduced_textures = self.contents.reduced_textures();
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
        tables: &Tables,
        scatter: Kernel,
    ) -> Result<(), BackendError> {
        self.contents.finish_commands(tables)?;
        self.heap.upload(self.contents.heap(), recorder, staging, scatter)?;
        self.textures.upload(self.contents.textures(), recorder, staging)?;
        self.contents.finish_uploads();
        self.textures.drop_unused(self.contents.textures());
        Ok(())
    }
}
