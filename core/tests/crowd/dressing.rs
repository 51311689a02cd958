//! Appearing, and changing clothes.

use throng_core::backend::Command;
use throng_core::*;

use crate::kit::*;

fn failures(scene: &mut Scene) -> Vec<(String, AssetErrorKind)> {
    let mut failures = Vec::new();
    for event in scene.crowd.drain_events() {
        if let Event::ItemFailed { item, error } = event {
            failures.push((item.to_string(), error.kind()));
        }
    }
    failures.sort_by(|a, b| a.0.cmp(&b.0));
    failures
}

#[test]
fn an_avatar_appears_whole_and_says_so() {
    let mut scene = Scene::with(|settings| settings.loader_threads = 2);
    let avatar = scene.crowd.spawn(wearing(&["top_hat", "ponytail", "boots"]), at(0.0, 0.0)).unwrap();
    assert_eq!(scene.crowd.bounds(avatar), Err(CrowdError::NotReady));
    scene.wait_for(|scene| scene.is_drawn(avatar));
    assert_eq!(scene.part_names(avatar), ["Head", "uBody", "lBody", "Hands", "Finger", "Mask_Eyes", "hat", "boot"]);
    assert_eq!(scene.crowd.outfit(avatar).unwrap()[1], (urn("ponytail"), ItemStatus::Hidden { by: 0 }));
    assert_eq!(scene.crowd.drain_events(), [Event::Ready(avatar)]);
    assert_eq!(scene.shop.loads("ponytail"), 0, "what is hidden is not fetched");
}

#[test]
fn a_face_item_takes_the_place_of_the_default() {
    let mut scene = Scene::new();
    for (items, shade) in [(&[][..], 1), (&["blue_eyes"], 2)] {
        let avatar = scene.add(wearing(items), at(0.0, 0.0));
        let faces = scene.crowd.parts(avatar).unwrap().into_iter().filter_map(|part| part.face);
        assert_eq!(faces.map(|face| face.texture.id()).collect::<Vec<_>>(), [texture(shade).id()]);
    }
}

#[test]
fn avatars_share_everything_but_their_regions() {
    let mut scene = Scene::new();
    scene.add(wearing(&["shirt", "boots"]), at(0.0, 0.0));
    let one = scene.crowd.stats().pools;
    assert_eq!(one.textures, 2, "the eyes, and one image for both garments");
    scene.add(wearing(&["shirt", "boots"]).with_skin_color(Color::WHITE), at(0.0, 0.0));
    let two = scene.crowd.stats().pools;
    assert_eq!((two.asset_bytes, two.materials, two.bindings), (one.asset_bytes, one.materials, one.bindings));
    assert_eq!((two.gvb_vertices, scene.shop.loads("shirt")), (2 * one.gvb_vertices, 1));
}

#[test]
fn bad_items_are_left_out_and_reported_once() {
    let mut scene = Scene::new();
    let for_women = wearable("tiara", Category::Tiara).with_representations([Representation::new(BodyShape::Female)]);
    scene.shop.stock.insert(for_women, hat(0.2, 0));
    scene.shop.set_offline(&["top_hat"]);
    let shape = wearing(&["nothing", "top_hat", "bomb", "tiara", "wave", "ponytail"]);
    let avatars = [0.0, 1.0].map(|x| scene.crowd.spawn(shape.clone(), at(x, 0.0)).unwrap());
    scene.settle();
    assert!(avatars.iter().all(|&avatar| scene.is_drawn(avatar)));
    assert!(scene.wears(avatars[0], "ponytail"), "a hat that failed hides nothing");
    use AssetErrorKind::*;
    let expected =
        [("bomb", Invalid), ("nothing", NotFound), ("tiara", Unfit), ("top_hat", Unavailable), ("wave", Unfit)];
    assert_eq!(failures(&mut scene), expected.map(|(item, kind)| (item.to_owned(), kind)));
    scene.crowd.spawn(shape, at(0.0, 0.0)).unwrap();
    scene.settle();
    assert_eq!(failures(&mut scene), []);
}

#[test]
fn a_missing_body_gives_way_to_the_shapes_own() {
    let mut scene = Scene::new();
    let avatar = scene.add(AvatarShape::new(BodyShape::Female).with_body(urn("robot")), at(0.0, 0.0));
    assert!(scene.wears(avatar, BodyShape::Female.urn().as_str()));
}

