//! What a device can hold.

/// What a device can hold.
#[derive(Clone, Copy, Debug)]
pub struct DeviceLimits {
    /// The bytes of the largest buffer. Shaders index with 32 bits, so it is under 4 GiB.
    pub buffer_bytes: u64,
    /// The most vertices that one mesh's indices can name.
    pub mesh_vertices: u32,
    /// The most layers of a texture array.
    pub array_layers: u32,
    /// Whether it reads BC1 and BC3 textures.
    pub block_compression: bool,
}
