//! A stadium that starts from a pack: 40,000 fans in team colours do a wave, which is then rewound and played again to
//! the same bits. Writes `stadium.throng` and the animated picture `stadium.png`. Run it with `--release`.

mod arena;
mod fans;
mod kit;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::time::Instant;

use throng_core::glam::dvec3;
use throng_core::{Backend, Crowd, Readback, View};
use throng_cpu::CpuBackend;

use crate::fans::Fans;

const SEATS: usize = 40_000;
const SIZE: [u32; 2] = [1280, 720];
const FRAMES_A_SECOND: u16 = 12;
const WAVE_FRAMES: u16 = 4 * FRAMES_A_SECOND;
const REWIND_FRAMES: u16 = FRAMES_A_SECOND;
const STEP: f32 = 1.0 / FRAMES_A_SECOND as f32;
const SKY: [u8; 3] = [150, 196, 238];

fn main() -> Result<(), Box<dyn Error>> {
    // A game does this once, before it ships, and needs none of its importers afterwards.
    let pack = Path::new("stadium.throng");
    kit::bake(pack)?;

    let start = Instant::now();
    let Fans { mut crowd, avatars } =
        Fans::arrive(pack, SEATS, camera()?, |share| eprint!("\rLoading: {:3.0} %", 100.0 * share))?;
    eprintln!("\r{} fans took their seats in {:.1?}.", avatars.len(), start.elapsed());

    let mut encoder = png::Encoder::new(File::create("stadium.png")?, SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_animated((WAVE_FRAMES + REWIND_FRAMES).into(), 0)?;
    encoder.set_frame_delay(1, FRAMES_A_SECOND)?;
    let (mut film, mut backend) = (encoder.write_header()?, CpuBackend::new());
    crowd.resend();

    let before = crowd.save();
    for _ in 0..WAVE_FRAMES {
        film.write_image_data(draw(&mut crowd, STEP, &mut backend)?.as_flattened())?;
    }
    let (end, poses) = (crowd.time(), fans::heads(&crowd, &avatars)?);

    // Clips follow the clock, so scrubbing is no more than setting it.
    for frames_left in (0..REWIND_FRAMES).rev() {
        crowd.set_time(before.time() + (end - before.time()) * f64::from(frames_left) / f64::from(REWIND_FRAMES));
        film.write_image_data(draw(&mut crowd, 0.0, &mut backend)?.as_flattened())?;
    }
    film.finish()?;

    // Saved state takes back everything else too.
    crowd.restore(&before)?;
    (0..WAVE_FRAMES).for_each(|_| _ = crowd.update(STEP));
    if fans::heads(&crowd, &avatars)? != poses {
        return Err("the replay differs".into());
    }
    println!("The replay has the same bits.");
    Ok(())
}

/// From a gantry over the front of a stand, along it and across the pitch.
fn camera() -> Result<View, throng_core::ViewError> {
    View::perspective(dvec3(-16.0, 6.5, 41.0), dvec3(30.0, 7.0, 41.0), 0.8, SIZE)
}

fn draw(crowd: &mut Crowd, dt: f32, backend: &mut CpuBackend) -> Result<Vec<[u8; 3]>, Box<dyn Error>> {
    backend.execute(crowd.update(dt))?;
    let over_sky = |pixel: &[u8; 4]| {
        let mix = |at: usize| u32::from(pixel[at]) * u32::from(pixel[3]) + u32::from(SKY[at]) * u32::from(!pixel[3]);
        [0, 1, 2].map(|at| (mix(at) / 255) as u8)
    };
    Ok(backend.read_picture(0)?.pixels().iter().map(over_sky).collect())
}
