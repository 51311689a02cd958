//! A game with its own specs world and dispatcher, and Throng's systems between its own. Writes `own_dispatcher.png`.

use std::sync::Arc;

use throng_content::{BuiltinSource, Importer, RandomOutfits};
use throng_core::glam::{DQuat, DVec3};
use throng_core::specs::prelude::*;
use throng_core::{Backend, Motion, Readback, Settings, Stage, Transform, View, systems};

const SIZE: [u32; 2] = [800, 450];
const TIME_STEP: f32 = 1.0 / 30.0;
const METRES_A_SECOND: f64 = 1.5;

/// The game's own component: walks east for ever.
struct Walker;

impl Component for Walker {
    type Storage = VecStorage<Self>;
}

/// Runs before Throng's systems, and writes the components that they read.
struct Walk;

impl<'a> System<'a> for Walk {
    type SystemData = (ReadStorage<'a, Walker>, WriteStorage<'a, Transform>, WriteStorage<'a, Motion>);

    fn run(&mut self, (walkers, mut transforms, mut motions): Self::SystemData) {
        let velocity = DVec3::X * METRES_A_SECOND;
        for (_, transform, motion) in (&walkers, &mut transforms, &mut motions).join() {
            transform.position += velocity * f64::from(TIME_STEP);
            transform.rotation = DQuat::from_rotation_arc(DVec3::Z, DVec3::X).as_quat();
            *motion = Motion::new(velocity.as_vec3(), true);
        }
    }
}

/// Runs while the bone job does. It may move the camera by up to `Settings::camera_margin`.
struct FollowWalkers;

impl<'a> System<'a> for FollowWalkers {
    type SystemData = (ReadStorage<'a, Walker>, ReadStorage<'a, Transform>, WriteExpect<'a, Stage>);

    fn run(&mut self, (walkers, transforms, mut stage): Self::SystemData) {
        let places: Vec<_> = (&walkers, &transforms).join().map(|(_, transform)| transform.position).collect();
        stage.set_views(&[camera(places.iter().sum::<DVec3>() / places.len() as f64)]);
    }
}

fn camera(subject: DVec3) -> View {
    View::perspective(subject + DVec3::new(0.0, 1.8, 6.0), subject + DVec3::Y, 0.45, SIZE).expect("it is a valid view")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = BuiltinSource::new(&Importer::default());
    let outfits = RandomOutfits::new(&source.catalog());
    let mut world = World::new();
    world.register::<Walker>();
    systems::setup(&mut world, Arc::new(source), Settings::default());
    for index in 0..3 {
        let place = Transform::at(DVec3::X * 1.5 * (index as f64 - 1.0));
        world.create_entity().with(Walker).with(outfits.avatar(2, index)).with(place).with(Motion::STILL).build();
    }

    let mut builder = DispatcherBuilder::new().with(Walk, "walk", &[]);
    systems::register_start(&mut builder, &["walk"]);
    builder.add(FollowWalkers, "follow_walkers", &[systems::START_MATRICES]);
    systems::register_finish(&mut builder, &["follow_walkers"]);
    let mut dispatcher = builder.build();

    world.write_resource::<Stage>().set_time_step(TIME_STEP);
    world.write_resource::<Stage>().set_views(&[camera(DVec3::ZERO)]);
    systems::settle(&world);
    let mut backend = throng_cpu::CpuBackend::new();
    for _ in 0..75 {
        dispatcher.dispatch(&world);
        backend.execute(world.read_resource::<Stage>().frame())?;
        world.maintain();
    }

    let (picture, [width, height]) = (backend.read_picture(0)?, SIZE);
    image::save_buffer("own_dispatcher.png", picture.pixels().as_flattened(), width, height, image::ColorType::Rgba8)?;
    Ok(())
}

#[cfg(test)]
#[path = "checks/own_dispatcher.rs"]
mod checks;
