//! What a picture is drawn from.

use throng_core::Style;
use throng_core::backend::Tables;

use super::texture::Textures;
use crate::gvb::Gvb;

/// What all views of a frame draw from.
pub(crate) struct Scene<'a> {
    pub(crate) tables: &'a Tables,
    pub(crate) gvb: &'a Gvb,
    pub(crate) textures: &'a Textures,
    pub(crate) style: &'a Style,
    pub(crate) time: f32,
}
