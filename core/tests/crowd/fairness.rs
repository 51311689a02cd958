//! Who gets the room when the Global Vertex Buffer is full.

use throng_core::*;

use crate::kit::*;

/// The vertices of a bare avatar at full detail.
fn bare_vertices() -> u32 {
    let mut scene = Scene::with(|settings| settings.mesh_detail = false);
    scene.add(wearing(&[]), at(0.0, 0.0));
    scene.crowd.stats().pools.gvb_vertices
}

fn with_room_for(avatars: u32) -> Scene {
    Scene::with(|settings| {
        (settings.gvb_vertices, settings.gvb_max_vertices) = (100, avatars * bare_vertices());
        settings.mesh_detail = false;
    })
}

#[test]
fn an_avatar_that_does_not_fit_is_reported_once_and_appears_when_there_is_room() {
    let mut scene = with_room_for(2);
    let [first, _] = [0.0, 1.0].map(|x| scene.add(wearing(&[]), at(x, 0.0)));
    let late = scene.crowd.spawn(wearing(&[]), at(0.0, 0.0)).unwrap();
    scene.run(2.0);
    assert_eq!(scene.crowd.drain_events(), [Event::WaitingForRoom(late)]);
    assert_eq!((scene.crowd.stats().waiting_for_room, scene.crowd.stats().gvb_capacity), (1, 2 * bare_vertices()));
    scene.crowd.despawn(first).unwrap();
    scene.run(2.0 * DT);
    assert!(scene.is_drawn(late));
}

#[test]
fn room_goes_to_the_nearest_of_many_who_wait() {
    let mut scene = with_room_for(1);
    let first = scene.add(wearing(&[]), at(0.0, 0.0));
    let line: Vec<_> =
        (0..200).map(|index| scene.crowd.spawn(wearing(&[]), at(0.0, f64::from(index - 200))).unwrap()).collect();
    scene.settle();
    assert_eq!(scene.crowd.stats().waiting_for_room, 200);
    scene.crowd.despawn(first).unwrap();
    scene.run(2.0 * DT);
    assert!(scene.is_drawn(line[199]));
}

#[test]
fn in_a_full_buffer_an_avatar_keeps_its_old_look_and_plays_without_its_prop() {
    let mut scene = with_room_for(1);
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    scene.crowd.dress(avatar, wearing(&["cap"])).unwrap();
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("juggle"))).unwrap();
    scene.settle();
    assert!(scene.is_drawn(avatar) && !scene.wears(avatar, "cap") && !scene.wears(avatar, "juggle"));
    assert!(scene.crowd.drain_events().iter().any(|event| matches!(event, Event::ItemWarning { .. })));

    let mut settings = scene.crowd.settings();
    settings.gvb_max_vertices *= 2;
    scene.crowd.set_settings(settings);
    scene.step(DT);
    assert!(scene.wears(avatar, "cap") && scene.wears(avatar, "juggle"));
}

fn change_settings(scene: &mut Scene, change: impl FnOnce(&mut Settings)) {
    let mut settings = scene.crowd.settings();
    change(&mut settings);
    scene.crowd.set_settings(settings);
}

fn add_many(scene: &mut Scene, count: usize, place: Transform) -> Vec<Avatar> {
    let avatars = (0..count).map(|_| scene.crowd.spawn(wearing(&[]), place).unwrap()).collect();
    scene.settle();
    avatars
}

#[test]
fn the_unseen_give_way_and_come_back_when_the_camera_turns() {
    let mut scene = with_room_for(3);
    let behind = add_many(&mut scene, 3, at(0.0, 20.0));
    let ahead = scene.crowd.spawn(wearing(&[]), at(0.0, 0.0)).unwrap();
    scene.crowd.drain_events();
    scene.step(DT);
    assert!(scene.is_drawn(ahead) && behind.iter().all(|&avatar| scene.crowd.is_ready(avatar)));
    assert_eq!(scene.crowd.drain_events(), [Event::Ready(ahead)]);

    let eye = glam::DVec3::new(0.0, 1.0, 10.0);
    scene.crowd.set_views(&[View::perspective(eye, eye + glam::DVec3::Z, 1.0, [1000; 2]).unwrap()]);
    scene.step(DT);
    assert!(behind.iter().all(|&avatar| scene.is_drawn(avatar)));
}

