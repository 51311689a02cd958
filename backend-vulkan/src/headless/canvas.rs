//! The attachments of one view, and the pass that draws into them.

use std::sync::Arc;

use ash::vk::{self, ImageLayout, ImageUsageFlags as Usage};
use throng_core::{BackendError, View};

use crate::backend::VulkanBackend;
use crate::gpu::{Gpu, Image, ImageShape, Recorder, Span};
use crate::target::ViewTarget;

const COLOR: vk::Format = vk::Format::R8G8B8A8_SRGB;
const DEPTH: vk::Format = vk::Format::D32_SFLOAT;

/// Every device has this many, and the CPU backend draws with as many.
const SAMPLES: vk::SampleCountFlags = vk::SampleCountFlags::TYPE_4;

pub(super) struct Canvas {
    depth: Image,
    /// The samples, and the picture that they resolve to. `None` for a depth-only view.
    color: Option<[Image; 2]>,
}

impl Canvas {
    pub(super) fn new(gpu: &Arc<Gpu>, view: &View) -> Result<Self, BackendError> {
        crate::draw::check_size(gpu, view)?;
        let image = |name, format, usage, samples| {
            Image::new(gpu, name, ImageShape { samples, ..ImageShape::plain(format, view.size(), usage) })
        };
        let one = vk::SampleCountFlags::TYPE_1;
        if view.is_depth_only() {
            return Ok(Self { depth: image("depth", DEPTH, Usage::DEPTH_STENCIL_ATTACHMENT, one)?, color: None });
        }
        Ok(Self {
            depth: image("depth", DEPTH, Usage::DEPTH_STENCIL_ATTACHMENT, SAMPLES)?,
            color: Some([
                image("colour samples", COLOR, Usage::COLOR_ATTACHMENT, SAMPLES)?,
                image("picture", COLOR, Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC, one)?,
            ]),
        })
    }

    pub(super) fn suits(&self, view: &View) -> bool {
        self.depth.shape.size == view.size() && self.color.is_none() == view.is_depth_only()
    }

    pub(super) fn target(&self) -> ViewTarget {
        if self.color.is_some() {
            ViewTarget::new(COLOR, DEPTH).samples(SAMPLES)
        } else {
            ViewTarget::depth_only(DEPTH)
        }
    }

    pub(super) fn picture(&self) -> Option<&Image> {
        self.color.as_ref().map(|[_, picture]| picture)
    }

    /// Leaves the picture ready to be copied.
    ///
    /// # Safety
    /// The backend has just prepared `view`, as its view `index`, in this recorder and for this canvas's target.
    pub(super) unsafe fn draw(
        &self,
        recorder: &Recorder<'_>,
        backend: &VulkanBackend,
        index: usize,
        view: &View,
    ) -> Result<(), BackendError> {
        let (color_layout, depth_layout) =
            (ImageLayout::COLOR_ATTACHMENT_OPTIMAL, ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
        let cleared = |image: &Image, layout| {
            recorder.transition(image, ImageLayout::UNDEFINED, layout);
            let attachment = vk::RenderingAttachmentInfo::default().image_view(image.view).image_layout(layout);
            attachment.load_op(vk::AttachmentLoadOp::CLEAR).store_op(vk::AttachmentStoreOp::DONT_CARE)
        };
        let furthest =
            vk::ClearDepthStencilValue { depth: if view.has_reversed_depth() { 0.0 } else { 1.0 }, stencil: 0 };
        let depth = cleared(&self.depth, depth_layout).clear_value(vk::ClearValue { depth_stencil: furthest });
        let color = self.color.as_ref().map(|[samples, picture]| {
            recorder.transition(picture, ImageLayout::UNDEFINED, color_layout);
            let attachment = cleared(samples, color_layout).resolve_mode(vk::ResolveModeFlags::AVERAGE);
            attachment.resolve_image_view(picture.view).resolve_image_layout(color_layout)
        });
        let [width, height] = view.size();
        let info = vk::RenderingInfo::default()
            .render_area(vk::Extent2D { width, height }.into())
            .layer_count(1)
            .color_attachments(color.as_slice())
            .depth_attachment(&depth);

        let Recorder { device, commands, .. } = *recorder;
        // SAFETY: the attachments are in their layouts, and are those that the view was prepared for.
        unsafe {
            device.cmd_begin_rendering(commands, &info);
            let drawn = match self.color {
                Some(_) => {
                    backend.draw_opaque(commands, index).and_then(|()| backend.draw_transparent(commands, index))
                }
                None => backend.draw_depth(commands, index),
            };
            device.cmd_end_rendering(commands);
            drawn?;
        }
        if let Some(picture) = self.picture() {
            recorder.transition(picture, color_layout, ImageLayout::TRANSFER_SRC_OPTIMAL);
        }
        Ok(())
    }
}

/// # Safety
/// The picture is one that [`Canvas::draw`] left, and the span holds four bytes for each of its pixels.
pub(super) unsafe fn copy_picture(recorder: &Recorder<'_>, picture: &Image, to: Span) {
    let layer = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
    let region = vk::BufferImageCopy::default()
        .buffer_offset(to.offset)
        .image_subresource(layer)
        .image_extent(picture.shape.extent(0));
    let layout = ImageLayout::TRANSFER_SRC_OPTIMAL;
    // SAFETY: the caller vouches for the layout and the room.
    unsafe {
        recorder.device.cmd_copy_image_to_buffer(recorder.commands, picture.handle, layout, to.buffer, &[region])
    };
}
