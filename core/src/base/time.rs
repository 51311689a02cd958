//! Times on the crowd's clock.

/// Whether a time is within 10¹² seconds of zero, where an `f64` still holds a tenth of a millisecond.
pub(crate) fn is_valid_time(seconds: f64) -> bool {
    seconds.abs() <= 1e12
}
