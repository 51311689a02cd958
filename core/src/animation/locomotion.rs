//! Standing, walking, running, jumping and falling, blended from how an avatar moves.

use std::sync::Arc;

use super::baked::BakedClip;
use super::envelope::{Envelope, Extents};
use super::gait::Gait;
use super::layers::{EmoteMask, Layers};
use super::rig::Rig;

/// The speeds in m/s at which Decentraland's clients show the pure walk, jog and run.
pub(crate) const GAIT_SPEEDS: [f32; 3] = [1.5, 8.0, 10.0];
/// The blend closes a gap of one gait at this rate per second, and larger gaps faster.
const BLEND_RATE: f32 = 5.0;
const STANDING_BLEND: f32 = 0.01;
/// Above this blend an avatar counts as moving.
const MOVING_BLEND: f32 = 0.1;
/// Dropping faster than this, in m/s, is a fall.
const FALLING_SPEED: f32 = 3.0;
const TAKE_OFF_SECONDS: f32 = 0.1;
const LANDING_SECONDS: f32 = 0.15;
const FALL_FADE_SECONDS: f32 = 0.25;

/// How an avatar moves. Speeds are in m/s and finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Movement {
    /// Over the ground.
    pub(crate) speed: f32,
    pub(crate) vertical_speed: f32,
    pub(crate) grounded: bool,
}

impl Movement {
    pub(crate) const STILL: Self = Self { speed: 0.0, vertical_speed: 0.0, grounded: true };

    /// Whether this is enough to end a full-body emote.
    pub(super) fn is_moving(self) -> bool {
        !self.grounded || self.speed > MOVING_BLEND * GAIT_SPEEDS[0]
    }
}

/// The locomotion clips of one rig, shared by its avatars.
#[derive(Debug)]
pub(crate) struct Locomotion {
    rig: Arc<Rig>,
    clips: [Option<Arc<BakedClip>>; 6],
    /// Cycles a second of each clip, its typical speed, and the speeds of the gaits on the ground.
    rates: [f32; 6],
    joint_speeds: [f32; 6],
    gait_speeds: [f32; 4],
    pub(super) extents: Extents,
    envelope: Envelope,
}

impl Locomotion {
    /// `clips` are in the order of [`Gait::ALL`]; the nearest gait stands in for a missing one, or else the rest pose.
    /// `speeds` that are not positive and increasing give way to [`GAIT_SPEEDS`].
    pub(crate) fn new(rig: Arc<Rig>, clips: [Option<Arc<BakedClip>>; 6], speeds: [f32; 3]) -> Self {
        let given = clips.map(|clip| clip.filter(|clip| clip.rig == rig.id()));
        let clips = Gait::ALL.map(|gait| gait.candidates().iter().find_map(|&other| given[other as usize].clone()));
        let mut extents = Extents::at_rest(&rig.slots);
        clips.iter().flatten().for_each(|clip| extents.include(&clip.extents));
        let fold_error = clips.iter().flatten().map(|clip| clip.envelope.fold_error).fold(0.0, f32::max);
        let rate = |clip: &Arc<BakedClip>| if clip.duration() > 1e-3 { clip.duration().recip() } else { 0.0 };
        let is_usable =
            0.0 < speeds[0] && speeds.is_sorted_by(|slower, faster| slower < faster) && speeds[2].is_finite();
        let [walk, jog, run] = if is_usable { speeds } else { GAIT_SPEEDS };
        Self {
            rates: clips.each_ref().map(|clip| clip.as_ref().map_or(0.0, rate)),
            joint_speeds: clips.each_ref().map(|clip| clip.as_ref().map_or(0.0, |clip| clip.envelope.speed)),
            gait_speeds: [0.0, walk, jog, run],
            envelope: Envelope { fold_error, ..extents.envelope(&rig.slots) },
            rig,
            clips,
            extents,
        }
    }

    pub(crate) fn rig(&self) -> &Arc<Rig> {
        &self.rig
    }

    /// From 0 for idle to 3 for running.
    #[inline]
    fn blend_for(&self, speed: f32) -> f32 {
        let speeds = &self.gait_speeds;
        let slower = usize::from(speed >= speeds[1]) + usize::from(speed >= speeds[2]);
        let blend = slower as f32 + ((speed - speeds[slower]) / (speeds[slower + 1] - speeds[slower])).min(1.0);
        if blend >= STANDING_BLEND { blend } else { 0.0 }
    }
}

/// Where one avatar is in its locomotion. Phases wrap at one, so they never lose precision.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    /// Between gaits: 0 is idle, 1 walk, 2 jog and 3 run.
    blend: f32,
    idle_phase: f32,
    /// Shared by the walk, jog and run, which keeps their feet in step.
    step_phase: f32,
    jump_phase: f32,
    fall_phase: f32,
    air_weight: f32,
    fall_weight: f32,
    was_grounded: bool,
    has_advanced: bool,
}

