//! Figures as JSON or as text, and pictures as files.

use std::io::{self, Write};
use std::path::Path;

use image::RgbImage;
use serde_json::Value;
use throng_core::{Color, Picture};

use crate::error::Fallible;

/// What the avatars stand in front of, in sRGB.
const BACKDROP: [u8; 3] = [176, 196, 214];

pub(crate) fn print(figures: &Value, as_json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if as_json { writeln!(out, "{figures}") } else { write_text(&mut out, "", figures) }
}

fn write_text(out: &mut impl Write, name: &str, value: &Value) -> io::Result<()> {
    match value {
        Value::Object(members) => members
            .iter()
            .try_for_each(|(key, value)| write_text(out, format!("{name}.{key}").trim_start_matches('.'), value)),
        Value::Number(number) if number.is_f64() => {
            writeln!(out, "{name:<36} {:.4}", number.as_f64().unwrap_or_default())
        }
        Value::String(text) => writeln!(out, "{name:<36} {text}"),
        _ => writeln!(out, "{name:<36} {value}"),
    }
}

/// The picture over the backdrop, in linear light.
pub(crate) fn flattened(picture: &Picture) -> Vec<[f32; 3]> {
    let linear: [f32; 256] = std::array::from_fn(|code| Color::from_rgb8(code as u8, 0, 0).to_linear()[0]);
    let over_backdrop = |pixel: &[u8; 4]| {
        let alpha = f32::from(pixel[3]) / 255.0;
        [0, 1, 2].map(|at| linear[usize::from(pixel[at])] * alpha + linear[usize::from(BACKDROP[at])] * (1.0 - alpha))
    };
    picture.pixels().iter().map(over_backdrop).collect()
}

pub(crate) fn encoded(light: &[[f32; 3]], [width, height]: [u32; 2]) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| Color::from_linear(light[(y * width + x) as usize]).to_rgb8().into())
}

/// Does nothing without a folder.
pub(crate) fn save(folder: Option<&Path>, name: &str, image: &RgbImage) -> Fallible<()> {
    let Some(folder) = folder else { return Ok(()) };
    let path = folder.join(name);
    let saved = std::fs::create_dir_all(folder).map_err(Into::into).and_then(|()| image.save(&path));
    saved.map_err(|error| format!("{}: {error}", path.display()).into())
}
