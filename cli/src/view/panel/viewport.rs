//! The pointer and the keys over the crowd.

use egui::{Align2, Color32, FontId, Key, PointerButton, Rect, Response, Sense, Ui, Vec2};
use throng_core::glam::DVec2;

use super::pointed;
use crate::view::overlays::Screen;
use crate::view::theme::ACCENT;
use crate::view::viewer::Viewer;

const HINT: &str =
    "Drag to orbit, right-drag to pan, scroll to zoom. Click an avatar to change it. Drop a file to try it on.";
/// Scrolling this far brings the camera e times nearer.
const ZOOM_POINTS: f32 = 300.0;

pub(super) fn show(ui: &mut Ui, room: Rect, viewer: &mut Viewer) {
    let response = ui.allocate_rect(room, Sense::CLICK | Sense::DRAG);
    if let Some(screen) = viewer.view.filter(|_| room.is_positive()).map(|view| Screen { view, room }) {
        steer(ui, &response, viewer);
        select(&response, screen, viewer);
        if let Some(pointer) = response.hover_pos().filter(|_| !response.dragged()) {
            pointed::show(ui, screen, pointer, &viewer.avatars);
        }
    }
    if !ui.ctx().egui_wants_keyboard_input() {
        viewer.is_paused ^= ui.input(|input| input.key_pressed(Key::Space));
        if ui.input(|input| input.key_pressed(Key::F)) {
            frame(viewer);
        }
    }

    let painter = ui.painter_at(room);
    let hint = painter.layout(HINT.into(), FontId::proportional(13.0), Color32::BLACK, room.width() - 16.0);
    let place = Align2::CENTER_BOTTOM.anchor_size(room.center_bottom() - 8.0 * Vec2::Y, hint.size());
    painter.galley(place.min, hint, Color32::BLACK);
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        painter.rect_stroke(room, 0, (4.0, ACCENT), egui::StrokeKind::Inside);
    }
}

fn steer(ui: &Ui, response: &Response, Viewer { camera, .. }: &mut Viewer) {
    if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
        camera.orbit(wide(response.drag_delta()));
    } else if response.dragged() {
        camera.pan(wide(response.drag_delta() / response.rect.height()));
    }
    let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / ZOOM_POINTS).exp());
    if response.hovered() && zoom != 1.0 {
        camera.zoom(zoom.into());
    }
}

fn select(response: &Response, screen: Screen, viewer: &mut Viewer) {
    let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) else { return };
    let (origin, direction) = screen.ray(pointer);
    viewer.avatars.select(viewer.avatars.crowd.pick(origin, direction).map(|hit| hit.avatar));
    if response.double_clicked() {
        frame(viewer);
    }
}

fn frame(Viewer { avatars, camera, .. }: &mut Viewer) {
    match avatars.selected_position() {
        Some(feet) => camera.frame_avatar(feet),
        None => camera.frame_crowd(avatars.radius()),
    }
}

fn wide(vector: Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}
