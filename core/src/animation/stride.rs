//! Where one avatar is in its locomotion, as that follows from how it moves.

use std::f32::consts::PI;

use glam::Vec2;

use super::envelope::Envelope;
use super::gait::Gait;
use super::layers::Layers;
use super::locomotion::{Locomotion, gaits_of};

/// The blend closes a gap of one gait at this rate per second, and larger gaps faster.
const BLEND_RATE: f32 = 5.0;
/// Above this speed in m/s, or this blend, an avatar counts as moving.
const MOVING_SPEED: f32 = 0.15;
const MOVING_BLEND: f32 = 0.2;
/// An avatar has left its place once it has moved this many metres in one go. Less is a network's correction.
const LEAVING_DISTANCE: f32 = 0.05;
/// Dropping faster than this, in m/s, is a fall.
const FALLING_SPEED: f32 = 3.0;
const TAKE_OFF_SECONDS: f32 = 0.1;
const LANDING_SECONDS: f32 = 0.15;
const FALL_FADE_SECONDS: f32 = 0.25;
/// Radians off ahead past which the legs begin to walk backwards, and within which they stop.
const BACKWARDS_ANGLES: [f32; 2] = [1.8, 1.5];
/// The legs ignore a direction that is this close to ahead or behind, as a tangent. Most avatars are then posed faster.
const STRAIGHT: f32 = 0.05;
/// How fast the legs turn to a new direction, in radians a second.
const TURN_RATE: f32 = 9.0;

/// How an avatar moves, in its own space. Speeds are in m/s and finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Movement {
    /// Along X and Z.
    pub(crate) velocity: Vec2,
    /// The length of that.
    pub(crate) speed: f32,
    pub(crate) vertical_speed: f32,
    pub(crate) grounded: bool,
}

impl Movement {
    pub(crate) const STILL: Self = Self { velocity: Vec2::ZERO, speed: 0.0, vertical_speed: 0.0, grounded: true };

    /// Whether this keeps a full-body emote from starting.
    pub(super) fn is_moving(self) -> bool {
        !self.grounded || self.speed > MOVING_SPEED
    }
}

