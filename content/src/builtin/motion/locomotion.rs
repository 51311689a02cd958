//! Standing, the three gaits, jumping and falling.

use glam::DVec3;

use super::pose::{Arm, FIST, Fingers, Foot, OPEN, Pose, RELAXED};
use crate::builtin::kit::math::{cos, graph, mix, power, ramp, sin, v};
use crate::builtin::kit::skeleton::Side;

/// A way of moving. In all of them the left foot is mid-stance a quarter of the way through, so they blend.
pub(super) struct Gait {
    /// The ground covered by one cycle.
    stride: f64,
    /// The share of the cycle that a foot is on the ground.
    stance: f64,
    /// How far behind the hips the foot is at mid-stance.
    trail: f64,
    /// The foot's roll as it lands and as it leaves.
    roll: (f64, f64),
    /// How high the foot swings, and how far it overshoots the ends of its stance.
    lift: f64,
    overshoot: f64,
    /// The hips' mean height, and their rise at mid-stance.
    crouch: f64,
    bounce: f64,
    lean: f64,
    twist: f64,
    /// The arm at the back and at the front of its swing.
    swing: [DVec3; 2],
    fingers: Fingers,
}

pub(super) const WALK: Gait = Gait {
    stride: 150.0,
    stance: 0.56,
    trail: 5.5,
    roll: (-22.0, 40.0),
    lift: 7.0,
    overshoot: 45.0,
    crouch: -2.6,
    bounce: 2.0,
    lean: 3.0,
    twist: 6.0,
    swing: [v(11.0, -50.2, -15.0), v(8.5, -45.5, 23.0)],
    fingers: RELAXED,
};
pub(super) const JOG: Gait = Gait {
    stride: 533.3,
    stance: 0.15,
    trail: 12.0,
    roll: (-6.0, 48.0),
    lift: 30.0,
    overshoot: 110.0,
    crouch: -4.5,
    bounce: -3.5,
    lean: 10.0,
    twist: 10.0,
    swing: [v(11.0, -36.0, -11.0), v(1.0, -16.0, 30.0)],
    fingers: [0.5, 0.55, 0.62, 0.66, 0.7],
};
pub(super) const RUN: Gait = Gait {
    stance: 0.17,
    trail: 15.0,
    roll: (0.0, 55.0),
    lift: 42.0,
    overshoot: 170.0,
    crouch: -6.5,
    lean: 19.0,
    twist: 14.0,
    swing: [v(11.0, -33.0, -22.0), v(0.0, -3.0, 33.0)],
    fingers: FIST,
    ..JOG
};

impl Gait {
    pub(super) fn pose(&self, t: f64) -> Pose {
        // 1 when the left foot is furthest forwards, and when it bears the weight.
        let (stepping, bearing) = (cos(360.0 * t), sin(360.0 * t));
        let rise = -cos(720.0 * t);
        Pose {
            shift: v(1.5 * bearing, self.crouch + self.bounce * rise, 0.0),
            hips: v(0.6 * self.lean, -self.twist * stepping, 3.0 * bearing),
            chest: v(self.lean + rise, self.twist * stepping, -1.5 * bearing),
            head: v(0.3 * self.lean - sin(720.0 * t), 0.15 * self.twist * stepping, bearing),
            arms: Side::BOTH.map(|side| self.arm(-side.sign() * cos(360.0 * t - 10.0))),
            feet: [t, t + 0.5].map(|t| self.foot(t)),
        }
    }

    fn arm(&self, forwards: f64) -> Arm {
        let [back, front] = self.swing;
        let t = 0.5 + 0.5 * forwards;
        let reach = mix(back, front, t).normalize() * mix(back.length(), front.length(), t);
        Arm { reach, elbow: v(0.35, -0.5, -1.0), shrug: 2.0 * forwards - 2.0, fingers: self.fingers, ..Arm::HANGING }
    }

