//! What a piece is made of.

use glam::{DVec2, DVec3, dvec2};

use super::paint::Dye;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Finish {
    Cloth,
    /// Takes the avatar's skin colour.
    Skin,
    /// Takes the avatar's hair colour.
    Hair,
    /// Ribbed by a normal map that radiates from the crown of the head.
    Knit(Dye),
    Glow,
    /// Blended, with this opacity.
    Glass(f64),
    /// Has holes where the paint has.
    Cutout,
    /// Where a facial feature is drawn.
    Face(Feature),
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Feature {
    Eyes,
    Eyebrows,
    Mouth,
}

impl Feature {
    /// Decentraland's face layout, seen from the front: the height of the texture's top edge, and its size.
    fn layout(self) -> (f64, DVec2) {
        match self {
            Self::Eyes | Self::Eyebrows => (178.4, dvec2(27.8, -30.0)),
            Self::Mouth => (167.0, dvec2(23.5, -24.3)),
        }
    }

    pub(super) fn uv(self, point: DVec3) -> DVec2 {
        let (top, size) = self.layout();
        dvec2(point.x, point.y - top) / size + dvec2(0.5, 0.0)
    }

    /// The place on the face that a texture coordinate shows.
    pub(crate) fn point(self, uv: DVec2) -> DVec2 {
        let (top, size) = self.layout();
        (uv - dvec2(0.5, 0.0)) * size + dvec2(0.0, top)
    }
}
