//! What a crowd tells its host: events, errors and figures.

mod event;
mod progress;
mod reason;
mod stats;

pub use event::{CrowdError, EmoteChange, Event};
pub use progress::{Failure, LoadProgress};
pub use reason::{Explanation, Reason, Unseen};
pub use stats::{GvbOccupancy, Pools, Stats, SystemTimes};
