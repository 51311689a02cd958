//! Saving, restoring and replaying, and what an avatar's motion may depend on.

use std::sync::Arc;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use throng_core::glam::{DVec3, Vec3};
use throng_core::*;

use crate::kit::*;

const CAST: usize = 10;

/// Does the same things to the same places in a cast for the same frame. Those who leave are replaced.
fn direct(crowd: &mut Crowd, cast: &mut [Avatar], frame: u64, depth: f64) {
    let mut random = ChaCha8Rng::seed_from_u64(frame);
    let place = at(random.random_range(-2.0..2.0), depth - random.random_range(0.0..3.0));
    let shape = wearing(&[WEARABLES.choose(&mut random).unwrap(), "ponytail"]);
    let (emote, share) = (urn(EMOTES.choose(&mut random).unwrap()), random.random::<f32>());
    let (member, soon) = (&mut cast[random.random_range(0..CAST)], crowd.time() + f64::from(share) - 0.3);
    let (avatar, playback) = (*member, Playback::emote(emote.clone()).with_speed(3.0 * share - 1.0));
    let corners = [0.0, 1.0, -0.7].map(|it| place.position + DVec3::new(it, 0.0, it * it));
    let outcome = match random.random_range(0..40) {
        0 => crowd.dress(avatar, shape),
        1 => crowd.set_transform(avatar, place),
        2 => crowd.set_course(avatar, Some(Course::path(corners, 1.0 + share).looping())),
        3..=5 => crowd.set_course(avatar, (share < 0.1).then(|| Course::velocity(Vec3::X))),
        6 | 7 => crowd.set_motion(
            avatar,
            if share < 0.4 { Motion::new(Vec3::Z * 9.0 * share, share < 0.3) } else { Motion::STILL },
        ),
        8 | 9 => crowd.play_emote(avatar, EmoteIntent::new(emote)),
        10 => crowd.play_emote(avatar, EmoteIntent::new(emote).upper_body().starting_at(soon)),
        11 | 12 => crowd.set_playback(avatar, (share < 0.6).then_some(playback)),
        13 => crowd.set_playback(avatar, Some(Playback::clip(crawl()).looping(true).starting_at(soon))),
        14 | 15 => crowd.set_layers(avatar, (share < 0.4).then(|| AnimationLayer::new(playback).with_weight(0.5))),
        16 => crowd.set_layer_weights(0, [(avatar, share)]).or(Ok(())),
        17 => crowd.set_time_scale(avatar, 0.5 * (3.0 * share).round()),
        18 => crowd.stop_emote(avatar),
        19 => crowd.set_root_motion(avatar, (share < 0.5).then_some(RootMotion::Applied)),
        20 => crowd.set_ik(avatar, (share < 0.4).then(|| Ik::new().looking_at(place.position))),
        21 => crowd.set_cues(avatar, (share < 0.4).then(|| Cues::new().with_marker(emote, 0.5, "beat"))),
        22 => crowd.set_attachments(avatar, (share < 0.5).then(|| Attachment::item(urn("cap"), Bone::RightHand))),
        23 => crowd.dress(avatar, PbAvatarShape::new("npc", shape).with_expression(emote, frame as i64)),
        24 if share < 0.3 => crowd.despawn(avatar).and_then(|()| crowd.spawn(shape, place)).map(|new| *member = new),
        25 if share < 0.3 => crowd.set_seed(avatar, frame),
        26 if share < 0.2 => {
            crowd.set_time(1.8e9 * f64::from(u8::from(share < 0.1)) + soon % 100.0);
            Ok(())
        }
        _ => Ok(()),
    };
    outcome.unwrap();
}

struct Play {
    scene: Scene,
    cast: Vec<Avatar>,
    depth: f64,
}

/// What a host can tell of each of the cast after a frame.
type Sight = Vec<(Result<Vec<PosedJoint>, CrowdError>, Result<Vec<Playing>, CrowdError>, Vec<String>)>;

