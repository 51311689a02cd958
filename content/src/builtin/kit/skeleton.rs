//! The standard 62-joint skeleton, and rigs that add to it.

use std::f64::consts::FRAC_1_SQRT_2 as HALF_ROOT;
use std::sync::LazyLock;

use glam::{DQuat, DVec3};

use super::math::v;

pub(crate) const HIPS: usize = 0;
pub(crate) const SPINE: [usize; 3] = [9, 10, 11];
pub(crate) const NECK: usize = 60;
pub(crate) const HEAD: usize = 61;
pub(crate) const JOINT_COUNT: usize = 62;

/// The armature node turns its joints' -Z to the world's +Y, and scales centimetres to metres.
pub(crate) const ARMATURE_TURN: DQuat = DQuat::from_xyzw(HALF_ROOT, 0.0, 0.0, HALF_ROOT);
pub(crate) const ARMATURE_SCALE: f64 = 0.01;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Left,
    Right,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(crate) fn of(point: DVec3) -> Self {
        if point.x < 0.0 { Self::Right } else { Self::Left }
    }

    pub(crate) fn sign(self) -> f64 {
        [1.0, -1.0][self as usize]
    }

    /// Carries a point given for the left side over to this one.
    pub(crate) fn point(self, left: DVec3) -> DVec3 {
        left * v(self.sign(), 1.0, 1.0)
    }

    /// Carries angles given for the left side over to this one.
    pub(crate) fn angles(self, left: DVec3) -> DVec3 {
        left * v(1.0, self.sign(), self.sign())
    }

    /// Thigh, shin, foot and toes.
    pub(crate) fn leg(self) -> [usize; 4] {
        four_from(1 + 4 * self as usize)
    }

    /// Shoulder, upper arm, forearm and hand.
    pub(crate) fn arm(self) -> [usize; 4] {
        four_from(12 + 24 * self as usize)
    }

    /// The joints of one finger, knuckle to tip; the thumb is finger 0.
    pub(crate) fn finger(self, finger: usize) -> [usize; 4] {
        four_from(16 + 24 * self as usize + 4 * finger)
    }
}

fn four_from(first: usize) -> [usize; 4] {
    std::array::from_fn(|i| first + i)
}

