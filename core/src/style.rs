//! The light, the cel parameters and the fog.

use glam::Vec3;

/// How avatars are shaded. Colours are in linear light.
///
/// With `facing` = (1 + N·L) / 2, a surface is lit until `facing`, halved in the host's shadows, falls below the first
/// shade's threshold. Within the shade, the second takes over where `facing` falls below its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// The direction towards the light, in the world. Its length is ignored. A view with a shadow map is lit from
    /// where that map is drawn instead.
    pub light_direction: Vec3,
    /// Multiplies the surface's colour where it is lit.
    pub light_color: Vec3,
    /// Ambient light, which multiplies the colour of a surface that faces up. Shade and shadows do not dim it.
    pub sky_light: Vec3,
    /// The same for one that faces down. Others get a mix.
    pub ground_light: Vec3,
    /// The step from light to shade.
    pub first_shade: Shade,
    /// The step from shade to deep shade.
    pub second_shade: Shade,
    /// From 0 to 1, how much of its light and shade a surface keeps in the host's shadows.
    pub shadow_light: f32,
    /// Light added at grazing angles.
    pub rim_color: Vec3,
    /// From 0 to 1, how much dark surfaces dim the rim, which would otherwise turn them grey.
    pub rim_tint: f32,
    /// How narrow the rim is: its strength grows with (1 − N·V) to this power.
    pub rim_power: f32,
    /// The strength at which the rim starts to show.
    pub rim_threshold: f32,
    /// How much more strength it takes to show fully.
    pub rim_feather: f32,
    /// Multiplies every material's emission.
    pub emission_scale: f32,
    /// The outline's width in metres; 0 for none. One that would be under a quarter of a pixel is not drawn.
    pub outline_width: f32,
    /// The outline is never wider than this many pixels.
    pub outline_max_pixels: f32,
    /// Avatars further away than this many metres have no outline.
    pub outline_distance: f32,
    /// The outline's colour is this times the square of the surface's.
    pub outline_brightness: f32,
    /// The host's fog.
    pub fog: Fog,
}

/// One step of shade.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shade {
    /// Multiplies the lit colour.
    pub color: Vec3,
    /// The value of `facing` at which it starts.
    pub threshold: f32,
    /// How much further `facing` must fall for it to be complete.
    pub feather: f32,
}

/// Fog by distance from the eye. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fog {
    /// What distant things fade to.
    pub color: Vec3,
    /// The distance at which it begins, in metres.
    pub start: f32,
    /// The share of fog added by each metre from there.
    pub slope: f32,
    /// The share of the remaining light that each metre from there absorbs.
    pub density: f32,
}

impl Fog {
    /// Fog that grows evenly from none at `start` to all at `end`.
    pub fn linear(color: Vec3, start: f32, end: f32) -> Self {
        Self { color, start, slope: 1.0 / (end - start).max(1e-6), density: 0.0 }
    }

    /// Fog that leaves e^(−density × distance) of the light.
    pub fn exponential(color: Vec3, density: f32) -> Self {
        Self { color, start: 0.0, slope: 0.0, density }
    }
}

impl Default for Style {
    /// Warm light, cool shade in two clear steps, a crisp rim and a dark outline.
    fn default() -> Self {
        Self {
            light_direction: Vec3::new(0.5, 0.7, 0.6),
            light_color: Vec3::new(1.0, 0.98, 0.95),
            sky_light: Vec3::ZERO,
            ground_light: Vec3::ZERO,
            first_shade: Shade { color: Vec3::new(0.66, 0.62, 0.72), threshold: 0.56, feather: 0.04 },
            second_shade: Shade { color: Vec3::new(0.46, 0.44, 0.58), threshold: 0.26, feather: 0.05 },
            shadow_light: 1.0,
            rim_color: Vec3::new(0.04, 0.04, 0.045),
            rim_tint: 1.0,
            rim_power: 3.0,
            rim_threshold: 0.42,
            rim_feather: 0.2,
            emission_scale: 1.0,
            outline_width: 0.006,
            outline_max_pixels: 2.0,
            outline_distance: f32::INFINITY,
            outline_brightness: 0.2,
            fog: Fog::default(),
        }
    }
}

impl Style {
    /// The almost flat look of Decentraland's desktop client, under a sun and an ambient light.
    pub fn decentraland(sun: Vec3, ambient: Vec3) -> Self {
        let light = sun.max(4.0 * ambient).clamp(Vec3::splat(0.2), Vec3::ONE);
        Self {
            light_color: light,
            first_shade: Shade { color: 0.949 * light, threshold: 0.2, feather: 0.02 },
            second_shade: Shade { color: 0.8 * light, threshold: 0.2, feather: 0.05 },
            rim_color: 0.1 * light,
            rim_tint: 0.0,
            rim_power: 4.29,
            rim_threshold: 0.15,
            rim_feather: 0.85,
            emission_scale: 12.5,
            outline_width: 0.002,
            outline_max_pixels: f32::INFINITY,
            outline_distance: 8.0,
            outline_brightness: 0.632,
            ..Self::default()
        }
    }
}
