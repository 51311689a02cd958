//! The controls beside the crowd, and the figures over it.

mod emotes;
mod notices;
mod occupancy;
mod outfit;
mod stage;
mod timings;

use egui::{Align, Color32, Key, Layout, Modifiers, Rect, RichText, Slider, Ui};

pub(super) use self::notices::Notices;
pub(super) use self::timings::Timings;
use super::viewer::Viewer;

const WIDTH: f32 = 290.0;
const MOST_AVATARS: usize = 100_000;
const ACCENT: Color32 = Color32::from_rgb(90, 170, 255);
const BACKGROUND: Color32 = Color32::from_rgb(28, 30, 38);

pub(super) fn set_style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals.panel_fill = BACKGROUND;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
        style.visuals.slider_trailing_fill = true;
        style.interaction.selectable_labels = false;
    });
}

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
            outfit::show(ui, &mut viewer.troupe);
        });
    });
    let room = ui.available_rect_before_wrap();
    stage::show(ui, room, viewer);
    viewer.timings.show(ui, room, &viewer.troupe.crowd);
    viewer.notices.show(ui, room);
    room
}

fn crowd(ui: &mut Ui, Viewer { troupe, camera, .. }: &mut Viewer) {
    ui.label(RichText::new("Crowd").strong().size(15.0));
    ui.spacing_mut().slider_width = 200.0;
    let mut count = troupe.len();
    let slider = Slider::new(&mut count, 1..=MOST_AVATARS).logarithmic(true).clamping(egui::SliderClamping::Edits);
    if ui.add(slider.update_while_editing(false)).changed() {
        troupe.resize(count);
        camera.follow_crowd(troupe.radius());
    }
    ui.horizontal(|ui| {
        match troupe.selected() {
            Some(index) => ui.colored_label(ACCENT, format!("Changing avatar {}", index + 1)),
            None => ui.label("Changing everybody"),
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add_enabled(troupe.selected().is_some(), egui::Button::new("Everybody")).clicked() {
                troupe.select(None);
            }
        });
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.separator();
    ui.label(RichText::new(text).strong().size(15.0));
}

/// What lies over the crowd.
fn card() -> egui::Frame {
    egui::Frame::new().fill(BACKGROUND).corner_radius(6).inner_margin(8)
}

/// `upper_body` as `Upper body`.
fn words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
