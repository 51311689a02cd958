//! A view that is ready to draw, and its draws within the host's passes.

use std::sync::Arc;

use ash::vk;
use throng_core::View;
use throng_gpu::{DrawPass, Plan, Sides, VisibilitySizes};

use super::list::DrawList;
use super::pipelines::Pipelines;
use super::rasteriser::Rasteriser;

pub(crate) struct PreparedView {
    pub(super) view: View,
    pub(super) list: DrawList,
    /// `None` if the host draws it with its own shaders.
    pub(super) pipelines: Option<Arc<Pipelines>>,
    /// Those for its blended parts.
    pub(super) blending: Option<Arc<Pipelines>>,
    pub(super) origin: [u32; 2],
    pub(super) layout: vk::PipelineLayout,
    pub(super) plan: Plan,
    pub(super) sizes: VisibilitySizes,
    /// `None` if the hardware draws everything.
    pub(super) rasteriser: Option<Rasteriser>,
}

impl PreparedView {
    pub(crate) fn draw_list(&self) -> Option<DrawList> {
        self.pipelines.is_none().then_some(self.list)
    }

    pub(crate) fn has_pass(&self, pass: DrawPass) -> bool {
        self.pipelines_of(pass).is_some() && self.view.is_depth_only() == (pass == DrawPass::Depth)
    }

    fn pipelines_of(&self, pass: DrawPass) -> Option<&Pipelines> {
        if pass == DrawPass::Transparent { self.blending.as_deref() } else { self.pipelines.as_deref() }
    }

    /// # Safety
    /// The buffer is recording in a pass with the view's attachments, and runs after its preparation.
    pub(crate) unsafe fn draw(&self, device: &ash::Device, commands: vk::CommandBuffer, pass: DrawPass) {
        let Some(pipelines) = self.pipelines_of(pass) else { return };
        // SAFETY: the caller vouches for the buffer and the pass; the pipelines were made for it, and preparation
        // wrote every draw of every bucket.
        unsafe {
            self.set_state(device, commands);
            let bind = |pipeline, sides| {
                device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
                device.cmd_set_cull_mode(commands, cull_mode(sides));
            };
            for &bucket in pass.buckets() {
                for range in self.list.bucket(bucket) {
                    bind(pipelines.get(bucket.pass()), pass.sides(bucket));
                    device.cmd_draw_indexed_indirect(commands, range.buffer, range.offset, range.count, range.stride);
                }
            }
            if self.rasteriser.is_some() && pass != DrawPass::Transparent {
                bind(pipelines.composite, Sides::Both);
                device.cmd_draw(commands, 6 * self.sizes.tiles, 1, 0, 0);
            }
        }
    }

    /// # Safety
    /// The buffer is recording for a queue that can draw.
    unsafe fn set_state(&self, device: &ash::Device, commands: vk::CommandBuffer) {
        let ([x, y], [width, height]) = (self.origin, self.view.size());
        let area =
            vk::Rect2D { offset: vk::Offset2D { x: x as i32, y: y as i32 }, extent: vk::Extent2D { width, height } };
        let [x, y, width, height] = [x, y, width, height].map(|pixels| pixels as f32);
        let viewport = vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 };
        let front = if self.view.is_mirrored() { vk::FrontFace::CLOCKWISE } else { vk::FrontFace::COUNTER_CLOCKWISE };
        let nearer = if self.view.has_reversed_depth() { vk::CompareOp::GREATER } else { vk::CompareOp::LESS };
        let (indices, offset, index_type) = self.list.index_buffer();
        // SAFETY: the caller vouches for the buffer, and preparation checked the size against the device's limits.
        unsafe {
            device.cmd_set_viewport(commands, 0, &[viewport]);
            device.cmd_set_scissor(commands, 0, &[area]);
            device.cmd_set_front_face(commands, front);
            device.cmd_set_depth_compare_op(commands, nearer);
            device.cmd_bind_descriptor_sets(
                commands,
                vk::PipelineBindPoint::GRAPHICS,
                self.layout,
                0,
                &[self.list.set],
                &[],
            );
            device.cmd_bind_index_buffer(commands, indices, offset, index_type);
        }
    }
}

fn cull_mode(drawn: Sides) -> vk::CullModeFlags {
    match drawn {
        Sides::Front => vk::CullModeFlags::BACK,
        Sides::Back => vk::CullModeFlags::FRONT,
        Sides::Both => vk::CullModeFlags::NONE,
    }
}
