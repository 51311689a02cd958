//! Applies a rig's constraints to a pose.

use glam::{DQuat, DVec3};

use super::constraint::{Constraint, ConstraintKind};
use super::curve::slerp;
use super::pose::Pose;
use super::rig::Rig;
use super::transform::{JointTransform, arc, widen};

pub(crate) fn constrain(rig: &Rig, pose: &mut Pose<'_>) {
    for constraint @ &Constraint { joint, source, kind, weight } in &rig.constraints {
        let [rest, source_rest] = [joint, source].map(|slot| rig.slots[slot].rest.rotation.as_dquat());
        let (turned, axis) = (pose.local(source).rotation.as_dquat(), constraint.axis().as_dvec3());
        let target = match kind {
            ConstraintKind::Rotation => rest * source_rest.conjugate() * turned,
            ConstraintKind::Roll(_) => {
                let change = rest.conjugate() * turned * source_rest.conjugate() * rest;
                rest * arc(axis, change * axis).conjugate() * change
            }
            ConstraintKind::Aim(_) => {
                let towards = widen(&pose.model(source)).translation - widen(&pose.model(joint)).translation;
                let in_parent = |parent| widen(&pose.model(parent)).matrix3.inverse() * towards;
                let towards: DVec3 = pose.parent(joint).map_or(towards, in_parent);
                arc(rest * axis, towards) * rest
            }
        };
        let rotation = DQuat::from_vec4(slerp(rest.into(), target.into(), weight.into())).as_quat();
        pose.set_local(joint, JointTransform { rotation, ..pose.local(joint) });
    }
}
