//! A dancing crowd on a lit floor.

use bevy::prelude::*;
use bevy_throng::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, ThrongPlugin::default())).add_systems(Startup, setup).run();
}

fn setup(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    for seed in 0..400 {
        let place = Vec3::new((seed % 20) as f32 - 9.5, 0.0, -((seed / 20) as f32)) * 1.5;
        commands.spawn((Avatar::random(seed), AvatarAnimation::random(seed), Transform::from_translation(place)));
    }
    let floor = meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(100.0)));
    commands.spawn((Mesh3d(floor), MeshMaterial3d(materials.add(Color::srgb(0.45, 0.5, 0.55)))));
    let sun = DirectionalLight { illuminance: 6000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(3.0, 5.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y)));
    commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 4.0, 6.0).looking_at(Vec3::NEG_Z * 4.0, Vec3::Y)));
}
