//! Shapes that spring bones keep out of, or inside.

use glam::{DAffine3, DVec3, Vec3};

/// The most colliders that a skeleton can have.
pub const MAX_COLLIDERS: usize = 256;

/// A shape on a joint that spring bones collide with. Its points are in the joint's space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Collider {
    /// The joint that carries it.
    pub joint: usize,
    /// A sphere's centre, one end of a capsule's axis, or a point on a plane.
    pub start: Vec3,
    /// The same centre, the other end, or a point straight in front of the plane.
    pub end: Vec3,
    /// In metres.
    pub radius: f32,
    /// Where it keeps the springs.
    pub kind: ColliderKind,
}

/// Where a [`Collider`] keeps spring bones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ColliderKind {
    /// Outside a sphere or a capsule.
    Outside,
    /// Inside one.
    Inside,
    /// In front of a plane.
    Plane,
}

impl Collider {
    /// Takes every field.
    pub fn new(joint: usize, [start, end]: [Vec3; 2], radius: f32, kind: ColliderKind) -> Self {
        Self { joint, start, end, radius, kind }
    }
}

/// A collider in some space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) ends: [DVec3; 2],
    pub(super) kind: ColliderKind,
}

impl Shape {
    pub(super) fn moved(self, transform: DAffine3) -> Self {
        Self { ends: self.ends.map(|end| transform.transform_point3(end)), ..self }
    }

    /// The point of its axis that is nearest to `point`.
    pub(super) fn nearest(&self, point: DVec3) -> DVec3 {
        let ([start, end], axis) = (self.ends, self.ends[1] - self.ends[0]);
        if start == end {
            start
        } else {
            start + axis * ((point - start).dot(axis) / axis.length_squared()).clamp(0.0, 1.0)
        }
    }

    /// Where a point must go to be `clearance` from its axis or plane, if it is on the wrong side of that.
    pub(super) fn push(&self, point: DVec3, clearance: f64) -> Option<DVec3> {
        if self.kind == ColliderKind::Plane {
            let normal = (self.ends[1] - self.ends[0]).try_normalize()?;
            let depth = clearance - (point - self.ends[0]).dot(normal);
            return (depth > 0.0).then(|| point + normal * depth);
        }
        let nearest = self.nearest(point);
        let is_inside = nearest.distance_squared(point) < clearance * clearance;
        (is_inside == (self.kind == ColliderKind::Outside))
            .then(|| nearest + (point - nearest).normalize_or_zero() * clearance)
    }
}
