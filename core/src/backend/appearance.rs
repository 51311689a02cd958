//! What changes an avatar's look without changing its parts.

use crate::asset::Palette;
use crate::description::Color;

/// Marks an avatar, as for hover or selection. Light, shadows and fog do not dim it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Highlight {
    /// Its colour.
    pub color: Color,
    /// From 0 to 1, how far the whole avatar takes that colour.
    pub fill: f32,
    /// The width of a line round its silhouette, from 0 to 32 pixels. It takes the place of the outline.
    pub outline_pixels: f32,
}

impl Highlight {
    /// A line round the silhouette, at any distance.
    pub fn outline(color: Color, pixels: f32) -> Self {
        Self { color, fill: 0.0, outline_pixels: pixels }
    }

    /// A wash of colour.
    pub fn fill(color: Color, share: f32) -> Self {
        Self::outline(color, 0.0).with_fill(share)
    }

    /// The same with another fill.
    #[must_use]
    pub fn with_fill(self, fill: f32) -> Self {
        Self { fill, ..self }
    }

    pub(crate) fn is_valid(&self) -> bool {
        (0.0..=1.0).contains(&self.fill) && (0.0..=32.0).contains(&self.outline_pixels)
    }
}

/// What changes an avatar's look without changing its parts.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    /// For the materials that have [`Paint`](crate::Paint).
    pub palette: Palette,
    /// Its mark.
    pub highlight: Option<Highlight>,
    /// Whether it is drawn as a hologram of this colour. That has no outline, is left out of draw lists, and
    /// dithers in the opposite order, so that it fills what a fading avatar leaves open.
    pub hologram: Option<Color>,
}

impl Appearance {
    /// The width of its highlight's line in pixels, if it has one.
    pub fn outline_pixels(&self) -> Option<f32> {
        self.highlight.map(|it| it.outline_pixels).filter(|&pixels| pixels > 0.0 && self.hologram.is_none())
    }
}
