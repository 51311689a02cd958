//! Fades, emotes over one another, and layers.

use throng_core::glam::Vec3;
use throng_core::*;

use crate::kit::*;

/// Holds the arm this far up, and the foot half a metre behind.
fn held(arm: f32) -> Playback {
    Playback::clip(raise(1.0)).at(arm).with_speed(0.0)
}

fn standing() -> (Scene, Avatar) {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    scene.step(DT);
    (scene, avatar)
}

fn foot(scene: &Scene, avatar: Avatar) -> f64 {
    scene.joint(avatar, "LeftFoot").z
}

#[test]
fn a_playback_fades_in_over_another_and_out() {
    let (mut scene, avatar) = standing();
    let other = Playback::clip(raise(2.0)).at(1.0).with_speed(0.0);
    for (playback, end) in [(Some(held(1.0)), 1.0), (Some(other), 0.5), (None, 0.0)] {
        scene.crowd.set_playback(avatar, playback).unwrap();
        for _ in 0..20 {
            let before = scene.arm(avatar);
            scene.step(DT);
            assert_about(scene.arm(avatar), before, 0.08);
        }
        assert_about(scene.arm(avatar), end, 1e-3);
    }
    scene.crowd.set_playback(avatar, Some(held(1.0).with_fade(0.0))).unwrap();
    scene.crowd.settle();
    scene.step(DT);
    assert_about(scene.arm(avatar), 1.0, 1e-3);
}

#[test]
fn an_avatar_that_arrives_with_a_playback_shows_it_at_once() {
    let mut scene = Scene::new();
    let avatar = scene.crowd.spawn(wearing(&[]), at(0.0, 0.0)).unwrap();
    scene.crowd.set_playback(avatar, Some(held(1.0))).unwrap();
    scene.crowd.settle();
    scene.step(DT);
    assert_about(scene.arm(avatar), 1.0, 1e-3);
}

#[test]
fn a_wave_plays_over_a_seated_emote() {
    let (mut scene, avatar) = standing();
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("dance"))).unwrap();
    scene.run(1.0);
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("wave")).upper_body()).unwrap();
    scene.settle();
    scene.run(0.2);
    assert_about(scene.arm(avatar), 0.2, 1e-2);
    assert_about(foot(&scene, avatar), -0.5, 1e-4);
    scene.run(1.3);
    assert_eq!(scene.emote_changes(), [EmoteChange::Started, EmoteChange::Started, EmoteChange::Finished]);
    assert_about(scene.arm(avatar), 0.25, 1e-2);
    assert_about(foot(&scene, avatar), -0.5, 1e-4);
}

#[test]
fn a_later_emote_of_the_whole_body_ends_one_of_the_upper_and_each_can_be_stopped() {
    use EmoteChange::*;
    let (mut scene, avatar) = standing();
    let dance = || EmoteIntent::new(urn("dance"));
    let steps = [
        (dance().upper_body(), &[Started][..]),
        (dance(), &[Interrupted, Started]),
        (dance().upper_body(), &[Started]),
        (EmoteIntent::stop().upper_body(), &[Interrupted]),
        (dance().upper_body(), &[Started]),
        (EmoteIntent::stop(), &[Interrupted, Interrupted]),
    ];
    let mut sounds = 0;
    for (intent, expected) in steps {
        scene.crowd.play_emote(avatar, intent).unwrap();
        scene.run(0.3);
        let mut changes = Vec::new();
        for event in scene.crowd.drain_events() {
            match event {
                Event::Emote { change, .. } => changes.push(change),
                Event::SoundStarted { .. } => sounds += 1,
                _ => sounds -= 1,
            }
            assert!((0..=1).contains(&sounds));
        }
        assert_eq!(changes, expected);
    }
    assert_eq!((sounds, scene.crowd.stats().pools.emote_players), (0, 0));
}

