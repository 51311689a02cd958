//! Skin, hair and eye colours.

use std::str::FromStr;

/// The sRGB curve. It is a macro because tints use it in `f32`, and the textures' tables need `f64`.
macro_rules! srgb_to_linear {
    ($value:ident, $float:ty) => {
        if $value < 0.04045 { $value / 12.92 } else { libm::Libm::<$float>::pow(($value + 0.055) / 1.055, 2.4) }
    };
}
pub(crate) use srgb_to_linear;

/// An sRGB colour with channels from 0 to 1, as profiles give it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
}

/// Text that is not a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour such as \"#cc9b76\"")]
pub struct ColorError(String);

impl Color {
    /// The colour that leaves a texture as it is.
    pub const WHITE: Self = Self::new(1.0, 1.0, 1.0);

    /// A colour from sRGB channels between 0 and 1.
    pub const fn new(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b }
    }

    /// A colour from sRGB bytes.
    pub const fn from_rgb8(r: u8, g: u8, b: u8) -> Self {
        Self::new(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
    }

    /// The colour in linear light, with the same bits on every platform. Channels are clamped, and NaN becomes 0.
    pub fn to_linear(self) -> [f32; 3] {
        [self.r, self.g, self.b].map(|channel| match channel {
            1.0.. => 1.0,
            0.0.. => srgb_to_linear!(channel, f32),
            _ => 0.0,
        })
    }

    /// The colour of so much linear light. Channels are clamped, and NaN becomes 0.
    pub fn from_linear(light: [f32; 3]) -> Self {
        let [r, g, b] = light.map(|channel| match channel {
            1.0.. => 1.0,
            0.003_130_8.. => 1.055 * libm::powf(channel, 1.0 / 2.4) - 0.055,
            0.0.. => channel * 12.92,
            _ => 0.0,
        });
        Self::new(r, g, b)
    }

    /// The nearest sRGB bytes.
    pub fn to_rgb8(self) -> [u8; 3] {
        [self.r, self.g, self.b].map(|channel| (channel * 255.0 + 0.5) as u8)
    }
}

impl FromStr for Color {
    type Err = ColorError;

    /// Reads `#rgb`, `#rrggbb` or a CSS function such as `rgb(…)`. The `#` is optional, and alpha is ignored.
    fn from_str(text: &str) -> Result<Self, ColorError> {
        let color = csscolorparser::parse(text).map_err(|_| ColorError(text.chars().take(32).collect()))?;
        let [r, g, b, _] = color.to_rgba8();
        Ok(Self::from_rgb8(r, g, b))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_comes_back_from_linear_light() {
        for code in 0..=u8::MAX {
            assert_eq!(Color::from_linear(Color::from_rgb8(code, 0, 255).to_linear()).to_rgb8(), [code, 0, 255]);
        }
        assert_eq!(Color::from_linear([f32::NAN, -1.0, 9.0]).to_rgb8(), [0, 0, 255]);
    }

    #[test]
    fn hex_is_read_in_every_length() {
        for text in ["#ff8800", "FF8800", "#f80", "#f80c", " #ff8800cc ", "rgb(255, 136, 0)"] {
            assert_eq!(text.parse(), Ok(Color::from_rgb8(255, 136, 0)), "{text}");
        }
        for text in ["", "#", "#ff880", "#ff8800cc0", "reddish", "#ééé", "+ff"] {
            assert!(text.parse::<Color>().is_err(), "{text}");
        }
    }

    #[test]
    fn linear_light_is_always_in_range() {
        assert!((Color::new(0.5, 0.0, 0.0).to_linear()[0] - 0.214_041).abs() < 1e-6);
        assert_eq!(Color::new(f32::NAN, -1.0, f32::INFINITY).to_linear(), [0.0, 0.0, 1.0]);
    }
}
