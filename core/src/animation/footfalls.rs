//! Tells from poses when feet land, whatever clips made them.

use glam::Vec3;

use super::bone::{Bone, Side};
use super::rig::Rig;
use crate::base::JointMatrix;

// Heights are shares of that of the hips at rest.
/// A foot lifts above the first of these over its floor, and lands below the second.
const LIFTED: f32 = 0.04;
const LANDED: f32 = 0.025;
/// A foot's floor is the lowest that it has been. It rises this much a second, for clips that hover, up to a limit.
const FLOOR_RISE: f32 = 0.01;
const HIGHEST_FLOOR: f32 = 0.08;

/// What is known of an avatar's feet.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Footfalls([Foot; 2]);

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Foot {
    is_lifted: bool,
    floor: f32,
}

impl Footfalls {
    /// Looks at a pose `dt` seconds after the last, and gives each foot that has landed with its place.
    pub(crate) fn watch(
        &mut self,
        rig: &Rig,
        joints: &[JointMatrix],
        dt: f32,
        grounded: bool,
    ) -> [Option<(Bone, Vec3)>; 2] {
        let rest = |slot: usize| rig.slots[slot].rest_model.translation.y as f32;
        [Side::Left, Side::Right].map(|side| {
            let (foot, ankle) = (&mut self.0[side as usize], rig.bone(side.of(Bone::LeftFoot))?);
            let toe = rig.sole(side)?;
            // In mid-swing the toe skims the ground, and in a sprint the heel never reaches it.
            let middle = joints[ankle].translation().midpoint(joints[toe].translation());
            let height = (middle.y - rest(ankle).midpoint(rest(toe))) / rest(rig.bone(Bone::Hips)?).abs();
            foot.floor = (foot.floor + FLOOR_RISE * dt).min(height).clamp(0.0, HIGHEST_FLOOR);
            let is_lifted = !grounded || height - foot.floor > if foot.is_lifted { LANDED } else { LIFTED };
            let was_lifted = std::mem::replace(&mut foot.is_lifted, is_lifted);
            (was_lifted && !is_lifted).then(|| (side.of(Bone::LeftFoot), middle.with_y(0.0)))
        })
    }
}
