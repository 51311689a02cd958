//! Shrinking, blending and saving the pictures that backends draw.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use rayon::prelude::*;
use throng_core::Color;
use throng_core::backend::Picture;
use throng_core::glam::Vec3;

use crate::output;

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

/// Shrinks a picture that is 1.5 or 2 times the `size`. At those ratios a pixel covers parts of just two each way.
pub(crate) fn shrink(picture: &Picture, size: [u32; 2]) -> Result<Picture> {
    let source_width = picture.size()[0] as usize;
    let ratio = picture.size()[0] as f32 / size[0] as f32;
    // The first source pixel under a pixel, and its share.
    let cover = |place: u32| ((place as f32 * ratio) as usize, (1.0 - (place as f32 * ratio).fract()) / ratio);
    let pixels = (0..size[1]).into_par_iter().map(cover).flat_map_iter(|(y, upper)| {
        (0..size[0]).map(cover).map(move |(x, left)| {
            let pixels =
                [0, 1, source_width, source_width + 1].map(|step| picture.pixels()[y * source_width + x + step]);
            let (lower, right) = (1.0 - upper, 1.0 - left);
            average(pixels, [upper * left, upper * right, lower * left, lower * right])
        })
    });
    Ok(Picture::new(size, pixels.collect())?)
}

/// Colours are weighted by alpha too, so edges get no dark fringe.
fn average(pixels: [Pixel; 4], shares: [f32; 4]) -> Pixel {
    if pixels == [pixels[0]; 4] {
        return pixels[0];
    }
    let weights: [f32; 4] = std::array::from_fn(|index| shares[index] * f32::from(pixels[index][3]));
    let light: Vec3 = pixels.into_iter().zip(weights).map(|(pixel, weight)| to_light(pixel) * weight).sum();
    let alpha: f32 = weights.iter().sum();
    from_light(light / alpha.max(f32::MIN_POSITIVE), alpha.round() as u8)
}

pub(crate) fn write_png(picture: &Picture, path: &Path) -> Result<()> {
    output::write(path, |writer| encode_png(picture, writer))
}

pub(crate) fn encode_png(picture: &Picture, writer: impl std::io::Write) -> Result<()> {
    let [width, height] = picture.size();
    let encoder = PngEncoder::new_with_quality(writer, CompressionType::Level(3), FilterType::Adaptive);
    Ok(encoder.write_image(picture.pixels().as_flattened(), width, height, image::ExtendedColorType::Rgba8)?)
}

#[test]
fn edges_keep_their_colour_and_mix_as_light() {
    assert_eq!(average([[255, 128, 0, 255], [0; 4], [0; 4], [0; 4]], [0.25; 4]), [255, 128, 0, 64]);
    assert_eq!(over([255, 255, 255, 128], [0, 0, 0, 255]), [188, 188, 188, 255]);
}

#[test]
fn shrinking_shares_a_pixel_among_those_that_cover_it() {
    let mut pixels = vec![[0; 4]; 9];
    (pixels[0], pixels[5]) = ([9, 9, 9, 90], [9, 9, 9, 180]);
    let shrunk = shrink(&Picture::new([3, 3], pixels).unwrap(), [2, 2]).unwrap();
    assert_eq!(shrunk.pixels(), [[9, 9, 9, 40], [9, 9, 9, 40], [0; 4], [9, 9, 9, 40]]);
}
