//! A view's indirect draws.

use throng_gpu::{BUCKETS, Bucket, DrawKind};

const COMMAND_BYTES: u64 = size_of::<wgpu::util::DrawIndexedIndirectArgs>() as u64;

/// What a host's own shaders need to draw one view. It is good for the frame that was last prepared.
///
/// Front faces run counter-clockwise, unless the view [is mirrored](throng_core::View::is_mirrored).
#[derive(Clone, Debug)]
pub struct DrawList {
    pub(super) group: wgpu::BindGroup,
    pub(super) indices: wgpu::Buffer,
    /// All the commands, and then each one's vertex attribute.
    pub(super) draws: wgpu::Buffer,
    pub(super) bounds: [u32; BUCKETS + 1],
    pub(super) has_first_instance: bool,
}

impl DrawList {
    /// The pipeline's only vertex buffer. It has a `vec3u` at location 0, which names the draw.
    pub const VERTEX_BUFFER: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: 12,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Uint32x3],
    };

    /// The group that [`wgsl_include`](crate::wgsl_include) declares.
    pub fn bind_group(&self) -> &wgpu::BindGroup {
        &self.group
    }

    /// Records the draws of one kind, with the pipeline and the groups that are set. It sets the index and vertex buffers.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, kind: DrawKind) {
        self.draw_bucket(pass, kind.into());
    }

    pub(super) fn has(&self, bucket: Bucket) -> bool {
        self.bounds[bucket as usize] < self.bounds[bucket as usize + 1]
    }

    pub(super) fn draw_bucket(&self, pass: &mut wgpu::RenderPass<'_>, bucket: Bucket) {
        let [start, end, count] =
            [bucket as usize, bucket as usize + 1, BUCKETS].map(|bound| u64::from(self.bounds[bound]));
        let attributes =
            |first: u64| self.draws.slice(count * COMMAND_BYTES + first * Self::VERTEX_BUFFER.array_stride..);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        if self.has_first_instance && start < end {
            pass.set_vertex_buffer(0, attributes(0));
            return pass.multi_draw_indexed_indirect(&self.draws, start * COMMAND_BYTES, (end - start) as u32);
        }
        for draw in start..end {
            pass.set_vertex_buffer(0, attributes(draw));
            pass.draw_indexed_indirect(&self.draws, draw * COMMAND_BYTES);
        }
    }
}
