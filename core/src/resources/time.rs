//! The crowd's clocks.

use crate::backend::Ticks;

/// The host's clock may be this many seconds from where the time step leads, and still count as running evenly.
const MOST_JITTER: f64 = 0.25;
/// A longer step would leave the clock no precision for those after it.
const LONGEST_STEP: f64 = 1e6;

#[derive(Default)]
pub(crate) struct Time {
    pub(crate) dt: f32,
    /// The sum of all time steps, for timeouts. It never goes back.
    pub(crate) now: f64,
    /// This frame's time on the clock that clips follow, and that the host may set.
    pub(crate) clock: f64,
    /// The time on that clock that the animators have reached.
    pub(crate) reached: f64,
    /// How far they ran, and did not jump, to reach it.
    pub(crate) step: f64,
    /// What the clock is ahead of `now`. Adding small steps to a Unix time would round them all one way.
    offset: f64,
}

impl Time {
    /// Sets the clock for a frame that takes `dt`. Returns the seconds by which the animators must jump at once.
    pub(crate) fn set_clock(&mut self, dt: f32, asked: Option<f64>) -> f64 {
        let now = self.now + f64::from(dt).min(LONGEST_STEP);
        let expected = now + self.offset;
        let Some(asked) = asked else {
            self.clock = expected;
            return 0.0;
        };
        (self.clock, self.offset) = (asked, asked - now);
        let jump = if dt > 0.0 && (asked - expected).abs() < MOST_JITTER { 0.0 } else { asked - expected };
        self.reached += jump;
        jump
    }

    /// The times that the animators have reached, as a backend counts them.
    pub(crate) fn ticks(&self) -> Ticks {
        Ticks::new(self.reached, self.now)
    }

    /// Notes that the animators have caught up with the frame.
    pub(crate) fn advance(&mut self) {
        self.now += f64::from(self.dt).min(LONGEST_STEP);
        self.step = self.clock - std::mem::replace(&mut self.reached, self.clock);
    }
}