#[test]
fn detail_drops_before_anybody_vanishes_and_returns_with_the_room() {
    let mut scene = Scene::with(|settings| settings.gvb_max_vertices = 10 * bare_vertices());
    let first = add_many(&mut scene, 10, at(0.0, 0.0));
    let level = |scene: &Scene| scene.crowd.parts(first[0]).unwrap()[0].level;
    let fine = level(&scene);
    let later: Vec<_> = (0..10).map(|_| scene.crowd.spawn(wearing(&[]), at(0.0, 0.0)).unwrap()).collect();
    for _ in 0..30 {
        scene.step(DT);
        assert!(first.iter().all(|&avatar| scene.is_drawn(avatar)));
    }
    assert!(scene.crowd.stats().visible == 20 && level(&scene) > fine);
    (0..30).for_each(|_| assert!(scene.step(DT).commands.is_empty(), "the levels have settled"));

    later.iter().chain(&first[5..]).for_each(|&avatar| scene.crowd.despawn(avatar).unwrap());
    scene.run(0.5);
    assert_eq!(level(&scene), fine);
}

#[test]
fn settling_fits_in_everybody_who_can_fit() {
    let mut scene = Scene::with(|settings| settings.gvb_max_vertices = 10 * bare_vertices());
    add_many(&mut scene, 40, at(0.0, 5.0 + 4.0));
    add_many(&mut scene, 20, at(0.0, 0.0));
    assert_eq!((scene.crowd.stats().visible, scene.crowd.stats().loading), (20, 0));
    assert!(scene.crowd.drain_events().iter().all(|event| matches!(event, Event::Ready(_))));
}

#[test]
fn the_farthest_give_way_last() {
    let mut scene = with_room_for(2);
    let [middle, far] = [-10.0, -50.0].map(|z| scene.add(wearing(&[]), at(0.0, z)));
    let near = scene.crowd.spawn(wearing(&[]), at(0.0, 0.0)).unwrap();
    scene.run(0.5);
    assert_eq!([near, middle, far].map(|avatar| scene.is_drawn(avatar)), [true, true, false]);
    assert_eq!(scene.crowd.drain_events(), [Event::Ready(near), Event::WaitingForRoom(far)]);
}

#[test]
fn the_buffer_shrinks_to_a_lowered_budget() {
    for dt in [DT, 0.0] {
        let mut scene = Scene::new();
        let avatars = add_many(&mut scene, 30, at(0.0, 0.0));
        let budget = scene.crowd.stats().pools.gvb_vertices / 2;
        change_settings(&mut scene, |settings| settings.gvb_max_vertices = budget);
        for _ in 0..30 {
            scene.step(dt);
            assert!(avatars.iter().all(|&avatar| scene.is_drawn(avatar)));
        }
        assert!(scene.crowd.stats().gvb_capacity <= budget);
        assert_eq!(scene.checker.gvb_vertices(), scene.crowd.stats().gvb_capacity);
    }
}

#[test]
fn the_buffer_shrinks_when_the_crowd_leaves() {
    let mut scene = Scene::new();
    let mut avatars = add_many(&mut scene, 100, at(0.0, 0.0));
    assert!(scene.checker.gvb_vertices() > 40_000);
    let last = avatars.pop().unwrap();
    avatars.into_iter().for_each(|avatar| scene.crowd.despawn(avatar).unwrap());
    scene.run(0.2);
    assert!(scene.is_drawn(last));
    assert_eq!(scene.checker.gvb_vertices(), scene.crowd.settings().gvb_vertices);
}

#[test]
fn full_detail_comes_over_frames_and_the_host_is_told_who_did_not_fit() {
    let mut scene = Scene::with(|settings| {
        (settings.gvb_max_vertices, settings.refinements_per_frame) = (20 * bare_vertices(), 4);
    });
    let avatars = add_many(&mut scene, 30, at(0.0, -300.0));
    scene.crowd.drain_events();
    change_settings(&mut scene, |settings| settings.mesh_detail = false);
    for _ in 0..30 {
        scene.step(DT);
        assert!(scene.crowd.stats().level_changes <= 4 && scene.crowd.stats().visible == 30);
    }
    let coarse = avatars.into_iter().filter(|&avatar| scene.crowd.parts(avatar).unwrap()[0].level > 0);
    let expected: Vec<_> = coarse.map(Event::WaitingForRoom).collect();
    assert!((10..30).contains(&expected.len()));
    assert_eq!(scene.crowd.drain_events(), expected);
}
