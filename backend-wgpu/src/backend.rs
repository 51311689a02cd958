//! The backend that a renderer embeds.

use throng_core::backend::{Command, Tables};
use throng_core::{BackendError, Frame, View};
use throng_gpu::{DrawPass, GVB_PLANE_BYTES, GpuStats, TinyTriangles};

use crate::draw::{DrawList, Drawer, Preparation, PreparedView, Recipe};
use crate::gpu::{Gpu, TIMESTAMPS};
use crate::kernel;
use crate::scene::DeviceScene;
use crate::skin::{SkinKernels, Skinner};
use crate::staging::{Staging, Uploader};
use crate::target::ViewTarget;
use crate::timer::Timer;

/// How a [`WgpuBackend`] is set up. Start from the default and change fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What draws far avatars.
    pub tiny_triangles: TinyTriangles,
    /// Whether to time the passes, if the device can; see [`WgpuBackend::read_times`].
    pub timing: bool,
}

/// Records a crowd's frames into the host's encoders and passes. It never submits, and never waits.
///
/// Each frame, call [`prepare`](Self::prepare), and then the draws inside the host's passes. Those change the pass's
/// pipeline, first bind group, index and vertex buffers, viewport and scissor.
pub struct WgpuBackend {
    pub(crate) gpu: Gpu,
    tables: Tables,
    /// `None` before the first frame, and after everything has been freed.
    held: Option<(DeviceScene, Skinner)>,
    kernels: SkinKernels,
    drawer: Drawer,
    staging: Staging,
    timer: Option<Timer>,
    views: Vec<PreparedView>,
    stats: GpuStats,
}

