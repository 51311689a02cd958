//! How a part's surface looks.

use std::sync::Arc;

use glam::Affine2;

use super::Texture;
use crate::base::{AssetId, IdHasher};

/// How a material's alpha is used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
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

/// A texture, and where it lies on the mesh. It repeats.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextureMap {
    /// The image.
    pub texture: Arc<Texture>,
    /// Applied to the mesh's texture coordinates.
    pub transform: Affine2,
}

impl From<Arc<Texture>> for TextureMap {
    fn from(texture: Arc<Texture>) -> Self {
        Self { texture, transform: Affine2::IDENTITY }
    }
}

/// The inputs of the cel shader. Colours are in linear light.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// The name, which decides the [`tint`](Self::tint).
    pub name: String,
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
}

impl Material {
    /// A white, opaque material.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            base_color: [1.0; 4],
            base_map: None,
            alpha: AlphaMode::Opaque,
            double_sided: false,
            emission: [0.0; 3],
            emission_map: None,
            normal_map: None,
            normal_scale: 1.0,
        }
    }

    /// Skin if the name contains `skin` in any case; failing that, hair if it contains `hair`.
    pub fn tint(&self) -> Option<Tint> {
        let name = self.name.to_ascii_lowercase();
        [("skin", Tint::Skin), ("hair", Tint::Hair)].into_iter().find(|pair| name.contains(pair.0)).map(|pair| pair.1)
    }

    /// The textures of all maps.
    pub fn textures(&self) -> impl Iterator<Item = &Arc<Texture>> {
        self.maps().into_iter().flatten().map(|map| &map.texture)
    }

    /// The hash of everything that affects the look.
    pub(crate) fn id(&self) -> AssetId {
        let mut hasher = IdHasher::new("material");
        hasher.slice(&self.numbers().collect::<Vec<_>>());
        hasher.value([self.tint().map_or(0, |tint| tint as u8 + 1), u8::from(self.double_sided)]);
        hasher.value([matches!(self.alpha, AlphaMode::Mask(_)), self.alpha == AlphaMode::Blend].map(u8::from));
        for map in self.maps() {
            hasher.value(u8::from(map.is_some()));
            if let Some(map) = map {
                hasher.id(map.texture.id());
            }
        }
        hasher.finish()
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f32> {
        let cutoff = if let AlphaMode::Mask(cutoff) = self.alpha { cutoff } else { 0.0 };
        let transforms = self.maps().into_iter().flatten().flat_map(|map| map.transform.to_cols_array());
        self.base_color.into_iter().chain(self.emission).chain([self.normal_scale, cutoff]).chain(transforms)
    }

    pub(super) fn with_textures(&self, replace: &mut impl FnMut(&Arc<Texture>) -> Arc<Texture>) -> Self {
        let mut material = self.clone();
        for map in [&mut material.base_map, &mut material.emission_map, &mut material.normal_map].into_iter().flatten()
        {
            map.texture = replace(&map.texture);
        }
        material
    }

    fn maps(&self) -> [Option<&TextureMap>; 3] {
        [self.base_map.as_ref(), self.emission_map.as_ref(), self.normal_map.as_ref()]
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
