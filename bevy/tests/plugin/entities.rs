//! Avatars as entities: transforms, parents, visibility, layers, sockets, events and picking.

use std::path::Path;

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{NormalizedRenderTarget, Viewport};
use bevy::core_pipeline::prepass::{MotionVectorPrepass, ViewPrepassTextures};
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{Location, PointerId, PointerLocation};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy_throng::EmoteChanged;
use bevy_throng::prelude::*;
use bevy_throng::throng_core::{EmoteChange, EmoteIntent, Urn};
use image::RgbaImage;

use crate::studio::{SIZE, Studio};

const CHEST: Vec3 = Vec3::new(0.0, 1.1, 0.0);

fn is_drawn(picture: &RgbaImage, pixel: (u32, u32)) -> bool {
    picture[pixel] != picture[(0, 0)]
}

#[test]
fn transforms_parents_visibility_layers_and_despawning_work_in_a_split_screen() {
    let Some(mut studio) = Studio::new(Path::new(".")) else { return };
    let [left, right] = [0, 1].map(|half| {
        let viewport = Viewport {
            physical_position: UVec2::new(half * SIZE.x / 2, 0),
            physical_size: SIZE / UVec2::new(2, 1),
            ..default()
        };
        let camera = studio.camera(Vec3::new(0.0, 1.0, 6.0), Vec3::Y);
        studio.entity(camera).insert((
            Camera { viewport: Some(viewport), order: half as isize, ..default() },
            RenderLayers::from_layers(&[0, 70 + half as usize]),
        ));
        camera
    });
    let parent = studio.spawn((Transform::from_xyz(-1.0, 0.0, 0.0), Visibility::default()));
    let avatar = studio.spawn((Avatar::random(1), ChildOf(parent), Transform::from_xyz(0.2, 0.0, 0.0)));
    let seen_at = |studio: &mut Studio, x: f32| {
        let picture = studio.shoot("split-screen");
        [left, right].map(|camera| is_drawn(&picture, studio.pixel(camera, CHEST + Vec3::X * x)))
    };
    assert_eq!([seen_at(&mut studio, -0.8), seen_at(&mut studio, 0.9)], [[true; 2], [false; 2]]);
    studio.entity(parent).insert(Transform::from_xyz(0.7, 0.0, 0.0));
    assert_eq!([seen_at(&mut studio, -0.8), seen_at(&mut studio, 0.9)], [[false; 2], [true; 2]]);
    studio.entity(parent).insert(Visibility::Hidden);
    assert_eq!(seen_at(&mut studio, 0.9), [false; 2]);
    studio.entity(parent).insert(Visibility::Inherited);
    studio.entity(avatar).insert(RenderLayers::from_layers(&[71]));
    assert_eq!(seen_at(&mut studio, 0.9), [false, true]);
    studio.entity(avatar).remove::<RenderLayers>();
    assert_eq!(seen_at(&mut studio, 0.9), [true; 2]);
    studio.entity(avatar).remove::<Avatar>();
    assert_eq!(seen_at(&mut studio, 0.9), [false; 2]);
    studio.entity(avatar).insert(Avatar::random(2));
    assert_eq!(seen_at(&mut studio, 0.9), [true; 2]);
    studio.entity(parent).despawn();
    assert_eq!((seen_at(&mut studio, 0.9), studio.crowd().stats().avatars), ([false; 2], 0));
}

#[derive(Resource, Default)]
struct Heard(Vec<String>);

#[test]
fn events_sockets_picking_and_motion_vectors_follow_the_avatar() {
    let Some(mut studio) = Studio::new(Path::new(".")) else { return };
    let camera = studio.camera(Vec3::new(0.0, 1.0, 4.0), Vec3::Y);
    studio.entity(camera).insert((Msaa::Off, MotionVectorPrepass));
    let [avatar, behind] = [0.0, -2.0].map(|z| studio.spawn((Avatar::random(1), Transform::from_xyz(0.0, 0.0, z))));
    let socket = studio.spawn((AvatarSocket::Bone(Bone::RightHand), ChildOf(avatar)));
    let held = studio.spawn((Transform::from_xyz(0.0, 0.1, 0.0), ChildOf(socket)));
    studio.app.init_resource::<Heard>();
    studio.entity(avatar).observe(|_: On<AvatarReady>, mut heard: ResMut<Heard>| heard.0.push("ready".into()));
    studio
        .entity(avatar)
        .observe(|it: On<EmoteChanged>, mut heard: ResMut<Heard>| heard.0.push(format!("{:?}", it.change)));
    studio.shoot("standing");

    let position = UVec2::from(studio.pixel(camera, CHEST)).as_vec2();
    let target = NormalizedRenderTarget::Image(studio.target.clone().into());
    let pointer = PointerId::Touch(1);
    // Bevy casts no rays without one.
    studio.spawn(bevy::window::PrimaryWindow);
    studio.spawn((pointer, PointerLocation::new(Location { target, position })));
    let hovered = |studio: &mut Studio| {
        (0..2).for_each(|_| studio.step(0.0));
        let hits = &studio.app.world().resource::<HoverMap>()[&pointer];
        hits.iter().map(|(&entity, hit)| (entity, hit.extra_as::<Bone>().is_some())).collect::<Vec<_>>()
    };
    assert_eq!(hovered(&mut studio), [(avatar, true)]);
    studio.entity(avatar).insert(Pickable::IGNORE);
    assert_eq!(hovered(&mut studio), [(behind, true)]);

    let hand = |studio: &mut Studio| studio.entity(held).get::<GlobalTransform>().unwrap().translation();
    let lowered = hand(&mut studio);
    studio.entity(avatar).insert(AvatarEmote(EmoteIntent::new(Urn::emote("wave").unwrap())));
    studio.shoot("standing");
    (0..4).for_each(|_| studio.step(0.2));
    let bone =
        studio.crowd().bone(studio.crowd().avatar(avatar).unwrap(), Bone::RightHand).unwrap().translation.as_vec3();
    let raised = hand(&mut studio);
    assert!(
        raised.y > lowered.y + 0.4 && (raised.distance(bone.to_array().into()) - 0.1).abs() < 1e-3,
        "{lowered} {raised} {bone}"
    );
    studio.entity(avatar).remove::<AvatarEmote>();
    (0..2).for_each(|_| studio.step(0.0));
    let expected = ["ready".into(), format!("{:?}", EmoteChange::Started), format!("{:?}", EmoteChange::Interrupted)];
    assert_eq!(studio.app.world().resource::<Heard>().0, expected);

    // Bevy's vectors lead from the last frame to this one, in the picture's widths and heights.
    let step = Vec3::new(0.2, 0.1, 0.0);
    studio.entity(avatar).insert(Transform::from_translation(step));
    studio.step(0.0);
    let [before, now] = [CHEST, CHEST + step].map(|place| UVec2::from(studio.pixel(camera, place + Vec3::Z * 0.1)));
    let world = studio.app.sub_app_mut(RenderApp).world_mut();
    let texture = world
        .query::<&ViewPrepassTextures>()
        .single(world)
        .unwrap()
        .motion_vectors
        .clone()
        .unwrap()
        .texture
        .default_view;
    let moved = studio.texel(&texture, now).xy() * SIZE.as_vec2();
    assert!(moved.distance(now.as_vec2() - before.as_vec2()) < 1.5, "{moved} for {before} to {now}");
}
