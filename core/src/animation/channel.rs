//! The keys of one property of one joint.

use glam::{Quat, Vec4};

use super::transform::unit_rotation;

/// Rotations stored as bytes are about this far from unit length, and deserve no warning.
const UNIT_LENGTH_TOLERANCE: f64 = 0.02;

/// How a channel gets from one key to the next, as glTF defines it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Interpolation {
    /// A key's value holds until the next key.
    Step,
    /// A straight line, or for rotations the shorter arc.
    Linear,
    /// A Hermite spline. Each key has three values: in-tangent, value and out-tangent.
    CubicSpline,
}

/// The part of a joint's transform that a channel drives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
}

/// The keys of one property of one joint.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Channel {
    pub(crate) interpolation: Interpolation,
    #[cfg_attr(feature = "serde", serde(with = "crate::base::raw"))]
    pub(crate) times: Vec<f32>,
    /// Translations and scales have a zero `w`.
    #[cfg_attr(feature = "serde", serde(with = "crate::base::raw"))]
    pub(crate) values: Vec<Vec4>,
}

impl Channel {
    pub(super) fn values_per_key(&self) -> usize {
        if self.interpolation == Interpolation::CubicSpline { 3 } else { 1 }
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        if self.times.is_empty() {
            Some("a channel without keys")
        } else if self.values.len() != self.times.len() * self.values_per_key() {
            Some("a number of values that does not match the number of key times")
        } else if !self.times.iter().all(|time| time.is_finite()) {
            Some("a key time that is NaN or infinite")
        } else if !self.times.is_sorted() {
            Some("key times out of order")
        } else if !self.values.iter().all(|value| value.is_finite()) {
            Some("a key value that is NaN or infinite")
        } else {
            None
        }
    }

    /// The values of its keys, without tangents.
    pub(super) fn keys(&self) -> impl Iterator<Item = Vec4> {
        self.values.iter().copied().skip(self.values_per_key() / 2).step_by(self.values_per_key())
    }

    /// Returns how many keys were far from unit length. Tangents are not rotations, and stay as they are.
    pub(super) fn normalise_rotations(&mut self) -> usize {
        let stride = self.values_per_key();
        let mut far = 0;
        for value in self.values.iter_mut().skip(stride / 2).step_by(stride) {
            far += usize::from((value.as_dvec4().length() - 1.0).abs() > UNIT_LENGTH_TOLERANCE);
            *value = unit_rotation(Quat::from_vec4(*value)).into();
        }
        far
    }
}
