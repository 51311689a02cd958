//! The life of an emote.

use throng_core::EmoteChange::*;
use throng_core::glam::{DVec3, Vec3};
use throng_core::*;

use crate::kit::*;

const WALKING: Motion = Motion::new(Vec3::new(0.0, 0.0, 1.5), true);

fn stage() -> (Scene, Avatar) {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    (scene, avatar)
}

fn play(scene: &mut Scene, avatar: Avatar, emote: &str) {
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn(emote))).unwrap();
    scene.settle();
}

#[track_caller]
fn assert_changes(scene: &mut Scene, expected: &[(&str, EmoteChange)]) {
    let changes = scene.crowd.drain_events().into_iter().filter_map(|event| match event {
        Event::Emote { emote, change, .. } => Some((emote, change)),
        _ => None,
    });
    let expected: Vec<_> = expected.iter().map(|&(name, change)| (urn(name), change)).collect();
    assert_eq!(changes.collect::<Vec<_>>(), expected);
}

#[test]
fn an_emote_fades_in_plays_and_finishes_with_its_sound_and_prop() {
    let (mut scene, avatar) = stage();
    let bare = scene.crowd.stats().pools;
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("juggle"))).unwrap();
    scene.crowd.settle();
    let change = |change| Event::Emote { avatar, emote: urn("juggle"), change };
    let sound = Event::SoundStarted { avatar, sound: SOUND.into(), looping: false };
    assert_eq!(scene.crowd.drain_events(), [change(Started), sound]);
    scene.step(0.05);
    assert!((scene.joint(avatar, "LeftFoot").z + 0.25).abs() < 1e-3, "half way through the fade");

    scene.step(0.45);
    let vertices = scene.checker.vertices(scene.crowd.slot(avatar).unwrap());
    assert!(vertices.last().unwrap().distance(Vec3::new(0.0, 1.0, 2.5)) < 0.101, "the prop is in the GVB, in flight");

    scene.run(0.6);
    assert_eq!(scene.crowd.drain_events(), [Event::SoundStopped(avatar), change(Finished)]);
    assert_eq!(scene.crowd.stats().pools, bare);
}

#[test]
fn every_channel_is_back_however_an_emote_ends() {
    type Ending = fn(&mut Scene, Avatar);
    let endings: [Ending; 4] = [
        |_, _| {},
        |scene, _| _ = scene.step(100.0),
        |scene, avatar| scene.crowd.stop_emote(avatar).unwrap(),
        |scene, avatar| scene.crowd.set_visibility(avatar, Visibility::BANNED).unwrap(),
    ];
    for (emote, end) in ["leap", "wave", "statue"].into_iter().flat_map(|emote| endings.map(|end| (emote, end))) {
        let (mut scene, avatar) = stage();
        let pose = |scene: &Scene| ["Hips", "RightHand", "LeftFoot"].map(|joint| scene.joint(avatar, joint));
        let before = pose(&scene);
        play(&mut scene, avatar, emote);
        scene.step(0.0625);
        assert_ne!(pose(&scene), before, "{emote} shows");
        end(&mut scene, avatar);
        // Whole seconds bring the idle clip back to the same phase.
        (1..32).for_each(|_| _ = scene.step(0.0625));
        assert!(pose(&scene).iter().zip(before).all(|(now, then)| now.distance(then) < 1e-4), "after {emote}");
        assert_eq!(scene.crowd.stats().pools.emote_players, 0);
    }
}

#[test]
fn an_intent_waits_for_its_asset_and_the_newest_wins() {
    let mut scene = Scene::with(|settings| settings.loader_threads = 2);
    scene.shop.stall("wave");
    scene.shop.stall("dance");
    let avatar = scene.crowd.spawn(wearing(&[]), at(0.0, 0.0)).unwrap();
    for emote in ["wave", "dance"] {
        scene.crowd.play_emote(avatar, EmoteIntent::new(urn(emote))).unwrap();
        scene.wait_for(|scene| scene.shop.loads(emote) == 1);
        scene.run(0.1);
    }
    assert_changes(&mut scene, &[("wave", Cancelled)]);
    scene.shop.resume();
    scene.settle();
    assert_changes(&mut scene, &[("dance", Started)]);
}

