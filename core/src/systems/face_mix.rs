//! Mixes what a model, its clips and the host each ask of a face.

use std::sync::Arc;

use glam::Quat;

use crate::animation::{FaceSubject, FaceTrack, Layers};
use crate::asset::{Expression, ExpressionBind, LOOKS, LookAt, Material, Model, MorphNames};
use crate::components::{FacePose, Gaze};
use crate::loading::OutfitPart;

/// Larger weights would only make bounds useless.
const LARGEST_WEIGHT: f32 = 1024.0;

/// The face of one model that an avatar wears.
pub(super) struct FaceMix<'a, 'clips> {
    model: &'a Model,
    layers: &'a Layers<'clips>,
    host: &'a FacePose,
    /// The yaw and pitch of the gaze.
    angles: Option<[f64; 2]>,
    /// The weight with which each expression shows.
    shown: Vec<f32>,
}

impl<'a, 'clips> FaceMix<'a, 'clips> {
    /// `angles_to` is asked for the gaze at a point in the world.
    pub(super) fn new(
        model: &'a Model,
        layers: &'a Layers<'clips>,
        host: &'a FacePose,
        angles_to: impl FnOnce(&LookAt, glam::DVec3) -> Option<[f64; 2]>,
    ) -> Self {
        let mut mix = Self { model, layers, host, angles: None, shown: Vec::new() };
        mix.angles = model.look_at().and_then(|look_at| match host.gaze {
            Gaze::Clip => mix.clips_gaze(),
            Gaze::Off => None,
            Gaze::Angles { yaw, pitch } => Some([yaw, pitch].map(f64::from)),
            Gaze::At(point) => angles_to(look_at, point),
        });
        mix.shown = mix.expression_weights();
        mix
    }

    /// The joints of the model's skeleton that the gaze turns, with their rotations.
    pub(super) fn eyes(&self) -> impl Iterator<Item = (usize, Quat)> {
        let gaze = self.model.look_at().zip(self.angles).into_iter();
        gaze.flat_map(|(look_at, angles)| look_at.turns(self.model.skeleton(), angles))
    }

    /// Appends the weights of a part's morph targets.
    pub(super) fn add_weights(&self, part: &OutfitPart, all: &mut Vec<f32>) {
        let Some(names) = &part.model_part().morphs else { return };
        let first = all.len();
        all.extend_from_slice(names.weights());
        let weights = &mut all[first..];
        self.play(weights, names.weights(), |subject| self.target_of(subject, names));
        for (share, bind) in self.binds(part) {
            if let ExpressionBind::Morph { target, weight } = *bind {
                weights[target] += share * weight;
            }
        }
        for (target, weight) in self.host.morphs.iter().filter_map(|(name, weight)| Some((names.find(name)?, weight))) {
            weights[target] = *weight;
        }
        for weight in weights {
            *weight = if weight.is_nan() { 0.0 } else { weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT) };
        }
    }

    /// A part's material, if expressions change it.
    pub(super) fn material(&self, part: &OutfitPart) -> Option<Arc<Material>> {
        let (saved, mut material) = (&part.model_part().material, None);
        for (share, bind) in self.binds(part).filter(|(_, bind)| !matches!(bind, ExpressionBind::Morph { .. })) {
            bind.change_material(share, saved, material.get_or_insert_with(|| Material::clone(saved)));
        }
        material.map(Arc::new)
    }

    fn binds(&self, part: &OutfitPart) -> impl Iterator<Item = (f32, &ExpressionBind)> {
        let shown = self.model.expressions().iter().zip(&self.shown).filter(|(_, share)| **share > 0.0);
        let binds = shown.flat_map(|(expression, &share)| expression.binds.iter().map(move |bind| (share, bind)));
        binds.filter(|(_, bind)| bind.0 == usize::from(part.index)).map(|(share, bind)| (share, &bind.1))
    }

    /// A clip from another file may have other owners. Then a name will do, but a mere number will not.
    fn target_of(&self, subject: &FaceSubject, names: &MorphNames) -> Option<usize> {
        let FaceSubject::Morph { owner, name } = subject else { return None };
        let is_foreign = || self.model.parts().iter().flat_map(|part| &part.morphs).all(|it| it.owner() != owner);
        names.find(name).filter(|_| names.owner() == owner || name.parse::<usize>().is_err() && is_foreign())
    }

    fn expression_weights(&self) -> Vec<f32> {
        let all = self.model.expressions();
        if all.is_empty() {
            return Vec::new();
        }
        let find = |name: &str| {
            let exact = all.iter().position(|it| it.name == name);
            exact.or_else(|| all.iter().position(|it| it.name.eq_ignore_ascii_case(name)))
        };
        let mut weights = vec![0.0; all.len()];
        self.play(&mut weights, &[], |it| if let FaceSubject::Expression(name) = it { find(name) } else { None });
        let gaze = self.model.look_at().filter(|look_at| look_at.eyes.is_none()).zip(self.angles);
        let looks = gaze.into_iter().flat_map(|(look_at, angles)| LOOKS.into_iter().zip(look_at.weights(angles)));
        let asked = self.host.expressions.iter().map(|(name, weight)| (name.as_str(), *weight));
        for (name, weight) in looks.map(|(name, weight)| (name as &str, weight)).chain(asked) {
            if let Some(expression) = find(name) {
                weights[expression] = weight;
            }
        }
        Expression::settle_weights(all, &mut weights);
        weights
    }

    /// Blends each clip over those before it. What a clip does not key, it holds at `rest`, or else at zero.
    fn play(&self, weights: &mut [f32], rest: &[f32], place: impl Fn(&FaceSubject) -> Option<usize>) {
        let mut goals = Vec::new();
        for (clip, time, share) in self.layers.clips() {
            rest.clone_into(&mut goals);
            goals.resize(weights.len(), 0.0);
            for track in clip.face.iter() {
                if let Some(place) = place(&track.subject) {
                    goals[place] = track.weight(time);
                }
            }
            weights.iter_mut().zip(&goals).for_each(|(weight, goal)| *weight += share * (goal - *weight));
        }
    }

    fn clips_gaze(&self) -> Option<[f64; 2]> {
        self.layers.clips().fold(None, |before, (clip, time, share)| {
            let track: Option<&FaceTrack> = clip.face.iter().rfind(|track| track.subject == FaceSubject::Gaze);
            let goal = track.map(|track| LookAt::angles(track.direction(time)));
            let [from, to] = [before, goal].map(Option::unwrap_or_default);
            before.or(goal).map(|_| [0, 1].map(|axis| from[axis] + f64::from(share) * (to[axis] - from[axis])))
        })
    }
}
