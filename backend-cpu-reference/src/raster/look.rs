//! What a material gives at one spot, before it is lit. It follows `textures.glsl`.

use glam::{Affine2, Vec2, Vec3A, Vec4};
use throng_core::backend::{Appearance, AvatarEntry, Shader, Surface, SurfaceMap};
use throng_core::{Paint, Print};

use super::texture::{Footprint, Spot, Textures};

/// A material as one avatar wears it.
pub(super) struct Look<'a> {
    pub(super) surface: &'a Surface,
    pub(super) textures: &'a Textures,
    pub(super) appearance: &'a Appearance,
    /// The base colour, with the avatar's colour in place of its own if it is tinted.
    factor: Vec4,
    /// What the palette has for the three slots, for the colour of the print, and for its cell.
    painted: [Option<Vec3A>; 5],
    pub(super) time: f32,
}

impl<'a> Look<'a> {
    pub(super) fn new(surface: &'a Surface, avatar: &'a AvatarEntry, textures: &'a Textures, time: f32) -> Self {
        let base = Vec4::from(surface.base_color);
        let factor = surface.tint.map_or(base, |tint| Vec3A::from(avatar.colors.get(tint)).extend(base.w));
        let appearance = &avatar.appearance;
        let entry = |key: u32| Some(appearance.palette.entries().iter().find(|entry| entry.0 == key)?.1.into());
        let keys = surface.paint.as_deref().map(Paint::keys);
        let painted =
            keys.map_or([None; 5], |[red, green, blue, print]| [red, green, blue, print, print + 1].map(entry));
        Self { surface, textures, appearance, factor, painted, time }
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
        let texel = texel * Vec4::ONE.with_w(1.0 - surface.transmission * glass);
        let Some(paint) = &surface.paint else { return texel * factor };
        let shares = textures.sample_data(&paint.mask, spot).unwrap_or(Vec3A::X).to_array();
        let paint_slot =
            |tint: Vec3A, (color, share): (Option<Vec3A>, f32)| color.map_or(tint, |it| tint.lerp(it, share));
        let tint = self.painted.into_iter().zip(shares).fold(Vec3A::from_vec4(factor), paint_slot);
        let color = texel * tint.extend(factor.w);
        let print = paint.print.as_ref().and_then(|print| self.printed(print, spot));
        print.map_or(color, |print| color.lerp(print.with_w(color.w), print.w))
    }

    fn printed(&self, Print { atlas, grid, .. }: &Print<SurfaceMap>, spot: &Spot) -> Option<Vec4> {
        let (grid, [.., color, cell]) = (Vec2::from(grid.map(|count| f32::from(count.max(1)))), self.painted);
        let cell = cell.map(|cell| cell.x).filter(|&cell| cell < grid.element_product())?;
        let Footprint { uv, area } = spot.footprints[usize::from(atlas.uses_second_uvs)];
        let within = Some(atlas.transform.transform_point2(uv)).filter(|it| *it == it.clamp(Vec2::ZERO, Vec2::ONE))?;
        let uv = (Vec2::new(cell % grid.x, (cell / grid.x).floor()) + within) / grid;
        let area = area * atlas.transform.matrix2.determinant().abs() / grid.element_product();
        let mut whole = *atlas;
        whole.transform = Affine2::IDENTITY;
        let texel = self.textures.sample(&Some(whole), &Spot::plain(Footprint { uv, area }))?;
        Some(texel * color.unwrap_or(Vec3A::ONE).extend(1.0))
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
