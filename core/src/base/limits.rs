//! Upper bounds on what an asset may ask of the host.

use super::joint_matrix::MAX_JOINTS;

/// Upper bounds on assets and descriptions. The defaults suit strangers' files: they are well above what real
/// content needs, and keep any one model under 384 MiB.
///
/// Anything past a limit is refused with [`OverLimit`](crate::AssetErrorKind::OverLimit), before the memory for it is
/// allocated.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in one file.
    pub file_bytes: usize,
    /// Width or height of a decoded image, in pixels.
    pub image_side: u32,
    /// Vertices in one model.
    pub vertices: usize,
    /// Triangles in one model.
    pub triangles: usize,
    /// Morph targets of one mesh.
    pub morph_targets: usize,
    /// Morph deltas in one model: one for each vertex that a target moves.
    pub morph_deltas: usize,
    /// Parts, each a mesh with one material, in one model.
    pub parts: usize,
    /// Textures in one model. Each may take 1.4 MB, however small its file is.
    pub textures: usize,
    /// Memory of one model's textures. This alone refuses nothing: the largest lose resolution, down to 512².
    pub texture_bytes: usize,
    /// Nodes in one file's hierarchy.
    pub nodes: usize,
    /// Joints that one mesh uses; never more than [`MAX_JOINTS`](crate::MAX_JOINTS).
    pub joints: usize,
    /// Depth of one file's hierarchy.
    pub node_depth: usize,
    /// Keys in all clips of one file.
    pub keys: usize,
    /// Length of one clip, in seconds.
    pub clip_seconds: f32,
    /// Nesting of arrays and objects in JSON.
    pub json_depth: usize,
    /// Items that one avatar asks to wear.
    pub outfit_items: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: 32 << 20,
            image_side: 4096,
            vertices: 500_000,
            triangles: 200_000,
            morph_targets: 1024,
            morph_deltas: 1_000_000,
            parts: 128,
            textures: 64,
            texture_bytes: 256 << 20,
            nodes: 4096,
            joints: MAX_JOINTS,
            node_depth: 128,
            keys: 500_000,
            clip_seconds: 600.0,
            json_depth: 64,
            outfit_items: 64,
        }
    }
}

impl Limits {
    /// The lower of each limit.
    #[must_use]
    pub fn strictest(self, other: Self) -> Self {
        Self {
            file_bytes: self.file_bytes.min(other.file_bytes),
            image_side: self.image_side.min(other.image_side),
            vertices: self.vertices.min(other.vertices),
            triangles: self.triangles.min(other.triangles),
            morph_targets: self.morph_targets.min(other.morph_targets),
            morph_deltas: self.morph_deltas.min(other.morph_deltas),
            parts: self.parts.min(other.parts),
            textures: self.textures.min(other.textures),
            texture_bytes: self.texture_bytes.min(other.texture_bytes),
            nodes: self.nodes.min(other.nodes),
            joints: self.joints.min(other.joints),
            node_depth: self.node_depth.min(other.node_depth),
            keys: self.keys.min(other.keys),
            clip_seconds: self.clip_seconds.min(other.clip_seconds),
            json_depth: self.json_depth.min(other.json_depth),
            outfit_items: self.outfit_items.min(other.outfit_items),
        }
    }
}
