//! The device's time in each pass.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use throng_gpu::{DrawPass, GpuTimes};
use wgpu::BufferUsages as Usage;

use crate::buffer;
use crate::gpu::Gpu;

/// Before the uploads, and after each of the four passes of a frame's preparation.
const MARKS: usize = 5;
const MOST_DRAWS: usize = 24;
const QUERIES: u32 = (MARKS + 2 * MOST_DRAWS) as u32;

pub(crate) struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    nanoseconds_a_tick: f32,
    /// The frame that has all its marks, and the draws that have been timed since.
    frame: Option<u64>,
    draws: Mutex<Vec<DrawPass>>,
    latest: Arc<Mutex<Option<GpuTimes>>>,
}

impl Timer {
    pub(crate) fn new(gpu: &Gpu, queue: &wgpu::Queue) -> Self {
        let descriptor =
            wgpu::QuerySetDescriptor { label: Some("times"), ty: wgpu::QueryType::Timestamp, count: QUERIES };
        Self {
            queries: gpu.device.create_query_set(&descriptor),
            resolved: buffer::create(
                &gpu.device,
                "times",
                8 * u64::from(QUERIES),
                Usage::QUERY_RESOLVE | Usage::COPY_SRC,
            ),
            nanoseconds_a_tick: queue.get_timestamp_period(),
            frame: None,
            draws: Mutex::default(),
            latest: Arc::default(),
        }
    }

    pub(crate) fn latest(&self) -> Option<GpuTimes> {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes one of the [`MARKS`] of a frame, which come in order.
    pub(crate) fn mark(&mut self, encoder: &mut wgpu::CommandEncoder, sequence: u64, mark: usize) {
        encoder.write_timestamp(&self.queries, mark as u32);
        self.frame = (mark + 1 == MARKS).then_some(sequence);
        self.draws = Mutex::default();
    }

    pub(crate) fn time(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        kind: DrawPass,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let mut draws = self.draws.lock().unwrap_or_else(PoisonError::into_inner);
        let first = (draws.len() < MOST_DRAWS).then(|| (MARKS + 2 * draws.len()) as u32);
        draws.extend(first.map(|_| kind));
        drop(draws);
        first.inspect(|&first| pass.write_timestamp(&self.queries, first));
        draw(pass);
        first.inspect(|&first| pass.write_timestamp(&self.queries, first + 1));
    }

    /// Reads only queries that were written: a device waits for good for any other.
    pub(crate) fn finish(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        let Some(sequence) = self.frame.take() else { return };
        let draws = std::mem::take(self.draws.get_mut().unwrap_or_else(PoisonError::into_inner));
        let count = (MARKS + 2 * draws.len()) as u32;
        let readback = buffer::create(&gpu.device, "times", 8 * u64::from(count), Usage::MAP_READ | Usage::COPY_DST);
        encoder.resolve_query_set(&self.queries, 0..count, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &readback, 0, readback.size());
        let (latest, mapped, period) = (Arc::clone(&self.latest), readback.clone(), f64::from(self.nanoseconds_a_tick));
        encoder.map_buffer_on_submit(&readback, wgpu::MapMode::Read, .., move |result| {
            let Ok(ticks) = result.map(|()| bytemuck::pod_collect_to_vec::<u8, u64>(&mapped.get_mapped_range(..)))
            else {
                return;
            };
            let after = |query: usize| {
                Duration::from_nanos((ticks[query + 1].saturating_sub(ticks[query]) as f64 * period) as u64)
            };
            let drawing =
                |kind| (MARKS..).step_by(2).zip(&draws).filter(|pair| *pair.1 == kind).map(|pair| after(pair.0)).sum();
            let [depth, opaque, transparent] = [DrawPass::Depth, DrawPass::Opaque, DrawPass::Transparent].map(drawing);
            let times = GpuTimes::new(sequence, [after(0), after(1), after(2), after(3), depth, opaque, transparent]);
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(times);
        });
    }
}