impl Play {
    /// Everything is pinned, since how long a load takes is no part of any state.
    fn new(depth: f64, change: impl FnOnce(&mut Settings)) -> Self {
        let mut scene = Scene::with(|settings| {
            (settings.spring_avatars, settings.gvb_vertices) = (CAST, 40_000);
            change(settings);
        });
        scene.crowd.pin(CATALOG.iter().map(|(item, _)| item.urn.clone()));
        let cast: Vec<_> =
            (0..CAST).map(|x| scene.add(wearing(&["ponytail"]), at(0.3 * x as f64 - 1.5, depth))).collect();
        for playback in [Some(Playback::clip(crawl())), None] {
            scene.crowd.set_playback(cast[0], playback).unwrap();
            scene.settle();
        }
        Self { scene, cast, depth }
    }

    fn direct(&mut self, frame: u64) {
        direct(&mut self.scene.crowd, &mut self.cast, frame, self.depth);
    }

    fn step(&mut self, frame: u64) -> Sight {
        self.scene.step([DT, 0.011, DT, 0.0, 0.03, DT, DT][frame as usize % 7]);
        let (events, crowd) = (self.scene.crowd.drain_events(), &self.scene.crowd);
        let of = |&avatar: &Avatar| {
            let own =
                events.iter().map(|event| format!("{event:?}")).filter(|text| text.contains(&format!("{avatar:?}")));
            (
                crowd.skeleton(avatar),
                crowd.playing(avatar),
                own.map(|it| it.replace(&format!("{avatar:?}"), "")).collect(),
            )
        };
        self.cast.iter().map(of).collect()
    }

    fn run(&mut self, frames: std::ops::Range<u64>) -> Vec<Sight> {
        let run = |frame| {
            self.direct(frame);
            self.step(frame)
        };
        frames.map(run).collect()
    }

    /// The state, and where in it each of the cast is.
    fn save(&mut self) -> (CrowdState, Vec<usize>) {
        let (state, listed) = (self.scene.crowd.save(), self.scene.crowd.avatars());
        (state, self.cast.iter().map(|member| listed.iter().position(|it| it == member).unwrap()).collect())
    }

    fn restore(&mut self, (state, places): &(CrowdState, Vec<usize>)) {
        let avatars = self.scene.crowd.restore(state).unwrap();
        self.cast = places.iter().map(|&place| avatars[place]).collect();
        self.scene.crowd.drain_events();
        assert_eq!(self.scene.crowd.avatars().len(), CAST);
    }

    fn vertices(&self) -> Vec<Vec<Vec3>> {
        let drawn = self.cast.iter().filter(|&&avatar| self.scene.is_drawn(avatar));
        drawn.map(|&avatar| self.scene.checker.vertices(self.scene.crowd.slot(avatar).unwrap())).collect()
    }
}

#[track_caller]
fn assert_same(replay: &[Sight], original: &[Sight], start: u64) {
    for (frame, (replay, original)) in (start..).zip(replay.iter().zip(original)) {
        for (member, (replay, original)) in replay.iter().zip(original).enumerate() {
            assert_eq!(replay, original, "member {member} in frame {frame}, from frame {start}");
        }
    }
}

fn pool(threads: usize) -> impl FnOnce(&mut Settings) {
    move |settings| {
        settings.thread_pool = Some(Arc::new(rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()))
    }
}

#[test]
fn a_rewound_crowd_and_another_on_more_threads_replay_to_the_same_bits() {
    for depth in [0.0, -150.0] {
        let far = move |settings: &mut Settings| settings.far_crowd = 0;
        let (mut play, mut other) =
            (Play::new(depth, |it| (far(it), pool(1)(it)).0), Play::new(depth, |it| (far(it), pool(3)(it)).0));
        other.run(9000..9200);
        for start in (0..1500).step_by(50) {
            let saved = play.save();
            play.scene.crowd.drain_events();
            let original = play.run(start..start + 50);
            for play in [&mut play, &mut other] {
                play.restore(&saved);
                assert_same(&play.run(start..start + 50), &original, start);
            }
        }
    }
}

#[test]
fn inputs_that_no_frame_has_seen_are_saved_and_later_ones_are_undone() {
    let mut play = Play::new(0.0, |_| {});
    for frame in 0..400 {
        play.direct(frame);
        let saved = play.save();
        play.scene.crowd.drain_events();
        let original = [play.step(frame)];
        play.direct(frame + 5000);
        play.restore(&saved);
        let mut replay = [play.step(frame)];
        replay[0].iter_mut().zip(&original[0]).for_each(|(replay, original)| replay.2.clone_from(&original.2));
        assert_same(&replay, &original, frame);
    }
}