#[test]
fn a_correction_of_a_centimetre_does_not_end_sitting_and_walking_away_does() {
    let (mut scene, avatar) = standing();
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("dance"))).unwrap();
    for _ in 0..20 {
        for speed in [0.01 / DT, 0.0] {
            scene.crowd.set_motion(avatar, Motion::new(Vec3::X * speed, true)).unwrap();
            scene.step(DT);
        }
        scene.run(0.2);
    }
    assert_eq!(scene.emote_changes(), [EmoteChange::Started]);
    assert_about(foot(&scene, avatar), -0.5, 1e-4);
    scene.crowd.set_motion(avatar, Motion::new(Vec3::X, true)).unwrap();
    scene.run(0.1);
    assert_eq!(scene.emote_changes(), [EmoteChange::Interrupted]);
}

#[test]
fn a_layer_has_a_weight_a_mask_and_a_fade() {
    let (mut scene, avatar) = standing();
    let layer = AnimationLayer::new(held(1.0).with_fade(1.0));
    let arm_only = layer.clone().with_mask(BoneMask::NONE.with(Bone::RightUpperArm));
    let steps = [
        (Some(layer.clone()), 0.5, 0.5, -0.25),
        (Some(layer.clone()), 0.6, 1.0, -0.5),
        (Some(layer.with_weight(0.5)), DT, 0.5, -0.25),
        (Some(arm_only), DT, 1.0, 0.0),
        (None, 0.5, 0.5, 0.0),
        (None, 0.6, 0.0, 0.0),
    ];
    for (layer, seconds, arm, back) in steps {
        scene.crowd.set_layers(avatar, layer).unwrap();
        scene.run(seconds);
        assert_about(scene.arm(avatar), arm, 2e-2);
        assert_about(foot(&scene, avatar), back, 1e-2);
    }
    assert_eq!(scene.crowd.stats().pools.emote_players, 0);
}

#[test]
fn an_additive_layer_adds_its_change_to_an_emote_and_keeps_its_place_while_its_weight_changes() {
    let (mut scene, avatar) = standing();
    scene.crowd.set_playback(avatar, Some(held(0.25))).unwrap();
    scene.crowd.set_layers(avatar, [AnimationLayer::new(Playback::clip(raise(4.0))).additive()]).unwrap();
    scene.run(1.0);
    assert_about(scene.arm(avatar), 0.5, 1e-2);
    assert_about(foot(&scene, avatar), -0.5, 1e-4);
    scene.crowd.set_layer_weights(0, [(avatar, 0.5)]).unwrap();
    scene.run(1.0);
    assert_about(scene.arm(avatar), 0.5, 1e-2);
    scene.run(2.1);
    assert_about(scene.arm(avatar), 0.25, 1e-3);
}

#[test]
fn layers_go_on_in_another_body() {
    let (mut scene, avatar) = standing();
    scene.crowd.set_layers(avatar, [AnimationLayer::new(Playback::emote(urn("dance")))]).unwrap();
    scene.run(0.5);
    scene.crowd.dress(avatar, AvatarShape::new(BodyShape::Female)).unwrap();
    scene.settle();
    scene.run(0.5);
    assert_about(scene.arm(avatar), 0.5, 1e-2);
}

#[test]
fn invalid_layers_are_refused() {
    let (mut scene, avatar) = standing();
    let (crowd, layer) = (&mut scene.crowd, AnimationLayer::new(held(1.0)));
    assert_eq!(crowd.set_layers(avatar, vec![layer.clone(); 9]), Err(CrowdError::InvalidLayers));
    assert_eq!(crowd.set_layers(avatar, [layer.clone().with_weight(f32::NAN)]), Err(CrowdError::InvalidLayers));
    assert_eq!(crowd.set_layers(avatar, vec![layer; 8]), Ok(()));
    assert_eq!(crowd.set_layer_weights(8, [(avatar, 1.0)]), Err(CrowdError::UnknownLayer(8)));
    assert_eq!(crowd.set_layer_weights(7, [(avatar, f32::NAN)]), Err(CrowdError::InvalidLayers));
}
