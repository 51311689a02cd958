//! Throng's own Vulkan backend as a subject.

use std::ops::Range;

use throng_core::backend::{BackendInfo, SkinnedVertex};
use throng_core::{Backend, BackendError, Frame, OutputPixel, Picture, Readback};
use throng_vulkan::{Headless, HeadlessOptions, TinyTriangles};

use crate::subject::{Candidate, Subject};

struct Watched {
    headless: Headless,
    messages_taken: usize,
}

impl Subject<'_> {
    /// The Vulkan backend, with these options for every case. It opens the device once, to see what it can do.
    ///
    /// A software device runs only if the options name it, so that a machine whose GPU is unusable cannot pass.
    ///
    /// The picture cases run again as `@hardware`, with neither the compute rasteriser nor compressed textures, and
    /// as `@compute`, with the compute rasteriser wherever it may be used, unless the device cannot run it.
    pub fn vulkan(options: &HeadlessOptions) -> Self {
        let opener = |change: fn(&mut HeadlessOptions)| {
            let mut options = options.clone();
            options.software_fallback = false;
            change(&mut options);
            move || Ok(Watched { headless: Headless::new(&options)?, messages_taken: 0 })
        };
        let hardware = opener(|options| {
            (options.tiny_triangles, options.block_compression) = (TinyTriangles::Hardware, false);
        });
        let validation = if options.validation { "on, with synchronisation checks" } else { "off" };
        let subject = Self::new(opener(|_| {})).with_variant("hardware", hardware);
        let subject = subject.with_note(format!("validation is {validation}"));
        let compute = opener(|options| options.tiny_triangles = TinyTriangles::Compute);
        if compute().is_ok_and(|watched| !watched.headless.has_compute_raster()) {
            return subject.with_note("the device has no 64-bit atomics, so the compute rasteriser is never used");
        }
        subject.with_variant("compute", compute)
    }
}

impl Candidate for Watched {
    fn take_messages(&mut self) -> Vec<String> {
        let messages = self.headless.validation_messages().split_off(self.messages_taken);
        self.messages_taken += messages.len();
        messages
    }

    fn holdings(&mut self) -> Result<Vec<(&'static str, u64)>, BackendError> {
        self.headless.wait()?;
        let stats = self.headless.stats();
        Ok(vec![
            ("tables in use", u64::from(!self.headless.tables().is_empty())),
            ("table bytes", stats.table_bytes),
            ("texture layers", stats.texture_layers.into()),
        ])
    }

    fn close(self: Box<Self>) -> Vec<String> {
        self.headless.close().split_off(self.messages_taken)
    }
}

impl Backend for Watched {
    fn execute(&mut self, frame: &Frame) -> Result<(), BackendError> {
        self.headless.execute(frame)
    }
}

impl Readback for Watched {
    fn info(&self) -> BackendInfo {
        self.headless.info()
    }

    fn read_vertices(&mut self, range: Range<u32>) -> Result<Vec<SkinnedVertex>, BackendError> {
        self.headless.read_vertices(range)
    }

    fn read_picture(&mut self, view: usize) -> Result<Picture, BackendError> {
        self.headless.read_picture(view)
    }

    fn read_outputs(&mut self, view: usize) -> Result<Vec<OutputPixel>, BackendError> {
        self.headless.read_outputs(view)
    }
}
