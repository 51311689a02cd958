//! A pose as an animator would describe it, and the inverse kinematics that turn it into joint rotations.
//!
//! Limbs are described as if they were on the left; the right ones are mirrored.

use glam::{DMat3, DQuat, DVec3};

use crate::builtin::kit::math::{mix, turn, v};
use crate::builtin::kit::skeleton::{ARMATURE_TURN, HEAD, HIPS, JOINT_COUNT, NECK, SPINE, STANDARD, Side, rest};

/// How far each finger is curled, from the thumb to the little finger: 0 is flat and 1 a fist.
pub(super) type Fingers = [f64; 5];

pub(super) const RELAXED: Fingers = [0.25, 0.24, 0.3, 0.35, 0.4];
pub(super) const OPEN: Fingers = [0.0, 0.0, 0.02, 0.04, 0.06];
pub(super) const FIST: Fingers = [0.7, 0.85, 0.88, 0.9, 0.9];
pub(super) const POINTING: Fingers = [0.7, 0.0, 0.9, 0.9, 0.9];

#[derive(Clone, Copy)]
pub(super) struct Arm {
    /// From the shoulder joint to the wrist, in the chest's axes.
    pub(super) reach: DVec3,
    /// The way the elbow points.
    pub(super) elbow: DVec3,
    /// X turns the palm down from facing inwards, Y tilts the hand away from the thumb, Z bends it back.
    pub(super) wrist: DVec3,
    /// How far the shoulder is raised.
    pub(super) shrug: f64,
    pub(super) fingers: Fingers,
}

#[derive(Clone, Copy)]
pub(super) struct Foot {
    /// The point of the sole below the ankle, were the foot flat.
    pub(super) at: DVec3,
    /// Positive rolls on to the ball of the foot, negative on to the heel.
    pub(super) roll: f64,
    /// How far the toes point outwards.
    pub(super) splay: f64,
}

/// Angles are a bow forwards, a turn to the left and a lean to the right, each relative to the ground.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// The hips' offset from where they rest.
    pub(super) shift: DVec3,
    pub(super) hips: DVec3,
    pub(super) chest: DVec3,
    pub(super) head: DVec3,
    pub(super) arms: [Arm; 2],
    pub(super) feet: [Foot; 2],
}

impl Arm {
    pub(super) const HANGING: Self = Self {
        reach: v(11.0, -52.2, 4.0),
        elbow: v(0.35, 0.0, -1.0),
        wrist: v(10.0, 0.0, -6.0),
        shrug: -4.0,
        fingers: RELAXED,
    };

    pub(super) const fn to(reach: DVec3, elbow: DVec3, fingers: Fingers) -> Self {
        Self { reach, elbow, wrist: DVec3::ZERO, shrug: 0.0, fingers }
    }

    pub(super) fn towards(self, other: Self, t: f64) -> Self {
        // A straight path could pass through the shoulder, so the wrist swings forwards on long moves.
        let detour = DVec3::Z * (self.reach.y - other.reach.y).abs() * t * (1.0 - t);
        Self {
            reach: mix(self.reach, other.reach, t) + detour,
            elbow: mix(self.elbow, other.elbow, t) - detour.z * 0.05 * DVec3::Y,
            wrist: mix(self.wrist, other.wrist, t),
            shrug: mix(self.shrug, other.shrug, t),
            fingers: std::array::from_fn(|i| mix(self.fingers[i], other.fingers[i], t)),
        }
    }
}

impl Foot {
    pub(super) const PLANTED: Self = Self { at: v(11.0, 0.0, 0.0), roll: 0.0, splay: 7.0 };

    fn towards(self, other: Self, t: f64) -> Self {
        Self {
            at: mix(self.at, other.at, t),
            roll: mix(self.roll, other.roll, t),
            splay: mix(self.splay, other.splay, t),
        }
    }
}

impl Pose {
    pub(super) const STANDING: Self = Self {
        shift: v(0.0, -0.7, 0.0),
        hips: DVec3::ZERO,
        chest: DVec3::ZERO,
        head: DVec3::ZERO,
        arms: [Arm::HANGING; 2],
        feet: [Foot::PLANTED; 2],
    };

    pub(super) fn towards(self, other: Self, t: f64) -> Self {
        Self {
            shift: mix(self.shift, other.shift, t),
            hips: mix(self.hips, other.hips, t),
            chest: mix(self.chest, other.chest, t),
            head: mix(self.head, other.head, t),
            arms: [0, 1].map(|i| self.arms[i].towards(other.arms[i], t)),
            feet: [0, 1].map(|i| self.feet[i].towards(other.feet[i], t)),
        }
    }

    pub(super) fn solve(&self) -> Solved {
        let mut solved = Solved { shift: self.shift, turns: [DQuat::IDENTITY; JOINT_COUNT] };
        solved.turns[HIPS] = turn(self.hips);
        for (joint, share) in SPINE.into_iter().zip([0.35, 0.7, 1.0]) {
            solved.turns[joint] = turn(mix(self.hips, self.chest, share));
        }
        // The head joint is at eye level, so most of a nod has to come from the neck.
        solved.turns[NECK] = turn(mix(self.chest, self.head, 0.7));
        solved.turns[HEAD] = turn(self.head);
        for side in Side::BOTH {
            solved.leg(side, self.feet[side as usize]);
            solved.arm(side, self.arms[side as usize]);
        }
        solved
    }
}

