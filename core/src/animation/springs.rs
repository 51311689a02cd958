//! Spring bones: chains of extra joints that trail behind an avatar's motion.

use glam::{DAffine3, DMat3, DQuat, DVec3, Quat};

use super::collider::Shape;
use super::fit::{Fit, SpringJoint, SpringParent};
use super::transform::{narrow, widen};
use crate::base::JointMatrix;

const STEP_SECONDS: f64 = 1.0 / 60.0;
/// A frame longer than this many steps puts the chains back at rest.
const MAX_STEPS: f64 = 4.0;
/// So does a move of more than this many metres in one frame.
const TELEPORT_METRES: f64 = 4.0;

/// The swinging joints of one wearable on one avatar.
///
/// Points are kept on the world's axes but relative to the avatar, so distance from the origin costs no precision.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Springs {
    links: Vec<Link>,
    position: DVec3,
    /// Seconds since the last step.
    pending: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Link {
    /// Where the tail was after the last step, and after the one before it.
    tails: [DVec3; 2],
    /// The same two as directions in the parent's space. Showing these keeps a chain from lagging behind its root.
    aims: [DVec3; 2],
    /// The joint after the last step.
    world: DAffine3,
    /// For the root of a chain, its parent in the last frame.
    anchor: DAffine3,
    /// Its centre in the last frame, if it has one.
    center: DAffine3,
}

