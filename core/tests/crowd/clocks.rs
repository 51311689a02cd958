//! The shared clock: staying in step, pausing, slowing and seeking.

use throng_core::*;

use crate::kit::*;

/// A Unix time.
const SHOW: f64 = 1_800_000_000.0;

/// Its loop is two seconds long.
fn dance() -> EmoteIntent {
    EmoteIntent::new(urn("dance"))
}

fn scene_at(time: f64) -> (Scene, Avatar) {
    let mut scene = Scene::new();
    scene.crowd.set_time(time);
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    (scene, avatar)
}

#[test]
fn those_who_load_late_join_late_or_leave_the_view_stay_in_step() {
    let mut scene = Scene::with(|settings| settings.loader_threads = 2);
    scene.crowd.set_time(SHOW);
    let [first, absent] = [0.0, 500.0].map(|x| scene.add(wearing(&[]), at(x, 0.0)));
    scene.shop.stall("dance");
    scene.shop.stall("coat");
    let slow = scene.crowd.spawn(wearing(&["coat"]), at(1.0, 0.0)).unwrap();
    scene.crowd.play_emote(first, dance().starting_at(SHOW)).unwrap();
    scene.crowd.play_emote(absent, dance()).unwrap();
    scene.crowd.set_playback(slow, Some(Playback::emote(urn("dance")))).unwrap();
    scene.run(0.7);
    scene.shop.resume();
    scene.settle();
    scene.run(2.0);
    let [joiner, player] = [-1.0, 2.0].map(|x| scene.add(wearing(&[]), at(x, 0.0)));
    scene.crowd.play_emote(joiner, dance().starting_at(SHOW)).unwrap();
    scene.crowd.set_playback(player, Some(Playback::emote(urn("dance")).starting_at(SHOW))).unwrap();
    scene.crowd.set_transform(absent, at(0.5, 0.0)).unwrap();
    scene.run(0.5);
    for avatar in [first, absent, slow, joiner, player] {
        assert_about(scene.arm(avatar), 0.6, 1e-3);
    }
}

#[test]
fn after_ten_hours_they_are_in_step_to_a_millisecond() {
    // Two machines with other frame rates. The second corrects its clock with a server's, which jitters.
    for (dt, is_corrected) in [(1.0 / 0.7_f32, false), (1.0 / 1.3, true)] {
        let (mut scene, early) = scene_at(SHOW);
        let play = Playback::clip(raise(0.7)).looping(true).with_speed(0.9).starting_at(SHOW);
        scene.crowd.set_playback(early, Some(play.clone())).unwrap();
        for frame in 1..(36_000.0 / dt) as u32 {
            if is_corrected {
                scene.crowd.set_time(SHOW + f64::from(frame) * f64::from(dt) + f64::from(frame % 7) * 0.01);
            }
            scene.crowd.update(dt);
        }
        scene.crowd.resend();
        let late = scene.add(wearing(&[]), at(1.0, 0.0));
        scene.crowd.set_playback(late, Some(play)).unwrap();
        scene.run(0.5);
        assert_about(scene.crowd.time(), SHOW + 36_000.0, 2.0);
        let expected = (scene.crowd.time() - SHOW) * f64::from(0.9_f32) % f64::from(0.7_f32);
        for avatar in [early, late] {
            assert_about(scene.crowd.playback_time(avatar).unwrap().unwrap().into(), expected, 1e-4);
            assert_about(scene.arm(avatar) * 0.7, expected, 1e-3);
        }
    }
}

#[test]
fn what_starts_in_the_future_waits_for_its_time_however_far_that_is() {
    let (mut scene, avatar) = scene_at(SHOW);
    let other = scene.add(wearing(&[]), at(1.0, 0.0));
    scene.crowd.play_emote(avatar, dance().starting_at(SHOW + 100.0)).unwrap();
    scene.crowd.set_playback(other, Some(Playback::clip(raise(2.0)).starting_at(SHOW + 100.0))).unwrap();
    (0..99).for_each(|_| _ = scene.step(1.0));
    assert_eq!((scene.emote_changes(), scene.crowd.playback_time(other)), (vec![], Ok(None)));
    assert!(scene.crowd.is_complete(avatar) && scene.crowd.is_complete(other));
    scene.run(1.5);
    assert_eq!(scene.emote_changes(), [EmoteChange::Started]);
    [avatar, other].into_iter().for_each(|avatar| assert_about(scene.arm(avatar), 0.25, 1e-3));
}

