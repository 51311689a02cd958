//! The backend that a renderer embeds.

use std::sync::Arc;

use ash::vk;
use throng_core::backend::{Command, Tables};
use throng_core::{BackendError, Frame};
use throng_gpu::{DrawPass, GpuStats, GpuTimes};
use throng_shaders::spirv;

use crate::draw::{DrawList, Drawer, Preparation, PreparedView, ViewSets};
use crate::gpu::{Arena, Gpu, Kernel, Mark, Place, Recorder, Timer};
use crate::host::Host;
use crate::scene::DeviceScene;
use crate::skin::Skinner;
use crate::target::ViewTarget;

const MOST_FRAMES_IN_FLIGHT: usize = 16;

/// Records a crowd's frames into the host's command buffers. It never submits, and never waits.
///
/// Each frame, call [`prepare`](Self::prepare) outside any pass, and then the draws inside the host's passes. All
/// of them change the command buffer's bound pipelines, descriptor sets, index buffer and dynamic state.
pub struct VulkanBackend {
    gpu: Arc<Gpu>,
    tables: Tables,
    /// `None` before the first frame, and after everything has been freed.
    scene: Option<DeviceScene>,
    scatter: Kernel,
    skinner: Skinner,
    drawer: Drawer,
    /// Device memory that all frames share, as each starts by waiting for the one before.
    scratch: Arena,
    slots: Vec<Slot>,
    /// The frames prepared without an error.
    prepared: u64,
    /// A failed frame may or may not have been submitted, so the next adds to its slot and overwrites nothing.
    has_failed: bool,
    views: Vec<PreparedView>,
    stats: GpuStats,
    times: Option<GpuTimes>,
}

/// What one frame in flight has to itself.
struct Slot {
    staging: Arena,
    sets: ViewSets,
    timer: Timer,
}

impl VulkanBackend {
    /// Makes a backend on the host's device.
    ///
    /// # Safety
    /// The host's handles are as [`Host`] describes them, and outlive the backend. The device has finished all that
    /// the backend recorded, or is lost, by the time the backend is dropped.
    pub unsafe fn new(host: &Host) -> Result<Self, BackendError> {
        if !(1..=MOST_FRAMES_IN_FLIGHT).contains(&host.frames_in_flight) {
            return Err(BackendError::Invalid(format!("frames in flight must be from 1 to {MOST_FRAMES_IN_FLIGHT}")));
        }
        // SAFETY: the caller promises the same.
        let gpu = unsafe { Gpu::new(host)? };
        let layout = gpu.pipeline_layout(&[])?;
        let slot = |_| {
            Ok(Slot {
                staging: Arena::new(&gpu, "staging", Place::Host),
                sets: ViewSets::default(),
                timer: Timer::new(&gpu)?,
            })
        };
        Ok(Self {
            tables: Tables::default(),
            scene: None,
            scatter: gpu.kernel("scatter", &spirv::scatter(), layout, [0; 2])?,
            skinner: Skinner::new(&gpu, layout)?,
            drawer: Drawer::new(&gpu, host.tiny_triangles)?,
            scratch: Arena::new(&gpu, "frame scratch", Place::Device),
            slots: (0..host.frames_in_flight).map(slot).collect::<Result<_, BackendError>>()?,
            prepared: 0,
            has_failed: false,
            views: Vec::new(),
            stats: GpuStats::default(),
            times: None,
            gpu,
        })
    }

    /// Makes every pipeline that frames with these targets may need, so that none of them waits for a compile. Returns
    /// how many it has made. It may take seconds without a [cache](Host::pipeline_cache_data).
    ///
    /// # Safety
    /// The device can draw into each target, and their render passes are valid.
    pub unsafe fn warm_up(&mut self, targets: &[ViewTarget]) -> Result<u32, BackendError> {
        let mut made = 0;
        // SAFETY: the caller promises the same.
        targets.iter().try_for_each(|target| unsafe { self.drawer.warm_up(target, &mut made) }).map(|()| made)
    }

    /// The pipeline cache as bytes, to store and to give to [`Host::pipeline_cache_data`] at the next start.
    pub fn pipeline_cache_data(&self) -> Result<Vec<u8>, BackendError> {
        self.gpu.pipeline_cache_data()
    }

