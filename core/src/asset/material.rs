//! How a part's surface looks.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::paint::Paint;
use super::texture::Texture;
use super::toon::Toon;
use crate::base::{AssetId, IdHasher};

/// How a material's alpha is used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum AlphaMode {
    /// Alpha is ignored.
    #[default]
    Opaque,
    /// What has less alpha than this cut-off is not drawn.
    Mask(f32),
    /// Blended over what is behind.
    Blend,
}

/// Which of an avatar's colours a surface takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tint {
    /// The skin colour.
    Skin,
    /// The hair colour.
    Hair,
    /// The eye colour.
    Eyes,
}

/// What a texture shows past its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Wrap {
    /// Itself again.
    #[default]
    Repeat,
    /// The texels at the edge.
    Clamp,
    /// Itself again, with every other copy mirrored.
    Mirror,
}

/// Whether a surface has an outline when its avatar has.
///
/// An outline is the mesh's back faces, so it also fills those that a single-sided material would leave out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outline {
    /// It has.
    #[default]
    Always,
    /// Only if it is double-sided, or its mesh is closed and faces outwards. [`ModelBuilder`](crate::ModelBuilder)
    /// turns this into one of the others.
    UnlessBackShows,
    /// It has not.
    Never,
}

/// A texture, and where it lies on the mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextureMap {
    /// The image.
    pub texture: Arc<Texture>,
    /// Applied to the mesh's texture coordinates.
    pub transform: Affine2,
    /// Along U, and along V.
    pub wrap: [Wrap; 2],
    /// Whether it reads the mesh's second set of texture coordinates. A base map always reads the first.
    pub uses_second_uvs: bool,
}

impl TextureMap {
    /// The alpha of the texel at a point of the mesh.
    pub(crate) fn alpha_at(&self, uv: Vec2) -> f32 {
        let moved = self.transform.transform_point2(uv);
        self.texture.alpha_at(Vec2::from([0, 1].map(|axis| match self.wrap[axis] {
            Wrap::Repeat => moved[axis].rem_euclid(1.0),
            Wrap::Clamp => moved[axis],
            Wrap::Mirror => 1.0 - (1.0 - moved[axis].rem_euclid(2.0)).abs(),
        })))
    }
}

impl From<Arc<Texture>> for TextureMap {
    fn from(texture: Arc<Texture>) -> Self {
        Self { texture, transform: Affine2::IDENTITY, wrap: [Wrap::Repeat; 2], uses_second_uvs: false }
    }
}

/// The inputs of the cel shader. Colours are in linear light.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// The name, which may decide a [`tint`](Self::tint).
    pub name: String,
    /// Whether the name decides a tint, as it does in Decentraland's files.
    pub is_tinted_by_name: bool,
    /// Multiplies the base map. A tint takes its place, so a model gives a tinted material an alpha of 1.
    pub base_color: [f32; 4],
    /// The colour and alpha of the surface.
    pub base_map: Option<TextureMap>,
    /// How alpha is used.
    pub alpha: AlphaMode,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Light that the surface gives off. It multiplies the emission map.
    pub emission: [f32; 3],
    /// Where the surface gives off light.
    pub emission_map: Option<TextureMap>,
    /// A tangent-space normal map.
    pub normal_map: Option<TextureMap>,
    /// The strength of the normal map.
    pub normal_scale: f32,
    /// The share of a blended surface's alpha that is taken away, as for glass. It multiplies the red of its map.
    pub transmission: f32,
    /// Where the surface is glass.
    pub transmission_map: Option<TextureMap>,
    /// Whether a blended surface is drawn as opaque where its alpha reaches [`SOLID_ALPHA`](Self::SOLID_ALPHA), so that
    /// it hides what is behind and casts a shadow. It costs a second draw.
    pub has_solid_areas: bool,
    /// An avatar's blended parts are drawn by rising order, and within one order from far to near.
    pub blend_order: i16,
    /// Whether it has an outline.
    pub outline: Outline,
    /// Whether it shows its own colour, with no light, shade or emission. `toon` overrides it.
    pub unlit: bool,
    /// MToon shading, in place of the style's shade, rim and outline.
    pub toon: Option<Box<Toon<TextureMap>>>,
    /// The colours and the print that each avatar sets.
    pub paint: Option<Box<Paint<TextureMap>>>,
}

impl Material {
    /// The least alpha that counts as solid.
    pub const SOLID_ALPHA: f32 = 0.98;

