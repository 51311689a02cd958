//! One joint of a rig.

use glam::{DAffine3, DVec3};

use super::transform::JointTransform;

/// A joint that is posed.
#[derive(Debug)]
pub(super) struct Slot {
    /// Its number in the skeleton.
    pub(super) joint: usize,
    pub(super) parent: Option<usize>,
    pub(super) rest: JointTransform,
    pub(super) rest_model: DAffine3,
    /// Metres in one of its own units, at rest.
    pub(super) unit: f64,
    /// How far the rig's own meshes reach from it, in its own units.
    pub(super) reach: f64,
    /// No mesh uses it or any joint above it, as with `Armature`.
    pub(super) is_mere_ancestor: bool,
}

impl Slot {
    pub(super) fn distance_to(&self, other: &Self) -> f64 {
        self.rest_model.translation.distance(other.rest_model.translation)
    }
}

/// The first slot that is not a mere ancestor: a humanoid's hips.
pub(super) fn pivot(slots: &[Slot]) -> usize {
    slots.iter().position(|slot| !slot.is_mere_ancestor).unwrap_or(0)
}

/// Where the [`pivot`] rests.
pub(super) fn center(slots: &[Slot]) -> DVec3 {
    slots.get(pivot(slots)).map_or(DVec3::ZERO, |slot| slot.rest_model.translation)
}
