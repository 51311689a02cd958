//! The attachments of one pass, the host's pipelines for it, and the picture that it leaves.

use ash::vk::{self, ImageUsageFlags as Usage};
use throng_core::Picture;
use throng_core::glam::Vec3;
use throng_vulkan::ViewTarget;

use super::device::Gpu;
use super::frames::Frames;
use super::memory::{Image, Use};
use super::result::Result;

/// The host's conventions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PassFormat {
    pub size: [u32; 2],
    /// `None` for a shadow map.
    pub color: Option<vk::Format>,
    pub depth: vk::Format,
    pub samples: vk::SampleCountFlags,
    pub has_reversed_depth: bool,
    /// Whether to use a render pass object in place of dynamic rendering.
    pub has_object: bool,
}

impl PassFormat {
    pub(crate) fn new(size: [u32; 2]) -> Self {
        Self {
            size,
            color: Some(vk::Format::R8G8B8A8_SRGB),
            depth: vk::Format::D32_SFLOAT,
            samples: vk::SampleCountFlags::TYPE_4,
            has_reversed_depth: true,
            has_object: false,
        }
    }

    /// Passes what is at least as near as what is there.
    pub(crate) fn nearer(&self) -> vk::CompareOp {
        if self.has_reversed_depth { vk::CompareOp::GREATER_OR_EQUAL } else { vk::CompareOp::LESS_OR_EQUAL }
    }

    fn area(&self) -> vk::Rect2D {
        vk::Extent2D { width: self.size[0], height: self.size[1] }.into()
    }
}

pub(crate) struct Pass<'a> {
    gpu: &'a Gpu,
    pub format: PassFormat,
    pub depth: Image,
    color: Option<Image>,
    /// Both are null with dynamic rendering.
    object: vk::RenderPass,
    framebuffer: vk::Framebuffer,
}

impl<'a> Pass<'a> {
    pub(crate) fn new(gpu: &'a Gpu, format: PassFormat) -> Result<Self> {
        let image = |pixel, usage| gpu.image(format.size, pixel, format.samples, usage);
        let color =
            format.color.map(|color| image(color, Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC)).transpose()?;
        let shadow_map = if color.is_none() { Usage::SAMPLED } else { Usage::empty() };
        let depth = image(format.depth, Usage::DEPTH_STENCIL_ATTACHMENT | shadow_map)?;
        let (object, framebuffer) = Default::default();
        let mut pass = Self { gpu, format, depth, color, object, framebuffer };
        if format.has_object {
            pass.create_object()?;
        }
        Ok(pass)
    }

    /// All that Throng needs to know to draw in this pass.
    pub(crate) fn target(&self) -> ViewTarget {
        let PassFormat { color, depth, samples, has_object, .. } = self.format;
        let target = color.map_or(ViewTarget::depth_only(depth), |color| ViewTarget::new(color, depth));
        let target = target.samples(samples).stencil(self.stencil_format());
        if has_object { target.render_pass(self.object, 0) } else { target }
    }

