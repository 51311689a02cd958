//! Cuts a triangle to the depth range and the guard band.

use glam::{Vec3A, Vec4};

use super::project::GUARD_BAND;

/// What is kept has no negative product with any of these.
const PLANES: [Vec4; 6] = [
    Vec4::new(0.0, 0.0, -1.0, 1.0),
    Vec4::Z,
    Vec4::new(1.0, 0.0, 0.0, GUARD_BAND),
    Vec4::new(-1.0, 0.0, 0.0, GUARD_BAND),
    Vec4::new(0.0, 1.0, 0.0, GUARD_BAND),
    Vec4::new(0.0, -1.0, 0.0, GUARD_BAND),
];

/// A corner of what is left of a triangle.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub(super) clip: Vec4,
    /// How much of each of the triangle's own corners it is.
    pub(super) shares: Vec3A,
}

/// The convex polygon that remains, which may be empty.
#[cold]
pub(super) fn clipped(corners: [Vec4; 3]) -> Vec<Cut> {
    let mut polygon: Vec<Cut> =
        corners.into_iter().zip(Vec3A::AXES).map(|(clip, shares)| Cut { clip, shares }).collect();
    for plane in PLANES {
        let is_kept = |cut: &Cut| plane.dot(cut.clip) >= 0.0;
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let kept = edges.flat_map(|(from, to)| match (is_kept(from), is_kept(to)) {
            (true, true) => [Some(*from), None],
            (true, false) => [Some(*from), Some(crossing(plane, from, to))],
            (false, true) => [Some(crossing(plane, to, from)), None],
            (false, false) => [None, None],
        });
        polygon = kept.flatten().collect();
    }
    let is_usable =
        |cut: &Cut| cut.clip.is_finite() && cut.clip.x.abs().max(cut.clip.y.abs()) < 2.0 * GUARD_BAND * cut.clip.w;
    if polygon.iter().all(is_usable) { polygon } else { Vec::new() }
}

/// Always from the inside out, so that two triangles cut their shared edge at the same point.
fn crossing(plane: Vec4, inside: &Cut, outside: &Cut) -> Cut {
    let (plane, from, to) = (plane.as_dvec4(), inside.clip.as_dvec4(), outside.clip.as_dvec4());
    let fraction = plane.dot(from) / (plane.dot(from) - plane.dot(to));
    Cut { clip: from.lerp(to, fraction).as_vec4(), shares: inside.shares.lerp(outside.shares, fraction as f32) }
}
