//! The kinds of draw, and the order in which every backend makes them.

use std::cmp::Ordering;

use throng_core::AlphaMode;
use throng_core::backend::{Appearance, Instance, Part, Shader, Surface};

/// The draws that share a pipeline and a cull mode, in the order they are drawn. The values are those of `tables.glsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bucket {
    /// Opaque, with front faces only.
    Opaque,
    /// Opaque, with both faces.
    OpaqueDoubleSided,
    /// Cut out by alpha, with front faces only.
    Cutout,
    /// Cut out by alpha, with both faces.
    CutoutDoubleSided,
    /// Eyes, eyebrows and mouths.
    Face,
    /// A second draw of each part that has an outline.
    Outline,
    /// Blended. These run from far to near; the rest run from near to far, so that less is shaded in vain.
    Blend,
}

/// How many kinds of [`Bucket`] there are.
pub const BUCKETS: usize = 7;

/// How a draw is shaded. The values are those of `PASS` in `passes.glsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pass {
    /// The cel shader, with no discards.
    Opaque,
    /// The cel shader, cut out by alpha or dithered.
    Cutout,
    /// The facial-feature shader.
    Face,
    /// The mesh pushed out along its normals.
    Outline,
    /// The cel shader, blended and writing no depth.
    Blend,
}

/// Which triangles of a part are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sides {
    /// Those that face the eye.
    Front,
    /// Those that face away.
    Back,
    /// All of them.
    Both,
}

/// One of the calls with which a host draws a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawPass {
    /// All of a depth-only view.
    Depth,
    /// All of a colour view that writes depth.
    Opaque,
    /// The blended parts of a colour view.
    Transparent,
}

/// The draws that need the same pipeline state, as a host's own shaders meet them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawKind {
    /// Opaque, with front faces only.
    Opaque,
    /// Opaque, with both faces.
    OpaqueDoubleSided,
    /// Cut out by alpha, with front faces only.
    Cutout,
    /// Cut out by alpha, with both faces.
    CutoutDoubleSided,
    /// Eyes, eyebrows and mouths: cut out by alpha, and barely above the head.
    Face,
    /// Blended, from far to near.
    Blend,
}

/// An instance's place among those of its view.
#[derive(Clone, Copy, Debug)]
pub struct Nearness {
    distance_squared: f32,
    pub(crate) number: u32,
}

impl Bucket {
    /// Where the parts with this material go.
    pub fn of(surface: &Surface) -> Self {
        match (surface.shader, surface.alpha, surface.double_sided) {
            (Shader::Face, ..) => Self::Face,
            (_, AlphaMode::Blend, _) => Self::Blend,
            (_, AlphaMode::Mask(_), false) => Self::Cutout,
            (_, AlphaMode::Mask(_), true) => Self::CutoutDoubleSided,
            (.., false) => Self::Opaque,
            (.., true) => Self::OpaqueDoubleSided,
        }
    }

    /// Where the parts with this material go as well, if it is blended and has solid areas.
    pub fn of_solid_areas(surface: &Surface) -> Option<Self> {
        let bucket = if surface.double_sided { Self::CutoutDoubleSided } else { Self::Cutout };
        (Self::of(surface) == Self::Blend && surface.has_solid_areas).then_some(bucket)
    }

    /// Whether a part in this bucket has an outline when its avatar has.
    pub fn outlines(self, part: &Part, surface: &Surface, appearance: &Appearance) -> bool {
        (part.outline && surface.has_outline || appearance.outline_pixels().is_some())
            && !matches!(self, Self::Face | Self::Blend)
    }

    /// How its draws are shaded.
    pub fn pass(self) -> Pass {
        match self {
            Self::Opaque | Self::OpaqueDoubleSided => Pass::Opaque,
            Self::Cutout | Self::CutoutDoubleSided => Pass::Cutout,
            Self::Face => Pass::Face,
            Self::Outline => Pass::Outline,
            Self::Blend => Pass::Blend,
        }
    }
}

impl Sides {
    /// The draws of a blended part: its back comes first, so that it shows through the front.
    pub fn of_blended(surface: &Surface) -> &'static [Self] {
        if surface.double_sided { &[Self::Back, Self::Front] } else { &[Self::Front] }
    }
}

impl DrawPass {
    /// What it draws, in order.
    pub fn buckets(self) -> &'static [Bucket] {
        use Bucket::{Blend, Cutout, CutoutDoubleSided, Face, Opaque, OpaqueDoubleSided, Outline};
        match self {
            Self::Depth => &[Opaque, OpaqueDoubleSided, Cutout, CutoutDoubleSided],
            Self::Opaque => &[Opaque, OpaqueDoubleSided, Cutout, CutoutDoubleSided, Face, Outline],
            Self::Transparent => &[Blend],
        }
    }

    /// The triangles of a bucket that it does not cull.
    pub fn sides(self, bucket: Bucket) -> Sides {
        match (self, bucket) {
            // Wearables are open shells, so light must not pass through their backs.
            (Self::Depth, _) | (_, Bucket::OpaqueDoubleSided | Bucket::CutoutDoubleSided) => Sides::Both,
            (_, Bucket::Opaque | Bucket::Cutout | Bucket::Face) => Sides::Front,
            (_, Bucket::Outline) => Sides::Back,
            // The shader picks each draw's side, so that one call keeps the order.
            (_, Bucket::Blend) => Sides::Both,
        }
    }
}

impl DrawKind {
    /// Every kind, in the order to draw them.
    pub const ALL: &[Self] =
        &[Self::Opaque, Self::OpaqueDoubleSided, Self::Cutout, Self::CutoutDoubleSided, Self::Face, Self::Blend];
}

impl From<DrawKind> for Bucket {
    fn from(kind: DrawKind) -> Self {
        match kind {
            DrawKind::Opaque => Self::Opaque,
            DrawKind::OpaqueDoubleSided => Self::OpaqueDoubleSided,
            DrawKind::Cutout => Self::Cutout,
            DrawKind::CutoutDoubleSided => Self::CutoutDoubleSided,
            DrawKind::Face => Self::Face,
            DrawKind::Blend => Self::Blend,
        }
    }
}

impl Nearness {
    /// Of instances that are equally far, the one with the lower `number` counts as nearer.
    #[inline]
    pub fn of(instance: &Instance, number: u32) -> Self {
        Self { distance_squared: instance.position.length_squared(), number }
    }

    /// Sorts the nearest first.
    #[inline]
    pub fn compare(&self, other: &Self) -> Ordering {
        self.distance_squared.total_cmp(&other.distance_squared).then(self.number.cmp(&other.number))
    }
}
