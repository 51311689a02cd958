//! Asking about poses, and changing them.

use std::f32::consts::FRAC_PI_2;

use throng_core::glam::{DVec3, Quat, Vec3};
use throng_core::*;

use crate::kit::*;

fn posing(scene: &mut Scene, items: &[&str], transform: Transform) -> Avatar {
    let avatar = scene.add(wearing(items), transform);
    scene.crowd.set_playback(avatar, Some(Playback::clip(raise(1.0)))).unwrap();
    scene.settle();
    avatar
}

#[test]
fn joints_and_attach_points_are_right_whether_or_not_the_avatar_is_seen() {
    for (z, visibility) in [(0.0, Visibility::SHOWN), (1e5, Visibility::SHOWN), (0.0, Visibility::FIRST_PERSON)] {
        let mut scene = Scene::new();
        let transform = at(1.0, z).with_rotation(Quat::from_rotation_y(FRAC_PI_2)).with_scale(2.0);
        let avatar = posing(&mut scene, &["cap"], transform);
        scene.crowd.set_visibility(avatar, visibility).unwrap();
        scene.step(1.0);
        let point = |point| scene.crowd.attach_point(avatar, point).unwrap();
        let hand = point(AttachPoint::from_anchor(3).unwrap());
        assert!(hand.translation.distance(DVec3::new(1.0, 3.8, z + 0.4)) < 1e-5);
        assert!(hand.transform_vector3(DVec3::NEG_X).distance(DVec3::Y) < 1e-5, "it has the hand's turn, and no scale");
        assert_eq!(scene.joint(avatar, "RightHand"), hand.translation);
        assert_eq!(point(AttachPoint::Root).translation, transform.position);
        assert!(point(AttachPoint::NameTag).translation.distance(DVec3::new(1.0, 4.14, z)) < 1e-4);
        assert_eq!(scene.crowd.joint(avatar, "Wing"), Err(CrowdError::UnknownJoint("Wing".into())));
    }
}

#[test]
fn bounds_hold_the_skinned_vertices_and_little_more() {
    let mut scene = Scene::with(|settings| settings.mesh_detail = false);
    let transform = at(0.5, -9.0).with_rotation(Quat::from_rotation_y(0.7));
    let avatar = scene.add(wearing(&["cap", "ponytail"]), transform);
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("juggle"))).unwrap();
    scene.settle();
    for _ in 0..12 {
        scene.step(0.1);
        let vertices = scene.checker.vertices(scene.crowd.slot(avatar).unwrap());
        let world = vertices.iter().map(|vertex| transform.to_affine().transform_point3(vertex.as_dvec3()));
        let (min, max) = (world.clone().reduce(DVec3::min).unwrap(), world.reduce(DVec3::max).unwrap());
        let bounds = scene.crowd.bounds(avatar).unwrap();
        for slack in [min - bounds.min, bounds.max - max] {
            assert!(slack.min_element() > -1e-5 && slack.max_element() < 0.12, "{slack}");
        }
    }
}

#[test]
fn a_ray_picks_the_first_shown_avatar_that_it_meets() {
    let mut scene = Scene::new();
    let [far, near] = [-3.0, 0.0].map(|z| posing(&mut scene, &[], at(0.0, z)));
    let pick = |scene: &Scene, x, y| scene.crowd.pick(DVec3::new(x, y, 4.0), DVec3::NEG_Z * 7.0);
    let hit = pick(&scene, 0.0, 1.6).unwrap();
    assert!(hit.avatar == near && (hit.distance - 3.85).abs() < 0.01);
    assert!(pick(&scene, -0.7, 1.4).is_some(), "the hand");
    assert_eq!(pick(&scene, 0.7, 1.4), None);
    scene.step(1.0);
    assert_eq!(pick(&scene, -0.7, 1.4), None, "the hand has moved");
    scene.crowd.set_visibility(near, Visibility::FIRST_PERSON).unwrap();
    scene.step(0.0);
    assert_eq!(pick(&scene, 0.0, 1.6).unwrap().avatar, far);
    assert_eq!(scene.crowd.pick(DVec3::NAN, DVec3::Z).or(scene.crowd.pick(DVec3::Y, DVec3::ZERO)), None);
}

#[test]
fn a_modifier_changes_what_is_skinned_and_queried_in_every_frame() {
    let mut scene = Scene::new();
    let avatar = posing(&mut scene, &[], at(0.0, -300.0));
    let bow = PoseModifier::new(|pose| pose.turn(pose.find("Avatar_Spine").unwrap(), Quat::from_rotation_x(FRAC_PI_2)));
    scene.crowd.set_pose_modifier(avatar, Some(bow)).unwrap();
    (0..3).for_each(|_| assert_eq!(scene.step(0.0).skin_jobs.len(), 1));
    assert!(scene.joint(avatar, "Head").distance(DVec3::new(0.0, 1.2, -299.6)) < 1e-5);
    assert!(scene.frame.joints.iter().any(|joint| joint.translation().distance(Vec3::new(0.0, 1.2, 0.4)) < 1e-5));
    scene.crowd.set_pose_modifier(avatar, None).unwrap();
    scene.step(0.0);
    assert!(scene.joint(avatar, "Head").distance(DVec3::new(0.0, 1.6, -300.0)) < 1e-5);
}

#[test]
fn a_modifier_is_told_its_avatars_transform_and_the_time() {
    let mut scene = Scene::new();
    let avatar = posing(&mut scene, &[], at(0.0, 0.0));
    let modifier = PoseModifier::new(|pose| {
        let place = Vec3::new(pose.to_world().translation.z as f32, pose.time() as f32, 0.0);
        pose.set_local(pose.bone(Bone::Hips).unwrap(), JointTransform::from_translation(place));
    });
    scene.crowd.set_pose_modifier(avatar, Some(modifier)).unwrap();
    for (z, time) in [(-1.0, 0.25), (-2.0, 0.5)] {
        scene.crowd.set_transform(avatar, at(0.0, z)).unwrap();
        assert!(scene.step(0.25).joints.iter().any(|joint| joint.translation() == Vec3::new(z as f32, time, 0.0)));
    }
}

#[test]
fn a_host_can_supply_a_whole_pose() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    let ladder = PoseModifier::new(|pose| {
        (0..pose.joint_count()).for_each(|joint| pose.set_local(joint, JointTransform::from_translation(Vec3::Y)));
    });
    scene.crowd.set_pose_modifier(avatar, Some(ladder.with_margin(5.0))).unwrap();
    scene.step(DT);
    assert_eq!(scene.joint(avatar, "RightHand"), DVec3::Y * 5.0);
}

#[test]
#[should_panic(expected = "from the host")]
fn a_modifiers_panic_reaches_the_hosts_thread() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    scene.crowd.set_pose_modifier(avatar, Some(PoseModifier::new(|_| panic!("from the host")))).unwrap();
    scene.step(DT);
}
