//! Avatars that move by themselves.

use throng_core::glam::{DVec3, Vec3};
use throng_core::*;

use crate::kit::*;

fn walker(course: Course) -> (Scene, Avatar) {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(1.0, 0.0).with_scale(2.0));
    scene.crowd.set_course(avatar, Some(course)).unwrap();
    (scene, avatar)
}

#[track_caller]
fn assert_at(scene: &Scene, avatar: Avatar, [x, z]: [f64; 2]) {
    let position = scene.crowd.transform(avatar).unwrap().position;
    assert!(position.abs_diff_eq(DVec3::new(x, 0.0, z), 1e-4), "{position}");
}

fn gait(scene: &Scene, avatar: Avatar) -> Urn {
    scene.crowd.playing(avatar).unwrap().remove(0).clip
}

#[test]
fn a_velocity_goes_on_from_where_the_avatar_is_until_the_host_moves_it() {
    let (mut scene, avatar) = walker(Course::velocity(Vec3::Z * 3.0));
    scene.run(1.0);
    assert_at(&scene, avatar, [1.0, 3.0]);
    assert_eq!(gait(&scene, avatar), Gait::Walk.clip());

    scene.crowd.set_course(avatar, Some(Course::velocity(Vec3::X))).unwrap();
    scene.run(1.0);
    assert_at(&scene, avatar, [2.0, 3.0]);
    scene.crowd.set_transform(avatar, at(-5.0, 0.0)).unwrap();
    scene.step(DT);
    scene.run(1.0);
    assert_at(&scene, avatar, [-4.0, 0.0]);

    scene.crowd.set_transform(avatar, at(-5.0, 0.0)).unwrap();
    scene.crowd.set_course(avatar, Some(Course::velocity(Vec3::Z))).unwrap();
    scene.run(1.0);
    scene.crowd.set_course(avatar, None).unwrap();
    scene.run(1.0);
    assert_at(&scene, avatar, [-5.0, 1.0]);
    assert_eq!(gait(&scene, avatar), Gait::Idle.clip());
}

#[test]
fn a_path_is_walked_facing_ahead_with_smooth_turns_and_ends_standing() {
    let points = [DVec3::ZERO, DVec3::ZERO, DVec3::X * 4.0, DVec3::new(4.0, 0.0, -4.0)];
    let (mut scene, avatar) = walker(Course::path(points, 2.0));
    let facing = |scene: &Scene| scene.crowd.transform(avatar).unwrap().rotation * Vec3::Z;
    scene.run(1.0);
    assert_at(&scene, avatar, [2.0, 0.0]);
    assert!(facing(&scene).abs_diff_eq(Vec3::X, 1e-5));
    for _ in 0..120 {
        let before = facing(&scene);
        scene.step(DT);
        assert!(facing(&scene).distance(before) < 0.1);
    }
    assert!(facing(&scene).abs_diff_eq(Vec3::NEG_Z, 1e-5));
    scene.run(2.0);
    assert_at(&scene, avatar, [4.0, -4.0]);
    assert_eq!((gait(&scene, avatar), scene.crowd.transform(avatar).unwrap().scale), (Gait::Idle.clip(), 2.0));
}

#[test]
fn a_loop_follows_the_clock_wherever_that_goes() {
    let (mut scene, avatar) = walker(Course::path([DVec3::ZERO, DVec3::X * 5.0], 1.0).looping().starting_at(1.8e9));
    for (seconds, x) in [(2.0, 2.0), (36_007.0, 3.0), (-1.0, 1.0)] {
        scene.crowd.set_time(1.8e9 + seconds);
        scene.step(0.0);
        assert_at(&scene, avatar, [x, 0.0]);
    }
}

#[test]
fn an_invalid_course_is_refused() {
    let (mut scene, avatar) = walker(Course::path([DVec3::X * 7.0], 1.0).looping());
    for course in [
        Course::path([], 1.0).looping(),
        Course::path([DVec3::ZERO, DVec3::X], 0.0),
        Course::path([DVec3::ZERO, DVec3::NAN], 1.0),
        Course::velocity(Vec3::INFINITY),
        Course::velocity(Vec3::X).starting_at(f64::NAN),
    ] {
        assert_eq!(scene.crowd.set_course(avatar, Some(course)), Err(CrowdError::InvalidCourse));
    }
    scene.run(0.1);
    assert_at(&scene, avatar, [7.0, 0.0]);
}
