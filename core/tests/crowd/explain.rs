//! Each reason for an avatar's not being drawn, dressed or moving as asked.

use throng_core::glam::{DVec3, Mat4, Vec3};
use throng_core::specs::{Builder, WorldExt};
use throng_core::*;

use crate::kit::*;

/// What is said of a healthy avatar after a change, and a frame.
fn explained<T>(change: impl FnOnce(&mut Scene, Avatar) -> T) -> Explanation {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&["cap"]), at(0.0, 0.0));
    change(&mut scene, avatar);
    scene.crowd.settle();
    scene.step(DT);
    let explanation = scene.crowd.explain(avatar).unwrap();
    assert!(!explanation.is_drawn || scene.is_drawn(avatar), "{explanation}");
    explanation
}

#[track_caller]
fn assert_undrawn<T>(reason: Reason, change: impl FnOnce(&mut Crowd, Avatar) -> T) {
    let explanation = explained(|scene, avatar| change(&mut scene.crowd, avatar));
    assert_eq!((explanation.is_drawn, explanation.reasons), (false, vec![reason]));
}

#[track_caller]
fn assert_drawn<T>(reasons: &[Reason], change: impl FnOnce(&mut Scene, Avatar) -> T) {
    let explanation = explained(change);
    assert_eq!((explanation.is_drawn, &explanation.reasons[..]), (true, reasons));
}

fn absent(item: &str) -> AssetError {
    AssetError::new(item, AssetErrorKind::NotFound, "no such item")
}

#[test]
fn a_healthy_avatar_has_no_reason_whatever_its_shadow_does() {
    let away = view_from(50.0, 4.0).depth_only();
    let explanation = explained(|scene, _| scene.crowd.set_views(&[view_from(0.0, 4.0), away]));
    assert_eq!((explanation.level.is_some(), &explanation.views[..]), (true, &[None, Some(Unseen::Outside)][..]));
    assert_eq!(explanation.to_string(), "drawn, dressed and moving as asked");
}

#[test]
fn a_source_with_no_body_at_all_is_named() {
    let mut crowd = Crowd::new(std::sync::Arc::new(MemorySource::new()), Settings::default());
    let avatar = crowd.spawn(AvatarShape::default(), Transform::IDENTITY).unwrap();
    crowd.set_views(&[view_from(0.0, 4.0)]);
    crowd.settle();
    let explanation = crowd.explain(avatar).unwrap();
    assert!(!explanation.is_drawn && explanation.reasons.contains(&Reason::NoBody), "{explanation}");
}

#[test]
fn each_way_of_being_hidden_is_named() {
    assert_undrawn(Reason::Hidden, |crowd, avatar| crowd.set_visibility(avatar, Visibility::HIDDEN));
    assert_undrawn(Reason::Blocked, |crowd, avatar| crowd.set_visibility(avatar, Visibility::BLOCKED));
    assert_undrawn(Reason::Banned, |crowd, avatar| crowd.set_visibility(avatar, Visibility::BANNED));
    let areas = [9.0, 0.0].map(|x| HidingArea::new(DVec3::X * x, Vec3::ONE));
    assert_undrawn(Reason::InHidingArea(1), |crowd, _| crowd.set_hiding_areas(areas.into()));
    assert_undrawn(Reason::ScaledToNothing, |crowd, avatar| crowd.set_transform(avatar, at(0.0, 0.0).with_scale(0.0)));
    assert_undrawn(Reason::NoViews, |crowd, _| crowd.set_views(&[]));
    assert_undrawn(Reason::NoParts, |crowd, avatar| crowd.dress(avatar, wearing(&[]).with_show_only_wearables(true)));
    assert_drawn(&[Reason::Tiny], |scene, avatar| scene.crowd.set_transform(avatar, at(0.0, 0.0).with_scale(1e-4)));
}

