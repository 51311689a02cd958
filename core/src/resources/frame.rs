//! What holds for the frame that is being made.

use std::ops::Deref;
use std::sync::Arc;

use crate::backend::{Command, Frame};
use crate::report::{Stats, SystemTimes};
use crate::settings::Settings;

/// The host's settings, as of the start of the frame.
pub(crate) struct CurrentSettings(pub(crate) Settings);

impl Deref for CurrentSettings {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.0
    }
}

/// How much of each kind of work is done before the rest waits for the next frame.
#[derive(Default)]
pub(crate) struct Budgets {
    /// New avatars that are taken in.
    pub(crate) arrivals: usize,
    /// Avatars whose assets are checked for news.
    pub(crate) reviews: usize,
    /// Outfits that are looked up in the cache.
    pub(crate) lookups: usize,
    pub(crate) instantiations: usize,
    pub(crate) upload_bytes: usize,
    pub(crate) refinements: usize,
    /// The frames from one survey of the whole crowd to the next, while memory or room is short.
    pub(crate) survey_interval: u32,
}

impl Budgets {
    pub(crate) const UNLIMITED: Self = {
        let all = usize::MAX;
        Self {
            arrivals: all,
            reviews: all,
            lookups: all,
            instantiations: all,
            upload_bytes: all,
            refinements: all,
            survey_interval: 0,
        }
    };

    pub(crate) fn is_unlimited(&self) -> bool {
        self.survey_interval == 0
    }

    pub(crate) fn of(settings: &Settings) -> Self {
        // An outfit takes a few rounds of lookups to load.
        let lookups = settings.instantiations_per_frame.saturating_mul(4);
        Self {
            arrivals: lookups.max(2048),
            reviews: 4096,
            lookups,
            instantiations: settings.instantiations_per_frame,
            upload_bytes: settings.upload_bytes_per_frame.max(1),
            refinements: settings.refinements_per_frame.max(1),
            survey_interval: 8,
        }
    }
}

/// The frame that is being made. Between frames the [`Stage`](crate::Stage) has its memory.
#[derive(Default)]
pub(crate) struct NextFrame {
    pub(crate) frame: Frame,
    pub(crate) is_open: bool,
    /// It is to give an empty backend everything.
    pub(crate) is_reset: bool,
    /// Frames point to it, so that a backend can tell when the world is gone.
    pub(crate) lifeline: Arc<()>,
}

/// Commands that create things. Those about avatars follow at the frame's end, one of a kind for each.
#[derive(Default)]
pub(crate) struct CommandQueue {
    pub(crate) commands: Vec<Command>,
    /// The size of the backend's GVB.
    pub(crate) gvb_capacity: u32,
}

/// The counts of the frame being made and of the last one, and each system's latest time.
#[derive(Default)]
pub(crate) struct FrameStats {
    pub(crate) current: Stats,
    pub(crate) last: Stats,
    pub(crate) times: SystemTimes,
}
