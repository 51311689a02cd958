//! Bakes what an avatar shows into a loop of poses, for all far avatars that show the same.

use std::sync::Arc;

use super::rig_binding::{PoseExtras, PoseInput, RigBinding};
use crate::animation::{BakedClip, Cycle, Locomotion};
use crate::backend::PoseLoop;
use crate::base::{JointMatrix, JointTier};

/// At the size of a far avatar, a limb then jumps by about a pixel from one pose to the next.
const POSES_A_SECOND: f32 = 30.0;

/// Names a loop by the addresses of what it is made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct LoopKey {
    /// The gaits, or for a clip nothing, since that is made for one rig.
    locomotion: usize,
    cycle: (usize, u32),
    prop: (usize, u32),
}

/// Keeps those addresses from being used again.
pub(crate) type LoopSources = (Option<Arc<Locomotion>>, Option<Arc<BakedClip>>, PoseExtras);

impl RigBinding {
    #[inline]
    pub(crate) fn loop_key(&self, cycle: Cycle<'_>) -> LoopKey {
        let prop = self.extras.as_ref().and_then(|extras| extras.prop.as_ref());
        LoopKey {
            locomotion: self.gaits_of(cycle).map_or(0, |gaits| Arc::as_ptr(gaits).addr()),
            cycle: cycle.key(),
            prop: prop.map_or((0, 0), |(prop, _, scale)| (Arc::as_ptr(prop).addr(), scale.to_bits())),
        }
    }

    /// Of a dressed avatar.
    pub(crate) fn bake_loop(&self, cycle: Cycle<'_>) -> (Arc<PoseLoop>, LoopSources) {
        let (locomotion, tier) = (self.locomotion.as_deref().expect("it is dressed"), JointTier::Reduced);
        let extras = self.extras.as_deref().map(PoseExtras::prop_alone).unwrap_or_default();
        let (seconds, count) = (cycle.seconds(locomotion), usize::from(self.joint_counts[tier as usize]).max(1));
        let steps = ((seconds * POSES_A_SECOND).ceil() as usize).clamp(1, PoseLoop::MAX_STEPS);
        let mut joints = vec![JointMatrix::IDENTITY; (steps + 1) * count];
        PoseInput::with_scratch(|scratch| {
            for (step, joints) in joints.chunks_mut(count).enumerate() {
                let share = step as f32 / steps as f32;
                let (layers, prop_time) =
                    (cycle.layers(share, locomotion), cycle.clip().map_or(0.0, |_| share * seconds));
                PoseInput { rig: locomotion.rig(), layers, extras: Some(&extras), prop_time, tier }
                    .pose(scratch, joints);
            }
        });
        let poses = PoseLoop::new(count, joints).expect("the steps are within its limits");
        (Arc::new(poses), (self.gaits_of(cycle).cloned(), cycle.clip().cloned(), extras))
    }

    #[inline]
    fn gaits_of(&self, cycle: Cycle<'_>) -> Option<&Arc<Locomotion>> {
        self.locomotion.as_ref().filter(|_| cycle.clip().is_none())
    }
}
