//! How an avatar's appearance changes which draws it has.

use throng_core::backend::{Appearance, Instance};
use throng_core::{Style, View};

/// The part of an [`Appearance`] that decides outlines and dithering.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    /// Whether a highlight draws a line round it.
    pub is_outlined: bool,
    /// Whether it is a hologram.
    pub is_hologram: bool,
}

impl Marks {
    /// Those of an appearance.
    pub fn of(appearance: &Appearance) -> Self {
        Self { is_outlined: appearance.outline_pixels().is_some(), is_hologram: appearance.hologram.is_some() }
    }

    /// Whether an instance has an outline: its highlight's, or the style's.
    #[inline]
    pub fn has_outline(self, instance: &Instance, view: &View, style: &Style) -> bool {
        self.is_outlined && !view.is_depth_only() || !self.is_hologram && instance.has_outline(view, style)
    }

    /// An instance's opacity. A hologram's is negative, which says that it dithers in the opposite order.
    #[inline]
    pub fn opacity(self, instance: &Instance, view: &View) -> f32 {
        let opacity = if view.is_depth_only() { 1.0 } else { instance.opacity.max(0.0) };
        if self.is_hologram { -opacity } else { opacity }
    }
}
