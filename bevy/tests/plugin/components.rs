//! What each component tells the crowd. No test here has a camera.

use std::path::Path;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_throng::prelude::*;
use bevy_throng::throng_content::{BuiltinSource, Importer};
use bevy_throng::throng_core::{self as core, AnimationLayer, AssetSource, AvatarInputs, Course, Cues, Playback, Urn};
use bevy_throng::*;

use crate::studio::Studio;

fn ready(studio: &mut Studio, bundle: impl Bundle) -> Entity {
    let entity = studio.spawn((Avatar::random(1), bundle));
    studio.until(|studio| studio.crowd().avatar(entity).is_some_and(|it| studio.crowd().is_ready(it)));
    entity
}

fn inputs(studio: &Studio, entity: Entity) -> AvatarInputs {
    studio.crowd().inputs(studio.crowd().avatar(entity).unwrap()).unwrap()
}

fn run(studio: &mut Studio, tenths: u32) {
    (0..tenths).for_each(|_| studio.step(0.1));
}

#[track_caller]
fn assert_passed<C: Component>(studio: &mut Studio, entity: Entity, component: C, is_set: fn(AvatarInputs) -> bool) {
    studio.entity(entity).insert(component);
    studio.step(0.0);
    assert!(is_set(inputs(studio, entity)), "it arrives");
    studio.entity(entity).remove::<C>();
    studio.step(0.0);
    assert!(!is_set(inputs(studio, entity)), "it is undone");
}

#[test]
fn each_component_reaches_the_crowd_and_is_undone() {
    let Some(studio) = &mut Studio::new(Path::new(".")) else { return };
    let (it, wave, red) = (ready(studio, ()), Urn::emote("wave").unwrap(), core::Color::new(1.0, 0.0, 0.0));
    assert_passed(studio, it, AvatarMotion::walking(Vec3::Z), |it| it.motion.velocity.z == 1.0);
    assert_passed(studio, it, AvatarAnimation::emote("wave"), |it| it.playback.is_some());
    let layers = AvatarLayers(vec![AnimationLayer::new(Playback::emote(wave.clone()))]);
    assert_passed(studio, it, layers, |it| it.layers.is_some());
    assert_passed(studio, it, AvatarLocomotion(default()), |it| it.locomotion.is_some());
    assert_passed(studio, it, AvatarTimeScale(2.0), |it| it.time_scale == Some(core::TimeScale(2.0)));
    assert_passed(studio, it, AvatarIk(core::Ik::new()), |it| it.ik.is_some());
    assert_passed(studio, it, AvatarCues(Cues::new()), |it| it.cues.is_some());
    assert_passed(studio, it, AvatarFace(core::FacePose::new()), |it| it.face.is_some());
    let palette = AvatarPalette(core::Palette::new().with_color("team", red));
    assert_passed(studio, it, palette, |it| it.palette.is_some_and(|it| it.color("team").is_some()));
    assert_passed(studio, it, AvatarHighlight(core::Highlight::fill(red, 0.5)), |it| it.highlight.is_some());
    let held = AvatarAttachments(vec![core::Attachment::item(wave, Bone::Head)]);
    assert_passed(studio, it, held, |it| it.attachments.is_some());
    let hidden = AvatarHiddenParts(core::HiddenParts::new().named("hair"));
    assert_passed(studio, it, hidden, |it| it.hidden_parts.is_some_and(|it| !it.names().is_empty()));
}

#[test]
fn an_entity_that_is_left_alone_tells_the_crowd_nothing() {
    let Some(studio) = &mut Studio::new(Path::new(".")) else { return };
    let entity = ready(studio, (AvatarMotion::walking(Vec3::Z), AvatarTimeScale(2.0)));
    studio.entity(entity).with_child(AvatarSocket::Bone(Bone::RightHand));
    run(studio, 2);
    let (member, aside) = (studio.crowd().avatar(entity).unwrap(), core::Transform::at(core::glam::DVec3::X));
    let mut crowd = studio.app.world_mut().resource_mut::<ThrongCrowd>();
    crowd.set_transform(member, aside).and(crowd.set_motion(member, core::Motion::STILL)).unwrap();
    crowd.set_time_scale(member, 3.0).unwrap();
    run(studio, 3);
    let AvatarInputs { transform, motion, time_scale, .. } = inputs(studio, entity);
    assert_eq!((transform, motion, time_scale), (aside, core::Motion::STILL, Some(core::TimeScale(3.0))));
}

