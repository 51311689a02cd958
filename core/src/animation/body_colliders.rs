//! Colliders for springs that bring none, as Decentraland's wearables do not.

use glam::DVec3;

use super::bone::{Bone, Side};
use super::collider::{ColliderKind, Shape};
use super::rig::Rig;

/// Capsules about a humanoid's head, trunk and limbs: each with its slot, its shape at rest, and its radius.
pub(super) fn body_colliders(rig: &Rig) -> Vec<(usize, Shape, f64)> {
    let at = |bone| Some(rig.slots[rig.bone(bone)?].rest_model.translation);
    let (Some(hips), Some(head), true) =
        (at(Bone::Hips), at(Bone::Head), rig.skeleton().humanoid().missing().is_empty())
    else {
        return Vec::new();
    };
    // Radii are shares of the distance from the hips to the head, which is about 0.65 m.
    let limbs = Side::BOTH.into_iter().flat_map(|side| {
        let limbs = [
            (Bone::LeftUpperLeg, Bone::LeftLowerLeg, 0.13),
            (Bone::LeftLowerLeg, Bone::LeftFoot, 0.09),
            (Bone::LeftUpperArm, Bone::LeftLowerArm, 0.08),
        ];
        limbs.map(|(from, to, radius)| (side.of(from), at(side.of(from)), at(side.of(to)), radius))
    });
    let chest = [Bone::Chest, Bone::Spine].into_iter().find(|&bone| at(bone).is_some()).unwrap_or(Bone::Spine);
    let (skull, shoulders) = (head + (head - hips) * 0.15, hips + (head - hips) * 0.7);
    let trunk = [
        (Bone::Head, Some(skull), Some(skull), 0.17),
        (Bone::Hips, Some(hips), at(chest), 0.19),
        (chest, at(chest), Some(shoulders), 0.19),
    ];
    let capsule = |(bone, start, end, radius): (_, Option<DVec3>, Option<DVec3>, f64)| {
        Some((
            rig.bone(bone)?,
            Shape { ends: [start?, end?], kind: ColliderKind::Outside },
            radius * head.distance(hips),
        ))
    };
    trunk.into_iter().chain(limbs).filter_map(capsule).collect()
}
