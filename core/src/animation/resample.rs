//! Chooses the times at which a clip is baked.

use glam::DVec4;

use super::channel::Property;
use super::curve::{Curve, Side, nearer_sign};
use super::keyframes::arc_correction;

/// How far a baked quaternion may be from glTF's. The angle between the rotations is twice this.
const ROTATION_TOLERANCE: f64 = 5e-5;
/// How far a baked translation or scale may be from glTF's, as a share of its channel's largest value.
const VECTOR_TOLERANCE: f64 = 5e-5;
/// Quaternions this near are always within the tolerance: they are 0.8 rad apart.
const SAFE_CHORD: f64 = 0.4;
const MAX_HALVINGS: usize = 10;

/// Times from zero to `duration`, at most `max_frames` of them, between which interpolation follows the curves.
///
/// A time at which a curve jumps is listed twice.
pub(super) fn frame_times(curves: &[Curve<'_>], duration: f32, max_frames: usize) -> Vec<(f32, Side)> {
    let keys = curves.iter().flat_map(|curve| &curve.channel.times).copied();
    let mut times: Vec<f32> = keys.filter(|&time| time > 0.0).chain([0.0, duration]).collect();
    times.sort_unstable_by(f32::total_cmp);
    times.dedup();
    if times.len() <= max_frames {
        let jumpy: Vec<_> = curves.iter().filter(|curve| curve.may_jump()).collect();
        let jumps = |time| jumpy.iter().any(|curve| curve.at(time, Side::Before) != curve.at(time, Side::After));
        let before = times[1..].iter().filter(|&&time| jumps(time)).map(|&time| (time, Side::Before));
        let mut frames: Vec<_> = before.chain(times.iter().map(|&time| (time, Side::After))).collect();
        if let Some(room) = max_frames.checked_sub(frames.len()) {
            frames.extend(extra_times(curves, &times, room).into_iter().map(|time| (time, Side::After)));
            frames.sort_by(|a, b| a.0.total_cmp(&b.0));
            return frames;
        }
    }
    let last = (max_frames - 1) as f64;
    (0..max_frames).map(|frame| ((f64::from(duration) * (frame as f64 / last)) as f32, Side::After)).collect()
}

/// Divides the spans that are longer than `longest`, if that makes no more than `max_frames`.
pub(super) fn no_further_apart(frames: Vec<(f32, Side)>, longest: f32, max_frames: usize) -> Vec<(f32, Side)> {
    let pieces = |pair: &[(f32, Side)]| (((pair[1].0 - pair[0].0) / longest).ceil() as usize).max(1);
    if frames.windows(2).map(pieces).fold(1, usize::saturating_add) > max_frames {
        return frames;
    }
    let spans = frames.windows(2).flat_map(|pair| {
        let (start, span, pieces) = (pair[0].0, pair[1].0 - pair[0].0, pieces(pair));
        (1..pieces).map(move |piece| (start + span * (piece as f32 / pieces as f32), Side::After)).chain([pair[1]])
    });
    [frames[0]].into_iter().chain(spans).collect()
}

/// Halves the spans where interpolation strays, all of them once before any twice, so that `room` is spent evenly.
fn extra_times(curves: &[Curve<'_>], times: &[f32], room: usize) -> Vec<f32> {
    let turns_far = |curve: &Curve<'_>| curve.property == Property::Rotation && curve.longest_chord() >= SAFE_CHORD;
    let bent = curves.iter().filter(|curve| curve.is_cubic() || turns_far(curve));
    let bent: Vec<_> = bent.map(|curve| (curve, tolerance(curve))).collect();
    let mut extra = Vec::new();
    let mut spans: Vec<(f32, f32)> = times.windows(2).map(|pair| (pair[0], pair[1])).collect();
    for _ in 0..MAX_HALVINGS {
        for (start, end) in std::mem::take(&mut spans) {
            if extra.len() == room {
                return extra;
            }
            let middle = start.midpoint(end);
            if start < middle && middle < end && bent.iter().any(|&(curve, limit)| strays(curve, start, end, limit)) {
                extra.push(middle);
                spans.extend([(start, middle), (middle, end)]);
            }
        }
    }
    extra
}

fn tolerance(curve: &Curve<'_>) -> f64 {
    if curve.property == Property::Rotation {
        return ROTATION_TOLERANCE;
    }
    let largest = curve.channel.values.iter().skip(1).step_by(3).map(|value| value.as_dvec4().length());
    VECTOR_TOLERANCE * largest.fold(1e-3, f64::max)
}

fn strays(curve: &Curve<'_>, start: f32, end: f32, tolerance: f64) -> bool {
    let is_rotation = curve.property == Property::Rotation;
    let aligned = |value: DVec4, reference| if is_rotation { nearer_sign(value, reference) } else { value };
    let from = curve.at(start, Side::After);
    let change = aligned(curve.at(end, Side::Before), from) - from;
    if !curve.is_cubic() && change.length() < SAFE_CHORD {
        return false;
    }
    [0.15, 0.5, 0.85].into_iter().any(|probe| {
        let time = start + (end - start) * probe;
        let fraction = (time - start) / (end - start);
        let sampled = if is_rotation {
            let correction = f64::from(arc_correction(fraction)) * change.length_squared();
            (from + change * (f64::from(fraction) + correction)).normalize()
        } else {
            from + change * f64::from(fraction)
        };
        let side = if time < end { Side::After } else { Side::Before };
        sampled.distance(aligned(curve.at(time, side), sampled)) > tolerance
    })
}
