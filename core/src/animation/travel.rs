//! Root motion: how far a clip's hips go over the ground.

use glam::Vec2;

/// A clip travels if its hips end farther from where they began than this share of their height at rest.
const LEAST_TRAVEL: f32 = 0.1;

/// What becomes of the travel of clips whose hips end somewhere else than they began.
///
/// Without this component, loops play on the spot and other clips keep their travel in the pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum RootMotion {
    /// It stays in the pose, as the file has it. A loop snaps back.
    InPose,
    /// It is taken out of the pose, and [`Avatars::root_motion`](crate::Avatars::root_motion) gives it to the host.
    Given,
    /// It is taken out of the pose and added to the avatar's [`Transform`](crate::Transform).
    Applied,
}

/// The way of a clip's hips along X and Z, from where they begin, at even steps of time.
#[derive(Debug)]
pub(super) struct Travel {
    path: Vec<Vec2>,
    /// The farthest that they get.
    pub(super) reach: f32,
}

impl Travel {
    /// `None` if the hips come back.
    pub(super) fn new(mut path: Vec<Vec2>, hip_height: f32) -> Option<Self> {
        let first = *path.first()?;
        path.iter_mut().for_each(|point| *point -= first);
        let reach = path.iter().map(|point| point.length()).fold(0.0, f32::max);
        (path.last()?.length() > LEAST_TRAVEL * hip_height.abs()).then_some(Self { path, reach })
    }

    /// How far it has gone after a share of its length. A loop goes at an even pace, so that its hips keep their sway.
    pub(super) fn at(&self, share: f32, looping: bool) -> Vec2 {
        let last = self.path.len() - 1;
        if looping {
            return self.path[last] * share;
        }
        let place = share.clamp(0.0, 1.0) * last as f32;
        let step = (place as usize).min(last - 1);
        self.path[step].lerp(self.path[step + 1], place - step as f32)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.path)
    }
}
