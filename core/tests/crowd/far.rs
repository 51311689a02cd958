//! Far avatars: the backend carries them on, and the host can tell no difference.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use throng_core::backend::FarInstance;
use throng_core::glam::{DVec3, Quat, Vec3};
use throng_core::specs::{Builder, ParJoin, WorldExt};
use throng_core::*;

use crate::kit::*;

/// Avatars are far from about 70 m on.
const FAR: f64 = -200.0;

fn scene() -> Scene {
    Scene::with(|settings| settings.far_crowd = 0)
}

fn sleeper() -> (Scene, Avatar) {
    let mut scene = scene();
    let avatar = scene.add(wearing(&["cap"]), at(0.0, FAR));
    scene.run(0.1);
    assert_eq!(scene.crowd.stats().asleep, 1);
    (scene, avatar)
}

/// The place that the backend has for it now.
fn placed(scene: &Scene, avatar: Avatar) -> Option<&FarInstance> {
    let slot = scene.crowd.slot(avatar).ok()?;
    scene.checker.tables.far_loop(slot).map(|_| &scene.checker.far[&slot])
}

fn position(scene: &Scene, far: &FarInstance) -> DVec3 {
    let seconds = scene.frame.ticks.clock.wrapping_sub(far.since).cast_signed() as f32 / 1024.0;
    DVec3::from(far.cell.map(f64::from)) + (far.offset + far.velocity * seconds).as_dvec3()
}

/// How far the nearest joint that the backend shows is from a point.
fn gap(scene: &Scene, far: &FarInstance, point: DVec3) -> f64 {
    let poses = scene.checker.tables.pose_loop(far.poses).unwrap();
    let phase = far.phase.wrapping_add(far.rate.wrapping_mul(far.tick(scene.frame.ticks)));
    let step = (f64::from(phase) / 2_f64.powi(32) * poses.steps() as f64).round() as usize;
    let joints = poses.joints().chunks(poses.joint_count()).nth(step).unwrap();
    let in_world =
        |joint: &JointMatrix| position(scene, far) + (Quat::from_array(far.rotation) * joint.translation()).as_dvec3();
    joints.iter().map(|joint| in_world(joint).distance(point)).fold(f64::INFINITY, f64::min)
}

#[test]
fn a_sleeper_costs_no_command_and_no_vertex_and_still_dances_where_queries_say() {
    let (mut scene, avatar) = sleeper();
    scene.crowd.set_playback(avatar, Some(Playback::emote(urn("dance")).with_speed(0.7))).unwrap();
    scene.crowd.set_course(avatar, Some(Course::velocity(Vec3::X * 1.2))).unwrap();
    scene.run(1.0);
    for _ in 0..300 {
        assert!(scene.step(DT).commands.is_empty() && scene.frame.skin_jobs.is_empty());
        assert!(gap(&scene, placed(&scene, avatar).unwrap(), scene.joint(avatar, "RightHand")) < 0.02);
    }
    assert_about(scene.crowd.playback_time(avatar).unwrap().unwrap().into(), 0.2, 1e-3);
    let stats = scene.crowd.stats();
    assert_eq!((stats.asleep, stats.visible, stats.pools.gvb_vertices, stats.pools.loops), (1, 1, 0, 1));

    let hit = scene.crowd.pick(DVec3::new(7.2, 1.0, 0.0), DVec3::NEG_Z).unwrap();
    assert_eq!((hit.avatar, hit.distance.round()), (avatar, 200.0));
    assert_eq!(scene.crowd.pick(DVec3::Y, DVec3::NEG_Z), None);
}

#[test]
fn a_sleeper_follows_the_clock_over_a_small_jump_and_over_decades() {
    let (mut scene, avatar) = sleeper();
    scene.crowd.set_playback(avatar, Some(Playback::emote(urn("dance")).with_speed(0.7))).unwrap();
    for time in [33.3, -7.1, 1.8e9 + 0.4] {
        scene.run(0.5);
        scene.crowd.set_time(time);
        assert_eq!(scene.step(DT).commands.is_empty(), time < 100.0);
        assert!(gap(&scene, placed(&scene, avatar).unwrap(), scene.joint(avatar, "RightHand")) < 0.02);
    }
}

