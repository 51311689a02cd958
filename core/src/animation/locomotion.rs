//! The clips of standing, walking, running, jumping and falling, made to fit together on one rig.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::baked::BakedClip;
use super::bone::{Bone, Side};
use super::envelope::{Envelope, Extents};
use super::footing::Steps;
use super::footing::{Footing, STEPS, phase_of_stride};
use super::gait::Gait;
use super::layers::{Blend, Layers};
use super::rig::Rig;
use super::scratch::Scratch;
use crate::base::{JointMatrix, JointTier};

/// The speeds in m/s at which Decentraland's clients show the pure walk, jog and run.
pub(crate) const GAIT_SPEEDS: [f32; 3] = [1.5, 8.0, 10.0];
const STANDING_BLEND: f32 = 0.02;

/// The locomotion clips of one rig, shared by its avatars.
///
/// A *blend* says which gaits are mixed: 0 is idle, 1 walk, 2 jog and 3 run.
#[derive(Debug)]
pub(crate) struct Locomotion {
    rig: Arc<Rig>,
    pub(super) clips: [Option<Arc<BakedClip>>; 6],
    /// Cycles a second of each clip, and its typical speed.
    pub(super) rates: [f32; 6],
    pub(super) joint_speeds: [f32; 6],
    /// What is added to the shared phase for each clip, so that all step with the walk.
    phase_offsets: [f32; 6],
    pub(super) gait_speeds: [f32; 4],
    /// `None` if the rig has no feet that step.
    pub(super) footing: Option<Footing>,
    pub(super) extents: Extents,
    /// The most root motion that is taken out of a clip, in metres.
    pub(super) travel: f32,
    pub(super) envelope: Envelope,
}

impl Locomotion {
    /// `clips` are in the order of [`Gait::ALL`]; the nearest gait stands in for a missing one, or else the rest pose.
    /// `speeds` that are not positive and increasing give way to [`GAIT_SPEEDS`].
    pub(crate) fn new(rig: Arc<Rig>, clips: [Option<Arc<BakedClip>>; 6], speeds: [f32; 3]) -> Self {
        let given = clips.map(|clip| clip.filter(|clip| clip.rig == rig.id()));
        let clips = Gait::ALL.map(|gait| gait.candidates().iter().find_map(|&other| given[other as usize].clone()));
        let mut extents = Extents::at_rest(&rig.slots);
        clips.iter().flatten().for_each(|clip| extents.include(&clip.extents));
        let most = |of: fn(&BakedClip) -> f32| clips.iter().flatten().map(|clip| of(clip)).fold(0.0, f32::max);
        let (fold_error, travel) =
            (most(|clip| clip.envelope.fold_error), most(|clip| clip.travel.as_ref().map_or(0.0, |it| it.reach)));
        let rate = |clip: &Arc<BakedClip>| if clip.duration() > 1e-3 { clip.duration().recip() } else { 0.0 };
        let is_usable =
            0.0 < speeds[0] && speeds.is_sorted_by(|slower, faster| slower < faster) && speeds[2].is_finite();
        // Short legs break into a run sooner.
        let size = clips[Gait::Walk as usize].as_ref().map_or(1.0, |clip| clip.scale.clamp(0.01, 100.0));
        let [walk, jog, run] = if is_usable { speeds } else { GAIT_SPEEDS }.map(|speed| speed * size);
        let envelope = extents.envelope(&rig.slots);
        let mut locomotion = Self {
            rates: clips.each_ref().map(|clip| clip.as_ref().map_or(0.0, rate)),
            joint_speeds: clips.each_ref().map(|clip| clip.as_ref().map_or(0.0, |clip| clip.envelope.speed)),
            phase_offsets: [0.0; 6],
            gait_speeds: [0.0, walk, jog, run],
            footing: None,
            envelope: Envelope { fold_error, radius: envelope.radius + travel, ..envelope },
            rig,
            clips,
            extents,
            travel,
        };
        locomotion.measure_feet();
        locomotion
    }

    pub(crate) fn rig(&self) -> &Arc<Rig> {
        &self.rig
    }

    /// Whether it has a clip for a gait, or one for another that is not idling.
    pub(crate) fn shows(&self, gait: Gait) -> bool {
        let [own, idle] = [gait, Gait::Idle].map(|gait| self.clips[gait as usize].as_ref().map(Arc::as_ptr));
        own.is_some() && (gait == Gait::Idle || own != idle)
    }

