//! What a material gives at one spot, before it is lit. It follows `textures.glsl`.

use glam::{Vec2, Vec3A, Vec4};
use throng_core::backend::{Colors, Shader, Surface, SurfaceMap};

use super::texture::{Spot, Textures};

/// A material as one avatar wears it.
pub(super) struct Look<'a> {
    pub(super) surface: &'a Surface,
    pub(super) textures: &'a Textures,
    /// The base colour, with the avatar's colour in place of its own if it is tinted.
    factor: Vec4,
    time: f32,
}

impl<'a> Look<'a> {
    pub(super) fn new(surface: &'a Surface, colors: &Colors, textures: &'a Textures, time: f32) -> Self {
        let base = Vec4::from(surface.base_color);
        let factor = surface.tint.map_or(base, |tint| Vec3A::from(colors.get(tint)).extend(base.w));
        Self { surface, textures, factor, time }
    }

    /// The spot after MToon's scrolling and turning.
    pub(super) fn animated(&self, mut spot: Spot) -> Spot {
        if let Some(toon) = self.surface.toon.as_ref().filter(|toon| toon.scroll != Vec2::ZERO || toon.spin != 0.0) {
            let seconds = self.time * self.textures.sample_data(&toon.motion_map, &spot).map_or(1.0, |mask| mask.z);
            let turn = Vec2::from_angle(-toon.spin * seconds);
            for footprint in &mut spot.footprints {
                footprint.uv = turn.rotate(footprint.uv + toon.scroll * seconds - 0.5) + 0.5;
            }
        }
        spot
    }

    /// The unlit colour and its alpha.
    pub(super) fn color(&self, spot: &Spot) -> Vec4 {
        let Self { surface, textures, factor, .. } = *self;
        let texel = textures.sample(&surface.base_map, spot).unwrap_or(Vec4::ONE) * spot.color;
        if surface.shader == Shader::Face {
            let untinted = textures.sample_data(&surface.mask_map, spot).map_or(0.0, |mask| mask.x);
            return texel * factor.lerp(Vec4::ONE, untinted).with_w(1.0);
        }
        let glass = textures.sample_data(&surface.transmission_map, spot).map_or(1.0, |mask| mask.x);
        texel * factor * Vec4::ONE.with_w(1.0 - surface.transmission * glass)
    }

    /// The share of a pixel that a facial feature covers: a hard edge up close, and a soft one far away.
    pub(super) fn face_coverage(&self, spot: &Spot) -> f32 {
        let base = &self.surface.base_map;
        let sampled = self.textures.sample(base, spot).zip(self.textures.texels_per_pixel(base, spot));
        sampled.map_or(1.0, |(texel, texels)| ((texel.w - 0.5) / texels.clamp(0.125, 1.0) + 0.5).clamp(0.0, 1.0))
    }

    /// A colour times its map.
    pub(super) fn mapped(&self, factor: [f32; 3], map: &Option<SurfaceMap>, spot: &Spot) -> Vec3A {
        Vec3A::from(factor) * self.textures.sample(map, spot).map_or(Vec3A::ONE, Vec3A::from_vec4)
    }

    /// The normal in tangent space, if there is a normal map.
    pub(super) fn bump(&self, spot: &Spot) -> Option<Vec3A> {
        let scale = Vec3A::splat(self.surface.normal_scale).with_z(1.0);
        Some((2.0 * self.textures.sample_data(&self.surface.normal_map, spot)? - 1.0) * scale)
    }
}
