//! Where one avatar is in its locomotion, as that follows from how it moves.

use std::f32::consts::PI;

use glam::Vec2;

use super::envelope::Envelope;
use super::footing::Steps;
use super::gait::Gait;
use super::layers::Layers;
use super::locomotion::{Locomotion, gaits_of};
use crate::base::{TICKS_A_SECOND, is_valid_time};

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

/// A share of a cycle, in 64 bits. Its sums are exact, and wrap at one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Beat(u64);

impl Beat {
    const WHOLE: f32 = (1 << 24) as f32;

    #[inline]
    fn at(share: f32) -> Self {
        Self(u64::from((share * Self::WHOLE) as u32) << 40)
    }

    #[inline]
    fn share(self) -> f32 {
        (self.0 >> 40) as u32 as f32 / Self::WHOLE
    }

    /// After whole ticks at so many cycles a second.
    #[inline]
    fn after(self, seconds: f64, rate: f32) -> Self {
        let per_tick = (f64::from(rate) * (u64::MAX as f64 / TICKS_A_SECOND)) as i64;
        Self(self.0.wrapping_add_signed(per_tick.wrapping_mul((seconds * TICKS_A_SECOND) as i64)))
    }
}

/// Phases wrap at one, so they never lose precision.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stride {
    blend: f32,
    idle: Beat,
    /// The share of the time of a cycle of steps, and the phase that they have then. The walk, jog and run share it,
    /// which keeps their feet in step.
    step: Beat,
    step_phase: f32,
    jump_phase: f32,
    fall_phase: f32,
    air_weight: f32,
    fall_weight: f32,
    /// See [`Stance`](super::Stance).
    sidestep: f32,
    /// How far it has gone since it last stood still, until it has left its place.
    drift: Vec2,
    velocity: Vec2,
    speed: f32,
    /// The seconds that passed before it first advanced.
    waited: f64,
    /// Whether only its phases change while it moves as it last did.
    is_steady: bool,
    is_backwards: bool,
    was_grounded: bool,
    has_advanced: bool,
}

impl Stride {
    pub(super) fn new(phase: f32) -> Self {
        Self {
            blend: 0.0,
            idle: Beat::at(phase),
            step: Beat::at(phase),
            step_phase: phase,
            jump_phase: 0.0,
            fall_phase: phase,
            air_weight: 0.0,
            fall_weight: 0.0,
            sidestep: 0.0,
            drift: Vec2::ZERO,
            velocity: Vec2::ZERO,
            speed: 0.0,
            waited: 0.0,
            is_steady: false,
            is_backwards: false,
            was_grounded: true,
            has_advanced: false,
        }
    }

    pub(super) fn set_phase(&mut self, phase: f32) {
        let Self { idle, step, step_phase, fall_phase, .. } = Self::new(phase);
        *self = Self { idle, step, step_phase, fall_phase, waited: 0.0, is_steady: false, ..*self };
    }

    pub(super) fn wait(&mut self, dt: f32) {
        self.waited += f64::from(dt);
    }

    /// Takes note of other gaits.
    pub(super) fn rebind(&mut self) {
        self.is_steady = false;
    }

    /// Whether its numbers are ones that advancing could give.
    pub(super) fn is_valid(&self) -> bool {
        let shares = [self.blend / 3.0, self.step_phase, self.jump_phase, self.fall_phase, self.air_weight];
        shares.into_iter().chain([self.fall_weight, self.sidestep.abs() / PI]).all(|it| (0.0..=1.0).contains(&it))
            && [self.drift, self.velocity, Vec2::X * self.speed].iter().all(|it| it.is_finite())
            && self.speed >= 0.0
            && is_valid_time(self.waited)
    }

    #[inline]
    pub(super) fn advance(&mut self, dt: f32, time_scale: f32, movement: Movement, clips: &Locomotion) {
        if self.is_steady && movement.grounded && movement.velocity == self.velocity {
            return self.coast(dt.into(), time_scale, clips);
        }
        let (seconds, dt) = (f64::from(dt) + std::mem::take(&mut self.waited), (dt * time_scale).min(1e9));
        // An avatar that arrives walking is seen walking at once.
        let fade_dt = if std::mem::replace(&mut self.has_advanced, true) { dt } else { 1.0 };
        self.idle = self.idle.after(seconds, time_scale * clips.rates[Gait::Idle as usize]);
        (self.velocity, self.speed) = (movement.velocity, movement.speed);
        self.is_steady = movement.grounded && self.air_weight == 0.0;
        if movement.speed > 0.0 || self.blend > 0.0 || self.sidestep != 0.0 {
            let steps = self.blend_gaits(fade_dt, clips);
            self.step = Beat::at(steps.share_at(self.step_phase));
            self.step_on(seconds, time_scale, steps);
        }
        if !movement.grounded || self.air_weight > 0.0 {
            self.advance_in_air(dt, fade_dt, movement, clips);
        }
        self.was_grounded = movement.grounded;
    }

