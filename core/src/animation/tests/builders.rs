//! What the builders refuse and mend.

use super::*;
use crate::base::AssetErrorKind::{self, Invalid, OverLimit};
use crate::base::MAX_AVATAR_JOINTS;

fn chain(length: usize, rest: JointTransform) -> SkeletonBuilder {
    let mut builder = SkeletonBuilder::new("chain.glb");
    for joint in 0..length {
        builder.joint(format!("link{joint}"), joint.checked_sub(1), rest);
    }
    builder
}

#[test]
fn bad_skeletons_are_refused_by_name() {
    let limits = Limits { nodes: 10, node_depth: 4, ..Limits::default() };
    let mut own_parent = chain(1, at(0.0, 0.0, 0.0));
    own_parent.joint("loop", Some(1), JointTransform::IDENTITY);
    let cases = [
        (own_parent, Invalid, "does not come before"),
        (chain(2, at(f32::NAN, 0.0, 0.0)), Invalid, "NaN"),
        (chain(5, JointTransform::IDENTITY), OverLimit, "deeper"),
        (chain(11, JointTransform::IDENTITY), OverLimit, "11 nodes"),
    ];
    for (builder, kind, words) in cases {
        let error = builder.build(&limits).unwrap_err();
        assert_eq!((error.asset(), error.kind()), ("chain.glb", kind));
        assert!(error.cause().contains(words), "{error}");
    }
    assert!(chain(4, JointTransform::IDENTITY).build(&limits).is_ok());
}

#[test]
fn repeated_names_get_a_suffix_that_is_free() {
    let mut builder = SkeletonBuilder::new("twins");
    for name in ["bone", "bone", "bone_2", "bone"] {
        builder.joint(name, None, JointTransform::IDENTITY);
    }
    let skeleton = built(builder);
    assert_eq!([0, 1, 2, 3].map(|joint| skeleton.name(joint)), ["bone", "bone_3", "bone_2", "bone_4"]);
    assert_eq!(skeleton.find("bone_4"), Some(3));
}

#[test]
fn bad_clips_are_refused_by_name() {
    let limits = Limits { keys: 3, clip_seconds: 10.0, ..Limits::default() };
    let refusal = |joint, kind, times: &[f32], values: &[Vec3]| -> (AssetErrorKind, String) {
        let clip = new_clip().translation(joint, kind, times.to_vec(), values.to_vec());
        let error = clip.build(&limits, &mut Vec::new()).unwrap_err();
        assert_eq!(error.asset(), "figure.glb");
        (error.kind(), error.cause().to_owned())
    };
    let (linear, zero) = (Interpolation::Linear, Vec3::ZERO);
    let cases = [
        (refusal(99, linear, &[0.0], &[zero]), Invalid, "does not exist"),
        (refusal(1, linear, &[], &[]), Invalid, "without keys"),
        (refusal(1, Interpolation::CubicSpline, &[0.0], &[zero]), Invalid, "number of values"),
        (refusal(1, linear, &[1.0, 0.5], &[zero; 2]), Invalid, "out of order"),
        (refusal(1, linear, &[f32::NAN], &[zero]), Invalid, "key time"),
        (refusal(1, linear, &[0.0], &[Vec3::INFINITY]), Invalid, "key value"),
        (refusal(1, linear, &[11.0], &[zero]), OverLimit, "lasts 11 s"),
        (refusal(1, linear, &[0.0, 1.0, 2.0, 3.0], &[zero; 4]), OverLimit, "4 animation keys"),
    ];
    for ((kind, cause), expected, words) in cases {
        assert!(kind == expected && cause.contains(words), "{kind:?}: {cause}");
    }
}

#[test]
fn rotations_are_mended_with_one_warning() {
    let values = vec![Quat::from_xyzw(0.0, 3.0, 0.0, 4.0), Quat::from_xyzw(0.0, 0.0, 0.0, 0.0)];
    let mut warnings = Vec::new();
    let clip = new_clip().rotation(joint("Arm"), Interpolation::Step, vec![0.0, 1.0], values);
    let rig = figure_rig();
    let clip = super::super::bake(&clip.build(&Limits::default(), &mut warnings).unwrap(), &rig).unwrap();
    assert_eq!(warnings.len(), 1);
    let rotation = |time| local(&rig, &Layers::single(&clip, time), "Arm").rotation;
    assert!(rotation(0.0).abs_diff_eq(Quat::from_xyzw(0.0, 0.6, 0.0, 0.8), 1e-6));
    assert_eq!(rotation(1.0), Quat::IDENTITY);
}

#[test]
fn ids_follow_content() {
    let clip = |seed| finish(random_clip(&mut seeded(seed))).id();
    assert_eq!(clip(1), clip(1));
    assert_ne!(clip(1), clip(2));
    assert_eq!(figure_rig().id(), figure_rig().id());
    assert_ne!(figure().id(), built(figure_builder(str::to_uppercase)).id());
}

#[test]
fn a_rig_holds_an_avatars_joints_and_no_more() {
    let limits = Limits { node_depth: 1100, ..Limits::default() };
    let skeleton = Arc::new(chain(1100, at(0.0, 1.0, 0.0)).build(&limits).unwrap());
    let rig = Rig::new(skeleton.clone(), &[(MAX_AVATAR_JOINTS - 1, 1.0)]).unwrap();
    assert_eq!(position(&rig, &Layers::default(), "link1023"), Vec3::Y * 1024.0);
    assert_eq!(Rig::new(skeleton, &[(MAX_AVATAR_JOINTS, 1.0)]).unwrap_err().kind(), OverLimit);
}

#[test]
fn transforms_that_would_overflow_are_refused() {
    let huge = JointTransform { scale: Vec3::splat(1e10), ..JointTransform::IDENTITY };
    assert_eq!(Rig::new(built(chain(5, huge)), &[(4, 1.0)]).unwrap_err().kind(), Invalid);

    let tangents = vec![Vec3::MAX, Vec3::ONE, Vec3::MAX, -Vec3::MAX, Vec3::ONE, Vec3::MAX];
    let clip = finish(new_clip().scale(joint("Arm"), Interpolation::CubicSpline, vec![0.0, 500.0], tangents));
    assert_eq!(super::super::bake(&clip, &figure_rig()).unwrap_err().kind(), Invalid);
}