/// A joint's name, and its rest translation and rotation relative to the joint before it.
type Link = (&'static str, [f64; 3], [f64; 4]);

const STRAIGHT: [f64; 4] = [0.0, 0.0, 0.0, 1.0];
const PELVIS: Link = ("Hips", [0.0, 0.0, -100.0], [0.0, HALF_ROOT, HALF_ROOT, 0.0]);
const BACK: [Link; 3] = [
    ("Spine", [0.0, -7.0, 0.0], [0.0, 0.0, 1.0, 0.0]),
    ("Spine1", [0.0, 14.079, 0.0], STRAIGHT),
    ("Spine2", [0.0, 14.079, 0.0], STRAIGHT),
];
const NECK_AND_HEAD: [Link; 2] = [("Neck", [0.0, 14.079, 0.0], STRAIGHT), ("Head", [0.0, 24.236, 0.0], STRAIGHT)];
const LEFT_LEG: [Link; 4] = [
    ("UpLeg", [-8.91, 6.27, 0.0], [0.01123, 0.0, 0.0, 0.99994]),
    ("Leg", [0.0, 44.89, 0.0], [-0.0236, 0.0, 0.0, 0.99972]),
    ("Foot", [0.0, 40.713, 0.0], [0.0, 0.84047, 0.54185, 0.0]),
    ("ToeBase", [0.0, 14.389, 0.0], [-0.22324, 0.0, 0.0, 0.97476]),
];
const SHOULDERS: [Link; 2] = [
    ("Shoulder", [7.0, 11.431, 0.0], [HALF_ROOT, HALF_ROOT, 0.0, 0.0]),
    ("Shoulder", [-7.0, 11.431, 0.0], [0.0, 0.0, HALF_ROOT, HALF_ROOT]),
];
const LEFT_ARM: [Link; 3] = [
    ("Arm", [0.0, 10.707, 0.0], [0.01828, -0.01828, -0.00034, 0.99967]),
    ("ForeArm", [0.0, 27.324, 0.0], [-0.03698, 0.03677, -0.00507, 0.99863]),
    ("Hand", [0.0, 26.717, 0.0], [-0.04429, 0.04334, 0.01265, 0.998]),
];
const LEFT_FINGERS: [Link; 20] = [
    ("HandThumb1", [-1.202, 3.698, -4.87], [-0.08024, -0.05295, 0.08498, 0.99173]),
    ("HandThumb2", [0.0, 2.665, 0.0], [0.0333, -0.00337, -0.10161, 0.99426]),
    ("HandThumb3", [0.0, 2.886, 0.0], [0.00543, 0.0, 0.0, 0.99999]),
    ("HandThumb4", [0.0, 2.744, 0.0], STRAIGHT),
    ("HandIndex1", [0.779, 9.235, -2.757], [0.04822, -0.06226, -0.00815, 0.99686]),
    ("HandIndex2", [0.0, 5.184, 0.0], [0.00066, 0.0, 0.0, 1.0]),
    ("HandIndex3", [0.0, 3.415, 0.0], [-0.0025, 0.0, 0.0, 1.0]),
    ("HandIndex4", [0.0, 2.127, 0.0], STRAIGHT),
    ("HandMiddle1", [0.754, 8.897, -0.172], [0.06234, -0.06237, -0.00727, 0.99608]),
    ("HandMiddle2", [0.0, 4.976, 0.0], STRAIGHT),
    ("HandMiddle3", [0.0, 3.865, 0.0], STRAIGHT),
    ("HandMiddle4", [0.0, 2.006, 0.0], [0.00024, 0.0, 0.10171, 0.99481]),
    ("HandRing1", [0.278, 8.826, 2.663], [0.06237, -0.06237, -0.00726, 0.99608]),
    ("HandRing2", [0.0, 4.086, 0.0], STRAIGHT),
    ("HandRing3", [0.0, 3.264, 0.0], STRAIGHT),
    ("HandRing4", [0.0, 2.121, 0.0], [0.0, 0.0, 0.10171, 0.99481]),
    ("HandPinky1", [-0.609, 8.394, 5.137], [0.07423, -0.06245, -0.00652, 0.99526]),
    ("HandPinky2", [0.0, 3.495, 0.0], [-0.00052, 0.0, 0.0, 1.0]),
    ("HandPinky3", [0.0, 2.426, 0.0], [0.00112, 0.0, 0.0, 1.0]),
    ("HandPinky4", [0.0, 1.779, 0.0], [-0.06748, 0.00195, 0.10167, 0.99253]),
];

pub(crate) static STANDARD: LazyLock<Rig> = LazyLock::new(|| {
    let mut rig = Rig::empty("Armature");
    rig.chain("", None, [PELVIS]);
    rig.chain("Left", Some(HIPS), LEFT_LEG);
    rig.chain("Right", Some(HIPS), LEFT_LEG.map(|(name, [x, y, z], rotation)| (name, [-x, y, z], rotation)));
    rig.chain("", Some(HIPS), BACK);
    for (side, prefix) in Side::BOTH.into_iter().zip(["Left", "Right"]) {
        // The right arm's joints are the left's reflected in their local Z.
        let s = side.sign();
        let reflect = |&(name, [x, y, z], [i, j, k, w]): &Link| (name, [x, y, s * z], [s * i, s * j, k, w]);
        rig.chain(prefix, Some(SPINE[2]), [SHOULDERS[side as usize]].into_iter().chain(LEFT_ARM.iter().map(reflect)));
        for finger in LEFT_FINGERS.chunks(4) {
            rig.chain(prefix, Some(side.arm()[3]), finger.iter().map(reflect));
        }
    }
    // The standard skeleton's one asymmetry: the right fingertips are straight.
    for [.., last, tip] in (0..5).map(|finger| Side::Right.finger(finger)) {
        (rig.joints[tip].rotation, rig.joints[tip].axes) = (DQuat::IDENTITY, rig.joints[last].axes);
    }
    rig.chain("", Some(SPINE[2]), NECK_AND_HEAD);
    rig
});

#[derive(Clone)]
pub(crate) struct Joint {
    pub(crate) name: String,
    pub(crate) parent: Option<usize>,
    pub(crate) translation: DVec3,
    pub(crate) rotation: DQuat,
    /// Where the joint rests in avatar space.
    pub(crate) position: DVec3,
    /// How the joint's axes rest in avatar space.
    pub(crate) axes: DQuat,
}

/// Joints, parents first, under one armature node.
#[derive(Clone)]
pub(crate) struct Rig {
    pub(crate) armature: &'static str,
    pub(crate) joints: Vec<Joint>,
}

impl Rig {
    pub(crate) fn empty(armature: &'static str) -> Self {
        Self { armature, joints: Vec::new() }
    }

    /// The rest position and axes of a joint, or of the armature.
    pub(crate) fn frame(&self, joint: Option<usize>) -> (DVec3, DQuat) {
        joint.map_or((DVec3::ZERO, ARMATURE_TURN), |i| (self.joints[i].position, self.joints[i].axes))
    }

    /// Adds a joint with its parent's axes, at a point in avatar space.
    pub(crate) fn attach(&mut self, name: String, parent: Option<usize>, position: DVec3) -> usize {
        let (origin, axes) = self.frame(parent);
        self.push(name, parent, axes.conjugate() * (position - origin), DQuat::IDENTITY)
    }

    fn chain(&mut self, prefix: &str, mut parent: Option<usize>, links: impl IntoIterator<Item = Link>) {
        for (name, translation, rotation) in links {
            let rotation = DQuat::from_array(rotation).normalize();
            parent = Some(self.push(format!("Avatar_{prefix}{name}"), parent, translation.into(), rotation));
        }
    }

    fn push(&mut self, name: String, parent: Option<usize>, translation: DVec3, rotation: DQuat) -> usize {
        let (origin, axes) = self.frame(parent);
        let position = origin + axes * translation;
        self.joints.push(Joint { name, parent, translation, rotation, position, axes: axes * rotation });
        self.joints.len() - 1
    }
}

/// Where a standard joint rests.
pub(crate) fn rest(joint: usize) -> DVec3 {
    STANDARD.joints[joint].position
}