#[test]
fn a_one_shot_is_seen_whole_unless_it_has_a_time_and_is_dropped_if_that_is_over() {
    let (mut scene, avatar) = scene_at(SHOW);
    for (start, changes, arm) in [(-5.0, EmoteChange::TimedOut, 0.0), (-0.3, EmoteChange::Started, 0.5)] {
        let wave = EmoteIntent::new(urn("wave")).starting_at(scene.crowd.time() + start);
        scene.crowd.play_emote(avatar, wave).unwrap();
        scene.run(0.2);
        assert_eq!(scene.emote_changes(), [changes]);
        assert_about(scene.arm(avatar), arm, 1e-2);
    }
    let mut scene = Scene::with(|settings| settings.loader_threads = 1);
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    scene.shop.stall("wave");
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("wave"))).unwrap();
    scene.run(3.0);
    scene.shop.resume();
    scene.settle();
    scene.run(0.2);
    assert_about(scene.arm(avatar), 0.2, 1e-2);
}

#[test]
fn a_host_reads_pauses_slows_and_seeks_one_avatar() {
    let (mut scene, avatar) = scene_at(0.0);
    let other = scene.add(wearing(&[]), at(1.0, 0.0));
    [avatar, other].into_iter().for_each(|it| scene.crowd.play_emote(it, dance()).unwrap());
    for (scale, own, others) in [(1.0, 0.4, 0.4), (0.0, 0.4, 0.8), (0.5, 0.6, 1.2)] {
        scene.crowd.set_time_scale(avatar, scale).unwrap();
        scene.run(0.4);
        for (avatar, seconds) in [(avatar, own), (other, others)] {
            let [gait, emote] = &scene.crowd.playing(avatar).unwrap()[..] else { panic!("it has other clips") };
            assert_eq!((gait.role, &gait.clip, gait.weight), (ClipRole::Locomotion, &Gait::Idle.clip(), 0.0));
            assert_eq!((emote.role, &emote.clip, emote.duration), (ClipRole::Emote, &urn("dance"), 2.0));
            assert_about(emote.time.into(), seconds, 1e-4);
            assert_about(scene.arm(avatar), seconds / 2.0, 1e-3);
        }
    }
    scene.crowd.play_emote(avatar, EmoteIntent::seek(1.5)).unwrap();
    assert_eq!(scene.step(0.0).skin_jobs.len(), 1);
    assert_about(scene.arm(avatar), 0.75, 1e-3);
}

#[test]
fn setting_the_clock_seeks_everybody_even_in_a_pause() {
    let (mut scene, avatar) = scene_at(10.0);
    scene.crowd.play_emote(avatar, dance()).unwrap();
    scene.run(0.5);
    for (time, dt, arm) in [(11.5, 0.0, 0.75), (11.4, 0.0, 0.7), (4.2, DT, 0.1), (SHOW + 1.0, DT, 0.5)] {
        scene.crowd.set_time(time);
        assert_eq!(scene.step(dt).skin_jobs.len(), 1);
        assert_eq!(scene.crowd.time(), time);
        assert_about(scene.arm(avatar), arm, 1e-3);
    }
}

#[test]
fn invalid_times_are_refused() {
    let (mut scene, avatar) = scene_at(3.0);
    let crowd = &mut scene.crowd;
    crowd.set_time(f64::NAN);
    assert_eq!(crowd.drain_events(), [Event::InvalidInput { avatar: None, error: CrowdError::InvalidTime }]);
    assert_eq!(crowd.time(), 3.0);
    assert_eq!(crowd.set_time_scale(avatar, -1.0), Err(CrowdError::InvalidTime));
    assert_eq!(crowd.play_emote(avatar, dance().starting_at(f64::INFINITY)), Err(CrowdError::InvalidTime));
    assert_eq!(crowd.play_emote(avatar, EmoteIntent::seek(f32::NAN)), Err(CrowdError::InvalidTime));
    let late = Playback::emote(urn("dance")).starting_at(1e13);
    assert_eq!(crowd.set_playback(avatar, Some(late)), Err(CrowdError::InvalidPlayback));
}
