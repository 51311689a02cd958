//! Draws a view as a GPU does with four samples a pixel.
//!
//! The picture is cut into tiles that share nothing, so the number of threads cannot matter. Each tile projects the
//! parts that may touch it, finds the nearest triangle at every sample, shades what remains, and then blends.

mod clip;
mod draws;
mod fragment;
mod look;
mod part;
mod project;
mod scene;
mod shading;
mod texture;
mod tile;
mod triangle;

use fearless_simd::Level;
use rayon::prelude::*;
use throng_core::backend::ViewDraw;
use throng_core::{BackendError, Picture};

use self::part::Draw;
use self::project::{Camera, TILE};
pub(crate) use self::scene::Scene;
use self::shading::Shading;
pub(crate) use self::texture::Textures;
use self::tile::Painter;

pub(crate) fn draw(level: Level, scene: &Scene<'_>, view: &ViewDraw) -> Result<Picture, BackendError> {
    let [width, height] = view.view.size().map(|side| side as usize);
    let mut pixels = bytemuck::try_zeroed_vec(width * height)
        .map_err(|()| BackendError::OutOfMemory(format!("a picture of {width}×{height}")))?;
    let (camera, shading) = (Camera::new(&view.view, scene.style), Shading::new(&view.view, scene.style));
    let placed = draws::place(scene, view, &camera);
    let across = width.div_ceil(TILE);

    let mut bins: Vec<Vec<Draw<'_>>> = vec![Vec::new(); across * height.div_ceil(TILE)];
    for draw in draws::in_order(&placed) {
        let [columns, rows] = draw.part.tiles.clone();
        for row in rows {
            columns.clone().for_each(|column| bins[row * across + column].push(draw));
        }
    }
    let mut targets: Vec<Vec<&mut [[u8; 4]]>> = bins.iter().map(|_| Vec::new()).collect();
    for (y, row) in pixels.chunks_mut(width).enumerate() {
        targets[y / TILE * across..].iter_mut().zip(row.chunks_mut(TILE)).for_each(|(tile, piece)| tile.push(piece));
    }
    let tiles = bins.par_iter().zip(targets).enumerate().filter(|(_, (draws, _))| !draws.is_empty());
    tiles.for_each_init(
        || Painter::new(level, &camera, &shading),
        |painter, (index, (draws, mut rows))| {
            painter.paint([index % across * TILE, index / across * TILE], draws, &mut rows)
        },
    );
    Picture::from_premultiplied(view.view.size(), pixels)
}
