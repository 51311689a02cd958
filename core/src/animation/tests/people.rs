//! Whole humanoids, with any names, axes, proportions and rest pose.

use glam::DQuat;

use super::*;

/// The left half and the middle of a figure in a T-pose: each bone's place in metres.
const PLACES: [(Bone, [f32; 3]); 17] = [
    (Bone::Hips, [0.0, 1.0, 0.0]),
    (Bone::Spine, [0.0, 1.1, 0.0]),
    (Bone::Chest, [0.0, 1.25, 0.0]),
    (Bone::UpperChest, [0.0, 1.4, 0.0]),
    (Bone::Neck, [0.0, 1.55, 0.0]),
    (Bone::Head, [0.0, 1.65, 0.0]),
    (Bone::LeftUpperLeg, [0.1, 0.95, 0.0]),
    (Bone::LeftLowerLeg, [0.1, 0.5, 0.0]),
    (Bone::LeftFoot, [0.1, 0.1, 0.0]),
    (Bone::LeftToes, [0.1, 0.02, 0.15]),
    (Bone::LeftShoulder, [0.05, 1.5, 0.0]),
    (Bone::LeftUpperArm, [0.2, 1.5, 0.0]),
    (Bone::LeftLowerArm, [0.5, 1.5, 0.0]),
    (Bone::LeftHand, [0.75, 1.5, 0.0]),
    (Bone::LeftIndexProximal, [0.85, 1.5, 0.0]),
    (Bone::LeftIndexIntermediate, [0.89, 1.5, 0.0]),
    (Bone::LeftIndexDistal, [0.92, 1.5, 0.0]),
];

/// Names for [`PLACES`]. `{L}`, `{l}` and `{Left}` stand for the side.
pub(super) const MIXAMO: &str = "Hips Spine Spine1 Spine2 Neck Head {Left}UpLeg {Left}Leg {Left}Foot {Left}ToeBase \
    {Left}Shoulder {Left}Arm {Left}ForeArm {Left}Hand {Left}HandIndex1 {Left}HandIndex2 {Left}HandIndex3";
pub(super) const UNREAL: &str = "pelvis spine_01 spine_02 spine_03 neck_01 head thigh_{l} calf_{l} foot_{l} ball_{l} \
    clavicle_{l} upperarm_{l} lowerarm_{l} hand_{l} index_01_{l} index_02_{l} index_03_{l}";

#[derive(Clone)]
pub(super) struct Person {
    pub(super) prefix: &'static str,
    pub(super) names: &'static str,
    pub(super) size: f32,
    /// How far its arms hang below the horizontal, in radians.
    pub(super) droop: f32,
    /// For the whole figure.
    pub(super) turn: Quat,
    /// Gives each joint random axes.
    pub(super) seed: Option<u64>,
    pub(super) without: Vec<Bone>,
    /// Its feet hang from the root, as on an animator's rig.
    pub(super) has_loose_feet: bool,
    pub(super) has_viewers_sides: bool,
}

impl Person {
    pub(super) fn new(names: &'static str) -> Self {
        Self {
            prefix: "",
            names,
            size: 1.0,
            droop: 0.0,
            turn: Quat::IDENTITY,
            seed: None,
            without: Vec::new(),
            has_loose_feet: false,
            has_viewers_sides: false,
        }
    }

    /// With each bone's joint.
    pub(super) fn builder(&self) -> (SkeletonBuilder, Vec<(Bone, usize)>) {
        let (mut builder, mut random) = (SkeletonBuilder::new("person.glb"), self.seed.map(seeded));
        let root = builder.joint("root", None, JointTransform::IDENTITY);
        let mut placed: Vec<(Bone, usize, Vec3, Quat)> = Vec::new();
        for bone in Bone::ALL.into_iter().filter(|bone| !self.without.contains(bone)) {
            let (left, sign) =
                (bone.name().replace("right", "left"), if bone.name().starts_with("right") { -1.0 } else { 1.0 });
            let Some(index) = PLACES.iter().position(|(it, _)| it.name() == left) else { continue };
            let (mut place, shoulder) = (Vec3::from(PLACES[index].1), Vec3::new(0.2, 1.5, 0.0));
            if place.x > shoulder.x {
                place = shoulder + Quat::from_rotation_z(-self.droop) * (place - shoulder);
            }
            let place = self.turn * (place * Vec3::new(sign, 1.0, 1.0) * self.size);
            let axes = random.as_mut().map_or(Quat::IDENTITY, random_rotation);
            let above = bone.ancestors().find_map(|above| placed.iter().find(|it| it.0 == above));
            let above = above.filter(|_| !(self.has_loose_feet && left == "leftFoot"));
            let (parent, origin, parent_axes) =
                above.map_or((root, Vec3::ZERO, Quat::IDENTITY), |it| (it.1, it.2, it.3));
            let side = if (sign > 0.0) != self.has_viewers_sides { "Left" } else { "Right" };
            let name = self.names.split_whitespace().nth(index).unwrap().replace('~', " ").replace("{Left}", side);
            let name = name.replace("{L}", &side[..1]).replace("{l}", &side[..1].to_lowercase());
            let (translation, rotation) = (parent_axes.conjugate() * (place - origin), parent_axes.conjugate() * axes);
            let joint = builder.joint(
                format!("{}{name}", self.prefix),
                Some(parent),
                JointTransform { translation, rotation, scale: Vec3::ONE },
            );
            placed.push((bone, joint, place, axes));
        }
        (builder, placed.into_iter().map(|(bone, joint, ..)| (bone, joint)).collect())
    }

    pub(super) fn skeleton(&self) -> Arc<Skeleton> {
        built(self.builder().0)
    }

    pub(super) fn rig(&self) -> Rig {
        rig_of(self.skeleton())
    }
}

pub(super) fn rig_of(skeleton: Arc<Skeleton>) -> Rig {
    let used: Vec<_> = (1..skeleton.len()).map(|joint| (joint, 0.1)).collect();
    Rig::new(skeleton, &used).unwrap()
}

/// A bone's rotation in a pose of a rig with no scale.
pub(super) fn rotation_of(rig: &Rig, pose: &[JointMatrix], bone: Bone) -> DQuat {
    DQuat::from_mat3(&widen(&pose[rig.bone(bone).unwrap()]).matrix3)
}
