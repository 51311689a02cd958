//! Far avatars, which a backend moves, poses, culls and draws by itself until it is told otherwise.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Quat, Vec3};

use super::handle::{AvatarSlot, LoopHandle};
use crate::base::JointMatrix;

/// The slots of far avatars are below this number.
pub const MAX_FAR_AVATARS: u32 = 1 << 21;

/// A frame's two times, in 1,024ths of a second. They wrap, and so stay exact for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Ticks {
    /// The crowd's clock, which a host may set.
    pub clock: u32,
    /// The sum of all time steps.
    pub steps: u32,
}

impl Ticks {
    /// How many there are in a second.
    pub const PER_SECOND: f32 = 1024.0;

    /// Takes both times in seconds.
    pub fn new(clock: f64, steps: f64) -> Self {
        let [clock, steps] =
            [clock, steps].map(|seconds| (seconds * f64::from(Self::PER_SECOND)).round() as i64 as u32);
        Self { clock, steps }
    }
}

/// The poses of one cycle at even steps, from its start to its end. Each has the joints of the reduced tier.
#[derive(Clone, Debug, PartialEq)]
pub struct PoseLoop {
    joint_count: usize,
    joints: Vec<JointMatrix>,
}

impl PoseLoop {
    /// The most steps from the first pose to the last.
    pub const MAX_STEPS: usize = 4096;

    /// Takes the poses end to end. `None` unless there are from two to one more than [`MAX_STEPS`](Self::MAX_STEPS).
    pub fn new(joint_count: usize, joints: Vec<JointMatrix>) -> Option<Self> {
        let poses = joints.len().checked_div(joint_count).filter(|poses| poses * joint_count == joints.len())?;
        (2..=Self::MAX_STEPS + 1).contains(&poses).then_some(Self { joint_count, joints })
    }

    /// The joints in each pose.
    pub fn joint_count(&self) -> usize {
        self.joint_count
    }

    /// The steps from the first pose to the last.
    pub fn steps(&self) -> usize {
        self.joints.len() / self.joint_count - 1
    }

    /// All the poses, end to end.
    pub fn joints(&self) -> &[JointMatrix] {
        &self.joints
    }
}

/// Where a far avatar is at any time, and in which pose. `throng_cpu::reference` has the formulas.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct FarInstance {
    /// The whole metres of its position when the clock shows `since`.
    pub cell: [i32; 3],
    /// In ticks of the clock.
    pub since: u32,
    /// The rest of that position.
    pub offset: Vec3,
    /// Its size, the same along every axis.
    pub scale: f32,
    /// In metres for each second of the clock.
    pub velocity: Vec3,
    /// No part of it is further than this from its position, in the world's metres.
    pub radius: f32,
    /// Its rotation, as a unit quaternion: X, Y, Z, W.
    pub rotation: [f32; 4],
    /// What it plays.
    pub poses: LoopHandle,
    /// Where it is in that at tick zero. A whole cycle is 2³².
    pub phase: u32,
    /// What each tick adds to the phase, which wraps.
    pub rate: u32,
    /// A view draws it if they [share one](crate::View::on_layers).
    pub layers: u32,
    /// Who it is.
    pub avatar: AvatarSlot,
    /// [`NO_SHADOW`](Self::NO_SHADOW) and [`FOLLOWS_STEPS`](Self::FOLLOWS_STEPS).
    pub flags: u32,
}

impl FarInstance {
    /// No depth-only view draws it.
    pub const NO_SHADOW: u32 = 1;
    /// Its phase follows [`Ticks::steps`], and not the clock.
    pub const FOLLOWS_STEPS: u32 = 2;

    /// One that stands in the loop's first pose, on the lowest layer.
    pub fn new(
        avatar: AvatarSlot,
        poses: LoopHandle,
        position: DVec3,
        rotation: Quat,
        scale: f32,
        radius: f32,
    ) -> Self {
        let ((cell, offset), rotation) = (Self::split(position), rotation.to_array());
        Self { cell, offset, scale, radius, rotation, poses, layers: 1, avatar, ..Self::zeroed() }
    }

    /// Has it leave its position at `velocity` when the time is `now`.
    #[must_use]
    pub fn moving(self, velocity: Vec3, now: Ticks) -> Self {
        Self { velocity, since: now.clock, ..self }
    }

    /// Has it be `share` of the way through its loop when the time is `now`, and go on at so many cycles a second.
    /// Set its flags first.
    #[must_use]
    pub fn playing(self, share: f64, cycles_a_second: f64, now: Ticks) -> Self {
        const CYCLE: f64 = (1_u64 << 32) as f64;
        let rate = (cycles_a_second * (CYCLE / f64::from(Ticks::PER_SECOND))) as i64 as u32;
        Self { rate, phase: ((share * CYCLE) as u32).wrapping_sub(rate.wrapping_mul(self.tick(now))), ..self }
    }

    /// The time that its phase follows.
    pub fn tick(&self, now: Ticks) -> u32 {
        if self.flags & Self::FOLLOWS_STEPS == 0 { now.clock } else { now.steps }
    }

    /// A position as whole metres and the rest. The first are limited, so that no difference of two overflows.
    pub fn split(position: DVec3) -> ([i32; 3], Vec3) {
        let cell = position.to_array().map(|metres| (metres as i32).clamp(1 - (1 << 30), 1 << 30));
        (cell, (position - DVec3::from(cell.map(f64::from))).as_vec3())
    }
}
