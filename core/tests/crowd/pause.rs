//! Frames that take no time.

use throng_core::glam::Vec3;
use throng_core::*;

use crate::kit::*;

#[test]
fn a_paused_picture_stands_still_and_nothing_is_skinned() {
    let mut scene = Scene::with(|settings| (settings.coarsenings_per_frame, settings.defragment_moves) = (1, 1));
    let avatars: Vec<_> = (0..60).map(|_| scene.crowd.spawn(wearing(&["ponytail"]), at(0.0, 0.0)).unwrap()).collect();
    scene.settle();
    // The pause catches fades, springs, changes of level and compaction under way.
    for (index, &avatar) in avatars.iter().enumerate() {
        match index % 2 {
            0 => scene.crowd.despawn(avatar).unwrap(),
            _ => scene.crowd.set_transform(avatar, at(0.0, 2.5 - (index * index / 10) as f64)).unwrap(),
        }
    }
    scene.crowd.play_emote(avatars[1], EmoteIntent::new(urn("dance"))).unwrap();
    scene.crowd.set_motion(avatars[3], Motion::new(Vec3::X, true)).unwrap();
    scene.run(4.0 * DT);
    let stats = scene.crowd.stats();
    assert!(stats.level_changes > 0 && stats.regions_moved > 0 && stats.pools.springs > 0);
    let picture = scene.frame.views[0].instances.clone();
    for _ in 0..20 {
        let frame = scene.step(0.0);
        assert!(frame.skin_jobs.is_empty() && frame.commands.is_empty() && frame.views[0].instances == picture);
    }
}

#[test]
fn an_emote_chosen_or_stopped_while_paused_shows_at_once() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    let hand = |scene: &Scene| {
        let pose = &scene.checker.poses[&scene.crowd.slot(avatar).unwrap()];
        pose.iter().map(|joint| joint.translation().y).fold(0.0, f32::max)
    };
    let resting = hand(&scene);
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("statue"))).unwrap();
    (0..5).for_each(|_| _ = scene.step(0.0));
    assert!(hand(&scene) > resting + 0.3);
    scene.crowd.stop_emote(avatar).unwrap();
    scene.step(0.0);
    assert_eq!(hand(&scene), resting);
}

#[test]
fn frames_carry_the_crowds_clock() {
    let mut scene = Scene::new();
    assert_eq!([0.125, 0.0, 0.0625].map(|dt| scene.step(dt).time), [0.125, 0.125, 0.1875]);
}