#[test]
fn each_way_of_being_out_of_view_is_named() {
    let in_view = |cause| Reason::NotInView { view: 0, cause };
    assert_undrawn(in_view(Unseen::Behind), |crowd, _| crowd.set_views(&[view_from(0.0, -0.6)]));
    assert_undrawn(in_view(Unseen::Outside), |crowd, _| crowd.set_views(&[view_from(2.8, 4.0)]));
    assert_undrawn(in_view(Unseen::FirstPerson), |crowd, avatar| {
        crowd.set_visibility(avatar, Visibility::FIRST_PERSON)
    });
    assert_undrawn(in_view(Unseen::OtherLayers), |crowd, _| crowd.set_views(&[view_from(0.0, 4.0).on_layers(2)]));
    let eye = DVec3::new(0.0, 1.6, 0.2);
    assert_undrawn(in_view(Unseen::TooNear), |crowd, _| {
        crowd.set_views(&[View::perspective(eye, DVec3::Y, 1.0, [9, 9]).unwrap()])
    });
    let shallow = View::from_matrices(
        Mat4::from_translation(Vec3::NEG_Z * 4.0).as_dmat4(),
        throng_core::glam::camera::rh::proj::directx::perspective(1.0, 1.0, 0.1, 2.0),
        [9, 9],
    );
    assert_undrawn(in_view(Unseen::TooFar), |crowd, _| crowd.set_views(&[shallow.unwrap()]));
    assert_undrawn(in_view(Unseen::NoShadow), |crowd, avatar| {
        let mut visibility = Visibility::SHOWN;
        visibility.no_shadow = true;
        crowd.set_views(&[view_from(0.0, 4.0).depth_only()]);
        crowd.set_visibility(avatar, visibility)
    });
}

#[test]
fn a_sleeper_is_explained_from_where_it_has_got_to() {
    let mut scene = Scene::with(|settings| settings.far_crowd = 0);
    let avatar = scene.add(wearing(&[]), at(0.0, -200.0));
    scene.crowd.set_course(avatar, Some(Course::velocity(Vec3::X * 10.0))).unwrap();
    scene.run(1.0);
    let explanation = scene.crowd.explain(avatar).unwrap();
    assert_eq!((explanation.is_drawn, explanation.level, scene.crowd.stats().asleep), (true, Some(FAR_LEVEL), 1));
    scene.step(20.0);
    assert_eq!(
        scene.crowd.explain(avatar).unwrap().to_string(),
        "not drawn:\n- view 0 leaves it out: it is outside the picture"
    );
}

#[test]
fn an_avatar_that_is_on_its_way_says_what_it_waits_for() {
    let mut scene = Scene::with(|settings| (settings.loader_threads, settings.gvb_max_vertices) = (2, 4000));
    scene.shop.stall("coat");
    scene.shop.stall("dance");
    let avatar = scene.crowd.spawn(wearing(&["coat"]), at(0.0, 0.0)).unwrap();
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("dance"))).unwrap();
    let says = |scene: &Scene, reason| scene.crowd.explain(avatar).unwrap().reasons.first() == Some(&reason);
    assert!(says(&scene, Reason::Queued));
    scene.wait_for(|scene| says(scene, Reason::Loading(vec![urn("coat")])));
    scene.crowd.dress(avatar, wearing(&[])).unwrap();
    scene.wait_for(|scene| says(scene, Reason::ClipLoading { role: ClipRole::Emote, clip: urn("dance") }));
    scene.shop.resume();

    let others: Vec<_> = (0..200).map(|_| scene.crowd.spawn(wearing(&[]), at(0.0, -1.0)).unwrap()).collect();
    scene.settle();
    scene.run(0.5);
    let explanation = others.iter().map(|&it| scene.crowd.explain(it).unwrap()).find(|it| !it.is_drawn).unwrap();
    assert_eq!(explanation.reasons, [Reason::WaitingForRoom]);
}

