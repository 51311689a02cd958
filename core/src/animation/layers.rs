//! What to sample for one pose.

use glam::Vec2;
use smallvec::SmallVec;

use super::baked::BakedClip;
use super::bone::Bone;
use super::mask::BoneMask;
use crate::base::JointMatrix;

/// Clips at given times, each blended over those before it, and the first over the rest pose.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layers<'a> {
    layers: SmallVec<[Layer<'a>; 4]>,
    pub(crate) stance: Stance,
}

/// What is done to the blended pose as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stance {
    /// The root motion that is taken out of it, along X and Z.
    pub(crate) travelled: Vec2,
    /// The radians by which the legs walk to the left of ahead.
    pub(super) sidestep: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layer<'a> {
    pub(super) clip: &'a BakedClip,
    pub(super) time: f32,
    pub(super) blend: Blend,
}

/// How a layer goes over those before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blend {
    pub(super) mask: BoneMask,
    pub(super) weight: f32,
    pub(super) is_additive: bool,
}

/// A layer as plain data, with its clip's place in the [`PoseAssets`](super::PoseAssets).
#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexedLayer {
    pub(super) clip: u32,
    pub(super) time: f32,
    pub(super) blend: Blend,
}

impl<'a> Layers<'a> {
    #[inline]
    pub(crate) fn indexed(&self) -> impl Iterator<Item = IndexedLayer> {
        self.iter().map(|&Layer { clip, time, blend }| IndexedLayer { clip: clip.index, time, blend })
    }

    /// The clip, time and weight of each layer that has a say in the face.
    pub(crate) fn clips(&self) -> impl Iterator<Item = (&'a BakedClip, f32, f32)> {
        let has_say =
            |it: &&Layer<'_>| it.blend.mask.contains(Bone::Head) && !(it.blend.is_additive && it.clip.face.is_empty());
        self.iter().filter(has_say).map(|layer| (layer.clip, layer.time, layer.blend.weight))
    }

    /// One clip. Times outside it give its ends.
    #[inline]
    pub(crate) fn single(clip: &'a BakedClip, time: f32) -> Self {
        let mut layers = Self::default();
        layers.push(clip, time, Blend::over_all(1.0), Vec2::ZERO);
        layers
    }

    /// Layers that were made by [`push`](Self::push) before.
    #[inline]
    pub(super) fn restored(layers: impl Iterator<Item = Layer<'a>>, stance: Stance) -> Self {
        Self { layers: layers.collect(), stance }
    }

    /// Adds a layer, less what it has `travelled`. Layers that cannot show are dropped, so that they are never sampled.
    #[inline]
    pub(super) fn push(&mut self, clip: &'a BakedClip, time: f32, blend: Blend, travelled: Vec2) {
        if blend.is_opaque() {
            self.layers.clear();
        }
        if blend.weight > 0.0 {
            self.layers.push(Layer { clip, time, blend });
            self.stance.travelled = blend.mix_at_hips(self.stance.travelled, travelled);
            self.stance.sidestep *= blend.left_at_hips();
        }
    }

    /// The layer that makes the whole pose, if one does.
    #[inline]
    pub(super) fn only(&self) -> Option<&Layer<'a>> {
        if let [layer] = &self.layers[..] { Some(layer).filter(|it| it.blend.is_opaque()) } else { None }
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = &Layer<'a>> {
        self.layers.iter()
    }
}

impl Stance {
    #[inline]
    pub(crate) fn take_travel_from(self, joints: &mut [JointMatrix]) {
        if self.travelled != Vec2::ZERO {
            for JointMatrix([.., x, _, z]) in joints {
                (*x, *z) = (*x - self.travelled.x, *z - self.travelled.y);
            }
        }
    }
}

impl Blend {
    #[inline]
    pub(super) fn over_all(weight: f32) -> Self {
        Self { mask: BoneMask::ALL, weight, is_additive: false }
    }

    #[inline]
    pub(super) fn is_opaque(self) -> bool {
        self.weight >= 1.0 && self.mask == BoneMask::ALL && !self.is_additive
    }

    /// Blends something that the hips carry.
    #[inline]
    pub(super) fn mix_at_hips(self, under: Vec2, over: Vec2) -> Vec2 {
        if self.mask.contains(Bone::Hips) { under * self.left_at_hips() + over * self.weight } else { under }
    }

    /// The share that the layers below keep of the hips.
    #[inline]
    pub(super) fn left_at_hips(self) -> f32 {
        if self.mask.contains(Bone::Hips) && !self.is_additive { 1.0 - self.weight } else { 1.0 }
    }
}