    fn foot(&self, t: f64) -> Foot {
        let since_landing = (t + 0.75 + self.stance / 2.0) % 1.0;
        let (front, travel) = (self.stride * self.stance / 2.0 - self.trail, self.stride * self.stance);
        let (landing, leaving) = self.roll;
        let (y, z, roll) = if since_landing <= self.stance {
            let s = since_landing / self.stance;
            (
                0.0,
                front - travel * s,
                landing * ramp(0.22, 0.0, s) + leaving * power(graph(&[(0.5, 0.0), (1.0, 1.0)], s), 1.6),
            )
        } else {
            let s = (since_landing - self.stance) / (1.0 - self.stance);
            let z = front - travel * ramp(1.0, 0.0, s) - self.overshoot * s * (1.0 - s) * (1.0 - 2.0 * s);
            let roll = mix(leaving, landing, ramp(0.15, 0.95, s)) + self.lift * sin(180.0 * s) * (1.0 - s) * 1.5;
            (self.lift * sin(180.0 * power(s, 0.8)), z, roll)
        };
        Foot { at: v(9.2, y, z), roll, splay: 3.0 }
    }
}

pub(super) fn idle(t: f64) -> Pose {
    let (sway, breath) = (sin(360.0 * t), sin(720.0 * t));
    let arm = |side: Side| Arm {
        reach: Arm::HANGING.reach + v(side.sign() * sway, 0.3 * breath, 1.2 * sin(720.0 * t - 50.0)),
        shrug: -4.0 + 1.3 * breath,
        ..Arm::HANGING
    };
    Pose {
        shift: v(2.0 * sway, -1.0 + 0.2 * breath, 0.0),
        hips: v(0.0, 2.0 * sway, 2.0 * sway),
        chest: v(-breath, -sway, -1.2 * sway),
        head: v(0.8 * sin(720.0 * t - 60.0), 5.0 * sin(360.0 * t + 40.0) - 3.2, 2.0 * sway),
        arms: Side::BOTH.map(arm),
        ..Pose::STANDING
    }
}

/// The push off the ground and the tuck. The host moves the avatar; the clip ends where `fall` begins.
pub(super) fn jump(t: f64) -> Pose {
    let crouch = Pose {
        shift: v(0.0, -14.0, -4.0),
        hips: DVec3::X * 16.0,
        chest: DVec3::X * 22.0,
        head: DVec3::X * 6.0,
        arms: [Arm { reach: v(12.0, -44.0, -22.0), ..Arm::HANGING }; 2],
        ..Pose::STANDING
    };
    let leap = Pose {
        shift: DVec3::Y * 3.0,
        chest: DVec3::X * -5.0,
        head: DVec3::X * -9.0,
        arms: [
            Arm::to(v(26.0, -40.0, -12.0), v(0.0, 0.0, -1.0), FIST),
            Arm::to(v(18.0, 30.0, 26.0), v(0.6, -1.0, 0.0), FIST),
        ],
        feet: [(36.0, 8.0), (4.0, -16.0)].map(|(y, z)| Foot { at: v(9.0, y, z), roll: 42.0, splay: 4.0 }),
        ..Pose::STANDING
    };
    crouch.towards(leap, ramp(0.0, 0.5, t)).towards(fall(0.0), ramp(0.5, 1.0, t))
}

pub(super) fn fall(t: f64) -> Pose {
    let paddle = |side: Side| (side.sign() * sin(360.0 * t), side.sign() * cos(360.0 * t));
    let arm = |(a, b): (f64, f64)| Arm {
        shrug: 8.0,
        ..Arm::to(v(43.0, 6.0 + 8.0 * a, 10.0 + 6.0 * b), v(0.0, -0.8, -1.0), OPEN)
    };
    let foot = |(a, b): (f64, f64)| Foot { at: v(12.0, 12.0 + 7.0 * b, -5.0 + 9.0 * a), roll: 28.0, splay: 8.0 };
    Pose {
        chest: v(5.0, 3.0 * sin(360.0 * t), 0.0),
        head: DVec3::X * 10.0,
        arms: Side::BOTH.map(paddle).map(arm),
        feet: Side::BOTH.map(paddle).map(foot),
        ..Pose::STANDING
    }
}
