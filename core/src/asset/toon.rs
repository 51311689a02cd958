//! The inputs of MToon, the shading of VRM avatars.

use glam::Vec2;

/// The inputs of MToon 1.0 beyond a material's own. Colours are in linear light, and each map multiplies its factor.
///
/// `Map` is a [`TextureMap`](crate::TextureMap) in a material, and a [`SurfaceMap`](crate::backend::SurfaceMap) in a
/// backend.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Toon<Map> {
    /// Takes the place of the base colour in the shade.
    pub shade_color: [f32; 3],
    /// Takes the place of the base map in the shade.
    pub shade_map: Option<Map>,
    /// Added to N·L, so that more of the surface is lit.
    pub shift: f32,
    /// Its red, times `shift_scale`, is added too.
    pub shift_map: Option<Map>,
    /// See `shift_map`.
    pub shift_scale: f32,
    /// The step from shade to light spans ±(1 − this) of N·L.
    pub toony: f32,
    /// Multiplies the matcap.
    pub matcap_color: [f32; 3],
    /// A picture of a ball, which is added by the normal as the eye sees it. Without one, nothing is added.
    pub matcap_map: Option<Map>,
    /// Added at grazing angles, times (1 − N·V + `rim_lift`) to the `rim_power`.
    pub rim_color: [f32; 3],
    /// See `rim_color`.
    pub rim_power: f32,
    /// See `rim_color`.
    pub rim_lift: f32,
    /// Multiplies the rim and the matcap.
    pub rim_map: Option<Map>,
    /// How much of the light's colour they take.
    pub rim_lighting: f32,
    /// The outline's width in metres; 0 for none.
    pub outline_width: f32,
    /// The outline is never wider than this share of the view's height; 0 for no such limit.
    pub outline_screen_width: f32,
    /// Its green multiplies the outline's width at each vertex.
    pub outline_map: Option<Map>,
    /// The outline's colour.
    pub outline_color: [f32; 3],
    /// How much of the lit surface's colour the outline takes.
    pub outline_lighting: f32,
    /// How far the texture coordinates move in a second of the crowd's time.
    pub scroll: Vec2,
    /// The radians that they turn in a second, about the middle of the texture.
    pub spin: f32,
    /// Its blue multiplies both.
    pub motion_map: Option<Map>,
}

impl<Map> Default for Toon<Map> {
    /// MToon's own defaults.
    fn default() -> Self {
        Self {
            shade_color: [0.0; 3],
            shade_map: None,
            shift: 0.0,
            shift_map: None,
            shift_scale: 1.0,
            toony: 0.9,
            matcap_color: [1.0; 3],
            matcap_map: None,
            rim_color: [0.0; 3],
            rim_power: 5.0,
            rim_lift: 0.0,
            rim_map: None,
            rim_lighting: 1.0,
            outline_width: 0.0,
            outline_screen_width: 0.0,
            outline_map: None,
            outline_color: [0.0; 3],
            outline_lighting: 1.0,
            scroll: Vec2::ZERO,
            spin: 0.0,
            motion_map: None,
        }
    }
}

impl<Map> Toon<Map> {
    /// The shade, shift, matcap, rim, outline and motion maps.
    pub fn maps(&self) -> [Option<&Map>; 6] {
        [&self.shade_map, &self.shift_map, &self.matcap_map, &self.rim_map, &self.outline_map, &self.motion_map]
            .map(Option::as_ref)
    }

    /// All numbers, in the order in which the shaders read them.
    pub fn factors(&self) -> [[f32; 4]; 6] {
        let with = |[red, green, blue]: [f32; 3], number| [red, green, blue, number];
        [
            with(self.shade_color, self.shift),
            with(self.matcap_color, self.shift_scale),
            with(self.rim_color, self.rim_power),
            with(self.outline_color, self.outline_lighting),
            [self.toony, self.rim_lift, self.rim_lighting, self.outline_width],
            [self.scroll.x, self.scroll.y, self.spin, self.outline_screen_width],
        ]
    }

    pub(crate) fn with_maps<Other>(&self, mut convert: impl FnMut(&Map) -> Other) -> Toon<Other> {
        let [shade_map, shift_map, matcap_map, rim_map, outline_map, motion_map] =
            self.maps().map(|map| map.map(&mut convert));
        Toon {
            shade_color: self.shade_color,
            shade_map,
            shift: self.shift,
            shift_map,
            shift_scale: self.shift_scale,
            toony: self.toony,
            matcap_color: self.matcap_color,
            matcap_map,
            rim_color: self.rim_color,
            rim_power: self.rim_power,
            rim_lift: self.rim_lift,
            rim_map,
            rim_lighting: self.rim_lighting,
            outline_width: self.outline_width,
            outline_screen_width: self.outline_screen_width,
            outline_map,
            outline_color: self.outline_color,
            outline_lighting: self.outline_lighting,
            scroll: self.scroll,
            spin: self.spin,
            motion_map,
        }
    }
}
