//! Materials as a backend's pool holds them.

use std::sync::Arc;

use glam::Affine2;

use super::handle::TextureHandle;
use crate::asset::{AlphaMode, Face, Material, Texture, TextureMap, Tint};
use crate::description::FaceFeature;

/// Which shader draws a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shader {
    /// Bodies, wearables and props.
    Cel,
    /// Eyes, eyebrows and mouths.
    Face,
}

/// A stored texture, and where it lies on the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfaceMap {
    /// The image.
    pub texture: TextureHandle,
    /// Applied to the mesh's texture coordinates.
    pub transform: Affine2,
}

/// A pooled material. The fields mean what those of [`Material`] do.
///
/// It holds none of an avatar's colours, so all avatars share it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Which shader draws it.
    pub shader: Shader,
    /// The avatar's colour that takes the place of the base colour's red, green and blue.
    pub tint: Option<Tint>,
    /// Multiplies the base map.
    pub base_color: [f32; 4],
    /// The colour and alpha of the surface.
    pub base_map: Option<SurfaceMap>,
    /// White where the tint does not apply.
    pub mask_map: Option<SurfaceMap>,
    /// How alpha is used.
    pub alpha: AlphaMode,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Light that the surface gives off.
    pub emission: [f32; 3],
    /// Multiplies the emission.
    pub emission_map: Option<SurfaceMap>,
    /// A tangent-space normal map.
    pub normal_map: Option<SurfaceMap>,
    /// The strength of the normal map.
    pub normal_scale: f32,
}

impl Surface {
    /// A material for the cel shader. `handle_of` names each texture.
    pub fn cel(material: &Material, mut handle_of: impl FnMut(&Arc<Texture>) -> TextureHandle) -> Self {
        let mut stored = |map: &Option<TextureMap>| {
            map.as_ref().map(|map| SurfaceMap { texture: handle_of(&map.texture), transform: map.transform })
        };
        Self {
            shader: Shader::Cel,
            tint: material.tint(),
            base_color: material.base_color,
            base_map: stored(&material.base_map),
            mask_map: None,
            alpha: material.alpha,
            double_sided: material.double_sided,
            emission: material.emission,
            emission_map: stored(&material.emission_map),
            normal_map: stored(&material.normal_map),
            normal_scale: material.normal_scale,
        }
    }

    /// A material for the facial-feature shader. `handle_of` names each texture.
    pub fn face(face: &Face, feature: FaceFeature, mut handle_of: impl FnMut(&Arc<Texture>) -> TextureHandle) -> Self {
        let plain = Self::cel(&Material::default(), &mut handle_of);
        let mut stored = |texture| SurfaceMap { texture: handle_of(texture), transform: Affine2::IDENTITY };
        Self {
            shader: Shader::Face,
            tint: match feature {
                FaceFeature::Eyes => face.mask.is_some().then_some(Tint::Eyes),
                FaceFeature::Eyebrows => Some(Tint::Hair),
                FaceFeature::Mouth => Some(Tint::Skin),
            },
            base_map: Some(stored(&face.texture)),
            mask_map: face.mask.as_ref().map(stored),
            alpha: AlphaMode::Mask(0.5),
            ..plain
        }
    }

    /// Every use of a texture.
    pub fn textures(&self) -> impl Iterator<Item = TextureHandle> + use<> {
        [self.base_map, self.mask_map, self.emission_map, self.normal_map].into_iter().flatten().map(|map| map.texture)
    }
}
