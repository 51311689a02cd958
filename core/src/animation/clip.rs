//! Keyframed animation, as a file holds it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};

use super::channel::{Channel, Interpolation, Property};
use super::curve::Curve;
use super::face_tracks::{FaceSubject, FaceTrack};
use super::skeleton::Skeleton;
use crate::base::{AssetError, AssetErrorKind, AssetId, IdHasher, Limits};

/// An animation of a [`Skeleton`]'s joints. It plays on any other skeleton that has joints of the same names,
/// and a humanoid's plays on any humanoid.
#[derive(Debug)]
pub struct Clip {
    id: AssetId,
    name: String,
    duration: f32,
    skeleton: Arc<Skeleton>,
    pub(super) channels: BTreeMap<(usize, Property), Channel>,
    pub(super) face: Arc<[FaceTrack]>,
}

impl Clip {
    /// A hash of the keys and the skeleton.
    pub fn id(&self) -> AssetId {
        self.id
    }

    /// The largest scale along any axis among a joint's keys; 0 if its scale has none.
    pub(crate) fn largest_keyed_scale(&self, joint: usize) -> f32 {
        let keys = self.channels.get(&(joint, Property::Scale)).into_iter().flat_map(|channel| &channel.values);
        keys.map(|scale| scale.abs().max_element()).fold(0.0, f32::max)
    }

    /// Whether a key's scale mirrors a joint that rests unmirrored, or the other way round.
    pub(super) fn mirrors(&self) -> bool {
        self.channels.iter().filter(|((_, property), _)| *property == Property::Scale).any(|(&(joint, _), channel)| {
            let rest = self.skeleton.rest(joint).scale.element_product();
            channel.keys().any(|scale| (scale.truncate().element_product() < 0.0) != (rest < 0.0))
        })
    }

    /// The name it was built with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of the last key, in seconds. A clip always starts at zero.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// The hierarchy it was made for, whose rest pose supplies whatever has no keys.
    pub fn skeleton(&self) -> &Arc<Skeleton> {
        &self.skeleton
    }

    /// The number of keyed translations, rotations, scales, weights and gazes.
    pub fn channel_count(&self) -> usize {
        self.channels.len() + self.face.len()
    }

    /// The number of channels whose keys differ by more than an exporter's rounding.
    pub(crate) fn moving_channel_count(&self) -> usize {
        let moves = |channel: &&Channel| channel.values.iter().any(|value| !value.abs_diff_eq(channel.values[0], 1e-3));
        self.channels.values().filter(moves).count()
    }

    /// The number of keys in all channels.
    pub fn key_count(&self) -> usize {
        all(&self.channels, &self.face).map(|channel| channel.times.len()).sum()
    }

    /// Whether a joint of [`skeleton`](Self::skeleton) has any keys.
    pub fn animates(&self, joint: usize) -> bool {
        self.curves(joint).next().is_some()
    }

    /// An estimate of the memory this holds, without the shared skeleton.
    pub fn bytes(&self) -> usize {
        let of =
            |channel: &Channel| size_of::<Channel>() + size_of_val(&*channel.times) + size_of_val(&*channel.values);
        size_of::<Self>() + all(&self.channels, &self.face).map(of).sum::<usize>()
    }

    pub(super) fn curves(&self, joint: usize) -> impl Iterator<Item = Curve<'_>> {
        let channels = self.channels.range((joint, Property::Translation)..=(joint, Property::Scale));
        channels.map(|(&(_, property), channel)| Curve { property, channel })
    }
}

fn all<'a>(
    joints: &'a BTreeMap<(usize, Property), Channel>,
    face: &'a [FaceTrack],
) -> impl Iterator<Item = &'a Channel> {
    joints.values().chain(face.iter().map(|track| &track.channel))
}

/// Builds a [`Clip`]. Times are in seconds and never decrease. A second channel for one property replaces the first.
#[derive(Clone, Debug)]
#[must_use]
pub struct ClipBuilder {
    name: String,
    skeleton: Arc<Skeleton>,
    pub(super) channels: BTreeMap<(usize, Property), Channel>,
    pub(super) face: Vec<FaceTrack>,
}

impl ClipBuilder {
    /// Starts a clip with no keys, for the joints of `skeleton`.
    pub fn new(name: impl Into<String>, skeleton: Arc<Skeleton>) -> Self {
        Self { name: name.into(), skeleton, channels: BTreeMap::new(), face: Vec::new() }
    }

    /// Keys a joint's translation.
    pub fn translation(self, joint: usize, interpolation: Interpolation, times: Vec<f32>, values: Vec<Vec3>) -> Self {
        let values = values.into_iter().map(|value| value.extend(0.0)).collect();
        self.channel(joint, Property::Translation, Channel { interpolation, times, values })
    }

    /// Keys a joint's rotation.
    pub fn rotation(self, joint: usize, interpolation: Interpolation, times: Vec<f32>, values: Vec<Quat>) -> Self {
        let values = values.into_iter().map(Vec4::from).collect();
        self.channel(joint, Property::Rotation, Channel { interpolation, times, values })
    }