#[test]
fn saving_changes_nothing() {
    let [mut saved, mut left_alone] = [(); 2].map(|()| Play::new(-60.0, |settings| settings.far_crowd = 0));
    for frame in 0..600 {
        saved.scene.crowd.save();
        assert_same(&saved.run(frame..frame + 1), &left_alone.run(frame..frame + 1), frame);
        assert_eq!(saved.vertices(), left_alone.vertices());
    }
}

#[test]
fn a_host_that_sets_the_time_and_then_saves_in_every_frame_loses_nothing() {
    let [mut saved, mut left_alone] = [(); 2].map(|()| Play::new(0.0, |_| {}));
    let mut markers = 0;
    for frame in 0..600 {
        for play in [&mut saved, &mut left_alone] {
            play.direct(frame);
            play.scene.crowd.set_time(frame as f64 / 59.0);
        }
        let state = saved.save();
        assert_eq!(state.0.time(), frame as f64 / 59.0);
        if frame % 5 == 0 {
            saved.scene.crowd.restore(&state.0).unwrap();
        }
        let [own, other] = [&mut saved, &mut left_alone].map(|play| [play.step(0)]);
        assert_same(&own, &other, frame);
        markers += own[0].iter().flat_map(|member| &member.2).filter(|event| event.contains("beat")).count();
    }
    assert!(markers > 0);
}

#[test]
fn a_crowd_of_several_chunks_replays_with_the_same_levels_and_joints_on_other_threads() {
    let mut scene = Scene::with(|it| (it.far_crowd, it.coarsenings_per_frame, it.pose_rate) = (0, 8, false));
    let place = |index: usize| at((index % 11) as f64 - 5.0, -((index * 37 % 1100) as f64) / 8.0);
    let avatars: Vec<_> = (0..1100).map(|it| scene.crowd.spawn(wearing(&["cap"]), place(it)).unwrap()).collect();
    scene.settle();
    let fly = |scene: &mut Scene, from: f64, speed: f64| {
        let frame = |frame: u32| {
            scene.crowd.set_views(&[view_from(0.0, from + speed * f64::from(frame))]);
            scene.step(DT);
            let levels: Vec<_> = avatars.iter().map(|&avatar| scene.crowd.level(avatar).unwrap()).collect();
            (levels, scene.frame.joints.clone())
        };
        (0..12).map(frame).collect::<Vec<_>>()
    };
    fly(&mut scene, 15.0, -1.0);
    let state = scene.crowd.save();
    let original = fly(&mut scene, 4.0, 0.9);
    let far = |levels: &[Option<u8>]| levels.iter().filter(|&&level| level == Some(FAR_LEVEL)).count();
    assert!(far(&original[0].0) > 0 && original[11].0 != original[0].0);
    for threads in [1, 3] {
        fly(&mut scene, -30.0, -1.0);
        let mut settings = scene.crowd.settings().clone();
        pool(threads)(&mut settings);
        scene.crowd.set_settings(settings);
        scene.crowd.restore(&state).unwrap();
        for (frame, (replay, original)) in fly(&mut scene, 4.0, 0.9).iter().zip(&original).enumerate() {
            assert!(replay.0 == original.0, "levels in frame {frame}");
            assert!(frame == 0 || replay.1 == original.1, "joints in frame {frame}");
        }
    }
}

#[test]
fn one_who_joins_in_a_replay_is_posed_in_the_same_frames() {
    let mut scene = Scene::new();
    scene.add(wearing(&[]), at(0.0, -40.0));
    let state = scene.crowd.save();
    let plays = [(); 4].map(|()| {
        scene.crowd.restore(&state).unwrap();
        scene.add(wearing(&[]), at(1.0, -40.0));
        (0..20).map(|_| scene.step(DT).skin_jobs.len()).collect::<Vec<_>>()
    });
    assert!(plays[0].contains(&0) && plays.iter().all(|play| *play == plays[0]), "{plays:?}");
}

#[test]
fn vertices_replay_at_once_if_all_are_posed_and_else_once_each_has_been() {
    for (pose_rate, frames) in [(false, 1), (true, 9)] {
        let mut play = Play::new(-30.0, |settings| settings.pose_rate = pose_rate);
        for start in (0..600).step_by(60) {
            play.run(start..start + 60);
            let saved = play.save();
            let run = |play: &mut Play| {
                (0..frames).for_each(|_| _ = play.scene.step(DT));
                play.vertices()
            };
            let original = run(&mut play);
            play.run(7000..7040);
            play.restore(&saved);
            assert!(!original.is_empty() && run(&mut play) == original, "from frame {start}");
        }
    }
}

