//! Clips and wearables find their joints by name.

use super::*;
use crate::base::AssetErrorKind;

fn raised_arm(skeleton: Arc<Skeleton>) -> ClipBuilder {
    let raised = vec![Quat::from_rotation_z(1.0)];
    ClipBuilder::new("raise", skeleton).rotation(joint("Arm"), Interpolation::Step, vec![0.0], raised)
}

#[test]
fn names_match_exactly_then_by_case_then_without_a_suffix() {
    let mut builder = SkeletonBuilder::new("names");
    let names = ["bone.001", "BONE", "bone", "tail_2", "spine"];
    let used = names.map(|name| (builder.joint(name, None, JointTransform::IDENTITY), 1.0));
    let rig = Rig::new(built(builder), &used).unwrap();
    let found = |name| rig.find(name).map(|slot| rig.name(slot));
    assert_eq!(
        ["bone", "Bone.001", "Spine.002", "spine_2", "Tail"].map(found),
        ["bone", "bone.001", "spine", "spine", "tail_2"].map(Some)
    );
    assert_eq!(["spine2", "spine_02", "tail_3", ""].map(found), [None; 4]);
}

#[test]
fn a_clip_plays_under_other_spellings() {
    let rig = figure_rig();
    let play = |skeleton| pose(&rig, &Layers::single(&bake(raised_arm(skeleton), &rig), 0.0));
    let expected = play(figure());
    assert_ne!(expected, pose(&rig, &Layers::default()));
    assert_eq!(play(built(figure_builder(str::to_uppercase))), expected);
    assert_eq!(play(built(figure_builder(|name| format!("{name}.001")))), expected);
}

#[test]
fn the_node_above_the_hips_binds_whatever_its_name() {
    let rig = figure_rig();
    let skeleton = built(figure_builder(|name| name.replace("Armature", "Dancer")));
    let clip = ClipBuilder::new("slide", skeleton).translation(0, Interpolation::Step, vec![0.0], vec![Vec3::X]);
    assert_near(position(&rig, &Layers::single(&bake(clip, &rig), 0.0), "Hips"), Vec3::new(1.0, 1.0, 0.0), 1e-6);
}

#[test]
fn unkeyed_joints_rest_as_in_the_clips_file_and_absent_ones_as_in_the_rig() {
    let rig = figure_rig();
    let mut builder = SkeletonBuilder::new("partial.glb");
    let root = builder.joint("Root", None, at(9.0, 9.0, 9.0));
    builder.joint("Hand", Some(root), at(1.0, 2.0, 3.0));
    let clip = bake(ClipBuilder::new("still", built(builder)), &rig);
    let translation = |name| local(&rig, &Layers::single(&clip, 0.0), name).translation;
    assert_eq!(translation("Hand"), Vec3::new(1.0, 2.0, 3.0));
    assert_eq!(translation("ForeArm"), Vec3::new(28.0, 0.0, 0.0));
}

#[test]
fn a_clip_for_another_creature_is_unfit() {
    let stranger =
        built(figure_builder(|name| if name == "Armature" { name.to_owned() } else { format!("fox{name}") }));
    let error = super::super::bake(&finish(raised_arm(stranger)), &figure_rig()).unwrap_err();
    assert_eq!(error.kind(), AssetErrorKind::Unfit);
}

#[test]
fn a_clip_baked_for_another_rig_is_ignored() {
    let other = Rig::new(figure(), &[(joint("Hand"), 1.0)]).unwrap();
    let (rig, clip) = (figure_rig(), bake(raised_arm(figure()), &other));
    assert_eq!(pose(&rig, &Layers::single(&clip, 0.0)), pose(&rig, &Layers::default()));
}

#[test]
fn a_rig_keeps_only_the_relatives_of_used_joints() {
    let rig = Rig::new(figure(), &[(joint("Foot"), 20.0)]).unwrap();
    let names: Vec<_> = (0..rig.len(JointTier::Full)).map(|slot| rig.name(slot)).collect();
    assert_eq!(names, ["Armature", "Hips", "Leg", "Foot", "Toe"]);
}

