//! The pickers of body, colours and wearables.

use std::sync::Arc;

use egui::{ComboBox, Ui};
use throng_core::{AvatarShape, BodyShape, Category, Color, Item, Tint};

use crate::view::avatars::ViewerAvatars;
use crate::view::theme::words;
use crate::view::wardrobe::{Change, label};

const PICKER_WIDTH: f32 = 176.0;

pub(super) fn show(ui: &mut Ui, avatars: &mut ViewerAvatars) {
    let (shape, mut changes) = (&avatars.current().shape, Vec::new());
    egui::Grid::new("outfit").num_columns(2).min_col_width(78.0).spacing([8.0, 4.0]).show(ui, |ui| {
        ui.label("Body");
        ui.horizontal(|ui| body(ui, shape, &mut changes));
        ui.end_row();
        ui.label("Colours");
        ui.horizontal(|ui| colors(ui, shape, &mut changes));
        ui.end_row();
        for (slot, shelf) in avatars.wardrobe.wearables() {
            // For everybody, an item needs to fit only some.
            let fits = |item: &&Arc<Item>| avatars.selected().is_none() || item.fits(shape.body_shape);
            ui.label(words(slot.name()));
            wearable(ui, slot, avatars.wardrobe.worn(shape, slot), shelf.iter().filter(fits), &mut changes);
            ui.end_row();
        }
    });
    changes.into_iter().for_each(|change| avatars.change(change));
}

fn body(ui: &mut Ui, shape: &AvatarShape, changes: &mut Vec<Change>) {
    for (name, choice) in [("Male", BodyShape::Male), ("Female", BodyShape::Female)] {
        if ui.selectable_label(shape.body.is_none() && shape.body_shape == choice, name).clicked() {
            changes.push(Change::Shape(choice));
        }
    }
}

fn colors(ui: &mut Ui, shape: &AvatarShape, changes: &mut Vec<Change>) {
    (ui.spacing_mut().interact_size.x, ui.spacing_mut().item_spacing.x) = (24.0, 4.0);
    let tints = [
        ("skin", Tint::Skin, shape.skin_color),
        ("hair", Tint::Hair, shape.hair_color),
        ("eyes", Tint::Eyes, shape.eye_color),
    ];
    for (name, tint, color) in tints {
        let mut bytes = color.to_rgb8();
        if ui.color_edit_button_srgb(&mut bytes).changed() {
            changes.push(Change::Color(tint, Color::from_rgb8(bytes[0], bytes[1], bytes[2])));
        }
        ui.label(name);
    }
}

fn wearable<'a>(
    ui: &mut Ui,
    slot: Category,
    worn: Option<&Arc<Item>>,
    choices: impl Iterator<Item = &'a Arc<Item>>,
    changes: &mut Vec<Change>,
) {
    let name = |item: Option<&Arc<Item>>| item.map_or("None".into(), |item| words(label(item)));
    let picker = ComboBox::from_id_salt(slot).width(PICKER_WIDTH).height(320.0).truncate();
    picker.selected_text(name(worn)).show_ui(ui, |ui| {
        for choice in [None].into_iter().chain(choices.map(Some)) {
            let urn = choice.map(|item| &item.urn);
            if ui.selectable_label(urn == worn.map(|item| &item.urn), name(choice)).clicked() {
                changes.push(Change::Wear(slot, urn.cloned()));
            }
        }
    });
}
