//! The modelling kit: shapes, paint, skin weights and the GLB writer.
//!
//! Everything is in centimetres, with Y up, +Z forwards and the avatar's left at +X. Angles are in degrees.

pub(super) mod bind;
pub(super) mod finish;
pub(super) mod glb;
pub(super) mod loft;
pub(super) mod material;
pub(super) mod math;
pub(super) mod model;
pub(super) mod paint;
pub(super) mod piece;
pub(super) mod shapes;
pub(super) mod skeleton;