/// Phases wrap at one, so they never lose precision.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    blend: f32,
    idle_phase: f32,
    /// Shared by the walk, jog and run, which keeps their feet in step.
    step_phase: f32,
    jump_phase: f32,
    fall_phase: f32,
    air_weight: f32,
    fall_weight: f32,
    /// See [`Stance`](super::Stance).
    sidestep: f32,
    /// How far it has gone since it last stood still.
    drift: Vec2,
    speed: f32,
    /// Whether only its phases change while it moves as it last did.
    is_steady: bool,
    is_backwards: bool,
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
            sidestep: 0.0,
            drift: Vec2::ZERO,
            speed: 0.0,
            is_steady: false,
            is_backwards: false,
            was_grounded: true,
            has_advanced: false,
        }
    }

    #[inline]
    pub(super) fn advance(&mut self, dt: f32, movement: Movement, clips: &Locomotion) {
        // An avatar that arrives walking is seen walking at once.
        let fade_dt = if std::mem::replace(&mut self.has_advanced, true) { dt } else { 1.0 };
        self.idle_phase = wrap(self.idle_phase + dt * clips.rates[Gait::Idle as usize]);
        (self.speed, self.is_steady) = (movement.speed, movement.grounded && self.air_weight == 0.0);
        if movement.speed > 0.0 || self.blend > 0.0 || self.sidestep != 0.0 {
            self.advance_on_ground(dt, fade_dt, movement, clips);
        }
        if !movement.grounded || self.air_weight > 0.0 {
            self.advance_in_air(dt, fade_dt, movement, clips);
        }
        self.was_grounded = movement.grounded;
    }

    #[inline]
    fn advance_on_ground(&mut self, dt: f32, fade_dt: f32, movement: Movement, clips: &Locomotion) {
        let Movement { velocity, speed, .. } = movement;
        self.drift = if speed > MOVING_SPEED { self.drift + velocity * dt } else { Vec2::ZERO };
        let target = clips.blend_for(speed);
        self.blend = approach(self.blend, target, BLEND_RATE * (target - self.blend).abs().max(1.0) * fade_dt);
        let sidestep = if target > 0.0 && clips.footing.is_some() { self.steer(velocity) } else { 0.0 };
        // Small steps turn the body less, so that a nudge does not spin it.
        let sidestep = sidestep * (2.0 * self.blend).min(1.0);
        self.sidestep = approach(self.sidestep, sidestep, TURN_RATE * fade_dt);
        self.is_steady &=
            (self.blend, self.sidestep) == (target, sidestep) && (speed <= MOVING_SPEED || !self.is_in_place());

        let rate = self.clip_rate(clips);
        self.step_phase = wrap(match clips.footing.as_ref().filter(|_| target > 0.0 && rate > 0.0) {
            // While the stride is still growing, the pace is that of the stride to come.
            Some(footing) => {
                footing.advance(self.step_phase, self.blend.max(target), rate, speed, dt, self.is_backwards)
            }
            None => self.step_phase + dt * if self.is_backwards { -rate } else { rate },
        });
    }

    /// The cycles a second of the gaits that it mixes.
    #[inline]
    fn clip_rate(&self, clips: &Locomotion) -> f32 {
        let (slower, share) = gaits_of(self.blend);
        let slower_rate = clips.rates[slower.max(Gait::Walk as usize)];
        slower_rate + (clips.rates[slower + 1] - slower_rate) * share
    }

    /// The mean cycles a second of its steps.
    #[inline]
    fn step_rate(&self, clips: &Locomotion) -> f32 {
        let rate = self.clip_rate(clips);
        let footing = clips.footing.as_ref().filter(|_| self.speed > 0.0 && rate > 0.0);
        let rate = footing.map_or(rate, |footing| footing.period(self.blend, rate, self.speed).recip());
        if self.is_backwards { -rate } else { rate }
    }

    #[inline]
    pub(super) fn is_steady(&self) -> bool {
        self.is_steady
    }

    /// Its blend and its sidestep.
    #[inline]
    pub(super) fn mix(&self) -> (f32, f32) {
        (self.blend, self.sidestep)
    }

    /// What shows most, with its phase and its cycles a second. The walk stands for every mix of steps.
    #[inline]
    pub(super) fn cycle(&self, clips: &Locomotion) -> (Gait, f32, f32) {
        match self.air_weight > 0.5 {
            true if self.fall_weight > 0.5 => (Gait::Fall, self.fall_phase, 0.0),
            true => (Gait::Jump, self.jump_phase, 0.0),
            false if self.blend > MOVING_BLEND => (Gait::Walk, self.step_phase, self.step_rate(clips)),
            false => (Gait::Idle, self.idle_phase, clips.rates[Gait::Idle as usize]),
        }
    }

    /// Moves a steady stride on at its mean pace, as a far avatar's goes.
    pub(super) fn catch_up(&mut self, seconds: f64, clips: &Locomotion) {
        let later = |phase: f32, rate: f32| wrap((f64::from(phase) + seconds * f64::from(rate)).rem_euclid(1.0) as f32);
        self.idle_phase = later(self.idle_phase, clips.rates[Gait::Idle as usize]);
        if self.blend > 0.0 {
            self.step_phase = later(self.step_phase, self.step_rate(clips));
        }
    }

    /// Chooses between walking forwards and backwards, and gives the angle that is then left to the legs.
    #[inline]
    fn steer(&mut self, velocity: Vec2) -> f32 {
        if velocity.x.abs() < STRAIGHT * velocity.y.abs() {
            self.is_backwards = velocity.y < 0.0;
            return 0.0;
        }
        let angle = libm::atan2f(velocity.x, velocity.y);
        self.is_backwards = angle.abs() > BACKWARDS_ANGLES[usize::from(self.is_backwards)];
        if self.is_backwards { angle - PI.copysign(angle) } else { angle }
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

    /// Whether it is on the ground, and has not gone anywhere since it last stood still.
    #[inline]
    pub(super) fn is_in_place(&self) -> bool {
        self.was_grounded && self.drift.length_squared() < LEAVING_DISTANCE * LEAVING_DISTANCE
    }

    /// The gait that shows most, with the seconds into its clip and that clip's length.
    pub(super) fn gait(&self, clips: &Locomotion) -> Option<(Gait, f32, f32)> {
        let (gait, phase) = match Gait::ALL[(self.blend + 0.5) as usize] {
            _ if self.air_weight > 0.5 && self.fall_weight > 0.5 => (Gait::Fall, self.fall_phase),
            _ if self.air_weight > 0.5 => (Gait::Jump, self.jump_phase),
            Gait::Idle => (Gait::Idle, self.idle_phase),
            gait => (gait, self.step_phase),
        };
        let clip = clips.clips[gait as usize].as_ref()?;
        Some((gait, clips.time_in(gait as usize, phase, clip), clip.duration()))
    }

    #[inline]
    pub(super) fn add_layers<'a>(&self, clips: &'a Locomotion, layers: &mut Layers<'a>) {
        clips.add_gaits(self.blend, self.idle_phase, self.step_phase, layers);
        layers.stance.sidestep = self.sidestep;
        if self.air_weight > 0.0 {
            // The fall is laid over the jump, so the jump takes its share of what the fall leaves.
            let fall =
                if clips.clips[Gait::Fall as usize].is_some() { self.air_weight * self.fall_weight } else { 0.0 };
            if fall < 1.0 {
                clips.add(Gait::Jump as usize, self.jump_phase, (self.air_weight - fall) / (1.0 - fall), layers);
            }
            clips.add(Gait::Fall as usize, self.fall_phase, fall, layers);
        }
    }

    #[inline]
    pub(super) fn envelope(&self, clips: &Locomotion) -> Envelope {
        let speeds = &clips.joint_speeds;
        let (slower, share) = gaits_of(self.blend);
        let mut speed = speeds[slower] + (speeds[slower + 1] - speeds[slower]) * share;
        if self.air_weight > 0.0 {
            speed = speed.max(speeds[Gait::Jump as usize]).max(speeds[Gait::Fall as usize]);
        }
        Envelope { speed, ..clips.envelope }
    }
}

/// Moves `value` towards `target` by at most `step`.
#[inline]
fn approach(value: f32, target: f32, step: f32) -> f32 {
    if value < target { (value + step).min(target) } else { (value - step).max(target) }
}

/// The fraction of a phase, or zero if it is not finite.
#[inline]
fn wrap(phase: f32) -> f32 {
    if (0.0..1.0).contains(&phase) { phase } else { (phase - phase.floor()).max(0.0) }
}