#[test]
fn one_avatar_goes_on_from_its_state_in_another_crowd_at_another_time() {
    let [mut home, mut away] = [(); 2].map(|()| Scene::new());
    let (walker, guest) = (home.add(wearing(&["ponytail"]), at(0.0, 0.0)), away.add(wearing(&["cap"]), at(1.0, 0.0)));
    away.crowd.preload(["dance", "wave"].map(urn));
    away.run(3.0);
    home.crowd.set_course(walker, Some(Course::velocity(Vec3::X * 0.5))).unwrap();
    home.crowd.play_emote(walker, EmoteIntent::new(urn("dance")).upper_body()).unwrap();
    let layer = AnimationLayer::new(Playback::emote(urn("wave")).starting_at(0.75));
    home.crowd.set_layers(walker, [layer]).unwrap();
    home.settle();
    home.run(0.5);

    let state = home.crowd.save_avatar(walker).unwrap();
    away.crowd.drain_events();
    away.crowd.restore_avatar(guest, &state).unwrap();
    assert!(away.wears(guest, "ponytail") && !away.wears(guest, "cap"));
    assert!(away.crowd.drain_events().iter().any(|event| matches!(event, Event::SoundStarted { looping: true, .. })));
    for _ in 0..60 {
        assert_eq!(away.crowd.skeleton(guest), home.crowd.skeleton(walker));
        assert_eq!(away.crowd.bounds(guest), home.crowd.bounds(walker), "its springs");
        [&mut home, &mut away].into_iter().for_each(|scene| _ = scene.step(DT));
    }
    home.crowd.despawn(walker).unwrap();
    assert_eq!(home.crowd.restore_avatar(walker, &state), Err(CrowdError::StaleAvatar));
    assert_eq!(home.crowd.save_avatar(walker), Err(CrowdError::StaleAvatar));
}

#[test]
fn those_who_stay_keep_their_handles_and_one_who_comes_back_keeps_its_new_one() {
    let mut scene = Scene::new();
    let [stays, leaves] = [0.0, 1.0].map(|x| scene.add(wearing(&["cap"]), at(x, 0.0)));
    let state = scene.crowd.save();
    scene.crowd.despawn(leaves).unwrap();
    scene.step(DT);
    let comes = scene.add(wearing(&[]), at(2.0, 0.0));
    let avatars = scene.crowd.restore(&state).unwrap();
    scene.step(DT);
    assert!(avatars[0] == stays && scene.wears(avatars[1], "cap") && scene.is_drawn(avatars[1]));
    assert!(!scene.crowd.contains(comes) && !scene.crowd.contains(leaves));
    assert_eq!(scene.crowd.restore(&state).unwrap(), avatars);
    scene.crowd.restore(&Scene::new().crowd.save()).unwrap();
    scene.run(0.1);
    scene.assert_empty();
}

#[test]
fn motion_depends_on_neither_other_avatars_nor_the_time_that_loading_takes() {
    let walk = |others: usize, settles: bool, x: f64, seed: Option<u64>| {
        let mut scene = Scene::with(|settings| settings.instantiations_per_frame = 1);
        (0..others).for_each(|_| _ = scene.crowd.spawn(wearing(&[]), at(0.0, 2.0)));
        scene.run(0.05 * others as f32);
        let avatar = scene.crowd.spawn(wearing(&["cap"]), at(x, 0.0)).unwrap();
        scene.crowd.set_motion(avatar, Motion::new(Vec3::Z, true)).unwrap();
        seed.into_iter().for_each(|seed| scene.crowd.set_seed(avatar, seed).unwrap());
        if settles {
            scene.crowd.settle();
        }
        scene.run(1.0);
        scene.crowd.playing(avatar).unwrap()
    };
    let alone = walk(0, true, 0.0, None);
    assert_eq!([walk(3, true, 0.0, None), walk(7, false, 0.0, None)], [alone.clone(), alone.clone()]);
    assert_ne!(walk(0, true, 1.0, None), alone);
    assert_eq!(walk(0, true, 0.0, Some(5)), walk(2, false, 1.0, Some(5)));
    assert_ne!(walk(0, true, 0.0, Some(5)), walk(0, true, 0.0, Some(6)));
}

