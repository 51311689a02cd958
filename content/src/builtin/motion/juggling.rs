//! The emote with a prop: a three-ball cascade.

use glam::DVec3;

use super::emotes::from_standing;
use super::pose::{Arm, Pose, RELAXED};
use crate::builtin::kit::bind::Bind;
use crate::builtin::kit::glb::{Glb, Track};
use crate::builtin::kit::math::{cos, mix, ramp, sin, steps, v};
use crate::builtin::kit::model::write_meshes;
use crate::builtin::kit::paint::Dye;
use crate::builtin::kit::shapes::ball;
use crate::builtin::kit::skeleton::{ARMATURE_TURN, Rig, Side};

/// Throws in the whole clip. The left hand throws on even beats and the right on odd ones.
const BEATS: f64 = 18.0;
/// Of the three beats between a ball's throws, those it spends in the air.
const FLIGHT: f64 = 2.0;
const HEIGHT: f64 = 80.0;

pub(super) fn pose(t: f64) -> Pose {
    from_standing(cascade(t * BEATS), t, 0.08)
}

fn cascade(beat: f64) -> Pose {
    let arm = |side: Side| {
        // Each hand circles: it throws from the inside, catches on the outside and scoops under.
        let (inwards, up) = (side.sign() * cos(180.0 * beat), side.sign() * sin(180.0 * beat));
        let reach = v(3.0 - 8.0 * inwards, -27.0 + 6.0 * up, 27.0);
        Arm { wrist: v(-85.0, 0.0, 6.0), ..Arm::to(reach, v(0.3, -1.0, -0.8), RELAXED) }
    };
    Pose {
        shift: v(sin(180.0 * beat), -2.5 + 0.8 * sin(360.0 * beat), 0.0),
        chest: v(-3.0, 2.0 * cos(180.0 * beat), 0.0),
        head: v(-10.0, 4.0 * sin(180.0 * beat), 0.0),
        arms: Side::BOTH.map(arm),
        ..Pose::STANDING
    }
}

/// Where a ball is, if one of its throws is on beat `first`.
fn ball_position(first: f64, beat: f64) -> DVec3 {
    let since = (beat - first + 6.0) % 3.0;
    let thrown = libm::round(beat - since);
    let held = |throw: f64, beat: f64| {
        let side = Side::BOTH[(throw + 6.0) as usize % 2];
        cascade(beat).solve().carry(side.arm()[3], side.point(v(80.0, 140.5, 0.5)))
    };
    if since > FLIGHT {
        return held(thrown + 3.0, beat);
    }
    let s = since / FLIGHT;
    mix(held(thrown, thrown), held(thrown + 3.0, thrown + FLIGHT), s) + DVec3::Y * 4.0 * HEIGHT * s * (1.0 - s)
}

pub(super) fn balls(glb: &mut Glb, frames: usize) -> Vec<Track> {
    let mut rig = Rig::empty("Armature_Prop");
    let balls = [Dye::Coral, Dye::Gold, Dye::Teal].map(|dye| {
        let joint = rig.attach(format!("Ball_{}", rig.joints.len()), None, DVec3::ZERO);
        ball(DVec3::ZERO, 5.0, 12).dyed(dye).bound(Bind::Joint(joint))
    });
    let skin = glb.rig(&rig);
    write_meshes(glb, skin, &[("Balls".to_owned(), balls.into())], &[]);
    let tracks = |joint: usize| {
        let node = skin.first_node + joint;
        let position = |t: f64| (ARMATURE_TURN.conjugate() * ball_position(joint as f64, t * BEATS)).to_array().into();
        let size = |t: f64| vec![ramp(0.06, 0.1, t) * ramp(0.94, 0.9, t); 3];
        [
            Track { node, property: "translation", keys: steps(frames).map(position).collect() },
            Track { node, property: "scale", keys: steps(frames).map(size).collect() },
        ]
    };
    (0..rig.joints.len()).flat_map(tracks).collect()
}
