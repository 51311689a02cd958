//! Fitting motion to the length of a GIF.

/// The speed at which something repeats a whole number of times in a loop, unless that would look wrong.
pub(super) fn looping_speed(seconds: f32, loop_seconds: f32) -> Option<f32> {
    let speed = (loop_seconds / seconds).round().max(1.0) * seconds / loop_seconds;
    (0.6..=1.6).contains(&speed).then_some(speed)
}
