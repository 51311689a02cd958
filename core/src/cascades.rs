//! Fitting a sun's shadow maps to a camera.

use glam::{DVec3, Vec3};

use crate::view::{View, ViewError};

/// How far towards the sun a thing may be from a cascade and still cast into it, in metres.
const CASTER_REACH: f64 = 30.0;
/// Each cascade reaches this many times as far as the one before.
const GROWTH: f64 = 3.0;

/// Depth-only views that cover the first `distance` metres of a camera, the nearest first, each `side` texels square.
///
/// They keep their size and move by whole texels, so shadows do not shimmer as the camera moves.
pub fn shadow_cascades(
    camera: &View,
    to_light: Vec3,
    distance: f32,
    count: usize,
    side: u32,
) -> Result<Vec<View>, ViewError> {
    let (forward, back) = (camera.forward().as_dvec3(), to_light.as_dvec3().normalize_or_zero());
    let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
    let [width, height] = camera.size().map(|side| side as f32);
    let rays = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]].map(|pixel| camera.steady().ray(pixel));
    let corners_at = |depth: f64| {
        rays.map(|(start, way)| start + way * (depth - (start - camera.eye()).dot(forward)) / way.dot(forward))
    };
    let end_of = |cascade: usize| f64::from(distance) / GROWTH.powi((count - 1 - cascade) as i32);
    let fit = |cascade: usize| {
        let corners = [cascade.checked_sub(1).map_or(0.0, end_of), end_of(cascade)].map(corners_at);
        let middle = corners.as_flattened().iter().sum::<DVec3>() / 8.0;
        let reach = corners.as_flattened().iter().map(|corner| corner.distance(middle)).fold(0.0, f64::max);
        // The margin is for the band in which one cascade fades into the next.
        let radius = (reach * 1.1 * 16.0).ceil() / 16.0;
        let texel = 2.0 * radius / f64::from(side);
        let snap = |axis: DVec3| axis * middle.dot(axis).rem_euclid(texel);
        let target = middle - snap(right) - snap(back.cross(right));
        let (eye, depth) = (target + back * (radius + CASTER_REACH), 2.0 * radius + CASTER_REACH);
        View::orthographic(eye, target, 2.0 * radius as f32, depth as f32, [side; 2]).map(View::depth_only)
    };
    (0..count).map(fit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cascades_hold_what_the_camera_sees_and_move_by_whole_texels() {
        let texel_of = |view: &View, point: DVec3| view.to_clip().project_point3((point - view.eye()).as_vec3());
        let fitted = [0.0, 0.123].map(|shift| {
            let eye = DVec3::new(1e5 + shift, 2.0, 9.0);
            let camera = View::perspective(eye, eye - DVec3::Z + DVec3::X * shift, 1.0, [160, 90]).unwrap();
            let cascades = shadow_cascades(&camera, Vec3::new(1.0, 2.0, 0.5), 81.0, 4, 512).unwrap();
            for (cascade, depth) in cascades.iter().zip([3.0, 9.0, 27.0, 81.0]) {
                let way = camera.ray([0.0, 90.0]).1;
                let place = texel_of(cascade, eye + way * depth / way.dot(camera.forward().as_dvec3()));
                assert!(cascade.is_depth_only() && place.abs().max_element() < 0.95 && place.z > 0.0, "{place}");
            }
            texel_of(&cascades[0], DVec3::new(1e5, 0.0, 8.0)).truncate() * 256.0
        });
        let moved = fitted[1] - fitted[0];
        assert!(moved.length() > 1.0 && moved.abs_diff_eq(moved.round(), 1e-2), "{moved}");
    }
}
