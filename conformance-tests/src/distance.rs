//! How far the vertices of a backend that cannot promise the reference's bits are from them.

use std::fmt;

use glam::Vec3;
use throng_core::backend::SkinnedVertex;

/// The groups whose inputs are chosen so that one rounding decides the result. Their distances are only reported.
const ILL_CONDITIONED: [&str; 5] =
    ["numbers/", "scale/", "morphs/cancelling", "morphs/range-ends", "morphs/near-denormal"];
const TOLERANCE: Distance = Distance { position: 1e-4, direction: 4 };

/// The worst of some vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Distance {
    /// In metres, or as a share of the distance from the origin where that is over a metre.
    position: f32,
    /// In 511ths, along any axis of a normal or a tangent.
    direction: u32,
}

impl Distance {
    pub(crate) fn between(expected: &SkinnedVertex, actual: &SkinnedVertex) -> Self {
        let [wanted, given] = [expected, actual].map(|vertex| Vec3::from(vertex.position));
        let position = (wanted - given).abs().element_sum() / wanted.abs().max_element().max(1.0);
        let fields = |vertex: &SkinnedVertex| {
            [vertex.normal, vertex.tangent].map(|bits| [22, 12, 2].map(|shift| (bits << shift).cast_signed() >> 22))
        };
        let steps = fields(expected)
            .into_iter()
            .flatten()
            .zip(fields(actual).into_iter().flatten())
            .map(|(a, b)| a.abs_diff(b));
        let handedness = 511 * (expected.tangent >> 30).abs_diff(actual.tangent >> 30);
        Self {
            position: if position.is_nan() { f32::INFINITY } else { position },
            direction: steps.fold(handedness, u32::max),
        }
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self { position: self.position.max(other.position), direction: self.direction.max(other.direction) }
    }

    /// Why the case with this name fails by it, if it does.
    pub(crate) fn fault(self, case: &str) -> Option<String> {
        let is_judged = !ILL_CONDITIONED.iter().any(|group| case.starts_with(group));
        (is_judged && self.max(TOLERANCE) != TOLERANCE)
            .then(|| format!("vertices are off by {self}; the tolerance is {TOLERANCE}"))
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.1e} in position and {}/511 in direction", self.position, self.direction)
    }
}
