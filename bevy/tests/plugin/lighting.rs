//! Avatars among Bevy's meshes, lights and cameras.

use std::path::Path;

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::camera::Hdr;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass, NormalPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::{CascadeShadowConfigBuilder, IrradianceVolume, NotShadowCaster};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_throng::AvatarCourse;
use bevy_throng::prelude::*;
use bevy_throng::throng_core::{self, AvatarShape, BodyShape, Course};

use crate::studio::{Studio, brightness, difference};

/// On the bare chest of an avatar at the origin, and where its shadow falls.
const CHEST: Vec3 = Vec3::new(0.0, 1.1, 0.12);
const BEHIND: Vec3 = Vec3::new(-0.66, 0.0, -1.1);
const TO_LIGHT: Vec3 = Vec3::new(0.6, 1.0, 1.0);

fn pale() -> Avatar {
    Avatar::new(AvatarShape::new(BodyShape::Male).with_skin_color(throng_core::Color::new(0.8, 0.8, 0.8)))
}

/// A floor and a sun with shadows.
fn stage(studio: &mut Studio) -> Entity {
    studio.mesh(Plane3d::new(Vec3::Y, Vec2::splat(60.0)), Color::srgb(0.5, 0.5, 0.5), Vec3::ZERO);
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: 2,
        first_cascade_far_bound: 7.0,
        maximum_distance: 50.0,
        ..default()
    };
    let sun = DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() };
    studio.spawn((sun, cascades.build(), Transform::from_translation(TO_LIGHT).looking_at(Vec3::ZERO, Vec3::Y)))
}

#[test]
fn avatars_share_depth_shadows_lights_fog_and_tones_with_meshes() {
    let Some(mut studio) = Studio::new(Path::new(".")) else { return };
    let (sun, camera) = (stage(&mut studio), studio.camera(Vec3::new(0.0, 2.0, 3.5), Vec3::Y * 0.8));
    let avatar = studio.spawn((pale(), NotShadowCaster));
    let unshadowed = studio.shoot("no-shadow");
    studio.entity(avatar).remove::<NotShadowCaster>();
    let sunny = studio.shoot("sunny");
    let (chest, behind) = (studio.pixel(camera, CHEST), studio.pixel(camera, BEHIND));
    assert!(brightness(&sunny, behind) + 40 < brightness(&unshadowed, behind), "it casts a shadow");

    let red = StandardMaterial { unlit: true, ..Color::srgb(1.0, 0.0, 0.0).into() };
    let block = studio.mesh(Cuboid::from_length(0.5), red, CHEST - Vec3::Z * 0.6);
    assert!(brightness(&studio.shoot("block-behind"), chest).abs_diff(brightness(&sunny, chest)) < 4);
    studio.entity(block).insert(Transform::from_translation(CHEST + Vec3::Z * 0.5));
    assert!(studio.shoot("block-in-front")[chest][1] < 80);
    studio.entity(block).insert(Transform::from_translation(CHEST + 2.0 * TO_LIGHT));
    assert!(brightness(&studio.shoot("block-shadow"), chest) + 40 < brightness(&sunny, chest), "it receives shadows");

    // An avatar far towards the sun lies before a cascade's near plane.
    studio.entity(block).insert(Visibility::Hidden);
    let high = studio.spawn((
        pale(),
        Transform::from_translation(CHEST + 40.0 * TO_LIGHT - 3.3 * Vec3::Y).with_scale(Vec3::splat(3.0)),
    ));
    assert!(brightness(&studio.shoot("far-caster"), chest) + 40 < brightness(&sunny, chest));
    studio.entity(high).despawn();

    studio.entity(sun).insert(Visibility::Hidden);
    let dark = studio.shoot("dark");
    assert!((20..100).contains(&brightness(&dark, chest)), "only ambient light is left");
    let (color, place) =
        (Color::srgb(0.0, 1.0, 0.0), Transform::from_translation(CHEST + 2.0 * TO_LIGHT).looking_at(CHEST, Vec3::Y));
    let mut lamp = studio.spawn((PointLight { color, shadow_maps_enabled: true, ..default() }, place));
    for name in ["point", "spot"] {
        let lit = studio.shoot(name);
        assert!(lit[chest][1] > dark[chest][1] + 60 && lit[chest][1] > lit[chest][0] + 40, "{name}: {:?}", lit[chest]);
        studio.entity(avatar).insert(NotShadowCaster);
        assert!(studio.shoot(&format!("{name}-no-shadow"))[behind][1] > lit[behind][1] + 30, "{name}");
        studio.entity(avatar).remove::<NotShadowCaster>();
        studio.entity(block).insert((Visibility::Visible, Transform::from_translation(CHEST + TO_LIGHT)));
        assert!(studio.shoot(&format!("{name}-blocked"))[chest][1] < dark[chest][1] + 15, "{name}");
        studio.entity(block).insert(Visibility::Hidden);
        studio.entity(lamp).despawn();
        let spot = SpotLight { color, shadow_maps_enabled: true, ..default() };
        lamp = studio.spawn((spot, place));
    }
    studio.entity(lamp).despawn();

    let mut images = studio.app.world_mut().resource_mut::<Assets<Image>>();
    let sky = EnvironmentMapLight { intensity: 1000.0, ..EnvironmentMapLight::solid_color(&mut images, color) };
    // A volume has six faces of one texel: two wide in Y, and three in Z.
    let (size, red) = (Extent3d { width: 1, height: 2, depth_or_array_layers: 3 }, [255, 0, 0, 255]);
    let voxels = images.add(Image::new_fill(size, TextureDimension::D3, &red, TextureFormat::Rgba8Unorm, default()));
    studio.entity(camera).insert(sky);
    let lit = studio.shoot("environment")[chest];
    assert!(lit[1] > dark[chest][1] + 40 && lit[1] > lit[0] + 20, "{lit:?}");
    studio
        .spawn((IrradianceVolume { voxels, intensity: 1000.0, ..default() }, Transform::from_scale(Vec3::splat(10.0))));
    let lit = studio.shoot("irradiance")[chest];
    assert!(lit[0] > dark[chest][0] + 40 && lit[0] > lit[1] + 20, "{lit:?}");
}

