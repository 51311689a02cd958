//! Running and timing whole frames.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde::Serialize;
use throng_core::{Avatar, Crowd, View};

use crate::error::Fallible;
use crate::gpu::Gpu;
use crate::options::Options;
use crate::{memory, pictures, square};

/// A crowd, its backend, and what their frames cost.
pub(crate) struct Bench {
    pub(crate) crowd: Crowd,
    pub(crate) backend: Box<dyn Gpu>,
    /// The frames run so far.
    pub(crate) frame: u32,
    camera: Camera,
    lights: u16,
    frame_times: Vec<f64>,
    stages: BTreeMap<&'static str, Vec<f64>>,
    passes: BTreeMap<&'static str, Vec<f64>>,
    counts: BTreeMap<&'static str, Vec<f64>>,
    /// The most that the backend has held, by its own count and by the driver's.
    peak_bytes: [u64; 2],
}

/// The views of a frame. The first is the camera's.
pub(crate) type Film = Box<dyn Fn(u32) -> Fallible<Vec<View>>>;

struct Camera {
    film: Film,
    has_outputs: bool,
    has_motion: bool,
}

impl Camera {
    fn at(&self, frame: u32) -> Fallible<Vec<View>> {
        let mut views = (self.film)(frame)?;
        let view = if self.has_outputs || self.has_motion { views[0].with_outputs() } else { views[0] };
        views[0] = if self.has_motion { view.with_motion(0) } else { view };
        Ok(views)
    }
}

#[derive(Serialize)]
pub(crate) struct FrameFigures {
    backend: String,
    device: String,
    driver: String,
    threads: usize,
    avatars: usize,
    /// The median over the timed frames.
    visible: u64,
    /// In the last frame, of those in view.
    shown_share: f64,
    over_100_pixels: usize,
    frames: usize,
    frame_ms_median: f64,
    frame_ms_p99: f64,
    frame_ms_max: f64,
    /// The peak, with the targets. It is the driver's count where there is one.
    gpu_bytes: u64,
    /// Of the whole process, with the driver and the assets.
    host_bytes_per_avatar: Option<u64>,
    textures: usize,
    /// Medians. `backend` includes the wait for the frame before last.
    cpu_ms: BTreeMap<&'static str, f64>,
    cpu_ms_p99: BTreeMap<&'static str, f64>,
    gpu_ms: BTreeMap<&'static str, f64>,
    per_frame: BTreeMap<&'static str, u64>,
}

impl Bench {
    /// With the camera of the square.
    pub(crate) fn new(options: &Options, crowd: Crowd) -> Fallible<Self> {
        let looks_away = options.look_away;
        Self::filmed(options, crowd, Box::new(move |frame| Ok(vec![square::view(frame, looks_away)?])))
    }

    pub(crate) fn filmed(options: &Options, mut crowd: Crowd, film: Film) -> Fallible<Self> {
        let camera = Camera { film, has_outputs: options.outputs, has_motion: options.motion };
        crowd.set_views(&camera.at(0)?);
        let mut backend = options.backend()?;
        backend.warm_up(&camera.at(0)?)?;
        crowd.set_settings(crowd.settings().within(backend.max_gvb_vertices()));
        let (frame_times, stages, passes, counts) = Default::default();
        Ok(Self {
            crowd,
            backend,
            frame: 0,
            camera,
            lights: options.lights,
            frame_times,
            stages,
            passes,
            counts,
            peak_bytes: [0; 2],
        })
    }

    /// Runs frames back to back. Each is timed from the end of the one before, so nothing falls between two.
    pub(crate) fn run(&mut self, options: &Options, mut host: impl FnMut(&mut Crowd) -> Fallible<()>) -> Fallible<()> {
        let mut last_end = Instant::now();
        for frame in 0..options.warm_up_frames() + options.frames {
            let stages = self.step(&mut host)?;
            let start = std::mem::replace(&mut last_end, Instant::now());
            if frame >= options.warm_up_frames() {
                self.record(last_end - start, stages);
            }
        }
        Ok(())
    }

