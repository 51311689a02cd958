//! Simple solids.

use glam::{DVec2, DVec3, dvec2};

use super::math::{cos, power, sin, spline, steps, v};
use super::piece::Piece;

/// One ring of points, by angle.
pub(crate) fn ring(sides: usize, point: impl Fn(f64) -> DVec3) -> Vec<DVec3> {
    steps(sides).take(sides).map(|t| point(360.0 * t)).collect()
}

/// A surface by distance along it (0 to 1) and angle around it.
pub(crate) fn surface(bands: usize, sides: usize, point: impl Fn(f64, f64) -> DVec3) -> Piece {
    Piece::over(steps(bands).map(|t| ring(sides, |angle| point(t, angle))).collect())
}

/// An ellipsoid, squarer as `roundness` falls from 1 towards 0.
pub(crate) fn pillow(centre: DVec3, radii: DVec3, roundness: f64, sides: usize) -> Piece {
    surface(sides.div_ceil(2).max(4), sides, |t, angle| {
        let [across, up, x, z] = [sin(180.0 * t), cos(180.0 * t), sin(angle), cos(angle)].map(|x| power(x, roundness));
        centre + radii * v(across * x, up, across * z)
    })
}

pub(crate) fn egg(centre: DVec3, radii: DVec3, sides: usize) -> Piece {
    pillow(centre, radii, 1.0, sides)
}

pub(crate) fn ball(centre: DVec3, radius: f64, sides: usize) -> Piece {
    egg(centre, DVec3::splat(radius), sides)
}

/// Spins `(radius, height)` points about the Y axis.
pub(crate) fn lathe(outline: &[(f64, f64)], sides: usize) -> Piece {
    Piece::over(outline.iter().map(|&(r, y)| ring(sides, |angle| v(r * sin(angle), y, r * cos(angle)))).collect())
}

/// A cushion facing +Z, whose outline is given as a radius by angle from the top.
pub(crate) fn badge(sides: usize, thickness: f64, radius: impl Fn(f64) -> f64) -> Piece {
    let layer = |(scale, z): (f64, f64)| ring(sides, |a| v(sin(a) * radius(a) * scale, cos(a) * radius(a) * scale, z));
    Piece::over([(0.0, thickness), (1.0, 0.0), (0.0, -thickness)].map(layer).into())
}

pub(crate) fn star(radius: f64) -> Piece {
    badge(10, radius * 0.35, |angle| radius * (0.75 + 0.25 * cos(5.0 * angle)))
}

/// Sweeps an ellipse along a path. `half_size` gives its width, and its thickness towards `outwards`.
pub(crate) fn sweep(
    bands: usize,
    sides: usize,
    path: impl Fn(f64) -> DVec3,
    outwards: impl Fn(DVec3) -> DVec3,
    half_size: impl Fn(f64) -> DVec2,
) -> Piece {
    surface(bands, sides, |t, angle| {
        let (centre, size) = (path(t), half_size(t));
        let along = (path(t + 1e-3) - path(t - 1e-3)).normalize();
        let across = along.cross(outwards(centre)).normalize();
        centre + across * size.x * sin(angle) + across.cross(along) * size.y * cos(angle)
    })
}

/// A round tube through some points, with one ring for each radius.
pub(crate) fn tube(points: &[DVec3], radii: &[f64], sides: usize) -> Piece {
    let (first, last) = (points[0], points[points.len() - 1]);
    let bend = (points[1] - first).cross(last - first);
    let outwards = bend.try_normalize().unwrap_or((last - first).normalize().any_orthonormal_vector());
    let bands = radii.len() - 1;
    sweep(bands, sides, |t| spline(points, t), |_| outwards, |t| DVec2::splat(radii[(t * bands as f64 + 0.5) as usize]))
}

/// A closed cord along a loop, given by angle, that lies roughly across `axis`.
pub(crate) fn cord(bands: usize, sides: usize, axis: DVec3, radius: f64, path: impl Fn(f64) -> DVec3) -> Piece {
    sweep(bands, sides, |t| path(360.0 * t), |_| axis, |_| dvec2(radius, radius))
}

/// A ring about the Y axis.
pub(crate) fn hoop(radius: f64, thickness: f64, bands: usize, sides: usize) -> Piece {
    cord(bands, sides, DVec3::Y, thickness, |angle| v(sin(angle), 0.0, cos(angle)) * radius)
}
