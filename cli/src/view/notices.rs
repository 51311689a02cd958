//! Messages, shown for a while over the crowd and kept on standard error.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::{Duration, Instant};

use egui::{Align2, Color32, Rect, Ui, vec2};

use super::theme;
use crate::terminal;

const LIFETIME: Duration = Duration::from_secs(6);
const MOST_SHOWN: usize = 4;

#[derive(Default)]
pub(super) struct Notices(VecDeque<(Instant, Color32, String)>);

impl Notices {
    pub(super) fn note(&mut self, text: impl Display) {
        terminal::note(&text);
        self.add(Color32::WHITE, text);
    }

    pub(super) fn warn(&mut self, text: impl Display) {
        terminal::warn_again(&text);
        self.add(Color32::from_rgb(255, 190, 90), text);
    }

    pub(super) fn show(&mut self, ui: &Ui, room: Rect) {
        self.0.retain(|(since, ..)| since.elapsed() < LIFETIME);
        if self.0.is_empty() {
            return;
        }
        let area = egui::Area::new("notices".into()).pivot(Align2::CENTER_BOTTOM).interactable(false);
        area.fixed_pos(room.center_bottom() - vec2(0.0, 32.0)).show(ui.ctx(), |ui| {
            ui.set_max_width((0.7 * room.width()).max(100.0));
            theme::card().show(ui, |ui| self.0.iter().for_each(|(_, color, text)| _ = ui.colored_label(*color, text)));
        });
    }

    fn add(&mut self, color: Color32, text: impl Display) {
        if self.0.len() == MOST_SHOWN {
            self.0.pop_front();
        }
        self.0.push_back((Instant::now(), color, throng_core::printable(&text.to_string())));
    }
}
