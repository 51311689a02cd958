//! What a picture is drawn from.

use std::collections::BTreeMap;

use fearless_simd::Level;
use throng_core::backend::{AvatarSlot, FarInstance, Tables, Ticks, ViewDraw};
use throng_core::{Light, Style};

use super::texture::Textures;
use crate::gvb::Gvb;
use crate::motion::Past;

/// What all views of a frame draw from.
pub(crate) struct Scene<'a> {
    pub(crate) level: Level,
    pub(crate) views: &'a [ViewDraw],
    pub(crate) past: &'a Past,
    pub(crate) lights: &'a [Light],
    pub(crate) tables: &'a Tables,
    pub(crate) gvb: &'a Gvb,
    pub(crate) textures: &'a Textures,
    pub(crate) style: &'a Style,
    pub(crate) time: f32,
    /// Those that are placed.
    pub(crate) far: &'a BTreeMap<AvatarSlot, FarInstance>,
    pub(crate) ticks: Ticks,
}