#[test]
fn an_intent_ends_on_failure_or_timeout() {
    let mut scene = Scene::with(|settings| (settings.loader_threads, settings.emote_timeout) = (1, 2.0));
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    for emote in ["nothing", "cap"] {
        play(&mut scene, avatar, emote);
        assert_changes(&mut scene, &[(emote, Failed)]);
    }
    scene.shop.stall("wave");
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("wave"))).unwrap();
    scene.run(1.9);
    assert_changes(&mut scene, &[]);
    scene.run(0.2);
    scene.shop.resume();
    scene.settle();
    assert_changes(&mut scene, &[("wave", TimedOut)]);
}

#[test]
fn a_loop_goes_on_until_it_is_replaced() {
    let (mut scene, avatar) = stage();
    play(&mut scene, avatar, "dance");
    scene.run(5.0);
    play(&mut scene, avatar, "dance");
    assert_changes(&mut scene, &[("dance", Started), ("dance", Continued)]);
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("wave"))).unwrap();
    scene.crowd.settle();
    for _ in 0..12 {
        scene.step(DT);
        assert!((scene.joint(avatar, "LeftFoot").z + 0.5).abs() < 1e-4, "idling does not show through the cross-fade");
    }
    play(&mut scene, avatar, "wave");
    assert_changes(&mut scene, &[("dance", Interrupted), ("wave", Started), ("wave", Interrupted), ("wave", Started)]);
}

#[test]
fn movement_ends_a_full_body_emote_and_holds_back_the_next() {
    let (mut scene, avatar) = stage();
    play(&mut scene, avatar, "dance");
    scene.crowd.set_motion(avatar, WALKING).unwrap();
    scene.step(DT);
    play(&mut scene, avatar, "wave");
    scene.run(1.0);
    assert_changes(&mut scene, &[("dance", Started), ("dance", Interrupted)]);
    scene.crowd.set_motion(avatar, Motion::STILL).unwrap();
    scene.run(0.5);
    assert_changes(&mut scene, &[("wave", Started)]);
}

#[test]
fn an_upper_body_emote_plays_over_a_walk() {
    let (mut scene, avatar) = stage();
    scene.crowd.set_motion(avatar, WALKING).unwrap();
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("dance")).upper_body()).unwrap();
    scene.settle();
    scene.run(1.0);
    assert!((scene.joint(avatar, "LeftFoot").z - 0.1).abs() < 1e-4);
    assert!((scene.joint(avatar, "RightHand").y - 1.4 - 0.5 * 0.5_f64.sqrt()).abs() < 1e-3);
    assert_changes(&mut scene, &[("dance", Started)]);
}

#[test]
fn a_slot_names_an_emote_of_the_profile() {
    let mut scene = Scene::new();
    let mut profile = Profile::new("0x1", wearing(&[]));
    profile.emotes[3] = Some(urn("wave"));
    let avatar = scene.add(profile, at(0.0, 0.0));
    scene.crowd.play_emote(avatar, EmoteIntent::slot(99)).unwrap();
    scene.settle();
    let refusal = Event::InvalidInput { avatar: Some(avatar), error: CrowdError::EmptyEmoteSlot(99) };
    assert_eq!(scene.crowd.drain_events(), [refusal]);
    scene.crowd.play_emote(avatar, EmoteIntent::slot(3)).unwrap();
    scene.settle();
    assert_changes(&mut scene, &[("wave", Started)]);
}

#[test]
fn a_characters_trigger_starts_restarts_and_stops_an_emote() {
    let (mut scene, avatar) = stage();
    let still = PbAvatarShape::new("npc", wearing(&[]));
    let waving = |timestamp| still.clone().with_expression(urn("wave"), timestamp);
    let steps: [(_, &[_]); 4] = [
        (waving(1), &[("wave", Started)]),
        (waving(1), &[]),
        (waving(2), &[("wave", Interrupted), ("wave", Started)]),
        (still.clone(), &[("wave", Interrupted)]),
    ];
    for (character, expected) in steps {
        scene.crowd.dress(avatar, character).unwrap();
        scene.settle();
        assert_changes(&mut scene, expected);
    }
}

