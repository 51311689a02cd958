//! What the shaders need to know of the pass that a view is drawn in.

use throng_core::View;

/// The default bias of a shadow map: enough that an avatar does not stripe itself with its own shadow.
const LEAST_BIAS: f32 = 0.06;
const BIAS_TEXELS: f32 = 2.0;

/// What the shaders need to know of the pass that a view is drawn in.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Whether the host draws it with its own shaders.
    pub is_draw_list: bool,
    /// The samples of each pixel.
    pub samples: u32,
    /// How the colour attachment holds light, if there is one.
    pub color: Option<ColorKind>,
    /// The host's shadow map.
    pub shadow: Option<Shadow>,
}

/// How a colour attachment holds light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorKind {
    /// From 0 to 1, and the device encodes it.
    Srgb,
    /// From 0 to 1. The device stores what it is given, so the shaders encode it as sRGB.
    Unorm,
    /// As it is, above 1 too.
    Float,
}

/// The camera of a shadow map.
#[derive(Clone, Copy, Debug)]
pub struct Shadow {
    /// What the map is drawn from.
    pub light: View,
    /// How many metres nearer the light a thing must be to shadow a surface.
    pub bias: f32,
}

impl Shadow {
    /// With the default bias.
    pub fn new(light: View) -> Self {
        Self { light, bias: (BIAS_TEXELS / light.pixels_per_unit()).max(LEAST_BIAS) }
    }
}
