//! Where everybody stands or walks.

use std::collections::HashSet;
use std::f64::consts::TAU;

use rand::Rng;
use throng_core::Transform;
use throng_core::glam::{DQuat, DVec3};

use super::camera::Lens;
use super::looping::looping_speed;

/// The most avatars that stand in a single row.
pub(super) const LARGEST_GROUP: usize = 6;

const COLUMN_METRES: f64 = 1.2;
const ROW_METRES: f64 = 1.35;
const WALKERS_IN_A_RING: usize = 3;
const RING_RADIUS: f64 = 0.68;
const WALKING_SPEED: f64 = 1.4;

#[derive(Clone, Copy)]
pub(super) enum Place {
    Stand {
        position: DVec3,
        turn: f64,
    },
    /// Walking round a ring, which is the one way for people who all differ to end a loop where they began it.
    Walk {
        centre: DVec3,
        start: f64,
        radians_per_second: f64,
    },
}

impl Place {
    pub(super) fn at(self, seconds: f32) -> Transform {
        let (position, turn) = match self {
            Self::Stand { position, turn } => (position, turn),
            Self::Walk { centre, start, radians_per_second } => {
                let angle = start + radians_per_second * f64::from(seconds);
                let position = centre + DQuat::from_rotation_y(angle) * DVec3::Z * RING_RADIUS;
                (position, angle + TAU / 4.0 * radians_per_second.signum())
            }
        };
        Transform::at(position).with_rotation(DQuat::from_rotation_y(turn).as_quat())
    }

    /// Turned further on the spot. Walkers keep facing their way.
    pub(super) fn turned(self, radians: f64) -> Self {
        match self {
            Self::Stand { position, turn } => Self::Stand { position, turn: turn + radians },
            Self::Walk { .. } => self,
        }
    }

    /// So many times as far from the origin.
    pub(super) fn spread(self, factor: f64) -> Self {
        match self {
            Self::Stand { position, turn } => Self::Stand { position: position * factor, turn },
            Self::Walk { centre, start, radians_per_second } => {
                Self::Walk { centre: centre * factor, start, radians_per_second }
            }
        }
    }

    /// The middle of the ground that it takes up, and how far the feet stray from there.
    pub(super) fn ground(self) -> (DVec3, f64) {
        match self {
            Self::Stand { position, .. } => (position, 0.0),
            Self::Walk { centre, .. } => (centre, RING_RADIUS),
        }
    }
}

/// Side by side, the first on the left, turned a little towards the middle.
pub(super) fn row(count: usize) -> Vec<Place> {
    let place = |index: usize| {
        let x = (index as f64 - (count - 1) as f64 / 2.0) * COLUMN_METRES;
        Place::Stand { position: DVec3::X * x, turn: if count == 1 { 0.2 } else { -0.08 * x } }
    };
    (0..count).map(place).collect()
}

/// A crowd that widens with distance as the camera's view does, filled from the middle of the front row.
pub(super) struct Wedge {
    pub count: usize,
    pub size: [u32; 2],
    /// How many of the first must stand still.
    pub standing: usize,
    /// The length of the loop, if some are to walk.
    pub loop_seconds: Option<f32>,
}

impl Wedge {
    pub(super) fn places(&self, random: &mut impl Rng) -> Vec<Place> {
        let spread = Lens::CROWD.spread(self.size)[0];
        let front_half_width = (3.6 + 0.14 * (self.count as f64).sqrt()) * spread * COLUMN_METRES;
        let mut places = Vec::with_capacity(self.count);
        let mut under_rings = HashSet::new();
        for row in 0.. {
            let half_width = front_half_width + f64::from(row) * ROW_METRES * spread * 0.82;
            // Staggered rows have an even number of places, which keeps them centred.
            let last = ((half_width / COLUMN_METRES - 0.5 * f64::from(1 - row % 2)).round() as i32).max(row % 2);
            let first = row % 2 - last;
            for column in (0..=last - first).map(|step| if step % 2 == 0 { -step / 2 } else { step / 2 + 1 }) {
                let left = self.count - places.len();
                if left == 0 {
                    return places;
                }
                if under_rings.contains(&(row, column)) {
                    continue;
                }
                let outward = if column > 0 { 1 } else { -1 };
                let beside = column + outward;
                let is_free = (first..=last).contains(&beside) && !under_rings.contains(&(row, beside));
                let may_walk = is_free && places.len() >= self.standing && left >= WALKERS_IN_A_RING;
                let is_due = under_rings.is_empty() && column != 0;
                match self.loop_seconds.filter(|_| may_walk && (is_due || random.random_bool(0.14))) {
                    Some(seconds) => {
                        under_rings.extend([(row, beside), (row + 1, column), (row + 1, beside)]);
                        places.extend(ring((cell(row, column) + cell(row + 1, beside)) / 2.0, seconds, random));
                    }
                    None => places.push(stand(cell(row, column), half_width / spread, random)),
                }
            }
        }
        places
    }
}

/// Rows are staggered, so that faces show between the heads in front.
fn cell(row: i32, column: i32) -> DVec3 {
    let stagger = if row % 2 == 0 { 0.0 } else { 0.5 };
    DVec3::new((f64::from(column) - stagger) * COLUMN_METRES, 0.0, -f64::from(row) * ROW_METRES)
}

/// Facing roughly towards a camera that is `distance` in front.
fn stand(cell: DVec3, distance: f64, random: &mut impl Rng) -> Place {
    let shift = DVec3::new(random.random_range(-0.14..0.14), 0.0, random.random_range(-0.25..0.25));
    Place::Stand { position: cell + shift, turn: random.random_range(-0.45..0.45) - cell.x.atan2(distance) }
}

fn ring(centre: DVec3, loop_seconds: f32, random: &mut impl Rng) -> impl Iterator<Item = Place> {
    let seconds_a_lap = (TAU * RING_RADIUS / WALKING_SPEED) as f32;
    let speed = looping_speed(seconds_a_lap, loop_seconds).unwrap_or(1.0);
    let radians_per_second = TAU * f64::from(speed / seconds_a_lap) * if random.random() { 1.0 } else { -1.0 };
    let first = random.random_range(0.0..TAU);
    let starts = (0..WALKERS_IN_A_RING).map(move |walker| first + TAU * walker as f64 / WALKERS_IN_A_RING as f64);
    starts.map(move |start| Place::Walk { centre, start, radians_per_second })
}

#[test]
fn nobody_collides_and_the_loop_closes() {
    let wedge = Wedge { count: 200, size: [800, 450], standing: 2, loop_seconds: Some(3.0) };
    let places = wedge.places(&mut <rand_chacha::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(1));
    assert_eq!(places.len(), 200);
    assert!(places.iter().any(|place| place.at(0.0).position.distance(place.at(1.0).position) > 1.0));
    for (index, place) in places.iter().enumerate() {
        assert!(place.at(0.0).position.distance(place.at(3.0).position) < 1e-4);
        for seconds in (0..30).map(|step| step as f32 / 10.0) {
            let is_clear = |other: &Place| other.at(seconds).position.distance(place.at(seconds).position) > 0.5;
            assert!(places[..index].iter().all(is_clear), "{index} at {seconds}");
        }
    }
}
