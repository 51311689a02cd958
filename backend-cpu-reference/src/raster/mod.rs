//! Draws a view as a GPU does with four samples a pixel, or with one.
//!
//! The picture is cut into tiles that share nothing, so the number of threads cannot matter. Each tile projects the
//! parts that may touch it, finds the nearest triangle at every sample, shades what remains, and then blends.

mod clip;
mod draws;
mod far;
mod fragment;
mod look;
mod part;
mod project;
mod scene;
mod shading;
mod shadows;
mod texture;
mod tile;
mod triangle;

use rayon::prelude::*;
use throng_core::backend::ViewDraw;
use throng_core::{BackendError, OutputPixel, Picture};
use throng_gpu::ViewLights;

use self::far::FarAvatars;
use self::part::Draw;
use self::project::{Camera, TILE};
pub(crate) use self::scene::Scene;
use self::shading::Shading;
use self::shadows::Cascade;
pub(crate) use self::texture::Textures;
use self::tile::Painter;

pub(crate) fn picture(scene: &Scene<'_>, view: &ViewDraw) -> Result<Picture, BackendError> {
    let cascade = |light: &ViewDraw| {
        let shading = Shading::new(&light.view, scene, Vec::new());
        let nearness =
            draw(scene, light, &shading, f32::NEG_INFINITY, |painter, draws, rows| painter.depths(draws, rows))?;
        Ok(Cascade::new(&light.view, &view.view, nearness))
    };
    let cascades = scene.views[view.view.shadow_views()].iter().map(cascade).collect::<Result<_, BackendError>>()?;
    let shading = Shading::new(&view.view, scene, cascades);
    let pixels = draw(scene, view, &shading, [0; 4], |painter, draws, rows| painter.paint(draws, rows))?;
    Picture::from_premultiplied(view.view.size(), pixels)
}

pub(crate) fn outputs(scene: &Scene<'_>, view: &ViewDraw) -> Result<Vec<OutputPixel>, BackendError> {
    let shading = Shading::new(&view.view, scene, Vec::new());
    draw(scene, view, &shading, OutputPixel::default(), |painter, draws, rows| painter.outputs(draws, rows))
}

/// `fill` gets the draws and the rows of each tile that has any draws. The others stay `empty`.
fn draw<T: Copy + Send>(
    scene: &Scene<'_>,
    view: &ViewDraw,
    shading: &Shading,
    empty: T,
    fill: impl for<'a> Fn(&mut Painter<'a>, &[Draw<'a>], &mut [&mut [T]]) + Sync,
) -> Result<Vec<T>, BackendError> {
    let ([width, height], mut pixels) = (view.view.size().map(|side| side as usize), Vec::new());
    (pixels.try_reserve_exact(width * height))
        .map_err(|_| BackendError::OutOfMemory(format!("a picture of {width}×{height}")))?;
    pixels.resize(width * height, empty);
    let (camera, lights) = (Camera::new(&view.view, scene.style), ViewLights::new(scene.lights, &view.view));
    let far = FarAvatars::new(scene, &view.view, &camera);
    let mut placed = draws::place(scene, view, &camera, &lights);
    placed.extend(far.place(scene, &camera, &lights));
    let across = width.div_ceil(TILE);

    let mut bins: Vec<Vec<Draw<'_>>> = vec![Vec::new(); across * height.div_ceil(TILE)];
    for draw in draws::in_order(&placed, view.view.is_depth_only()) {
        let [columns, rows] = draw.part.tiles.clone();
        for row in rows {
            columns.clone().for_each(|column| bins[row * across + column].push(draw));
        }
    }
    let mut targets: Vec<Vec<&mut [T]>> = bins.iter().map(|_| Vec::new()).collect();
    for (y, row) in pixels.chunks_mut(width).enumerate() {
        targets[y / TILE * across..].iter_mut().zip(row.chunks_mut(TILE)).for_each(|(tile, piece)| tile.push(piece));
    }
    let tiles = bins.par_iter().zip(targets).enumerate().filter(|(_, (draws, _))| !draws.is_empty());
    tiles.for_each_init(
        || Painter::new(scene.level, &camera, shading),
        |painter, (index, (draws, mut rows))| {
            painter.start([index % across * TILE, index / across * TILE]);
            fill(painter, draws, &mut rows);
        },
    );
    Ok(pixels)
}
