//! Keeps planted feet still: a gait goes on by the distance walked while a foot is down, and by time while none is.

use glam::Vec3;

/// The steps into which a cycle is cut. The search in [`Steps::phase_at`] is written for this many.
pub(super) const STEPS: usize = 48;
/// The blends that are measured, from one gait to the next.
const BLENDS_PER_GAIT: usize = 4;
/// A toe is down if it is within this share of the hips' height of its lowest, and going back.
const PLANTED_HEIGHT: f32 = 0.025;
/// Feet that pass each other by less than this share of the hips' height do not step.
const SHORTEST_STRIDE: f32 = 0.05;
/// How many times faster or slower than its mean pace a step of the cycle may be.
const MOST_UNEVEN: f32 = 2.5;

/// How the ground passes under the mixes of a rig's gaits.
#[derive(Debug)]
pub(super) struct Footing {
    /// For each measured blend above zero.
    cycles: Vec<Cycle>,
}

#[derive(Debug)]
struct Cycle {
    /// Before each step and after the last: the metres that planted toes have gone back, and the steps with both in the air.
    sums: [[f32; 2]; STEPS + 1],
    /// The metres of a mean step on the ground.
    mean: f32,
}

/// A blend at a speed, between two measured cycles.
#[derive(Clone, Copy)]
struct Pace<'a> {
    cycles: [&'a Cycle; 2],
    /// For each, the seconds of a metre and of a step in the air, times its share.
    seconds: [[f32; 2]; 2],
}

/// How a mix of gaits goes through its cycle.
#[derive(Clone, Copy)]
pub(super) struct Steps<'a> {
    /// `None` if it goes evenly.
    pace: Option<Pace<'a>>,
    /// In cycles a second.
    pub(super) rate: f32,
}

impl Pace<'_> {
    #[inline]
    fn seconds_before(&self, step: usize) -> f32 {
        let of = |it: usize| {
            let [metres, flights] = self.cycles[it].sums[step];
            metres * self.seconds[it][0] + flights * self.seconds[it][1]
        };
        of(0) + of(1)
    }
}

impl Steps<'_> {
    pub(super) fn even(rate: f32) -> Self {
        Self { pace: None, rate }
    }

    /// The share of a cycle's time that has passed at a phase.
    #[inline]
    pub(super) fn share_at(&self, phase: f32) -> f32 {
        let Some(pace) = &self.pace else { return phase };
        let place = phase * STEPS as f32;
        let step = (place as usize).min(STEPS - 1);
        let [from, to] = [step, step + 1].map(|it| pace.seconds_before(it));
        (from + (to - from) * (place - step as f32)) * self.rate
    }

    /// The reverse. It is quickest a little after the phase `near`, which does not change the result.
    #[inline]
    pub(super) fn phase_at(&self, share: f32, near: f32) -> f32 {
        let Some(pace) = &self.pace else { return share };
        let seconds = share / self.rate;
        let has_begun = |step: usize| pace.seconds_before(step) <= seconds;
        let first = ((near * STEPS as f32) as usize).min(STEPS - 3);
        let begun = (first..first + 4).map(|step| usize::from(has_begun(step))).sum::<usize>();
        let later = |step: usize, by: usize| if has_begun(step + by) { step + by } else { step };
        let step =
            if (1..4).contains(&begun) { first + begun - 1 } else { [16, 16, 8, 4, 2, 1].into_iter().fold(0, later) };
        let [from, to] = [step, step + 1].map(|it| pace.seconds_before(it));
        // A NaN counts as the end of the step.
        (step as f32 + ((seconds - from) / (to - from)).min(1.0)) / STEPS as f32
    }
}