    /// Keys a joint's scale.
    pub fn scale(self, joint: usize, interpolation: Interpolation, times: Vec<f32>, values: Vec<Vec3>) -> Self {
        let values = values.into_iter().map(|value| value.extend(0.0)).collect();
        self.channel(joint, Property::Scale, Channel { interpolation, times, values })
    }

    /// Keys the weight of the morph target `name` in the parts whose [owner](crate::MorphNames::owner) is `owner`.
    pub fn morph(
        mut self,
        owner: &str,
        name: &str,
        interpolation: Interpolation,
        times: Vec<f32>,
        weights: &[f32],
    ) -> Self {
        let subject = FaceSubject::Morph { owner: owner.into(), name: name.into() };
        self.face.push(FaceTrack::of_weights(subject, interpolation, times, weights));
        self
    }

    /// Keys the weight of an [`Expression`](crate::Expression).
    pub fn expression(mut self, name: &str, interpolation: Interpolation, times: Vec<f32>, weights: &[f32]) -> Self {
        self.face.push(FaceTrack::of_weights(FaceSubject::Expression(name.into()), interpolation, times, weights));
        self
    }

    /// Keys the gaze, as rotations of +Z, which is ahead of the head.
    pub fn gaze(mut self, interpolation: Interpolation, times: Vec<f32>, turns: &[Quat]) -> Self {
        self.face.push(FaceTrack::of_gaze(interpolation, times, turns));
        self
    }

    fn channel(mut self, joint: usize, property: Property, channel: Channel) -> Self {
        self.channels.insert((joint, property), channel);
        self
    }

    /// Checks the keys and finishes the clip. Rotations that are not of unit length are mended, with one warning.
    ///
    /// # Errors
    /// An unknown joint, an empty channel, numbers that are not finite, times out of order, a wrong number of values,
    /// or more keys or seconds than `limits` allows.
    pub fn build(mut self, limits: &Limits, warnings: &mut Vec<String>) -> Result<Clip, AssetError> {
        let duration = self.check(limits)?;
        let mended: usize = self.rotations().map(Channel::normalise_rotations).sum();
        if mended > 0 {
            warnings.push(format!("clip {:?}: {mended} rotation keys were not unit quaternions", self.name));
        }
        Ok(self.finish(duration))
    }

    pub(super) fn rotations(&mut self) -> impl Iterator<Item = &mut Channel> {
        let joints = self.channels.iter_mut().filter(|((_, property), _)| *property == Property::Rotation);
        let gazes = self.face.iter_mut().filter(|track| track.subject == FaceSubject::Gaze);
        joints.map(|(_, channel)| channel).chain(gazes.map(|track| &mut track.channel))
    }

    pub(super) fn finish(self, duration: f32) -> Clip {
        let Self { name, skeleton, channels, face } = self;
        let mut hasher = IdHasher::new("clip");
        hasher.id(skeleton.id());
        for (&(joint, property), channel) in &channels {
            hasher.slice(&[joint as u64, property as u64, channel.interpolation as u64]);
            hasher.slice(&channel.times);
            hasher.slice(&channel.values);
        }
        face.iter().for_each(|track| track.hash(&mut hasher));
        Clip { id: hasher.finish(), name, duration, skeleton, channels, face: face.into() }
    }

    /// Returns the duration.
    pub(super) fn check(&self, limits: &Limits) -> Result<f32, AssetError> {
        let refuse = |kind, cause: String| {
            Err(AssetError::new(self.skeleton.asset_name(), kind, format!("clip {:?} {cause}", self.name)))
        };
        let keys: usize = all(&self.channels, &self.face).map(|channel| channel.times.len()).sum();
        AssetError::check_limit(self.skeleton.asset_name(), "animation keys", keys, limits.keys)?;
        // Each is sampled in every frame, for every avatar that plays the clip.
        AssetError::check_limit(self.skeleton.asset_name(), "weight tracks in a clip", self.face.len(), limits.nodes)?;
        for (&(joint, _), channel) in &self.channels {
            if joint >= self.skeleton.len() {
                return refuse(AssetErrorKind::Invalid, format!("animates joint {joint}, which does not exist"));
            }
            if let Some(fault) = channel.fault() {
                return refuse(AssetErrorKind::Invalid, format!("has {fault} for {:?}", self.skeleton.name(joint)));
            }
        }
        if let Some(fault) = self.face.iter().find_map(|track| track.channel.fault()) {
            return refuse(AssetErrorKind::Invalid, format!("has {fault} for a weight or the gaze"));
        }
        let duration =
            all(&self.channels, &self.face).filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max);
        if duration > limits.clip_seconds {
            let cause = format!("lasts {duration} s, and the limit is {} s", limits.clip_seconds);
            return refuse(AssetErrorKind::OverLimit, cause);
        }
        Ok(duration)
    }
}
