//! How an avatar gets from place to place: by the host's transforms, or along its course.

use glam::{DVec3, Quat, Vec3};

use super::placement::WorldTransform;
use crate::animation::Movement;
use crate::components::{Course, Motion, Transform, Way};

/// How long an avatar takes to face ahead after a corner.
const TURN_SECONDS: f64 = 0.4;
const ALWAYS: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) journey: Option<Box<Journey>>,
    /// How the host's transforms moved it in the last frame, in metres a second.
    pub(crate) velocity: Vec3,
    /// The host's, as of then.
    pub(crate) motion: Motion,
    /// For how many frames the host has left it alone. It saturates.
    pub(crate) calm: u8,
}

/// A valid course that is being followed.
pub(crate) struct Journey {
    pub(crate) course: Course,
    /// The host's last valid transform.
    pub(crate) given: WorldTransform,
    /// The clock's time at the start of the course.
    pub(crate) since: f64,
}

/// A moment on a straight piece of a course.
pub(crate) struct Leg {
    pub(crate) transform: Transform,
    /// Its rotation once it has turned the last corner.
    pub(crate) heading: Quat,
    pub(crate) velocity: Vec3,
    /// The clock's times between which it has that velocity.
    pub(crate) span: [f64; 2],
}

impl Progress {
    /// Puts an avatar where it is at the clock's time. Returns whether the given transform is valid, and how it moves
    /// if its motion is.
    #[inline]
    pub(crate) fn place(
        &mut self,
        transform: &mut WorldTransform,
        (given, motion): (Option<&Transform>, Option<&Motion>),
        clock: f64,
    ) -> (bool, Option<Movement>) {
        self.motion = motion.copied().unwrap_or_default();
        let Some(journey) = &mut self.journey else {
            return (transform.follow(given), self.motion.movement(&transform.0));
        };
        let start = journey.given.0.position;
        let is_valid = journey.given.follow(given);
        if matches!(journey.course.way, Way::Straight(_)) && journey.given.0.position != start {
            journey.since = clock;
        }
        let leg = journey.at(clock);
        transform.follow(Some(&leg.transform));
        (is_valid, Some(leg.movement()))
    }

    /// Takes note of a frame of `seconds`, in which the transform has gone from `before` to `now`.
    #[inline]
    pub(crate) fn note_step(&mut self, before: &Transform, now: &Transform, seconds: f64) {
        self.velocity = Vec3::ZERO;
        if self.journey.is_none() && before != now {
            let velocity = ((now.position - before.position) / seconds).as_vec3();
            (self.velocity, self.calm) = (if velocity.is_finite() { velocity } else { Vec3::ZERO }, 0);
        }
    }

    /// The piece that an avatar with this transform is on at the clock's time.
    #[inline]
    pub(crate) fn leg(&self, &transform: &Transform, clock: f64) -> Leg {
        let hosts = Leg { transform, heading: transform.rotation, velocity: self.velocity, span: ALWAYS };
        self.journey.as_ref().map_or(hosts, |journey| journey.at(clock))
    }
}

impl Journey {
    pub(crate) fn new(course: Course, given: WorldTransform, clock: f64) -> Self {
        Self { since: course.starts_at.unwrap_or(clock), course, given }
    }

    pub(crate) fn at(&self, clock: f64) -> Leg {
        let (given, seconds) = (self.given.0, clock - self.since);
        let standing = |position, heading, span| Leg {
            transform: Transform { position, rotation: heading, ..given },
            heading,
            velocity: Vec3::ZERO,
            span,
        };
        let before_start = [f64::NEG_INFINITY, self.since];
        let (corners, speed, is_looping) = match &self.course.way {
            Way::Straight(_) if seconds < 0.0 => return standing(given.position, given.rotation, before_start),
            &Way::Straight(velocity) => {
                let position = given.position + velocity.as_dvec3() * seconds;
                return Leg { velocity, ..standing(position, given.rotation, [self.since, f64::INFINITY]) };
            }
            Way::Path { corners, .. } if corners.len() == 1 => return standing(corners[0].0, given.rotation, ALWAYS),
            Way::Path { corners, speed, is_looping } => (&**corners, f64::from(*speed), *is_looping),
        };
        let (legs, length) = (corners.len() - 1, corners[corners.len() - 1].1);
        let way = |leg: usize| corners[leg + 1].0 - corners[leg].0;
        let facing = |leg: usize| facing(way(leg)).unwrap_or(given.rotation);
        if !is_looping && seconds < 0.0 {
            return standing(corners[0].0, facing(0), before_start);
        }
        if !is_looping && seconds * speed >= length {
            return standing(corners[legs].0, facing(legs - 1), [self.since + length / speed, f64::INFINITY]);
        }
        let along = (seconds * speed).rem_euclid(length);
        let leg = (corners.partition_point(|&(_, metres)| metres <= along) - 1).min(legs - 1);
        let ((from, start), end, heading) = (corners[leg], corners[leg + 1].1, facing(leg));
        let direction = way(leg) / (end - start);
        let span = [start, end].map(|metres| clock + (metres - along) / speed);
        let mut now = standing(from + direction * (along - start), heading, span);
        now.velocity = (direction * speed).as_vec3();
        let turned = (clock - span[0]) / TURN_SECONDS.min(span[1] - span[0]);
        if turned < 1.0 && (leg > 0 || is_looping) {
            now.transform.rotation = facing((leg + legs - 1) % legs).lerp(heading, turned as f32);
        }
        now
    }
}

impl Leg {
    pub(crate) fn movement(&self) -> Movement {
        Motion::new(self.velocity, true)
            .movement(&self.transform.with_rotation(self.heading))
            .unwrap_or(Movement::STILL)
    }
}

/// The turn about Y from +Z to a way over the ground. It takes no sine, so it has the same bits on every machine.
fn facing(way: DVec3) -> Option<Quat> {
    let ahead = way.with_y(0.0).try_normalize()?;
    let half = glam::DVec2::new(ahead.x, 1.0 + ahead.z).try_normalize().unwrap_or(glam::DVec2::X).as_vec2();
    Some(Quat::from_xyzw(0.0, half.x, 0.0, half.y))
}