impl Springs {
    /// Moves on by `dt` seconds and fills the fit's spring slots. The rig's slots must be posed, in the full tier.
    pub(crate) fn step(
        &mut self,
        fit: &Fit,
        dt: f32,
        (position, rotation, scale): (DVec3, Quat, f32),
        palette: &mut [JointMatrix],
        first_spring_slot: usize,
    ) {
        let to_world = DAffine3::from_mat3(DMat3::from_quat(rotation.as_dquat()) * f64::from(scale));
        let travel = position - std::mem::replace(&mut self.position, position);
        let dt = f64::from(dt);
        let is_continuous = self.links.len() == fit.springs.len()
            && (0.0..=MAX_STEPS * STEP_SECONDS * 1.001).contains(&dt)
            && travel.length() <= TELEPORT_METRES;
        if is_continuous {
            self.simulate(fit, dt, travel, scale.into(), |slot| to_world * widen(&palette[slot]));
        }
        if !is_continuous || !self.links.iter().all(|link| link.tails[0].is_finite()) {
            self.reset(fit, |slot| to_world * widen(&palette[slot]));
        }
        let share = self.pending / STEP_SECONDS;
        for (index, (joint, link)) in fit.springs.iter().zip(&self.links).enumerate() {
            let local = aimed(joint, link.aims[1] + (link.aims[0] - link.aims[1]) * share);
            palette[first_spring_slot + index] = palette[joint.parent.slot(first_spring_slot)] * narrow(local);
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_finite = |link: &Link| {
            link.tails.iter().chain(&link.aims).all(|it| it.is_finite())
                && [link.world, link.anchor, link.center].iter().all(DAffine3::is_finite)
        };
        self.position.is_finite() && (0.0..STEP_SECONDS).contains(&self.pending) && self.links.iter().all(is_finite)
    }

    fn reset(&mut self, fit: &Fit, slot_in_world: impl Fn(usize) -> DAffine3) {
        self.pending = 0.0;
        self.links.clear();
        for joint in &fit.springs {
            let anchor = match joint.parent {
                SpringParent::Slot(slot) => slot_in_world(slot),
                SpringParent::Spring(parent) => self.links[parent].world,
            };
            let world = anchor * joint.rest;
            let (tail, aim) = (world.transform_point3(joint.tail), rest_aim(joint));
            let center = joint.center.map_or(DAffine3::IDENTITY, &slot_in_world);
            self.links.push(Link { tails: [tail; 2], aims: [aim; 2], world, anchor, center });
        }
    }

    fn simulate(&mut self, fit: &Fit, dt: f64, travel: DVec3, scale: f64, slot_in_world: impl Fn(usize) -> DAffine3) {
        for (link, joint) in self.links.iter_mut().zip(&fit.springs) {
            if let Some(center) = joint.center.map(&slot_in_world) {
                let carried = center * std::mem::replace(&mut link.center, center).inverse();
                (link.tails, link.anchor) =
                    (link.tails.map(|tail| carried.transform_point3(tail)), carried * link.anchor);
            } else {
                link.tails = link.tails.map(|tail| tail - travel);
                link.anchor.translation -= travel;
            }
        }
        let shapes: Vec<_> = fit.colliders.iter().map(|&(slot, shape)| shape.moved(slot_in_world(slot))).collect();
        self.pending += dt;
        while self.pending >= STEP_SECONDS {
            self.pending -= STEP_SECONDS;
            // Steps fall between frames. Without this, a steady walk would shake the chains.
            let share = 1.0 - self.pending / dt;
            for (index, joint) in fit.springs.iter().enumerate() {
                let parent = match joint.parent {
                    SpringParent::Slot(slot) => between(self.links[index].anchor, slot_in_world(slot), share),
                    SpringParent::Spring(parent) => self.links[parent].world,
                };
                self.links[index].step(joint, parent, &shapes, scale);
            }
        }
        for (link, joint) in self.links.iter_mut().zip(&fit.springs) {
            if let SpringParent::Slot(slot) = joint.parent {
                link.anchor = slot_in_world(slot);
            }
        }
    }
}

impl Link {
    /// One step of Verlet integration, after which the tail is put back at the bone's length, and out of the colliders.
    fn step(&mut self, joint: &SpringJoint, parent: DAffine3, shapes: &[Shape], scale: f64) {
        let settings = &joint.settings;
        let rest_direction = parent.transform_vector3(rest_aim(joint)).normalize_or_zero();
        let pull = rest_direction * f64::from(settings.stiffness)
            + settings.gravity_direction.as_dvec3() * f64::from(settings.gravity_power);
        let inertia = (self.tails[0] - self.tails[1]) * f64::from(1.0 - settings.drag);
        let bone = self.tails[0] + inertia + pull * STEP_SECONDS - parent.transform_point3(joint.rest.translation);
        let aim_along = |bone: DVec3| (parent.matrix3.inverse() * bone).normalize_or(rest_aim(joint));
        let mut aim = aim_along(bone);
        self.world = parent * aimed(joint, aim);
        for &(shape, clearance) in &joint.colliders {
            if let Some(tail) = shapes[shape].push(self.world.transform_point3(joint.tail), clearance * scale) {
                aim = aim_along(tail - self.world.translation);
                self.world = parent * aimed(joint, aim);
            }
        }
        self.tails = [self.world.transform_point3(joint.tail), self.tails[0]];
        self.aims = [aim, self.aims[0]];
    }
}

fn rest_aim(joint: &SpringJoint) -> DVec3 {
    joint.rest.transform_vector3(joint.tail).normalize_or(DVec3::Y)
}

/// A joint's local transform, turned by the shortest arc so that its tail lies along `aim`.
fn aimed(joint: &SpringJoint, aim: DVec3) -> DAffine3 {
    let rest = rest_aim(joint);
    let aim = aim.normalize_or(rest);
    let half_turn = || rest.any_orthonormal_vector().extend(0.0);
    let arc = rest.cross(aim).extend(1.0 + rest.dot(aim)).try_normalize().unwrap_or_else(half_turn);
    DAffine3 { matrix3: DMat3::from_quat(DQuat::from_vec4(arc)) * joint.rest.matrix3, ..joint.rest }
}

fn between(from: DAffine3, to: DAffine3, share: f64) -> DAffine3 {
    DAffine3 {
        matrix3: from.matrix3 + (to.matrix3 - from.matrix3) * share,
        translation: from.translation + (to.translation - from.translation) * share,
    }
}