impl WgpuBackend {
    /// Makes a backend on the host's device, which has at least WebGPU's default limits.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, options: Options) -> Result<Self, BackendError> {
        let gpu = Gpu::new(device)?;
        Ok(Self {
            tables: Tables::default(),
            held: None,
            kernels: SkinKernels::new(&gpu),
            drawer: Drawer::new(&gpu, options.tiny_triangles),
            staging: Staging::new(&gpu),
            timer: (options.timing && gpu.features.contains(TIMESTAMPS)).then(|| Timer::new(&gpu, queue)),
            views: Vec::new(),
            stats: GpuStats::default(),
            gpu,
        })
    }

    /// Whether it skins to the bits of the CPU reference: on Vulkan, with `PASSTHROUGH_SHADERS`.
    pub fn is_exact(&self) -> bool {
        self.gpu.is_exact
    }

    /// Whether far avatars can be drawn by a compute shader on this device.
    pub fn has_compute_raster(&self) -> bool {
        self.gpu.has_compute_raster()
    }

    /// The most vertices that the GVB can have on this device, for [`Settings::within`](throng_core::Settings::within).
    pub fn max_gvb_vertices(&self) -> u32 {
        (self.gpu.largest_buffer() / GVB_PLANE_BYTES[0]) as u32
    }

    /// Makes every pipeline that frames with these views and targets may need, so that none of them waits for a
    /// compile. Of a view, only its kind, mirroring and depth convention count. Returns how many it has made.
    pub fn warm_up(&mut self, views: &[View], targets: &[ViewTarget]) -> Result<u32, BackendError> {
        self.drawer.pipelines.made = 0;
        views.iter().zip(targets).try_for_each(|(view, target)| self.drawer.warm_up(view, target))?;
        Ok(self.drawer.pipelines.made)
    }

    /// Records a frame's uploads, skinning and other compute work. `targets` has one entry for each of its views.
    ///
    /// Submit each frame's encoder once, in order, and its draws before the next frame's encoder. After an error it
    /// may be submitted or not, and the next frame must start with [`Command::Reset`]: ask the crowd to resend.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        targets: &[ViewTarget],
    ) -> Result<(), BackendError> {
        let _span = tracing::info_span!("wgpu prepare", sequence = frame.sequence).entered();
        let result = self.record(encoder, frame, targets);
        self.staging.finish(encoder);
        result.inspect_err(|_| self.forget())
    }

    /// Draws a depth-only view of the frame last prepared. Every draw's pass has the attachments that its target names.
    pub fn draw_depth(&self, pass: &mut wgpu::RenderPass<'_>, view: usize) -> Result<(), BackendError> {
        self.draw_own(pass, view, DrawPass::Depth)
    }

    /// Draws the [prepass](ViewTarget::after_prepass) of a colour view.
    pub fn draw_prepass(&self, pass: &mut wgpu::RenderPass<'_>, view: usize) -> Result<(), BackendError> {
        let (prepared, recipe) = self.view(view, |view| view.passes.prepass)?;
        self.draw(pass, prepared, (DrawPass::Opaque, recipe), 0, |recipe| self.drawer.pipelines.get(recipe));
        Ok(())
    }

    /// Draws all of a colour view that writes depth.
    pub fn draw_opaque(&self, pass: &mut wgpu::RenderPass<'_>, view: usize) -> Result<(), BackendError> {
        self.draw_own(pass, view, DrawPass::Opaque)
    }

    /// Draws the blended parts of a colour view, from far to near. Call it after everything opaque.
    pub fn draw_transparent(&self, pass: &mut wgpu::RenderPass<'_>, view: usize) -> Result<(), BackendError> {
        self.draw_own(pass, view, DrawPass::Transparent)
    }

    /// What the host must make pipelines from, to draw a view that it [lights itself](ViewTarget::lit_by_host).
    pub fn recipes(&self, view: usize) -> impl Iterator<Item = Recipe> {
        self.views.get(view).into_iter().flat_map(|view| self.drawer.recipes(view)).filter(Recipe::is_lit_by_host)
    }

    /// Draws such a view with the host's pipelines, which have the backend's bindings in `group`. What has no
    /// pipeline yet is left out.
    pub fn draw_lit<'a>(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        view: usize,
        kind: DrawPass,
        group: u32,
        pipeline: impl Fn(&Recipe) -> Option<&'a wgpu::RenderPipeline>,
    ) -> Result<(), BackendError> {
        let (prepared, recipe) = self.view(view, |view| view.passes.get(kind).filter(Recipe::is_lit_by_host))?;
        self.draw(pass, prepared, (kind, recipe), group, pipeline);
        Ok(())
    }

    /// The draws of a view that was last prepared with [`ViewTarget::draw_list`].
    pub fn draw_list(&self, view: usize) -> Result<&DrawList, BackendError> {
        self.view(view, PreparedView::draw_list).map(|(_, list)| list)
    }

    /// The layout of the backend's bindings, for the host's pipelines.
    pub fn bind_group_layout(&self) -> &wgpu::BindGroupLayout {
        &self.drawer.layout.handle
    }

    /// Its entries, for an engine that makes its own layouts.
    pub fn bind_group_layout_entries(&self) -> &[wgpu::BindGroupLayoutEntry] {
        &self.drawer.layout.entries
    }

    /// With [`Options::timing`], records the reading of this frame's times for [`stats`](Self::stats). The encoder
    /// must follow the frame's preparation and all its draws on the queue.
    pub fn read_times(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.timer.iter_mut().for_each(|timer| timer.finish(&self.gpu, encoder));
    }

    /// Frees everything if the crowd has been dropped.
    pub fn reclaim(&mut self) {
        if self.tables.is_abandoned() {
            self.forget();
        }
    }

    /// What the last frame cost, and the memory held.
    pub fn stats(&self) -> GpuStats {
        let mut stats = self.stats;
        (stats.device_bytes, stats.staging_bytes) = (self.drawer.bytes(), self.staging.bytes());
        (stats.pipelines, stats.gpu) = (self.drawer.pipelines.count(), self.timer.as_ref().and_then(Timer::latest));
        if let Some((scene, skinner)) = &self.held {
            stats.device_bytes += scene.bytes() + skinner.bytes();
            stats.set_scene(&scene.contents);
        }
        stats
    }

    /// What the frames so far have built.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    #[cfg(feature = "headless")]
    pub(crate) fn parts(&self) -> (&Gpu, Option<&DeviceScene>) {
        (&self.gpu, self.held.as_ref().map(|(scene, _)| scene))
    }

    /// Drops all that the frames so far have built.
    pub(crate) fn forget(&mut self) {
        (self.tables, self.held, self.staging) = (Tables::default(), None, Staging::new(&self.gpu));
        self.views.clear();
        self.drawer.set_view_count(0);
    }

    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        targets: &[ViewTarget],
    ) -> Result<(), BackendError> {
        let Self { gpu, tables, held, kernels, drawer, staging, timer, views, stats } = self;
        let mut mark =
            |encoder: &mut _, mark| timer.iter_mut().for_each(|timer| timer.mark(encoder, frame.sequence, mark));
        mark(encoder, 0);
        if targets.len() != frame.views.len() {
            return Err(BackendError::Invalid(format!("{} targets for {} views", targets.len(), frame.views.len())));
        }
        (*stats, staging.uploaded_bytes, drawer.pipelines.made) = Default::default();
        let uploader = &mut Uploader { gpu, encoder, staging };
        tables.apply(frame, |_, command| match (command, &mut *held) {
            (Command::Reset, held) => DeviceScene::new(gpu).map(|scene| *held = Some((scene, Skinner::new(gpu)))),
            (_, Some((scene, _))) => scene.apply(uploader, command),
            (_, None) => Err(BackendError::OutOfStep(frame.sequence)),
        })?;
        let (scene, skinner) = held.as_mut().ok_or(BackendError::OutOfStep(frame.sequence))?;
        let writing = Vec::from_iter(scene.flush(uploader, (tables, frame), &kernels.scatter)?);
        let skinning = skinner.upload(uploader, kernels, scene, (tables, frame))?;

        let (previous_gvb, rasterising, resolving) = (&skinner.previous_gvb, Vec::new(), Vec::new());
        let mut with = Preparation { scene, frame, previous_gvb, stats, rasterising, resolving };
        drawer.set_view_count(targets.len());
        *views = (0..)
            .zip(targets)
            .map(|(number, target)| drawer.upload(uploader, &mut with, number, target))
            .collect::<Result<_, _>>()?;

        let passes = [
            ("write tables", writing),
            ("skin", skinning),
            ("rasterise", with.rasterising),
            ("resolve", with.resolving),
        ];
        for (number, (name, dispatches)) in (1..).zip(passes) {
            stats.dispatches += kernel::run(encoder, name, &dispatches);
            mark(encoder, number);
        }
        (stats.skinned_vertices, stats.uploaded_bytes, stats.new_pipelines) =
            (skinner.vertices(), staging.uploaded_bytes, drawer.pipelines.made);
        Ok(())
    }

    fn view<'a, T>(
        &'a self,
        index: usize,
        part: impl FnOnce(&'a PreparedView) -> Option<T>,
    ) -> Result<(&'a PreparedView, T), BackendError> {
        (self.views.get(index).and_then(|view| Some((view, part(view)?))))
            .ok_or_else(|| BackendError::Invalid(format!("view {index} was not prepared for this kind of draw")))
    }

    fn draw_own(&self, pass: &mut wgpu::RenderPass<'_>, view: usize, kind: DrawPass) -> Result<(), BackendError> {
        let (prepared, recipe) = self.view(view, |view| view.passes.get(kind).filter(|it| !it.is_lit_by_host()))?;
        self.draw(pass, prepared, (kind, recipe), 0, |recipe| self.drawer.pipelines.get(recipe));
        Ok(())
    }

    fn draw<'a>(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        view: &PreparedView,
        kind: (DrawPass, Recipe),
        group: u32,
        pipeline: impl Fn(&Recipe) -> Option<&'a wgpu::RenderPipeline>,
    ) {
        match &self.timer {
            Some(timer) => timer.time(pass, kind.0, |pass| view.draw(pass, kind, group, pipeline)),
            None => view.draw(pass, kind, group, pipeline),
        }
    }
}

impl std::fmt::Debug for WgpuBackend {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("WgpuBackend").field(&self.stats()).finish()
    }
}
