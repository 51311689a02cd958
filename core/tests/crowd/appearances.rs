//! Palettes, highlights and lights.

use throng_core::backend::Command;
use throng_core::glam::{DVec3, Vec3};
use throng_core::*;

use crate::kit::*;

const RED: Color = Color::new(1.0, 0.0, 0.0);

#[test]
fn forty_thousand_palettes_change_in_one_frame_that_rebuilds_nothing() {
    let mut crowd = Crowd::new(Shop::new(), settings(|settings| settings.skin_unseen = true));
    let fans: Vec<_> = (0..40_000).map(|_| crowd.spawn(AvatarShape::default(), at(0.0, 0.0)).unwrap()).collect();
    crowd.settle();
    crowd.update(0.0);
    let home = Palette::new().with_color("shirt", RED);
    (0..)
        .zip(&fans)
        .for_each(|(number, &fan)| crowd.set_palette(fan, home.clone().with_print("back", number)).unwrap());
    let frame = crowd.update(0.0);
    let is_red = |command: &Command| matches!(command, Command::SetAppearance(_, it) if it.palette.entries()[0].1 == [1.0, 0.0, 0.0]);
    assert!(frame.commands.len() == fans.len() && frame.commands.iter().all(is_red));
    assert!(crowd.update(0.0).commands.is_empty());
}

#[test]
fn an_appearance_outlasts_new_clothes_and_a_resend_and_does_not_pass_to_the_next_in_its_slot() {
    let mut scene = Scene::new();
    let avatar = scene.crowd.spawn(AvatarShape::default(), at(0.0, 0.0)).unwrap();
    let (palette, highlight) = (Palette::new().with_color("shirt", RED), Some(Highlight::outline(RED, 2.0)));
    scene.crowd.set_palette(avatar, palette.clone()).and(scene.crowd.set_highlight(avatar, highlight)).unwrap();
    let shown = |scene: &mut Scene, avatar| {
        scene.settle();
        let appearance = &scene.checker.tables.avatar(scene.crowd.slot(avatar).unwrap()).unwrap().appearance;
        (appearance.palette.clone(), appearance.highlight)
    };
    assert_eq!(shown(&mut scene, avatar), (palette.clone(), highlight));
    scene.crowd.dress(avatar, AvatarShape::new(BodyShape::Female)).unwrap();
    scene.crowd.resend();
    assert_eq!(shown(&mut scene, avatar), (palette.clone(), highlight));
    assert_eq!(scene.crowd.in_slot(scene.crowd.slot(avatar).unwrap()), Some(avatar));

    let too_wide = Some(Highlight::outline(RED, 33.0));
    assert_eq!(scene.crowd.set_highlight(avatar, too_wide), Err(CrowdError::InvalidHighlight));
    scene.crowd.set_highlight(avatar, None).unwrap();
    assert_eq!(shown(&mut scene, avatar), (palette, None));

    scene.crowd.despawn(avatar).unwrap();
    scene.settle();
    let next = scene.add(AvatarShape::default(), at(0.0, 0.0));
    assert_eq!(shown(&mut scene, next), (Palette::new(), None));
}

#[test]
fn lights_stay_until_they_are_replaced_and_a_bad_one_is_reported() {
    let (mut scene, lamp) = (Scene::new(), Light::point(DVec3::Y, Vec3::ONE, 5.0));
    scene.crowd.set_lights(&[lamp]);
    (0..3).for_each(|_| assert_eq!(scene.step(DT).lights, [lamp]));
    assert_eq!(scene.crowd.drain_events(), []);
    scene.crowd.set_lights(&[lamp.towards(Vec3::ZERO, 0.1, 0.2)]);
    scene.step(DT);
    assert_eq!(scene.crowd.drain_events(), [Event::InvalidInput { avatar: None, error: CrowdError::InvalidLight }]);
}

#[test]
fn holograms_share_one_body_and_leave_nothing_behind() {
    let mut scene = Scene::with(|settings| (settings.loader_threads, settings.load_timeout) = (2, 1e6));
    scene.shop.stall("top_hat");
    let shape = AvatarShape::default().with_wearable(urn("top_hat"));
    let avatars = [-0.5, 0.0, 0.5].map(|x| scene.crowd.spawn(shape.clone(), at(x, 0.0)).unwrap());
    patiently(|| scene.step(DT).views[0].instances.len() == 3);
    assert_eq!((scene.checker.tables.avatar_count(), scene.frame.skin_jobs.len()), (1, 1));
    assert_eq!(scene.crowd.in_slot(scene.frame.views[0].instances[0].avatar), None);

    scene.crowd.set_visibility(avatars[0], Visibility::HIDDEN).unwrap();
    assert_eq!(scene.step(DT).views[0].instances.len(), 2);
    avatars.into_iter().for_each(|avatar| scene.crowd.despawn(avatar).unwrap());
    scene.shop.resume();
    scene.settle();
    scene.assert_empty();
}
