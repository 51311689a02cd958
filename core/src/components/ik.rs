//! Where an avatar's feet stand, what it looks at, and what its hands do.

use glam::{DVec3, Quat, Vec3};
use specs::FlaggedStorage;
use specs::{Component, DenseVecStorage};

/// Inverse kinematics for a humanoid, after its clips and before its [`PoseModifier`](crate::PoseModifier).
///
/// Everything is in the world's space. Each goal eases in and out, and fades with
/// [distance](crate::Settings::ik_distance).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ik {
    /// The ground under the left and the right foot. It has no effect in the air.
    pub ground: Option<[Ground; 2]>,
    /// The point that the head turns to, with the neck and the chest.
    pub look_at: Option<DVec3>,
    /// What the left hand does.
    pub left_hand: Option<HandGoal>,
    /// What the right hand does.
    pub right_hand: Option<HandGoal>,
}

/// The ground under one foot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ground {
    /// Its Y.
    pub height: f64,
    /// Of any length.
    pub normal: Vec3,
}

/// What a hand does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum HandGoal {
    /// The arm and the index finger point at this place.
    Point(DVec3),
    /// The fingers close, and the hand's [attach point](crate::AttachPoint) goes as near to this place as it can.
    /// With a rotation, the attach point takes that too.
    Hold(DVec3, Option<Quat>),
}

impl Ik {
    /// No goal.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stands the left and the right foot on this ground.
    #[must_use]
    pub fn with_ground(self, ground: [Ground; 2]) -> Self {
        Self { ground: Some(ground), ..self }
    }

    /// Turns the head to a point.
    #[must_use]
    pub fn looking_at(self, point: DVec3) -> Self {
        Self { look_at: Some(point), ..self }
    }

    /// Gives the left hand a goal.
    #[must_use]
    pub fn with_left_hand(self, goal: HandGoal) -> Self {
        Self { left_hand: Some(goal), ..self }
    }

    /// Gives the right hand a goal.
    #[must_use]
    pub fn with_right_hand(self, goal: HandGoal) -> Self {
        Self { right_hand: Some(goal), ..self }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_place = |point: DVec3| point.abs().cmple(DVec3::splat(1e15)).all();
        let is_goal = |goal: HandGoal| match goal {
            HandGoal::Point(point) | HandGoal::Hold(point, None) => is_place(point),
            HandGoal::Hold(point, Some(turn)) => is_place(point) && turn.as_dquat().length_squared().is_normal(),
        };
        self.ground.iter().flatten().all(|it| is_place(DVec3::Y * it.height) && it.normal.is_finite())
            && self.look_at.is_none_or(is_place)
            && [self.left_hand, self.right_hand].into_iter().flatten().all(is_goal)
    }
}

impl Ground {
    /// Level ground, as on a stair.
    pub fn at(height: f64) -> Self {
        Self { height, normal: Vec3::Y }
    }

    /// The same on a slope.
    #[must_use]
    pub fn with_normal(self, normal: Vec3) -> Self {
        Self { normal, ..self }
    }
}

impl Component for Ik {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}
