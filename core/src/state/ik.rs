//! An avatar's inverse kinematics, as it eases towards what the host asks for.

use glam::{DQuat, DVec3};

use crate::animation::{ArmGoal, FootGoal, IkGoals, arc, part_of};
use crate::components::{Ground, HandGoal, Ik, Transform};

/// The seconds that goals take to come and go.
const LEGS_ENGAGE: f64 = 0.5;
const LEGS_LET_GO: f64 = 0.1;
const HEAD_AND_ARMS_ENGAGE: f64 = 0.3;
/// The seconds in which the head, a pointing arm and a sole make most of the way to a new direction.
const SMOOTHING: f64 = 0.12;
/// How fast a foot goes from one stair to the next, in metres a second.
const FOOT_SPEED: f64 = 1.5;
/// Directions are smoothed about this point, which is near most avatars' heads and shoulders.
const PIVOT: DVec3 = DVec3::new(0.0, 1.4, 0.0);

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct IkState {
    /// The host's last valid value.
    pub(crate) asked: Ik,
    pub(crate) was_invalid: bool,
    /// Their weights rise and fall evenly.
    goals: IkGoals,
    /// The avatar's Y at the last step.
    height: f64,
}

impl IkState {
    pub(crate) fn is_valid(&self) -> bool {
        self.asked.is_valid() && self.goals.is_valid() && self.height.abs() <= 1e15
    }

    /// With an infinite `dt` it arrives at once.
    pub(crate) fn advance(&mut self, transform: &Transform, is_grounded: bool, dt: f64) {
        let (to_local, scale) = (transform.rotation.as_dquat().conjugate(), f64::from(transform.scale).max(1e-9));
        let local = |point: DVec3| to_local * (point - transform.position) / scale;
        let IkGoals { feet, look, hands } = &mut self.goals;

        let ground = self.asked.ground.filter(|_| is_grounded);
        let rise = (transform.position.y - std::mem::replace(&mut self.height, transform.position.y)) / scale;
        for (foot, Ground { height, normal }) in feet.1.iter_mut().zip(ground.into_iter().flatten()) {
            let normal = to_local * normal.as_dvec3().normalize_or(DVec3::Y);
            let wanted = FootGoal { lift: (height - transform.position.y) / scale, normal };
            *foot = follow_ground(*foot, wanted, rise, if feet.0 == 0.0 { f64::INFINITY } else { dt });
        }
        fade(&mut feet.0, ground.is_some(), dt / if is_grounded { LEGS_ENGAGE } else { LEGS_LET_GO });

        if let Some(point) = self.asked.look_at {
            look.1 = if look.0 == 0.0 { local(point) } else { turn_towards(look.1, local(point), dt) };
        }
        fade(&mut look.0, self.asked.look_at.is_some(), dt / HEAD_AND_ARMS_ENGAGE);

        for (arm, goal) in hands.iter_mut().zip([self.asked.left_hand, self.asked.right_hand]) {
            if let Some(goal) = goal {
                let (HandGoal::Point(point) | HandGoal::Hold(point, _)) = goal;
                follow_goal(arm, goal, local(point), to_local, if arm.weight == 0.0 { f64::INFINITY } else { dt });
            }
            fade(&mut arm.weight, goal.is_some(), dt / HEAD_AND_ARMS_ENGAGE);
        }
    }

    /// The goals at a share of their weights; `None` if that leaves none.
    pub(crate) fn goals(&self, share: f64) -> Option<IkGoals> {
        let mut goals = self.goals;
        let [left, right] = &mut goals.hands;
        let mut total = 0.0;
        for weight in [&mut goals.feet.0, &mut goals.look.0, &mut left.weight, &mut right.weight] {
            *weight *= *weight * (3.0 - 2.0 * *weight) * share;
            total += *weight;
        }
        (total > 0.0).then_some(goals)
    }
}

fn fade(weight: &mut f64, is_on: bool, step: f64) {
    *weight = (*weight + if is_on { step } else { -step }).clamp(0.0, 1.0);
}

fn smoothing_share(dt: f64) -> f64 {
    1.0 - libm::exp(-dt / SMOOTHING)
}

/// A foot may stay where it was in the world, as on a stair, or rise with its avatar, as in a lift.
fn follow_ground(foot: FootGoal, wanted: FootGoal, rise: f64, dt: f64) -> FootGoal {
    let nearest = wanted.lift.clamp(foot.lift - rise.max(0.0), foot.lift - rise.min(0.0));
    let lift = wanted.lift.clamp(nearest - FOOT_SPEED * dt, nearest + FOOT_SPEED * dt);
    FootGoal { lift, normal: foot.normal.lerp(wanted.normal, smoothing_share(dt)) }
}

/// What a hand holds is followed with no lag.
fn follow_goal(arm: &mut ArmGoal, goal: HandGoal, target: DVec3, to_local: DQuat, dt: f64) {
    let is_pointing = matches!(goal, HandGoal::Point(_));
    fade(&mut arm.pointing, is_pointing, dt / HEAD_AND_ARMS_ENGAGE);
    let lag = if is_pointing { 1.0 } else { arm.pointing };
    arm.target = target.lerp(turn_towards(arm.target, target, dt), lag);
    if let HandGoal::Hold(_, Some(rotation)) = goal {
        arm.rotation.1 = to_local * rotation.as_dquat().normalize();
    }
    fade(&mut arm.rotation.0, matches!(goal, HandGoal::Hold(_, Some(_))), dt / HEAD_AND_ARMS_ENGAGE);
}

fn turn_towards(from: DVec3, to: DVec3, dt: f64) -> DVec3 {
    let (share, [from, to]) = (smoothing_share(dt), [from - PIVOT, to - PIVOT]);
    let direction = part_of(arc(from, to), share) * from.normalize_or(to.normalize_or_zero());
    PIVOT + direction * (from.length() + (to.length() - from.length()) * share)
}
