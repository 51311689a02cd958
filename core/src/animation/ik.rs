//! Feet on the ground, a head that looks and hands that reach. The figures are those of Decentraland's clients.

use glam::{DQuat, DVec3};

use super::bone::{Bone, Side};
use super::curve::slerp;
use super::limb::{Limb, about};
use super::pose::Pose;
use super::transform::{JointTransform, arc};

/// The most metres that a foot is raised or lowered, and so the hips.
pub(crate) const HIGHEST_STEP: f64 = 0.4;
/// Angles are in degrees.
const STEEPEST_TILT: f64 = 30.0;
const WIDEST_YAW: f64 = 70.0;
const STEEPEST_PITCH: f64 = 50.0;
/// Between these angles the head lets go of a point that is behind it.
const RELEASE: [f64; 2] = [100.0, 120.0];
/// What each bone takes of the yaw and the pitch. The head takes the rest.
const SHARES: [(&[Bone], [f64; 2]); 2] =
    [(&[Bone::UpperChest, Bone::Chest, Bone::Spine], [0.3, 0.2]), (&[Bone::Neck], [0.3, 0.3])];
/// A pointing arm is this share of its full length, so that the elbow does not lock.
const POINTING_REACH: f64 = 0.98;
/// How far each link of a finger bends.
const FIST: f64 = 75.0;
const GRIP: f64 = 55.0;

