//! Any humanoid plays any humanoid's clip.

use super::people::{MIXAMO, Person, UNREAL, rig_of, rotation_of};
use super::*;
use crate::base::AssetErrorKind;

const LIMBS: [[Bone; 2]; 4] = [
    [Bone::LeftUpperArm, Bone::LeftLowerArm],
    [Bone::RightLowerArm, Bone::RightHand],
    [Bone::RightUpperLeg, Bone::RightLowerLeg],
    [Bone::LeftLowerLeg, Bone::LeftFoot],
];

/// Every bone turns at random, and the hips end a metre ahead and half as high.
fn dance(skeleton: &Arc<Skeleton>, turn: Quat) -> Clip {
    let (mut clip, mut random) = (ClipBuilder::new("dance", skeleton.clone()), seeded(7));
    for joint in 1..skeleton.len() {
        let rest = skeleton.rest(joint).rotation;
        let keys = [0.1, 0.6].map(|angle| rest * Quat::from_scaled_axis(random_vector(&mut random) * angle));
        clip = clip.rotation(joint, Interpolation::Linear, vec![0.0, 1.0], keys.into());
    }
    let hips = skeleton.rest(1).translation;
    finish(clip.translation(
        1,
        Interpolation::Linear,
        vec![0.0, 1.0],
        vec![hips, hips / 2.0 + turn * Vec3::Z * hips.length()],
    ))
}

fn posed(clip: &Clip, rig: &Rig, time: f32) -> Vec<JointMatrix> {
    pose(rig, &Layers::single(&super::super::bake(clip, rig).unwrap(), time))
}

fn place(rig: &Rig, pose: &[JointMatrix], bone: Bone) -> Vec3 {
    pose[rig.bone(bone).unwrap()].translation()
}

fn people() -> Vec<Person> {
    let short = vec![Bone::UpperChest, Bone::Neck, Bone::LeftShoulder, Bone::RightShoulder, Bone::LeftToes];
    vec![
        Person::new(MIXAMO),
        Person { size: 100.0, seed: Some(1), ..Person::new(MIXAMO) },
        Person { droop: 0.8, seed: Some(2), size: 0.4, ..Person::new(UNREAL) },
        Person {
            turn: Quat::from_rotation_y(std::f32::consts::PI),
            without: short,
            seed: Some(3),
            ..Person::new(UNREAL)
        },
    ]
}

#[test]
fn limbs_point_as_the_clips_do_and_the_hips_move_in_proportion() {
    let loose = Person { has_loose_feet: true, seed: Some(4), ..Person::new(UNREAL) };
    for from in people() {
        let (clip, own) = (dance(&from.skeleton(), from.turn), from.rig());
        for (to, time) in people().iter().chain([&loose]).flat_map(|to| [(to, 0.0), (to, 0.37), (to, 1.0)]) {
            let (rig, expected) = (to.rig(), posed(&clip, &own, time));
            let actual = posed(&clip, &rig, time);
            for [start, end] in LIMBS {
                let direction = |rig, pose| (place(rig, pose, end) - place(rig, pose, start)).normalize();
                assert_near(direction(&rig, &actual), direction(&own, &expected), 2e-3);
            }
            assert_near(
                place(&rig, &actual, Bone::Hips) / to.size,
                place(&own, &expected, Bone::Hips) / from.size,
                1e-3,
            );
        }
    }
}

#[test]
fn a_clip_with_another_up_is_stood_up() {
    let (upright, rig) = (Person::new(UNREAL), Person::new(MIXAMO).rig());
    let turn = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    let lying = Person { turn, ..upright.clone() }.skeleton();
    let hips = vec![lying.rest(1).translation];
    let clip = finish(ClipBuilder::new("stand", lying).translation(1, Interpolation::Linear, vec![0.0], hips));
    assert_near(place(&rig, &posed(&clip, &rig, 0.0), Bone::LeftToes), Vec3::new(0.1, 0.02, 0.15), 1e-3);
}

#[test]
fn declared_t_poses_keep_their_own_stance() {
    let declared = |person: Person| {
        let (mut builder, bones) = person.builder();
        builder.declare_t_pose(false);
        bones.into_iter().for_each(|(bone, joint)| builder.bone(bone, joint));
        built(builder)
    };
    let source = declared(Person { seed: Some(5), ..Person::new(MIXAMO) });
    let (rig, own) =
        (rig_of(declared(Person { droop: 0.1, seed: Some(6), ..Person::new(MIXAMO) })), rig_of(source.clone()));
    let clip = dance(&source, Quat::IDENTITY);
    let turn = |rig, bone| {
        rotation_of(rig, &posed(&clip, rig, 1.0), bone)
            * rotation_of(rig, &pose(rig, &Layers::default()), bone).conjugate()
    };
    for bone in [Bone::LeftUpperArm, Bone::RightHand, Bone::Head] {
        assert!(turn(&rig, bone).angle_between(turn(&own, bone)) < 2e-3, "{bone}");
    }
}

#[test]
fn a_rig_that_cannot_be_mapped_is_refused_with_the_bones_that_it_lacks() {
    let legless = Person { without: vec![Bone::LeftLowerLeg, Bone::RightLowerLeg], size: 0.5, ..Person::new(MIXAMO) };
    let (whole, other) = (Person::new(MIXAMO), Person::new(UNREAL));
    for (from, to, whose) in [(&whole, &legless, "the body"), (&legless, &other, "its own skeleton")] {
        let error = super::super::bake(&dance(&from.skeleton(), Quat::IDENTITY), &to.rig()).unwrap_err();
        assert_eq!(error.kind(), AssetErrorKind::Unfit);
        assert!(error.cause().ends_with(&format!("{whose} has no leftLowerLeg, rightLowerLeg")), "{error}");
    }
}

/// The figure as an exporter writes it after the armature's scale was applied.
fn in_metres() -> Arc<Skeleton> {
    let (figure, mut builder) = (figure(), SkeletonBuilder::new("applied.glb"));
    for joint in 0..figure.len() {
        let rest = figure.rest(joint);
        builder.joint(
            figure.name(joint),
            figure.parent(joint),
            JointTransform { translation: rest.translation * 0.01, scale: Vec3::ONE, ..rest },
        );
    }
    built(builder)
}

#[test]
fn a_clip_and_a_wearable_whose_scale_was_applied_keep_their_size() {
    let rig = figure_rig();
    let lifted = |clip: ClipBuilder, metre: f32| {
        let clip = clip.translation(joint("Hips"), Interpolation::Linear, vec![0.0], vec![Vec3::NEG_Z * 1.5 * metre]);
        pose(&rig, &Layers::single(&bake(clip, &rig), 0.0))
    };
    let (expected, actual) = (lifted(new_clip(), 100.0), lifted(ClipBuilder::new("clip", in_metres()), 1.0));
    assert!(expected.iter().zip(&actual).all(|(a, b)| a.0.iter().zip(b.0).all(|(a, b)| (a - b).abs() < 1e-5)));

    let fit = Fit::new(&rig, None, &in_metres(), &[(joint("Head"), 0.2)], &[], &mut Vec::new());
    let (slot, inverse_bind) = fit.bind(joint("Head"), JointMatrix::IDENTITY, JointTier::Full, None);
    let top = (expected[slot] * inverse_bind).transform_point(Vec3::Y * 0.2);
    assert!((top.distance(expected[slot].translation()) - 0.2).abs() < 1e-5);
}
