//! The pictures of `--pictures`.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;

use file_id::get_file_id;
use image::{ImageFormat, RgbImage};
use throng_core::{Color, Picture};
use walkdir::WalkDir;

use crate::error::Fallible;
use crate::options::{Options, Scene};

/// What the avatars stand in front of, in sRGB.
const BACKDROP: [u8; 3] = [176, 196, 214];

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

fn names(scene: Scene) -> &'static [&'static str] {
    match scene {
        Scene::Cpu | Scene::Skin | Scene::Stadium | Scene::Start => &[],
        Scene::Crowd => &["crowd.png"],
        Scene::Festival => &["festival.png"],
        Scene::Churn => &["churn.png"],
        Scene::Strangers => &["strangers.png"],
        Scene::Quality => &["benchmark.png", "full-detail.png", "supersampled.png"],
    }
}

/// Fails before the scene runs if a picture cannot be written, or would replace another or a file of the content.
pub(crate) fn check(options: &Options) -> Fallible<()> {
    let Some(folder) = &options.pictures else { return Ok(()) };
    let (mut destinations, mut replaced) = (HashSet::new(), HashMap::new());
    for path in names(options.scene).iter().map(|name| folder.join(name)) {
        throng_files::check(&path)?;
        let is_linked = get_file_id(&path).is_ok_and(|id| replaced.insert(id, path.clone()).is_some());
        if is_linked || !destinations.insert(throng_files::destination(&path)?) {
            return Err(format!("cannot write {}: it is the same file as another output", path.display()).into());
        }
    }
    let Some(content) = options.content.as_ref().filter(|_| !replaced.is_empty()) else { return Ok(()) };
    for input in WalkDir::new(content).follow_links(true).into_iter().flatten() {
        if let Some(output) = get_file_id(input.path()).ok().and_then(|id| replaced.get(&id)) {
            let (output, input) = (output.display(), input.path().display());
            return Err(format!("cannot write {output}: it would replace the input {input}").into());
        }
    }
    Ok(())
}

/// Takes the scene's pictures in the order of their [`names`]. Does nothing without `--pictures`.
pub(crate) fn save(options: &Options, images: &[&RgbImage]) -> Fallible<()> {
    let Some(folder) = &options.pictures else { return Ok(()) };
    for (name, image) in names(options.scene).iter().zip(images) {
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png)?;
        throng_files::write(&folder.join(name), |file| file.write_all(png.get_ref()))?;
    }
    Ok(())
}
