//! The channels of an animation that drive a face: morph weights, and a VRMA's expressions and gaze.

use std::collections::HashMap;

use glam::Quat;
use throng_core::{AssetError, ClipBuilder, Interpolation};

use super::accessor::floats;
use super::document::Document;
use super::expressions_schema::FaceExtensions;
use super::morphs::NodeMorphs;
use super::schema::{self, Animation, Name, Path, Sampler};

/// A track takes as much memory as this many keys, with its names.
const KEYS_PER_TRACK: usize = 16;

/// What the nodes of a file stand for.
pub(super) struct FaceNodes<'a> {
    morphs: &'a NodeMorphs,
    expressions: HashMap<usize, Vec<Name>>,
    gaze: Option<usize>,
}

impl<'a> FaceNodes<'a> {
    pub(super) fn new(morphs: &'a NodeMorphs, extensions: &FaceExtensions) -> Self {
        let mut expressions = HashMap::<_, Vec<_>>::new();
        for (name, source) in extensions.animation.iter().flat_map(|it| it.expressions.iter()) {
            if let Some(node) = source.node.get() {
                expressions.entry(node).or_default().push(name);
            }
        }
        Self { morphs, expressions, gaze: extensions.animation.as_ref().and_then(|it| it.look_at.node.get()) }
    }

    pub(super) fn add_tracks(
        &self,
        document: &Document,
        animation: &Animation,
        mut clip: ClipBuilder,
    ) -> Result<ClipBuilder, AssetError> {
        for channel in &animation.channels {
            let Some(node) = channel.target.node else { continue };
            let (path, sampler) =
                (channel.target.path, || document.item(&animation.samplers, "sampler", channel.sampler));
            if let Some(morphs) = self.morphs.get(&node).filter(|_| path == Path::Weights) {
                let count = morphs.names().len();
                let (interpolation, times, values) = keys::<1>(document, sampler()?, count, count)?;
                for (target, name) in morphs.names().iter().enumerate() {
                    let weights: Vec<_> = values.iter().skip(target).step_by(count).map(|[it]| *it).collect();
                    clip = clip.morph(morphs.owner(), name, interpolation, times.clone(), &weights);
                }
            } else if let Some(names) = self.expressions.get(&node).filter(|_| path == Path::Translation) {
                let (interpolation, times, values) = keys::<3>(document, sampler()?, 1, names.len())?;
                let weights: Vec<_> = values.into_iter().map(|[x, ..]| x).collect();
                for name in names {
                    clip = clip.expression(name.as_str(), interpolation, times.clone(), &weights);
                }
            } else if self.gaze == Some(node) && path == Path::Rotation {
                let (interpolation, times, values) = keys(document, sampler()?, 1, 1)?;
                clip = clip.gaze(interpolation, times, &values.into_iter().map(Quat::from_array).collect::<Vec<_>>());
            }
        }
        Ok(clip)
    }
}

type Keys<const N: usize> = (Interpolation, Vec<f32>, Vec<[f32; N]>);

/// A sampler that has `width` values side by side, and from which so many tracks are made.
fn keys<const N: usize>(
    document: &Document,
    sampler: &Sampler,
    width: usize,
    tracks: usize,
) -> Result<Keys<N>, AssetError> {
    let (interpolation, per_key) = match sampler.interpolation {
        Some(schema::Interpolation::Step) => (Interpolation::Step, width),
        Some(schema::Interpolation::Linear) | None => (Interpolation::Linear, width),
        Some(schema::Interpolation::CubicSpline) => (Interpolation::CubicSpline, 3 * width),
    };
    let (times, values) = (document.accessor(sampler.input)?.count, document.accessor(sampler.output)?.count);
    document.budget.keys.spend(times.max(KEYS_PER_TRACK).saturating_mul(tracks))?;
    if times.checked_mul(per_key) != Some(values) {
        let cause = format!("accessor {} has {values} values, not {per_key} for each of {times} keys", sampler.output);
        return Err(document.invalid(cause));
    }
    Ok((interpolation, floats::<1>(document, sampler.input)?.into_flattened(), floats(document, sampler.output)?))
}
