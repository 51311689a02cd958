//! A picture of the Global Vertex Buffer: a grid of cells, read like text, each as bright as it is full.

use std::ops::Range;

use egui::{Color32, Mesh, Rect, Sense, Ui, vec2};
use throng_core::GvbOccupancy;

use super::theme;

const COLUMNS: usize = 40;
const ROWS: usize = 10;
const EMPTY: Color32 = Color32::from_rgb(52, 56, 68);

pub(super) fn show(ui: &mut Ui, occupancy: &GvbOccupancy) {
    ui.add_space(4.0);
    let side = ui.available_width() / COLUMNS as f32;
    let (area, _) = ui.allocate_exact_size(vec2(COLUMNS as f32, ROWS as f32) * side, Sense::hover());
    let mut mesh = Mesh::default();
    for (index, fullness) in fullness(occupancy.capacity, &occupancy.free, COLUMNS * ROWS).into_iter().enumerate() {
        let corner = area.min + vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * side;
        let cell = Rect::from_min_size(corner, vec2(side - 1.0, side - 1.0));
        mesh.add_colored_rect(cell, EMPTY.lerp_to_gamma(theme::ACCENT, fullness));
    }
    ui.painter().add(mesh);
}

/// The share in use of each of `cells` equal parts of the buffer.
fn fullness(capacity: u32, free: &[Range<u32>], cells: usize) -> Vec<f32> {
    let mut shares = vec![if capacity == 0 { 0.0 } else { 1.0 }; cells];
    for region in free {
        let [start, end] = [region.start, region.end].map(|at| f64::from(at) * cells as f64 / f64::from(capacity));
        for (cell, share) in shares.iter_mut().enumerate().take(end.ceil() as usize).skip(start as usize) {
            *share -= (end.min(cell as f64 + 1.0) - start.max(cell as f64)) as f32;
        }
    }
    shares
}

#[test]
fn free_regions_empty_the_cells_that_they_cross() {
    assert_eq!(fullness(32, &[2..4, 6..20, 30..32], 4), [0.5, 0.0, 0.5, 0.75]);
    assert_eq!(fullness(0, &[], 2), [0.0, 0.0]);
}
