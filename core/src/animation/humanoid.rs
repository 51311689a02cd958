//! Which of a skeleton's joints are a humanoid's bones.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DMat3, DQuat, DVec3, Quat};

use super::bone::{Bone, Side};
use super::bone_search::BoneMap;

/// The cosine of 20°: a body that is turned less than that from an axis is taken to lie along it.
pub(super) const NEARLY_ALONG: f64 = 0.94;

/// A knee or a toe points ahead if it leads by this share of the leg's length.
const LEAST_LEAD: f64 = 0.01;

/// What is known of a rig's rest pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Convention {
    /// Nothing: it may be a T-pose, an A-pose or any other.
    Unknown,
    /// Its file says that it is a T-pose.
    TPose,
    /// It has Decentraland's names, and so that rig's T-pose whatever pose it was saved in.
    Decentraland,
}

/// Which joints of a [`Skeleton`](crate::Skeleton) are a humanoid's [`Bone`]s.
#[derive(Clone, Debug)]
pub struct Humanoid {
    pub(super) map: BoneMap,
    pub(super) convention: Convention,
    pub(super) turn: DQuat,
}

impl Humanoid {
    /// The joint that is this bone.
    pub fn joint(&self, bone: Bone) -> Option<usize> {
        self.map[bone as usize]
    }

    /// The bones that it lacks for other rigs' clips to play on it, or its own on them: of the hips, the spine, the
    /// head, and the upper and lower half of each limb.
    pub fn missing(&self) -> Vec<Bone> {
        let limbs = [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftUpperArm, Bone::LeftLowerArm];
        let required = [Bone::Hips, Bone::Spine, Bone::Head]
            .into_iter()
            .chain(Side::BOTH.into_iter().flat_map(|side| limbs.map(|it| side.of(it))));
        required.filter(|&bone| self.joint(bone).is_none()).collect()
    }

    /// The turn about Y that a crowd gives the body, so that it faces +Z.
    pub fn turn(&self) -> Quat {
        self.turn.as_quat()
    }

    /// The nearest bone above this one that it has.
    pub(super) fn parent(&self, bone: Bone) -> Option<Bone> {
        bone.ancestors().find(|&above| self.joint(above).is_some())
    }
}

/// A body's left, up and ahead, from where its limbs begin.
pub(super) fn body_axes(position: impl Fn(Bone) -> Option<DVec3>) -> Option<DMat3> {
    let [left_leg, right_leg, left_arm, right_arm] =
        [Bone::LeftUpperLeg, Bone::RightUpperLeg, Bone::LeftUpperArm, Bone::RightUpperArm].map(position);
    let up = (left_arm? + right_arm? - left_leg? - right_leg?).try_normalize()?;
    let ahead = (left_leg? - right_leg? + left_arm? - right_arm?).cross(up).try_normalize()?;
    Some(DMat3::from_cols(up.cross(ahead), up, ahead))
}

/// Mends a rig that names its sides as a viewer sees them. By its names it faces -Z, which glTF's do not, while its
/// toes, or else its knees, point to +Z.
pub(super) fn with_true_sides(mut map: BoneMap, position: impl Fn(usize) -> DVec3) -> BoneMap {
    let place = |bone: Bone| map[bone as usize].map(&position);
    let points_ahead = |side: Side| {
        let leg = [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot, Bone::LeftToes];
        let [Some(hip), Some(knee), Some(foot), toes] = leg.map(|bone| place(side.of(bone))) else { return false };
        let lead = toes.map_or((knee - hip).reject_from(foot - hip), |toes| toes - foot);
        lead.z > LEAST_LEAD * hip.distance(foot)
    };
    if body_axes(place).is_some_and(|axes| axes.z_axis.z < -NEARLY_ALONG) && Side::BOTH.into_iter().all(points_ahead) {
        for &left in &Bone::ALL[Bone::LeftEye as usize..Bone::RightEye as usize] {
            map.swap(left as usize, Side::Right.of(left) as usize);
        }
    }
    map
}

/// The quarter turns about Y that bring an upright body round to +Z, if it nearly faces along an axis.
pub(super) fn quarter_turns(axes: DMat3) -> DQuat {
    let turns = [
        (DVec3::NEG_Z, 1.0, 0.0),
        (DVec3::X, -FRAC_1_SQRT_2, FRAC_1_SQRT_2),
        (DVec3::NEG_X, FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    ];
    let turn =
        turns.into_iter().find(|(ahead, ..)| axes.y_axis.y > NEARLY_ALONG && axes.z_axis.dot(*ahead) > NEARLY_ALONG);
    turn.map_or(DQuat::IDENTITY, |(_, y, w)| DQuat::from_xyzw(0.0, y, 0.0, w))
}