    /// An estimate of the memory this holds, without its rig and clips.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.extents.bytes() + self.footing.as_ref().map_or(0, Footing::bytes)
    }

    #[inline]
    pub(super) fn blend_for(&self, speed: f32) -> f32 {
        let speeds = &self.gait_speeds;
        let slower = usize::from(speed >= speeds[1]) + usize::from(speed >= speeds[2]);
        let share = ((speed - speeds[slower]) / (speeds[slower + 1] - speeds[slower])).min(1.0);
        // A slow walk has fewer steps rather than far smaller ones, in which the feet would drag.
        let blend = slower as f32 + if slower == 0 { share * (2.0 - share) } else { share };
        if blend >= STANDING_BLEND { blend } else { 0.0 }
    }

    /// About the speed that gives a blend.
    pub(super) fn speed_for(&self, blend: f32) -> f32 {
        let (slower, share) = gaits_of(blend);
        let share = if slower == 0 { 1.0 - (1.0 - share).sqrt() } else { share };
        self.gait_speeds[slower] + (self.gait_speeds[slower + 1] - self.gait_speeds[slower]) * share
    }

    /// How a blend steps on its way to the `target` that a speed gives.
    #[inline]
    pub(super) fn steps(&self, blend: f32, target: f32, speed: f32) -> Steps<'_> {
        let (slower, share) = gaits_of(blend);
        let slower_rate = self.rates[slower.max(Gait::Walk as usize)];
        let rate = slower_rate + (self.rates[slower + 1] - slower_rate) * share;
        let footing = self.footing.as_ref().filter(|_| target > 0.0 && rate > 0.0);
        // While the stride is still growing, the pace is that of the stride to come.
        footing.map_or(Steps::even(rate), |footing| footing.steps(blend.max(target), rate, speed))
    }

    /// Adds the two gaits that a blend mixes.
    #[inline]
    pub(super) fn add_gaits<'a>(&'a self, blend: f32, idle_phase: f32, step_phase: f32, layers: &mut Layers<'a>) {
        let (slower, share) = gaits_of(blend);
        self.add(slower, if slower == Gait::Idle as usize { idle_phase } else { step_phase }, 1.0, layers);
        self.add(slower + 1, step_phase, share, layers);
    }

    #[inline]
    pub(super) fn add<'a>(&'a self, gait: usize, phase: f32, weight: f32, layers: &mut Layers<'a>) {
        if let Some(clip) = &self.clips[gait] {
            let time = self.time_in(gait, phase, clip);
            let travelled = if clip.travel.is_some() { clip.travelled(time, true) } else { Vec2::ZERO };
            layers.push(clip, time, Blend::over_all(weight), travelled);
        }
    }

    #[inline]
    pub(super) fn time_in(&self, gait: usize, phase: f32, clip: &BakedClip) -> f32 {
        let phase = phase + self.phase_offsets[gait];
        (phase - f32::from(phase > 1.0)) * clip.duration()
    }

    fn measure_feet(&mut self) -> Option<()> {
        let (toes, hips) = ([self.rig.sole(Side::Left)?, self.rig.sole(Side::Right)?], self.rig.bone(Bone::Hips)?);
        let hip_height = self.rig.slots[hips].rest_model.translation.y as f32;
        let (mut scratch, mut joints) = (Scratch::new(), vec![JointMatrix::IDENTITY; self.rig.len(JointTier::Full)]);
        let mut paths = |gaits: &Self, blend: f32| -> [[Vec3; 2]; STEPS] {
            std::array::from_fn(|step| {
                let mut layers = Layers::default();
                gaits.add_gaits(blend, 0.0, step as f32 / STEPS as f32, &mut layers);
                scratch.pose(&gaits.rig, &layers, JointTier::Full, &mut joints);
                toes.map(|toe| joints[toe].translation())
            })
        };
        let walk = phase_of_stride(&paths(self, 1.0), hip_height)?;
        for gait in [Gait::Jog, Gait::Run] {
            let own = phase_of_stride(&paths(self, f32::from(gait as u8)), hip_height).unwrap_or(walk);
            self.phase_offsets[gait as usize] = (own - walk).rem_euclid(1.0);
        }
        self.footing = Footing::new(|blend| paths(self, blend), hip_height);
        Some(())
    }
}

/// The slower of the two gaits that a blend mixes, and the share of the faster.
#[inline]
pub(super) fn gaits_of(blend: f32) -> (usize, f32) {
    let slower = (blend as u8).min(Gait::Jog as u8);
    (usize::from(slower), blend - f32::from(slower))
}
