//! Tinting and blending pixels.

use std::sync::LazyLock;

use throng_core::Color;
use throng_core::glam::Vec3;

/// Red, green and blue in sRGB, and straight alpha.
pub(crate) type Pixel = [u8; 4];

static LIGHT: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| Color::from_rgb8(code as u8, 0, 0).to_linear()[0]));

fn to_light(pixel: Pixel) -> Vec3 {
    Vec3::from([0, 1, 2].map(|channel| LIGHT[usize::from(pixel[channel])]))
}

fn from_light(light: Vec3, alpha: u8) -> Pixel {
    let [red, green, blue] = Color::from_linear(light.to_array()).to_rgb8();
    [red, green, blue, alpha]
}

/// A pixel times a colour in linear light.
pub(crate) fn tinted(pixel: Pixel, tint: Vec3) -> Pixel {
    from_light(to_light(pixel) * tint, pixel[3])
}

/// `front` over an opaque `back`, mixed as light.
pub(crate) fn over(front: Pixel, back: Pixel) -> Pixel {
    match front[3] {
        0 => back,
        u8::MAX => front,
        alpha => from_light(to_light(back).lerp(to_light(front), f32::from(alpha) / 255.0), u8::MAX),
    }
}

#[test]
fn pixels_mix_as_light() {
    assert_eq!(over([255, 255, 255, 128], [0, 0, 0, 255]), [188, 188, 188, 255]);
}
