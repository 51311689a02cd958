//! The lawn and the sky behind the avatars, and the shadows that they cast.

use anyhow::Result;
use image::GrayImage;
use rayon::prelude::*;
use throng_core::View;
use throng_core::backend::Picture;
use throng_core::glam::{DMat4, DVec2, DVec3, DVec4, Vec2, Vec3, Vec3Swizzles};

use super::sky;
use crate::picture;

// In sRGB, where gradients look even.
const HAZE: Vec3 = Vec3::new(208.0, 231.0, 196.0);
const LAWN: Vec3 = Vec3::new(184.0, 218.0, 156.0);
const SHADOW_TINT: Vec3 = Vec3::new(0.70, 0.79, 0.88);
const TILE_CONTRAST: f32 = 0.018;
const TILE_METRES: f64 = 1.2;

pub(super) struct Background {
    camera: View,
    sun: View,
    /// From clip space to the world, relative to the eye.
    from_clip: DMat4,
}

impl Background {
    pub(super) fn new(camera: View, sun: View) -> Self {
        Self { camera, sun, from_clip: camera.to_clip().as_dmat4().inverse() }
    }

    /// Puts the avatars in front. What the sun sees of them is their shadow.
    pub(super) fn behind(&self, avatars: &Picture, from_the_sun: &Picture) -> Result<Picture> {
        let shadows = Shadows::new(self.sun, from_the_sun);
        let size = avatars.size();
        let step = 2.0 / DVec2::new(size[0].into(), size[1].into());
        let mut pixels = avatars.pixels().to_vec();
        pixels.par_chunks_mut(size[0] as usize).enumerate().for_each(|(y, row)| {
            for (x, pixel) in row.iter_mut().enumerate().filter(|(_, pixel)| pixel[3] != u8::MAX) {
                let color = self.color((DVec2::new(x as f64, y as f64) + 0.5) * step - 1.0, step.y, &shadows);
                // A fraction of a level of ordered noise hides the bands of so gentle a gradient.
                let dither = [0.125, 0.625, 0.875, 0.375][y % 2 * 2 + x % 2];
                let [red, green, blue] = (color + dither).to_array().map(|value| value as u8);
                *pixel = picture::over(*pixel, [red, green, blue, u8::MAX]);
            }
        });
        Ok(Picture::new(size, pixels)?)
    }

    fn ray(&self, clip: DVec2) -> DVec3 {
        (self.from_clip * DVec4::new(clip.x, clip.y, 1.0, 1.0)).truncate().normalize()
    }

    /// `pixel_height` is in clip space.
    fn color(&self, clip: DVec2, pixel_height: f64, shadows: &Shadows) -> Vec3 {
        let (ray, eye) = (self.ray(clip), self.camera.eye());
        let zoom = 2.0 * f64::from(self.camera.pixels_per_unit()) / f64::from(self.camera.size()[1]);
        if ray.y >= 0.0 || eye.y <= 0.0 {
            return sky::color((ray.xy() / -ray.z * zoom).as_vec2().max(Vec2::new(f32::MIN, 0.0)), pixel_height as f32);
        }
        let distance = eye.y / -ray.y;
        let point = eye + ray * distance;
        let pixel_radians = pixel_height / zoom;
        let ground = LAWN * (1.0 + TILE_CONTRAST * tiles(point.xz(), distance * pixel_radians / -ray.y));
        let hazy = HAZE.lerp(ground, ease(-ray.y as f32 / 0.2));
        hazy * Vec3::ONE.lerp(SHADOW_TINT, shadows.at(point))
    }
}

/// Rises from 0 at once, and settles at 1.
fn ease(share: f32) -> f32 {
    1.0 - (1.0 - share.clamp(0.0, 1.0)).powi(2)
}

/// A diagonal chequer from -1 to 1, blurred over the metres that a pixel covers.
fn tiles(point: DVec2, pixel_metres: f64) -> f32 {
    let blur = pixel_metres / TILE_METRES;
    let diagonal = DVec2::new(point.x + point.y, point.x - point.y) * std::f64::consts::FRAC_1_SQRT_2 / TILE_METRES;
    let square_wave = |along: f64| ((((along + 0.5).rem_euclid(2.0) - 1.0).abs() - 0.5) / blur).clamp(-1.0, 1.0);
    (square_wave(diagonal.x) * square_wave(diagonal.y)) as f32
}

struct Shadows {
    sun: View,
    coverage: GrayImage,
}

impl Shadows {
    fn new(sun: View, picture: &Picture) -> Self {
        let [width, height] = picture.size();
        let alpha = |x, y| image::Luma([picture.pixels()[(y * width + x) as usize][3]]);
        Self { sun, coverage: image::imageops::blur(&GrayImage::from_fn(width, height, alpha), 1.0) }
    }

    /// From 0 in the sun to 1 in full shadow.
    fn at(&self, point: DVec3) -> f32 {
        let texel = (self.sun.to_clip().transform_point3((point - self.sun.eye()).as_vec3()).xy() + 1.0) / 2.0;
        image::imageops::sample_bilinear(&self.coverage, texel.x, texel.y)
            .map_or(0.0, |coverage| f32::from(coverage[0]) / 255.0)
    }
}
