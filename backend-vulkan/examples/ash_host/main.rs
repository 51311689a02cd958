//! A renderer with its own device, scenery, shadow map and fog, and a crowd inside it. Writes `ash_host.png`.
//!
//! It uses `throng-core` and `throng-vulkan` alone. `renderer.rs` is where the two meet.

#[path = "../common/mod.rs"]
mod common;
mod renderer;
mod scenery;
#[cfg(test)]
mod tests;

use std::path::Path;

use throng_core::glam::{DVec3, Quat, dvec3, vec3};
use throng_core::{Fog, Style, Transform, View};

use self::common::device::Gpu;
use self::common::pass::PassFormat;
use self::common::{Result, figures};
use self::renderer::{Options, Renderer};
use self::scenery::Block;

const SIZE: [u32; 2] = [960, 540];

fn main() -> Result {
    run(Path::new("ash_host.png"))
}

fn run(output: &Path) -> Result {
    let mut crowd = figures::crowd()?;
    for index in 0..108 {
        let (row, column, sway) = ((index / 9) as f64, (index % 9) as f64, (index as f32 * 2.4).sin());
        let place = Transform::at(dvec3(1.5 * column - 6.0 + 0.3 * f64::from(sway), 0.0, 2.0 - 2.0 * row));
        let avatar = crowd.spawn(figures::outfit(index), place.with_rotation(Quat::from_rotation_y(0.4 * sway)))?;
        crowd.set_playback(avatar, figures::cheer(1.0 + sway))?;
    }

    let mut style = Style::default();
    style.fog = Fog::linear(vec3(0.5, 0.7, 0.95), 14.0, 55.0);
    crowd.set_style(style);
    let (middle, to_sun) = (dvec3(0.0, 0.0, -7.0), style.light_direction.normalize().as_dvec3());
    let sun = View::orthographic(middle + 30.0 * to_sun, middle, 30.0, 60.0, [2048, 2048])?.depth_only();
    let camera = View::perspective(dvec3(3.0, 3.8, 11.0), DVec3::Y * 1.4, 0.62, SIZE)?;
    crowd.set_views(&[sun, camera]);
    // A game would let avatars appear as they load.
    crowd.settle();

    let gpu = Gpu::new()?;
    let mut renderer = Renderer::new(&gpu, &Options::new(PassFormat::new(SIZE), sun.size()), colonnade())?;
    for _ in 0..3 {
        renderer.draw(crowd.update(1.0 / 60.0))?;
    }
    common::save(&renderer.into_pictures()?[0], output)?;
    println!("{}", output.display());
    gpu.close()
}

/// The ground, and three gates over the crowd.
fn colonnade() -> Vec<Block> {
    let stone = vec3(0.85, 0.8, 0.72);
    let mut blocks = vec![Block::ground(vec3(0.45, 0.68, 0.3))];
    for z in [0.7, -7.3, -15.3] {
        let pillar = |x| Block { low: vec3(x, 0.0, z), size: vec3(0.6, 3.4, 0.6), color: stone };
        let beam = Block { low: vec3(-4.4, 3.4, z - 0.3), size: vec3(8.8, 0.5, 1.2), color: stone };
        blocks.extend([pillar(-4.0), pillar(3.4), beam]);
    }
    blocks
}
