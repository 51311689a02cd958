//! Bounds on where a rig can be, which hold at every time and under every blend.
//!
//! A blended translation or scale lies between its sources, so it is no larger than the largest of them. A blended
//! rotation can point a limb anywhere, so limbs are bounded by their length, measured from the hips.

use glam::{DVec4, Vec3};

use super::slot::{Slot, center};
use super::transform::{JointTransform, larger};
use crate::base::MAX_JOINTS;

/// Covers the rounding of single-precision poses.
const MARGIN: f64 = 1.001;
/// Below this a pose is far from overflow, even when three clips each enlarge a different joint.
pub(super) const LARGEST_VALUE: f64 = 1e12;

/// What the ECS needs to know about a pose without computing it. Lengths are metres in avatar space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Envelope {
    pub(crate) center: Vec3,
    /// Holds the rig's joints and its own meshes, however the hips and the joints below them are turned.
    pub(crate) radius: f32,
    /// The most that any joint is enlarged, against its rest. A wearable's overhang grows by this factor.
    pub(crate) growth: f32,
    /// The typical speed of the fastest joint, per second.
    pub(crate) speed: f32,
    /// The farthest that the reduced tier moves a vertex of the rig's own meshes.
    pub(crate) fold_error: f32,
}

/// For each slot of a rig, the extremes of its local transform in a set of poses that includes the rest pose.
#[derive(Clone, Debug)]
pub(super) struct Extents(Vec<Extent>);

#[derive(Clone, Copy, Debug)]
struct Extent {
    length: f32,
    scale: f32,
    /// The largest differences from the rest pose. `turn` is the distance that a point one unit away moves.
    shift: f32,
    turn: f32,
    rescale: f32,
}

/// Bounds for one slot in avatar space.
#[derive(Clone, Copy, Debug)]
struct Bound {
    /// Of its origin from the centre.
    distance: f64,
    stretch: f64,
    /// How far its origin, and its matrix, are from their rest. Known only down to the hips.
    drift: f64,
    twist: f64,
}

impl Extents {
    pub(super) fn at_rest(slots: &[Slot]) -> Self {
        Self(slots.iter().map(|slot| Extent::of(&slot.rest, &slot.rest)).collect())
    }

    pub(super) fn include_pose(&mut self, slots: &[Slot], pose: &[JointTransform]) {
        for ((extent, slot), local) in self.0.iter_mut().zip(slots).zip(pose) {
            *extent = extent.max(Extent::of(local, &slot.rest));
        }
    }

    pub(super) fn include(&mut self, other: &Self) {
        for (extent, &other) in self.0.iter_mut().zip(&other.0) {
            *extent = extent.max(other);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    /// Whether every matrix of every pose stays far from overflow.
    pub(super) fn is_representable(&self, slots: &[Slot]) -> bool {
        let mut fits = true;
        visit_bounds(
            slots,
            |slot| self.0[slot],
            |slot, bound| {
                let origin = slots[slot].rest_model.translation.length();
                let Extent { length, scale, .. } = self.0[slot];
                let reach = bound.stretch * slots[slot].reach;
                let values = [bound.distance, bound.stretch, reach, origin, length.into(), scale.into()];
                fits &= values.iter().all(|&value| value < LARGEST_VALUE);
            },
        );
        fits
    }

    /// The envelope of these poses and their blends, with no speed or fold error.
    pub(super) fn envelope(&self, slots: &[Slot]) -> Envelope {
        self.blended_envelope(slots, &[])
    }

    /// The same, for blends with other sets of poses too. Each says whether it is additive.
    pub(super) fn blended_envelope(&self, slots: &[Slot], others: &[(&Self, bool)]) -> Envelope {
        let (mut radius, mut growth) = (0.0_f64, 1.0_f64);
        let extent = |slot: usize| {
            others.iter().fold(self.0[slot], |extent, &(other, is_additive)| match is_additive {
                true => extent.plus(other.0[slot]),
                false => extent.max(other.0[slot]),
            })
        };
        visit_bounds(slots, extent, |slot, bound| {
            radius = larger(radius, bound.distance + bound.stretch * slots[slot].reach);
            growth = larger(growth, bound.stretch / slots[slot].unit);
        });
        let center = center(slots);
        Envelope {
            center: center.as_vec3(),
            radius: (radius * MARGIN + center.length() * 1e-5) as f32,
            growth: (growth * MARGIN) as f32,
            speed: 0.0,
            fold_error: 0.0,
        }
    }
}

fn visit_bounds(slots: &[Slot], extent: impl Fn(usize) -> Extent, mut visit: impl FnMut(usize, &Bound)) {
    let center = center(slots);
    let mut bounds = smallvec::SmallVec::<[Bound; MAX_JOINTS]>::with_capacity(slots.len());
    for (index, slot) in slots.iter().enumerate() {
        let extent = extent(index);
        let origin = || Bound { distance: center.length(), stretch: 1.0, drift: 0.0, twist: 0.0 };
        let above = slot.parent.map_or_else(origin, |parent| bounds[parent]);
        let mut bound = Bound {
            distance: above.distance + above.stretch * f64::from(extent.length),
            stretch: above.stretch * f64::from(extent.scale),
            ..above
        };
        if slot.parent.is_none_or(|parent| slots[parent].is_mere_ancestor) {
            let local_twist = f64::from(extent.turn * extent.scale + extent.rescale);
            let rest_length = slot.rest.translation.as_dvec3().length();
            bound.drift += above.twist * rest_length + above.stretch * f64::from(extent.shift);
            bound.twist = above.twist * f64::from(slot.rest.scale.abs().max_element()) + above.stretch * local_twist;
            bound.distance = bound.distance.min(bound.drift + slot.rest_model.translation.distance(center));
        }
        visit(index, &bound);
        bounds.push(bound);
    }
}

impl Extent {
    fn of(local: &JointTransform, rest: &JointTransform) -> Self {
        let [rotation, rest_rotation] = [local, rest].map(|it| DVec4::from(it.rotation.as_dquat()));
        let turn = (rotation.distance(rest_rotation) * rotation.distance(-rest_rotation)) as f32;
        Self {
            length: local.translation.as_dvec3().length() as f32,
            scale: local.scale.abs().max_element(),
            shift: local.translation.as_dvec3().distance(rest.translation.as_dvec3()) as f32,
            // Past a quarter turn, the short way between two rotations may lead round the far side.
            turn: if turn < 1.4 { turn } else { 2.0 },
            rescale: (local.scale - rest.scale).abs().max_element(),
        }
    }

    /// What is added is the difference of two poses, each of which is within `other` of the rest pose.
    fn plus(self, other: Self) -> Self {
        let turn = self.turn + 2.0 * other.turn;
        Self {
            length: self.length + 2.0 * other.shift,
            scale: self.scale + 2.0 * other.rescale,
            shift: self.shift + 2.0 * other.shift,
            turn: if turn < 1.4 { turn } else { 2.0 },
            rescale: self.rescale + 2.0 * other.rescale,
        }
    }

    fn max(self, other: Self) -> Self {
        Self {
            length: larger(self.length, other.length),
            scale: larger(self.scale, other.scale),
            shift: larger(self.shift, other.shift),
            turn: larger(self.turn, other.turn),
            rescale: larger(self.rescale, other.rescale),
        }
    }
}
