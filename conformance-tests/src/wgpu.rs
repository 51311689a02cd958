//! Throng's own wgpu backend as a subject.

use throng_core::{Backend, BackendError};
use throng_wgpu::{Headless, HeadlessOptions, TinyTriangles};

use crate::cases::OFFSETS;
use crate::subject::{Candidate, Subject};

impl Subject<'_> {
    /// The wgpu backend, with these options for every case. It opens the device once, to see what it can do.
    ///
    /// A software device runs only if the options name it. The picture cases run again as `@webgpu`, within WebGPU's
    /// default limits and features, and as `@compute`, unless the device cannot run the compute rasteriser.
    pub fn wgpu(options: &HeadlessOptions) -> Self {
        let opener = |change: fn(&mut HeadlessOptions)| {
            let mut options = options.clone();
            options.software_fallback = false;
            change(&mut options);
            move || Headless::new(&options)
        };
        let mut subject = Self::new(opener(|_| {}));
        if !options.webgpu_defaults {
            subject = subject.with_variant("webgpu", opener(|options| options.webgpu_defaults = true));
        }
        let Ok(opened) = opener(|_| {})() else { return subject };
        let most = opened.max_gvb_vertices();
        for (name, _) in OFFSETS.into_iter().filter(|(_, vertices)| *vertices > most) {
            subject.left_out.push(name);
            subject.notes.push(format!("{name} is left out, because the device binds at most {most} vertices"));
        }
        if !opened.backend().has_compute_raster() {
            return subject.with_note("the device has no 64-bit atomics, so the compute rasteriser is never used");
        }
        subject.with_variant("compute", opener(|options| options.tiny_triangles = TinyTriangles::Compute))
    }
}

impl Candidate for Headless {
    fn is_exact(&self) -> bool {
        self.backend().is_exact()
    }

    fn holdings(&mut self) -> Result<Vec<(&'static str, u64)>, BackendError> {
        self.wait()?;
        let stats = self.stats();
        Ok(vec![
            ("tables in use", u64::from(!self.tables().is_empty())),
            ("table bytes", stats.table_bytes),
            ("texture layers", stats.texture_layers.into()),
        ])
    }
}
