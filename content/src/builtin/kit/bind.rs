//! Skin weights as functions of position, so that layers of clothing bend together.

use glam::DVec3;

use super::math::{mix, ramp};
use super::skeleton::{HEAD, HIPS, JOINT_COUNT, NECK, SPINE, Side, rest};

/// Which joints move a piece.
#[derive(Clone, Copy)]
pub(crate) enum Bind {
    Joint(usize),
    /// The trunk and legs.
    Body,
    /// Like `Body`, but shared between the thighs over a wide span.
    Skirt,
    Neck,
    Arm,
    Finger(usize),
    Foot,
    /// The model's own joints, which hang from the head one below another.
    Spring,
}

type Weights = Vec<(usize, f64)>;

impl Bind {
    /// The four strongest influences at a point. `springs` are the positions of the model's own joints.
    pub(crate) fn weights(self, point: DVec3, springs: &[DVec3]) -> [(usize, f64); 4] {
        let side = Side::of(point);
        let [shoulder, arm, forearm, hand] = side.arm();
        let [_, shin, foot, toes] = side.leg();
        let (x, y) = (point.x.abs(), point.y);
        let mut weights = match self {
            Self::Joint(joint) => vec![(joint, 1.0)],
            Self::Body => body(point, mix(0.01, 6.0, ramp(78.0, 86.0, y))),
            Self::Skirt => body(point, 11.0),
            Self::Neck => chain(SPINE[2], [(NECK, ramp(147.0, 153.0, y)), (HEAD, ramp(154.0, 163.0, y))]),
            Self::Arm => chain(
                shoulder,
                [(arm, ramp(12.0, 23.0, x)), (forearm, ramp(40.0, 50.0, x)), (hand, ramp(68.5, 74.0, x))],
            ),
            Self::Finger(finger) => {
                let bends = side.finger(finger).map(|joint| (joint, ramp(-1.5, 1.5, x - rest(joint).x.abs())));
                chain(hand, bends.into_iter().take(3))
            }
            Self::Foot => {
                chain(shin, [(foot, ramp(12.5, 7.0, y - point.z.max(4.0) + 4.0)), (toes, ramp(9.0, 15.0, point.z))])
            }
            Self::Spring => {
                let bends = springs.windows(2).enumerate();
                chain(HEAD, bends.map(|(i, pair)| (JOINT_COUNT + i, ramp(4.0, -4.0, y - pair[0].y))))
            }
        };
        weights.retain(|&(_, weight)| weight > 0.01);
        weights.sort_by(|a, b| b.1.total_cmp(&a.1));
        weights.resize(4, (0, 0.0));
        let total: f64 = weights.iter().map(|&(_, weight)| weight).sum();
        std::array::from_fn(|i| (weights[i].0, weights[i].1 / total))
    }
}

/// Each joint in turn takes its share from all the joints before it.
fn chain(root: usize, shares: impl IntoIterator<Item = (usize, f64)>) -> Weights {
    let mut weights = vec![(root, 1.0)];
    for (joint, share) in shares {
        weights.iter_mut().for_each(|(_, weight)| *weight *= 1.0 - share);
        weights.push((joint, share));
    }
    weights
}

/// `span` is the distance from the middle at which a point belongs to one leg alone.
fn body(point: DVec3, span: f64) -> Weights {
    let (x, y) = (point.x.abs(), point.y);
    let side = Side::of(point);
    if y > 99.0 {
        let spine = SPINE.map(|joint| (joint, ramp(-7.0, 7.0, y - rest(joint).y)));
        let shoulder = (side.arm()[0], ramp(136.0, 148.0, y) * ramp(6.0, 17.0, x));
        let armpit = (side.arm()[1], 0.45 * ramp(130.0, 143.0, y) * ramp(10.0, 19.0, x));
        return chain(HIPS, spine.into_iter().chain([shoulder, armpit]));
    }
    let [thigh, shin, foot, _] = side.leg();
    let (legs, own) = (ramp(98.0, 81.0, y), ramp(-span, span, x));
    let mut weights = chain(thigh, [(shin, ramp(55.0, 43.0, y)), (foot, ramp(12.5, 7.0, y))]);
    weights.iter_mut().for_each(|(_, weight)| *weight *= legs * own);
    weights.extend([(HIPS, 1.0 - legs), (Side::BOTH[1 - side as usize].leg()[0], legs * (1.0 - own))]);
    weights
}
