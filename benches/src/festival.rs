//! A game's crowd: half walk and half dance, under a sun that casts shadows, while the camera travels.

use std::f64::consts::TAU;
use std::sync::Arc;

use rand::Rng;
use throng_core::glam::{DVec3, Quat};
use throng_core::{Avatar, Course, Crowd, Motion, Style, Transform, View, shadow_cascades};

use crate::error::Fallible;
use crate::measure::{Bench, FrameFigures};
use crate::options::{CameraChoice, Options};
use crate::square::{SIZE, Square, TIME_STEP, VERTICAL_ANGLE};
use crate::wardrobe::{Wardrobe, random};

/// The metres a second at which the camera travels on the ground, and in the air.
const CAMERA_SPEEDS: [f64; 2] = [3.0, 15.0];
/// The shadow map's side, and the metres of the camera's view that it covers on the ground.
const SHADOW_SIDE: u32 = 2048;
const SHADOW_METRES: f64 = 60.0;

/// Somebody who walks round a square, or for a host that moves them itself round its circle.
struct Walker {
    center: DVec3,
    radius: f64,
    /// Where on the circle they start, in radians.
    angle: f64,
    speed: f64,
}

impl Walker {
    fn new(square: Square, place: usize) -> Self {
        let mut random = random(place, 3);
        let [radius, angle, speed] = [4.0..16.0, 0.0..TAU, 1.0..1.7].map(|range| random.random_range(range));
        Self { center: square.position(place), radius, angle, speed }
    }

    fn course(&self, place: usize) -> Course {
        let corners = [0.0, 0.25, 0.5, 0.75].map(|turn| self.center + outwards(self.angle + turn * TAU) * self.radius);
        Course::path(corners, self.speed as f32).looping().starting_at(random(place, 4).random_range(-100.0..0.0))
    }

    fn at(&self, seconds: f64) -> (Transform, Motion) {
        let angle = self.angle + seconds * self.speed / self.radius;
        let (out, heading) = (outwards(angle), Quat::from_rotation_y(-angle as f32));
        let transform = Transform::at(self.center + out * self.radius).with_rotation(heading);
        (transform, Motion::new((out.cross(DVec3::Y) * self.speed).as_vec3(), true))
    }
}

fn outwards(angle: f64) -> DVec3 {
    let (sine, cosine) = (angle as f32).sin_cos();
    DVec3::new(cosine.into(), 0.0, sine.into())
}

pub(crate) fn run(options: &Options) -> Fallible<FrameFigures> {
    let (wardrobe, square) = (Wardrobe::open(options.content.as_deref())?, Square::new(options.avatars()));
    let crowd = Crowd::new(Arc::clone(&wardrobe.source), options.settings());
    let (camera, side) = (options.camera, (square.count as f64).sqrt());
    let mut bench = Bench::filmed(options, crowd, Box::new(move |frame| views(camera, side, frame)))?;

    let (mut avatars, mut moved) = (Vec::with_capacity(square.count), Vec::<(Avatar, Walker)>::new());
    for place in 0..square.count {
        if (place ^ (place / square.side)).is_multiple_of(2) {
            avatars.push(wardrobe.spawn(&mut bench.crowd, place, square.position(place), 0.0)?);
            continue;
        }
        let walker = Walker::new(square, place);
        let avatar = bench.crowd.spawn(wardrobe.outfit(place), walker.at(0.0).0)?;
        avatars.push(avatar);
        if options.host_moves {
            moved.push((avatar, walker));
        } else {
            bench.crowd.set_course(avatar, Some(walker.course(place)))?;
        }
    }
    bench.crowd.settle();

    let mut steps = Vec::new();
    bench.run(options, |crowd| {
        steps.clear();
        let seconds = crowd.time() + f64::from(TIME_STEP);
        steps.extend(moved.iter().map(|(avatar, walker)| (*avatar, walker.at(seconds))));
        crowd.set_transforms(steps.iter().map(|&(avatar, (transform, _))| (avatar, transform)))?;
        Ok(crowd.set_motions(steps.iter().map(|&(avatar, (_, motion))| (avatar, motion)))?)
    })?;
    bench.figures(options, &avatars)
}

/// The camera, and then the sun's view. The camera sets out from a corner, and weaves towards the middle.
fn views(camera: CameraChoice, side: f64, frame: u32) -> Fallible<Vec<View>> {
    let (ahead, across) = (DVec3::new(1.0, 0.0, 1.0).normalize(), DVec3::new(1.0, 0.0, -1.0).normalize());
    let (speed, height, pitch) = match camera {
        CameraChoice::Ground => (CAMERA_SPEEDS[0], 4.0, 0.2),
        CameraChoice::Air => (CAMERA_SPEEDS[1], 20.0 + side / 16.0, 0.45),
    };
    let seconds = f64::from(frame) * f64::from(TIME_STEP);
    // It turns back before it would leave the crowd.
    let travelled = side / 4.0 * (1.0 - (1.0 - (seconds * speed / (side / 4.0)).rem_euclid(2.0)).abs());
    let eye = ahead * (travelled - height / 2.0) + DVec3::Y * height;
    let target = eye + ahead + across * 0.1 * (0.6 * seconds).sin() - DVec3::Y * pitch;
    let view = View::perspective(eye, target, VERTICAL_ANGLE, SIZE)?;
    let sun = shadow_cascades(
        &view,
        Style::default().light_direction,
        SHADOW_METRES.max(4.0 * height) as f32,
        1,
        SHADOW_SIDE,
    )?;
    Ok([view.shadowed_by(1..2)].into_iter().chain(sun).collect())
}
