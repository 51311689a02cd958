//! Keeps planted feet still: a gait goes on by the distance walked while a foot is down, and by time while none is.

use glam::Vec3;

/// The steps into which a cycle is cut.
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
    /// For each step, the metres that the planted toe goes back; zero if both are in the air.
    grounds: [f32; STEPS],
    /// The mean of those that are not zero.
    mean: f32,
    /// How many are.
    flights: f32,
    /// Their sum.
    stride: f32,
}

/// A blend at a speed, between two measured cycles.
struct Pace<'a> {
    from: &'a Cycle,
    to: &'a Cycle,
    share: f32,
    seconds_per_metre: f32,
    /// The seconds of a mean step on the ground, and of one in the air.
    even: f32,
    flight: f32,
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

    /// The phase after `dt` seconds at `speed`, which is positive. `rate` is the clips' own, in cycles a second.
    /// The result may be outside 0 to 1.
    #[inline]
    pub(super) fn advance(&self, phase: f32, blend: f32, rate: f32, speed: f32, dt: f32, is_backwards: bool) -> f32 {
        let Pace { from, to, share, seconds_per_metre, even, flight } = self.pace(blend, rate, speed);
        let seconds = |ground: f32| if ground > 0.0 { ground * seconds_per_metre } else { flight };

        let direction = if is_backwards { -1.0 } else { 1.0 };
        let place = phase * STEPS as f32;
        let (mut step, mut left) = ((place as usize).min(STEPS - 1), dt);
        let mut room = if is_backwards { place - step as f32 } else { (step + 1) as f32 - place };
        let mut moved = 0.0;
        for _ in 0..STEPS {
            let (from, to) = (seconds(from.grounds[step]), seconds(to.grounds[step]));
            let whole = from + (to - from) * share;
            if left <= room * whole {
                return phase + direction * (moved + left / whole) / STEPS as f32;
            }
            (left, moved, room) = (left - room * whole, moved + room, 1.0);
            step = (step + if is_backwards { STEPS - 1 } else { 1 }) % STEPS;
        }
        phase + direction * (moved + left / even) / STEPS as f32
    }

    /// The seconds that a whole cycle takes.
    #[inline]
    pub(super) fn period(&self, blend: f32, rate: f32, speed: f32) -> f32 {
        let Pace { from, to, share, seconds_per_metre, flight, .. } = self.pace(blend, rate, speed);
        let [from, to] = [from, to].map(|cycle| cycle.stride * seconds_per_metre + cycle.flights * flight);
        from + (to - from) * share
    }

    #[inline]
    fn pace(&self, blend: f32, rate: f32, speed: f32) -> Pace<'_> {
        let row = (blend * BLENDS_PER_GAIT as f32 - 1.0).max(0.0);
        let lower = (row as usize).min(self.cycles.len() - 2);
        let (from, to, share) = (&self.cycles[lower], &self.cycles[lower + 1], row - lower as f32);
        // Below the first measured blend the stride shrinks evenly.
        let seconds_per_metre = (blend * BLENDS_PER_GAIT as f32).clamp(0.25, 1.0) / speed;
        let even = (from.mean + (to.mean - from.mean) * share) * seconds_per_metre;
        // A slower pace lengthens the time in the air less than that on the ground.
        let flight = (even / (rate * STEPS as f32)).sqrt();
        Pace { from, to, share, seconds_per_metre, even, flight }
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
        let steadied = |it: f32| if it > 0.0 { it.clamp(mean / MOST_UNEVEN, mean * MOST_UNEVEN) } else { 0.0 };
        let (grounds, flights) = (grounds.map(steadied), grounds.iter().filter(|&&it| it <= 0.0).count() as f32);
        mean.is_normal().then(|| Self { grounds, mean, flights, stride: grounds.iter().sum() })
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
