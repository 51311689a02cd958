//! The backend: tables, the GVB, and the last frame's views.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;
use rayon::ThreadPool;
use throng_core::backend::{AvatarSlot, BackendInfo, Command, FarInstance, SkinnedVertex, Tables, Ticks, ViewDraw};
use throng_core::{Backend, BackendError, Frame, Light, OutputPixel, Picture, Readback, Style};

use crate::gvb::Gvb;
use crate::motion::Past;
use crate::raster::{self, Scene, Textures};
use crate::skin::{Instructions, Skinner};

/// Skins and draws on the CPU. Results do not depend on the number of threads.
///
/// A view is drawn only when its picture is read, so a frame that nobody looks at costs only its skinning.
/// Pictures have four samples a pixel, or one [with outputs](throng_core::View::with_outputs).
pub struct CpuBackend {
    pool: Option<Arc<ThreadPool>>,
    state: State,
}

struct State {
    level: Level,
    tables: Tables,
    gvb: Gvb,
    skinner: Skinner,
    textures: Textures,
    views: Vec<ViewDraw>,
    past: Past,
    style: Style,
    lights: Vec<Light>,
    time: f32,
    far: BTreeMap<AvatarSlot, FarInstance>,
    ticks: Ticks,
}

impl CpuBackend {
    /// A backend that works on rayon's current pool, with the best instructions that the processor has.
    pub fn new() -> Self {
        Self { pool: None, state: State::new(Level::new()) }
    }

    /// Works on this pool instead.
    #[must_use]
    pub fn with_thread_pool(self, pool: Arc<ThreadPool>) -> Self {
        Self { pool: Some(pool), ..self }
    }

    /// Frees everything if the crowd that sent the frames has been dropped.
    pub fn reclaim(&mut self) {
        if self.state.tables.is_abandoned() {
            self.state = State::new(self.state.level);
        }
    }

    /// What the frames so far have built.
    pub fn tables(&self) -> &Tables {
        &self.state.tables
    }

    fn on_pool<T: Send>(&mut self, work: impl FnOnce(&mut State) -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(|| work(&mut self.state)),
            None => work(&mut self.state),
        }
    }
}

impl Default for CpuBackend {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for CpuBackend {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("CpuBackend"))
            .field("avatars", &self.state.tables.avatar_count())
            .field("gvb_vertices", &self.state.gvb.len())
            .finish_non_exhaustive()
    }
}

impl Backend for CpuBackend {
    fn execute(&mut self, frame: &Frame) -> Result<(), BackendError> {
        self.on_pool(|state| state.execute(frame))
    }
}

impl Readback for CpuBackend {
    fn info(&self) -> BackendInfo {
        let device = format!("{} processor", std::env::consts::ARCH);
        BackendInfo::new("cpu", device, Instructions::best().name())
    }

    fn read_vertices(&mut self, range: Range<u32>) -> Result<Vec<SkinnedVertex>, BackendError> {
        let gvb = &self.state.gvb;
        if range.start > range.end || range.end as usize > gvb.len() {
            return Err(BackendError::Invalid(format!("vertices {range:?} are not within the GVB's {}", gvb.len())));
        }
        let region = gvb.region(range.start as usize..range.end as usize);
        let mut vertices = Vec::new();
        (vertices.try_reserve_exact(region.len()))
            .map_err(|_| BackendError::OutOfMemory(format!("a copy of {} vertices", region.len())))?;
        vertices.extend((0..region.len()).map(|index| region.vertex(index)));
        Ok(vertices)
    }

    fn read_picture(&mut self, view: usize) -> Result<Picture, BackendError> {
        let lacking = || BackendError::Invalid(format!("the last frame has no colour view {view}"));
        self.on_pool(|state| {
            let draw = state.views.get(view).filter(|draw| !draw.view.is_depth_only()).ok_or_else(lacking)?;
            let _span = tracing::info_span!("draw", instances = draw.instances.len()).entered();
            raster::picture(&state.scene(), draw)
        })
    }

    fn read_outputs(&mut self, view: usize) -> Result<Vec<OutputPixel>, BackendError> {
        let lacking = || BackendError::Invalid(format!("the last frame has no view {view} with outputs"));
        self.on_pool(|state| {
            raster::outputs(
                &state.scene(),
                state.views.get(view).filter(|draw| draw.view.has_outputs()).ok_or_else(lacking)?,
            )
        })
    }
}

impl State {
    fn new(level: Level) -> Self {
        Self {
            level,
            tables: Tables::default(),
            gvb: Gvb::default(),
            skinner: Skinner::new(Instructions::best()),
            textures: Textures::default(),
            views: Vec::new(),
            past: Past::default(),
            style: Style::default(),
            lights: Vec::new(),
            time: 0.0,
            far: BTreeMap::new(),
            ticks: Ticks::default(),
        }
    }

    fn scene(&self) -> Scene<'_> {
        let Self { level, tables, gvb, textures, views, past, style, lights, time, far, ticks, .. } = self;
        Scene { level: *level, tables, gvb, textures, views, past, style, lights, time: *time, far, ticks: *ticks }
    }

    fn execute(&mut self, frame: &Frame) -> Result<(), BackendError> {
        let Self { tables, gvb, skinner, textures, views, past, style, lights, time, far, ticks, .. } = self;
        views.clear();
        tables.apply(frame, |_, command| {
            past.history.apply(command);
            match command {
                Command::Reset => {
                    (*gvb, *textures, *past, *far) = Default::default();
                    *skinner = Skinner::new(Instructions::best());
                }
                Command::ResizeGvb(vertices) => gvb.resize(*vertices as usize)?,
                Command::CreateMesh(handle, mesh) => skinner.add_mesh(*handle, mesh)?,
                Command::DestroyMesh(handle) => skinner.remove_mesh(*handle),
                Command::CreateTexture(handle, texture) => textures.add(*handle, texture),
                Command::DestroyTexture(handle) => textures.remove(*handle),
                Command::PlaceFar(instances) => far.extend(instances.iter().map(|it| (it.avatar, *it))),
                Command::SetParts { avatar, .. } | Command::RemoveAvatar(avatar) => _ = far.remove(avatar),
                _ => {}
            }
            Ok(())
        })?;
        let _span = tracing::info_span!("skin", jobs = frame.skin_jobs.len()).entered();
        past.advance(frame, tables, skinner).inspect_err(|_| tables.mark_out_of_step())?;
        skinner.skin(tables, frame.into(), gvb);
        lights.clone_from(&frame.lights);
        views.extend_from_slice(&frame.views);
        (*style, *time, *ticks) = (frame.style, frame.time, frame.ticks);
        Ok(())
    }
}
