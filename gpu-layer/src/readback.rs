//! What a headless backend draws into, and how that reads back.

use throng_core::backend::{AvatarSlot, SkinnedVertex};
use throng_core::{Color, OutputPixel, View};

use crate::target::Output;

/// The colour attachments of a headless backend for a view. They hold 8-bit sRGB, ten unsigned bits an axis, 8-bit
/// sRGB, a word, and two floats.
pub fn headless_outputs(view: &View) -> &'static [Output] {
    const ALL: [Output; 5] = [Output::Color, Output::Normal, Output::Albedo, Output::AvatarId, Output::Motion];
    match view.has_outputs() {
        true => &ALL[..ALL.len() - usize::from(view.motion_id().is_none())],
        false => &ALL[..usize::from(!view.is_depth_only())],
    }
}

/// Joins the pixels of those attachments. `motions` may be empty.
pub fn output_pixels(normals: &[u32], albedos: &[[u8; 4]], ids: &[u32], motions: &[[f32; 2]]) -> Vec<OutputPixel> {
    let pixel = |(index, id): (usize, &u32)| {
        let Some(slot) = id.checked_sub(1) else { return OutputPixel::default() };
        let normal = [0, 10, 20].map(|shift| (normals[index] >> shift & 1023) as f32 / 511.5 - 1.0);
        let ([red, green, blue, _], motion) = (albedos[index], motions.get(index).copied().unwrap_or_default());
        let albedo = Color::from_rgb8(red, green, blue).to_linear();
        OutputPixel::new(AvatarSlot(slot), normal.into(), albedo.into(), motion.into())
    };
    ids.iter().enumerate().map(pixel).collect()
}

/// Joins the two planes of the GVB.
pub fn skinned_vertices(positions: &[[u32; 4]], tangents: &[u32]) -> Vec<SkinnedVertex> {
    let vertex = |(&[x, y, z, normal], &tangent): (&[u32; 4], &u32)| bytemuck::cast([x, y, z, normal, tangent]);
    positions.iter().zip(tangents).map(vertex).collect()
}