    /// Moves a steady stride on by whole ticks. The result does not depend on how they are split into frames.
    #[inline]
    pub(super) fn coast(&mut self, seconds: f64, time_scale: f32, clips: &Locomotion) {
        self.idle = self.idle.after(seconds, time_scale * clips.rates[Gait::Idle as usize]);
        if self.blend > 0.0 {
            self.step_on(seconds, time_scale, clips.steps(self.blend, self.blend, self.speed));
        }
    }

    #[inline]
    fn blend_gaits<'a>(&mut self, dt: f32, clips: &'a Locomotion) -> Steps<'a> {
        let (velocity, speed) = (self.velocity, self.speed);
        if speed <= MOVING_SPEED {
            self.drift = Vec2::ZERO;
        } else if !self.has_left() {
            self.drift += velocity * dt;
        }
        let target = clips.blend_for(speed);
        self.blend = approach(self.blend, target, BLEND_RATE * (target - self.blend).abs().max(1.0) * dt);
        let sidestep = if target > 0.0 && clips.footing.is_some() { self.steer(velocity) } else { 0.0 };
        // Small steps turn the body less, so that a nudge does not spin it.
        let sidestep = sidestep * (2.0 * self.blend).min(1.0);
        self.sidestep = approach(self.sidestep, sidestep, TURN_RATE * dt);
        self.is_steady &=
            (self.blend, self.sidestep) == (target, sidestep) && (speed <= MOVING_SPEED || self.has_left());
        clips.steps(self.blend, target, speed)
    }

    #[inline]
    fn step_on(&mut self, seconds: f64, time_scale: f32, steps: Steps<'_>) {
        if seconds > 0.0 && time_scale > 0.0 {
            self.step = self.step.after(seconds, time_scale * self.signed(steps.rate));
            self.step_phase = steps.phase_at(self.step.share(), self.step_phase);
        }
    }

    #[inline]
    fn signed(&self, rate: f32) -> f32 {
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

    /// What shows most, with the share of its time that has passed and its cycles a second. The walk stands for every
    /// mix of steps.
    #[inline]
    pub(super) fn cycle(&self, clips: &Locomotion) -> (Gait, f32, f32) {
        let step_rate = || self.signed(clips.steps(self.blend, clips.blend_for(self.speed), self.speed).rate);
        match self.air_weight > 0.5 {
            true if self.fall_weight > 0.5 => (Gait::Fall, self.fall_phase, 0.0),
            true => (Gait::Jump, self.jump_phase, 0.0),
            false if self.blend > MOVING_BLEND => (Gait::Walk, self.step.share(), step_rate()),
            false => (Gait::Idle, self.idle.share(), clips.rates[Gait::Idle as usize]),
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
        self.was_grounded && !self.has_left()
    }

    #[inline]
    fn has_left(&self) -> bool {
        self.drift.length_squared() >= LEAVING_DISTANCE * LEAVING_DISTANCE
    }

    /// The gait that has the most weight.
    pub(super) fn wanted_gait(&self) -> Gait {
        match self.air_weight > 0.5 {
            true if self.fall_weight > 0.5 => Gait::Fall,
            true => Gait::Jump,
            false => Gait::ALL[(self.blend + 0.5) as usize],
        }
    }

    /// That gait, with the seconds into its clip and that clip's length.
    pub(super) fn gait(&self, clips: &Locomotion) -> Option<(Gait, f32, f32)> {
        let gait = self.wanted_gait();
        let phase = match gait {
            Gait::Fall => self.fall_phase,
            Gait::Jump => self.jump_phase,
            Gait::Idle => self.idle.share(),
            _ => self.step_phase,
        };
        let clip = clips.clips[gait as usize].as_ref()?;
        Some((gait, clips.time_in(gait as usize, phase, clip), clip.duration()))
    }

    #[inline]
    pub(super) fn add_layers<'a>(&self, clips: &'a Locomotion, layers: &mut Layers<'a>) {
        clips.add_gaits(self.blend, self.idle.share(), self.step_phase, layers);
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
