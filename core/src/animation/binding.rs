//! Which joints of another file's skeleton stand for a rig's, by name.

use super::bone::Bone;
use super::humanoid::Convention;
use super::names::Likeness;
use super::rig::Rig;
use super::skeleton::Skeleton;
use super::transform::largest_stretch;

/// For each slot, the joint of a clip's skeleton that drives it. `None` if the two have no bone's name in common.
pub(super) fn source_joints(rig: &Rig, skeleton: &Skeleton) -> Option<Vec<Option<usize>>> {
    let matches = rig.match_joints(skeleton);
    let mut best: Vec<Option<(Likeness, usize)>> = vec![None; rig.slots.len()];
    for (joint, &(slot, likeness)) in matches.iter().enumerate().filter_map(|(joint, it)| Some((joint, it.as_ref()?))) {
        if best[slot].is_none_or(|(other, _)| likeness < other) {
            best[slot] = Some((likeness, joint));
        }
    }
    let mut sources: Vec<_> = best.into_iter().map(|best| best.map(|(_, joint)| joint)).collect();
    // Unrelated rigs often share the name `Armature`.
    let shares_a_bone = rig.slots.iter().zip(&sources).any(|(slot, source)| !slot.is_mere_ancestor && source.is_some());
    if !shares_a_bone && !rig.slots.is_empty() && matches.contains(&None) {
        return None;
    }
    // Whatever the two files call the node above the hips, it sets the units that the keys are in.
    for (index, slot) in rig.slots.iter().enumerate().rev() {
        let above = sources[index].and_then(|joint| skeleton.parent(joint));
        if let (Some(parent), Some(above)) = (slot.parent, above)
            && rig.slots[parent].is_mere_ancestor
            && skeleton.ancestors(above).all(|higher| sources[parent] != Some(higher))
            && !sources.contains(&Some(above))
        {
            sources[parent] = Some(above);
        }
    }
    Some(sources)
}

/// Whether a clip's keys mean on this rig what they meant on their own.
///
/// Decentraland's clients apply keys as they are. Any other rig must have its bones in the same places.
pub(super) fn is_same_rig(rig: &Rig, skeleton: &Skeleton, sources: &[Option<usize>]) -> bool {
    let conventions = [rig.skeleton(), skeleton].map(|it| it.humanoid().convention);
    let units =
        unit_ratio(rig, skeleton, sources.iter().enumerate().filter_map(|(slot, joint)| Some((slot, (*joint)?))));
    let is_alike = |slot: usize| {
        let own = rig.slots[slot].rest.translation;
        sources[slot].is_some_and(|joint| {
            (skeleton.rest(joint).translation * units as f32).distance(own) <= 0.02 * own.length() + 1e-6
        })
    };
    rig.skeleton().id() == skeleton.id()
        || conventions == [Convention::Decentraland; 2]
        || !conventions.contains(&Convention::TPose)
            && Bone::ALL[1..].iter().filter_map(|&bone| rig.bone(bone)).all(is_alike)
}

/// Whether a skeleton that is no whole humanoid calls its bones what the rig does. Many rigs share the name `Head`.
pub(super) fn is_part_of_rig(rig: &Rig, skeleton: &Skeleton, sources: &[Option<usize>]) -> bool {
    let bones: Vec<_> = Bone::ALL
        .into_iter()
        .filter(|&bone| rig.bone(bone).is_some())
        .filter_map(|bone| skeleton.humanoid().joint(bone))
        .collect();
    2 * bones.iter().filter(|&&joint| sources.contains(&Some(joint))).count() >= bones.len()
}

/// How many of the rig's units one of a skeleton's is. `pairs` are slots with their joints.
///
/// It is 1 unless the file's author has applied the armature's scale, which leaves the figure as large as it was.
pub(super) fn unit_ratio(rig: &Rig, skeleton: &Skeleton, pairs: impl Iterator<Item = (usize, usize)>) -> f64 {
    let mut ratios: Vec<_> = pairs
        .filter(|&(slot, _)| !rig.slots[slot].is_mere_ancestor)
        .filter_map(|(slot, joint)| {
            let lengths = rig.slots[slot].rest.translation.length() / skeleton.rest(joint).translation.length();
            lengths.is_normal().then_some((f64::from(lengths), slot, joint))
        })
        .collect();
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let Some(&(lengths, slot, joint)) = ratios.get(ratios.len() / 2) else { return 1.0 };
    let scales = [joint]
        .into_iter()
        .chain(skeleton.ancestors(joint))
        .map(|it| largest_stretch(skeleton.rest(it).to_affine().matrix3));
    let units = scales.product::<f64>() / rig.slots[slot].unit;
    let is_near = |a: f64, b: f64| (0.5..=2.0).contains(&(a / b));
    if is_near(units, lengths) && !is_near(units, 1.0) { units } else { 1.0 }
}