    /// Runs one frame. Returns the time of the host's own changes, and that of the backend.
    pub(crate) fn step(&mut self, host: impl FnOnce(&mut Crowd) -> Fallible<()>) -> Fallible<[Duration; 2]> {
        self.frame += 1;
        let start = Instant::now();
        host(&mut self.crowd)?;
        self.crowd.set_views(&self.camera.at(self.frame)?);
        self.crowd.set_lights(&square::lights(self.frame, self.lights));
        self.crowd.drain_events();
        let host_time = start.elapsed();
        let frame = self.crowd.update(square::TIME_STEP);
        let start = Instant::now();
        self.backend.execute(frame)?;
        let backend_time = start.elapsed();
        let held = self.backend.stats().device_bytes;
        if held > self.peak_bytes[0] {
            self.peak_bytes = [held, self.backend.device_bytes().unwrap_or(held).max(self.peak_bytes[1])];
        }
        Ok([host_time, backend_time])
    }

    pub(crate) fn record(&mut self, frame_time: Duration, [host, backend]: [Duration; 2]) {
        self.frame_times.push(milliseconds(frame_time));
        let (crowd, gpu) = (self.crowd.stats(), self.backend.stats());
        for (name, time) in crowd.times.iter().chain([("host", host), ("backend", backend)]) {
            self.stages.entry(name).or_default().push(milliseconds(time));
        }
        let passes = gpu.gpu.into_iter().flat_map(|gpu| gpu.iter().chain([("total", gpu.total())]));
        passes.for_each(|(name, time)| self.passes.entry(name).or_default().push(milliseconds(time)));
        for (name, count) in [
            ("visible", crowd.visible as u64),
            ("asleep", crowd.asleep as u64),
            ("far_placed", crowd.far_placed as u64),
            ("loading", crowd.loading as u64),
            ("instantiated", crowd.instantiated as u64),
            ("level_changes", crowd.level_changes as u64),
            ("posed", crowd.skinned as u64),
            ("joints", crowd.joints as u64),
            ("gvb_vertices", crowd.pools.gvb_vertices.into()),
            ("skinned_vertices", gpu.skinned_vertices),
            ("hardware_triangles", gpu.hardware_triangles),
            ("compute_triangles", gpu.compute_triangles),
            ("uploaded_bytes", gpu.uploaded_bytes),
        ] {
            self.counts.entry(name).or_default().push(count as f64);
        }
    }

    pub(crate) fn figures(mut self, options: &Options, avatars: &[Avatar]) -> Fallible<FrameFigures> {
        let resident = memory::resident_bytes();
        let held = self.backend.device_bytes().unwrap_or_default().max(self.peak_bytes[1]);
        let last = pictures::flattened(&self.backend.read_picture(0)?);
        pictures::save(options, &[&pictures::encoded(&last, square::SIZE)])?;
        let at = |table: &BTreeMap<&'static str, Vec<f64>>, share: f64| -> BTreeMap<_, _> {
            table.iter().map(|(&name, values)| (name, percentile(values, share))).collect()
        };
        let per_frame: BTreeMap<_, _> =
            at(&self.counts, 0.5).into_iter().map(|(name, count)| (name, count as u64)).collect();
        let info = self.backend.info();
        Ok(FrameFigures {
            backend: info.backend,
            device: info.device,
            driver: info.driver,
            threads: rayon::current_num_threads(),
            avatars: avatars.len(),
            visible: per_frame["visible"],
            shown_share: square::shown_share(&self.crowd, avatars, self.backend.tables()),
            over_100_pixels: square::over_100_pixels(&self.crowd, avatars, &self.camera.at(self.frame)?[0]),
            frames: self.frame_times.len(),
            frame_ms_median: percentile(&self.frame_times, 0.5),
            frame_ms_p99: percentile(&self.frame_times, 0.99),
            frame_ms_max: percentile(&self.frame_times, 1.0),
            gpu_bytes: held,
            host_bytes_per_avatar: resident.map(|bytes| bytes / avatars.len() as u64),
            textures: self.crowd.stats().pools.textures,
            cpu_ms: at(&self.stages, 0.5),
            cpu_ms_p99: at(&self.stages, 0.99),
            gpu_ms: at(&self.passes, 0.5),
            per_frame,
        })
    }
}

pub(crate) fn milliseconds(time: Duration) -> f64 {
    1e3 * time.as_secs_f64()
}

/// The least value that at least `share` of them do not exceed; NaN of none.
pub(crate) fn percentile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(((share * sorted.len() as f64).ceil() as usize).saturating_sub(1)).copied().unwrap_or(f64::NAN)
}

#[cfg(test)]
mod tests {
    use super::percentile;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let values: Vec<f64> = (1..=200).rev().map(f64::from).collect();
        assert_eq!([0.5, 0.99, 1.0].map(|share| percentile(&values, share)), [100.0, 198.0, 200.0]);
    }
}
