//! What must be remembered to tell a host of an avatar's steps.

use crate::animation::{Footfalls, Gait};

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct CueState {
    pub(crate) feet: Footfalls,
    /// The gait of the last frame, and the seconds into its clip.
    pub(crate) gait: Option<(Gait, f32)>,
}