#[test]
fn only_a_new_translation_calls_an_avatar_back_from_its_course() {
    let Some(studio) = &mut Studio::new(Path::new(".")) else { return };
    let (entity, going) = (ready(studio, ()), |x, z| AvatarCourse(Course::velocity(core::glam::Vec3::new(x, 0.0, z))));
    let turn = |studio: &mut Studio| studio.entity(entity).get_mut::<Transform>().unwrap().rotate_y(0.3);
    let arrives = |studio: &mut Studio, x, z| {
        run(studio, 10);
        let position = studio.crowd().transform(studio.crowd().avatar(entity).unwrap()).unwrap().position;
        assert!(position.distance([x, 0.0, z].into()) < 1e-3, "{position} is not at {x}, {z}");
    };
    studio.entity(entity).insert(going(1.0, 0.0)).with_child(AvatarSocket::Bone(Bone::RightHand));
    arrives(studio, 1.0, 0.0);
    studio.entity(entity).insert(going(2.0, 0.0));
    arrives(studio, 3.0, 0.0);
    turn(studio);
    arrives(studio, 5.0, 0.0);
    turn(studio);
    studio.entity(entity).insert(going(0.0, 1.0));
    arrives(studio, 5.0, 1.0);
    studio.entity(entity).remove::<AvatarCourse>();
    arrives(studio, 5.0, 1.0);
    turn(studio);
    arrives(studio, 5.0, 1.0);
    studio.entity(entity).insert(Transform::from_xyz(-1.0, 0.0, 0.0));
    arrives(studio, -1.0, 0.0);
}

#[test]
fn a_disabled_avatar_leaves_and_comes_back_as_it_then_is() {
    let Some(studio) = &mut Studio::new(Path::new(".")) else { return };
    let entity = ready(studio, Transform::from_xyz(2.0, 0.0, 0.0));
    studio.entity(entity).insert(Disabled).insert(AvatarTimeScale(2.0));
    run(studio, 3);
    assert_eq!((studio.crowd().avatar(entity), studio.crowd().stats().avatars), (None, 0));
    studio.entity(entity).remove::<Disabled>();
    run(studio, 1);
    let AvatarInputs { transform, time_scale, .. } = inputs(studio, entity);
    assert_eq!((transform.position.x, time_scale), (2.0, Some(core::TimeScale(2.0))));
}

#[test]
fn footsteps_and_markers_reach_observers() {
    #[derive(Resource, Default)]
    struct Heard([u32; 2]);

    let Some(studio) = &mut Studio::new(Path::new(".")) else { return };
    let cues = Cues::new().with_footsteps().with_marker(Urn::emote("wave").unwrap(), 0.3, "up");
    let entity = ready(studio, (AvatarCues(cues), AvatarMotion::walking(Vec3::Z * 1.5)));
    studio.app.init_resource::<Heard>();
    studio.entity(entity).observe(|_: On<FootLanded>, mut heard: ResMut<Heard>| heard.0[0] += 1);
    studio
        .entity(entity)
        .observe(|it: On<MarkerPassed>, mut heard: ResMut<Heard>| heard.0[1] += u32::from(&*it.name == "up"));
    run(studio, 20);
    studio.entity(entity).insert(AvatarAnimation::emote("wave"));
    studio.step(0.0);
    studio.app.world_mut().resource_mut::<ThrongCrowd>().settle();
    run(studio, 6);
    let [steps, markers] = studio.app.world().resource::<Heard>().0;
    assert!(steps >= 2 && markers == 1, "{steps}, {markers}");
}

#[test]
fn an_emotes_sound_reaches_observers() {
    #[derive(Resource, Default)]
    struct Heard(Vec<Option<(Vec<u8>, bool)>>);

    let wave = BuiltinSource::new(&Importer::default()).load(&Urn::emote("wave").unwrap(), core::BodyShape::Male);
    let Ok(core::Asset::Emote(wave)) = wave else { panic!("there is no built-in wave") };
    let (song, source) = (Urn::emote("song").unwrap(), core::MemorySource::new());
    source.insert(
        core::Item::emote(song.clone(), true),
        core::Emote::new(wave.clip.clone(), true).with_sound(&b"OggS"[..]),
    );

    let Some(studio) = &mut Studio::with(Path::new("."), ThrongPlugin::default().with_source(source)) else { return };
    let entity = ready(studio, ());
    studio.app.init_resource::<Heard>();
    studio
        .entity(entity)
        .observe(|it: On<SoundStarted>, mut heard: ResMut<Heard>| heard.0.push(Some((it.sound.to_vec(), it.looping))))
        .observe(|_: On<SoundStopped>, mut heard: ResMut<Heard>| heard.0.push(None))
        .insert(AvatarEmote(core::EmoteIntent::new(song)));
    studio.until(|studio| !studio.app.world().resource::<Heard>().0.is_empty());
    studio.entity(entity).remove::<AvatarEmote>();
    run(studio, 6);
    assert_eq!(studio.app.world().resource::<Heard>().0, [Some((b"OggS".to_vec(), true)), None]);
}
