//! Cameras that take in a set of points.

use anyhow::Result;
use throng_core::View;
use throng_core::glam::{DQuat, DVec3};

/// The share of each half of the picture that the subject may fill.
const FILL: f64 = 0.93;
/// Shadows are soft, so more would add nothing.
const MOST_SHADOW_PIXELS_PER_METRE: f64 = 110.0;

/// How a camera looks at its subject, from +Z.
pub(super) struct Lens {
    pub vertical_degrees: f64,
    pub degrees_down: f64,
    /// The share of any spare height that goes below the subject.
    pub room_below: f64,
}

impl Lens {
    /// Nearly level and nearly flat, as for a photograph of a few people.
    pub(super) const GROUP: Self = Self { vertical_degrees: 24.0, degrees_down: 5.0, room_below: 0.5 };
    /// High enough to see over heads, and wide enough to keep the horizon.
    pub(super) const CROWD: Self = Self { vertical_degrees: 36.0, degrees_down: 11.0, room_below: 0.05 };

    /// Half the picture's width and height, at a distance of one.
    pub(super) fn spread(&self, [width, height]: [u32; 2]) -> [f64; 2] {
        let vertical = (self.vertical_degrees / 2.0).to_radians().tan();
        [vertical * f64::from(width) / f64::from(height), vertical]
    }

    /// The nearest view that has all the points in it.
    pub(super) fn frame(&self, points: &[DVec3], size: [u32; 2]) -> Result<View> {
        let turn = DQuat::from_rotation_x(-self.degrees_down.to_radians());
        let spread = self.spread(size).map(|spread| spread * FILL);
        // In the camera's axes, each side of the frustum is a plane that is slid in until it touches a point.
        let touch = |normal: DVec3| range(points, turn * normal)[1];
        let (right, left) = (touch(DVec3::new(1.0, 0.0, spread[0])), touch(DVec3::new(-1.0, 0.0, spread[0])));
        let (top, bottom) = (touch(DVec3::new(0.0, 1.0, spread[1])), touch(DVec3::new(0.0, -1.0, spread[1])));
        let back = ((right + left) / (2.0 * spread[0])).max((top + bottom) / (2.0 * spread[1]));
        let spare = 2.0 * back * spread[1] - top - bottom;
        let eye = turn * DVec3::new((right - left) / 2.0, back * spread[1] - bottom - spare * self.room_below, back);
        Ok(View::perspective(eye, eye - turn * DVec3::Z, self.vertical_degrees.to_radians() as f32, size)?)
    }
}

/// What the sun sees of the points, in at most `longest_side` pixels each way.
pub(super) fn from_the_sun(points: &[DVec3], to_sun: DVec3, longest_side: u32) -> Result<View> {
    const MARGIN_METRES: f64 = 1.0;
    let back = to_sun.normalize();
    let right = DVec3::Y.cross(back).normalize();
    let axes = [right, back.cross(right), back];
    let ranges = axes.map(|axis| range(points, axis));
    let [width, height, depth] = ranges.map(|[low, high]| high - low + 2.0 * MARGIN_METRES);
    let centre: DVec3 = axes.iter().zip(ranges).map(|(axis, [low, high])| axis * (low + high) / 2.0).sum();
    let pixels_per_metre = (f64::from(longest_side) / width.max(height)).min(MOST_SHADOW_PIXELS_PER_METRE);
    let size = [width, height].map(|metres| (metres * pixels_per_metre).ceil() as u32);
    Ok(View::orthographic(centre + back * depth, centre, height as f32, 2.0 * depth as f32, size)?)
}

/// The least and the most that the points reach along an axis.
fn range(points: &[DVec3], axis: DVec3) -> [f64; 2] {
    let reaches = points.iter().map(|point| point.dot(axis));
    reaches.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], reach| [low.min(reach), high.max(reach)])
}

#[test]
fn the_subject_fills_the_picture_without_leaving_it() {
    let points = [DVec3::new(-3.0, 0.0, 1.0), DVec3::new(5.0, 2.0, -9.0), DVec3::new(0.0, 2.0, 1.0)];
    for size in [[1600, 900], [300, 900], [900, 100]] {
        let view = Lens::CROWD.frame(&points, size).unwrap();
        let on_screen = points.map(|point| view.to_clip().project_point3((point - view.eye()).as_vec3()).truncate());
        let furthest = on_screen.iter().map(|point| point.abs().max_element()).fold(0.0, f32::max);
        assert!((f64::from(furthest) - FILL).abs() < 1e-4, "{size:?}: {furthest}");
    }
}
