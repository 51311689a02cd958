//! Shadow cascades. It follows `shadow.glsl`.

use glam::{Mat4, Vec2, Vec3, Vec3A, Vec3Swizzles};
use throng_core::View;
use throng_gpu::Shadow;

/// A cascade gives way to the next over this outer share of its width.
const BAND: f32 = 0.1;

/// A shadow map, as one colour view reads it.
pub(super) struct Cascade {
    pub(super) to_light: Vec3A,
    to_clip: Mat4,
    size: Vec2,
    bias: f32,
    depth_sign: f32,
    /// Depth times that sign, so that greater is nearer the light.
    nearness: Vec<f32>,
}

impl Cascade {
    pub(super) fn new(light: &View, view: &View, nearness: Vec<f32>) -> Self {
        let shadow = Shadow::new(*light);
        Self {
            to_light: (-light.forward()).into(),
            to_clip: shadow.to_clip(view),
            size: light.size().map(|side| side as f32).into(),
            bias: shadow.bias,
            depth_sign: if light.has_reversed_depth() { 1.0 } else { -1.0 },
            nearness,
        }
    }

    fn filtered(&self, place: Vec3) -> f32 {
        let texel = (0.5 + 0.5 * place.xy()) * self.size - 0.5;
        let is_lit = |x, y| {
            let at = (texel.floor() + Vec2::new(x, y)).clamp(Vec2::ZERO, self.size - 1.0);
            f32::from(place.z * self.depth_sign >= self.nearness[at.y as usize * self.size.x as usize + at.x as usize])
        };
        let share = texel - texel.floor();
        let [upper, lower] = [0.0, 1.0].map(|y| is_lit(0.0, y) + (is_lit(1.0, y) - is_lit(0.0, y)) * share.x);
        upper + (lower - upper) * share.y
    }
}

/// 1 in the light and 0 in shadow.
pub(super) fn visibility(cascades: &[Cascade], position: Vec3A) -> f32 {
    let (mut lit, mut left) = (0.0, 1.0);
    for (index, cascade) in cascades.iter().enumerate() {
        let clip = cascade.to_clip * (position + cascades[0].to_light * cascade.bias).extend(1.0);
        let place = clip.truncate() / clip.w;
        if left > 0.0 && clip.w > 0.0 && (place - Vec3::Z / 2.0).abs().cmplt(Vec3::new(1.0, 1.0, 0.5)).all() {
            let inside = ((1.0 - place.xy().abs().max_element()) / BAND).min(1.0);
            let share = if index + 1 == cascades.len() { 1.0 } else { inside };
            (lit, left) = (lit + left * share * cascade.filtered(place), left * (1.0 - share));
        }
    }
    lit + left
}