/// Each joint's rotation away from its rest, in avatar space.
pub(super) struct Solved {
    shift: DVec3,
    turns: [DQuat; JOINT_COUNT],
}

impl Solved {
    pub(super) fn local_rotation(&self, joint: usize) -> DQuat {
        let parent = STANDARD.joints[joint].parent;
        let parent_axes = parent.map_or(DQuat::IDENTITY, |parent| self.turns[parent]) * STANDARD.frame(parent).1;
        let rotation = (parent_axes.conjugate() * self.turns[joint] * STANDARD.joints[joint].axes).normalize();
        if rotation.dot(STANDARD.joints[joint].rotation) < 0.0 { -rotation } else { rotation }
    }

    pub(super) fn hips_translation(&self) -> DVec3 {
        ARMATURE_TURN.conjugate() * self.position(HIPS)
    }

    fn position(&self, joint: usize) -> DVec3 {
        match STANDARD.joints[joint].parent {
            Some(parent) => self.carry(parent, rest(joint)),
            None => rest(joint) + self.shift,
        }
    }

    /// Where a point of the rest pose goes when it moves with a joint.
    pub(super) fn carry(&self, joint: usize, point: DVec3) -> DVec3 {
        self.position(joint) + self.turns[joint] * (point - rest(joint))
    }

    fn leg(&mut self, side: Side, foot: Foot) {
        let [thigh, shin, ankle, toes] = side.leg();
        let heading = turn(side.angles(DVec3::Y * foot.splay));
        let tilt = heading * turn(DVec3::X * foot.roll);
        let pivot = if foot.roll > 0.0 { rest(toes).with_x(0.0) } else { v(0.0, 0.0, -6.0) };
        let target = side.point(foot.at) + heading * pivot + tilt * (DVec3::Y * rest(ankle).y - pivot);
        self.bend([thigh, shin, ankle], target - self.position(thigh), heading * v(0.0, 0.2, 1.0), DVec3::Z);
        self.turns[ankle] = tilt;
        // Toes stay flat while they are on the ground.
        let grounded = (1.0 - foot.at.y / 8.0).clamp(0.0, 1.0);
        self.turns[toes] = heading * turn(DVec3::X * (foot.roll - foot.roll.max(0.0) * grounded));
    }

    fn arm(&mut self, side: Side, arm: Arm) {
        let [shoulder, upper, forearm, hand] = side.arm();
        let chest = self.turns[SPINE[2]];
        self.turns[shoulder] = chest * turn(side.angles(DVec3::Z * arm.shrug));
        self.bend([upper, forearm, hand], chest * side.point(arm.reach), chest * side.point(arm.elbow), -DVec3::Z);
        // The forearm takes half of the twist, which spares the wrist.
        let half_twist = turn(DVec3::X * arm.wrist.x / 2.0);
        self.turns[forearm] *= half_twist;
        self.turns[hand] = self.turns[forearm] * half_twist * turn(side.angles(arm.wrist.with_x(0.0)));
        for (finger, curl) in arm.fingers.into_iter().enumerate() {
            let fan = (finger as f64 - 2.3) * 4.0 * (1.0 - curl);
            for (joint, bend) in side.finger(finger).into_iter().zip([75.0, 170.0, 230.0, 230.0]) {
                let angles = if finger == 0 {
                    v(0.0, 0.3 * bend * curl - 15.0, -0.4 * bend * curl)
                } else {
                    v(0.0, fan, -bend * curl)
                };
                self.turns[joint] = self.turns[hand] * turn(side.angles(angles));
            }
        }
    }

    /// Bends two bones so that their end is at `reach` from their start, with the middle joint towards `pole`.
    fn bend(&mut self, [start, middle, end]: [usize; 3], reach: DVec3, pole: DVec3, rest_pole: DVec3) {
        let (upper, lower) = (rest(middle) - rest(start), rest(end) - rest(middle));
        let distance = reach.length().min(0.999 * (upper.length() + lower.length()));
        let axis = reach.normalize();
        let along = (upper.length_squared() - lower.length_squared() + distance * distance) / (2.0 * distance);
        let joint = axis * along + pole.reject_from(axis).normalize() * (upper.length_squared() - along * along).sqrt();
        let frame = |bone: DVec3, hinge: DVec3| {
            let (bone, hinge) = (bone.normalize(), hinge.normalize());
            DQuat::from_mat3(&DMat3::from_cols(bone, hinge, bone.cross(hinge)))
        };
        for (index, posed, resting) in [(start, joint, upper), (middle, axis * distance - joint, lower)] {
            self.turns[index] = frame(posed, pole.cross(axis)) * frame(resting, rest_pole.cross(resting)).conjugate();
        }
    }
}