    /// A white, opaque material.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            is_tinted_by_name: true,
            base_color: [1.0; 4],
            base_map: None,
            alpha: AlphaMode::Opaque,
            double_sided: false,
            emission: [0.0; 3],
            emission_map: None,
            normal_map: None,
            normal_scale: 1.0,
            transmission: 0.0,
            transmission_map: None,
            has_solid_areas: false,
            blend_order: 0,
            outline: Outline::Always,
            unlit: false,
            toon: None,
            paint: None,
        }
    }

    /// If it is tinted by name: skin if that contains `skin` in any case; failing that, hair if it contains `hair`.
    pub fn tint(&self) -> Option<Tint> {
        let name = self.is_tinted_by_name.then(|| self.name.to_ascii_lowercase())?;
        [("skin", Tint::Skin), ("hair", Tint::Hair)].into_iter().find(|pair| name.contains(pair.0)).map(|pair| pair.1)
    }

    /// The textures of all maps.
    pub fn textures(&self) -> impl Iterator<Item = &Arc<Texture>> {
        self.maps().flatten().map(|map| &map.texture)
    }

    /// The hash of everything that affects the look.
    pub(crate) fn id(&self) -> AssetId {
        let mut hasher = IdHasher::new("material");
        hasher.slice(&self.numbers().collect::<Vec<_>>());
        hasher.value([self.tint().map_or(0, |tint| tint as u8 + 1), u8::from(self.double_sided)]);
        hasher.value([matches!(self.alpha, AlphaMode::Mask(_)), self.alpha == AlphaMode::Blend].map(u8::from));
        hasher.value([self.has_solid_areas, self.unlit, self.toon.is_some()].map(u8::from));
        hasher.value(self.outline as u8).value(self.blend_order);
        if let Some(paint) = &self.paint {
            hasher.value(paint.keys()).value(paint.print.as_ref().map_or([0; 2], |print| print.grid));
        }
        for map in self.maps() {
            hasher.value(u8::from(map.is_some()));
            if let Some(map) = map {
                hasher.id(map.texture.id()).value(map.wrap.map(|wrap| wrap as u8)).value(u8::from(map.uses_second_uvs));
            }
        }
        hasher.finish()
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f32> {
        let cutoff = if let AlphaMode::Mask(cutoff) = self.alpha { cutoff } else { 0.0 };
        let transforms = self.maps().flatten().flat_map(|map| map.transform.to_cols_array());
        let toon = self.toon.iter().flat_map(|toon| toon.factors()).flatten();
        let singles = [self.normal_scale, self.transmission, cutoff];
        self.base_color.into_iter().chain(self.emission).chain(singles).chain(transforms).chain(toon)
    }

    pub(super) fn with_textures(&self, replace: &mut impl FnMut(&Arc<Texture>) -> Arc<Texture>) -> Self {
        let mut replaced = |map: &TextureMap| TextureMap { texture: replace(&map.texture), ..map.clone() };
        let [base_map, emission_map, normal_map, transmission_map] = self.own_maps().map(|map| map.map(&mut replaced));
        let toon = self.toon.as_ref().map(|toon| Box::new(toon.with_maps(&mut replaced)));
        let paint = self.paint.as_ref().map(|paint| Box::new(paint.with_maps(replaced)));
        Self { base_map, emission_map, normal_map, transmission_map, toon, paint, ..self.clone() }
    }

    /// The maps that follow the mesh's texture coordinates, which a matcap does not.
    pub(super) fn mesh_maps_mut(&mut self) -> impl Iterator<Item = &mut TextureMap> {
        let own = [&mut self.base_map, &mut self.emission_map, &mut self.normal_map, &mut self.transmission_map];
        let toon = self.toon.as_deref_mut().into_iter().flat_map(|toon| {
            [&mut toon.shade_map, &mut toon.shift_map, &mut toon.rim_map, &mut toon.outline_map, &mut toon.motion_map]
        });
        let paint =
            self.paint.as_deref_mut().into_iter().flat_map(|Paint { mask, print, .. }| {
                mask.iter_mut().chain(print.as_mut().map(|print| &mut print.atlas))
            });
        own.into_iter().chain(toon).flatten().chain(paint)
    }

    fn own_maps(&self) -> [Option<&TextureMap>; 4] {
        [&self.base_map, &self.emission_map, &self.normal_map, &self.transmission_map].map(Option::as_ref)
    }

    fn maps(&self) -> impl Iterator<Item = Option<&TextureMap>> {
        let toon = self.toon.iter().flat_map(|toon| toon.maps());
        self.own_maps().into_iter().chain(toon).chain(self.paint.iter().flat_map(|paint| paint.maps()))
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new("")
    }
}

/// The picture of one facial feature: eyes, eyebrows or a mouth.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Face {
    /// The feature. Texels with under half alpha are not drawn.
    pub texture: Arc<Texture>,
    /// Black where the feature takes its tint. Without one, eyes take none, and eyebrows and mouths take it all over.
    pub mask: Option<Arc<Texture>>,
}

impl Face {
    /// A feature with or without a mask.
    pub fn new(texture: Arc<Texture>, mask: Option<Arc<Texture>>) -> Self {
        Self { texture, mask }
    }

    /// The texture, then the mask.
    pub fn textures(&self) -> impl Iterator<Item = &Arc<Texture>> {
        std::iter::once(&self.texture).chain(&self.mask)
    }
}
