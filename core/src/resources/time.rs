//! The crowd's clocks.

use crate::backend::Ticks;
use crate::base::time_between;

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
    /// The time that the clock was last set to, and the steps since. Adding small steps to a Unix time would round
    /// them all one way.
    pub(crate) reading: [f64; 2],
}

impl Time {
    /// Takes the seconds of the frame to come.
    pub(crate) fn set_step(&mut self, dt: f32) {
        self.dt = time_between(0.0, f64::from(dt).min(LONGEST_STEP)) as f32;
    }

    /// Sets the clock for a frame that takes `dt`. Returns the seconds by which the animators must jump at once.
    pub(crate) fn set_clock(&mut self, dt: f32, asked: Option<f64>) -> f64 {
        let (dt, before) = (f64::from(dt), self.reached);
        let expected = self.reading[0] + (self.reading[1] + dt);
        self.clock = asked.unwrap_or(expected);
        if let Some(asked) = asked {
            self.reading = [asked, -dt];
            if asked != expected && (dt == 0.0 || (asked - expected).abs() >= MOST_JITTER) {
                self.reached = asked - dt;
            }
        }
        time_between(before, self.reached)
    }

    /// Whether a time is too far from the one reached for a frame to run to it.
    pub(crate) fn is_far_from(&self, asked: f64) -> bool {
        (asked - self.reached).abs() >= MOST_JITTER
    }

    /// The times that the animators have reached, as a backend counts them.
    pub(crate) fn ticks(&self) -> Ticks {
        Ticks::new(self.reached, self.now)
    }

    /// Notes that the animators have caught up with the frame.
    pub(crate) fn advance(&mut self) {
        self.now += f64::from(self.dt);
        self.reading[1] += f64::from(self.dt);
        self.step = time_between(std::mem::replace(&mut self.reached, self.clock), self.clock);
    }
}
