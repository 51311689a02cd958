//! A whole crowd's state.

use std::sync::Arc;

use super::avatar::AvatarState;
use super::version::Version;
use crate::animation::Clip;
use crate::asset::Model;
use crate::base::is_valid_time;
use crate::report::CrowdError;

/// A crowd's clock, and the state of each of its avatars. The views, lights, style, hiding areas and settings are the
/// host's, and are not in it.
///
/// With the `serde` feature it can be stored in any format. Every later release reads it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CrowdState {
    pub(crate) version: Version,
    pub(crate) clock: SavedClock,
    /// See [`SlotMap`](crate::resources::SlotMap).
    pub(crate) turn: u32,
    pub(crate) avatars: Vec<AvatarState>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedClock {
    /// See [`Time`](crate::resources::Time).
    pub(crate) reading: [f64; 2],
    pub(crate) step: f64,
    /// The time that the host has set for the next frame.
    pub(crate) asked: Option<f64>,
}

impl SavedClock {
    pub(crate) fn reached(&self) -> f64 {
        self.reading[0] + self.reading[1]
    }
}

impl CrowdState {
    /// The version of the data.
    pub const VERSION: u32 = Version::NUMBER;

    /// What the clock showed.
    pub fn time(&self) -> f64 {
        self.clock.asked.unwrap_or(self.clock.reached())
    }

    /// In the order in which the crowd [listed](crate::Inspector::avatars) them.
    pub fn avatars(&self) -> &[AvatarState] {
        &self.avatars
    }

    /// See [`AvatarState::provide`].
    pub fn provide(&mut self, clips: &[Arc<Clip>], models: &[Arc<Model>]) {
        self.avatars.iter_mut().for_each(|avatar| avatar.provide(clips, models));
    }

    pub(crate) fn check(&self) -> Result<(), CrowdError> {
        let SavedClock { reading: [set, since], step, asked } = self.clock;
        let is_valid = [set, since, step].iter().all(|seconds| seconds.abs() < 1e18) && asked.is_none_or(is_valid_time);
        is_valid.then_some(()).ok_or(CrowdError::InvalidState)?;
        self.avatars.iter().try_for_each(AvatarState::check)
    }
}
