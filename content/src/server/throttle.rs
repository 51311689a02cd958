//! When a request may start.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::lock::lock;

/// The longest that a caller is kept waiting. While a longer pause lasts, requests fail at once.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(30);
const LONGEST_PAUSE: Duration = Duration::from_hours(1);
/// How long a server that cannot be reached is left alone, so that work from the cache is not held up.
const OUTAGE: Duration = Duration::from_secs(10);

pub(super) struct Throttle {
    state: Mutex<State>,
    freed: Condvar,
}

struct State {
    free_connections: usize,
    paused_until: Instant,
    /// Until when the server counts as down, and why.
    outage: (Instant, String),
}

/// The right to one connection.
pub(super) struct Permit<'a>(&'a Throttle);

impl Throttle {
    pub(super) fn new(free_connections: usize) -> Self {
        let state = State { free_connections, paused_until: Instant::now(), outage: (Instant::now(), String::new()) };
        Self { state: Mutex::new(state), freed: Condvar::new() }
    }

    /// Waits for a turn, or says why there will be none soon.
    pub(super) fn acquire(&self) -> Result<Permit<'_>, String> {
        let mut state = lock(&self.state);
        loop {
            let now = Instant::now();
            let pause = state.paused_until.saturating_duration_since(now);
            if state.outage.0 > now {
                return Err(state.outage.1.clone());
            } else if pause > LONGEST_WAIT {
                return Err(format!("the server asks for a pause of {:.0} s", pause.as_secs_f32()));
            } else if !pause.is_zero() {
                state = self.freed.wait_timeout(state, pause).unwrap_or_else(PoisonError::into_inner).0;
            } else if state.free_connections == 0 {
                state = self.freed.wait(state).unwrap_or_else(PoisonError::into_inner);
            } else {
                state.free_connections -= 1;
                return Ok(Permit(self));
            }
        }
    }

    /// Holds back every request, since a rate limit is on the client and not on one of its requests.
    pub(super) fn pause(&self, duration: Duration) {
        let mut state = lock(&self.state);
        state.paused_until = state.paused_until.max(Instant::now() + duration.min(LONGEST_PAUSE));
    }

    pub(super) fn report_outage(&self, cause: &str) {
        lock(&self.state).outage = (Instant::now() + OUTAGE, cause.into());
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        lock(&self.0.state).free_connections += 1;
        self.0.freed.notify_all();
    }
}
