//! Animations into clips.

use glam::{Quat, Vec3};
use throng_core::{AssetError, Clip, ClipBuilder, Interpolation};

use super::accessor::floats;
use super::container;
use super::document::Document;
use super::face_clips::FaceNodes;
use super::schema::{self, Animation, Path, Sampler};
use super::skeleton::NodeSkeleton;
use throng_core::Limits;

/// The names that [`read`] would give a file's clips.
pub(crate) fn clip_names(name: &str, bytes: &[u8], limits: &Limits) -> Result<Vec<String>, AssetError> {
    let animations = container::parse(name, bytes, limits)?.0.animations;
    Ok(animations.iter().enumerate().map(|(index, it)| it.name.or_numbered("animation", index)).collect())
}

pub(super) fn read(document: &Document, nodes: &NodeSkeleton, face: &FaceNodes) -> Result<Vec<Clip>, AssetError> {
    let animations = &document.root.animations;
    AssetError::check_limit(document.name, "clips", animations.len(), document.limits.nodes)?;
    let named = animations
        .iter()
        .enumerate()
        .map(|(index, animation)| (animation.name.or_numbered("animation", index), animation));
    named.map(|(name, animation)| read_clip(document, nodes, face, name, animation)).collect()
}

fn read_clip(
    document: &Document,
    nodes: &NodeSkeleton,
    face: &FaceNodes,
    name: String,
    animation: &Animation,
) -> Result<Clip, AssetError> {
    let mut builder = face.add_tracks(document, animation, ClipBuilder::new(name, nodes.skeleton.clone()))?;
    for channel in &animation.channels {
        let Some(joint) = channel.target.node.and_then(|node| nodes.joint(node)) else { continue };
        let sampler = document.item(&animation.samplers, "sampler", channel.sampler)?;
        let interpolation = match sampler.interpolation {
            Some(schema::Interpolation::Step) => Interpolation::Step,
            Some(schema::Interpolation::Linear) | None => Interpolation::Linear,
            Some(schema::Interpolation::CubicSpline) => Interpolation::CubicSpline,
        };
        builder = match channel.target.path {
            Path::Translation => {
                let (times, values) = keys(document, sampler, interpolation, Vec3::from_array)?;
                builder.translation(joint, interpolation, times, values)
            }
            Path::Rotation => {
                let (times, values) = keys(document, sampler, interpolation, Quat::from_array)?;
                builder.rotation(joint, interpolation, times, values)
            }
            Path::Scale => {
                let (times, values) = keys(document, sampler, interpolation, Vec3::from_array)?;
                builder.scale(joint, interpolation, times, values)
            }
            Path::Weights | Path::Other => builder,
        };
    }
    let mut warnings = Vec::new();
    let clip = builder.build(document.limits, &mut warnings)?;
    warnings.into_iter().for_each(|warning| document.warn(warning));
    Ok(clip)
}

/// Every channel pays for its keys, even if it shares them with others.
fn keys<T, const N: usize>(
    document: &Document,
    sampler: &Sampler,
    interpolation: Interpolation,
    convert: fn([f32; N]) -> T,
) -> Result<(Vec<f32>, Vec<T>), AssetError> {
    let (times, values) = (document.accessor(sampler.input)?.count, document.accessor(sampler.output)?.count);
    document.budget.keys.spend(times)?;
    let values_per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
    if times.checked_mul(values_per_key) != Some(values) {
        return Err(document.invalid(format!("accessor {} has {values} values for {times} key times", sampler.output)));
    }
    let times = floats::<1>(document, sampler.input)?.into_flattened();
    Ok((times, floats(document, sampler.output)?.into_iter().map(convert).collect()))
}