    /// Records a frame's uploads, skinning and other compute work. `targets` has one entry for each of its views.
    ///
    /// It starts and ends with the barriers that its own buffers and images need. After an error the command buffer
    /// may be submitted or not, and the next frame must start with [`Command::Reset`]: ask the crowd to resend.
    ///
    /// # Safety
    /// - `commands` is recording outside any pass, for a queue with graphics and compute.
    /// - Each frame that was prepared is submitted once, in order, to that one queue, followed by its draws.
    /// - With N [frames in flight](Host::frames_in_flight), the frame prepared N calls ago has finished.
    /// - The device can draw into each target, and the targets' handles are valid until this frame has finished.
    pub unsafe fn prepare(
        &mut self,
        commands: vk::CommandBuffer,
        frame: &Frame,
        targets: &[ViewTarget],
    ) -> Result<(), BackendError> {
        let _span = tracing::info_span!("vulkan prepare", sequence = frame.sequence).entered();
        self.views.clear();
        if !self.has_failed {
            // SAFETY: the caller promises that the slot's last frame has finished.
            unsafe { self.recycle_slot() };
        }
        let gpu = Arc::clone(&self.gpu);
        // SAFETY: the caller vouches for the command buffer and the targets.
        let result = unsafe { self.record(&Recorder::new(&gpu, commands), frame, targets) };
        self.has_failed = result.is_err();
        if self.has_failed {
            self.forget();
        } else {
            self.prepared += 1;
        }
        result
    }

    /// Draws a depth-only view of the frame last prepared.
    ///
    /// # Safety
    /// `commands` is recording in a pass that matches the view's [`ViewTarget`] and reaches to the view's far corner.
    /// It runs after that frame's preparation and before the next one's.
    pub unsafe fn draw_depth(&self, commands: vk::CommandBuffer, view: usize) -> Result<(), BackendError> {
        // SAFETY: the caller promises the same.
        unsafe { self.draw(commands, view, DrawPass::Depth) }
    }

    /// Draws all of a colour view that writes depth.
    ///
    /// # Safety
    /// As for [`draw_depth`](Self::draw_depth). The view's shadow maps are in their layouts, and visible to fragment shaders.
    pub unsafe fn draw_opaque(&self, commands: vk::CommandBuffer, view: usize) -> Result<(), BackendError> {
        // SAFETY: the caller promises the same.
        unsafe { self.draw(commands, view, DrawPass::Opaque) }
    }

    /// Draws the blended parts of a colour view, from far to near. Call it after everything opaque.
    ///
    /// # Safety
    /// As for [`draw_opaque`](Self::draw_opaque).
    pub unsafe fn draw_transparent(&self, commands: vk::CommandBuffer, view: usize) -> Result<(), BackendError> {
        // SAFETY: the caller promises the same.
        unsafe { self.draw(commands, view, DrawPass::Transparent) }
    }

    /// The draws of a view that was last prepared with [`ViewTarget::draw_list`].
    pub fn draw_list(&self, view: usize) -> Result<DrawList, BackendError> {
        (self.views.get(view).and_then(PreparedView::draw_list))
            .ok_or_else(|| BackendError::Invalid(format!("view {view} was not prepared as a draw list")))
    }

    /// The layout of [`DrawList::descriptor_set`], for the host's pipelines. It lives as long as the backend.
    pub fn descriptor_set_layout(&self) -> vk::DescriptorSetLayout {
        self.drawer.set_layout
    }

    /// Frees what was only waiting for frames in flight, and everything if the crowd has been dropped.
    /// [`stats`](Self::stats) then has the times of the last frame.
    ///
    /// # Safety
    /// The device has finished all that the backend recorded.
    pub unsafe fn reclaim(&mut self) {
        if self.tables.is_abandoned() {
            self.forget();
            self.slots.iter_mut().for_each(|slot| slot.staging.release());
        }
        // SAFETY: the caller promises the same.
        unsafe { self.collect_everything() };
    }

    /// What the last frame cost, and the memory held.
    pub fn stats(&self) -> GpuStats {
        let mut stats = self.stats;
        (stats.device_bytes, stats.staging_bytes) = (self.gpu.bytes(Place::Device), self.gpu.bytes(Place::Host));
        (stats.pipelines, stats.gpu) = (self.drawer.pipeline_count(), self.times);
        self.scene.iter().for_each(|scene| stats.set_scene(&scene.contents));
        stats
    }

