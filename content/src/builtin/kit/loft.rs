//! Lofts: limbs and trunks as rounded cross-sections along an axis. Garments are slices of them, let out.

use glam::DVec3;

use super::math::{cos, mix, power, sin, v};
use super::piece::Piece;
use super::shapes::ring;

/// A cross-section: its place on the axis, its centre (two numbers), then its half-sizes in the same order.
pub(crate) type Section = [f64; 5];

/// The axis of a loft. A section's two numbers are the other two axes, in alphabetical order.
#[derive(Clone, Copy)]
pub(crate) enum Axis {
    X,
    Y,
    Z,
}

#[derive(Clone)]
pub(crate) struct Loft {
    axis: Axis,
    /// 1 for ellipses; less for squarer sections.
    roundness: f64,
    sections: Vec<Section>,
}

impl Loft {
    /// The sections must be in rising order along the axis.
    pub(crate) fn new(axis: Axis, roundness: f64, sections: &[Section]) -> Self {
        Self { axis, roundness, sections: sections.to_vec() }
    }

    /// The slice between two places.
    pub(crate) fn between(&self, from: f64, to: f64) -> Self {
        let inner = self.sections.iter().map(|section| section[0]).filter(|&at| at > from + 1.0 && at < to - 1.0);
        self.at([from].into_iter().chain(inner).chain([to]))
    }

    /// The same shape with sections at the given places only.
    pub(crate) fn at(&self, places: impl IntoIterator<Item = f64>) -> Self {
        Self { sections: places.into_iter().map(|at| self.section(at)).collect(), ..*self }
    }

    /// Lets each section out by an amount that depends on its place.
    pub(crate) fn eased(mut self, ease: impl Fn(f64) -> f64) -> Self {
        for [at, _, _, a, b] in &mut self.sections {
            (*a, *b) = (*a + ease(*at), *b + ease(*at));
        }
        self
    }

    /// Closes the start with a shallow dent, as the inside of a hem.
    pub(crate) fn closed_start(mut self) -> Self {
        let [at, a, b, ..] = self.sections[0];
        self.sections.insert(0, [at + 0.3, a, b, 0.0, 0.0]);
        self
    }

    /// Closes the end likewise.
    pub(crate) fn closed_end(mut self) -> Self {
        let [at, a, b, ..] = self.sections[self.sections.len() - 1];
        self.sections.push([at - 0.3, a, b, 0.0, 0.0]);
        self
    }

    /// A point of the surface. Angle 0 is along the section's second axis.
    pub(crate) fn point(&self, at: f64, angle: f64) -> DVec3 {
        self.on(self.section(at), angle)
    }

    pub(crate) fn piece(&self, sides: usize) -> Piece {
        Piece::over(self.sections.iter().map(|&section| ring(sides, |angle| self.on(section, angle))).collect())
    }

    fn section(&self, at: f64) -> Section {
        let next = self.sections.partition_point(|section| section[0] < at).clamp(1, self.sections.len() - 1);
        let (low, high) = (self.sections[next - 1], self.sections[next]);
        std::array::from_fn(|i| mix(low[i], high[i], (at - low[0]) / (high[0] - low[0])))
    }

    fn on(&self, [at, a, b, half_a, half_b]: Section, angle: f64) -> DVec3 {
        let a = a + half_a * power(sin(angle), self.roundness);
        let b = b + half_b * power(cos(angle), self.roundness);
        match self.axis {
            Axis::X => v(at, a, b),
            Axis::Y => v(a, at, b),
            Axis::Z => v(a, b, at),
        }
    }
}
