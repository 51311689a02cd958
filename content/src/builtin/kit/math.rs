//! Arithmetic that gives the same bits everywhere: glam's `f64` types are scalar, and the rest comes from libm.

use std::ops::{Add, Mul, Sub};

use glam::{DQuat, DVec3};

pub(crate) const fn v(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

pub(crate) fn sin(degrees: f64) -> f64 {
    libm::sin(degrees.to_radians())
}

pub(crate) fn cos(degrees: f64) -> f64 {
    libm::cos(degrees.to_radians())
}

/// The angle from the `along` axis towards the `across` axis.
pub(crate) fn angle(across: f64, along: f64) -> f64 {
    libm::atan2(across, along).to_degrees()
}

/// Raises the magnitude and keeps the sign, which turns a circle into a rounded square.
pub(crate) fn power(x: f64, exponent: f64) -> f64 {
    if x.abs() < 1e-9 { 0.0 } else { libm::pow(x.abs(), exponent).copysign(x) }
}

pub(crate) fn mix<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>>(a: T, b: T, t: f64) -> T {
    a + (b - a) * t
}

/// Eases from 0 at `from` to 1 at `to`; either may be the larger.
pub(crate) fn ramp(from: f64, to: f64, x: f64) -> f64 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Reads a polyline of `(x, y)` keys in rising `x`, level beyond its ends.
pub(crate) fn graph(keys: &[(f64, f64)], x: f64) -> f64 {
    match keys.iter().position(|key| key.0 > x) {
        Some(0) => keys[0].1,
        Some(i) => mix(keys[i - 1].1, keys[i].1, (x - keys[i - 1].0) / (keys[i].0 - keys[i - 1].0)),
        None => keys[keys.len() - 1].1,
    }
}

/// A Catmull-Rom curve through two or more points, for `t` in 0..=1.
pub(crate) fn spline(points: &[DVec3], t: f64) -> DVec3 {
    let last = points.len() - 1;
    let i = ((t * last as f64) as usize).min(last - 1);
    let (b, c) = (points[i], points[i + 1]);
    let a = if i == 0 { 2.0 * b - c } else { points[i - 1] };
    let d = points.get(i + 2).copied().unwrap_or(2.0 * c - b);
    let t = t * last as f64 - i as f64;
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

/// A rotation by `angles.z` about Z, then `angles.x` about X, then `angles.y` about Y.
pub(crate) fn turn(angles: DVec3) -> DQuat {
    let about = |axis: DVec3, degrees: f64| DQuat::from_vec4((axis * sin(degrees / 2.0)).extend(cos(degrees / 2.0)));
    about(DVec3::Y, angles.y) * about(DVec3::X, angles.x) * about(DVec3::Z, angles.z)
}

/// `count + 1` even steps from 0 to 1.
pub(crate) fn steps(count: usize) -> impl Iterator<Item = f64> + Clone {
    (0..=count).map(move |i| i as f64 / count as f64)
}