#[test]
fn an_emote_outlasts_a_change_of_clothes_but_not_of_body() {
    let (mut scene, avatar) = stage();
    play(&mut scene, avatar, "juggle");
    scene.crowd.dress(avatar, wearing(&["ponytail"])).unwrap();
    scene.settle();
    scene.step(0.5);
    assert!((scene.crowd.bounds(avatar).unwrap().max.z - 2.6).abs() < 1e-3, "the prop's joints follow the springs'");
    scene.crowd.dress(avatar, AvatarShape::new(BodyShape::Female)).unwrap();
    scene.settle();
    assert!(!scene.wears(avatar, "juggle"));
    assert_changes(&mut scene, &[("juggle", Started), ("juggle", Interrupted)]);
}

#[test]
fn an_unseen_avatars_emote_runs_its_course() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 50.0));
    play(&mut scene, avatar, "wave");
    (0..70).for_each(|_| assert_eq!(scene.step(DT).joints, []));
    assert_changes(&mut scene, &[("wave", Started), ("wave", Finished)]);
}

#[test]
fn a_blocked_avatar_plays_nothing() {
    let (mut scene, avatar) = stage();
    play(&mut scene, avatar, "dance");
    scene.crowd.set_visibility(avatar, Visibility::BLOCKED).unwrap();
    play(&mut scene, avatar, "wave");
    assert_changes(&mut scene, &[("dance", Started), ("dance", Interrupted), ("wave", Cancelled)]);
}

#[test]
fn an_intent_that_never_starts_still_ends_in_an_event() {
    type Ending = fn(&mut Crowd, Avatar) -> Result<(), CrowdError>;
    let endings: [Ending; 4] = [
        |crowd, avatar| crowd.stop_emote(avatar),
        |crowd, avatar| crowd.play_emote(avatar, EmoteIntent::new(urn("dance"))),
        |crowd, avatar| crowd.set_visibility(avatar, Visibility::BANNED),
        |crowd, avatar| crowd.despawn(avatar),
    ];
    for (end, frames_between) in endings.into_iter().flat_map(|end| [(end, 0), (end, 3)]) {
        let (mut scene, avatar) = stage();
        scene.crowd.set_motion(avatar, WALKING).unwrap();
        scene.crowd.play_emote(avatar, EmoteIntent::new(urn("wave"))).unwrap();
        (0..frames_between).for_each(|_| _ = scene.step(DT));
        end(&mut scene.crowd, avatar).unwrap();
        scene.step(DT);
        assert_changes(&mut scene, &[("wave", Cancelled)]);
    }
}

#[test]
fn playback_plays_seeks_loops_and_holds_its_last_pose() {
    let (mut scene, avatar) = stage();
    let clip = || Playback::clip(raise(2.0));
    let cases = [
        (clip(), 100.0, 2.0),
        (clip().at(0.5).with_speed(0.0), 1.0, 0.5),
        (clip().looping(true), 5.0, 1.0),
        (clip().at(2.0).with_speed(-1.0), 0.5, 1.5),
        (Playback::emote(urn("dance")).at(1.5), 1.0, 0.5),
    ];
    for (playback, dt, time) in cases {
        scene.crowd.set_playback(avatar, Some(playback)).unwrap();
        scene.settle();
        scene.step(dt);
        assert_eq!(scene.crowd.playback_time(avatar), Ok(Some(time)));
        let (up, out) = (f64::from(time) * std::f64::consts::FRAC_PI_4).sin_cos();
        assert!(scene.joint(avatar, "RightHand").distance(DVec3::new(-0.2 - out / 2.0, 1.4 + up / 2.0, 0.0)) < 1e-3);
    }
    scene.crowd.dress(avatar, AvatarShape::new(BodyShape::Female)).unwrap();
    scene.settle();
    assert_eq!(scene.crowd.playback_time(avatar), Ok(Some(0.5)), "a new body goes on from the same time");
    scene.crowd.set_playback(avatar, None).unwrap();
    scene.step(0.0);
    assert_eq!(scene.crowd.playback_time(avatar), Ok(None));
    assert_eq!(scene.crowd.drain_events(), [Event::Ready(avatar)], "playback has no events or sound");
}
