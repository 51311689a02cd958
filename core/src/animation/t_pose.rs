//! The pose that two rigs must share before one's turns mean anything to the other.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DAffine3, DQuat, DVec3};

use super::bone::{Bone, Side};
use super::humanoid::{Convention, NEARLY_ALONG, body_axes};
use super::skeleton::Skeleton;
use super::transform::{JointTransform, arc};

/// The cosine of 15°. A hand, finger or foot that is no further out than this is as its author wants it.
const NEARLY_STRAIGHT: f64 = 0.966;
/// The ankles' height as a share of the hips' above them, for a rig that does not stand on the ground.
const USUAL_SOLE: f64 = 0.1;

/// A joint in the space of its model.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) matrix: DAffine3,
    /// Kept beside the matrix, whose scale may be zero.
    pub(super) rotation: DQuat,
}

impl Placed {
    pub(super) fn turned(rotation: DQuat) -> Self {
        Self { matrix: DAffine3::from_quat(rotation), rotation }
    }

    pub(super) fn child(&self, local: &JointTransform) -> Self {
        Self { matrix: self.matrix * local.to_affine(), rotation: self.rotation * local.rotation.as_dquat() }
    }
}

/// Places every joint of a pose.
pub(super) fn place(skeleton: &Skeleton, turn: DQuat, locals: &[JointTransform], placed: &mut Vec<Placed>) {
    placed.clear();
    for (joint, local) in locals.iter().enumerate() {
        placed.push(skeleton.parent(joint).map_or(Placed::turned(turn), |parent| placed[parent]).child(local));
    }
}

/// A humanoid that faces +Z, with its legs straight down and its arms straight out.
pub(super) struct TPose {
    /// Each bone's position and rotation.
    bones: [Option<(DVec3, DQuat)>; Bone::ALL.len()],
    /// The hips' height above the soles.
    pub(super) height: f64,
    /// The point on the ground below the hips.
    pub(super) origin: DVec3,
}

impl TPose {
    /// From a pose of a skeleton that lacks no required bone. With `is_exact`, it is taken as it is.
    pub(super) fn new(skeleton: &Skeleton, placed: &[Placed], is_exact: bool) -> Self {
        let humanoid = skeleton.humanoid();
        let bones =
            humanoid.map.map(|joint| joint.map(|joint| (placed[joint].matrix.translation, placed[joint].rotation)));
        let mut pose = Self { bones, height: 0.0, origin: DVec3::ZERO };
        let (hips, ankle) = (pose.position(Bone::Hips), pose.ankle_height());
        if is_exact {
            return Self { height: hips.y, ..pose };
        }
        // Decentraland's bones run along their own Y. A rig that only borrows the names is treated like any other.
        let runs_along_y = |joint| skeleton.rest(joint).translation.normalize_or_zero().y > 0.9;
        let is_decentraland = humanoid.convention == Convention::Decentraland
            && humanoid.joint(Bone::LeftLowerArm).is_some_and(runs_along_y);
        if is_decentraland {
            for bone in Bone::ALL.into_iter().filter(|bone| ![Bone::Jaw, Bone::LeftEye, Bone::RightEye].contains(bone))
            {
                pose.turn(bone, decentraland_axes(bone) * pose.rotation(bone).conjugate());
            }
        } else if let Some(axes) =
            body_axes(|bone| Some(pose.position(bone))).filter(|it| it.y_axis.y.min(it.z_axis.z) < NEARLY_ALONG)
        {
            pose.turn(Bone::Hips, DQuat::from_mat3(&axes).conjugate());
        }
        Side::BOTH.into_iter().for_each(|side| pose.straighten(side));

        let drop = hips.y - pose.ankle_height();
        let stands = !is_decentraland && (0.0..=0.5 * drop).contains(&ankle);
        let sole = if stands { ankle } else { USUAL_SOLE * drop };
        let origin = if is_decentraland {
            DVec3::ZERO
        } else {
            hips.with_y(if stands { 0.0 } else { (hips.y - drop - sole).min(0.0) })
        };
        Self { height: drop + sole, origin, ..pose }
    }

