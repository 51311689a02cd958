//! Gestures and dances. The dances keep to 120 beats a minute, so a crowd shares one tempo.

use glam::DVec3;

use super::pose::{Arm, FIST, Foot, OPEN, POINTING, Pose};
use crate::builtin::kit::math::{cos, mix, ramp, sin, v};
use crate::builtin::kit::skeleton::Side;

const ELBOW_DOWN: DVec3 = v(0.6, -1.0, -0.3);
const WIDE_STANCE: Foot = Foot { at: v(17.0, 0.0, 0.0), roll: 0.0, splay: 14.0 };
const HAND_ON_HIP: Arm = Arm { wrist: v(20.0, 0.0, 5.0), ..Arm::to(v(10.0, -36.0, 2.0), v(1.0, 0.0, -0.35), FIST) };

/// Eases from standing into a pose and back, each over `share` of the clip.
pub(super) fn from_standing(pose: Pose, t: f64, share: f64) -> Pose {
    Pose::STANDING.towards(pose, ramp(0.0, share, t) * ramp(1.0, 1.0 - share, t))
}

pub(super) fn wave(t: f64) -> Pose {
    let swing = sin(1620.0 * t);
    let reach = v(29.0 + 8.0 * swing, 23.0 - 3.0 * swing, 13.0);
    let waving =
        Arm { wrist: v(10.0, 20.0 * sin(1620.0 * t - 50.0), 8.0), shrug: 9.0, ..Arm::to(reach, ELBOW_DOWN, OPEN) };
    let pose = Pose {
        shift: v(-2.5, -1.2, 0.0),
        hips: v(0.0, 0.0, -3.0),
        chest: v(-2.0, -5.0, -4.0 - swing),
        head: v(-2.0, 0.0, 7.0),
        arms: [Arm::HANGING, waving],
        ..Pose::STANDING
    };
    from_standing(pose, t, 0.2)
}

pub(super) fn clap(t: f64) -> Pose {
    let apart = sin(1440.0 * t).abs();
    let reach = v(-13.0 + 11.0 * apart, -14.0, 31.0 - apart);
    let arm = Arm { wrist: v(-22.0, -15.0, 32.0 - 10.0 * apart), ..Arm::to(reach, v(0.7, -1.0, -0.1), OPEN) };
    let pose = Pose {
        shift: v(1.5 * sin(720.0 * t), -2.0 + apart, 0.0),
        chest: v(2.0 - 2.0 * apart, 0.0, 0.0),
        head: v(-2.0 - 2.0 * apart, 0.0, 5.0 * sin(720.0 * t)),
        arms: [arm; 2],
        ..Pose::STANDING
    };
    from_standing(pose, t, 0.14)
}

pub(super) fn shrug(t: f64) -> Pose {
    let lift = ramp(0.2, 0.42, t) * ramp(0.85, 0.62, t);
    let reach = v(24.0 + 3.0 * lift, -20.0 + 4.0 * lift, 20.0);
    let arm = Arm { wrist: v(-85.0, 0.0, 24.0), shrug: 4.0 + 20.0 * lift, ..Arm::to(reach, v(-0.1, -1.0, -0.6), OPEN) };
    let pose = Pose { chest: v(-3.0, 0.0, -2.0), head: v(-2.0, 6.0, 13.0 * lift), arms: [arm; 2], ..Pose::STANDING };
    from_standing(pose, t, 0.28)
}

/// A two-step with swinging arms, which rise for the second bar.
pub(super) fn dance(t: f64) -> Pose {
    let (sway, dip) = (sin(1440.0 * t), cos(2880.0 * t));
    let high = ramp(0.42, 0.55, t) * ramp(1.0, 0.88, t);
    let arm = |side: Side| {
        let pump = side.sign() * sway;
        let low = Arm::to(v(8.0 + 10.0 * pump, -22.0 + 7.0 * pump - 3.0 * dip, 25.0), v(0.8, -0.8, -0.6), FIST);
        low.towards(Arm { shrug: 8.0, ..Arm::to(v(17.0, 24.0 + 16.0 * pump, 14.0), ELBOW_DOWN, FIST) }, high)
    };
    let foot = |side: Side| Foot { roll: 28.0 * ramp(0.0, 1.0, -side.sign() * sway), ..WIDE_STANCE };
    Pose {
        shift: v(8.0 * sway, -6.5 - 3.0 * dip, 0.0),
        hips: v(3.0, 12.0 * sway, 7.0 * sway),
        chest: v(3.0 + 3.0 * dip, -10.0 * sway, -5.0 * sway),
        head: v(5.0 * cos(2880.0 * t - 50.0), 0.0, -8.0 * sin(1440.0 * t - 30.0)),
        arms: Side::BOTH.map(arm),
        feet: Side::BOTH.map(foot),
    }
}

