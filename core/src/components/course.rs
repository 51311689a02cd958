//! Where an avatar goes by itself.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use specs::{Component, DenseVecStorage, FlaggedStorage};

use super::transform::{Motion, Transform};
use crate::base::is_valid_time;

/// Moves an avatar by the crowd's clock, so that the host need not give it a [`Transform`] and a [`Motion`] in each
/// frame. A far avatar on a course costs the host's processor nothing between two corners.
///
/// It takes the place of the `Motion`. When it is removed or replaced, the avatar goes on from where it has got to.
///
/// ```
/// use throng_core::Course;
/// use throng_core::glam::{DVec3, Vec3};
///
/// let north = Course::velocity(Vec3::Z * 1.4);
/// let patrol = Course::path([DVec3::ZERO, DVec3::X * 20.0, DVec3::Z * 20.0], 1.4).looping().starting_at(0.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Course {
    pub(crate) way: Way,
    pub(crate) starts_at: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Way {
    Straight(Vec3),
    /// Each corner has the metres to it from the first. A loop's last is its first again.
    Path {
        corners: Arc<[(DVec3, f64)]>,
        speed: f32,
        is_looping: bool,
    },
}

impl Course {
    /// Goes on from its `Transform` at so many metres a second, and faces as that says. Another position there is
    /// a new start, as for a correction from a server.
    pub fn velocity(velocity: Vec3) -> Self {
        Self { way: Way::Straight(velocity), starts_at: None }
    }

    /// Walks through `points` at `speed` metres a second, facing ahead, and stands at the last. Only the scale of its
    /// `Transform` counts. Clones share the points.
    pub fn path(points: impl IntoIterator<Item = DVec3>, speed: f32) -> Self {
        Self { way: Way::Path { corners: corners(points), speed, is_looping: false }, starts_at: None }
    }

    /// The same, going from a path's last point to its first, and round again for ever.
    #[must_use]
    pub fn looping(mut self) -> Self {
        if let Way::Path { corners: own, is_looping: is_looping @ false, .. } = &mut self.way {
            *own = corners(own.iter().chain(own.first()).map(|&(point, _)| point));
            *is_looping = true;
        }
        self
    }

    /// The same, setting out when the crowd's clock shows `seconds`, and not when it is given. That may be long ago.
    #[must_use]
    pub fn starting_at(self, seconds: f64) -> Self {
        Self { starts_at: Some(seconds), ..self }
    }

    /// Its velocity, unless it is a path.
    pub fn straight_velocity(&self) -> Option<Vec3> {
        if let Way::Straight(velocity) = self.way { Some(velocity) } else { None }
    }

    /// A path's points, without those that repeat the one before. A loop's last is its first again.
    pub fn points(&self) -> Vec<DVec3> {
        if let Way::Path { corners, .. } = &self.way {
            corners.iter().map(|&(point, _)| point).collect()
        } else {
            Vec::new()
        }
    }

    /// Its metres a second.
    pub fn speed(&self) -> f32 {
        match self.way {
            Way::Straight(velocity) => velocity.length(),
            Way::Path { speed, .. } => speed,
        }
    }

    /// Whether it is a path that goes round for ever.
    pub fn loops(&self) -> bool {
        matches!(self.way, Way::Path { is_looping: true, .. })
    }

    /// See [`starting_at`](Self::starting_at).
    pub fn starts_at(&self) -> Option<f64> {
        self.starts_at
    }

    /// Whether a path has a point, its speed is above zero, and every number is within what a transform may have.
    pub(crate) fn is_valid(&self) -> bool {
        let is_possible = |velocity| Motion::new(velocity, true).checked().is_some();
        self.starts_at.is_none_or(is_valid_time)
            && match &self.way {
                Way::Straight(velocity) => is_possible(*velocity),
                Way::Path { corners, speed, .. } => {
                    let is_placed = |&(point, _): &(DVec3, f64)| Transform::at(point).checked().is_some();
                    // Only a course that serde has read can have other lengths.
                    let is_measured = corners.first().is_some_and(|first| first.1 == 0.0)
                        && corners.is_sorted_by(|from, to| from.1 < to.1 && from.1 + from.0.distance(to.0) == to.1);
                    *speed > 0.0 && is_possible(Vec3::X * speed) && is_measured && corners.iter().all(is_placed)
                }
            }
    }
}

/// A point that repeats the one before it would have no direction.
fn corners(points: impl IntoIterator<Item = DVec3>) -> Arc<[(DVec3, f64)]> {
    let mut corners: Vec<(DVec3, f64)> = Vec::new();
    for point in points {
        let along = corners.last().map_or(0.0, |&(last, along)| along + last.distance(point));
        if corners.last().is_none_or(|&(_, before)| along != before) {
            corners.push((point, along));
        }
    }
    corners.into()
}

impl Component for Course {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}
