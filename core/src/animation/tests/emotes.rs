//! The life of an emote.

use super::*;
use ClipRole::{Emote as FullBody, UpperBodyEmote as UpperBody};
use EmoteEnd::{Finished, Interrupted};

const ONCE: Play = Play::ONCE;
const LOOPING: Play = Play { looping: true, ..ONCE };
const STILL: Movement = Movement::STILL;

/// Starts a two-second emote.
fn start(actor: &mut Actor, mark: f32, role: ClipRole, play: Play) -> Option<EmoteEnd> {
    actor.animator.start_emote(marked(&actor.rig, mark, 2.0), role, play)
}

#[test]
fn a_one_shot_fades_in_and_out_and_finishes_once() {
    let mut actor = Actor::new();
    assert_eq!(start(&mut actor, 10.0, FullBody, ONCE), None);
    for (seconds, mark) in [(0.05, 5.0), (0.06, 10.0), (1.78, 10.0), (0.06, 5.0)] {
        assert_eq!(actor.run(seconds, STILL), []);
        actor.assert_shows("Leg", mark);
    }
    assert_eq!(actor.run(1.0, STILL), [Finished]);
    assert_eq!((actor.animator.tracks().count(), actor.animator.stop_emote(FullBody)), (0, None));
}

#[test]
fn a_loop_wraps_without_a_fade_from_its_offset_at_its_speed() {
    let mut actor = Actor::new();
    let clip = marked(&actor.rig, 10.0, 2.0);
    actor.animator.start_emote(clip.clone(), FullBody, Play { start: 1.0, speed: 2.0, ..LOOPING });
    assert_eq!(actor.run(2.52, STILL), []);
    assert_near(actor.read("Leg"), Vec3::new(10.0, 0.02, 0.0), 1e-4);
    assert!((actor.animator.track(FullBody).unwrap().clip_time() - 0.04).abs() < 1e-4);
    assert!(actor.animator.is_looping_emote(&clip, FullBody) && !actor.animator.is_looping_emote(&clip, UpperBody));
}

#[test]
fn moving_interrupts_and_delays_full_body_emotes() {
    for (movement, fade_seconds) in [(moving(1.5), 0.25), (airborne(1.0), 0.1)] {
        let (mut actor, mut twin) = (Actor::new(), Actor::new());
        start(&mut actor, 100.0, FullBody, LOOPING);
        actor.run(0.5, STILL);
        // It leaves its place first.
        let fade_seconds = fade_seconds + if movement.grounded { 0.03 } else { 0.0 };
        assert_eq!(actor.run(fade_seconds - 0.02, movement), [Interrupted]);
        assert!(actor.read("Leg").x > 6.0);
        assert_eq!(actor.run(0.03, movement), []);
        twin.run(0.5, STILL);
        twin.run(fade_seconds + 0.01, movement);
        assert_eq!(actor.pose(), twin.pose());

        assert!(actor.animator.can_start_emote(UpperBody, movement));
        assert!(!actor.animator.can_start_emote(FullBody, movement));
        assert!(!actor.animator.can_start_emote(FullBody, STILL), "it is still slowing down or landing");
        actor.run(0.3, STILL);
        assert!(actor.animator.can_start_emote(FullBody, STILL));
    }
}

#[test]
fn the_newest_emote_wins_and_locomotion_does_not_show_between() {
    let mut actor = Actor::new();
    start(&mut actor, 10.0, FullBody, LOOPING);
    actor.run(0.5, STILL);
    assert_eq!(start(&mut actor, 99.0, FullBody, LOOPING), Some(Interrupted));
    assert_eq!(start(&mut actor, 20.0, FullBody, LOOPING), Some(Interrupted));
    actor.assert_shows("Leg", 10.0);
    actor.run(0.05, STILL);
    actor.assert_shows("Leg", 15.0);
    actor.run(0.06, STILL);
    actor.assert_shows("Leg", 20.0);

    start(&mut actor, 30.0, FullBody, LOOPING);
    actor.run(0.07, STILL);
    start(&mut actor, 40.0, FullBody, LOOPING);
    actor.assert_shows("Leg", 30.0);
}

#[test]
fn an_upper_body_emote_leaves_the_legs_to_what_is_below() {
    let mut actor = Actor::new();
    start(&mut actor, 10.0, FullBody, LOOPING);
    actor.run(0.5, STILL);
    assert_eq!(start(&mut actor, 20.0, UpperBody, ONCE), None);
    assert_eq!(actor.run(0.2, STILL), []);
    actor.assert_shows("Leg", 10.0);
    assert_eq!(actor.run(1.3, moving(1.5)), [Interrupted]);
    actor.assert_shows("Leg", 1.0);
    actor.assert_shows("Hand", 20.0);
    assert_eq!(actor.run(0.3, moving(1.5)), [Finished]);
    actor.assert_shows("Hand", 1.0);
}

#[test]
fn every_channel_is_back_and_the_clip_let_go_however_an_emote_ends() {
    let endings: [fn(&mut Actor) -> Option<EmoteEnd>; 3] =
        [|_| None, |actor| actor.animator.stop_emote(FullBody), |actor| actor.advance(0.02, moving(3.0))];
    for (ending, expected) in endings.into_iter().zip([Finished, Interrupted, Interrupted]) {
        let (mut actor, mut twin) = (Actor::new(), Actor::new());
        let root_turn = vec![Quat::IDENTITY, Quat::from_rotation_z(2.0)];
        let clip = random_clip(&mut seeded(4)).rotation(0, Interpolation::Linear, vec![0.0, 2.0], root_turn);
        let clip = bake(clip, &actor.rig);
        actor.animator.start_emote(clip.clone(), FullBody, ONCE);
        let [ends, _] = [&mut actor, &mut twin].map(|actor| {
            actor.run(0.5, STILL);
            ending(actor).into_iter().chain(actor.run(3.0, STILL)).collect::<Vec<_>>()
        });
        assert_eq!(ends, [expected]);
        assert_eq!(actor.pose(), twin.pose());
        assert_eq!(Arc::strong_count(&clip), 1);
    }
}

#[test]
fn one_long_step_ends_a_one_shot_and_wraps_a_loop() {
    let mut actor = Actor::new();
    start(&mut actor, 10.0, FullBody, LOOPING);
    assert_eq!(actor.advance(60.5, STILL), None);
    assert_near(actor.read("Leg"), Vec3::new(10.0, 0.25, 0.0), 1e-5);
    start(&mut actor, 20.0, FullBody, ONCE);
    assert_eq!(actor.advance(60.0, STILL), Some(Finished));
    actor.assert_shows("Leg", 0.0);
}

#[test]
fn an_emote_of_one_key_holds_if_it_loops_and_otherwise_finishes() {
    let mut actor = Actor::new();
    let clip =
        bake(new_clip().translation(joint("Leg"), Interpolation::Linear, vec![0.0], vec![Vec3::X * 10.0]), &actor.rig);
    actor.animator.start_emote(clip.clone(), FullBody, LOOPING);
    assert_eq!(actor.run(1.0, STILL), []);
    actor.assert_shows("Leg", 10.0);
    actor.animator.start_emote(clip, FullBody, ONCE);
    assert_eq!(actor.run(0.5, STILL), [Finished]);
    actor.assert_shows("Leg", 0.0);
}