#[test]
fn what_is_not_worn_is_named_with_its_cause() {
    let dressed = |shape: AvatarShape| move |scene: &mut Scene, avatar| scene.crowd.dress(avatar, shape);
    let failed = |item| Reason::ItemFailed { item: urn(item), error: absent(item) };
    assert_drawn(&[failed("kap")], dressed(wearing(&["kap"])));
    assert_drawn(&[failed("orc"), Reason::OtherBody(BodyShape::Male)], dressed(wearing(&[]).with_body(urn("orc"))));
    assert_drawn(
        &[Reason::ItemHidden { item: urn("ponytail"), by: urn("top_hat") }],
        dressed(wearing(&["ponytail", "top_hat"])),
    );
    assert_drawn(
        &[Reason::ItemDisplaced { item: urn("coat"), by: urn("shirt") }],
        dressed(wearing(&["shirt", "coat"])),
    );
    let dummy = wearing(&["coat", "ponytail"]).with_show_only_wearables(true);
    assert_drawn(&[Reason::OnlyWearablesShown(urn("ponytail"))], dressed(dummy));
    assert_drawn(&[failed("flag")], |scene, avatar| {
        scene.crowd.set_attachments(avatar, [Attachment::item(urn("flag"), Bone::Head)])
    });
    let hidden = HiddenParts::new().named("hat").named("hta");
    assert_drawn(&[Reason::UnknownPart("hta".into())], |scene, avatar| scene.crowd.set_hidden_parts(avatar, hidden));
    assert_drawn(
        &[Reason::StandIn(AssetError::new("coat", AssetErrorKind::Unavailable, "the shop is shut"))],
        |scene, avatar| {
            scene.shop.stand_in_for("coat", Some("shirt"));
            scene.crowd.dress(avatar, wearing(&["coat"]))
        },
    );
    assert_drawn(&[failed("swagger")], |scene, avatar| {
        scene.crowd.set_settings(settings(|settings| settings.locomotion[Gait::Run] = urn("swagger")));
        scene.crowd.dress(avatar, wearing(&[]))
    });

    let mut crowd = Crowd::new(std::sync::Arc::new(MemorySource::new()), settings(|_| {}));
    crowd.set_views(&[view_from(0.0, 4.0)]);
    let avatar = crowd.spawn(wearing(&[]), at(0.0, 0.0)).unwrap();
    crowd.settle();
    let expected = format!("not drawn:\n- it has no body\n- {} is left out: no such item", BodyShape::Male.urn());
    assert_eq!(crowd.explain(avatar).unwrap().to_string(), expected);
}

#[test]
fn a_clip_that_does_not_play_is_named_with_its_cause() {
    let plays = |playback: Playback| move |scene: &mut Scene, avatar| scene.crowd.set_playback(avatar, Some(playback));
    let emotes = |intent: EmoteIntent| move |scene: &mut Scene, avatar| scene.crowd.play_emote(avatar, intent);
    let (role, clip, wave) = (ClipRole::Playback, urn("wave"), Playback::emote(urn("wave")));
    let failed = |role| [Reason::ClipFailed { role, clip: urn("wav"), error: absent("wav") }];
    assert_drawn(&failed(role), plays(Playback::emote(urn("wav"))));
    assert_drawn(&failed(ClipRole::Emote), emotes(EmoteIntent::new(urn("wav"))));
    assert_drawn(
        &[Reason::ClipEarly { role, clip: clip.clone(), starts_at: 9.0 }],
        plays(wave.clone().starting_at(9.0)),
    );
    assert_drawn(&[Reason::ClipOver { role, clip: clip.clone() }], plays(wave.clone().at(5.0)));
    assert_drawn(&[Reason::ClipPaused { role, clip: clip.clone() }], plays(wave.clone().with_speed(0.0)));
    assert_drawn(&[], plays(Playback::emote(urn("statue"))));
    assert_drawn(&[Reason::EmoteTimedOut(clip.clone())], emotes(EmoteIntent::new(clip.clone()).starting_at(-9.0)));
    let layer = AnimationLayer::new(wave).with_weight(0.0);
    assert_drawn(&[Reason::LayerHasNoEffect(0)], |scene, avatar| scene.crowd.set_layers(avatar, [layer]));
    assert_drawn(&[Reason::EmoteWaits(clip.clone())], |scene, avatar| {
        scene.crowd.set_motion(avatar, Motion::new(Vec3::Z, true)).unwrap();
        scene.crowd.play_emote(avatar, EmoteIntent::new(clip.clone()))
    });
    assert_drawn(&[], |scene, avatar| {
        emotes(EmoteIntent::new(urn("wav")))(scene, avatar).unwrap();
        scene.settle();
        emotes(EmoteIntent::new(clip.clone()))(scene, avatar)
    });
}

