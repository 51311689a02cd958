//! A concert with no GPU and no files: a shared clock, layers, root motion, inverse kinematics, attachments and
//! picking, under stage lights and shadow cascades. Writes the animated picture `concert.png`. Run it with `--release`.

mod clips;
mod lighting;
mod show;
#[cfg(test)]
mod tests;
mod venue;

use std::error::Error;
use std::fs::File;

use throng_core::glam::DVec3;
use throng_core::{AttachPoint, Backend, Readback, View};
use throng_cpu::CpuBackend;

use show::Show;

const SIZE: [u32; 2] = [1280, 720];
const FRAMES_A_SECOND: u16 = 20;
const FRAMES: u32 = 8 * FRAMES_A_SECOND as u32;
const NIGHT: [u8; 3] = [34, 28, 58];

fn main() -> Result<(), Box<dyn Error>> {
    let mut encoder = png::Encoder::new(File::create("concert.png")?, SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_animated(FRAMES, 0)?;
    encoder.set_frame_delay(1, FRAMES_A_SECOND)?;
    let (mut film, mut backend, mut show) = (encoder.write_header()?, CpuBackend::new(), Show::new(camera()?)?);
    for _ in 0..FRAMES {
        show.step(f32::from(FRAMES_A_SECOND).recip())?;
        film.write_image_data(draw(&show, &mut backend)?.as_flattened())?;
    }
    println!("{} footsteps and {} beats were heard.", show.footsteps, show.beats);
    Ok(film.finish()?)
}

fn camera() -> Result<View, throng_core::ViewError> {
    View::perspective(DVec3::new(0.0, 2.6, 9.5), DVec3::new(0.0, 1.5, 0.0), 0.6, SIZE)
}

/// The crowd against the night, with the host's own marker over the fan who was clicked.
fn draw(show: &Show, backend: &mut CpuBackend) -> Result<Vec<[u8; 3]>, Box<dyn Error>> {
    // This loan of the frame allows queries beside it.
    let frame = show.crowd.frame();
    let tag = show.chosen.map(|fan| show.crowd.attach_point(fan, AttachPoint::NameTag)).transpose()?;
    backend.execute(&frame)?;

    let over_night = |&[red, green, blue, alpha]: &[u8; 4]| {
        let mix = |own: u8, night: u8| (u32::from(own) * u32::from(alpha) + u32::from(night) * u32::from(!alpha)) / 255;
        [mix(red, NIGHT[0]), mix(green, NIGHT[1]), mix(blue, NIGHT[2])].map(|channel| channel as u8)
    };
    let mut pixels: Vec<_> = backend.read_picture(0)?.pixels().iter().map(over_night).collect();
    if let Some(tag) = tag {
        let [x, y] = show.pixel_of(tag.translation).map(|pixel| pixel as usize);
        for row in 0..12 {
            pixels[(y - 6 - row) * SIZE[0] as usize + x - row..][..=2 * row].fill([255, 220, 60]);
        }
    }
    Ok(pixels)
}