#[test]
fn items_past_the_limit_are_left_out() {
    let mut scene = {
        let mut limits = Limits::default();
        limits.outfit_items = 1;
        Scene::of(Shop::with_limits(limits), |_| {})
    };
    let avatar = scene.crowd.spawn(wearing(&["cap", "boots"]), at(0.0, 0.0)).unwrap();
    scene.settle();
    assert!(scene.wears(avatar, "cap") && !scene.wears(avatar, "boots"));
    assert_eq!(failures(&mut scene), [("boots".to_owned(), AssetErrorKind::OverLimit)]);
}

#[test]
fn a_cached_swap_shows_in_the_next_frame_and_moves_no_other_region() {
    let mut scene = Scene::new();
    scene.add(wearing(&["top_hat"]), at(1.0, 0.0));
    let avatar = scene.add(wearing(&["cap", "boots"]), at(0.0, 0.0));
    let others = |scene: &Scene| {
        let parts = scene.crowd.parts(avatar).unwrap().into_iter();
        parts.filter(|part| part.name != "hat").map(|part| part.vertices).collect::<Vec<_>>()
    };
    let before = others(&scene);
    scene.crowd.dress(avatar, wearing(&["top_hat", "boots"])).unwrap();
    scene.step(DT);
    assert!(scene.wears(avatar, "top_hat") && scene.is_drawn(avatar));
    assert_eq!(others(&scene), before);
    use Command::*;
    let commands = &scene.frame.commands[..];
    assert!(
        matches!(commands, [SetParts { .. }, DestroyBinding(_), DestroyMaterial(_), DestroyMesh(_), DestroyTexture(_)]),
        "{commands:?}"
    );
}

#[test]
fn a_colour_change_touches_no_geometry() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&["cap"]), at(0.0, 0.0));
    scene.crowd.dress(avatar, wearing(&["cap"]).with_hair_color(Color::new(1.0, f32::NAN, 0.0))).unwrap();
    let [Command::SetColors(_, colors)] = scene.step(0.0).commands[..] else { panic!("{:?}", scene.frame.commands) };
    assert_eq!(colors.get(Tint::Hair), [1.0, 0.0, 0.0]);
    assert_eq!(scene.frame.skin_jobs, []);
}

#[test]
fn the_old_look_stays_until_the_new_has_loaded_and_the_last_change_wins() {
    let mut scene = Scene::with(|settings| settings.loader_threads = 2);
    let avatar = scene.add(wearing(&["cap"]), at(0.0, 0.0));
    scene.shop.stall("coat");
    scene.crowd.dress(avatar, wearing(&["coat"])).unwrap();
    scene.wait_for(|scene| scene.shop.loads("coat") == 1);
    scene.run(0.1);
    assert!(scene.wears(avatar, "cap") && scene.is_drawn(avatar) && !scene.crowd.is_ready(avatar));

    scene.crowd.dress(avatar, wearing(&["shirt"])).unwrap();
    scene.wait_for(|scene| scene.wears(avatar, "shirt"));
    scene.shop.resume();
    scene.settle();
    assert!(scene.wears(avatar, "shirt") && !scene.wears(avatar, "coat") && scene.crowd.is_ready(avatar));
}

#[test]
fn changing_back_cancels_the_swap() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&["cap"]), at(0.0, 0.0));
    scene.crowd.dress(avatar, wearing(&["coat"])).unwrap();
    scene.step(DT);
    scene.crowd.dress(avatar, Profile::new("0x1", wearing(&["cap"]))).unwrap();
    scene.settle();
    assert!(scene.wears(avatar, "cap") && scene.crowd.is_ready(avatar));
    assert_eq!(scene.shop.loads("coat"), 0);
}

#[test]
fn a_reload_brings_the_sources_new_version() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&["cap"]), at(0.0, 0.0));
    scene.shop.stock.insert(wearable("cap", Category::Hat), hat(0.4, 7));
    scene.crowd.reload(&urn("cap"));
    scene.settle();
    assert!((scene.crowd.bounds(avatar).unwrap().max.y - 2.0).abs() < 1e-3);
}

#[test]
fn textures_past_the_threshold_arrive_compressed() {
    let mut scene = Scene::with(|settings| settings.compress_textures_above = 2 * texture(0).bytes());
    let mut encoding = |item| {
        let avatar = scene.add(wearing(&[item]), at(0.0, 0.0));
        let worn = scene.crowd.parts(avatar).unwrap().pop().unwrap();
        worn.material.base_map.as_ref().unwrap().texture.encoding()
    };
    assert_eq!([encoding("cap"), encoding("shirt")], [TextureEncoding::Rgba8, TextureEncoding::Bc1]);
    encoding("boots");
    assert_eq!(scene.crowd.stats().pools.textures, 3, "the shirt and the boots still share theirs");
}