#[test]
fn what_else_keeps_an_avatar_from_moving_is_named() {
    assert_drawn(&[Reason::Paused], |scene, avatar| scene.crowd.set_time_scale(avatar, 0.0));
    assert_drawn(&[Reason::NoMotion], |scene, avatar| scene.crowd.set_transform(avatar, at(0.02, 0.0)));
    assert_drawn(&[Reason::GaitCovered], |scene, avatar| {
        scene.crowd.set_playback(avatar, Some(Playback::emote(urn("dance")))).unwrap();
        scene.crowd.set_motion(avatar, Motion::new(Vec3::Z, true)).unwrap();
        scene.run(0.5);
    });
    assert_drawn(&[Reason::NoHumanoid, Reason::TooFarForIk], |scene, avatar| {
        scene.crowd.set_views(&[view_from(0.0, 50.0)]);
        scene.crowd.set_ik(avatar, Some(Ik::new().looking_at(DVec3::X)))
    });
    let face = FacePose::new().with_morph("grin", 1.0).with_expression("hapy", 1.0);
    let unknown = [Reason::UnknownMorph("grin".into()), Reason::UnknownExpression("hapy".into())];
    assert_drawn(&unknown, |scene, avatar| scene.crowd.set_face(avatar, Some(face)));

    let source = MemorySource::new();
    source.insert(CATALOG[0].0.clone(), CATALOG[0].1.clone());
    let mut crowd = Crowd::new(std::sync::Arc::new(source), settings(|_| {}));
    crowd.set_views(&[view_from(0.0, 4.0)]);
    let avatar = crowd.spawn(wearing(&[]), at(0.0, 0.0)).unwrap();
    crowd.settle();
    crowd.update(0.0);
    assert_eq!(crowd.explain(avatar).unwrap().reasons, [Reason::NoGait(Gait::Idle), Reason::CrowdPaused]);
    crowd.despawn(avatar).unwrap();
    assert_eq!(crowd.explain(avatar), Err(CrowdError::StaleAvatar));

    let mut host = Host::new(|_| {});
    let entity = host.world.create_entity().with(wearing(&[])).with(at(f64::NAN, 0.0)).build();
    systems::settle(&host.world);
    host.step();
    let explanation = host.world.system_data::<Inspector>().explain(entity.into()).unwrap();
    assert_eq!(explanation.reasons, [Reason::InvalidInput(CrowdError::InvalidTransform)]);
}

#[test]
fn failures_keep_their_cause_and_name_everybody_that_they_touch() {
    let mut scene = Scene::new();
    let avatars =
        [&["kap"][..], &[], &["kap", "coat"]].map(|items| scene.crowd.spawn(wearing(items), at(0.0, 0.0)).unwrap());
    scene.crowd.play_emote(avatars[1], EmoteIntent::new(urn("wav"))).unwrap();
    scene.crowd.set_playback(avatars[2], Some(Playback::emote(urn("wav")))).unwrap();
    scene.settle();
    let left_out =
        |event| if let Event::LeftOut { avatar, item, error } = event { Some((item, avatar, error)) } else { None };
    let mut told: Vec<_> = scene.crowd.drain_events().into_iter().filter_map(left_out).collect();
    told.sort_by_key(|(item, avatar, _)| (item.clone(), *avatar));
    let expected =
        [("kap", 0), ("kap", 2), ("wav", 1), ("wav", 2)].map(|(item, who)| (urn(item), avatars[who], absent(item)));
    assert_eq!(told, expected);

    scene.run(2.0);
    let listed = |scene: &Scene| {
        let each =
            |Failure { item, error, avatars, .. }| avatars.into_iter().map(move |it| (item.clone(), it, error.clone()));
        scene.crowd.failures().into_iter().flat_map(each).collect::<Vec<_>>()
    };
    assert_eq!(listed(&scene), expected);
    scene.shop.stock.insert(wearable("kap", Category::Hat), hat(0.2, 1));
    scene.settle();
    assert_eq!(listed(&scene), expected[2..]);
}