#[test]
fn one_that_walks_up_is_drawn_in_every_frame_and_keeps_its_step() {
    let (mut scene, avatar) = sleeper();
    scene.crowd.set_transform(avatar, at(0.0, -75.0)).unwrap();
    scene.crowd.set_course(avatar, Some(Course::velocity(Vec3::Z * 1.5))).unwrap();
    scene.run(1.0);
    let mut foot = scene.joint(avatar, "LeftFoot");
    while let Some(far) = placed(&scene, avatar) {
        assert!(!scene.is_drawn(avatar) && gap(&scene, far, foot) < 0.05 && foot.z < -45.0);
        scene.step(DT);
        assert!(std::mem::replace(&mut foot, scene.joint(avatar, "LeftFoot")).distance(foot) < 0.1);
    }
    assert!(scene.is_drawn(avatar) && foot.z > -60.0, "{foot}");
}

#[test]
fn a_camera_that_cuts_to_a_sleeper_finds_its_meshes_in_that_frame() {
    let (mut scene, avatar) = sleeper();
    scene.crowd.begin(DT);
    scene.crowd.set_views(&[view_from(0.0, FAR + 4.0)]);
    scene.finish();
    assert!(scene.is_drawn(avatar) && placed(&scene, avatar).is_none());
}

#[test]
fn what_splats_cannot_show_brings_the_meshes_back() {
    type Change = fn(&mut Crowd, Avatar) -> Result<(), CrowdError>;
    let changes: [Change; 4] = [
        |crowd, avatar| crowd.set_highlight(avatar, Some(Highlight::outline(Color::new(1.0, 0.0, 0.0), 2.0))),
        |crowd, avatar| crowd.play_emote(avatar, EmoteIntent::new(urn("dance")).upper_body()),
        |crowd, avatar| crowd.set_pose_modifier(avatar, Some(PoseModifier::new(|_| {}))),
        |crowd, _| {
            crowd.set_settings(settings(|settings| settings.far_crowd = 4));
            Ok(())
        },
    ];
    for change in changes {
        let (mut scene, avatar) = sleeper();
        change(&mut scene.crowd, avatar).unwrap();
        scene.run(0.2);
        assert!(scene.is_drawn(avatar) && placed(&scene, avatar).is_none());
    }
}

#[test]
fn the_main_view_does_not_show_its_own_avatar_as_a_far_one() {
    let ((mut scene, avatar), mut visibility) = (sleeper(), Visibility::SHOWN);
    visibility.first_person = true;
    scene.crowd.set_visibility(avatar, visibility).unwrap();
    scene.run(0.2);
    assert!(!scene.is_drawn(avatar) && placed(&scene, avatar).is_none());
}

#[test]
fn a_sleeper_that_walks_through_a_hiding_area_is_hidden_there() {
    let (mut scene, avatar) = sleeper();
    scene.crowd.set_hiding_areas(vec![HidingArea::new(DVec3::new(6.01, 0.0, FAR), Vec3::splat(4.0))]);
    scene.crowd.set_course(avatar, Some(Course::velocity(Vec3::X * 3.0))).unwrap();
    for _ in 0..240 {
        scene.step(DT);
        let x = scene.crowd.transform(avatar).unwrap().position.x;
        assert_eq!(placed(&scene, avatar).unwrap().layers == 0, (4.01..8.01).contains(&x), "{x}");
    }
}

#[test]
fn a_parallel_join_wakes_only_those_that_it_moves() {
    use rayon::iter::ParallelIterator;

    let mut host = Host::new(|settings| settings.far_crowd = 0);
    for x in 0..4 {
        host.world.create_entity().with(wearing(&[])).with(at(x.into(), FAR)).build();
    }
    systems::settle(&host.world);
    (0..5).for_each(|_| host.step());
    (&mut host.world.write_storage::<Transform>())
        .par_join()
        .for_each(|it| it.position.y += f64::from(it.position.x > 2.5));
    host.step();
    let stats = host.avatars().stats();
    assert_eq!((stats.asleep, stats.far_placed), (3, 1));
}

