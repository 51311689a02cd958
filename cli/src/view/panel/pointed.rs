//! A card that explains the avatar under the pointer.

use egui::{Align2, Color32, Pos2, RichText, Ui, Vec2};
use throng_core::glam::DVec3;
use throng_core::{Explanation, FAR_LEVEL, Reason, printable};

use crate::view::avatars::ViewerAvatars;
use crate::view::overlays::Screen;
use crate::view::theme;

const WIDTH: f32 = 260.0;
/// How near, in points, the pointer must be to where an avatar should be, if that is not drawn.
const REACH: f32 = 60.0;
const TROUBLE: Color32 = Color32::from_rgb(255, 190, 90);

pub(super) fn show(ui: &Ui, screen: Screen, pointer: Pos2, avatars: &ViewerAvatars) {
    let Some((number, explanation)) = explained(screen, pointer, avatars) else { return };
    let side = if pointer.x < screen.room.center().x { 1.0 } else { -1.0 };
    let pivot = if side > 0.0 { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
    let area = egui::Area::new("pointed".into()).pivot(pivot).fixed_pos(pointer + Vec2::X * 24.0 * side);
    area.interactable(false).constrain_to(screen.room).order(egui::Order::Tooltip).show(ui.ctx(), |ui| {
        theme::card().show(ui, |ui| {
            ui.set_max_width(WIDTH);
            let state = match explanation.level.filter(|_| explanation.is_drawn) {
                Some(FAR_LEVEL) => "far".into(),
                Some(level) => format!("level {level}"),
                None => "not drawn".into(),
            };
            ui.label(RichText::new(format!("Avatar {}: {state}", number + 1)).strong());
            // The pause button says that already.
            let reasons: Vec<_> = explanation.reasons.iter().filter(|&reason| *reason != Reason::CrowdPaused).collect();
            if reasons.is_empty() {
                ui.label("Dressed and moving as asked");
            }
            reasons.iter().for_each(|reason| _ = ui.colored_label(TROUBLE, printable(&reason.to_string())));
        });
    });
}

/// No ray meets an avatar that is missing, so its place counts too.
fn explained(screen: Screen, pointer: Pos2, avatars: &ViewerAvatars) -> Option<(usize, Explanation)> {
    let (origin, direction) = screen.ray(pointer);
    let hit = avatars.crowd.pick(origin, direction).map(|hit| hit.avatar);
    let distance = |(avatar, feet): (_, DVec3)| match hit {
        Some(hit) => (avatar == hit).then_some((0, avatar)),
        None => screen
            .place(feet + DVec3::Y)
            .map(|it| it.distance(pointer))
            .filter(|&it| it < REACH)
            .map(|it| (it.to_bits(), avatar)),
    };
    let ((_, avatar), number) =
        avatars.places().zip(0..).filter_map(|(place, number)| Some((distance(place)?, number))).min()?;
    let explanation = avatars.crowd.explain(avatar).ok()?;
    (hit.is_some() || !explanation.is_drawn).then_some((number, explanation))
}
