//! Upper bounds on what an asset may ask of the host.

use super::{AssetError, AssetErrorKind};

/// Upper bounds on assets and descriptions. The defaults are well above what real content needs.
///
/// Anything past a limit is refused with [`AssetErrorKind::OverLimit`], before the memory for it is allocated.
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
    /// Parts, each a mesh with one material, in one model.
    pub parts: usize,
    /// Textures in one model. Each may take 1.4 MB, however small its file is.
    pub textures: usize,
    /// Memory of one model's textures. This alone refuses nothing: the largest lose resolution, down to 512².
    pub texture_bytes: usize,
    /// Nodes in one file's hierarchy.
    pub nodes: usize,
    /// Joints that one mesh uses. An avatar never has more than [`MAX_JOINTS`](crate::MAX_JOINTS).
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
            file_bytes: 64 << 20,
            image_side: 4096,
            vertices: 500_000,
            triangles: 1_000_000,
            parts: 128,
            textures: 64,
            texture_bytes: 256 << 20,
            nodes: 4096,
            joints: crate::base::MAX_JOINTS,
            node_depth: 128,
            keys: 2_000_000,
            clip_seconds: 600.0,
            json_depth: 64,
            outfit_items: 64,
        }
    }
}

impl AssetError {
    /// Refuses the asset if it has more of something, such as "vertices", than the limit allows.
    pub fn check_limit(asset: &str, what: &str, count: usize, limit: usize) -> Result<(), Self> {
        if count > limit {
            return Err(Self::new(asset, AssetErrorKind::OverLimit, format!("{count} {what}; the limit is {limit}")));
        }
        Ok(())
    }
}
