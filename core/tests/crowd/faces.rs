//! Morph weights, expressions and gazes.

use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use throng_core::backend::Command;
use throng_core::glam::{DVec3, Mat4, Quat, Vec2, Vec3};
use throng_core::*;

use crate::kit::*;

fn skeleton() -> Arc<Skeleton> {
    let mut joints = SkeletonBuilder::new("doll");
    let hips = joints.joint("Avatar_Hips", None, JointTransform::from_translation(Vec3::Y));
    // A head that rests turned shows whether the gaze allows for that.
    let turn = Quat::from_rotation_z(1.0);
    let head = joints.joint("Avatar_Head", Some(hips), JointTransform { rotation: turn, ..JointTransform::IDENTITY });
    for name in ["Left", "Right"] {
        joints.joint(name, Some(head), JointTransform { rotation: turn.inverse(), ..JointTransform::IDENTITY });
    }
    Arc::new(joints.build(&Limits::default()).unwrap())
}

/// A triangle, which `wide` stretches by ten metres and `glance` by a little.
fn doll(change: impl FnOnce(&mut LookAt)) -> (Scene, Avatar) {
    let mesh = MeshBuilder::new("face", vec![[0.0; 3], [0.2, 0.0, 0.0], [0.0, 0.2, 0.0]]);
    let mesh =
        [10.0, 0.01].iter().fold(mesh, |mesh, &x| mesh.morph_target(&[[0.0; 3], [x, 0.0, 0.0], [0.0; 3]], &[], &[]));
    let mut material = Material::new("paint");
    material.base_map = Some(texture(1).into());
    let (mut blush, mut look, mut look_at) = (Expression::new("blush"), Expression::new("lookLeft"), LookAt::new(1));
    blush.binds.push((0, ExpressionBind::Color(MaterialColor::Base, [1.0, 0.0, 0.0, 1.0])));
    blush.binds.push((0, ExpressionBind::Uv { scale: Vec2::splat(3.0), offset: Vec2::X }));
    look.binds.push((0, ExpressionBind::Morph { target: 1, weight: 1.0 }));
    change(&mut look_at);
    let model = ModelBuilder::new("doll", skeleton()).part("face", mesh, material.into(), vec![(0, Mat4::IDENTITY)]);
    let model = model.morph_names(MorphNames::new("face", ["wide", "glance"].map(|name| (name.into(), 0.0))));
    let model = model.expression(blush).expression(look).look_at(look_at).build(&Limits::default()).unwrap();
    let mut scene = Scene::new();
    scene.shop.stock.insert(Item::wearable(urn("doll"), Wearable::new(Category::BodyShape)), model);
    let avatar = scene.add(AvatarShape::default().with_body(urn("doll")), at(0.0, 0.0));
    let saved_pose = ClipBuilder::new("still", skeleton()).build(&Limits::default(), &mut Vec::new()).unwrap();
    scene.crowd.set_playback(avatar, Some(Playback::clip(Arc::new(saved_pose)))).unwrap();
    scene.settle();
    (scene, avatar)
}

fn show(scene: &mut Scene, avatar: Avatar, face: FacePose) {
    scene.crowd.set_face(avatar, Some(face)).unwrap();
    scene.step(0.0);
}

/// What the backend has.
fn weights(scene: &Scene, avatar: Avatar) -> Vec<f32> {
    let entry = scene.checker.tables.avatar(scene.crowd.slot(avatar).unwrap()).unwrap();
    entry.morph_weights.as_deref().unwrap_or(&[0.0; 2]).to_vec()
}

#[test]
fn weights_are_sent_when_they_change_and_outlast_levels_and_resends() {
    let (mut scene, avatar) = doll(|_| {});
    show(&mut scene, avatar, FacePose::new().with_morph("wide", 0.5).with_morph("unknown", 1.0));
    assert_eq!((weights(&scene, avatar), scene.frame.skin_jobs.len()), (vec![0.5, 0.0], 1));
    // The wider bounds change its level first.
    scene.run(0.2);
    assert!(scene.step(DT).commands.is_empty());

    scene.crowd.set_transform(avatar, at(0.0, -300.0)).unwrap();
    assert!(scene.step(DT).commands.iter().any(|command| matches!(command, Command::SetParts { .. })));
    assert_eq!(weights(&scene, avatar), [0.5, 0.0]);
    scene.crowd.resend();
    scene.step(DT);
    assert_eq!(weights(&scene, avatar), [0.5, 0.0]);

    assert_eq!(
        scene.crowd.set_face(avatar, Some(FacePose::new().with_morph("wide", f32::NAN))),
        Err(CrowdError::InvalidFace)
    );
    scene.crowd.set_face(avatar, None).unwrap();
    scene.step(DT);
    assert_eq!(weights(&scene, avatar), [0.0; 2]);
}

