//! The cel model and MToon. It follows `shading.glsl` step by step.

use glam::{Mat4, Vec2, Vec3A, Vec4, Vec4Swizzles};
use throng_core::backend::{Appearance, SurfaceMap};
use throng_core::{Style, Toon, View};

use super::look::Look;
use super::part::PlacedPart;
use super::scene::Scene;
use super::shadows::{self, Cascade};
use super::texture::{Footprint, Spot};

/// MToon leans on an ambient light, which a style need not have. It gets this share of the sun as well.
const TOON_AMBIENT: f32 = 0.15;
/// A matcap's mipmap is chosen as if the surface were a ball of this many metres.
const MATCAP_METRES: f32 = 0.2;

/// A style, as one view sees it.
pub(super) struct Shading {
    style: Style,
    light_direction: Vec3A,
    cascades: Vec<Cascade>,
    /// Of this frame and of the one before, without jitter.
    to_clip: [Mat4; 2],
    /// The direction towards the eye, if it is the same everywhere.
    towards_eye: Option<Vec3A>,
    /// Its product with a position is the metres that a pixel spans there.
    pixel_span: Vec4,
    first_slope: f32,
    second_slope: f32,
    rim_slope: f32,
    /// No rim shows where 1 − |N·V| is below this, which saves most pixels a power.
    rim_start: f32,
}

impl Shading {
    pub(super) fn new(view: &View, scene: &Scene<'_>, cascades: Vec<Cascade>) -> Self {
        let (style, before) = (scene.style, scene.past.history.view_before(view).unwrap_or(*view));
        let slope = |feather: f32| 1.0 / feather.max(1e-6);
        let has_start = style.rim_power > 0.0 && style.rim_threshold > 0.0;
        Self {
            style: *style,
            light_direction: cascades
                .first()
                .map_or(style.light_direction.normalize_or_zero().into(), |it| it.to_light),
            cascades,
            to_clip: [view.steady().to_clip(), before.to_clip()],
            towards_eye: (!view.is_perspective()).then(|| (-view.forward()).into()),
            pixel_span: view.to_clip().row(3) / view.pixels_per_unit(),
            first_slope: slope(style.first_shade.feather),
            second_slope: slope(style.second_shade.feather),
            rim_slope: slope(style.rim_feather),
            rim_start: if has_start { style.rim_threshold.powf(1.0 / style.rim_power) } else { 0.0 },
        }
    }

    /// By the material's own model.
    pub(super) fn surface(
        &self,
        part: &PlacedPart<'_>,
        spot: &Spot,
        albedo: Vec3A,
        normal: Vec3A,
        position: Vec3A,
    ) -> Vec3A {
        let (look, Appearance { highlight, hologram, .. }) = (&part.look, part.look.appearance);
        let light = match hologram {
            Some(color) => Vec3A::from(color.to_linear()) * self.hologram(part, normal, position),
            None if look.surface.unlit => albedo,
            None => self.lit(part, spot, albedo, normal, position),
        };
        let light = self.fogged(light, position);
        highlight.map_or(light, |it| light.lerp(hologram.unwrap_or(it.color).to_linear().into(), it.fill))
    }

    /// Before it is lit.
    pub(super) fn outline_color(&self, look: &Look<'_>, albedo: Vec3A) -> Vec3A {
        match (look.appearance.highlight, &look.surface.toon) {
            (Some(highlight), _) if look.appearance.outline_pixels().is_some() => highlight.color.to_linear().into(),
            (_, Some(toon)) => {
                let light = albedo * Vec3A::from(self.style.light_color);
                Vec3A::from(toon.outline_color) * Vec3A::ONE.lerp(light, toon.outline_lighting)
            }
            (_, None) => self.style.outline_brightness * albedo * albedo,
        }
    }

    pub(super) fn outline_light(&self, look: &Look<'_>, color: Vec3A, position: Vec3A) -> Vec3A {
        match look.surface.toon {
            _ if look.appearance.outline_pixels().is_some() => color,
            Some(_) => self.fogged(color, position),
            None => self.fogged(color * Vec3A::from(self.style.light_color), position),
        }
    }

    /// In the view's widths and heights. `previous` is less the eye of the frame before.
    pub(super) fn motion(&self, position: Vec3A, previous: Vec3A) -> Vec2 {
        let (now, before) = (self.to_clip[0] * position.extend(1.0), self.to_clip[1] * previous.extend(1.0));
        (0.5 * (now.xy() / now.w - before.xy() / before.w.max(1e-6))).clamp(Vec2::splat(-2.0), Vec2::splat(2.0))
    }

    fn lit(&self, part: &PlacedPart<'_>, spot: &Spot, albedo: Vec3A, normal: Vec3A, position: Vec3A) -> Vec3A {
        let (look, surface, in_sun) = (&part.look, part.look.surface, shadows::visibility(&self.cascades, position));
        let emission = look.mapped(surface.emission, &surface.emission_map, spot) * self.style.emission_scale;
        let (sun, threshold, slope) = match &surface.toon {
            Some(toon) => {
                let sun = self.toon(look, toon, spot, albedo, normal, in_sun)
                    + self.toon_rim(look, toon, spot, normal, position);
                let width = (1.0 - toon.toony).max(1e-3);
                (sun, 0.5 + 0.5 * (width - toon.shift), 1.0 / width)
            }
            None => {
                let sun = self.cel(albedo, normal, in_sun) + self.rim(albedo, normal, position);
                (sun, self.style.first_shade.threshold, self.first_slope)
            }
        };
        let ambient = self.style.ground_light.lerp(self.style.sky_light, 0.5 + 0.5 * normal.y);
        let others =
            part.lights.iter().map(|light| light.at(position.into())).fold(ambient, |total, (light, towards)| {
                total + light * (1.0 - saturate((threshold - 0.5 - 0.5 * normal.dot(towards.into())) * slope))
            });
        sun + emission + albedo * Vec3A::from(others)
    }

