//! Locomotion and spring bones.

use throng_core::glam::Vec3;
use throng_core::*;

use crate::kit::*;

/// Each gait's clip holds the foot at a tenth of its number.
fn gait_shown(scene: &mut Scene, avatar: Avatar, velocity: [f32; 3], grounded: bool) -> f64 {
    scene.crowd.set_motion(avatar, Motion::new(velocity.into(), grounded)).unwrap();
    scene.run(1.0);
    (scene.joint(avatar, "LeftFoot").z * 1e3).round() / 1e2
}

#[test]
fn motion_picks_and_blends_the_gaits() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    for (speed, gait) in [(0.0, 0.0), (0.75, 0.75), (1.5, 1.0), (8.0, 2.0), (9.0, 2.5), (50.0, 3.0)] {
        assert_eq!(gait_shown(&mut scene, avatar, [speed, 0.0, 0.0], true), gait);
    }
    assert_eq!(gait_shown(&mut scene, avatar, [0.0, 2.0, 0.0], false), 4.0);
    assert_eq!(gait_shown(&mut scene, avatar, [0.0, -9.0, 0.0], false), 5.0);
    assert_eq!(gait_shown(&mut scene, avatar, [0.0; 3], true), 0.0);
}

#[test]
fn the_host_can_replace_clips_and_speeds_while_avatars_use_them() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    let mut settings = scene.crowd.settings();
    settings.locomotion[Gait::Walk] = urn("dance");
    settings.gait_speeds = [1.0, 2.0, 3.0];
    scene.crowd.set_settings(settings);
    scene.settle();
    assert_eq!(gait_shown(&mut scene, avatar, [0.0, 0.0, 1.0], true), -5.0);
    assert_eq!(gait_shown(&mut scene, avatar, [0.0, 0.0, 2.0], true), 2.0);
}

#[test]
fn an_avatar_has_its_own_gaits_or_else_its_bodys_or_else_the_crowds() {
    let gaits = |pairs: &[(Gait, &str)]| {
        let mut clips = GaitClips::default();
        pairs.iter().for_each(|&(gait, clip)| clips[gait] = urn(clip));
        clips
    };
    let of_body = gaits(&[(Gait::Idle, "urn:throng:clip:fall"), (Gait::Walk, "urn:throng:clip:jump")]);
    let mut scene = Scene::with(|settings| _ = settings.body_locomotion.insert(BodyShape::Male.urn(), of_body));
    let [plain, own] = [0.0; 2].map(|x| scene.add(wearing(&[]), at(x, 0.0)));
    let other_body = scene.add(AvatarShape::new(BodyShape::Female), at(0.0, 0.0));
    scene.crowd.set_locomotion(own, Some(gaits(&[(Gait::Walk, "dance"), (Gait::Run, "lost")]))).unwrap();
    scene.settle();
    assert!(matches!(&scene.crowd.drain_events()[0], Event::ItemFailed { item, .. } if *item == urn("lost")));
    let shown = |scene: &mut Scene, avatar| [0.0, 1.5, 10.0].map(|it| gait_shown(scene, avatar, [0.0, 0.0, it], true));
    assert_eq!([plain, own].map(|avatar| shown(&mut scene, avatar)), [[5.0, 4.0, 3.0], [5.0, -5.0, 3.0]]);
    assert_eq!(shown(&mut scene, other_body)[0], 0.0);
    scene.crowd.set_locomotion(own, None).unwrap();
    assert_eq!(shown(&mut scene, own), [5.0, 4.0, 3.0]);
}

/// How far the ponytail's ball is to the side of the head, in the GVB.
fn swing(scene: &Scene, avatar: Avatar) -> f32 {
    let vertices = scene.checker.vertices(scene.crowd.slot(avatar).unwrap());
    let count = scene.crowd.parts(avatar).unwrap().pop().unwrap().vertices.len();
    (vertices[vertices.len() - count..].iter().sum::<Vec3>() / count as f32).x.abs()
}

fn springy_scene(places: [f64; 2]) -> (Scene, [Avatar; 2]) {
    let mut scene = Scene::with(|settings| (settings.spring_avatars, settings.mesh_detail) = (1, false));
    let avatars = places.map(|z| scene.add(wearing(&["ponytail"]), at(0.0, z)));
    (scene, avatars)
}

#[test]
fn spring_settings_for_absent_joints_give_one_short_warning() {
    let mut scene = Scene::new();
    let springs = (0..1000).map(|number| (number.to_string().repeat(1000), SpringSettings::default()));
    scene.shop.stock.insert(wearable("odd", Category::Hat), hat(0.1, 1).with_springs(springs));
    scene.crowd.spawn(wearing(&["odd"]), at(0.0, 0.0)).unwrap();
    scene.settle();
    let events = scene.crowd.drain_events();
    let [Event::ItemWarning { warning, .. }, Event::Ready(_)] = &events[..] else { panic!("{} events", events.len()) };
    assert!(warning.len() < 400 && warning.ends_with("and 999 more"), "{warning}");
}

#[test]
fn only_the_nearest_avatars_springs_swing() {
    let (mut scene, [far, near]) = springy_scene([-2.0, 0.0]);
    for frame in 0..10 {
        let x = f64::from(frame) * 0.05;
        scene.crowd.set_transforms([(far, at(x, -2.0)), (near, at(x, 0.0))]).unwrap();
        scene.step(DT);
    }
    assert!(swing(&scene, near) > 0.1 && swing(&scene, far) < 0.03);
    assert_eq!(scene.crowd.stats().pools.springs, 1);
    scene.run(3.0);
    assert!(swing(&scene, near) < 0.03, "it comes to rest");
}

#[test]
fn springs_stop_when_an_avatar_is_too_small_for_them_to_show() {
    let (mut scene, [_, avatar]) = springy_scene([-500.0, 0.0]);
    for (z, springs) in [(-30.0, 1), (-100.0, 0)] {
        scene.crowd.set_transform(avatar, at(0.0, z)).unwrap();
        scene.step(DT);
        assert_eq!(scene.crowd.stats().pools.springs, springs);
    }
}

#[test]
fn an_avatar_may_drop_to_fewer_joints_in_the_frame_in_which_its_springs_were_chosen() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&["ponytail"]), at(0.0, -20.0));
    scene.crowd.dress(avatar, wearing(&[])).unwrap();
    assert_eq!(scene.step(DT).skin_jobs[0].tier, backend::JointTier::Reduced);
    assert_eq!(scene.crowd.stats().pools.springs, 0);
}

#[test]
fn teleports_and_long_frames_leave_springs_at_rest() {
    let (mut scene, [_, avatar]) = springy_scene([-2.0, 0.0]);
    for (x, dt) in [(1e5, DT), (1e5 + 1.0, 10.0), (1e5 + 1.0, 0.0)] {
        scene.crowd.set_transform(avatar, at(x, 0.0)).unwrap();
        scene.crowd.set_views(&[view_from(x, 4.0)]);
        scene.step(dt);
        assert_eq!(scene.crowd.stats().pools.springs, 1);
        assert!(swing(&scene, avatar) < 0.03);
    }
}
