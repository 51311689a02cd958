//! Levels, bounds and skeletons, drawn over the nearest avatars.

use egui::{Align2, Color32, Context, FontId, Pos2, Rect, Shape, Stroke, Ui, Vec2, ecolor::Hsva};
use throng_core::glam::{BVec3, DVec3};
use throng_core::{Avatar, Bounds, Crowd, FAR_LEVEL, View};

use super::theme;

/// Bounds and skeletons each take a pose, and more of them could not be told apart.
const MOST_POSED: usize = 100;
const MOST_LEVELS: usize = 2000;
/// Past these, a level is a dot with no number.
const MOST_NUMBERED: usize = 150;
const BOX: Color32 = Color32::from_rgb(255, 140, 0);
const BONE: Color32 = Color32::from_rgb(255, 255, 0);

#[derive(Default)]
pub(super) struct Overlays {
    levels: bool,
    bounds: bool,
    skeletons: bool,
}

/// A view, and the part of the window that it fills.
#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub view: View,
    pub room: Rect,
}

impl Screen {
    /// `None` behind the camera.
    pub(super) fn place(&self, point: DVec3) -> Option<Pos2> {
        let clip = self.view.to_clip() * (point - self.view.eye()).as_vec3().extend(1.0);
        (clip.w > 0.0).then(|| self.room.center() + Vec2::new(clip.x, clip.y) / clip.w * self.room.size() / 2.0)
    }

    pub(super) fn ray(&self, pointer: Pos2) -> (DVec3, DVec3) {
        let share = (pointer - self.room.min) / self.room.size();
        self.view.ray([0, 1].map(|axis| share[axis] * self.view.size()[axis] as f32))
    }

    fn line(&self, [from, to]: [DVec3; 2], color: Color32) -> Option<Shape> {
        Some(Shape::line_segment([self.place(from)?, self.place(to)?], Stroke::new(1.5, color)))
    }
}

impl Overlays {
    pub(super) fn show_switches(&mut self, ui: &Ui, room: Rect) {
        let area = egui::Area::new("overlays".into())
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(room.right_top() + Vec2::new(-10.0, 10.0));
        area.constrain(false).show(ui.ctx(), |ui| {
            theme::card().show(ui, |ui| {
                ui.checkbox(&mut self.levels, "Levels");
                ui.checkbox(&mut self.bounds, "Bounds");
                ui.checkbox(&mut self.skeletons, "Skeletons");
            });
        });
    }

    /// `places` has each avatar with the place of its feet.
    pub(super) fn shapes(
        &self,
        context: &Context,
        screen: Screen,
        crowd: &Crowd,
        places: impl Iterator<Item = (Avatar, DVec3)>,
    ) -> Vec<Shape> {
        let mut shapes = Vec::new();
        if !(self.levels || self.bounds || self.skeletons) {
            return shapes;
        }
        let is_shown =
            |feet: DVec3| screen.place(feet + DVec3::Y).is_some_and(|it| screen.room.expand(200.0).contains(it));
        let mut nearest: Vec<_> = places.filter(|&(_, feet)| is_shown(feet)).collect();
        nearest.sort_by_cached_key(|(_, feet)| feet.distance_squared(screen.view.eye()).to_bits());
        for (rank, &(avatar, feet)) in nearest.iter().enumerate().take(MOST_LEVELS).rev() {
            if let Some(Ok(bounds)) = (self.bounds && rank < MOST_POSED).then(|| crowd.bounds(avatar)) {
                shapes.extend(edges(bounds).filter_map(|edge| screen.line(edge, BOX)));
            }
            if let Some(Ok(joints)) = (self.skeletons && rank < MOST_POSED).then(|| crowd.skeleton(avatar)) {
                // A root lies on the ground, and is no limb.
                let limbs = joints.iter().filter_map(|joint| {
                    Some([&joints[joint.parent?], joint]).filter(|[above, _]| above.parent.is_some())
                });
                shapes.extend(limbs.filter_map(|limb| screen.line(limb.map(|it| it.transform.translation), BONE)));
            }
            if let (true, Ok(Some(level)), Some(place)) =
                (self.levels, crowd.level(avatar), screen.place(feet + DVec3::Y))
            {
                add_level(&mut shapes, context, place, level, rank < MOST_NUMBERED);
            }
        }
        shapes
    }
}

/// From red for the finest to violet for a far avatar.
fn add_level(shapes: &mut Vec<Shape>, context: &Context, place: Pos2, level: u8, is_numbered: bool) {
    let color = Hsva::new(0.8 * f32::from(level) / f32::from(FAR_LEVEL), 0.85, 1.0, 1.0);
    let radius = if is_numbered { 8.0 } else { 3.0 };
    shapes.extend([
        Shape::circle_filled(place, radius + 1.0, Color32::BLACK),
        Shape::circle_filled(place, radius, color),
    ]);
    if is_numbered {
        let text = if level == FAR_LEVEL { "F".into() } else { level.to_string() };
        let font = FontId::proportional(12.0);
        shapes.push(
            context.fonts_mut(|fonts| Shape::text(fonts, place, Align2::CENTER_CENTER, text, font, Color32::BLACK)),
        );
    }
}

fn edges(Bounds { min, max }: Bounds) -> impl Iterator<Item = [DVec3; 2]> {
    let corner = move |bits: u8| DVec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), max, min);
    let pairs = (0..8).flat_map(|from| [1, 2, 4].map(|axis| [from, from | axis]));
    pairs.filter(|[from, to]| from != to).map(move |edge| edge.map(corner))
}
