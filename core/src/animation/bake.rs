//! Makes a clip ready for one rig.

use std::sync::Arc;

use glam::{DAffine3, DQuat, Vec3Swizzles};

use super::baked::BakedClip;
use super::binding::{is_part_of_rig, is_same_rig, source_joints, unit_ratio};
use super::bone::Bone;
use super::clip::Clip;
use super::curve::{Curve, Side};
use super::envelope::Extents;
use super::keyframes::Keyframes;
use super::layers::Layers;
use super::resample::{frame_times, no_further_apart};
use super::retarget::Retarget;
use super::rig::Rig;
use super::scratch::Scratch;
use super::transform::{JointTransform, largest_stretch, widen};
use super::travel::Travel;
use crate::base::{AssetError, AssetErrorKind, JointMatrix, JointTier};

/// A retargeted bone may follow several curves at once, which no one of them foretells.
const LONGEST_RETARGETED_SPAN: f32 = 1.0 / 28.0;
/// Channels with unrelated key times multiply, so a small file could otherwise ask for gigabytes.
const BYTES_FOR_ANY_CLIP: usize = 4 << 20;
const BYTES_PER_SOURCE_BYTE: usize = 8;
const MAX_BYTES: usize = 64 << 20;
/// How often, and at most how many times, a clip is posed to measure its motion.
const MEASURES_PER_SECOND: f32 = 30.0;
const MAX_MEASURES: usize = 600;

/// Binds a clip to a rig: by name where the two are the same rig or no humanoids, and otherwise bone by bone.
pub(crate) fn bake(clip: &Clip, rig: &Rig) -> Result<BakedClip, AssetError> {
    let refuse = |kind, cause: &str| {
        AssetError::new(clip.skeleton().asset_name(), kind, format!("clip {:?} {cause}", clip.name()))
    };
    let [source_lacks, body_lacks] = [&**clip.skeleton(), rig.skeleton()].map(|it| it.humanoid().missing());
    let binds = |sources: &Vec<Option<usize>>| match (source_lacks.is_empty(), body_lacks.is_empty()) {
        (true, _) => is_same_rig(rig, clip.skeleton(), sources),
        (false, true) => is_part_of_rig(rig, clip.skeleton(), sources),
        (false, false) => true,
    };
    let (keys, extents, scale) = match source_joints(rig, clip.skeleton()).filter(binds) {
        Some(sources) => by_name(clip, rig, &sources),
        None if source_lacks.is_empty() && body_lacks.is_empty() => by_bone(clip, rig),
        None => {
            let (whose, bones) =
                if body_lacks.is_empty() { ("its own skeleton", source_lacks) } else { ("the body", body_lacks) };
            let bones: Vec<_> = bones.into_iter().map(|bone| bone.name()).collect();
            let cause =
                format!("was made for another rig, and cannot be retargeted: {whose} has no {}", bones.join(", "));
            return Err(refuse(AssetErrorKind::Unfit, &cause));
        }
    };
    if !extents.is_representable(&rig.slots) {
        return Err(refuse(AssetErrorKind::Invalid, "moves joints too far away or makes them too large"));
    }
    let mut baked = BakedClip {
        index: u32::MAX,
        origin: None,
        rig: rig.id(),
        keys,
        envelope: extents.envelope(&rig.slots),
        extents,
        travel: None,
        scale,
        face: Arc::clone(&clip.face),
        mirrors: clip.mirrors(),
    };
    (baked.envelope.speed, baked.envelope.fold_error, baked.travel) = measure_motion(&baked, rig);
    Ok(baked)
}

fn by_name(clip: &Clip, rig: &Rig, sources: &[Option<usize>]) -> (Keyframes, Extents, f32) {
    let pairs = || sources.iter().enumerate().filter_map(|(slot, joint)| Some((slot, (*joint)?)));
    let mut keyed: Vec<_> = rig.slots.iter().map(|slot| slot.rest).collect();
    let (mut moves, mut moving) = (vec![[false; 3]; keyed.len()], Vec::new());
    for (slot, joint) in pairs() {
        keyed[slot] = clip.skeleton().rest(joint);
        for curve in clip.curves(joint) {
            curve.assign(&mut keyed[slot], 0.0, Side::After);
            if !curve.is_constant() {
                moves[slot][curve.property as usize] = true;
                moving.push((slot, curve));
            }
        }
    }
    let (units, turn) = (unit_ratio(rig, clip.skeleton(), pairs()) as f32, rig.skeleton().humanoid().turn);
    let convert = |keyed: &[JointTransform], pose: &mut [JointTransform]| {
        for (slot, joint) in pairs() {
            let (own, mut local) = (&rig.slots[slot], keyed[slot]);
            if units != 1.0 && own.is_mere_ancestor {
                local.scale *= own.rest.scale / clip.skeleton().rest(joint).scale;
            } else if units != 1.0 {
                local.translation *= units;
            }
            pose[slot] = local.turned(if own.parent.is_none() { turn } else { DQuat::IDENTITY });
        }
    };
    let mut pose = keyed.clone();
    convert(&keyed, &mut pose);
    let (keys, extents) = resample(clip, rig, pose, &moves, &moving, f32::INFINITY, |time, side, pose| {
        moving.iter().for_each(|(slot, curve)| curve.assign(&mut keyed[*slot], time, side));
        convert(&keyed, pose);
    });
    (keys, extents, 1.0)
}

