//! What can be read back from a backend.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::error::BackendError;
use super::handle::AvatarSlot;
use crate::asset::{SRGB, unpack_direction, unpack_tangent};

/// One vertex of the Global Vertex Buffer, in its avatar's space.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct SkinnedVertex {
    /// In metres.
    pub position: [f32; 3],
    /// Packed as in [`MeshVertex`](crate::MeshVertex).
    pub normal: u32,
    /// Packed as in [`MeshVertex`](crate::MeshVertex).
    pub tangent: u32,
}

impl SkinnedVertex {
    /// The normal, of unit length to within the packing. Zero where the joints flatten it to nothing.
    pub fn unpacked_normal(&self) -> Vec3 {
        unpack_direction(self.normal)
    }

    /// The tangent, with its handedness last. Zero if the mesh has none.
    pub fn unpacked_tangent(&self) -> Vec4 {
        unpack_tangent(self.tangent)
    }
}

/// Equal means the same bits.
impl PartialEq for SkinnedVertex {
    fn eq(&self, other: &Self) -> bool {
        bytemuck::bytes_of(self) == bytemuck::bytes_of(other)
    }
}

impl Eq for SkinnedVertex {}

/// Rows of 8-bit sRGB with straight alpha, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// Takes `width × height` pixels.
    pub fn new([width, height]: [u32; 2], pixels: Vec<[u8; 4]>) -> Result<Self, BackendError> {
        if u64::from(width) * u64::from(height) != pixels.len() as u64 {
            return Err(BackendError::Invalid(format!(
                "{} pixels are not a picture of {width}×{height}",
                pixels.len()
            )));
        }
        Ok(Self { size: [width, height], pixels })
    }

    /// Takes what an sRGB target holds after drawing on transparent black: light multiplied by alpha, then encoded.
    pub fn from_premultiplied(size: [u32; 2], mut pixels: Vec<[u8; 4]>) -> Result<Self, BackendError> {
        for [color @ .., alpha] in pixels.iter_mut().filter(|pixel| !matches!(pixel[3], 0 | u8::MAX)) {
            let straight = |code| (u32::from(SRGB.decode(code)) * 255 / u32::from(*alpha)).min(0xffff) as u16;
            *color = color.map(|code| SRGB.encode(straight(code)));
        }
        Self::new(size, pixels)
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Red, green, blue and alpha of each pixel.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}

/// What one pixel holds besides its colour. Blended parts leave it as it is, unless they are drawn as coverage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct OutputPixel {
    /// Who is there. If nobody is, the rest is zero.
    pub avatar: Option<AvatarSlot>,
    /// In the world, of unit length.
    pub normal: Vec3,
    /// The colour before lighting, in linear light.
    pub albedo: Vec3,
    /// Where the surface is in the picture less where it was a frame ago, in the picture's widths and heights.
    pub motion: Vec2,
}

impl OutputPixel {
    /// A pixel that shows an avatar.
    pub fn new(avatar: AvatarSlot, normal: Vec3, albedo: Vec3, motion: Vec2) -> Self {
        Self { avatar: Some(avatar), normal, albedo, motion }
    }
}

/// What a backend runs on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BackendInfo {
    /// The backend, such as `vulkan`.
    pub backend: String,
    /// The processor or graphics card.
    pub device: String,
    /// The driver and its version, or the instruction set.
    pub driver: String,
}

impl BackendInfo {
    /// Takes every field.
    pub fn new(backend: impl Into<String>, device: impl Into<String>, driver: impl Into<String>) -> Self {
        Self { backend: backend.into(), device: device.into(), driver: driver.into() }
    }
}
