//! What the shaders need to know of the pass that a view is drawn in.

use glam::{DMat4, Mat4};
use throng_core::View;

/// The default bias of a shadow map: enough that an avatar does not stripe itself with its own shadow.
const LEAST_BIAS: f32 = 0.06;
const BIAS_TEXELS: f32 = 2.0;

/// What the shaders need to know of the pass that a view is drawn in.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Whether the host draws it with its own shaders.
    pub is_draw_list: bool,
    /// Whether a function of the host's adds the shadows and the other lights.
    pub is_lit_by_host: bool,
    /// The samples of each pixel.
    pub samples: u32,
    /// How the colour attachment holds light, if there is one.
    pub color: Option<ColorKind>,
    /// Whether it has any attachment besides its colour and depth.
    pub has_outputs: bool,
    /// Whether the attachment for normals holds no negative numbers.
    pub has_unsigned_normals: bool,
    /// The pixel of the attachments at which the view's top left corner is.
    pub origin: [u32; 2],
    /// The host's shadow maps, the nearest first.
    pub cascades: [Option<Shadow>; View::MAX_CASCADES],
}

/// What a colour attachment receives. Only `Color` is blended; blended parts leave the others as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Output {
    /// The shaded picture.
    Color,
    /// The unit normal in the world. A format that holds no negative numbers gets half of it, plus a half.
    Normal,
    /// The colour before lighting, in linear light.
    Albedo,
    /// One more than the avatar's slot, for an unsigned integer format.
    AvatarId,
    /// Where the surface is in the picture less where it was a frame ago, in the view's widths and heights. The view
    /// must [ask for it](View::with_motion).
    Motion,
    /// Nothing: it is the host's own.
    Untouched,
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
    /// The texel at which the light's view begins in an atlas. With none, it fills the image.
    pub origin: Option<[u32; 2]>,
    /// Its layer, where all maps are in one array.
    pub layer: u32,
}

impl Shadow {
    /// With the default bias.
    pub fn new(light: View) -> Self {
        Self { light, bias: (BIAS_TEXELS / light.pixels_per_unit()).max(LEAST_BIAS), origin: None, layer: 0 }
    }

    /// From the world, less the eye of `view`, to the light's clip space.
    pub fn to_clip(&self, view: &View) -> Mat4 {
        (self.light.to_clip().as_dmat4() * DMat4::from_translation(view.eye() - self.light.eye())).as_mat4()
    }
}