    pub(super) fn position(&self, bone: Bone) -> DVec3 {
        self.bones[bone as usize].map_or(DVec3::ZERO, |(position, _)| position)
    }

    pub(super) fn rotation(&self, bone: Bone) -> DQuat {
        self.bones[bone as usize].map_or(DQuat::IDENTITY, |(_, rotation)| rotation)
    }

    fn straighten(&mut self, side: Side) {
        let outwards = DVec3::X * side.sign();
        let arm = [Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::LeftHand].map(|bone| side.of(bone));
        let leg = [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot].map(|bone| side.of(bone));
        let foot = self.rotation(leg[2]);
        for ([upper, lower, end], along) in [(arm, outwards), (leg, DVec3::NEG_Y)] {
            self.turn(upper, arc(self.position(lower) - self.position(upper), along));
            // With no hand or foot to aim at, the lower half runs along the same axis of its own as the upper.
            let guess = || self.rotation(lower) * (self.rotation(upper).conjugate() * along);
            self.turn(lower, arc(self.direction(lower, end).unwrap_or_else(guess), along));
        }
        // A sole that was flat on the ground stays so.
        let tilt = foot * self.rotation(leg[2]).conjugate();
        if (tilt * DVec3::Y).y > NEARLY_STRAIGHT {
            self.turn(leg[2], tilt);
        }
        let knuckles = (1..5)
            .map(|finger| side.finger(finger))
            .flat_map(|[first, second, third]| [(first, second), (second, third)]);
        for (bone, next) in [(arm[2], side.of(Bone::LeftMiddleProximal))].into_iter().chain(knuckles) {
            if let Some(direction) = self.direction(bone, next).filter(|it| it.dot(outwards) < NEARLY_STRAIGHT) {
                self.turn(bone, arc(direction, outwards));
            }
        }
    }

    fn direction(&self, from: Bone, to: Bone) -> Option<DVec3> {
        (self.bones[to as usize]?.0 - self.bones[from as usize]?.0).try_normalize()
    }

    /// Turns a bone about its origin, with all that it carries.
    fn turn(&mut self, bone: Bone, turn: DQuat) {
        let Some((pivot, _)) = self.bones[bone as usize] else { return };
        let carried =
            Bone::ALL.into_iter().filter(|&other| other == bone || other.ancestors().any(|above| above == bone));
        for other in carried {
            if let Some((position, rotation)) = &mut self.bones[other as usize] {
                (*position, *rotation) = (pivot + turn * (*position - pivot), (turn * *rotation).normalize());
            }
        }
    }

    /// With no foot, a shin is taken to be as long as its thigh.
    fn ankle_height(&self) -> f64 {
        let [hip, knee] = [Bone::LeftUpperLeg, Bone::LeftLowerLeg].map(|bone| self.position(bone).y);
        self.bones[Bone::LeftFoot as usize].map_or(2.0 * knee - hip, |(foot, _)| foot.y)
    }
}

/// How a bone of Decentraland's rig is turned in its T-pose, to within a few degrees.
pub(super) fn decentraland_axes(bone: Bone) -> DQuat {
    use Bone::*;
    let is_below = |limb| bone == limb || bone.ancestors().any(|above| above == limb);
    let half = FRAC_1_SQRT_2;
    let [x, y, z, w] = match bone {
        Hips | LeftUpperLeg | LeftLowerLeg | RightUpperLeg | RightLowerLeg => [0.0, 0.0, 1.0, 0.0],
        LeftFoot | RightFoot => [0.847, 0.0, 0.0, 0.531],
        LeftToes | RightToes => [half, 0.0, 0.0, half],
        _ if is_below(LeftThumbMetacarpal) => [0.7, 0.7, 0.07, 0.07],
        _ if is_below(RightThumbMetacarpal) => [0.07, 0.07, 0.7, 0.7],
        _ if is_below(LeftShoulder) => [half, half, 0.0, 0.0],
        _ if is_below(RightShoulder) => [0.0, 0.0, half, half],
        _ => [0.0, 0.0, 0.0, 1.0],
    };
    DQuat::from_xyzw(x, y, z, w).normalize()
}
