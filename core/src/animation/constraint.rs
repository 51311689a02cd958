//! Joints that follow other joints.

use glam::Vec3;

/// Turns a joint from its rest as another moves, after clips and modifiers. These are VRM's node constraints.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Constraint {
    /// The joint that is turned.
    pub joint: usize,
    /// The joint that it follows.
    pub source: usize,
    /// How it follows.
    pub kind: ConstraintKind,
    /// From 0, at which it rests, to 1.
    pub weight: f32,
}

/// How a [`Constraint`] follows its source. Axes are the constrained joint's own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ConstraintKind {
    /// It copies the source's turn from rest.
    Rotation,
    /// It copies only the twist about this axis.
    Roll(Vec3),
    /// It points this axis at the source.
    Aim(Vec3),
}

impl Constraint {
    /// Takes every field.
    pub fn new(joint: usize, source: usize, kind: ConstraintKind, weight: f32) -> Self {
        Self { joint, source, kind, weight }
    }

    pub(super) fn axis(&self) -> Vec3 {
        match self.kind {
            ConstraintKind::Rotation => Vec3::ZERO,
            ConstraintKind::Roll(axis) | ConstraintKind::Aim(axis) => axis,
        }
    }
}

/// Puts each after those that move its source. `None` if some follow each other in a circle.
pub(super) fn in_order(mut waiting: Vec<Constraint>) -> Option<Vec<Constraint>> {
    // An aim depends on the joints above it too.
    waiting.sort_by_key(|constraint| constraint.joint);
    let mut ordered = Vec::with_capacity(waiting.len());
    while !waiting.is_empty() {
        let next = waiting.iter().position(|it| waiting.iter().all(|other| other.joint != it.source))?;
        ordered.push(waiting.remove(next));
    }
    Some(ordered)
}
