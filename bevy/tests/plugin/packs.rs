//! Baked packs through the asset server.

use bevy::prelude::*;
use bevy_throng::prelude::*;
use bevy_throng::throng_content::{BuiltinSource, Importer};
use bevy_throng::throng_core::{AssetErrorKind, AssetSource, BodyShape, Limits, RandomOutfits};
use bevy_throng::throng_pack::Baker;
use bevy_throng::{AvatarPack, AvatarSeed, ItemLeftOut};

use crate::studio::{Studio, difference};

#[derive(Resource, Default)]
struct Missing(Vec<ItemLeftOut>);

fn stage(studio: &mut Studio, avatar: Avatar) -> Entity {
    studio.camera(Vec3::new(0.0, 1.2, 3.0), Vec3::Y);
    studio.app.init_resource::<Missing>();
    studio.app.add_observer(|left_out: On<ItemLeftOut>, mut all: ResMut<Missing>| all.0.push(left_out.clone()));
    let entity = studio.spawn((avatar, AvatarAnimation::emote("dance").at(1.0), AvatarSeed(5)));
    studio.until(|studio| studio.crowd().avatar(entity).is_some_and(|it| studio.crowd().is_ready(it)));
    entity
}

#[test]
fn a_pack_dresses_avatars_as_its_files_do_and_may_come_and_go() {
    let (folder, wardrobe) = (tempfile::tempdir().unwrap(), BuiltinSource::new(&Importer::default()));
    let Some(mut studio) = Studio::new(folder.path()) else { return };
    let outfit = RandomOutfits::new(&wardrobe.catalog()).avatar(0, 7);
    stage(&mut studio, Avatar::new(outfit));
    let from_files = studio.shoot("from-files");
    drop(studio);

    let mut bytes = Vec::new();
    Baker::new(&wardrobe).write(&mut bytes, |_, _| {}).unwrap();
    std::fs::write(folder.path().join("all.throng"), &bytes).unwrap();
    std::fs::write(folder.path().join("cut.throng"), &bytes[..bytes.len() / 2]).unwrap();
    let plugin = ThrongPlugin::default().with_pack("cut.throng").with_pack("all.throng");
    let mut studio = Studio::with(folder.path(), plugin).unwrap();
    let entity = stage(&mut studio, Avatar::random(7));
    assert!(studio.shoot("from-a-pack") == from_files);
    assert!(studio.app.world().resource::<Missing>().0.is_empty());
    let cut = studio.app.world().resource::<AvatarPacks>()[0].id();
    let state = format!("{:?}", studio.app.world().resource::<AssetServer>().load_state(cut));
    assert!(state.contains("cut.throng") && state.contains("cut short"), "{state}");

    studio.app.world_mut().resource_mut::<AvatarPacks>().clear();
    studio.until(|studio| !studio.app.world().resource::<Missing>().0.is_empty());
    assert!(difference(&studio.shoot("without-the-pack"), &from_files) > 500);
    let missing = &studio.app.world().resource::<Missing>().0;
    assert!(missing.iter().all(|it| it.entity == entity && it.error.kind() == AssetErrorKind::NotFound), "{missing:?}");

    let pack: Handle<AvatarPack> = studio.app.world().resource::<AssetServer>().load("all.throng");
    studio.app.world_mut().resource_mut::<AvatarPacks>().push(pack.clone());
    studio.until(|studio| studio.app.world().resource::<Assets<AvatarPack>>().contains(&pack));
    assert_eq!(difference(&studio.shoot("with-it-again"), &from_files), 0);
}

#[test]
fn a_packs_items_keep_to_the_limits_given_for_packs() {
    let (folder, mut bytes) = (tempfile::tempdir().unwrap(), Vec::new());
    Baker::new(&BuiltinSource::essentials(&Importer::default())).write(&mut bytes, |_, _| {}).unwrap();
    std::fs::write(folder.path().join("bodies.throng"), &bytes).unwrap();
    let mut limits = Limits::default();
    limits.triangles = 1;
    let plugin = ThrongPlugin::default().with_pack("bodies.throng").with_pack_limits(limits);
    let Some(mut studio) = Studio::with(folder.path(), plugin) else { return };
    let id = studio.app.world().resource::<AvatarPacks>()[0].id();
    studio.until(|studio| studio.app.world().resource::<Assets<AvatarPack>>().contains(id));
    let pack = &studio.app.world().resource::<Assets<AvatarPack>>().get(id).unwrap().0;
    assert_eq!(pack.load(&BodyShape::Male.urn(), BodyShape::Male).unwrap_err().kind(), AssetErrorKind::OverLimit);
}
