//! Five dressed, dancing avatars with no GPU and no files. Writes `cpu_only.png`.

use throng_content::{BuiltinSource, Importer, RandomOutfits};
use throng_core::glam::DVec3;
use throng_core::{Backend, Crowd, Playback, Readback, Settings, Transform, Urn, View};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = BuiltinSource::new(&Importer::default());
    let outfits = RandomOutfits::new(&source.catalog());
    let mut crowd = Crowd::new(std::sync::Arc::new(source), Settings::exact());
    for index in 0..5 {
        let avatar = crowd.spawn(outfits.avatar(1, index), Transform::at(DVec3::X * 1.2 * (index as f64 - 2.0)))?;
        crowd.set_playback(avatar, Some(Playback::emote(Urn::emote("dance")?).at(0.7 * index as f32)))?;
    }
    crowd.set_views(&[View::perspective(DVec3::new(0.0, 1.5, 7.0), DVec3::Y, 0.4, [1000, 400])?]);
    crowd.settle();

    let mut backend = throng_cpu::CpuBackend::new();
    backend.execute(crowd.update(0.0))?;
    let picture = backend.read_picture(0)?;
    Ok(image::save_buffer("cpu_only.png", picture.pixels().as_flattened(), 1000, 400, image::ColorType::Rgba8)?)
}

#[cfg(test)]
#[path = "checks/cpu_only.rs"]
mod checks;
