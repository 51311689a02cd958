//! A view's indirect draws.

use ash::vk;
use throng_gpu::{BUCKETS, Bucket, DRAW_BYTES, DrawKind};

use crate::gpu::Span;

/// The arguments of one `vkCmdDrawIndexedIndirect`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawRange {
    /// The buffer of commands.
    pub buffer: vk::Buffer,
    /// Where the first is, in bytes.
    pub offset: vk::DeviceSize,
    /// How many there are: at least 1, and no more than the device allows.
    pub count: u32,
    /// The bytes from each to the next.
    pub stride: u32,
}

/// What a host's own shaders need to draw one view. It is good for the frame that was last prepared.
///
/// Front faces run counter-clockwise, unless the view [is mirrored](throng_core::View::is_mirrored).
#[derive(Clone, Copy, Debug)]
pub struct DrawList {
    pub(super) set: vk::DescriptorSet,
    pub(super) indices: vk::Buffer,
    pub(super) draws: Span,
    pub(super) bounds: [u32; BUCKETS + 1],
    pub(super) most_draws: u32,
}

impl DrawList {
    /// The set that [`glsl_include`](crate::glsl_include) declares.
    pub fn descriptor_set(&self) -> vk::DescriptorSet {
        self.set
    }

    /// The buffer of indices, its offset and their type, for `vkCmdBindIndexBuffer`.
    pub fn index_buffer(&self) -> (vk::Buffer, vk::DeviceSize, vk::IndexType) {
        (self.indices, 0, vk::IndexType::UINT32)
    }

    /// The indirect draws of one kind: usually one range, and none if the view has no such part.
    pub fn ranges(&self, kind: DrawKind) -> impl Iterator<Item = DrawRange> + use<> {
        self.bucket(kind.into())
    }

    pub(super) fn bucket(&self, bucket: Bucket) -> impl Iterator<Item = DrawRange> + use<> {
        let Self { draws, bounds, most_draws, .. } = *self;
        let (start, end) = (bounds[bucket as usize], bounds[bucket as usize + 1]);
        (start..end).step_by(most_draws as usize).map(move |first| DrawRange {
            buffer: draws.buffer,
            offset: draws.offset + u64::from(first) * u64::from(DRAW_BYTES),
            count: (end - first).min(most_draws),
            stride: DRAW_BYTES,
        })
    }
}
