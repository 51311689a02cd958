//! The timestamps of one frame.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use ash::vk;
use throng_core::BackendError;
use throng_gpu::{DrawPass, GpuTimes};

use super::device::{Gpu, Object};
use super::recorder::Recorder;

/// The points between the passes of preparation, in order.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Started,
    Uploaded,
    Skinned,
    Rasterised,
    Resolved,
}

const MARKS: u32 = 5;
const DRAW_PASSES: u32 = 3;
const TIMED_VIEWS: u32 = 8;
const QUERIES: u32 = MARKS + 2 * DRAW_PASSES * TIMED_VIEWS;

/// Every queue's timestamps have at least 36 bits.
const TICK_MASK: u64 = (1 << 36) - 1;

pub(crate) struct Timer {
    /// `None` on a device without timestamps.
    pool: Option<vk::QueryPool>,
    /// The frame whose times have not been read yet.
    sequence: Option<u64>,
    /// One bit for each pass of each view. A query may be written only once.
    drawn: AtomicU32,
}

impl Timer {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, BackendError> {
        let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(QUERIES);
        // SAFETY: the description is complete.
        let create = || gpu.keep("timestamps", unsafe { gpu.device.create_query_pool(&info, None) }, Object::QueryPool);
        let pool = (gpu.features.limits.timestamp_compute_and_graphics == vk::TRUE).then(create).transpose()?;
        Ok(Self { pool, sequence: None, drawn: AtomicU32::new(0) })
    }

    pub(crate) fn start(&mut self, recorder: &Recorder<'_>) {
        (self.sequence, self.drawn) = (None, AtomicU32::new(0));
        if let Some(pool) = self.pool {
            // SAFETY: the buffer is recording outside a pass, and the range is the pool's.
            unsafe { recorder.device.cmd_reset_query_pool(recorder.commands, pool, 0, QUERIES) };
        }
        self.mark(recorder, Mark::Started);
    }

    /// Each mark is made once after `start`.
    pub(crate) fn mark(&self, recorder: &Recorder<'_>, mark: Mark) {
        // SAFETY: the buffer is recording.
        unsafe { self.write(recorder.device, recorder.commands, mark as u32) };
    }

    /// Says that every mark has been made.
    pub(crate) fn finish(&mut self, sequence: u64) {
        self.sequence = Some(sequence);
    }

    /// Records `draw`, and times it if this is the view's first such pass in the frame.
    ///
    /// # Safety
    /// The buffer is recording, and runs after the one given to `start`.
    pub(crate) unsafe fn time(
        &self,
        gpu: &Gpu,
        commands: vk::CommandBuffer,
        view: usize,
        pass: DrawPass,
        draw: impl FnOnce(),
    ) {
        let pair = (view < TIMED_VIEWS as usize).then(|| view as u32 * DRAW_PASSES + pass as u32);
        let Some(pair) = pair.filter(|pair| self.drawn.fetch_or(1 << pair, Ordering::Relaxed) & 1 << pair == 0) else {
            return draw();
        };
        // SAFETY: the caller vouches for the buffer, and neither query has been written since its reset.
        let write = |query| unsafe { self.write(&gpu.device, commands, query) };
        write(MARKS + 2 * pair);
        draw();
        write(MARKS + 2 * pair + 1);
    }

    /// The times of the frame, once. The device has finished it.
    pub(crate) fn read(&mut self, gpu: &Gpu) -> Option<GpuTimes> {
        let (pool, sequence) = self.pool.zip(self.sequence.take())?;
        let between = |first: u32| {
            let mut ticks = [0_u64; 2];
            // SAFETY: both queries are the pool's, and were reset. Without the flag to wait, this cannot block.
            unsafe { gpu.device.get_query_pool_results(pool, first, &mut ticks, vk::QueryResultFlags::TYPE_64) }
                .ok()?;
            let elapsed = (ticks[1].wrapping_sub(ticks[0]) & TICK_MASK) as f64;
            Some(Duration::from_nanos((elapsed * f64::from(gpu.features.limits.timestamp_period)) as u64))
        };
        let drawn = *self.drawn.get_mut();
        let drawing = |pass: DrawPass| {
            let pairs = (0..TIMED_VIEWS).map(|view| view * DRAW_PASSES + pass as u32);
            pairs.filter(|pair| drawn & 1 << pair != 0).filter_map(|pair| between(MARKS + 2 * pair)).sum()
        };
        Some(GpuTimes::new(
            sequence,
            [
                between(Mark::Started as u32)?,
                between(Mark::Uploaded as u32)?,
                between(Mark::Skinned as u32)?,
                between(Mark::Rasterised as u32)?,
                drawing(DrawPass::Depth),
                drawing(DrawPass::Opaque),
                drawing(DrawPass::Transparent),
            ],
        ))
    }

    /// # Safety
    /// The buffer is recording.
    unsafe fn write(&self, device: &ash::Device, commands: vk::CommandBuffer, query: u32) {
        if let Some(pool) = self.pool {
            // SAFETY: the caller vouches for the buffer, and the query is the pool's.
            unsafe { device.cmd_write_timestamp(commands, vk::PipelineStageFlags::BOTTOM_OF_PIPE, pool, query) };
        }
    }
}
