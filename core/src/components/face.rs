//! What a host asks of an avatar's face.

use glam::DVec3;
use specs::{Component, DenseVecStorage, FlaggedStorage};

/// Morph weights, expressions and a gaze, which win over those of the avatar's model and clips.
///
/// Names that the avatar lacks are passed over, so one pose suits any avatar. Change it as often as every frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FacePose {
    pub(crate) morphs: Vec<(String, f32)>,
    pub(crate) expressions: Vec<(String, f32)>,
    pub(crate) gaze: Gaze,
}

/// Where an avatar looks. Only a model with a [`LookAt`](crate::LookAt) follows it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Gaze {
    /// Where its clip says, if it does.
    #[default]
    Clip,
    /// Nowhere: a clip's gaze is ignored too.
    Off,
    /// In a direction from where its head faces.
    Angles {
        /// Radians to its left.
        yaw: f32,
        /// Radians downwards.
        pitch: f32,
    },
    /// At a point in the world, however it moves.
    At(DVec3),
}

impl FacePose {
    /// A pose that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the weight of the morph targets with this name, in all parts. It may be below 0 or above 1.
    pub fn set_morph(&mut self, name: &str, weight: f32) {
        set(&mut self.morphs, name, weight);
    }

    /// Sets the weight of an [`Expression`](crate::Expression), which is clamped to between 0 and 1.
    pub fn set_expression(&mut self, name: &str, weight: f32) {
        set(&mut self.expressions, name, weight);
    }

    /// Sets where the avatar looks.
    pub fn set_gaze(&mut self, gaze: Gaze) {
        self.gaze = gaze;
    }

    /// See [`set_morph`](Self::set_morph).
    #[must_use]
    pub fn with_morph(mut self, name: &str, weight: f32) -> Self {
        self.set_morph(name, weight);
        self
    }

    /// See [`set_expression`](Self::set_expression).
    #[must_use]
    pub fn with_expression(mut self, name: &str, weight: f32) -> Self {
        self.set_expression(name, weight);
        self
    }

    /// See [`set_gaze`](Self::set_gaze).
    #[must_use]
    pub fn with_gaze(self, gaze: Gaze) -> Self {
        Self { gaze, ..self }
    }

    /// The morph weights that it sets, by name.
    pub fn morphs(&self) -> &[(String, f32)] {
        &self.morphs
    }

    /// The same for expressions.
    pub fn expressions(&self) -> &[(String, f32)] {
        &self.expressions
    }

    /// Where the avatar looks.
    pub fn gaze(&self) -> Gaze {
        self.gaze
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_gaze_valid = match self.gaze {
            Gaze::Clip | Gaze::Off => true,
            Gaze::Angles { yaw, pitch } => yaw.is_finite() && pitch.is_finite(),
            Gaze::At(point) => point.is_finite(),
        };
        is_gaze_valid && self.morphs.iter().chain(&self.expressions).all(|(_, weight)| weight.is_finite())
    }
}

fn set(weights: &mut Vec<(String, f32)>, name: &str, weight: f32) {
    match weights.iter_mut().find(|(known, _)| known == name) {
        Some(entry) => entry.1 = weight,
        None => weights.push((name.to_owned(), weight)),
    }
}

impl Component for FacePose {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}
