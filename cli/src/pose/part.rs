//! What the exporters are given.

use throng_core::WornPart;
use throng_core::backend::SkinnedVertex;
use throng_core::glam::Vec3;

/// A part, and where the backend put its vertices.
pub(super) struct PosedPart {
    pub worn: WornPart,
    pub vertices: Vec<SkinnedVertex>,
}

impl PosedPart {
    /// Of unit length, even where the joints flatten the surface to nothing.
    pub(super) fn normals(&self) -> impl Iterator<Item = [f32; 3]> {
        self.vertices.iter().map(|vertex| vertex.unpacked_normal().normalize_or(Vec3::Y).to_array())
    }
}
