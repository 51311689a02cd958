//! NaN, infinity and absurd values from the host. The checker refuses any that reach a frame.

use throng_core::glam::{DVec3, Quat, Vec3};
use throng_core::specs::{Builder, WorldExt};
use throng_core::*;

use crate::kit::*;

fn bad_transforms() -> [Transform; 7] {
    let good = Transform::IDENTITY;
    [
        Transform::at(DVec3::NAN),
        at(f64::INFINITY, 0.0),
        at(0.0, 1e300),
        good.with_rotation(Quat::NAN),
        good.with_rotation(Quat::from_array([0.0; 4])),
        good.with_scale(f32::NAN),
        good.with_scale(-1.0),
    ]
}

#[test]
fn a_crowd_refuses_bad_values() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    let crowd = &mut scene.crowd;
    for bad in bad_transforms() {
        assert_eq!(crowd.spawn(wearing(&[]), bad), Err(CrowdError::InvalidTransform));
        assert_eq!(crowd.set_transform(avatar, bad), Err(CrowdError::InvalidTransform));
    }
    assert_eq!(crowd.set_motion(avatar, Motion::new(Vec3::NAN, true)), Err(CrowdError::InvalidMotion));
    let never = Playback::clip(raise(1.0)).at(f32::INFINITY);
    assert_eq!(crowd.set_playback(avatar, Some(never)), Err(CrowdError::InvalidPlayback));
}

#[test]
fn a_bad_component_is_reported_once_and_the_last_good_value_stays() {
    let mut host = Host::new(|_| {});
    let entity = host.world.create_entity().with(wearing(&[])).with(at(1.0, 0.0)).build();
    systems::settle(&host.world);
    host.stage().drain_events();
    host.world.write_storage().insert(entity, Motion::new(Vec3::INFINITY, true)).unwrap();
    host.world.write_storage().insert(entity, Playback::clip(raise(1.0)).with_speed(f32::NAN)).unwrap();
    for bad in bad_transforms() {
        host.world.write_storage().insert(entity, bad).unwrap();
        host.step();
        assert_eq!(host.stage().frame().views[0].instances[0].position.x, 1.0);
    }
    let errors = [CrowdError::InvalidPlayback, CrowdError::InvalidTransform, CrowdError::InvalidMotion];
    assert_eq!(
        host.stage().drain_events(),
        errors.map(|error| Event::InvalidInput { avatar: Some(entity.into()), error })
    );
}

#[test]
fn a_bad_time_step_is_reported_and_takes_no_time() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&["ponytail"]), at(0.0, 0.0));
    scene.crowd.set_playback(avatar, Some(Playback::clip(raise(1.0)).at(0.5))).unwrap();
    scene.settle();
    for dt in [f32::NAN, f32::INFINITY, -1.0] {
        scene.step(dt);
        assert_eq!(scene.crowd.playback_time(avatar), Ok(Some(0.5)));
        assert_eq!(
            scene.crowd.drain_events(),
            [Event::InvalidInput { avatar: None, error: CrowdError::InvalidTimeStep }]
        );
    }
}

#[test]
fn the_extremes_of_what_is_valid_make_sound_frames() {
    let mut scene = Scene::new();
    let long = Quat::from_array([1e30; 4]);
    let transforms = [at(0.0, 0.0).with_scale(0.0), at(0.0, -1e15).with_scale(1e9), at(0.0, 0.0).with_rotation(long)];
    let avatars = transforms.map(|transform| scene.add(wearing(&["ponytail"]), transform));
    scene.crowd.set_motions(avatars.map(|avatar| (avatar, Motion::new(Vec3::splat(1e9), false)))).unwrap();
    for dt in [DT, f32::MAX, f32::MAX, f32::MIN_POSITIVE, DT] {
        scene.crowd.play_emote(avatars[2], EmoteIntent::new(urn("dance")).upper_body()).unwrap();
        scene.step(dt);
        assert!(avatars.iter().all(|&avatar| scene.crowd.bounds(avatar).unwrap().max.is_finite()));
        assert!(scene.is_drawn(avatars[2]));
    }
}

#[test]
fn settings_that_are_not_numbers_hide_nobody() {
    let mut scene = Scene::with(|settings| {
        let Settings { max_error_pixels, dither_far, dither_near, emote_timeout, .. } = settings;
        [max_error_pixels, dither_far, dither_near, emote_timeout].into_iter().for_each(|value| *value = f32::NAN);
        (settings.camera_margin.metres, settings.camera_margin.radians) = (f32::NAN, -1.0);
        settings.gait_speeds = [f32::NAN; 3];
        (settings.gvb_vertices, settings.defragment_threshold, settings.longest_pose_interval) = (0, 0, 0);
    });
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    scene.run(0.1);
    assert!(scene.is_drawn(avatar));
}

#[test]
fn events_that_are_never_drained_do_not_pile_up() {
    let mut crowd = Scene::new().crowd;
    (0..20_000).for_each(|_| _ = crowd.update(f32::NAN));
    assert!((4_000..10_000).contains(&crowd.drain_events().len()));
}

#[test]
fn one_bad_entry_in_a_batch_does_not_stop_the_rest() {
    let mut scene = Scene::new();
    let [gone, spoilt, last] = [0.0; 3].map(|x| scene.add(wearing(&[]), at(x, 0.0)));
    scene.crowd.despawn(gone).unwrap();
    let moves = [(gone, at(1.0, 0.0)), (spoilt, at(f64::NAN, 0.0)), (last, at(1.0, 0.0))];
    assert_eq!(scene.crowd.set_transforms(moves), Err(CrowdError::StaleAvatar));
    let motions =
        [(spoilt, f32::NAN), (last, 1.5)].map(|(avatar, speed)| (avatar, Motion::new(glam::Vec3::Z * speed, true)));
    assert_eq!(scene.crowd.set_motions(motions), Err(CrowdError::InvalidMotion));
    scene.run(1.0);
    assert!(scene.joint(last, "LeftFoot").distance(glam::DVec3::new(1.1, 0.2, 0.1)) < 1e-4);
}