impl Footing {
    /// `paths` gives both toes at each step of a blend. `None` if some blend has no foot down.
    pub(super) fn new(mut paths: impl FnMut(f32) -> [[Vec3; 2]; STEPS], hip_height: f32) -> Option<Self> {
        let blends = (1..=3 * BLENDS_PER_GAIT).map(|row| row as f32 / BLENDS_PER_GAIT as f32);
        Some(Self { cycles: blends.map(|blend| Cycle::new(&paths(blend), hip_height)).collect::<Option<_>>()? })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.cycles)
    }

    /// `speed` is positive, and `rate` is the clips' own, in cycles a second.
    #[inline]
    pub(super) fn steps(&self, blend: f32, rate: f32, speed: f32) -> Steps<'_> {
        let row = (blend * BLENDS_PER_GAIT as f32 - 1.0).max(0.0);
        let lower = (row as usize).min(self.cycles.len() - 2);
        let (from, to, share) = (&self.cycles[lower], &self.cycles[lower + 1], row - lower as f32);
        // Below the first measured blend the stride shrinks evenly.
        let seconds_per_metre = (blend * BLENDS_PER_GAIT as f32).clamp(0.25, 1.0) / speed;
        let even = (from.mean + (to.mean - from.mean) * share) * seconds_per_metre;
        // A slower pace lengthens the time in the air less than that on the ground.
        let flight = (even / (rate * STEPS as f32)).sqrt();
        let seconds = [1.0 - share, share].map(|share| [seconds_per_metre * share, flight * share]);
        let pace = Pace { cycles: [from, to], seconds };
        let own_rate = pace.seconds_before(STEPS).recip();
        if own_rate.is_normal() { Steps { pace: Some(pace), rate: own_rate } } else { Steps::even(rate) }
    }
}

impl Cycle {
    fn new(paths: &[[Vec3; 2]; STEPS], hip_height: f32) -> Option<Self> {
        let floors = [0, 1].map(|side| paths.iter().map(|toes| toes[side].y).fold(f32::INFINITY, f32::min));
        let grounds: [f32; STEPS] = std::array::from_fn(|step| {
            let (from, to) = (paths[step], paths[(step + 1) % STEPS]);
            let toes = [0, 1].map(|it| (from[it].y.midpoint(to[it].y) - floors[it], from[it].z - to[it].z));
            let planted = toes.into_iter().filter(|&(height, back)| height < PLANTED_HEIGHT * hip_height && back > 0.0);
            planted.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, back)| back)
        });
        let mean = grounds.iter().sum::<f32>() / grounds.iter().filter(|&&it| it > 0.0).count() as f32;
        let mut sums = [[0.0; 2]; STEPS + 1];
        for (step, ground) in grounds.into_iter().enumerate() {
            let [metres, flights] = sums[step];
            let steadied = ground.max(mean / MOST_UNEVEN).min(mean * MOST_UNEVEN);
            sums[step + 1] = if ground > 0.0 { [metres + steadied, flights] } else { [metres, flights + 1.0] };
        }
        mean.is_normal().then_some(Self { sums, mean })
    }
}

/// The phase at which the left foot is farthest ahead of the right, if the feet take one stride.
pub(super) fn phase_of_stride(paths: &[[Vec3; 2]; STEPS], hip_height: f32) -> Option<f32> {
    let (mut along, mut across, mut widest) = (0.0, 0.0, 0.0_f32);
    for (step, [left, right]) in paths.iter().enumerate() {
        let (sin, cos) = libm::sincosf(std::f32::consts::TAU * step as f32 / STEPS as f32);
        let lead = left.z - right.z;
        (along, across, widest) = (along + lead * cos, across + lead * sin, widest.max(lead));
    }
    (widest > SHORTEST_STRIDE * hip_height).then(|| libm::atan2f(across, along) / std::f32::consts::TAU)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_phase_at_a_share_is_the_reverse_wherever_the_search_starts() {
        let toe = |angle: f32| Vec3::new(0.0, (0.1 * angle.sin()).max(0.0), -0.3 * angle.cos());
        let angle = |step: usize| std::f32::consts::TAU * step as f32 / STEPS as f32;
        let paths = |_| std::array::from_fn(|step| [toe(angle(step)), toe(angle(step) + 2.5)]);
        let footing = Footing::new(paths, 1.0).unwrap();
        let steps = footing.steps(1.1, 1.0, 1.7);
        assert!(steps.pace.is_some());
        for share in (0..500).map(|it| it as f32 / 500.0) {
            let phase = steps.phase_at(share, 0.0);
            assert!((steps.share_at(phase) - share).abs() < 1e-5, "{share}");
            assert!((0..=100).all(|near| steps.phase_at(share, near as f32 / 100.0) == phase), "{share}");
        }
    }
}