/// Points to the sky and across to the floor, a bar with each hand.
pub(super) fn disco(t: f64) -> Pose {
    let (up, dip) = (0.5 - 0.5 * cos(1440.0 * t), cos(2880.0 * t));
    let sky = Arm { shrug: 14.0, ..Arm::to(v(30.0, 42.0, 10.0), ELBOW_DOWN, POINTING) };
    let pointing = Arm::to(v(-16.0, -33.0, 29.0), v(1.0, -0.5, 0.0), POINTING).towards(sky, up);
    let with = |side: Side| Pose {
        shift: side.point(v(mix(4.0, -7.0, up), -5.5 - 1.5 * dip, 0.0)),
        hips: side.angles(v(0.0, mix(-10.0, 8.0, up), mix(4.0, -8.0, up))),
        chest: side.angles(mix(v(12.0, -20.0, 0.0), v(-5.0, 10.0, 6.0), up)),
        head: side.angles(mix(v(14.0, -18.0, 0.0), v(-14.0, 20.0, 0.0), up)),
        arms: Side::BOTH.map(|arm| if arm == side { pointing } else { HAND_ON_HIP }),
        feet: Side::BOTH.map(|foot| Foot { roll: if foot == side { 24.0 * up } else { 0.0 }, ..WIDE_STANCE }),
    };
    with(Side::Right).towards(with(Side::Left), ramp(0.45, 0.55, t) * ramp(1.0, 0.92, t))
}

/// Snaps from one angular pose to the next on each beat.
pub(super) fn robot(t: f64) -> Pose {
    const FORWARDS: Arm = Arm::to(v(5.0, -27.0, 27.0), v(0.1, -1.0, -1.0), OPEN);
    const UP: Arm = Arm::to(v(27.0, 27.0, 3.0), v(1.0, -1.0, 0.0), OPEN);
    const OUT: Arm = Arm::to(v(27.0, -1.0, 27.0), v(1.0, 0.0, -1.0), OPEN);
    const DOWN: Arm = Arm::to(v(27.0, -26.0, 6.0), v(1.0, 1.0, -0.2), OPEN);
    // The arms, the chest's bow and turn, and the head's turn.
    const BEATS: [([Arm; 2], f64, f64, f64); 8] = [
        ([FORWARDS, FORWARDS], 0.0, 0.0, 0.0),
        ([FORWARDS, OUT], 0.0, 30.0, 0.0),
        ([UP, DOWN], 0.0, 0.0, 40.0),
        ([OUT, OUT], 0.0, 0.0, 0.0),
        ([DOWN, UP], 0.0, 0.0, -40.0),
        ([OUT, FORWARDS], 0.0, -30.0, 0.0),
        ([FORWARDS, FORWARDS], 24.0, -30.0, -30.0),
        ([UP, UP], -4.0, 0.0, 0.0),
    ];
    let key = |beat: usize| {
        let (arms, bow, twist, look) = BEATS[beat % BEATS.len()];
        let (hips, chest, head) = (v(0.4 * bow, 0.3 * twist, 0.0), v(bow, twist, 0.0), v(bow, look, 0.0));
        Pose { shift: v(0.0, [-2.5, -6.0][beat % 2], -0.2 * bow), hips, chest, head, arms, feet: [WIDE_STANCE; 2] }
    };
    let beat = t * BEATS.len() as f64;
    key(beat as usize).towards(key(beat as usize + 1), ramp(0.55, 1.0, beat % 1.0))
}

pub(super) fn hands_in_the_air(t: f64) -> Pose {
    let (sway, lagging, dip) = (sin(360.0 * t), sin(360.0 * t - 35.0), cos(1440.0 * t));
    let arm = |side: Side| {
        let lean = side.sign() * lagging;
        let reach = v(15.0 + 14.0 * lean, 44.0 - 3.0 * lean - 2.0 * dip, 11.0);
        Arm { wrist: v(45.0, 16.0 * lean, 0.0), shrug: 16.0, ..Arm::to(reach, v(1.0, -0.3, 0.3), OPEN) }
    };
    Pose {
        shift: v(5.0 * sway, -4.5 - 2.0 * dip, 0.0),
        hips: v(0.0, 5.0 * sway, 3.0 * sway),
        chest: v(-3.0 + 1.5 * dip, 4.0 * sway, -7.0 * lagging),
        head: v(-7.0 + 3.0 * dip, 0.0, -9.0 * lagging),
        arms: Side::BOTH.map(arm),
        feet: Side::BOTH.map(|side| Foot { roll: 18.0 * ramp(0.0, 1.0, -side.sign() * sway), ..WIDE_STANCE }),
    }
}
