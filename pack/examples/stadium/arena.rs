//! An oval of stands round a pitch, and where its seats are.

use std::f32::consts::TAU;

use throng_core::MeshBuilder;
use throng_core::glam::{Vec3, vec3};

/// Half the length and width of the oval inside the stands.
const INSIDE: [f32; 2] = [62.0, 42.0];
const ROWS: u8 = 60;
const TREAD: f32 = 0.9;
const RISER: f32 = 0.45;
const WALL: f32 = 1.2;
const SEAT_WIDTH: f32 = 0.68;
/// An aisle runs between each two.
pub(crate) const BLOCKS: f32 = 28.0;

pub(crate) struct Seat {
    pub(crate) feet: Vec3,
    pub(crate) facing: Vec3,
    /// Its share of the way round.
    pub(crate) lap: f32,
}

/// A point so many metres outside the oval.
fn point(lap: f32, metres: f32, height: f32) -> Vec3 {
    let (sine, cosine) = (TAU * lap).sin_cos();
    vec3((INSIDE[0] + metres) * cosine, height, (INSIDE[1] + metres) * sine)
}

/// From the front row on.
pub(crate) fn seats() -> impl Iterator<Item = Seat> {
    (0..ROWS).map(f32::from).flat_map(|row| {
        let feet = move |lap| point(lap, (row + 0.75) * TREAD, WALL + row * RISER);
        let ahead = move |lap: f32| (feet(lap + 1e-3) - feet(lap)) * 1e3;
        let laps = std::iter::successors(Some(0.0), move |&lap| Some(lap + SEAT_WIDTH / ahead(lap).length()));
        let is_seat = |lap: &f32| (lap * BLOCKS).fract() > 0.04;
        laps.take_while(|&lap| lap < 0.999).filter(is_seat).map(move |lap| Seat {
            feet: feet(lap),
            facing: ahead(lap).cross(Vec3::Y),
            lap,
        })
    })
}

/// Each mesh with its name and its colour in linear light.
pub(crate) fn meshes() -> Vec<(&'static str, [f32; 3], MeshBuilder)> {
    let steps =
        (0..ROWS).map(f32::from).flat_map(|row| [row, row + 1.0].map(|edge| [edge * TREAD, WALL + row * RISER]));
    let back = [f32::from(ROWS) * TREAD, WALL + f32::from(ROWS) * RISER + 3.0];
    let stripe = |stripe: i8| [-1.0, 1.0].map(|side| [f32::from(stripe) * 5.0 + 2.5 + side * 2.5, side * 26.0]);
    let lines = [[[-45.0, -26.0], [45.0, -25.8]], [[-45.0, 25.8], [45.0, 26.0]]].into_iter();
    let lines = lines.chain([-45.0, 0.0, 45.0].map(|x| [[x - 0.1, -26.0], [x + 0.1, 26.0]]));
    vec![
        ("stands", [0.3, 0.31, 0.35], swept(&Vec::from_iter(steps.chain([back])))),
        ("wall", [0.02, 0.05, 0.16], swept(&[[0.0, 0.0], [0.0, WALL]])),
        ("grass", [0.05, 0.26, 0.05], flat(0.0, [[[-INSIDE[0], -INSIDE[1]], INSIDE]].into_iter())),
        ("stripes", [0.08, 0.34, 0.07], flat(0.02, (-9..9).step_by(2).map(stripe))),
        ("lines", [0.9; 3], flat(0.04, lines)),
    ]
}

/// Takes a profile, of metres outwards and up, round the oval.
fn swept(profile: &[[f32; 2]]) -> MeshBuilder {
    const SIDES: u8 = 96;
    let quads = profile.windows(2).flat_map(|ends| {
        let at = |side: u8, end: usize| point(f32::from(side % SIDES) / f32::from(SIDES), ends[end][0], ends[end][1]);
        (0..SIDES).map(move |side| [at(side, 0), at(side + 1, 0), at(side + 1, 1), at(side, 1)])
    });
    of_quads(quads)
}

/// Level rectangles, each from its least X and Z to its greatest.
fn flat(height: f32, rectangles: impl Iterator<Item = [[f32; 2]; 2]>) -> MeshBuilder {
    of_quads(rectangles.map(|[[left, back], [right, front]]| {
        [[left, back], [left, front], [right, front], [right, back]].map(|[x, z]| vec3(x, height, z))
    }))
}

pub(crate) fn of_quads(quads: impl Iterator<Item = [Vec3; 4]>) -> MeshBuilder {
    let corners = quads.flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad[corner].to_array()));
    MeshBuilder::new("quads", corners.collect()).flat_normals()
}
