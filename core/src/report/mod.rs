//! What a crowd tells its host: events, errors and figures.

mod event;
mod stats;

pub use event::{CrowdError, EmoteChange, Event};
pub use stats::{GvbOccupancy, Pools, Stats, SystemTimes};