fn by_bone(clip: &Clip, rig: &Rig) -> (Keyframes, Extents, f32) {
    let mut retarget = Retarget::new(clip, rig);
    let (pose, moves) = (rig.slots.iter().map(|slot| slot.rest).collect(), retarget.moves());
    let moving: Vec<_> = retarget.curves.iter().copied().filter(|(_, curve)| !curve.is_constant()).collect();
    let (keys, extents) = resample(clip, rig, pose, &moves, &moving, LONGEST_RETARGETED_SPAN, |time, side, pose| {
        retarget.pose(time, side, pose)
    });
    (keys, extents, retarget.scale() as f32)
}

/// `advance` turns the pose of one frame into that of the next, whose time it is given.
fn resample(
    clip: &Clip,
    rig: &Rig,
    pose: Vec<JointTransform>,
    moves: &[[bool; 3]],
    moving: &[(usize, Curve<'_>)],
    longest_span: f32,
    mut advance: impl FnMut(f32, Side, &mut [JointTransform]),
) -> (Keyframes, Extents) {
    let (mut keys, mut extents) = (Keyframes::new(&pose, moves), Extents::at_rest(&rig.slots));
    let most = (BYTES_FOR_ANY_CLIP + BYTES_PER_SOURCE_BYTE * clip.bytes()).min(MAX_BYTES) / keys.frame_bytes();
    let curves: Vec<_> = moving.iter().map(|&(_, curve)| curve).collect();
    let frames = no_further_apart(frame_times(&curves, clip.duration(), most), longest_span, most);
    keys.fill(frames.iter().map(|&(time, _)| time).collect(), pose, |frame, pose| {
        advance(frames[frame].0, frames[frame].1, pose);
        extents.include_pose(&rig.slots, pose);
    });
    (keys, extents)
}

/// The mean speed of whichever joint is fastest, the largest error of the reduced tier, and the root motion.
fn measure_motion(clip: &BakedClip, rig: &Rig) -> (f32, f32, Option<Travel>) {
    let steps = ((clip.duration() * MEASURES_PER_SECOND) as usize).clamp(4, MAX_MEASURES);
    let folds: Vec<_> = (0..rig.len(JointTier::Full)).map(|slot| rig.fold(slot)).collect();
    let mut scratch = Scratch::new();
    let mut matrices = vec![JointMatrix::IDENTITY; folds.len()];
    let mut previous: Vec<DAffine3> = Vec::new();
    let (mut distance, mut fold_error) = (0.0, 0.0_f64);
    let (hips, mut path) = (rig.bone(Bone::Hips), Vec::new());
    for step in 0..=steps {
        let time = clip.duration() * (step as f32 / steps as f32);
        scratch.pose(rig, &Layers::single(clip, time), JointTier::Full, &mut matrices);
        path.extend(hips.map(|hips| matrices[hips].translation().xz()));
        let pose: Vec<DAffine3> = matrices.iter().map(widen).collect();
        let gap = |(slot, other): (usize, DAffine3)| {
            pose[slot].translation.distance(other.translation)
                + largest_stretch(pose[slot].matrix3 - other.matrix3) * rig.slots[slot].reach
        };
        distance += previous.into_iter().enumerate().map(gap).fold(0.0, f64::max);
        let folded = folds.iter().map(|&(kept, offset)| pose[kept] * offset);
        fold_error = folded.enumerate().map(gap).fold(fold_error, f64::max);
        previous = pose;
    }
    let speed = if distance > 0.0 { distance / f64::from(clip.duration()) } else { 0.0 };
    let travel = hips.and_then(|hips| Travel::new(path, rig.slots[hips].rest_model.translation.y as f32));
    ((speed as f32).min(f32::MAX), fold_error as f32, travel)
}
