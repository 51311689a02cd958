//! The steps from a BVH file to a model.

use std::path::Path;
use std::sync::Arc;

use glam::{DQuat, DVec3, Quat, Vec3};
use throng_core::{
    AssetError, Bone, Clip, ClipBuilder, Interpolation, JointTransform, Limits, Model, ModelBuilder, Skeleton,
    SkeletonBuilder,
};

use super::hierarchy::{self, Channel, Joint, Property};
use super::motion::Motion;
use super::words::Words;

/// By its name or, as files on a server have none, by its first word.
pub(crate) fn is_bvh(name: &str, bytes: &[u8]) -> bool {
    const START_BYTES: usize = 1024;
    let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(START_BYTES)]).0;
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bvh"))
        || Words::new(name, &start).accept("HIERARCHY")
}

/// The model has no parts, and one clip named after the file, unless the file has no frames.
pub(crate) fn import(
    name: &str,
    bytes: &[u8],
    limits: &Limits,
    bone_names: &[(Bone, String)],
) -> Result<Model, AssetError> {
    AssetError::check_limit(name, "bytes", bytes.len(), limits.file_bytes)?;
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let (mut words, mut warnings) = (Words::new(name, &text), Vec::new());
    let joints = hierarchy::read(&mut words, limits)?;
    let mut skeleton = SkeletonBuilder::new(name);
    for joint in &joints {
        skeleton.joint(joint.name.as_str(), joint.parent, JointTransform::from_translation(joint.offset));
    }
    skeleton.bones_by_name(bone_names);
    let skeleton = Arc::new(skeleton.build(limits)?);
    let columns = joints.iter().map(|joint| joint.channels.len()).sum();
    let motion = Motion::read(&mut words, columns, limits, &mut warnings)?;

    let mut model = ModelBuilder::new(name, skeleton.clone());
    if motion.frames().len() > 0 {
        model = model.clip(clip(name, skeleton, &joints, &motion, limits, &mut warnings)?);
    }
    warnings.into_iter().fold(model, ModelBuilder::warning).build(limits)
}

fn clip(
    file: &str,
    skeleton: Arc<Skeleton>,
    joints: &[Joint],
    motion: &Motion,
    limits: &Limits,
    warnings: &mut Vec<String>,
) -> Result<Clip, AssetError> {
    let mut clip = ClipBuilder::new(Path::new(file).file_stem().unwrap_or_default().to_string_lossy(), skeleton);
    let mut key_count = 0;
    for (index, joint) in joints.iter().enumerate() {
        for property in [Property::Position, Property::Rotation, Property::Scale] {
            let channels: Vec<_> = joint.channels.iter().copied().filter(|it| it.property == property).collect();
            let Some(keys) = keys(motion, joint, &channels) else { continue };
            key_count += keys.len();
            AssetError::check_limit(file, "animation keys", key_count, limits.keys)?;
            let (times, frames) = (keys.iter().map(|key| key.0).collect(), keys.iter().map(|key| key.1));
            clip = match property {
                Property::Position => {
                    let values = frames.map(|frame| vector(joint.offset, &channels, frame));
                    clip.translation(index, Interpolation::Linear, times, values.collect())
                }
                Property::Rotation => {
                    let values = frames.map(|frame| rotation(&channels, frame));
                    clip.rotation(index, Interpolation::Linear, times, values.collect())
                }
                Property::Scale => {
                    let values = frames.map(|frame| vector(Vec3::ONE, &channels, frame));
                    clip.scale(index, Interpolation::Linear, times, values.collect())
                }
            };
        }
    }
    clip.build(limits, warnings)
}

/// The time and the frame of each key of one property. `None` if it keeps its rest value.
fn keys<'a>(motion: &'a Motion, joint: &Joint, channels: &[Channel]) -> Option<Vec<(f32, &'a [f32])>> {
    let (property, first) = (channels.first()?.property, motion.frames().next()?);
    let is_still = motion.frames().all(|frame| channels.iter().all(|it| frame[it.column] == first[it.column]));
    let is_zero = is_still && channels.iter().all(|channel| first[channel.column] == 0.0);
    // Positions replace the offset, but some exporters write zeros for the joints that only turn.
    if is_zero && property == Property::Position && joint.parent.is_some() {
        return None;
    }
    let step = if is_still { (motion.frames().len() - 1).max(1) } else { 1 };
    let time = |index: usize| (index as f64 * f64::from(motion.seconds_per_frame.abs())) as f32;
    Some(motion.frames().enumerate().step_by(step).map(|(index, frame)| (time(index), frame)).collect())
}

fn vector(mut rest: Vec3, channels: &[Channel], frame: &[f32]) -> Vec3 {
    for channel in channels {
        rest[channel.axis] = frame[channel.column];
    }
    rest
}

/// The first channel is the outermost turn. libm gives the same bits on every platform.
fn rotation(channels: &[Channel], frame: &[f32]) -> Quat {
    let turn = |channel: &Channel| {
        let (sine, cosine) = libm::sincos(f64::from(frame[channel.column]).to_radians() / 2.0);
        let axis = DVec3::AXES[channel.axis] * sine;
        DQuat::from_xyzw(axis.x, axis.y, axis.z, cosine)
    };
    channels.iter().map(turn).fold(DQuat::IDENTITY, |outer, inner| outer * inner).as_quat()
}
