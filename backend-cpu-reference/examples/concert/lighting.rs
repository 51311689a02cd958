//! The moon, its shadow cascades, and the stage lights.

use throng_core::glam::{DVec3, Vec3, dvec3, vec3};
use throng_core::{Light, Style, View, ViewError, shadow_cascades};

const GELS: [Vec3; 3] = [vec3(1.0, 0.1, 0.55), vec3(0.05, 0.65, 1.0), vec3(1.0, 0.5, 0.05)];

pub(crate) fn night() -> Style {
    let mut style = Style::default();
    (style.light_direction, style.light_color) = (vec3(-0.55, 0.7, 0.45), vec3(0.42, 0.44, 0.6));
    (style.first_shade.color, style.second_shade.color) = (Vec3::splat(0.3), Vec3::splat(0.2));
    (style.sky_light, style.ground_light) = (vec3(0.08, 0.08, 0.14), vec3(0.1, 0.05, 0.08));
    style
}

/// The camera, and then the three cascades that shadow it.
pub(crate) fn views(camera: View) -> Result<Vec<View>, ViewError> {
    let cascades = shadow_cascades(&camera, night().light_direction, 18.0, 3, 1024)?;
    Ok([vec![camera.shadowed_by(1..4)], cascades].concat())
}

/// Six spots sweep the stands, one follows the performer, and footlights pulse along the stage.
pub(crate) fn lights(seconds: f64, performer: DVec3) -> Vec<Light> {
    let spot = |from: DVec3, to: DVec3, color: Vec3| {
        Light::point(from, color, 20.0).towards((to - from).as_vec3(), 0.15, 0.18)
    };
    let sweeping = (0..6_u8).map(|index| {
        let (x, (sine, cosine)) = (2.0 * f64::from(index) - 5.0, (1.2 * seconds + 2.1 * f64::from(index)).sin_cos());
        spot(dvec3(x, 6.5, 3.0), dvec3(x + 1.2 * sine, 1.0, 1.6 * cosine - 1.8), 55.0 * GELS[usize::from(index % 3)])
    });
    let footlights = (0..9_u8).map(|index| {
        let pulse = 0.6 + 0.4 * (5.0 * seconds as f32 + f32::from(index)).sin();
        Light::point(dvec3(f64::from(index) - 4.0, 0.45, 3.5), pulse * GELS[usize::from(index % 3)], 1.6)
    });
    let following = spot(dvec3(1.5, 5.0, 7.0), performer + DVec3::Y * 0.8, vec3(30.0, 26.0, 20.0));
    sweeping.chain(footlights).chain([following]).collect()
}
