//! A passing fault does no lasting harm, with no call from the host.

use throng_core::*;

use crate::kit::*;

fn failures(scene: &mut Scene) -> Vec<(String, AssetErrorKind)> {
    let failure = |event| {
        if let Event::ItemFailed { item, error } = event { Some((item.to_string(), error.kind())) } else { None }
    };
    scene.crowd.drain_events().into_iter().filter_map(failure).collect()
}

#[test]
fn an_item_is_tried_again_ever_less_often_and_put_on_when_it_comes() {
    let mut scene = Scene::new();
    scene.shop.set_offline(&["cap"]);
    let avatar = scene.crowd.spawn(wearing(&["cap", "boots"]), at(0.0, 0.0)).unwrap();
    (0..400).for_each(|_| _ = scene.step(0.1));
    assert!(scene.wears(avatar, "boots") && scene.crowd.is_ready(avatar) && !scene.crowd.is_complete(avatar));
    assert_eq!(scene.shop.loads("cap"), 6, "at once, and after 1, 2, 4, 8 and 16 seconds more");
    assert_eq!(failures(&mut scene), [("cap".into(), AssetErrorKind::Unavailable)]);

    scene.shop.set_offline(&[]);
    (0..170).for_each(|_| assert_eq!(scene.step(0.1).views[0].instances.len(), 1));
    assert!(scene.wears(avatar, "cap") && scene.crowd.is_complete(avatar));
}

#[test]
fn a_body_and_the_idle_clip_come_back() {
    let (male, female, idle) = (BodyShape::Male.urn(), BodyShape::Female.urn(), Gait::Idle.clip());
    let woman = || AvatarShape::new(BodyShape::Female);
    let pose = |scene: &Scene, avatar| ["Head", "RightHand"].map(|joint| scene.joint(avatar, joint));
    for offline in [&[female.as_str()][..], &[male.as_str(), female.as_str()], &[idle.as_str()]] {
        let [(healthy, reference), (mut scene, avatar)] = [&[], offline].map(|offline| {
            let mut scene = Scene::new();
            scene.shop.set_offline(offline);
            let avatar = scene.add(woman(), at(0.0, 0.0));
            (scene, avatar)
        });
        assert!(!scene.crowd.is_complete(avatar) && scene.crowd.stats().loading == 0);
        scene.shop.set_offline(&[]);
        scene.run(1.2);
        assert!(scene.crowd.is_complete(avatar), "{offline:?}");
        assert_eq!(pose(&scene, avatar)[0].y, pose(&healthy, reference)[0].y);
        let before = pose(&scene, avatar);
        scene.run(0.1);
        assert_ne!(pose(&scene, avatar), before, "it idles");
    }
}

#[test]
fn an_emote_and_a_playback_outlast_an_outage() {
    let mut scene = Scene::new();
    let [dancer, player] = [0.0, 1.0].map(|x| scene.add(wearing(&[]), at(x, 0.0)));
    scene.shop.set_offline(&["dance"]);
    scene.crowd.play_emote(dancer, EmoteIntent::new(urn("dance"))).unwrap();
    scene.crowd.set_playback(player, Some(Playback::emote(urn("dance")))).unwrap();
    scene.run(0.5);
    assert!(!scene.crowd.is_complete(dancer) && !scene.crowd.is_complete(player));
    scene.shop.set_offline(&[]);
    scene.run(1.0);
    let started = Event::Emote { avatar: dancer, emote: urn("dance"), change: EmoteChange::Started };
    assert!(scene.crowd.drain_events().contains(&started) && scene.crowd.playback_time(player).unwrap().is_some());
}

#[test]
fn other_loads_go_on_while_five_hang_and_those_are_tried_again() {
    let mut scene = Scene::with(|settings| settings.loader_threads = 4);
    scene.add(wearing(&[]), at(0.0, 0.0));
    let hung = ["cap", "top_hat", "shirt", "coat", "ponytail"];
    hung.iter().for_each(|item| scene.shop.stall(item));
    let waiting = hung.map(|item| scene.crowd.spawn(wearing(&[item]), at(0.0, 0.0)).unwrap());
    scene.wait_for(|scene| hung.iter().map(|item| scene.shop.loads(item)).sum::<usize>() >= 4);
    let lucky = scene.crowd.spawn(wearing(&["boots"]), at(0.0, 0.0)).unwrap();
    scene.wait_for(|scene| scene.wears(lucky, "boots"));
    assert!(waiting.iter().all(|&avatar| !scene.is_drawn(avatar)));

    scene.step(31.0);
    scene.wait_for(|scene| waiting.iter().all(|&avatar| scene.is_drawn(avatar)));
    assert_eq!(failures(&mut scene).iter().filter(|(_, kind)| *kind == AssetErrorKind::Unavailable).count(), 5);
    scene.step(1.5);
    scene.wait_for(|scene| hung.iter().all(|item| scene.shop.loads(item) == 2));
    scene.shop.resume();
    scene.wait_for(|scene| waiting.iter().zip(hung).all(|(&avatar, item)| scene.wears(avatar, item)));
}

#[test]
fn settling_does_not_wait_for_ever_on_a_load_that_hangs() {
    let mut scene = Scene::with(|settings| settings.loader_threads = 1);
    scene.add(wearing(&[]), at(0.0, 0.0));
    scene.crowd.set_settings(settings(|settings| settings.load_timeout = 0.2));
    scene.shop.stall("cap");
    let avatar = scene.add(wearing(&["cap"]), at(0.0, 0.0));
    assert!(scene.is_drawn(avatar) && !scene.crowd.is_complete(avatar));
    scene.shop.resume();
}

#[test]
fn an_item_that_a_memory_source_gains_or_replaces_is_put_on() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&["crown"]), at(0.0, 0.0));
    for radius in [0.5, 1.0] {
        scene.shop.stock.insert(wearable("crown", Category::Hat), hat(radius, 50));
        scene.run(0.2);
        assert!((scene.crowd.bounds(avatar).unwrap().max.y - 1.6 - f64::from(radius)).abs() < 0.01);
    }
}

#[test]
fn a_stand_in_is_worn_and_reported_until_the_real_item_comes() {
    let mut scene = Scene::new();
    scene.shop.stand_in_for("top_hat", Some("cap"));
    let avatar = scene.crowd.spawn(wearing(&["top_hat"]), at(0.0, 0.0)).unwrap();
    scene.run(2.0);
    let height = |scene: &Scene| scene.crowd.bounds(avatar).unwrap().max.y;
    assert!(scene.wears(avatar, "top_hat") && height(&scene) < 2.0 && !scene.crowd.is_complete(avatar));
    assert_eq!(failures(&mut scene), [("top_hat".into(), AssetErrorKind::Unavailable)]);
    scene.shop.stand_in_for("top_hat", None);
    scene.run(2.0);
    assert!(height(&scene) > 2.0 && scene.crowd.is_complete(avatar));
}
