//! Times on the crowd's clock.

/// Animation counts time in whole ticks. Their sums are exact, so one long step gives the bits that many short ones do.
pub(crate) const TICKS_A_SECOND: f64 = (1 << 30) as f64;

/// Whether a time is within 10¹² seconds of zero, where an `f64` still holds a tenth of a millisecond.
pub(crate) fn is_valid_time(seconds: f64) -> bool {
    seconds.abs() <= 1e12
}

/// The seconds in the whole ticks from one time to another.
pub(crate) fn time_between(from: f64, to: f64) -> f64 {
    ((to * TICKS_A_SECOND).round() - (from * TICKS_A_SECOND).round()) / TICKS_A_SECOND
}
