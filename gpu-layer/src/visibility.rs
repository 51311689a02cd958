//! The sizes of the compute rasteriser's buffers.

use throng_core::View;

use crate::target::Target;

/// The local size of `resolve.comp`.
const RESOLVE_GROUP: [u32; 2] = [16, 8];

/// As in `visibility.glsl`.
const TILE_SIDE: u32 = 32;

/// The sizes of the buffers of `visibility.glsl` for one view.
#[derive(Clone, Copy, Debug)]
pub struct VisibilitySizes {
    /// Of the samples' depths and triangles.
    pub sample_bytes: u64,
    /// Of the samples' colours in shadow, if there is a shadow map; or of all that the host's own light needs.
    pub shadowed_color_bytes: Option<u64>,
    /// Of their normals, colours, ids and motion, if the target has any of those.
    pub output_bytes: Option<u64>,
    /// How many tiles there are, each with a word that says whether anything was drawn in it.
    pub tiles: u32,
    /// The columns and rows of `resolve.comp`'s groups.
    pub resolve_groups: [u32; 2],
}

impl VisibilitySizes {
    /// The sizes for a view and its target.
    pub fn of(view: &View, target: &Target) -> Self {
        // Targets with more than one sample share four.
        let samples = view.size().map(u64::from).iter().product::<u64>() * if target.samples > 1 { 4 } else { 1 };
        Self {
            sample_bytes: 8 * samples,
            shadowed_color_bytes: match target.is_lit_by_host {
                true => Some(12 * samples),
                false => target.cascades[0].map(|_| 4 * samples),
            },
            output_bytes: target.has_outputs.then_some(16 * samples),
            tiles: view.size().map(|side| side.div_ceil(TILE_SIDE)).iter().product(),
            resolve_groups: [0, 1].map(|axis| view.size()[axis].div_ceil(RESOLVE_GROUP[axis])),
        }
    }

    /// Those of the largest buffer.
    pub fn most_bytes(&self) -> u64 {
        self.shadowed_color_bytes.max(self.output_bytes).unwrap_or(0).max(self.sample_bytes)
    }
}
