//! A view's outputs as pictures, so that they are compared and saved as its colour is.

use glam::{Vec2, Vec3};
use throng_core::{BackendError, Color, OutputPixel, Picture};

/// Motion shows up to eight pixels each way, and a tolerance of 3 is a fifth of a pixel.
const CODES_PER_PIXEL: f32 = 16.0;

/// Takes a pixel that shows an avatar, and the picture's size.
type Code = fn(&OutputPixel, Vec2) -> [u8; 3];

pub(crate) const OUTPUTS: [(&str, Code); 4] = [
    ("normal", |pixel, _| bytes(127.5 * (pixel.normal + 1.0))),
    ("albedo", |pixel, _| Color::from_linear(pixel.albedo.min(Vec3::ONE).into()).to_rgb8()),
    ("id", |pixel, _| [97_u8, 59, 151].map(|step| step.wrapping_mul(pixel.avatar.map_or(0, |slot| slot.0 as u8)))),
    ("motion", |pixel, size| bytes((pixel.motion * size * CODES_PER_PIXEL + 128.0).extend(0.0))),
];

pub(crate) fn picture(size: [u32; 2], pixels: &[OutputPixel], code: Code) -> Result<Picture, BackendError> {
    let coded = |pixel: &OutputPixel| {
        let [red, green, blue] = code(pixel, size.map(|side| side as f32).into());
        if pixel.avatar.is_some() { [red, green, blue, u8::MAX] } else { [0; 4] }
    };
    Picture::new(size, pixels.iter().map(coded).collect())
}

fn bytes(codes: Vec3) -> [u8; 3] {
    codes.to_array().map(|code| (code + 0.5) as u8)
}