#[test]
fn each_kind_of_camera_shows_the_same_crowd() {
    let Some(mut studio) = Studio::new(Path::new(".")) else { return };
    stage(&mut studio);
    // Any other colour would be tone-mapped in some cameras only.
    studio.app.insert_resource(ClearColor(Color::BLACK));
    let first = studio.camera(Vec3::new(0.0, 2.2, 4.0), Vec3::new(0.0, 1.0, -2.0));
    let empty = studio.shoot("empty");
    // The back rows are small enough for the compute rasteriser.
    for seed in 0..60 {
        let place = Transform::from_xyz(((seed % 6) as f32 - 2.5) * 1.2, 0.0, -1.8 * (seed / 6) as f32);
        studio.spawn((Avatar::random(seed), AvatarAnimation::random(seed), place));
    }
    let usual = studio.shoot("crowd");
    let crowd = difference(&usual, &empty);
    assert!(crowd > 20_000, "{crowd}");

    let place = *studio.entity(first).get::<Transform>().unwrap();
    let mut camera = first;
    let mut shoot = |name, change: &dyn Fn(&mut EntityWorldMut)| {
        studio.entity(camera).despawn();
        camera = studio.camera(Vec3::ZERO, Vec3::Z);
        change(studio.entity(camera).insert(place));
        studio.shoot(name);
        (0..if name == "taa" { 12 } else { 0 }).for_each(|_| studio.step(0.0));
        studio.picture(name)
    };
    assert!(difference(&shoot("prepass", &|it| _ = it.insert((DepthPrepass, NormalPrepass))), &usual) < crowd / 100);
    // Those two tone-map after resolving, or have no samples to resolve, so edges differ.
    assert!(difference(&shoot("hdr", &|it| _ = it.insert(Hdr)), &usual) < crowd / 5);
    assert!(
        difference(&shoot("deferred", &|it| _ = it.insert((Msaa::Off, DepthPrepass, DeferredPrepass))), &usual)
            < crowd / 4
    );
    assert!(
        difference(&shoot("taa", &|it| _ = it.insert((Msaa::Off, TemporalAntiAliasing::default()))), &usual)
            < crowd / 5
    );

    let fog = DistanceFog {
        color: Color::srgb(1.0, 0.0, 0.0),
        falloff: FogFalloff::Linear { start: 0.0, end: 1.0 },
        ..default()
    };
    let foggy = shoot("fog", &|it| _ = it.insert((fog.clone(), Tonemapping::None)));
    assert!(foggy.pixels().all(|pixel| pixel[1] < 8), "nothing green is left");
}

#[test]
fn far_avatars_on_their_courses_look_as_their_meshes_would() {
    let Some(mut studio) = Studio::new(Path::new(".")) else { return };
    stage(&mut studio);
    let camera = studio.camera(Vec3::new(0.0, 12.0, 30.0), Vec3::ZERO);
    let empty = studio.shoot("empty");
    for seed in 0..60 {
        let place = Transform::from_xyz(((seed % 10) as f32 - 9.0) * 2.0, 0.0, -2.0 * (seed / 10) as f32);
        studio.spawn((Avatar::random(seed), AvatarCourse(Course::velocity(throng_core::glam::Vec3::X)), place));
    }
    let set_far_crowd = |studio: &mut Studio, avatars| {
        let mut settings = studio.crowd().settings();
        (settings.far_crowd, settings.far_pixels_per_metre) = (avatars, 30.0);
        studio.app.world_mut().resource_mut::<ThrongCrowd>().set_settings(settings);
    };
    set_far_crowd(&mut studio, 0);
    let start = studio.shoot("far at the start");
    (0..6).for_each(|_| studio.step(0.2));
    let far = studio.picture("far");
    assert_eq!(studio.crowd().stats().asleep, 60);
    studio.entity(camera).insert(RenderLayers::layer(1));
    let elsewhere = studio.shoot("far on another layer");
    assert!(elsewhere.pixels().all(|pixel| *pixel == elsewhere[(0, 0)]));
    studio.entity(camera).remove::<RenderLayers>();
    set_far_crowd(&mut studio, usize::MAX);
    let (near, crowd) = (studio.shoot("not far"), difference(&far, &empty));
    let [moved, changed] = [&start, &near].map(|other| difference(&far, other));
    assert!(crowd > 1000 && moved > crowd && changed < moved / 2, "{crowd}, {moved}, {changed}");
}
