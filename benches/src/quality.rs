//! How much the crowd scene's savings show, by FLIP.

use std::sync::Arc;

use image::RgbImage;
use nv_flip::{DEFAULT_PIXELS_PER_DEGREE, FlipImageRgb8, FlipPool};
use serde::Serialize;
use throng_core::glam::{DMat4, Mat4, Vec3};
use throng_core::{Crowd, Readback, Style, View};

use crate::error::Fallible;
use crate::measure::Bench;
use crate::options::Options;
use crate::pictures;
use crate::square::{self, SIZE, Square, TIME_STEP};
use crate::wardrobe::Wardrobe;

/// The reference has this many pixels along each side of one, and four samples in each.
const SUPERSAMPLING: u32 = 4;

/// No GVB holds a huge crowd at full detail, so it is drawn in upright strips, each with only the avatars in it.
const AVATARS_PER_STRIP: usize = 12_500;

/// Nothing of an avatar or its prop is further than this from its feet.
const REACH: f32 = 10.0;

#[derive(Serialize)]
pub(crate) struct QualityFigures {
    device: String,
    avatars: usize,
    /// The mean error of the crowd scene's own frame.
    flip_benchmark: f32,
    /// The mean error of the same frame with no levels of detail, all joints and fresh poses.
    flip_full_detail: f32,
    flip_ratio: f32,
}

pub(crate) fn run(options: &Options) -> Fallible<QualityFigures> {
    let wardrobe = Wardrobe::open(options.content.as_deref())?;
    let square = Square::new(options.avatars());
    let mut bench = Bench::new(options, Crowd::new(Arc::clone(&wardrobe.source), options.settings()))?;
    square.fill(&mut bench.crowd, &wardrobe)?;
    for _ in 0..options.warm_up_frames() {
        bench.step(|_| Ok(()))?;
    }
    let Bench { mut backend, frame, .. } = bench;
    let own = pictures::flattened(&backend.read_picture(0)?);

    let mut references = [1, SUPERSAMPLING].map(|scale| (scale, vec![[0.0; 3]; own.len()]));
    let strips = square.count.div_ceil(AVATARS_PER_STRIP).next_power_of_two().min(128) as u32;
    for index in 0..strips {
        let strip = Strip { index, strips, frame };
        let mut crowd = strip.crowd(options, &wardrobe, square)?;
        for (scale, light) in &mut references {
            strip.draw(&mut crowd, &mut *backend, *scale, light)?;
        }
    }

    let [own, full, reference] = [&own, &references[0].1, &references[1].1].map(|light| pictures::encoded(light, SIZE));
    pictures::save(options, &[&own, &full, &reference])?;
    let (flip_benchmark, flip_full_detail) = rayon::join(|| flip(&reference, &own), || flip(&reference, &full));
    let (device, flip_ratio) = (backend.info().device, flip_benchmark / flip_full_detail);
    Ok(QualityFigures { device, avatars: square.count, flip_benchmark, flip_full_detail, flip_ratio })
}

#[derive(Clone, Copy)]
struct Strip {
    index: u32,
    strips: u32,
    frame: u32,
}

impl Strip {
    fn view(self, scale: u32) -> Fallible<View> {
        let (eye, target) = square::camera(self.frame);
        let whole = View::perspective(eye, target, square::VERTICAL_ANGLE, SIZE)?;
        let shift = self.strips as f32 - 1.0 - 2.0 * self.index as f32;
        let crop = Mat4::from_translation(Vec3::X * shift) * Mat4::from_scale(Vec3::new(self.strips as f32, 1.0, 1.0));
        let size = [SIZE[0] / self.strips, SIZE[1]].map(|side| side * scale);
        Ok(View::from_matrices(DMat4::from_translation(-eye), crop * whole.to_clip(), size)?)
    }

    fn crowd(self, options: &Options, wardrobe: &Wardrobe, square: Square) -> Fallible<Crowd> {
        let mut settings = options.settings();
        (settings.mesh_detail, settings.joint_detail, settings.pose_rate) = (false, false, false);
        // Each strip would pick other avatars to swing.
        (settings.spring_avatars, settings.gvb_max_vertices) = (0, 250_000_000);
        let mut crowd = Crowd::new(Arc::clone(&wardrobe.source), settings);
        let view = self.view(1)?;
        let [x, w] = [0, 3].map(|row| view.to_clip().row(row).truncate());
        let sides = [w + x, w - x].map(Vec3::normalize);
        for place in 0..square.count {
            let position = square.position(place);
            if sides.iter().all(|side| side.dot((position - view.eye()).as_vec3()) > -REACH) {
                wardrobe.spawn(&mut crowd, place, position, self.frame as f32 * TIME_STEP)?;
            }
        }
        crowd.set_views(&[view]);
        crowd.settle();
        match crowd.stats().loading {
            0 => Ok(crowd),
            missing => Err(format!("{missing} avatars do not fit the GVB at full detail").into()),
        }
    }

    /// Adds the strip to a picture of the whole view, averaging `scale`² pixels into each.
    fn draw(self, crowd: &mut Crowd, backend: &mut dyn Readback, scale: u32, light: &mut [[f32; 3]]) -> Fallible<()> {
        let (view, mut style) = (self.view(scale)?, Style::default());
        style.outline_max_pixels *= scale as f32;
        crowd.set_style(style);
        crowd.set_views(&[view]);
        backend.execute(crowd.update(0.0))?;
        let (width, left) = (view.size()[0], self.index * SIZE[0] / self.strips);
        for (index, pixel) in (0..).zip(pictures::flattened(&backend.read_picture(0)?)) {
            let target = &mut light[(index / width / scale * SIZE[0] + left + index % width / scale) as usize];
            *target = (Vec3::from(*target) + Vec3::from(pixel) / (scale * scale) as f32).into();
        }
        Ok(())
    }
}

fn flip(reference: &RgbImage, test: &RgbImage) -> f32 {
    let [reference, test] =
        [reference, test].map(|image| FlipImageRgb8::with_data(image.width(), image.height(), image));
    FlipPool::from_image(&nv_flip::flip(reference, test, DEFAULT_PIXELS_PER_DEGREE)).mean()
}
