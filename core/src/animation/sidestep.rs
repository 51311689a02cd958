//! Turns a walk ahead into a walk to the side.

use glam::DVec3;

use super::bone::{Bone, Side};
use super::limb::about;
use super::pose::Pose;
use super::slot::center;

/// The share of the turn that the hips take. Each leg takes the rest, about its own hip.
const HIPS_SHARE: f64 = 0.6;
/// What each bone above undoes of the hips' turn, so that the face stays ahead. A missing bone's share goes to the next.
const UNDOING: [(Bone, f64); 5] =
    [(Bone::Spine, 0.25), (Bone::Chest, 0.25), (Bone::UpperChest, 0.2), (Bone::Neck, 0.15), (Bone::Head, 0.15)];

/// The feet's paths turn by the whole angle, so they slide no more than they did.
pub(super) fn sidestep(pose: &mut Pose<'_>, radians: f64) -> Option<()> {
    let (hips, turn) = (pose.bone(Bone::Hips)?, |share: f64| about(DVec3::Y, radians * share));
    // An animator's rig keeps its feet apart from its legs, so they must be carried along.
    let loose_feet = Side::BOTH.map(|side| {
        let (leg, foot) = (pose.bone(side.of(Bone::LeftUpperLeg))?, pose.bone(side.of(Bone::LeftFoot))?);
        (!pose.rig.is_at_or_below(foot, Bone::Hips)).then(|| (leg, foot, pose.position(foot) - pose.position(leg)))
    });
    let sway = pose.position(hips) - center(&pose.rig.slots);
    pose.shift(hips, turn(1.0) * sway - sway);
    pose.turn(hips, turn(HIPS_SHARE).as_quat());
    let legs = [Bone::LeftUpperLeg, Bone::RightUpperLeg].map(|leg| pose.bone(leg));
    let (mut owed, mut undone) = (0.0, 0.0);
    for (bone, share) in UNDOING {
        owed += share * HIPS_SHARE;
        let Some(joint) = pose.bone(bone) else { continue };
        pose.turn(joint, turn(-owed).as_quat());
        // A Biped's thighs hang from its spine.
        undone += if legs[0].is_some_and(|leg| pose.rig.is_at_or_below(leg, bone)) { owed } else { 0.0 };
        owed = 0.0;
    }
    legs.into_iter().flatten().for_each(|leg| pose.turn(leg, turn(1.0 - HIPS_SHARE + undone).as_quat()));
    for (leg, foot, reach) in loose_feet.into_iter().flatten() {
        pose.shift(foot, pose.position(leg) + turn(1.0) * reach - pose.position(foot));
        pose.turn(foot, turn(1.0).as_quat());
    }
    Some(())
}