/// Where a point in the space of a fitted joint ends up.
fn fitted_point(fit: &Fit, joint: usize, tier: JointTier, palette: &[JointMatrix], point: Vec3) -> Vec3 {
    let (slot, inverse_bind) = fit.bind(joint, JointMatrix::IDENTITY, tier, None);
    (palette[slot] * inverse_bind).transform_point(point)
}

#[test]
fn a_wearable_with_the_bodys_names_needs_no_warning_and_keeps_its_matrices() {
    let (rig, mut warnings) = (figure_rig(), Vec::new());
    let fit = Fit::new(&rig, None, &figure(), &[(joint("Head"), 40.0)], &[], &mut warnings);
    let inverse_bind = JointMatrix(std::array::from_fn(|index| index as f32 / 7.0));
    assert_eq!(fit.bind(joint("Head"), inverse_bind, JointTier::Full, None), (rig.find("Head").unwrap(), inverse_bind));
    assert_eq!((warnings.len(), fit.spring_slots(), fit.fold_error()), (0, 0, 0.0));
    assert!((fit.overhang() - 0.15).abs() < 1e-4);
}

#[test]
fn odd_names_and_extra_joints_fall_back_with_one_warning() {
    let mut builder = SkeletonBuilder::new("hat.glb");
    let hand = builder.joint("hand_2", None, at(50.0, 50.0, 50.0));
    let head = builder.joint("Head", None, at(50.0, 50.0, 50.0));
    let extruded = builder.joint("Head.001", Some(head), at(0.0, 20.0, 0.0));
    let feather = builder.joint("Feather", Some(extruded), at(5.0, 0.0, 0.0));
    let stray = builder.joint("Balloon", None, at(0.0, 3.0, 0.0));
    let (rig, mut warnings) = (figure_rig(), Vec::new());
    let used = [hand, extruded, feather, stray].map(|joint| (joint, 1.0));
    let fit = Fit::new(&rig, None, &built(builder), &used, &[], &mut warnings);
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].contains(r#""hand_2" as "Hand""#) && warnings[0].contains(r#""Feather" to "Head""#));

    let palette = pose(&rig, &Layers::single(&bake(random_clip(&mut seeded(1)), &rig), 1.0));
    let on_rig = |name, point| palette[rig.find(name).unwrap()].transform_point(point);
    for tier in [JointTier::Full, JointTier::Reduced] {
        let origin = |joint| fitted_point(&fit, joint, tier, &palette, Vec3::ZERO);
        assert_near(origin(hand), on_rig("Hand", Vec3::ZERO), 1e-6);
        assert_near(origin(feather), on_rig("Head", Vec3::new(5.0, 20.0, 0.0)), 1e-6);
    }
    let at_rest = pose(&rig, &Layers::default());
    assert_near(fitted_point(&fit, stray, JointTier::Full, &at_rest, Vec3::X), Vec3::new(1.0, 3.0, 0.0), 1e-5);
}

#[test]
fn folding_is_exact_at_rest_and_within_its_stated_error_otherwise() {
    let (rig, tip) = (figure_rig(), joint("Finger3"));
    let fit = Fit::new(&rig, None, &figure(), &[(tip, 2.0)], &[], &mut Vec::new());
    assert_eq!(fit.bind(tip, JointMatrix::IDENTITY, JointTier::Reduced, None).0, rig.find("Hand").unwrap());
    let error = |layers: &Layers<'_>| {
        let point = |tier| fitted_point(&fit, tip, tier, &pose(&rig, layers), Vec3::X * 2.0);
        point(JointTier::Full).distance(point(JointTier::Reduced))
    };
    assert!(error(&Layers::default()) < 1e-6);

    let bent_back = vec![Quat::from_rotation_z(3.1)];
    let clip = bake(new_clip().rotation(joint("Finger1"), Interpolation::Step, vec![0.0], bent_back), &rig);
    let worst = error(&Layers::single(&clip, 0.0));
    for stated in [fit.fold_error(), clip.envelope().fold_error] {
        assert!(worst <= stated + 1e-6 && stated < 1.2 * worst, "{worst} against {stated}");
    }
}