/// The goals of one pose, in the avatar's space. Each has a weight from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct IkGoals {
    pub(crate) feet: (f64, [FootGoal; 2]),
    pub(crate) look: (f64, DVec3),
    pub(crate) hands: [ArmGoal; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct FootGoal {
    /// How far the ground is above the avatar's origin.
    pub(crate) lift: f64,
    pub(crate) normal: DVec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ArmGoal {
    pub(crate) weight: f64,
    pub(crate) target: DVec3,
    /// From 0, to hold, to 1, to point.
    pub(crate) pointing: f64,
    /// That of the attach point.
    pub(crate) rotation: (f64, DQuat),
}

impl IkGoals {
    /// Whether easing towards valid goals could give these.
    pub(crate) fn is_valid(&self) -> bool {
        let arms = self.hands.iter().flat_map(|arm| [arm.weight, arm.pointing, arm.rotation.0]);
        let feet = self.feet.1.iter().flat_map(|foot| [foot.normal, DVec3::Y * foot.lift]);
        let mut points = feet.chain(self.hands.map(|arm| arm.target)).chain([self.look.1]);
        arms.chain([self.feet.0, self.look.0]).all(|weight| (0.0..=1.0).contains(&weight))
            && points.all(|point| point.abs().cmplt(DVec3::splat(1e30)).all())
            && self.hands.iter().all(|arm| arm.rotation.1.is_normalized())
    }

    pub(crate) fn solve(&self, pose: &mut Pose<'_>) {
        if !pose.rig.is_humanoid {
            return;
        }
        if self.feet.0 > 0.0 {
            stand(pose, self.feet.0, self.feet.1);
        }
        if self.look.0 > 0.0 {
            look(pose, self.look.0, self.look.1);
        }
        for (side, goal) in Side::BOTH.into_iter().zip(&self.hands).filter(|(_, goal)| goal.weight > 0.0) {
            reach(pose, side, goal);
        }
    }
}

/// Each foot keeps the height over its own ground that the clip gave it over level ground.
fn stand(pose: &mut Pose<'_>, weight: f64, feet: [FootGoal; 2]) -> Option<()> {
    let bones = [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot];
    let [left, right] = Side::BOTH.map(|side| Limb::new(pose, bones.map(|bone| side.of(bone)), DVec3::Z));
    let (legs, hips) = ([left?, right?], pose.bone(Bone::Hips)?);
    let lifts = feet.map(|foot| foot.lift.clamp(-HIGHEST_STEP, HIGHEST_STEP) * weight);
    let drop = DVec3::Y * lifts[0].min(lifts[1]);
    pose.shift(hips, drop);
    for ((leg, lift), FootGoal { normal, .. }) in legs.into_iter().zip(lifts).zip(feet) {
        let slope = libm::atan2(libm::hypot(normal.x, normal.z), normal.y).min(STEEPEST_TILT.to_radians()) * weight;
        // On a slope the sole is further below the ankle than it is from it.
        let ankle = leg.points[2];
        let clearance = ankle.y.clamp(0.0, 0.1) * (1.0 / libm::cos(slope) - 1.0);
        let leg = leg.shifted(drop);
        let turned = leg.reach(pose, ankle + DVec3::Y * (lift + clearance), DVec3::ZERO);
        let tilt = about(DVec3::Y.cross(normal).normalize_or_zero(), slope);
        pose.turn(leg.end, (tilt * turned.conjugate()).as_quat());
    }
    Some(())
}

/// Angles are measured from the hips, so that an avatar that spins or lies down does not wring its neck.
fn look(pose: &mut Pose<'_>, weight: f64, target: DVec3) -> Option<()> {
    let (head, hips) = (pose.bone(Bone::Head)?, pose.turn_from_t_pose(Bone::Hips)?);
    let angles = |direction: DVec3| {
        let DVec3 { x, y, z } = hips.conjugate() * direction;
        [libm::atan2(x, z), libm::atan2(-y, libm::hypot(x, z))]
    };
    let facing = |pose: &Pose<'_>| Some(angles(pose.turn_from_t_pose(Bone::Head)? * DVec3::Z));
    let wanted = |pose: &Pose<'_>| angles(target - pose.position(head));
    let behind = (wanted(pose)[0].abs().to_degrees() - RELEASE[0]) / (RELEASE[1] - RELEASE[0]);
    let (weight, played) = (weight * (1.0 - behind.clamp(0.0, 1.0)), facing(pose)?);
    let goal = |pose: &Pose<'_>| {
        let (wanted, limits) = (wanted(pose), [WIDEST_YAW, STEEPEST_PITCH].map(f64::to_radians));
        [0, 1].map(|axis| played[axis] + (wanted[axis].clamp(-limits[axis], limits[axis]) - played[axis]) * weight)
    };
    let heading = |[yaw, pitch]: [f64; 2]| hips * about(DVec3::Y, yaw) * about(DVec3::X, pitch);
    let whole = goal(pose);
    for (bones, shares) in SHARES {
        if let Some(joint) = bones.iter().find_map(|&bone| pose.bone(bone)) {
            let before = facing(pose)?;
            let after = [0, 1].map(|axis| before[axis] + (whole[axis] - played[axis]) * shares[axis]);
            pose.turn(joint, (heading(after) * heading(before).conjugate()).as_quat());
        }
    }
    pose.turn(head, (heading(goal(pose)) * heading(facing(pose)?).conjugate()).as_quat());
    Some(())
}

fn reach(pose: &mut Pose<'_>, side: Side, goal: &ArmGoal) -> Option<()> {
    let ArmGoal { weight, target, pointing, rotation: (held, rotation) } = *goal;
    let bones @ [.., hand] = [Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::LeftHand].map(|bone| side.of(bone));
    let arm = Limb::new(pose, bones, DVec3::NEG_Z)?;
    let [shoulder, _, wrist] = arm.points;
    let aim = (target - shoulder).try_normalize()?;
    let distance = shoulder.distance(target).min(arm.length());
    let distance = distance + (POINTING_REACH * arm.length() - distance) * pointing;
    // The wrist goes round the shoulder, since a straight line could pass through it.
    let (from, length) = (wrist - shoulder, wrist.distance(shoulder));
    let place = shoulder + part_of(arc(from, aim), weight) * from * (1.0 + (distance / length - 1.0) * weight);
    let elbow = pose.turn_from_t_pose(Bone::Hips)? * DVec3::new(0.3 * side.sign(), -0.9, -0.3).normalize();
    arm.reach(pose, place, elbow * weight);

    let along = pose.turn_from_t_pose(hand)? * DVec3::X * side.sign();
    pose.turn(arm.end, part_of(arc(along, aim), weight * pointing).as_quat());
    pose.turn(arm.end, part_of(rotation * pose.standard_rotation(hand)?.conjugate(), weight * held).as_quat());
    for finger in 1..5 {
        let degrees = GRIP + (if finger == 1 { 0.0 } else { FIST } - GRIP) * pointing;
        side.finger(finger).into_iter().for_each(|link| _ = curl(pose, link, -side.sign() * degrees, weight));
    }
    Some(())
}

/// Bends one link of a finger to an angle with the link before it.
fn curl(pose: &mut Pose<'_>, link: Bone, degrees: f64, weight: f64) -> Option<()> {
    let (joint, before) = (pose.bone(link)?, link.ancestors().find_map(|above| pose.turn_from_t_pose(above))?);
    let played = pose.local(joint);
    let turn = before * about(DVec3::Z, degrees.to_radians()) * pose.turn_from_t_pose(link)?.conjugate();
    pose.turn(joint, turn.as_quat());
    let rotation = slerp(played.rotation.as_dquat().into(), pose.local(joint).rotation.as_dquat().into(), weight);
    pose.set_local(joint, JointTransform { rotation: DQuat::from_vec4(rotation).as_quat(), ..played });
    Some(())
}

/// The shorter way round.
pub(crate) fn part_of(turn: DQuat, share: f64) -> DQuat {
    let turn = if turn.w < 0.0 { -turn } else { turn };
    about(turn.xyz().normalize_or_zero(), 2.0 * libm::atan2(turn.xyz().length(), turn.w) * share)
}
