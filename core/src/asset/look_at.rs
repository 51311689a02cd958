//! How a model's eyes follow a gaze.

use glam::{DAffine3, DQuat, DVec3, Quat, Vec3};

use crate::animation::{Skeleton, about};
use crate::base::IdHasher;

/// How a model's eyes follow a [`Gaze`](crate::Gaze). The rules are those of VRM 1.0.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LookAt {
    /// The head's joint in the model's skeleton.
    pub head: usize,
    /// Where the gaze starts, in the head's space.
    pub offset: Vec3,
    /// Whether the face is towards −Z in the saved pose, as in VRM 0.x, and not +Z.
    pub faces_back: bool,
    /// The joints of the left and right eye, which turn by degrees. With `None`, the gaze weighs the expressions
    /// `lookLeft`, `lookRight`, `lookUp` and `lookDown`.
    pub eyes: Option<[Option<usize>; 2]>,
    /// For an eye that turns towards the nose.
    pub inner: GazeRange,
    /// For an eye that turns away from it, and for expressions to either side.
    pub outer: GazeRange,
    /// For a gaze upwards.
    pub up: GazeRange,
    /// For a gaze downwards.
    pub down: GazeRange,
}

/// How far eyes follow a gaze in one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GazeRange {
    /// The angle of the gaze, in degrees, past which they move no further.
    pub input: f32,
    /// Their degrees or their weight at that angle.
    pub output: f32,
}

impl GazeRange {
    /// Zero for an angle in the other direction.
    fn at(self, radians: f64) -> f64 {
        let share = if radians > 0.0 { radians.to_degrees() / f64::from(self.input.abs()) } else { 0.0 };
        share.min(1.0) * f64::from(self.output)
    }
}

impl LookAt {
    /// Eyes that move by expressions, which are whole at a right angle.
    pub fn new(head: usize) -> Self {
        let [inner, outer, up, down] = [GazeRange { input: 90.0, output: 1.0 }; 4];
        Self { head, offset: Vec3::ZERO, faces_back: false, eyes: None, inner, outer, up, down }
    }

    /// The yaw, to the left, and the pitch, downwards, of a direction. +Z is ahead.
    pub(crate) fn angles(direction: DVec3) -> [f64; 2] {
        let DVec3 { x, y, z } = direction;
        [libm::atan2(x, z), libm::atan2(-y, libm::hypot(x, z))]
    }

    /// The [`angles`](Self::angles) of a point in the head's space.
    pub(crate) fn angles_to(&self, skeleton: &Skeleton, point: DVec3) -> [f64; 2] {
        let direction = saved(skeleton, Some(self.head)).transform_vector3(point - self.offset.as_dvec3());
        Self::angles(direction * DVec3::new(self.ahead(), 1.0, self.ahead()))
    }

    /// The weights of the four expressions that look left, right, up and down.
    pub(crate) fn weights(&self, [yaw, pitch]: [f64; 2]) -> [f32; 4] {
        [self.outer.at(yaw), self.outer.at(-yaw), self.up.at(-pitch), self.down.at(pitch)].map(|it| it as f32)
    }

    /// Each eye's joint, with its rotation in its parent's space.
    pub(crate) fn turns(&self, skeleton: &Skeleton, [yaw, pitch]: [f64; 2]) -> impl Iterator<Item = (usize, Quat)> {
        let sides = [(self.outer, self.inner), (self.inner, self.outer)];
        self.eyes.into_iter().flatten().zip(sides).filter_map(move |(eye, (leftwards, rightwards))| {
            let yaw = leftwards.at(yaw) - rightwards.at(-yaw);
            let pitch = self.down.at(pitch) - self.up.at(-pitch);
            let turn = about(DVec3::Y, yaw.to_radians()) * about(DVec3::X * self.ahead(), pitch.to_radians());
            let parent = saved(skeleton, skeleton.parent(eye?)).matrix3;
            // A mirrored parent reverses the sense of the turn.
            let axis = (parent.inverse() * turn.xyz()).normalize_or_zero() * parent.determinant().signum();
            let turn = DQuat::from_vec4((axis * turn.xyz().length()).extend(turn.w));
            Some((eye?, (turn * skeleton.rest(eye?).rotation.as_dquat()).as_quat()))
        })
    }

    pub(super) fn joints(&self) -> impl Iterator<Item = usize> {
        self.eyes.into_iter().flatten().flatten().chain([self.head])
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f32> {
        let ranges = [self.inner, self.outer, self.up, self.down].into_iter();
        ranges.flat_map(|range| [range.input, range.output]).chain(self.offset.to_array())
    }

    pub(super) fn hash(&self, hasher: &mut IdHasher) {
        let eyes = self.eyes.map_or([0; 2], |eyes| eyes.map(|eye| eye.map_or(1, |eye| eye as u64 + 2)));
        hasher.value(self.head as u64).value(eyes).value(self.faces_back).slice(&self.numbers().collect::<Vec<_>>());
    }

    fn ahead(&self) -> f64 {
        if self.faces_back { -1.0 } else { 1.0 }
    }
}

/// A joint's place in the saved pose.
fn saved(skeleton: &Skeleton, joint: Option<usize>) -> DAffine3 {
    let chain = std::iter::successors(joint, |&joint| skeleton.parent(joint));
    chain.fold(DAffine3::IDENTITY, |below, joint| skeleton.rest(joint).to_affine() * below)
}