    fn hologram(&self, part: &PlacedPart<'_>, normal: Vec3A, position: Vec3A) -> f32 {
        let (edge, height) =
            (1.0 - normal.dot(self.towards_eye(position)).abs(), position.y - part.instance.position.y);
        let line = (2.0 * (16.0 * height - part.look.time.rem_euclid(1.0)).rem_euclid(1.0) - 1.0).abs() - 0.5;
        0.16 + 1.1 * edge * edge + 0.2 * line * saturate(1.5 - 48.0 * self.pixel_span.dot(position.extend(1.0)))
    }

    fn cel(&self, albedo: Vec3A, normal: Vec3A, in_sun: f32) -> Vec3A {
        let Style { first_shade, second_shade, light_color, .. } = &self.style;
        let facing = 0.5 + 0.5 * normal.dot(self.light_direction);
        let deep = saturate((second_shade.threshold - facing) * self.second_slope);
        let light = albedo * Vec3A::from(*light_color);
        let dark = light * Vec3A::from(first_shade.color).lerp(second_shade.color.into(), deep);
        let in_shade = |facing: f32| saturate((first_shade.threshold - facing) * self.first_slope);
        let shadowed = light.lerp(dark, in_shade(0.5 * facing)) * self.style.shadow_light;
        shadowed.lerp(light.lerp(dark, in_shade(facing)), in_sun)
    }

    fn toon(
        &self,
        look: &Look<'_>,
        toon: &Toon<SurfaceMap>,
        spot: &Spot,
        albedo: Vec3A,
        normal: Vec3A,
        in_sun: f32,
    ) -> Vec3A {
        let mapped_shift = look.textures.sample_data(&toon.shift_map, spot).map_or(0.0, |map| toon.shift_scale * map.x);
        let facing = normal.dot(self.light_direction) + toon.shift + mapped_shift;
        let in_light = saturate(0.5 + 0.5 * facing / (1.0 - toon.toony).max(1e-3));
        let dark = look.mapped(toon.shade_color, &toon.shade_map, spot).lerp(albedo, TOON_AMBIENT);
        (dark * self.style.shadow_light).lerp(dark.lerp(albedo, in_light), in_sun) * Vec3A::from(self.style.light_color)
    }

    fn toon_rim(&self, look: &Look<'_>, toon: &Toon<SurfaceMap>, spot: &Spot, normal: Vec3A, position: Vec3A) -> Vec3A {
        let eye = self.towards_eye(position);
        let grazing = (1.0 - normal.dot(eye) + toon.rim_lift).clamp(1e-6, 1.0);
        let mut added = Vec3A::from(toon.rim_color) * grazing.powf(toon.rim_power);
        if toon.matcap_map.is_some() {
            let right = unit_or_zero(Vec3A::new(eye.z, 0.0, -eye.x));
            let uv = 0.5 + 0.495 * Vec2::new(right.dot(normal), -eye.cross(right).dot(normal));
            let span = self.pixel_span.dot(position.extend(1.0)) / MATCAP_METRES;
            added +=
                look.mapped(toon.matcap_color, &toon.matcap_map, &Spot::plain(Footprint { uv, area: span * span }));
        }
        look.mapped(added.into(), &toon.rim_map, spot)
            * Vec3A::ONE.lerp(self.style.light_color.into(), toon.rim_lighting)
    }

    fn towards_eye(&self, position: Vec3A) -> Vec3A {
        self.towards_eye.unwrap_or_else(|| unit_or_zero(-position))
    }

    fn rim(&self, albedo: Vec3A, normal: Vec3A, position: Vec3A) -> Vec3A {
        let grazing = (1.0 - normal.dot(self.towards_eye(position)).abs()).max(1e-6);
        if grazing < self.rim_start {
            return Vec3A::ZERO;
        }
        let strength = grazing.powf(self.style.rim_power);
        let tint = Vec3A::ONE.lerp((4.0 * albedo).min(Vec3A::ONE), self.style.rim_tint);
        Vec3A::from(self.style.rim_color) * tint * saturate((strength - self.style.rim_threshold) * self.rim_slope)
    }

    fn fogged(&self, color: Vec3A, position: Vec3A) -> Vec3A {
        let fog = &self.style.fog;
        if fog.slope == 0.0 && fog.density == 0.0 {
            return color;
        }
        let depth = (position.length() - fog.start).max(0.0);
        Vec3A::from(fog.color).lerp(color, saturate(1.0 - depth * fog.slope) * (-depth * fog.density).exp())
    }
}

fn saturate(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

pub(super) fn unit_or_zero(vector: Vec3A) -> Vec3A {
    vector / vector.length_squared().max(1e-20).sqrt()
}

/// The thresholds are a 4×4 Bayer pattern, from 1/17 to 16/17. A negative opacity takes them in the opposite order.
pub(super) fn is_dithered_out(opacity: f32, x: usize, y: usize) -> bool {
    const RANKS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let rank = RANKS[y % 4][x % 4];
    opacity.abs() < f32::from(if opacity < 0.0 { 16 - rank } else { rank + 1 }) / 17.0
}
