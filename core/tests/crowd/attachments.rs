//! Models on joints, and parts left off.

use std::sync::Arc;

use throng_core::glam::{DVec3, Vec3};
use throng_core::*;

use crate::kit::*;

/// The middle of the last part that was skinned, in the avatar's space.
fn last_ball(scene: &Scene, avatar: Avatar) -> Vec3 {
    let count = scene.crowd.parts(avatar).unwrap().last().unwrap().vertices.len();
    let vertices = scene.checker.vertices(scene.crowd.slot(avatar).unwrap()).into_iter().rev().take(count);
    let (low, high) = vertices.fold((Vec3::MAX, Vec3::MIN), |(low, high), it| (low.min(it), high.max(it)));
    low.midpoint(high)
}

#[test]
fn attachments_follow_their_joints_with_no_call_and_no_joint_of_their_own() {
    let mut scene = Scene::with(|settings| settings.pose_rate = false);
    let [avatar, other] = [0.0, 1.0].map(|x| scene.add(wearing(&[]), at(x, 0.0)));
    let (joints, tag) = (scene.step(DT).joints.len(), scene.crowd.attach_point(avatar, AttachPoint::NameTag).unwrap());
    // The hat's ball is 1.6 m above its model's origin.
    let ball = Attachment::model(Arc::new(hat(0.1, 1)), "Avatar_RightHand").with_offset(Transform::at(DVec3::NEG_X));
    let both = [Attachment::item(urn("cap"), Bone::Head), ball];
    for avatar in [avatar, other] {
        scene.crowd.set_attachments(avatar, both.clone()).unwrap();
    }
    let bindings = scene.crowd.stats().pools.bindings;
    scene.settle();
    assert_eq!(scene.crowd.stats().pools.bindings, bindings + 2, "the avatars share them");
    assert_eq!(scene.crowd.attach_point(avatar, AttachPoint::NameTag).unwrap(), tag);

    scene.crowd.set_playback(avatar, Some(Playback::clip(raise(1.0)))).unwrap();
    scene.crowd.dress(avatar, wearing(&["shirt"])).unwrap();
    scene.settle();
    for _ in 0..3 {
        let frame = scene.step(0.3);
        assert_eq!((frame.commands.len(), frame.joints.len()), (0, joints));
        let expected =
            scene.crowd.joint(avatar, "Avatar_RightHand").unwrap().transform_point3(DVec3::new(-1.0, 1.6, 0.0));
        assert!(last_ball(&scene, avatar).as_dvec3().distance(expected) < 0.02);
    }
    scene.crowd.set_attachments(avatar, []).unwrap();
    scene.settle();
    assert_eq!([avatar, other].map(|it| scene.wears(it, "cap")), [false, true]);
}

#[test]
fn a_bad_attachment_is_reported_and_left_out() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    let attachments =
        [("top_hat", "Tail"), ("nothing", "Avatar_Head"), ("wave", "Avatar_Head"), ("cap", "Avatar_Head")];
    scene.crowd.set_attachments(avatar, attachments.map(|(item, joint)| Attachment::item(urn(item), joint))).unwrap();
    scene.settle();
    let failure = |event| if let Event::ItemFailed { error, .. } = event { Some(error.kind()) } else { None };
    let failures: Vec<_> = scene.crowd.drain_events().into_iter().filter_map(failure).collect();
    assert_eq!(failures, [AssetErrorKind::NotFound, AssetErrorKind::Unfit, AssetErrorKind::Unfit]);
    assert!(scene.wears(avatar, "cap") && !scene.wears(avatar, "top_hat"));
    let astray = Attachment::item(urn("cap"), Bone::Head).with_offset(Transform::at(DVec3::NAN));
    assert_eq!(scene.crowd.set_attachments(avatar, [astray]), Err(CrowdError::InvalidTransform));
}

#[test]
fn single_parts_are_hidden_by_name() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&["coat", "ponytail"]), at(0.0, 0.0));
    let all = scene.part_names(avatar);
    let hidden = HiddenParts::new().of_item(urn("coat"), "sleeve").of_item(urn("coat"), "Head").named("hair");
    scene.crowd.set_hidden_parts(avatar, hidden).unwrap();
    scene.step(DT);
    let shown = scene.part_names(avatar);
    assert_eq!(all.iter().filter(|name| !shown.contains(name)).collect::<Vec<_>>(), ["sleeve", "tail"]);
    scene.crowd.set_hidden_parts(avatar, HiddenParts::new()).unwrap();
    scene.step(DT);
    assert_eq!(scene.part_names(avatar), all);
}

#[test]
fn a_host_queries_while_it_holds_the_frame() {
    let mut scene = Scene::with(|settings| settings.pose_rate = false);
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    scene.crowd.update(DT);
    let (frame, head) = (scene.crowd.frame(), scene.joint(avatar, "Head"));
    assert!(frame.joints.iter().any(|joint| joint.translation().as_dvec3() == head));
}
