//! Limits on a frame's work and on memory.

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
fn the_nearest_avatars_appear_first() {
    let mut scene = Scene::with(|settings| settings.instantiations_per_frame = 2);
    scene.add(wearing(&[]), at(0.0, 0.0));
    let avatars = [-9.0, -1.0, -5.0, -7.0, -3.0].map(|z| scene.crowd.spawn(wearing(&[]), at(0.0, z)).unwrap());
    for expected in [&[1, 4][..], &[2, 3], &[0]] {
        scene.step(DT);
        assert_eq!(scene.crowd.drain_events(), Vec::from_iter(expected.iter().map(|&it| Event::Ready(avatars[it]))));
    }
}

#[test]
fn uploads_are_spread_over_frames() {
    let mut scene = Scene::with(|settings| settings.upload_bytes_per_frame = 1);
    for item in ["cap", "top_hat", "boots"] {
        scene.crowd.spawn(wearing(&[item]), at(0.0, 0.0)).unwrap();
    }
    scene.wait_for(|scene| scene.crowd.stats().visible > 0);
    for visible in 1..=3 {
        assert_eq!(scene.crowd.stats().visible, visible);
        assert!(scene.crowd.stats().uploaded_bytes > texture(0).bytes());
        scene.step(DT);
    }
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
fn an_avatar_that_waits_appears_once_it_needs_less_detail() {
    let mut scene = Scene::with(|settings| settings.gvb_max_vertices = bare_vertices() / 2);
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    assert!(!scene.is_drawn(avatar));
    scene.crowd.set_transform(avatar, at(0.0, -300.0)).unwrap();
    scene.step(DT);
    assert!(scene.is_drawn(avatar));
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

#[test]
fn compaction_begins_at_twenty_holes_and_keeps_to_its_budget() {
    let mut scene = Scene::with(|settings| (settings.gvb_vertices, settings.defragment_moves) = (50_000, 30));
    let avatars: Vec<_> = (0..40).map(|_| scene.add(wearing(&[]), at(0.0, 0.0))).collect();
    let mut leaving = avatars.iter().step_by(2);
    leaving.by_ref().take(18).for_each(|&avatar| scene.crowd.despawn(avatar).unwrap());
    scene.run(0.1);
    assert_eq!(scene.crowd.stats().gvb_free_regions, 19);
    scene.crowd.despawn(*leaving.next().unwrap()).unwrap();
    scene.run(2.0 * DT);
    assert_eq!(scene.crowd.stats().regions_moved, 30);
    scene.run(0.1);
    assert_eq!(scene.crowd.stats().gvb_free_regions, 1);
}

#[test]
fn the_longest_unused_assets_are_evicted_and_worn_ones_never() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    let wear = |scene: &mut Scene, item| {
        scene.step(1.0);
        scene.crowd.dress(avatar, wearing(&[item])).unwrap();
        scene.settle();
    };
    ["cap", "top_hat", "shirt"].into_iter().for_each(|item| wear(&mut scene, item));
    let mut settings = scene.crowd.settings();
    settings.cache_bytes = scene.crowd.stats().cache_bytes - texture(0).bytes();
    scene.crowd.set_settings(settings.clone());
    ["top_hat", "cap"].into_iter().for_each(|item| wear(&mut scene, item));
    assert_eq!(["cap", "top_hat"].map(|item| scene.shop.loads(item)), [2, 1]);

    settings.cache_bytes = 0;
    scene.crowd.set_settings(settings);
    scene.step(DT);
    scene.add(wearing(&["cap"]), at(0.0, 0.0));
    assert_eq!(scene.shop.loads("cap"), 2);
    assert_eq!(scene.crowd.stats().cached_assets, scene.crowd.stats().pools.referenced_assets);
}

/// A crowd with room for a bare avatar and two textures more, and a stock of hats with a texture each.
fn with_memory_for_two_hats() -> (Scene, Vec<String>) {
    let mut scene = Scene::new();
    scene.add(wearing(&[]), at(0.0, 0.0));
    let mut settings = scene.crowd.settings();
    settings.cache_max_bytes = scene.crowd.stats().cache_bytes + texture(0).bytes() * 5 / 2;
    scene.crowd.set_settings(settings);
    let stock = |shade| {
        let name = format!("hat_{shade}");
        scene.shop.stock.insert(wearable(&name, Category::Hat), hat(0.2, shade));
        name
    };
    let hats = (100..105).map(stock).collect();
    (scene, hats)
}

#[test]
fn items_past_the_crowds_memory_are_left_out_until_there_is_room() {
    let (mut scene, hats) = with_memory_for_two_hats();
    let avatars: Vec<_> = hats.iter().map(|hat| scene.crowd.spawn(wearing(&[hat]), at(0.0, 0.0)).unwrap()).collect();
    scene.settle();
    assert!(avatars.iter().all(|&avatar| scene.is_drawn(avatar)));
    let worn = avatars.iter().zip(&hats).map(|(&avatar, hat)| scene.wears(avatar, hat));
    assert_eq!(Vec::from_iter(worn), [true, true, false, false, false]);
    let is_refusal = |event: &&Event| matches!(event, Event::ItemFailed { error, .. } if error.kind() == AssetErrorKind::Unavailable);
    assert_eq!(scene.crowd.drain_events().iter().filter(is_refusal).count(), 3);
    let (stats, ceiling) = (scene.crowd.stats(), scene.crowd.settings().cache_max_bytes);
    assert!(stats.cache_bytes <= ceiling && stats.pools.asset_bytes <= ceiling);

    scene.crowd.despawn(avatars[0]).unwrap();
    (0..2).for_each(|_| _ = scene.step(31.0));
    let late = scene.add(wearing(&[&hats[4]]), at(0.0, 0.0));
    assert!(scene.wears(late, &hats[4]) && scene.wears(avatars[1], &hats[1]));
}

#[test]
fn a_texture_on_two_parts_counts_once() {
    let (mut scene, hats) = with_memory_for_two_hats();
    let avatar = scene.add(wearing(&[&hats[0], "coat"]), at(0.0, 0.0));
    assert!(scene.wears(avatar, &hats[0]) && scene.wears(avatar, "coat"));
}

#[test]
fn small_textures_count_as_a_layer_each() {
    let (mut scene, hats) = with_memory_for_two_hats();
    let mut settings = scene.crowd.settings();
    settings.compress_textures_above = 0;
    assert!(texture(0).compressed().bytes() * hats.len() < texture(0).bytes());
    scene.crowd.set_settings(settings);
    let is_worn = |hat: &&String| {
        let avatar = scene.add(wearing(&[hat]), at(0.0, 0.0));
        scene.wears(avatar, hat)
    };
    assert_eq!(hats.iter().filter(is_worn).count(), 4);
}

#[test]
fn with_no_memory_to_spare_an_avatar_still_has_a_body_a_face_and_a_walk() {
    let look = |cache_max_bytes, items| {
        let mut scene = Scene::with(|settings| settings.cache_max_bytes = cache_max_bytes);
        let avatar = scene.add(wearing(items), at(0.0, 0.0));
        scene.crowd.set_motion(avatar, Motion::new(glam::Vec3::Z * 1.5, true)).unwrap();
        scene.run(1.0);
        (scene.part_names(avatar), scene.crowd.stats().pools.textures, scene.joint(avatar, "LeftFoot"))
    };
    assert_eq!(look(0, &["cap", "blue_eyes"]), look(usize::MAX, &[]));
}
