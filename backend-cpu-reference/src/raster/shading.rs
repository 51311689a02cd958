//! The cel model. It follows `shading.glsl` step by step, without a host's shadow map.

use glam::Vec3A;
use throng_core::{Style, View};

/// A style, as one view sees it.
pub(super) struct Shading {
    style: Style,
    light_direction: Vec3A,
    /// The direction towards the eye, if it is the same everywhere.
    towards_eye: Option<Vec3A>,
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
            first_slope: slope(style.first_shade.feather),
            second_slope: slope(style.second_shade.feather),
            rim_slope: slope(style.rim_feather),
            rim_start: if has_start { style.rim_threshold.powf(1.0 / style.rim_power) } else { 0.0 },
        }
    }

    pub(super) fn shade(&self, albedo: Vec3A, emission: Vec3A, normal: Vec3A, position: Vec3A) -> Vec3A {
        let Style { first_shade, second_shade, light_color, emission_scale, .. } = &self.style;
        let facing = 0.5 + 0.5 * normal.dot(self.light_direction);
        let deep = saturate((second_shade.threshold - facing) * self.second_slope);
        let light = albedo * Vec3A::from(*light_color);
        let dark = light * Vec3A::from(first_shade.color).lerp(second_shade.color.into(), deep);
        let shaded = light.lerp(dark, saturate((first_shade.threshold - facing) * self.first_slope));
        self.fogged(shaded + emission * emission_scale + self.rim(normal, position), position)
    }

    pub(super) fn outline(&self, albedo: Vec3A, position: Vec3A) -> Vec3A {
        self.fogged(self.style.outline_brightness * albedo * albedo * Vec3A::from(self.style.light_color), position)
    }

    fn rim(&self, normal: Vec3A, position: Vec3A) -> Vec3A {
        let towards_eye = self.towards_eye.unwrap_or_else(|| unit_or_zero(-position));
        let grazing = (1.0 - normal.dot(towards_eye).abs()).max(1e-6);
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

pub(super) fn saturate(value: f32) -> f32 {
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
