//! What the exporters are given.

use throng_core::WornPart;
use throng_core::backend::SkinnedVertex;
use throng_core::glam::{Quat, Vec3, Vec4};

/// A part, and where the backend put its vertices.
pub(super) struct PosedPart {
    pub worn: WornPart,
    pub vertices: Vec<SkinnedVertex>,
    /// From the backend's space to the output's.
    pub turn: Quat,
}

impl PosedPart {
    pub(super) fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.vertices.iter().map(|vertex| self.turn * Vec3::from(vertex.position))
    }

    /// Of unit length, with the handedness last.
    pub(super) fn tangents(&self) -> impl Iterator<Item = Vec4> {
        let tangents = self.vertices.iter().map(|vertex| vertex.unpacked_tangent());
        tangents.map(|tangent| (self.turn * tangent.truncate()).normalize_or(Vec3::X).extend(tangent.w.signum()))
    }

    /// Of unit length, even where the joints flatten the surface to nothing.
    pub(super) fn normals(&self) -> impl Iterator<Item = [f32; 3]> {
        self.vertices.iter().map(|vertex| (self.turn * vertex.unpacked_normal()).normalize_or(Vec3::Y).to_array())
    }
}
