//! Limits on a frame's work and on memory.

use throng_core::*;

use crate::kit::*;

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
fn a_heavy_outfit_is_uploaded_a_part_at_a_time() {
    let mut scene = Scene::with(|settings| settings.upload_bytes_per_frame = 1);
    scene.add(wearing(&[]), at(0.0, 0.0));
    let avatar = scene.crowd.spawn(wearing(&["cap", "boots", "coat"]), at(0.0, 0.0)).unwrap();
    scene.wait_for(|scene| scene.crowd.stats().uploaded_bytes > 0);
    let mut frames = 1;
    while !scene.is_drawn(avatar) {
        assert!((1..2 * texture(0).bytes()).contains(&scene.crowd.stats().uploaded_bytes));
        scene.step(DT);
        frames += 1;
    }
    assert_eq!(frames, 4);
}

#[test]
fn parts_uploaded_for_an_avatar_that_leaves_are_freed() {
    let mut scene = Scene::with(|settings| settings.upload_bytes_per_frame = 1);
    let avatar = scene.crowd.spawn(wearing(&["cap"]), at(0.0, 0.0)).unwrap();
    scene.wait_for(|scene| scene.crowd.stats().uploaded_bytes > 0);
    scene.crowd.despawn(avatar).unwrap();
    scene.step(DT);
    scene.assert_empty();
}

#[test]
fn a_burst_of_arrivals_is_taken_in_over_frames_and_those_in_view_come_first() {
    let mut scene = Scene::new();
    scene.add(wearing(&[]), at(0.0, 0.0));
    (0..6_000).for_each(|_| _ = scene.crowd.spawn(wearing(&[]), at(0.0, 50.0)).unwrap());
    let last = scene.crowd.spawn(wearing(&[]), at(0.0, -100.0)).unwrap();
    scene.step(DT);
    let stats = scene.crowd.stats();
    assert_eq!((stats.avatars, stats.pools.slots, stats.loading), (6_002, 1 + 2_048, 6_001 - 256));
    assert!(scene.is_drawn(last));
    scene.run(0.5);
    assert_eq!(scene.crowd.stats().loading, 0);
}

#[test]
fn one_avatar_cannot_take_more_than_its_share() {
    let limits: [fn(&mut Settings); 2] = [
        |settings| settings.outfit_max_triangles = 300,
        |settings| settings.outfit_max_bytes = texture(0).bytes() * 5 / 2,
    ];
    for limit in limits {
        let mut scene = Scene::with(limit);
        let greedy = scene.crowd.spawn(wearing(&["cap", "shirt", "boots"]), at(0.0, 0.0)).unwrap();
        scene.settle();
        assert_eq!(["cap", "shirt", "boots"].iter().filter(|item| scene.wears(greedy, item)).count(), 2);
        let events = scene.crowd.drain_events();
        assert!(matches!(&events[0], Event::ItemFailed { error, .. } if error.kind() == AssetErrorKind::OverLimit));
        let modest = ["cap", "shirt", "boots"].map(|item| (scene.add(wearing(&[item]), at(0.0, 0.0)), item));
        assert!(modest.iter().all(|(avatar, item)| scene.wears(*avatar, item)));
    }
}

#[test]
fn a_large_texture_never_costs_its_item() {
    for (cache_mebibytes, side) in [(64, 1024), (4, 512)] {
        let mut scene = Scene::with(|it| (it.outfit_max_bytes, it.cache_max_bytes) = (2 << 20, cache_mebibytes << 20));
        scene.shop.stock.insert(wearable("fine", Category::Hat), fine_hat());
        let avatar = scene.add(wearing(&["fine"]), at(0.0, 0.0));
        let parts = scene.crowd.parts(avatar).unwrap();
        let hat = parts.iter().find(|part| part.name == "hat").unwrap();
        assert_eq!(hat.material.textures().next().unwrap().side(), side);
    }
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
    scene.run(0.5);
    assert_eq!(avatars.iter().zip(&hats).filter(|&(&avatar, hat)| scene.wears(avatar, hat)).count(), 2);
}

#[test]
fn memory_goes_from_the_unseen_and_the_far_to_the_near() {
    for (holders_at, settles) in [(20.0, false), (-100.0, false), (20.0, true)] {
        let (mut scene, hats) = with_memory_for_two_hats();
        let holders = [0, 1].map(|hat| scene.add(wearing(&[&hats[hat]]), at(0.0, holders_at)));
        let near = scene.crowd.spawn(wearing(&[&hats[2]]), at(0.0, 0.0)).unwrap();
        if settles {
            scene.settle()
        } else {
            scene.run(1.0)
        }
        assert!(scene.wears(near, &hats[2]), "{holders_at}, {settles}");
        assert_eq!([0, 1].iter().filter(|&&hat| scene.wears(holders[hat], &hats[hat])).count(), 1);
        assert!(scene.crowd.stats().cache_bytes <= scene.crowd.settings().cache_max_bytes);

        let loads = |scene: &Scene| hats.iter().map(|hat| scene.shop.loads(hat)).sum::<usize>();
        let before = loads(&scene);
        scene.run(3.0);
        assert_eq!(loads(&scene), before, "they do not take turns");
    }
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
