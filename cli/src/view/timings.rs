//! What the frames cost.

use std::time::Duration;

use egui::{Align, CollapsingHeader, Layout, RichText, Ui};
use indicatif::{HumanBytes, HumanCount};
use throng_core::{Crowd, Stats};
use throng_vulkan::VulkanStats;

use super::{occupancy, theme};

/// Figures that changed every frame could not be read.
const WINDOW: Duration = Duration::from_millis(500);
const WIDTH: f32 = 200.0;

/// Sums over some frames.
#[derive(Default)]
struct Tally {
    frames: u32,
    elapsed: Duration,
    cpu: Vec<(&'static str, Duration)>,
    gpu: Vec<(&'static str, Duration)>,
}

#[derive(Default)]
pub(super) struct Timings {
    pub crowd: Stats,
    backend: VulkanStats,
    running: Tally,
    shown: Tally,
}

impl Timings {
    pub(super) fn add(&mut self, elapsed: Duration, crowd: Stats, backend: VulkanStats) {
        let Tally { frames, cpu, gpu, .. } = &mut self.running;
        *frames += 1;
        add_up(cpu, crowd.times.iter());
        if let Some(times) = backend.gpu {
            add_up(gpu, times.iter());
        }
        self.running.elapsed += elapsed;
        if self.running.elapsed >= WINDOW {
            self.shown = std::mem::take(&mut self.running);
        }
        (self.crowd, self.backend) = (crowd, backend);
    }

    pub(super) fn show(&self, ui: &Ui, room: egui::Rect, crowd: &Crowd) {
        egui::Area::new("timings".into()).fixed_pos([10.0, 10.0]).constrain(false).show(ui.ctx(), |ui| {
            theme::card().show(ui, |ui| {
                ui.set_width(WIDTH);
                (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 15.0);
                let Tally { frames, elapsed, .. } = self.shown;
                let rate = f64::from(frames) / elapsed.max(WINDOW).as_secs_f64();
                let title = RichText::new(format!("{rate:.1} fps, {}", self.average(elapsed))).strong();
                CollapsingHeader::new(title)
                    .id_salt("figures")
                    .default_open(room.width() > 3.0 * WIDTH)
                    .show_unindented(ui, |ui| {
                        self.times(ui, "CPU systems", &self.shown.cpu);
                        self.times(ui, "GPU passes", &self.shown.gpu);
                        self.counts(ui);
                        occupancy::show(ui, &crowd.gvb_occupancy());
                    });
            });
        });
    }

    fn times(&self, ui: &mut Ui, title: &str, times: &[(&str, Duration)]) {
        if !times.is_empty() {
            section(ui, title, self.average(times.iter().map(|&(_, time)| time).sum()));
            times.iter().for_each(|&(name, time)| row(ui, theme::words(name), self.average(time)));
        }
    }

    fn counts(&self, ui: &mut Ui) {
        let (Self { crowd, backend, .. }, count) = (self, |count: usize| HumanCount(count as u64));
        section(ui, "Drawn", format!("{} of {}", count(crowd.visible), count(crowd.avatars)));
        row(ui, "Vertices skinned", HumanCount(backend.skinned_vertices).to_string());
        row(ui, "Hardware triangles", HumanCount(backend.hardware_triangles).to_string());
        row(ui, "Compute triangles", HumanCount(backend.compute_triangles).to_string());
        row(ui, "Device memory", HumanBytes(backend.device_bytes).to_string());
        let share = 100.0 * f64::from(crowd.pools.gvb_vertices) / f64::from(crowd.gvb_capacity.max(1));
        section(ui, "Vertex buffer", format!("{share:.0} % of {:.1} M", f64::from(crowd.gvb_capacity) / 1e6));
        row(ui, "Free regions", count(crowd.gvb_free_regions).to_string());
        if crowd.waiting_for_room > 0 {
            row(ui, "Waiting for room", count(crowd.waiting_for_room).to_string());
        }
    }

    fn average(&self, sum: Duration) -> String {
        format!("{:.2} ms", 1e3 * sum.as_secs_f64() / f64::from(self.shown.frames.max(1)))
    }
}

fn add_up(sums: &mut Vec<(&'static str, Duration)>, times: impl IntoIterator<Item = (&'static str, Duration)>) {
    for (index, (name, time)) in times.into_iter().enumerate() {
        match sums.get_mut(index) {
            Some((_, sum)) => *sum += time,
            None => sums.push((name, time)),
        }
    }
}

fn section(ui: &mut Ui, name: &str, value: String) {
    ui.add_space(6.0);
    row(ui, RichText::new(name).color(theme::ACCENT), RichText::new(value).color(theme::ACCENT));
}

fn row(ui: &mut Ui, name: impl Into<RichText>, value: impl Into<RichText>) {
    ui.horizontal(|ui| {
        ui.label(name.into().size(12.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(value.into().size(12.0)));
    });
}
