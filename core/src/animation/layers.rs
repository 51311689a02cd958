//! What to sample for one pose.

use super::baked::BakedClip;

/// Two gaits, a jump, a fall and two emotes.
const MAX_LAYERS: usize = 6;

/// The joints that an emote takes over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum EmoteMask {
    /// All of them. Moving ends the emote.
    #[default]
    FullBody,
    /// The spine and everything it carries. The legs keep walking.
    UpperBody,
}

/// Clips at given times, each blended over those before it, and the first over the rest pose.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layers<'a> {
    layers: [Option<Layer<'a>>; MAX_LAYERS],
    len: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layer<'a> {
    pub(super) clip: &'a BakedClip,
    pub(super) time: f32,
    pub(super) weight: f32,
    pub(super) mask: EmoteMask,
}

/// A layer as plain data, with its clip's place in the [`PoseAssets`](super::PoseAssets).
#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexedLayer {
    pub(super) clip: u32,
    pub(super) time: f32,
    pub(super) weight: f32,
    pub(super) mask: EmoteMask,
}

impl<'a> Layers<'a> {
    #[inline]
    pub(crate) fn indexed(&self) -> impl Iterator<Item = IndexedLayer> {
        self.iter().map(|&Layer { clip, time, weight, mask }| IndexedLayer { clip: clip.index, time, weight, mask })
    }

    /// Each layer's clip, time and weight.
    pub(crate) fn clips(&self) -> impl Iterator<Item = (&'a BakedClip, f32, f32)> {
        self.iter().map(|layer| (layer.clip, layer.time, layer.weight))
    }

    /// One clip. Times outside it give its ends.
    #[inline]
    pub(crate) fn single(clip: &'a BakedClip, time: f32) -> Self {
        let mut layers = Self::default();
        layers.push(clip, time, 1.0, EmoteMask::FullBody);
        layers
    }

    /// Layers that cannot show are dropped here, so that they are never sampled.
    #[inline]
    pub(super) fn push(&mut self, clip: &'a BakedClip, time: f32, weight: f32, mask: EmoteMask) {
        let layer = Layer { clip, time, weight, mask };
        if layer.is_opaque() {
            self.len = 0;
        }
        if weight > 0.0 {
            self.layers[self.len] = Some(layer);
            self.len += 1;
        }
    }

    /// The layer that makes the whole pose, if one does.
    #[inline]
    pub(super) fn only(&self) -> Option<&Layer<'a>> {
        self.layers[0].as_ref().filter(|layer| self.len == 1 && layer.is_opaque())
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = &Layer<'a>> {
        self.layers[..self.len].iter().flatten()
    }
}

impl Layer<'_> {
    #[inline]
    pub(super) fn is_opaque(&self) -> bool {
        self.weight >= 1.0 && self.mask == EmoteMask::FullBody
    }
}
