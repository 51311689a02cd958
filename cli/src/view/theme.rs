//! The colours, frames and labels of the controls and figures.

use egui::Color32;

pub(super) const ACCENT: Color32 = Color32::from_rgb(90, 170, 255);
pub(super) const BACKGROUND: Color32 = Color32::from_rgb(28, 30, 38);

pub(super) fn set_style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals.panel_fill = BACKGROUND;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
        style.visuals.slider_trailing_fill = true;
        style.interaction.selectable_labels = false;
    });
}

/// What lies over the crowd.
pub(super) fn card() -> egui::Frame {
    egui::Frame::new().fill(BACKGROUND).corner_radius(6).inner_margin(8)
}

/// `upper_body` as `Upper body`.
pub(super) fn words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
