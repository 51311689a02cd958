//! A channel's value at any time, as glTF defines it. This is the slow, exact form that baking starts from.

use glam::{DVec4, Quat};

use super::channel::{Channel, Interpolation, Property};
use super::transform::JointTransform;

/// Exporters leave noise of about this relative size in channels that do not move.
const NOISE: f64 = 4e-6;

/// Which value is meant at the very time of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
}

/// A channel, and what it drives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Curve<'a> {
    pub(super) property: Property,
    pub(super) channel: &'a Channel,
}

impl Curve<'_> {
    /// The first value holds before the first key, and the last one after the last.
    pub(super) fn at(&self, time: f32, side: Side) -> DVec4 {
        let times = &self.channel.times;
        let next = times.partition_point(|&key| if side == Side::Before { key < time } else { key <= time });
        let key = next.saturating_sub(1);
        if next == 0 || next == times.len() || self.channel.interpolation == Interpolation::Step {
            return self.value(key);
        }
        let span = f64::from(times[next]) - f64::from(times[key]);
        let fraction = (f64::from(time) - f64::from(times[key])) / span;
        if fraction == 0.0 || fraction == 1.0 {
            return self.value(key + fraction as usize);
        }
        match (self.channel.interpolation, self.property) {
            (Interpolation::CubicSpline, Property::Rotation) => {
                self.hermite(key, fraction, span).normalize_or(DVec4::W)
            }
            (Interpolation::CubicSpline, _) => self.hermite(key, fraction, span),
            (_, Property::Rotation) => slerp(self.value(key), self.value(next), fraction),
            _ => self.value(key) + (self.value(next) - self.value(key)) * fraction,
        }
    }

    /// Gives a transform its value at a time. A rotation takes the sign that is nearer to the one before.
    pub(super) fn assign(&self, transform: &mut JointTransform, time: f32, side: Side) {
        let value = self.at(time, side);
        match self.property {
            Property::Translation => transform.translation = value.truncate().as_vec3(),
            Property::Scale => transform.scale = value.truncate().as_vec3(),
            Property::Rotation => {
                let previous = DVec4::from(transform.rotation.as_dquat());
                transform.rotation = Quat::from_vec4(nearer_sign(value, previous).as_vec4());
            }
        }
    }

    pub(super) fn is_constant(&self) -> bool {
        let first = self.value(0);
        let noise = NOISE * first.abs().max_element();
        let is_first = |value: DVec4| {
            value.abs_diff_eq(first, noise) || self.property == Property::Rotation && value.abs_diff_eq(-first, noise)
        };
        let mut tangents = self.channel.values.chunks_exact(3).flat_map(|key| [key[0], key[2]]);
        (0..self.channel.times.len()).all(|key| is_first(self.value(key)))
            && (!self.is_cubic() || tangents.all(|tangent| tangent == glam::Vec4::ZERO))
    }

    /// Whether its value may depend on the [`Side`].
    pub(super) fn may_jump(&self) -> bool {
        self.channel.interpolation == Interpolation::Step || !self.channel.times.is_sorted_by(|a, b| a < b)
    }

    /// The greatest distance between a rotation's neighbouring keys.
    pub(super) fn longest_chord(&self) -> f64 {
        let chord = |key| nearer_sign(self.value(key), self.value(key - 1)).distance(self.value(key - 1));
        (1..self.channel.times.len()).map(chord).fold(0.0, f64::max)
    }

    pub(super) fn is_cubic(&self) -> bool {
        self.channel.interpolation == Interpolation::CubicSpline
    }

    fn value(&self, key: usize) -> DVec4 {
        self.channel.values[if self.is_cubic() { 3 * key + 1 } else { key }].as_dvec4()
    }

    fn hermite(&self, key: usize, t: f64, span: f64) -> DVec4 {
        let [start, out_tangent, in_tangent, end] = [1, 2, 3, 4].map(|at| self.channel.values[3 * key + at].as_dvec4());
        let rest = 1.0 - t;
        start + (end - start) * (t * t * (3.0 - 2.0 * t)) + (out_tangent * rest - in_tangent * t) * (span * t * rest)
    }
}

/// `rotation` or its negative, whichever is nearer to `reference`. They are the same rotation.
pub(super) fn nearer_sign(rotation: DVec4, reference: DVec4) -> DVec4 {
    if rotation.dot(reference) < 0.0 { -rotation } else { rotation }
}

/// libm gives the same bits everywhere, which the platform's trigonometry does not.
pub(super) fn slerp(from: DVec4, to: DVec4, fraction: f64) -> DVec4 {
    let to = nearer_sign(to, from);
    let angle = 2.0 * libm::asin(0.5 * from.distance(to));
    if angle < 1e-6 {
        return from + (to - from) * fraction;
    }
    (from * libm::sin(angle * (1.0 - fraction)) + to * libm::sin(angle * fraction)).normalize()
}
