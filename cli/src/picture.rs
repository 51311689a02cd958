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
    let encode = |light: f32| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    let [red, green, blue] = light.to_array().map(|light| (encode(light) * 255.0).round() as u8);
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

/// A picture of half the width and height. Colours are weighted by alpha, so edges get no dark fringe.
pub(crate) fn halve(picture: &Picture) -> Result<Picture> {
    let [width, height] = picture.size();
    let pairs_of_rows = picture.pixels().par_chunks_exact(2 * width as usize);
    let pixels = pairs_of_rows.flat_map_iter(|rows| {
        let (upper, lower) = rows.split_at(width as usize);
        upper.as_chunks().0.iter().zip(lower.as_chunks().0).map(|(&[a, b], &[c, d])| average([a, b, c, d]))
    });
    Ok(Picture::new([width / 2, height / 2], pixels.collect())?)
}

fn average(pixels: [Pixel; 4]) -> Pixel {
    let coverage: f32 = pixels.iter().map(|pixel| f32::from(pixel[3])).sum();
    if coverage == 0.0 || pixels == [pixels[0]; 4] {
        return pixels[0];
    }
    let light: Vec3 = pixels.iter().map(|&pixel| to_light(pixel) * f32::from(pixel[3])).sum();
    from_light(light / coverage, (coverage / 4.0).round() as u8)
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
    assert_eq!(average([[255, 128, 0, 255], [0; 4], [0; 4], [0; 4]]), [255, 128, 0, 64]);
    assert_eq!(over([255, 255, 255, 128], [0, 0, 0, 255]), [188, 188, 188, 255]);
}
