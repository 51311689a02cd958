//! Profiles, bodies and clips through the asset server.

use bevy::prelude::*;
use bevy_throng::ItemFailed;
use bevy_throng::prelude::*;

use crate::studio::{Studio, difference};

#[derive(Resource, Default)]
struct Failures(Vec<String>);

#[test]
fn profiles_bodies_and_clips_come_through_the_asset_server_and_failures_name_their_files() {
    let Some(mut studio) = throng_test_kit::corpus().and_then(|corpus| Studio::new(&corpus)) else { return };
    studio.app.init_resource::<Failures>().add_systems(
        Update,
        |mut failed: MessageReader<ItemFailed>, mut all: ResMut<Failures>| {
            all.0.extend(failed.read().map(|failure| failure.error.to_string()));
        },
    );
    studio.camera(Vec3::new(0.0, 1.2, 4.0), Vec3::Y);
    studio.spawn((
        DirectionalLight { illuminance: 5000.0, ..default() },
        Transform::from_xyz(1.0, 1.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let empty = studio.shoot("no-assets");
    let server = studio.app.world().resource::<AssetServer>().clone();
    let files = [
        "humanoids/cool_loops.vrm",
        "decentraland/entities/profiles/lambdas_profiles_2025.json",
        "gltf/SimpleSkin/glTF/SimpleSkin.gltf",
    ];
    let avatars: Vec<_> = (-1..=1)
        .zip(files)
        .map(|(x, file)| {
            studio.spawn((Avatar::from_asset(server.load(file)), Transform::from_xyz(1.4 * x as f32, 0.0, 0.0)))
        })
        .collect();
    let is_ready =
        |studio: &Studio, &entity: &Entity| studio.crowd().avatar(entity).is_some_and(|it| studio.crowd().is_ready(it));
    studio.until(|studio| avatars.iter().all(|entity| is_ready(studio, entity)));
    let standing = studio.shoot("assets");
    assert!(difference(&standing, &empty) > 6000);
    assert!(studio.crowd().licence(studio.crowd().avatar(avatars[0]).unwrap()).unwrap().is_some(), "it is the VRM");

    // It is asked for before it has loaded.
    let clip = AvatarAnimation::from_asset(server.load("humanoids/mannequin.glb"), Some("New Custom")).at(0.4);
    avatars[..2].iter().for_each(|&avatar| _ = studio.entity(avatar).insert(clip.clone()));
    studio.app.world_mut().resource_mut::<Failures>().0.clear();
    let plays = |studio: &Studio, &entity: &Entity| {
        studio.crowd().playback_time(studio.crowd().avatar(entity).unwrap()).unwrap().is_some()
    };
    studio.until(|studio| avatars[..2].iter().all(|entity| plays(studio, entity)));
    (0..2).for_each(|_| studio.step(0.2));
    assert!(difference(&studio.shoot("assets-playing"), &standing) > 1500);
    assert_eq!(studio.app.world().resource::<Failures>().0, [""; 0]);

    studio.entity(avatars[0]).insert(AvatarAnimation::from_asset(server.load("absent.vrma"), None));
    studio
        .entity(avatars[1])
        .insert(AvatarAnimation::from_asset(server.load("humanoids/mannequin.glb"), Some("Tango")));
    studio.until(|studio| studio.app.world().resource::<Failures>().0.len() == 2);
    let failures = studio.app.world().resource::<Failures>().0.join("\n");
    assert!(
        failures.contains("absent.vrma") && failures.contains("Tango") && failures.contains("New Custom"),
        "{failures}"
    );
}

#[test]
fn a_model_whose_image_is_missing_loads_with_a_warning() {
    let (Some(corpus), folder) = (throng_test_kit::corpus(), tempfile::tempdir().unwrap()) else { return };
    for name in ["Animation_SamplerType_00.gltf", "Animation_SamplerType_00.bin"] {
        std::fs::copy(corpus.join("gltf/Animation_SamplerType").join(name), folder.path().join(name)).unwrap();
    }
    let Some(mut studio) = Studio::new(folder.path()) else { return };
    let server = studio.app.world().resource::<AssetServer>().clone();
    let handle = server.load::<AvatarAsset>("Animation_SamplerType_00.gltf");
    studio.until(|_| !server.load_state(&handle).is_loading());
    let Some(AvatarAsset::Model(model)) = studio.app.world().resource::<Assets<AvatarAsset>>().get(&handle) else {
        panic!("{:?}", server.load_state(&handle));
    };
    assert!(model.warnings().iter().any(|it| it.contains("without this image")), "{:?}", model.warnings());
}
