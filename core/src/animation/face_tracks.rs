//! The keys of a clip that move no joint: morph weights, expressions and the gaze.

use glam::{DQuat, DVec3, Quat, Vec4};

use super::channel::{Channel, Interpolation, Property};
use super::curve::{Curve, Side};
use crate::base::IdHasher;

/// What a track drives.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum FaceSubject {
    Morph { owner: String, name: String },
    Expression(String),
    Gaze,
}

/// One subject's keys. A weight is the X of a value.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct FaceTrack {
    pub(crate) subject: FaceSubject,
    pub(super) channel: Channel,
}

impl FaceTrack {
    pub(super) fn of_weights(
        subject: FaceSubject,
        interpolation: Interpolation,
        times: Vec<f32>,
        weights: &[f32],
    ) -> Self {
        let values = weights.iter().map(|&weight| Vec4::new(weight, 0.0, 0.0, 0.0)).collect();
        Self { subject, channel: Channel { interpolation, times, values } }
    }

    pub(super) fn of_gaze(interpolation: Interpolation, times: Vec<f32>, turns: &[Quat]) -> Self {
        let values = turns.iter().copied().map(Vec4::from).collect();
        Self { subject: FaceSubject::Gaze, channel: Channel { interpolation, times, values } }
    }

    pub(crate) fn weight(&self, time: f32) -> f32 {
        Curve { property: Property::Translation, channel: &self.channel }.at(time, Side::After).x as f32
    }

    /// Where the eyes look, if +Z is ahead of the head.
    pub(crate) fn direction(&self, time: f32) -> DVec3 {
        let turn = Curve { property: Property::Rotation, channel: &self.channel }.at(time, Side::After);
        DQuat::from_vec4(turn.normalize_or(glam::DVec4::W)) * DVec3::Z
    }

    pub(super) fn hash(&self, hasher: &mut IdHasher) {
        match &self.subject {
            FaceSubject::Morph { owner, name } => hasher.text("morph").text(owner).text(name),
            FaceSubject::Expression(name) => hasher.text("expression").text(name),
            FaceSubject::Gaze => hasher.text("gaze"),
        };
        hasher.value(self.channel.interpolation as u8).slice(&self.channel.times).slice(&self.channel.values);
    }
}
