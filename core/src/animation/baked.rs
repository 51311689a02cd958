//! A clip made ready for one rig.

use std::sync::Arc;

use glam::{DAffine3, DVec4, Quat};

use super::clip::{Clip, Property};
use super::curve::{Curve, Side, nearer_sign};
use super::envelope::{Envelope, Extents};
use super::face_tracks::FaceTrack;
use super::keyframes::Keyframes;
use super::layers::Layers;
use super::names::Likeness;
use super::resample::frame_times;
use super::rig::Rig;
use super::scratch::Scratch;
use super::skeleton::Skeleton;
use super::transform::{JointTransform, largest_stretch, widen};
use crate::base::{AssetError, AssetErrorKind, AssetId, JointMatrix, JointTier};

/// Channels with unrelated key times multiply, so a small file could otherwise ask for gigabytes.
const BYTES_FOR_ANY_CLIP: usize = 4 << 20;
const BYTES_PER_SOURCE_BYTE: usize = 8;
const MAX_BYTES: usize = 64 << 20;
/// How often, and at most how many times, a clip is posed to measure its motion.
const MEASURES_PER_SECOND: f32 = 30.0;
const MAX_MEASURES: usize = 600;

/// A clip bound to a rig's slots and resampled for speed. Any number of avatars can sample it at once.
#[derive(Debug)]
pub(crate) struct BakedClip {
    /// Its place in the [`PoseAssets`](super::PoseAssets), once it is there.
    pub(super) index: u32,
    pub(super) rig: AssetId,
    pub(super) keys: Keyframes,
    pub(super) extents: Extents,
    pub(super) envelope: Envelope,
    pub(crate) face: Arc<[FaceTrack]>,
    /// Whether it may turn a mesh inside out.
    pub(crate) mirrors: bool,
}

impl BakedClip {
    pub(crate) fn bake(clip: &Clip, rig: &Rig) -> Result<Self, AssetError> {
        let refuse = |kind, cause| {
            AssetError::new(clip.skeleton().asset_name(), kind, format!("clip {:?} {cause}", clip.name()))
        };
        let sources = source_joints(rig, clip.skeleton())
            .ok_or_else(|| refuse(AssetErrorKind::Unfit, "has no joint names in common with the body"))?;
        let (keys, extents) = resample(clip, rig, &sources);
        if !extents.is_representable(rig) {
            return Err(refuse(AssetErrorKind::Invalid, "moves joints too far away or makes them too large"));
        }
        let mut baked = Self {
            index: u32::MAX,
            rig: rig.id(),
            keys,
            envelope: extents.envelope(rig),
            extents,
            face: Arc::clone(&clip.face),
            mirrors: clip.mirrors(),
        };
        (baked.envelope.speed, baked.envelope.fold_error) = baked.measure_motion(rig);
        Ok(baked)
    }

    pub(crate) fn index(&self) -> u32 {
        self.index
    }

    pub(crate) fn duration(&self) -> f32 {
        self.keys.duration()
    }

    /// Bounds on its poses when it plays alone, as a prop's clip does.
    pub(crate) fn envelope(&self) -> Envelope {
        self.envelope
    }

    /// An estimate of the memory this holds.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.keys.bytes() + self.extents.bytes()
    }

    /// The mean speed of whichever joint is fastest, and the largest error of the reduced tier.
    fn measure_motion(&self, rig: &Rig) -> (f32, f32) {
        let steps = ((self.duration() * MEASURES_PER_SECOND) as usize).clamp(4, MAX_MEASURES);
        let folds: Vec<_> = (0..rig.len(JointTier::Full)).map(|slot| rig.fold(slot)).collect();
        let mut scratch = Scratch::new();
        let mut matrices = vec![JointMatrix::IDENTITY; folds.len()];
        let mut previous: Vec<DAffine3> = Vec::new();
        let (mut distance, mut fold_error) = (0.0, 0.0_f64);
        for step in 0..=steps {
            let time = self.duration() * (step as f32 / steps as f32);
            scratch.pose(rig, &Layers::single(self, time), JointTier::Full, &mut matrices);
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
        let speed = if distance > 0.0 { distance / f64::from(self.duration()) } else { 0.0 };
        ((speed as f32).min(f32::MAX), fold_error as f32)
    }
}

/// For each slot, the joint of a clip's skeleton that drives it. `None` if the two are different creatures.
fn source_joints(rig: &Rig, skeleton: &Skeleton) -> Option<Vec<Option<usize>>> {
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

fn resample(clip: &Clip, rig: &Rig, sources: &[Option<usize>]) -> (Keyframes, Extents) {
    let rest =
        |(slot, source): (usize, &Option<usize>)| source.map_or(rig.slots[slot].rest, |it| clip.skeleton().rest(it));
    let mut pose: Vec<JointTransform> = sources.iter().enumerate().map(rest).collect();
    let mut moves = vec![[false; 3]; pose.len()];
    let (mut moving_slots, mut curves) = (Vec::new(), Vec::new());
    for (slot, source) in sources.iter().enumerate() {
        for curve in source.iter().flat_map(|&joint| clip.curves(joint)) {
            assign(&mut pose[slot], &curve, curve.at(0.0, Side::After));
            if !curve.is_constant() {
                moves[slot][curve.property as usize] = true;
                moving_slots.push(slot);
                curves.push(curve);
            }
        }
    }
    let mut keys = Keyframes::new(&pose, &moves);
    let budget = (BYTES_FOR_ANY_CLIP + BYTES_PER_SOURCE_BYTE * clip.bytes()).min(MAX_BYTES);
    let frames = frame_times(&curves, clip.duration(), budget / keys.frame_bytes());
    let mut extents = Extents::at_rest(rig);
    keys.fill(frames.iter().map(|&(time, _)| time).collect(), pose, |frame, pose| {
        let (time, side) = frames[frame];
        for (&slot, curve) in moving_slots.iter().zip(&curves) {
            assign(&mut pose[slot], curve, curve.at(time, side));
        }
        extents.include_pose(rig, pose);
    });
    (keys, extents)
}

fn assign(transform: &mut JointTransform, curve: &Curve<'_>, value: DVec4) {
    match curve.property {
        Property::Translation => transform.translation = value.truncate().as_vec3(),
        Property::Scale => transform.scale = value.truncate().as_vec3(),
        Property::Rotation => {
            let previous = DVec4::from(transform.rotation.as_dquat());
            transform.rotation = Quat::from_vec4(nearer_sign(value, previous).as_vec4());
        }
    }
}
