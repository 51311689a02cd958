//! Gaits, jumps and direct playback.

use super::*;

#[test]
fn speed_picks_and_mixes_the_gaits() {
    let mut actor = Actor::new();
    for (speed, mark) in [(0.75, 0.75), (1.5, 1.0), (4.75, 1.5), (8.0, 2.0), (9.0, 2.5), (50.0, 3.0), (0.001, 0.0)] {
        actor.run(1.0, moving(speed));
        actor.assert_shows("Leg", mark);
    }
}

#[test]
fn the_blend_eases_except_on_arrival() {
    let mut actor = Actor::new();
    actor.run(0.1, moving(1.5));
    actor.assert_shows("Leg", 0.5);

    actor.animator = Animator::new(0.25);
    actor.advance(0.0, moving(8.0));
    assert_near(actor.read("Leg"), Vec3::new(2.0, 0.25, 0.0), 1e-5);
}

#[test]
fn mixed_gaits_share_one_phase() {
    let mut actor = Actor::new();
    actor.animator = Animator::new(0.0);
    // Halfway between 1.25 and 2 cycles a second. Clips out of step would average to another value after wrapping.
    actor.run(0.8, moving(9.0));
    assert_near(actor.read("Leg"), Vec3::new(2.5, 0.3, 0.0), 1e-4);
}

#[test]
fn a_jump_turns_into_a_fall_and_lands() {
    let mut actor = Actor::new();
    for _ in 0..2 {
        actor.run(0.3, airborne(4.0));
        assert_near(actor.read("Leg"), Vec3::new(4.0, 0.3, 0.0), 1e-4);
        actor.run(2.0, airborne(-2.0));
        assert_near(actor.read("Leg"), Vec3::new(4.0, 1.0, 0.0), 1e-4);
        actor.run(0.1, airborne(-6.0));
        actor.assert_shows("Leg", 4.4);
        actor.run(0.2, airborne(-6.0));
        actor.assert_shows("Leg", 5.0);
        actor.run(0.06, Movement::STILL);
        actor.assert_shows("Leg", 3.0);
        actor.run(0.1, Movement::STILL);
        actor.assert_shows("Leg", 0.0);
    }
}

#[test]
fn the_nearest_clip_stands_in_for_a_missing_one() {
    let cases: [(&[Gait], Movement, f32); 5] = [
        (&[Gait::Jog], moving(8.0), 3.0),
        (&[Gait::Jog, Gait::Run], moving(10.0), 1.0),
        (&[Gait::Fall], airborne(-9.0), 4.0),
        (&[Gait::Jump], airborne(2.0), 5.0),
        (&[Gait::Jump, Gait::Fall], airborne(2.0), 0.0),
    ];
    for (missing, movement, mark) in cases {
        let mut actor = Actor::without(missing);
        actor.run(1.0, movement);
        actor.assert_shows("Leg", mark);
    }
    let mut actor = Actor::without(&Gait::ALL);
    actor.run(1.0, moving(3.0));
    assert_eq!(actor.pose(), pose(&actor.rig, &Layers::default()));
}

#[test]
fn odd_time_steps_leave_a_sound_pose() {
    let mut actor = Actor::new();
    actor.animator.start_emote(
        marked(&actor.rig, 9.0, 1.0),
        ClipRole::UpperBodyEmote,
        Play { looping: true, ..Play::ONCE },
    );
    for dt in [f32::MAX, 1e-40, 1e9, 0.01] {
        for movement in [moving(f32::MAX), airborne(f32::MIN), Movement::STILL] {
            actor.advance(dt, movement);
            assert!(actor.pose().iter().flat_map(|matrix| matrix.0).all(f32::is_finite), "after {dt}");
        }
    }
    actor.run(1.0, Movement::STILL);
    let before = actor.read("Leg").y;
    actor.run(0.4, Movement::STILL);
    assert!(((actor.read("Leg").y - before).rem_euclid(1.0) - 0.1).abs() < 1e-3, "the clock must still run");
}

#[test]
fn direct_playback_plays_loops_seeks_and_reverses() {
    let mut actor = Actor::new();
    let clip = marked(&actor.rig, 7.0, 2.0);
    let cases = [
        (false, 0.5, 1.0, 0.0, 0.5),
        (false, 0.0, 2.0, 0.75, 1.5),
        (false, 0.0, 1.0, 100.0, 2.0),
        (false, 1.0, 0.0, 5.0, 1.0),
        (false, 2.0, -1.0, 0.5, 1.5),
        (false, 1.0, -1.0, 5.0, 0.0),
        (true, 0.0, 1.0, 6.5, 0.5),
        (true, 0.0, -1.0, 0.5, 1.5),
        (true, 1e9 + 0.25, 1.0, 0.25, 0.5),
    ];
    for (looping, start, speed, dt, time) in cases {
        actor.animator.set_clip(ClipRole::Playback, Some((clip.clone(), Play { looping, start, speed, ..Play::ONCE })));
        actor.advance(dt, moving(5.0));
        assert_eq!(actor.animator.track(ClipRole::Playback).map(Track::clip_time), Some(time));
        assert_eq!(actor.read("Leg"), Vec3::new(7.0, time / 2.0, 0.0));
    }
    actor.animator.set_clip(ClipRole::Playback, None);
    actor.run(1.0, moving(1.5));
    actor.assert_shows("Leg", 1.0);
}

#[test]
fn an_animator_fits_three_cache_lines() {
    assert!(size_of::<Animator>() <= 192);
}