#[cfg(feature = "serde")]
mod stored {
    use serde_json::Value;

    use super::*;

    fn read(text: &str) -> CrowdState {
        let mut state: CrowdState = serde_json::from_str(text).unwrap();
        state.provide(&[raise(1.0), crawl()], &[]);
        state
    }

    #[test]
    fn state_goes_through_json_unchanged() {
        let [mut play, mut other] = [(); 2].map(|()| Play::new(0.0, |_| {}));
        for start in (0..900).step_by(60) {
            let (state, places) = play.save();
            play.scene.crowd.drain_events();
            let stored = (read(&serde_json::to_string(&state).unwrap()), places);
            assert_eq!(stored.0, state);
            other.restore(&stored);
            assert_same(&other.run(start..start + 60), &play.run(start..start + 60), start);
        }
    }

    /// The file holds the state of such a play after 400 frames, and the right hands a second later.
    #[test]
    fn state_of_version_1_is_restored() {
        let (state, hands): (Value, Vec<DVec3>) = serde_json::from_str(include_str!("state-v1.json")).unwrap();
        let mut scene = Play::new(0.0, |_| {}).scene;
        let avatars = scene.crowd.restore(&read(&state.to_string())).unwrap();
        scene.run(1.0);
        assert_eq!(avatars.len(), hands.len());
        for (avatar, hand) in avatars.into_iter().zip(hands) {
            assert_about(scene.joint(avatar, "RightHand").distance(hand), 0.0, 1e-4);
        }
    }

    #[test]
    fn a_later_version_and_a_clip_that_is_not_provided_are_named() {
        let mut scene = Scene::new();
        let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
        let hat = Arc::new(hat(0.2, 1));
        scene.crowd.set_playback(avatar, Some(Playback::clip(raise(2.0)))).unwrap();
        scene.crowd.set_attachments(avatar, [Attachment::model(hat.clone(), Bone::Head)]).unwrap();
        let text = serde_json::to_string(&scene.crowd.save()).unwrap();
        let error =
            serde_json::from_str::<CrowdState>(&text.replacen(r#""version":1"#, r#""version":2"#, 1)).unwrap_err();
        assert!(error.to_string().contains("of version 2"), "{error}");

        let mut state: CrowdState = serde_json::from_str(&text).unwrap();
        assert_eq!(scene.crowd.restore(&state), Err(CrowdError::NotProvided("raise".into())));
        state.provide(&[raise(1.0), raise(2.0)], &[]);
        assert_eq!(scene.crowd.restore(&state), Err(CrowdError::NotProvided("balls".into())));
        state.provide(&[], &[hat]);
        assert_eq!(state, scene.crowd.save());
    }

    fn numbers(value: &mut Value) -> Vec<&mut Value> {
        match value {
            Value::Array(values) => values.iter_mut().flat_map(numbers).collect(),
            Value::Object(members) => members.values_mut().flat_map(numbers).collect(),
            Value::Number(_) | Value::Bool(_) => vec![value],
            _ => Vec::new(),
        }
    }

    #[test]
    fn damaged_state_is_refused_or_gives_sound_frames() {
        let (mut play, mut random, mut refused) = (Play::new(0.0, |_| {}), ChaCha8Rng::seed_from_u64(19), 0);
        let odd = serde_json::json!([0, 9, 255, -1, 0.5, -0.5, 1e-40, 3e38, -3e38, 1e300, u64::MAX, true, false]);
        play.run(0..500);
        let sound = serde_json::to_value(play.save().0).unwrap();
        for _ in 0..600 {
            let mut damaged = sound.clone();
            **numbers(&mut damaged).choose_mut(&mut random).unwrap() =
                odd.as_array().unwrap().choose(&mut random).unwrap().clone();
            let Ok(mut state) = serde_json::from_value::<CrowdState>(damaged) else { continue };
            state.provide(&[crawl()], &[]);
            refused += usize::from(play.scene.crowd.restore(&state).is_err());
            play.scene.run(0.05);
        }
        assert!(refused > 20, "{refused}");
    }
}
