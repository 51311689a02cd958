//! The controls beside the crowd, and the figures over it.

mod emotes;
mod outfit;
mod pointed;
mod viewport;

use egui::{Align, Key, Layout, Modifiers, Rect, RichText, Slider, Ui};

use super::theme::{ACCENT, BACKGROUND};
use super::viewer::Viewer;

const WIDTH: f32 = 290.0;
const MOST_AVATARS: usize = 100_000;

/// Shows everything, and returns the room left for the crowd. That starts at the window's top left corner.
pub(super) fn show(ui: &mut Ui, viewer: &mut Viewer) -> Rect {
    if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Q)) {
        ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
    }
    let panel = egui::Panel::right("controls").resizable(false).exact_size(WIDTH);
    panel.frame(egui::Frame::new().fill(BACKGROUND).inner_margin(12)).show(ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            crowd(ui, viewer);
            heading(ui, "Emote");
            emotes::show(ui, viewer);
            heading(ui, "Outfit");
            outfit::show(ui, &mut viewer.avatars);
        });
    });
    let room = ui.available_rect_before_wrap();
    viewport::show(ui, room, viewer);
    viewer.timings.show(ui, room, &viewer.avatars.crowd);
    viewer.overlays.show_switches(ui, room);
    viewer.notices.show(ui, room);
    room
}

fn crowd(ui: &mut Ui, Viewer { avatars, camera, .. }: &mut Viewer) {
    ui.label(RichText::new("Crowd").strong().size(15.0));
    ui.spacing_mut().slider_width = 200.0;
    let mut count = avatars.len();
    let slider = Slider::new(&mut count, 1..=MOST_AVATARS).logarithmic(true).clamping(egui::SliderClamping::Edits);
    if ui.add(slider.update_while_editing(false)).changed() {
        avatars.resize(count);
        camera.follow_crowd(avatars.radius());
    }
    ui.horizontal(|ui| {
        match avatars.selected() {
            Some(index) => ui.colored_label(ACCENT, format!("Changing avatar {}", index + 1)),
            None => ui.label("Changing everybody"),
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add_enabled(avatars.selected().is_some(), egui::Button::new("Everybody")).clicked() {
                avatars.select(None);
            }
        });
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.separator();
    ui.label(RichText::new(text).strong().size(15.0));
}
