//! Every way to remove an avatar returns everything.

use std::sync::Arc;

use throng_core::specs::{Builder, Entity, World, WorldExt};
use throng_core::*;

use crate::kit::*;

#[test]
fn an_intention_a_removed_component_and_a_deleted_entity_each_return_everything() {
    let removals: [fn(&mut World, Entity); 4] = [
        |world, entity| _ = world.write_storage().insert(entity, DeleteIntention).unwrap(),
        |world, entity| _ = world.write_storage::<AvatarShape>().remove(entity).unwrap(),
        |world, entity| world.delete_entity(entity).unwrap(),
        |world, entity| world.entities().delete(entity).unwrap(),
    ];
    for (index, remove) in removals.into_iter().enumerate() {
        let mut host = Host::new(|settings| settings.cache_bytes = 0);
        let entity = host.world.create_entity().with(wearing(&["ponytail", "coat"]));
        let entity = entity.with(EmoteIntent::new(urn("juggle"))).with(Playback::clip(raise(1.0))).build();
        systems::settle(&host.world);
        host.step();
        let pools = host.avatars().stats().pools;
        assert_eq!((pools.emote_players, pools.springs, pools.slots), (2, 1, 1));

        remove(&mut host.world, entity);
        (0..2).for_each(|_| host.step());
        let stats = host.avatars().stats();
        assert_eq!((stats.pools, stats.cached_assets, stats.cache_bytes), (Pools::default(), 0, 0));
        assert!(host.checker.tables.is_empty());
        assert_eq!(host.world.is_alive(entity), index == 1);
        assert_eq!(host.avatars().bounds(entity.into()), Err(CrowdError::StaleAvatar));
        assert!(host.stage().drain_events().contains(&Event::SoundStopped(entity.into())));
    }
}

#[test]
fn an_entity_that_takes_a_deleted_ones_index_inherits_nothing() {
    let mut host = Host::new(|_| {});
    let old = host.world.create_entity().with(wearing(&["cap"])).with(Visibility::HIDDEN).build();
    systems::settle(&host.world);
    host.step();
    host.world.delete_entity(old).unwrap();
    let new = host.world.create_entity().with(wearing(&["cap"])).build();
    assert_eq!(new.id(), old.id());
    host.step();
    let stats = host.avatars().stats();
    assert_eq!((stats.avatars, stats.visible, host.checker.tables.avatar_count()), (1, 1, 1));
    assert_eq!([old, new].map(|entity| host.avatars().is_ready(entity.into())), [false, true]);
}

#[test]
fn a_stale_handle_is_refused_at_once_and_for_ever() {
    let mut scene = Scene::new();
    let gone = scene.add(wearing(&[]), at(0.0, 0.0));
    scene.crowd.despawn(gone).unwrap();
    for _ in 0..2 {
        let crowd = &mut scene.crowd;
        let results = [
            crowd.despawn(gone),
            crowd.dress(gone, wearing(&[])),
            crowd.set_transform(gone, Transform::IDENTITY),
            crowd.set_playback(gone, None),
            crowd.stop_emote(gone),
            crowd.bounds(gone).map(drop),
        ];
        assert!(results.iter().all(|result| *result == Err(CrowdError::StaleAvatar)) && !crowd.contains(gone));
        scene.step(DT);
        scene.add(wearing(&[]), at(0.0, 0.0));
    }
}

#[test]
fn an_avatar_removed_in_the_middle_of_a_frame_is_not_in_it() {
    let mut scene = Scene::new();
    let old = scene.add(wearing(&[]), at(0.0, 0.0));
    let new = scene.crowd.spawn(wearing(&[]), at(0.0, 0.0)).unwrap();
    scene.crowd.begin(DT);
    [old, new].into_iter().for_each(|avatar| scene.crowd.despawn(avatar).unwrap());
    assert!(scene.finish().skin_jobs.is_empty());
    scene.assert_empty();
}

#[test]
fn removal_cancels_the_loads_that_have_not_begun() {
    let mut scene = Scene::with(|settings| settings.loader_threads = 1);
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    scene.shop.stall("cap");
    scene.crowd.dress(avatar, wearing(&["cap", "boots"])).unwrap();
    scene.wait_for(|scene| scene.shop.loads("cap") == 1);
    scene.crowd.despawn(avatar).unwrap();
    scene.step(DT);
    scene.shop.resume();
    scene.settle();
    assert_eq!(scene.shop.loads("boots"), 0);
    scene.assert_empty();
}

#[test]
fn a_dropped_world_waits_for_no_load_and_lets_go_of_everything() {
    let mut scene = Scene::with(|settings| settings.loader_threads = 1);
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    let clip = raise(1.0);
    scene.crowd.set_playback(avatar, Some(Playback::clip(clip.clone()))).unwrap();
    scene.shop.stall("cap");
    scene.crowd.dress(avatar, wearing(&["cap", "boots"])).unwrap();
    scene.wait_for(|scene| scene.shop.loads("cap") == 1);
    scene.crowd.begin(DT);
    let Scene { crowd, shop, checker, .. } = scene;
    assert!(!checker.tables.is_abandoned());
    drop(crowd);
    assert!(checker.tables.is_abandoned());
    shop.resume();
    patiently(|| Arc::strong_count(&shop) == 1 && Arc::strong_count(&clip) == 1);
    assert_eq!(shop.loads("boots"), 0);
}