impl Stride {
    pub(super) fn new(phase: f32) -> Self {
        let phase = wrap(phase.abs());
        Self {
            blend: 0.0,
            idle_phase: phase,
            step_phase: phase,
            jump_phase: 0.0,
            fall_phase: phase,
            air_weight: 0.0,
            fall_weight: 0.0,
            was_grounded: true,
            has_advanced: false,
        }
    }

    #[inline]
    pub(super) fn advance(&mut self, dt: f32, movement: Movement, clips: &Locomotion) {
        // An avatar that arrives walking is seen walking at once.
        let fade_dt = if std::mem::replace(&mut self.has_advanced, true) { dt } else { 1.0 };
        let target = clips.blend_for(movement.speed);
        self.blend = approach(self.blend, target, BLEND_RATE * (target - self.blend).abs().max(1.0) * fade_dt);
        let (slower, share) = self.gaits();
        let slower_rate = clips.rates[slower.max(Gait::Walk as usize)];
        self.step_phase = wrap(self.step_phase + dt * (slower_rate + (clips.rates[slower + 1] - slower_rate) * share));
        self.idle_phase = wrap(self.idle_phase + dt * clips.rates[Gait::Idle as usize]);
        if !movement.grounded || self.air_weight > 0.0 {
            self.advance_in_air(dt, fade_dt, movement, clips);
        }
        self.was_grounded = movement.grounded;
    }

    fn advance_in_air(&mut self, dt: f32, fade_dt: f32, movement: Movement, clips: &Locomotion) {
        if movement.grounded {
            self.air_weight = approach(self.air_weight, 0.0, fade_dt / LANDING_SECONDS);
        } else {
            let falling = f32::from(movement.vertical_speed < -FALLING_SPEED);
            if self.was_grounded {
                self.jump_phase = 0.0;
            }
            let fall_step = if self.air_weight > 0.0 { fade_dt / FALL_FADE_SECONDS } else { 1.0 };
            self.fall_weight = approach(self.fall_weight, falling, fall_step);
            self.air_weight = approach(self.air_weight, 1.0, fade_dt / TAKE_OFF_SECONDS);
        }
        self.jump_phase = (self.jump_phase + dt * clips.rates[Gait::Jump as usize]).min(1.0);
        self.fall_phase = wrap(self.fall_phase + dt * clips.rates[Gait::Fall as usize]);
    }

    /// Whether the last step or landing has died away.
    pub(super) fn is_standing(&self) -> bool {
        self.blend <= MOVING_BLEND && self.air_weight == 0.0
    }

    /// The slower of the two gaits that are mixed, and the share of the faster.
    #[inline]
    fn gaits(&self) -> (usize, f32) {
        let slower = (self.blend as u8).min(Gait::Jog as u8);
        (usize::from(slower), self.blend - f32::from(slower))
    }

    #[inline]
    pub(super) fn add_layers<'a>(&self, clips: &'a Locomotion, layers: &mut Layers<'a>) {
        let mut add = |gait: usize, phase: f32, weight: f32| {
            if let Some(clip) = &clips.clips[gait] {
                layers.push(clip, phase * clip.duration(), weight, EmoteMask::FullBody);
            }
        };
        let (slower, share) = self.gaits();
        add(slower, if slower == Gait::Idle as usize { self.idle_phase } else { self.step_phase }, 1.0);
        add(slower + 1, self.step_phase, share);
        if self.air_weight > 0.0 {
            // The fall is laid over the jump, so the jump takes its share of what the fall leaves.
            let fall =
                if clips.clips[Gait::Fall as usize].is_some() { self.air_weight * self.fall_weight } else { 0.0 };
            if fall < 1.0 {
                add(Gait::Jump as usize, self.jump_phase, (self.air_weight - fall) / (1.0 - fall));
            }
            add(Gait::Fall as usize, self.fall_phase, fall);
        }
    }

    #[inline]
    pub(super) fn envelope(&self, clips: &Locomotion) -> Envelope {
        let speeds = &clips.joint_speeds;
        let (slower, share) = self.gaits();
        let mut speed = speeds[slower] + (speeds[slower + 1] - speeds[slower]) * share;
        if self.air_weight > 0.0 {
            speed = speed.max(speeds[Gait::Jump as usize]).max(speeds[Gait::Fall as usize]);
        }
        Envelope { speed, ..clips.envelope }
    }
}

/// Moves `value` towards `target` by at most `step`.
#[inline]
pub(super) fn approach(value: f32, target: f32, step: f32) -> f32 {
    if value < target { (value + step).min(target) } else { (value - step).max(target) }
}

/// The fraction of a phase that is not negative, or zero if it is not finite.
#[inline]
fn wrap(phase: f32) -> f32 {
    if phase < 1.0 { phase } else { phase.fract().max(0.0) }
}
