//! The cel model and MToon. It follows `shading.glsl` step by step, without a host's shadow map.

use glam::{Vec2, Vec3A, Vec4};
use throng_core::backend::SurfaceMap;
use throng_core::{Style, Toon, View};

use super::look::Look;
use super::texture::{Footprint, Spot};

/// MToon leans on an ambient light, which a style lacks. It is this share of the style's one light.
const TOON_AMBIENT: f32 = 0.15;
/// A matcap's mipmap is chosen as if the surface were a ball of this many metres.
const MATCAP_METRES: f32 = 0.2;

/// A style, as one view sees it.
pub(super) struct Shading {
    style: Style,
    light_direction: Vec3A,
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
    pub(super) fn new(view: &View, style: &Style) -> Self {
        let slope = |feather: f32| 1.0 / feather.max(1e-6);
        let has_start = style.rim_power > 0.0 && style.rim_threshold > 0.0;
        Self {
            style: *style,
            light_direction: style.light_direction.normalize_or_zero().into(),
            towards_eye: (!view.is_perspective()).then(|| (-view.forward()).into()),
            pixel_span: view.to_clip().row(3) / view.pixels_per_unit(),
            first_slope: slope(style.first_shade.feather),
            second_slope: slope(style.second_shade.feather),
            rim_slope: slope(style.rim_feather),
            rim_start: if has_start { style.rim_threshold.powf(1.0 / style.rim_power) } else { 0.0 },
        }
    }

    /// By the material's own model.
    pub(super) fn surface(&self, look: &Look<'_>, spot: &Spot, albedo: Vec3A, normal: Vec3A, position: Vec3A) -> Vec3A {
        let surface = look.surface;
        if surface.unlit {
            return self.fogged(albedo, position);
        }
        let emission = look.mapped(surface.emission, &surface.emission_map, spot) * self.style.emission_scale;
        let light = match &surface.toon {
            Some(toon) => {
                self.toon(look, toon, spot, albedo, normal) + self.toon_rim(look, toon, spot, normal, position)
            }
            None => self.cel(albedo, normal) + self.rim(normal, position),
        };
        self.fogged(light + emission, position)
    }

    pub(super) fn outline(&self, look: &Look<'_>, albedo: Vec3A, position: Vec3A) -> Vec3A {
        let light = albedo * Vec3A::from(self.style.light_color);
        let color = match &look.surface.toon {
            Some(toon) => Vec3A::from(toon.outline_color) * Vec3A::ONE.lerp(light, toon.outline_lighting),
            None => self.style.outline_brightness * albedo * light,
        };
        self.fogged(color, position)
    }

    fn cel(&self, albedo: Vec3A, normal: Vec3A) -> Vec3A {
        let Style { first_shade, second_shade, light_color, .. } = &self.style;
        let facing = 0.5 + 0.5 * normal.dot(self.light_direction);
        let deep = saturate((second_shade.threshold - facing) * self.second_slope);
        let light = albedo * Vec3A::from(*light_color);
        let dark = light * Vec3A::from(first_shade.color).lerp(second_shade.color.into(), deep);
        light.lerp(dark, saturate((first_shade.threshold - facing) * self.first_slope))
    }

    fn toon(&self, look: &Look<'_>, toon: &Toon<SurfaceMap>, spot: &Spot, albedo: Vec3A, normal: Vec3A) -> Vec3A {
        let mapped_shift = look.textures.sample_data(&toon.shift_map, spot).map_or(0.0, |map| toon.shift_scale * map.x);
        let facing = normal.dot(self.light_direction) + toon.shift + mapped_shift;
        let in_light = saturate(0.5 + 0.5 * facing / (1.0 - toon.toony).max(1e-3));
        let dark = look.mapped(toon.shade_color, &toon.shade_map, spot).lerp(albedo, TOON_AMBIENT);
        dark.lerp(albedo, in_light) * Vec3A::from(self.style.light_color)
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

    fn rim(&self, normal: Vec3A, position: Vec3A) -> Vec3A {
        let grazing = (1.0 - normal.dot(self.towards_eye(position)).abs()).max(1e-6);
        if grazing < self.rim_start {
            return Vec3A::ZERO;
        }
        let strength = grazing.powf(self.style.rim_power);
        Vec3A::from(self.style.rim_color) * saturate((strength - self.style.rim_threshold) * self.rim_slope)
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

/// The thresholds are a 4×4 Bayer pattern, from 1/17 to 16/17.
pub(super) fn is_dithered_out(opacity: f32, x: usize, y: usize) -> bool {
    const RANKS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    opacity < f32::from(RANKS[y % 4][x % 4] + 1) / 17.0
}