/// The same things happen to two crowds, of which one has no far avatars.
#[test]
fn queries_and_events_are_those_of_a_crowd_with_none_and_the_backend_agrees() {
    let mut scenes = [scene(), Scene::new()];
    let (mut random, mut avatars, mut slept) = (ChaCha8Rng::seed_from_u64(18), Vec::new(), 0);
    for frame in 0..4000 {
        let place = at(random.random_range(-20.0..20.0), random.random_range(-160.0..-50.0));
        let (shape, emote) =
            (wearing(&[WEARABLES.choose(&mut random).unwrap()]), urn(EMOTES.choose(&mut random).unwrap()));
        let (action, number, share) = (random.random_range(0..120), random.random_range(0..12), random.random::<f32>());
        let corners = [0.0, 3.0, -2.0].map(|it| place.position + DVec3::new(it, 0.0, it * it));
        let mut spawned = None;
        for Scene { crowd, .. } in &mut scenes {
            let Some(&avatar) = avatars.get(number) else {
                spawned = Some(crowd.spawn(shape.clone(), place).unwrap());
                continue;
            };
            let outcome = match action {
                0 => crowd.dress(avatar, shape.clone()),
                1 => crowd.set_transform(avatar, place),
                2 => crowd.set_course(avatar, Some(Course::path(corners, 1.0 + share).looping())),
                3 => crowd.set_course(avatar, Some(Course::path(corners, 4.0))),
                4 | 5 => crowd.set_course(avatar, (share < 0.2).then(|| Course::velocity(Vec3::X))),
                6 => crowd
                    .set_motion(avatar, if share < 0.3 { Motion::new(Vec3::Z, share < 0.2) } else { Motion::STILL }),
                7 | 8 => crowd.play_emote(avatar, EmoteIntent::new(emote.clone())),
                9 => crowd.set_playback(
                    avatar,
                    (share < 0.6).then(|| Playback::emote(emote.clone()).with_speed(4.0 * share - 1.0)),
                ),
                10 => crowd.set_time_scale(avatar, (2.0 * share).round()),
                11 => crowd.set_visibility(avatar, if share < 0.2 { Visibility::HIDDEN } else { Visibility::SHOWN }),
                12 => crowd.stop_emote(avatar),
                13 if share < 0.2 => crowd.despawn(avatar),
                _ => Ok(()),
            };
            outcome.unwrap();
            match action {
                14 if share < 0.2 => crowd.set_time(crowd.time() + 50.0 * f64::from(share - 0.1)),
                15 if share < 0.1 => crowd.resend(),
                16 if share < 0.2 => crowd.reload(&emote),
                _ => {}
            }
        }
        avatars.extend(spawned);
        avatars.retain(|&avatar| scenes[0].crowd.contains(avatar));
        scenes.iter_mut().for_each(|scene| _ = scene.step(if frame % 97 == 0 { 0.0 } else { DT }));

        let [far, near] = &mut scenes;
        assert_eq!(far.crowd.drain_events(), near.crowd.drain_events(), "frame {frame}");
        slept += far.crowd.stats().asleep;
        for &avatar in avatars.iter().filter(|&&avatar| near.crowd.slot(avatar).is_ok()) {
            let [own, other] = [&far, &near].map(|scene| scene.crowd.transform(avatar).unwrap());
            assert_eq!(own, other, "frame {frame}");
            assert_eq!(far.crowd.playing(avatar), near.crowd.playing(avatar), "frame {frame}");
            match placed(far, avatar) {
                Some(placed) => assert!(position(far, placed).distance(own.position) < 0.01, "frame {frame}"),
                None => assert_eq!(far.is_drawn(avatar), near.is_drawn(avatar), "frame {frame}"),
            }
        }
    }
    assert!(slept > 10_000, "{slept}");
    let [far, _] = &mut scenes;
    avatars.into_iter().for_each(|avatar| far.crowd.despawn(avatar).unwrap());
    far.run(0.1);
    far.assert_empty();
}
