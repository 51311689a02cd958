//! The list of emotes, with pause and scrub.

use egui::{Button, ScrollArea, Slider, Ui};

use crate::view::theme::words;
use crate::view::viewer::Viewer;
use crate::view::wardrobe;

const LIST_HEIGHT: f32 = 146.0;

pub(super) fn show(ui: &mut Ui, viewer: &mut Viewer) {
    ui.horizontal(|ui| transport(ui, viewer));

    let avatars = &mut viewer.avatars;
    let (emotes, playing) = (avatars.wardrobe.emotes(), avatars.current().emote.as_ref());
    let mut chosen = None;
    egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(4).inner_margin(4).show(ui, |ui| {
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let list = ScrollArea::vertical().id_salt("emotes").max_height(LIST_HEIGHT).auto_shrink(false);
        list.show_rows(ui, ui.spacing().interact_size.y, 1 + emotes.len(), |ui, rows| {
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                for emote in rows.map(|row| row.checked_sub(1).map(|index| &emotes[index])) {
                    let label = emote.map_or("Each their own".into(), |emote| words(wardrobe::label(emote)));
                    let urn = emote.map(|emote| &emote.urn);
                    if ui.add(Button::selectable(urn == playing, label).truncate()).clicked() {
                        chosen = Some(urn.cloned());
                    }
                }
            });
        });
    });
    if let Some(emote) = chosen {
        avatars.play(emote);
    }
}

fn transport(ui: &mut Ui, viewer: &mut Viewer) {
    let button = Button::new(if viewer.is_paused { "Play" } else { "Pause" });
    viewer.is_paused ^= ui.add_sized([50.0, ui.spacing().interact_size.y], button).clicked();

    // The clips loop, so their very end would show their start.
    let last = viewer.current_duration().map(f32::next_down).filter(|&last| last > 0.0);
    let mut seconds = viewer.avatars.current_time().unwrap_or(0.0);
    ui.spacing_mut().slider_width = 142.0;
    let slider = Slider::new(&mut seconds, 0.0..=last.unwrap_or(1.0)).clamping(egui::SliderClamping::Edits);
    let slider = slider.custom_formatter(|seconds, _| format!("{seconds:.2}")).suffix(" s").smart_aim(false);
    if ui.add_enabled(last.is_some(), slider).changed() && seconds.is_finite() {
        viewer.avatars.seek(seconds);
        viewer.is_paused = true;
    }
}
