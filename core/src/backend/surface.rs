//! Materials as a backend's pool holds them.

use std::sync::Arc;

use glam::Affine2;

use super::handle::TextureHandle;
use crate::asset::{AlphaMode, Face, Material, Outline, Paint, Texture, TextureFilter, TextureMap, Tint, Toon, Wrap};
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
    /// Along U, and along V.
    pub wrap: [Wrap; 2],
    /// The texture's own.
    pub filter: TextureFilter,
    /// Whether it reads the mesh's second set of texture coordinates, where the mesh has one.
    pub uses_second_uvs: bool,
}

impl SurfaceMap {
    fn new(map: &TextureMap, texture: TextureHandle) -> Self {
        let &TextureMap { transform, wrap, uses_second_uvs, .. } = map;
        Self { texture, transform, wrap, filter: map.texture.filter(), uses_second_uvs }
    }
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
    /// The share of its alpha that is taken away. It is zero unless the surface is blended.
    pub transmission: f32,
    /// Its red multiplies the transmission.
    pub transmission_map: Option<SurfaceMap>,
    /// Whether it is blended, and also drawn as opaque where its alpha reaches [`Material::SOLID_ALPHA`].
    pub has_solid_areas: bool,
    /// An avatar's blended parts are drawn by rising order.
    pub blend_order: i16,
    /// Whether it has an outline when its part and its avatar have.
    pub has_outline: bool,
    /// Whether it shows its own colour.
    pub unlit: bool,
    /// MToon shading.
    pub toon: Option<Box<Toon<SurfaceMap>>>,
    /// What each avatar's palette sets.
    pub paint: Option<Box<Paint<SurfaceMap>>>,
}

impl Surface {
    /// A material for the cel shader. `handle_of` names each texture.
    pub fn cel(material: &Material, mut handle_of: impl FnMut(&Arc<Texture>) -> TextureHandle) -> Self {
        let mut stored = |map: &TextureMap| SurfaceMap::new(map, handle_of(&map.texture));
        let is_blended = material.alpha == AlphaMode::Blend;
        Self {
            shader: Shader::Cel,
            tint: material.tint(),
            base_color: material.base_color,
            base_map: material.base_map.as_ref().map(|map| SurfaceMap { uses_second_uvs: false, ..stored(map) }),
            mask_map: None,
            alpha: material.alpha,
            double_sided: material.double_sided,
            emission: material.emission,
            emission_map: material.emission_map.as_ref().map(&mut stored),
            normal_map: material.normal_map.as_ref().map(&mut stored),
            normal_scale: material.normal_scale,
            transmission: if is_blended { material.transmission } else { 0.0 },
            transmission_map: material.transmission_map.as_ref().filter(|_| is_blended).map(&mut stored),
            has_solid_areas: is_blended && material.has_solid_areas,
            blend_order: material.blend_order,
            has_outline: material.outline != Outline::Never
                && material.toon.as_ref().is_none_or(|toon| toon.outline_width > 0.0),
            unlit: material.unlit && material.toon.is_none(),
            toon: material.toon.as_ref().map(|toon| Box::new(toon.with_maps(&mut stored))),
            paint: material.paint.as_ref().map(|paint| Box::new(paint.with_maps(stored))),
        }
    }

    /// A material for the facial-feature shader. `handle_of` names each texture.
    pub fn face(face: &Face, feature: FaceFeature, mut handle_of: impl FnMut(&Arc<Texture>) -> TextureHandle) -> Self {
        let plain = Self::cel(&Material::default(), &mut handle_of);
        let mut stored = |texture: &Arc<Texture>| SurfaceMap::new(&Arc::clone(texture).into(), handle_of(texture));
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

    /// The base, mask, emission, normal and transmission maps, then [MToon's](Toon::maps), and then
    /// [the paint's](Paint::maps).
    pub fn maps(&self) -> [Option<SurfaceMap>; 13] {
        let own = [self.base_map, self.mask_map, self.emission_map, self.normal_map, self.transmission_map];
        let toon = self.toon.as_ref().map(|toon| toon.maps()).unwrap_or_default();
        let paint = self.paint.as_ref().map(|paint| paint.maps()).unwrap_or_default();
        let mut all = own.into_iter().chain(toon.into_iter().chain(paint).map(Option::<&_>::copied));
        std::array::from_fn(|_| all.next().flatten())
    }

    /// Every use of a texture.
    pub fn textures(&self) -> impl Iterator<Item = TextureHandle> + use<> {
        self.maps().into_iter().flatten().map(|map| map.texture)
    }
}
