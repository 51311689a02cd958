//! What lies above the horizon: two ranges of hills, and clouds.
//!
//! Points are in half heights of the picture, from the middle of the horizon, so every lens shows the same scenery.
//! Colours are in sRGB, where gradients look even.

use throng_core::glam::{Vec2, Vec3};

const ZENITH: Vec3 = Vec3::new(122.0, 186.0, 244.0);
const LOW_SKY: Vec3 = Vec3::new(226.0, 241.0, 250.0);
const CLOUD: Vec3 = Vec3::new(255.0, 254.0, 251.0);
/// From far to near: the colour, the greatest height and the phase.
const HILLS: [(Vec3, f32, f32); 2] =
    [(Vec3::new(184.0, 218.0, 222.0), 0.15, 0.6), (Vec3::new(172.0, 213.0, 184.0), 0.085, 3.4)];
/// The middle of each cloud's base and its half-width; a negative one mirrors it.
const CLOUDS: [[f32; 3]; 4] = [[-1.32, 0.19, 0.22], [-0.52, 0.25, -0.15], [0.5, 0.18, 0.12], [1.2, 0.2, -0.24]];
/// The clouds repeat after this distance, for very wide pictures.
const PERIOD: f32 = 3.8;
/// The centre and radius of each puff of a cloud of half-width 1.
const PUFFS: [[f32; 3]; 4] = [[-0.74, 0.04, 0.25], [-0.28, 0.16, 0.42], [0.28, 0.1, 0.33], [0.72, 0.0, 0.24]];

/// The colour of a pixel that is `pixel` wide.
pub(super) fn color(point: Vec2, pixel: f32) -> Vec3 {
    let cover = |distance: f32| (0.5 - distance / pixel).clamp(0.0, 1.0);
    let clear = ZENITH.lerp(LOW_SKY, (-3.0 * point.y).exp());
    let cloudy = clear.lerp(CLOUD, 0.9 * cover(distance_to_clouds(point)));
    HILLS.into_iter().fold(cloudy, |behind, (color, height, phase)| {
        let along = 2.3 * point.x + phase;
        let ridge = height * (0.58 + 0.28 * along.sin() + 0.14 * (2.3 * along + phase).sin());
        behind.lerp(color, cover(point.y - ridge))
    })
}

/// Negative inside one.
fn distance_to_clouds(point: Vec2) -> f32 {
    let along = (point.x + PERIOD / 2.0).rem_euclid(PERIOD) - PERIOD / 2.0;
    let to_cloud = |[x, y, half_width]: [f32; 3]| {
        let local = Vec2::new((along - x) / half_width, (point.y - y) / half_width.abs());
        let to_puffs = PUFFS.map(|[x, y, radius]| local.distance(Vec2::new(x, y)) - radius);
        to_puffs.into_iter().fold(f32::MAX, f32::min).max(-local.y) * half_width.abs()
    };
    CLOUDS.map(to_cloud).into_iter().fold(f32::MAX, f32::min)
}