    /// Clears the attachments, and records `draw` within the pass.
    ///
    /// # Safety
    /// `commands` is recording outside a pass.
    pub(crate) unsafe fn record(
        &self,
        commands: vk::CommandBuffer,
        sky: Vec3,
        draw: impl FnOnce() -> Result,
    ) -> Result {
        let far = if self.format.has_reversed_depth { 0.0 } else { 1.0 };
        let clears = [
            vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: far, stencil: 0 } },
            vk::ClearValue { color: vk::ClearColorValue { float32: sky.extend(1.0).into() } },
        ];
        let (device, area) = (&self.gpu.device, self.format.area());
        // SAFETY: the caller vouches for the buffer, and the barriers give each attachment its layout.
        unsafe {
            self.attachments().for_each(|(image, usage)| self.gpu.image_barrier(commands, image, Use::EARLIER, usage));
            if self.format.has_object {
                let info = vk::RenderPassBeginInfo::default().render_pass(self.object).framebuffer(self.framebuffer);
                let info = info.render_area(area).clear_values(&clears);
                device.cmd_begin_render_pass(commands, &info, vk::SubpassContents::INLINE);
                draw()?;
                device.cmd_end_render_pass(commands);
            } else {
                let describe = |((image, usage), clear): ((Image, Use), _)| {
                    let info = vk::RenderingAttachmentInfo::default().image_view(image.view).image_layout(usage.2);
                    info.load_op(vk::AttachmentLoadOp::CLEAR).clear_value(clear)
                };
                let all: Vec<_> = self.attachments().zip(clears).map(describe).collect();
                let info = vk::RenderingInfo::default().render_area(area).layer_count(1);
                let info = info.depth_attachment(&all[0]).color_attachments(&all[1..]);
                let info = if self.depth.has_stencil() { info.stencil_attachment(&all[0]) } else { info };
                device.cmd_begin_rendering(commands, &info);
                draw()?;
                device.cmd_end_rendering(commands);
            }
        }
        Ok(())
    }

    /// An opaque pipeline with no vertex input and no culling, from a vertex shader and perhaps a fragment shader.
    pub(crate) fn pipeline(&self, layout: vk::PipelineLayout, shaders: &[Vec<u32>]) -> Result<vk::Pipeline> {
        let (gpu, area) = (self.gpu, self.format.area());
        let mut stages = Vec::new();
        for (code, stage) in shaders.iter().zip([vk::ShaderStageFlags::VERTEX, vk::ShaderStageFlags::FRAGMENT]) {
            // SAFETY: the code is SPIR-V.
            let module =
                unsafe { gpu.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(code), None) };
            let module = gpu.own(module, ash::Device::destroy_shader_module)?;
            stages.push(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"));
        }
        let [width, height] = self.format.size.map(|side| side as f32);
        let (viewports, scissors) = ([vk::Viewport { width, height, max_depth: 1.0, ..Default::default() }], [area]);
        let input = vk::PipelineVertexInputStateCreateInfo::default();
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(self.format.samples);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default().depth_test_enable(true).depth_write_enable(true);
        let depth = depth.depth_compare_op(self.format.nearer());
        let opaque = vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA);
        let opaque = self.color.map(|_| opaque);
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(opaque.as_slice());
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(self.format.color.as_slice())
            .depth_attachment_format(self.format.depth)
            .stencil_attachment_format(self.stencil_format());
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .layout(layout)
            .render_pass(self.object)
            .push_next(&mut formats);
        // SAFETY: every state is given, and all that they point at is alive.
        let created = unsafe { gpu.device.create_graphics_pipelines(gpu.pipeline_cache, &[info], None) };
        gpu.own(created.map(|pipelines| pipelines[0]).map_err(|(_, error)| error), ash::Device::destroy_pipeline)
    }

    /// Waits for the pass, and reads its colour as 8-bit sRGB.
    ///
    /// # Safety
    /// The pass has been submitted since it was last read.
    pub(crate) unsafe fn picture(&self) -> Result<Picture> {
        let (gpu, size, one) = (self.gpu, self.format.size, vk::SampleCountFlags::TYPE_1);
        let color = self.color.ok_or("the pass has no colour")?;
        let stop = |format| gpu.image(size, format, one, Usage::TRANSFER_SRC | Usage::TRANSFER_DST | Usage::SAMPLED);
        let resolved = if self.format.samples == one { None } else { Some(stop(color.format)?) };
        // A UNORM target holds sRGB already, so the blit must not encode it again.
        let is_encoded = color.format == vk::Format::R8G8B8A8_UNORM;
        let encoded = stop(if is_encoded { color.format } else { vk::Format::R8G8B8A8_SRGB })?;
        let bytes = 4 * (size[0] * size[1]) as usize;
        let (buffer, memory) = gpu.buffer(bytes, vk::BufferUsageFlags::empty())?;

        let layer = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
        let extent = self.format.area().extent.into();
        let corners = [vk::Offset3D::default(), vk::Offset3D { x: size[0] as i32, y: size[1] as i32, z: 1 }];
        let (device, from, to) = (&gpu.device, Use::SOURCE.2, Use::DESTINATION.2);
        // SAFETY: every image has the pass's size, and a barrier comes between each of its uses.
        Frames::new(gpu, 1)?.submit(|commands| unsafe {
            gpu.image_barrier(commands, color, Use::COLOR, Use::SOURCE);
            if let Some(resolved) = resolved {
                let whole = vk::ImageResolve::default().src_subresource(layer).dst_subresource(layer).extent(extent);
                gpu.image_barrier(commands, resolved, Use::EARLIER, Use::DESTINATION);
                device.cmd_resolve_image(commands, color.handle, from, resolved.handle, to, &[whole]);
                gpu.image_barrier(commands, resolved, Use::DESTINATION, Use::SOURCE);
            }
            let whole = vk::ImageBlit::default().src_subresource(layer).dst_subresource(layer);
            let (whole, source) = (whole.src_offsets(corners).dst_offsets(corners), resolved.unwrap_or(color));
            gpu.image_barrier(commands, encoded, Use::EARLIER, Use::DESTINATION);
            device.cmd_blit_image(commands, source.handle, from, encoded.handle, to, &[whole], vk::Filter::NEAREST);
            gpu.image_barrier(commands, encoded, Use::DESTINATION, Use::SOURCE);
            let whole = vk::BufferImageCopy::default().image_subresource(layer).image_extent(extent);
            device.cmd_copy_image_to_buffer(commands, encoded.handle, from, buffer, &[whole]);
            gpu.memory_barrier(commands, Use::DESTINATION, Use::CPU);
            Ok(())
        })?;
        let pixels = memory.mapped_slice().ok_or("the buffer is not mapped")?[..bytes].as_chunks().0.to_vec();
        gpu.free_later(memory);
        Ok(Picture::new(size, pixels)?)
    }

    /// Depth, and then colour.
    fn attachments(&self) -> impl Iterator<Item = (Image, Use)> {
        [(self.depth, Use::DEPTH)].into_iter().chain(self.color.map(|color| (color, Use::COLOR)))
    }

    fn stencil_format(&self) -> vk::Format {
        if self.depth.has_stencil() { self.depth.format } else { vk::Format::UNDEFINED }
    }

    fn create_object(&mut self) -> Result {
        let (mut descriptions, mut references, mut views) = (vec![], vec![], vec![]);
        for (attachment, (image, Use(_, _, layout))) in (0..).zip(self.attachments()) {
            let description = vk::AttachmentDescription::default().format(image.format).samples(self.format.samples);
            let description = description.load_op(vk::AttachmentLoadOp::CLEAR);
            descriptions.push(description.initial_layout(layout).final_layout(layout));
            references.push(vk::AttachmentReference { attachment, layout });
            views.push(image.view);
        }
        let subpass = vk::SubpassDescription::default().depth_stencil_attachment(&references[0]);
        let subpasses = [subpass.color_attachments(&references[1..])];
        let info = vk::RenderPassCreateInfo::default().attachments(&descriptions).subpasses(&subpasses);
        let (gpu, [width, height]) = (self.gpu, self.format.size);
        // SAFETY: both descriptions are complete, and agree.
        unsafe {
            self.object = gpu.own(gpu.device.create_render_pass(&info, None), ash::Device::destroy_render_pass)?;
            let info = vk::FramebufferCreateInfo::default().render_pass(self.object).attachments(&views);
            let framebuffer = gpu.device.create_framebuffer(&info.width(width).height(height).layers(1), None);
            self.framebuffer = gpu.own(framebuffer, ash::Device::destroy_framebuffer)?;
        }
        Ok(())
    }
}
