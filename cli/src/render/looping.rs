//! The length of a GIF, and fitting motion to it.

use anyhow::{Result, ensure};

pub(super) const FRAME_CENTISECONDS: u16 = 4;
pub(super) const MOST_FRAMES: u16 = 10_000;

pub(super) fn seconds_at(frame: u16) -> f32 {
    f32::from(frame) * f32::from(FRAME_CENTISECONDS) / 100.0
}

/// The frames that show a clip once, at its own speed.
pub(super) fn frames_for(seconds: f32) -> Result<u16> {
    // Without the slack, rounding could add a frame that repeats the first.
    let frames = (seconds / seconds_at(1) - 0.01).ceil().max(1.0);
    ensure!(frames <= f32::from(MOST_FRAMES), "a clip of {seconds:.0} s is too long for a GIF; choose with --frames");
    Ok(frames as u16)
}

/// The speed at which something repeats a whole number of times in a loop, unless that would look wrong.
pub(super) fn looping_speed(seconds: f32, loop_seconds: f32) -> Option<f32> {
    let speed = (loop_seconds / seconds).round().max(1.0) * seconds / loop_seconds;
    (0.6..=1.6).contains(&speed).then_some(speed)
}

#[test]
fn a_clip_gets_the_fewest_frames_that_cover_it() {
    assert_eq!([0.0, 1.0, 1.01, 7.3, 400.0].map(|seconds| frames_for(seconds).unwrap()), [1, 25, 26, 183, 10_000]);
    assert!(frames_for(401.0).is_err());
}
