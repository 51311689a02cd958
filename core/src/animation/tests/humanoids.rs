//! Bones are found in every family of names.

use super::people::{MIXAMO, Person, UNREAL};
use super::*;

const FAMILIES: [(&str, &str); 11] = [
    ("mixamorig:", MIXAMO),
    ("mixamorig1_", MIXAMO),
    ("Avatar_", MIXAMO),
    ("Knight02_", MIXAMO),
    ("", UNREAL),
    (
        "DEF-",
        "spine spine.001 spine.002 spine.003 spine.004 spine.006 thigh.{L} shin.{L} foot.{L} toe.{L} shoulder.{L} \
        upper_arm.{L} forearm.{L} hand.{L} f_index.01.{L} f_index.02.{L} f_index.03.{L}",
    ),
    (
        "CC_Base_",
        "Hip Waist Spine01 Spine02 NeckTwist01 Head {L}_Thigh {L}_Calf {L}_Foot {L}_ToeBase {L}_Clavicle \
        {L}_Upperarm {L}_Forearm {L}_Hand {L}_Index1 {L}_Index2 {L}_Index3",
    ),
    (
        "Bip001 ",
        "Pelvis Spine Spine1 Spine2 Neck Head {L}~Thigh {L}~Calf {L}~Foot {L}~Toe0 {L}~Clavicle {L}~UpperArm \
        {L}~Forearm {L}~Hand {L}~Finger1 {L}~Finger11 {L}~Finger12",
    ),
    (
        "J_Bip_",
        "C_Hips C_Spine C_Chest C_UpperChest C_Neck C_Head {L}_UpperLeg {L}_LowerLeg {L}_Foot {L}_ToeBase \
        {L}_Shoulder {L}_UpperArm {L}_LowerArm {L}_Hand {L}_Index1 {L}_Index2 {L}_Index3",
    ),
    (
        "",
        "Hips Chest Chest2 Chest3 Neck Head {Left}Hip {Left}Knee {Left}Ankle {Left}Toe {Left}Collar {Left}Shoulder \
        {Left}Elbow {Left}Wrist {Left}IndexProximal {Left}IndexIntermediate {Left}IndexDistal",
    ),
    (
        "",
        "hip abdomen chest chest2 neck head {l}Thigh {l}Shin {l}Foot {l}Toe {l}Collar {l}Shldr {l}ForeArm {l}Hand \
        {l}Index1 {l}Index2 {l}Index3",
    ),
];

fn found(skeleton: &Skeleton) -> Vec<(Bone, usize)> {
    Bone::ALL.into_iter().filter_map(|bone| Some((bone, skeleton.humanoid().joint(bone)?))).collect()
}

#[test]
fn every_family_of_names_is_mapped() {
    for (prefix, names) in FAMILIES {
        let (builder, bones) = Person { prefix, ..Person::new(names) }.builder();
        assert_eq!(found(&built(builder)), bones, "{prefix}{names}");
    }
}

#[test]
fn helpers_twists_and_tips_are_not_bones() {
    let (mut builder, bones) = Person::new(UNREAL).builder();
    let joint = |bone| bones.iter().find(|it| it.0 == bone).map(|it| it.1);
    for (name, parent) in [
        ("ik_foot_l", Some(0)),
        ("HEAD", Some(0)),
        ("upperarm_twist_01_l", joint(Bone::LeftUpperArm)),
        ("head_leaf", joint(Bone::Head)),
        ("thumb_end_l", joint(Bone::LeftHand)),
    ] {
        builder.joint(name, parent, at(0.0, 0.1, 0.0));
    }
    assert_eq!(found(&built(builder)), bones);
}

#[test]
fn a_given_bone_wins_and_a_missing_one_is_named() {
    let names = UNREAL.replace("calf", "bottom").leak();
    let (mut builder, bones) = Person::new(names).builder();
    assert_eq!(built(builder.clone()).humanoid().missing(), [Bone::LeftLowerLeg, Bone::RightLowerLeg]);
    builder.bones_by_name(&[(Bone::LeftLowerLeg, "bottom_l".into()), (Bone::RightLowerLeg, "bottom_r".into())]);
    assert_eq!(found(&built(builder)), bones);
}

#[test]
fn a_body_is_turned_to_face_ahead_whichever_way_it_was_saved() {
    for quarters in 0..4 {
        let rig = Person {
            turn: Quat::from_rotation_y(quarters as f32 * std::f32::consts::FRAC_PI_2),
            ..Person::new(UNREAL)
        }
        .rig();
        assert_near(position(&rig, &Layers::default(), "ball_l"), Vec3::new(0.1, 0.02, 0.15), 1e-5);
    }
}

#[test]
fn sides_that_are_named_as_a_viewer_sees_them_are_swapped() {
    let (builder, bones) = Person { has_viewers_sides: true, ..Person::new(UNREAL) }.builder();
    let skeleton = built(builder);
    assert_eq!((found(&skeleton), skeleton.humanoid().turn()), (bones, Quat::IDENTITY));
    assert_eq!(skeleton.name(skeleton.humanoid().joint(Bone::LeftHand).unwrap()), "hand_r");
}

#[test]
fn a_bones_standard_axes_are_the_same_on_every_rig() {
    let people = [Person::new(MIXAMO), Person { seed: Some(1), size: 2.0, ..Person::new(UNREAL) }];
    let [a, b] = people.map(|person| {
        let rig = person.rig();
        people::rotation_of(&rig, &pose(&rig, &Layers::default()), Bone::RightHand) * rig.standard_axes(Bone::RightHand)
    });
    assert!(a.angle_between(b) < 1e-3 && (a * glam::DVec3::Y).x < -0.999);
}