#[test]
fn bounds_and_culling_follow_the_weights() {
    let (mut scene, avatar) = doll(|_| {});
    scene.crowd.set_transform(avatar, at(-9.0, 0.0)).unwrap();
    scene.step(DT);
    assert!(!scene.is_drawn(avatar));
    show(&mut scene, avatar, FacePose::new().with_morph("wide", 1.0));
    assert!(scene.instance(avatar, 0).unwrap().radius > 10.2);
    assert!((scene.crowd.bounds(avatar).unwrap().max.x - 1.2).abs() < 0.05);
}

#[test]
fn an_emotes_weights_fade_in_and_out_with_it() {
    let (mut scene, avatar) = doll(|_| {});
    let clip =
        ClipBuilder::new("gape", skeleton()).morph("other", "wide", Interpolation::Linear, vec![0.0, 1.0], &[1.0; 2]);
    let emote = Emote::new(Arc::new(clip.build(&Limits::default(), &mut Vec::new()).unwrap()), false);
    scene.shop.stock.insert(Item::emote(urn("gape"), false), emote);
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("gape"))).unwrap();
    let seen: Vec<_> = (0..90).map(|_| (scene.step(DT).sequence, weights(&scene, avatar)[0]).1).collect();
    assert!(seen[..10].iter().any(|weight| (0.1..0.9).contains(weight)), "{seen:?}");
    assert_eq!((seen[30], seen[89]), (1.0, 0.0));
}

#[test]
fn an_expression_changes_one_avatars_material_and_leaks_none() {
    let (mut scene, avatar) = doll(|_| {});
    let other = scene.add(AvatarShape::default().with_body(urn("doll")), at(1.0, 0.0));
    let surface = |scene: &Scene, avatar| {
        let tables = &scene.checker.tables;
        let surface =
            tables.material(tables.avatar(scene.crowd.slot(avatar).unwrap()).unwrap().parts[0].material).unwrap();
        (surface.base_color[1], surface.base_map.unwrap().transform.transform_point2(Vec2::ONE))
    };
    for weight in [0.25, 0.5] {
        show(&mut scene, avatar, FacePose::new().with_expression("blush", weight));
    }
    assert_eq!([avatar, other].map(|it| surface(&scene, it)), [(0.5, Vec2::new(2.5, 2.0)), (1.0, Vec2::ONE)]);
    assert_eq!(scene.crowd.stats().pools.materials, 2);
    show(&mut scene, avatar, FacePose::new());
    assert_eq!(scene.crowd.stats().pools.materials, 1);
}

#[test]
fn a_gaze_at_a_point_weighs_expressions_as_the_avatar_moves() {
    for (faces_back, side) in [(false, 1.0), (true, -1.0)] {
        let (mut scene, avatar) = doll(|look_at| look_at.faces_back = faces_back);
        show(&mut scene, avatar, FacePose::new().with_gaze(Gaze::At(DVec3::new(side, 1.0, side))));
        assert!((weights(&scene, avatar)[1] - 0.5).abs() < 0.01, "{:?}", weights(&scene, avatar));
        scene.crowd.set_transform(avatar, at(2.0 * side, 0.0)).unwrap();
        scene.step(0.0);
        assert_eq!(weights(&scene, avatar), [0.0; 2]);
    }
}

#[test]
fn a_gaze_turns_each_eye_by_its_own_range() {
    let (mut scene, avatar) = doll(|look_at| {
        look_at.eyes = Some([Some(2), Some(3)]);
        (look_at.inner.output, look_at.outer.output, look_at.down) =
            (10.0, 20.0, GazeRange { input: 0.0, output: 3.0 });
    });
    show(&mut scene, avatar, FacePose::new().with_gaze(Gaze::Angles { yaw: FRAC_PI_4, pitch: 0.1 }));
    for (eye, yaw) in [("Left", 10.0), ("Right", 5.0)] {
        let ahead = scene.crowd.joint(avatar, eye).unwrap().matrix3.z_axis;
        let angles = [ahead.x.atan2(ahead.z), -ahead.y.asin()].map(f64::to_degrees);
        assert!((angles[0] - yaw).abs() < 0.01 && (angles[1] - 3.0).abs() < 0.01, "{eye}: {angles:?}");
    }
    assert_eq!(weights(&scene, avatar), [0.0; 2]);
}