    /// What the frames so far have built.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    pub(crate) fn gpu(&self) -> &Arc<Gpu> {
        &self.gpu
    }

    pub(crate) fn scene(&self) -> Option<&DeviceScene> {
        self.scene.as_ref()
    }

    /// # Safety
    /// The device has finished all that the backend recorded.
    pub(crate) unsafe fn collect_everything(&mut self) {
        // From the oldest frame on, so that the newest times are those that stay.
        for frame in (self.prepared..).take(self.slots.len()) {
            self.read_times(self.slot_of(frame));
        }
        // SAFETY: the caller promises that every frame has finished.
        unsafe { self.gpu.collect(self.prepared, Some(self.prepared)) };
        // Nor does a failed frame hold its slot any longer.
        self.has_failed = false;
    }

    /// Drops all that the frames so far have built.
    pub(crate) fn forget(&mut self) {
        (self.tables, self.scene) = (Tables::default(), None);
        self.views.clear();
        self.scratch.release();
    }

    fn slot_of(&self, frame: u64) -> usize {
        (frame % self.slots.len() as u64) as usize
    }

    fn read_times(&mut self, slot: usize) {
        self.times = self.slots[slot].timer.read(&self.gpu).or(self.times);
    }

    /// # Safety
    /// The frame that last had the slot has finished.
    unsafe fn recycle_slot(&mut self) {
        // SAFETY: frames finish in order, so the caller's promise covers all before that one too.
        unsafe { self.gpu.collect(self.prepared, self.prepared.checked_sub(self.slots.len() as u64)) };
        let index = self.slot_of(self.prepared);
        let slot = &mut self.slots[index];
        slot.staging.reset();
        slot.sets.reset();
        self.read_times(index);
    }

    /// # Safety
    /// The device can draw into each target, and their handles are valid.
    unsafe fn record(
        &mut self,
        recorder: &Recorder<'_>,
        frame: &Frame,
        targets: &[ViewTarget],
    ) -> Result<(), BackendError> {
        if targets.len() != frame.views.len() {
            return Err(BackendError::Invalid(format!("{} targets for {} views", targets.len(), frame.views.len())));
        }
        let slot = self.slot_of(self.prepared);
        let Self { gpu, tables, scene, scatter, skinner, drawer, scratch, slots, views, stats, .. } = self;
        let Slot { staging, sets, timer } = &mut slots[slot];
        recorder.wait_for_everything();
        timer.start(recorder);
        scratch.reset();

        tables.apply(frame, |_, command| match (command, &mut *scene) {
            (Command::Reset, scene) => DeviceScene::new(gpu, recorder).map(|empty| *scene = Some(empty)),
            (_, Some(scene)) => scene.apply(recorder, command),
            (_, None) => Err(BackendError::OutOfStep(frame.sequence)),
        })?;
        let scene = scene.as_mut().ok_or(BackendError::OutOfStep(frame.sequence))?;
        scene.flush(recorder, staging, (tables, frame), *scatter)?;
        let skinning = skinner.upload(recorder, (staging, scratch), scene, (tables, frame))?;
        *stats = GpuStats::default();
        stats.skinned_vertices = skinning.vertices();
        let previous_gvb = skinning.previous_gvb();
        let mut preparation = Preparation { recorder, staging, scratch, sets, scene, frame, previous_gvb, stats };
        for (draw, target) in frame.views.iter().zip(targets) {
            // SAFETY: the caller vouches for the target.
            views.push(unsafe { drawer.upload(&mut preparation, draw, target)? });
        }
        recorder.barrier();
        timer.mark(recorder, Mark::Uploaded);

        skinner.dispatch(recorder, scene, &skinning, *scatter);
        recorder.barrier();
        timer.mark(recorder, Mark::Skinned);

        views.iter().for_each(|view| drawer.rasterise(recorder, view));
        recorder.barrier();
        timer.mark(recorder, Mark::Rasterised);

        views.iter().for_each(|view| drawer.resolve(recorder, view));
        recorder.publish();
        timer.mark(recorder, Mark::Resolved);
        timer.finish(frame.sequence);
        (stats.dispatches, stats.uploaded_bytes) = (recorder.dispatches(), staging.taken());
        Ok(())
    }

    /// # Safety
    /// As for [`draw_opaque`](Self::draw_opaque).
    unsafe fn draw(&self, commands: vk::CommandBuffer, index: usize, pass: DrawPass) -> Result<(), BackendError> {
        let view = (self.views.get(index).filter(|view| view.has_pass(pass)))
            .ok_or_else(|| BackendError::Invalid(format!("view {index} was not prepared for this kind of draw")))?;
        let timer = &self.slots[self.slot_of(self.prepared - 1)].timer;
        // SAFETY: the caller vouches for the command buffer and its pass.
        unsafe { timer.time(&self.gpu, commands, index, pass, || view.draw(&self.gpu.device, commands, pass)) };
        Ok(())
    }
}

impl std::fmt::Debug for VulkanBackend {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("VulkanBackend").field(&self.stats()).finish()
    }
}
