//! Loading and keeping items that nobody needs yet.

use throng_core::*;

use crate::kit::*;

fn everything() -> impl Iterator<Item = Urn> {
    CATALOG.iter().map(|(item, _)| item.urn.clone())
}

#[test]
fn what_was_preloaded_is_worn_and_played_in_the_first_frame() {
    let mut scene = Scene::with(|settings| settings.loader_threads = 2);
    scene.shop.stock.insert(wearable("orc", Category::BodyShape), hat(0.3, 7));
    scene.shop.stall("coat");
    scene.crowd.preload(everything().chain(["orc", "kap"].map(urn)));
    let mut progress = scene.crowd.load_progress();
    assert_eq!((progress.items, progress.share(), progress.is_done()), (CATALOG.len() + 2, 0.0, false));
    scene.wait_for(|scene| scene.crowd.load_progress().items_done == CATALOG.len() + 1);
    assert!((0.9..1.0).contains(&scene.crowd.load_progress().share()));
    scene.shop.resume();
    scene.wait_for(|scene| scene.crowd.load_progress().is_done());
    progress = scene.crowd.load_progress();
    assert_eq!((progress.share(), progress.items_failed), (1.0, 1));
    let failures = scene.crowd.failures();
    assert_eq!((failures.len(), failures[0].item.as_str(), failures[0].avatars.len()), (1, "kap", 0));

    for shape in [wearing(&["coat"]), AvatarShape::new(BodyShape::Female), wearing(&[]).with_body(urn("orc"))] {
        let avatar = scene.crowd.spawn(shape, at(0.0, 0.0)).unwrap();
        scene.crowd.play_emote(avatar, EmoteIntent::new(urn("juggle"))).unwrap();
        assert!(!scene.crowd.load_progress().is_done());
        scene.step(DT);
        assert!(scene.is_drawn(avatar) && scene.wears(avatar, "juggle") && scene.crowd.load_progress().is_done());
    }
    scene.crowd.preload([urn("cap")]);
    assert_eq!(scene.crowd.load_progress().items, 1);
}

#[test]
fn a_pinned_item_outlives_eviction_and_follows_a_reload_until_it_is_unpinned() {
    let mut scene = Scene::with(|settings| settings.cache_bytes = 0);
    scene.crowd.pin([urn("coat")]);
    scene.crowd.preload([urn("cap")]);
    scene.settle();
    scene.run(0.1);
    let avatar = scene.add(wearing(&["coat", "cap"]), at(0.0, 0.0));
    assert_eq!([scene.shop.loads("coat"), scene.shop.loads("cap")], [2, 3]);
    scene.crowd.despawn(avatar).unwrap();
    scene.crowd.reload(&urn("coat"));
    scene.run(0.2);
    assert_eq!((scene.shop.loads("coat"), scene.crowd.stats().cached_assets), (4, 3));
    scene.crowd.unpin([urn("coat")]);
    scene.run(0.1);
    scene.assert_empty();
    assert_eq!(scene.crowd.stats().cached_assets, 0);
}

#[test]
fn a_pinned_item_keeps_its_memory_when_a_near_avatar_wants_it() {
    let mut scene = Scene::new();
    scene.crowd.pin([urn("coat")]);
    let far = scene.add(wearing(&["coat"]), at(0.0, -50.0));
    let ceiling = scene.crowd.stats().cache_bytes;
    scene.crowd.set_settings(settings(|settings| settings.cache_max_bytes = ceiling + 20_000));
    let near = scene.add(wearing(&["shirt"]), at(0.0, 0.0));
    scene.run(1.0);
    assert!(scene.wears(far, "coat") && !scene.wears(near, "shirt"));
    scene.crowd.unpin([urn("coat")]);
    scene.run(4.0);
    assert!(!scene.wears(far, "coat") && scene.wears(near, "shirt"));
}
