//! The attachments of one view, and the pass that draws into them.

use std::sync::Arc;

use ash::vk::{self, ImageLayout, ImageUsageFlags as Usage, SampleCountFlags};
use throng_core::{BackendError, View};
use throng_gpu::{Output, headless_outputs};

use crate::gpu::{Gpu, Image, ImageShape, Recorder, Span};
use crate::target::{ShadowMap, ViewTarget};

const DEPTH: vk::Format = vk::Format::D32_SFLOAT;
const SHADOW_LAYOUT: ImageLayout = ImageLayout::SHADER_READ_ONLY_OPTIMAL;

/// Each with the bytes of a pixel. A view has the first, all but the last, or all.
const COLORS: [(Output, vk::Format, u64); 5] = [
    (Output::Color, vk::Format::R8G8B8A8_SRGB, 4),
    (Output::Normal, vk::Format::A2B10G10R10_UNORM_PACK32, 4),
    (Output::Albedo, vk::Format::R8G8B8A8_SRGB, 4),
    (Output::AvatarId, vk::Format::R32_UINT, 4),
    (Output::Motion, vk::Format::R32G32_SFLOAT, 8),
];

pub(super) struct Canvas {
    depth: Image,
    /// What can be read back, in the order of [`COLORS`].
    colors: Vec<Image>,
    /// The samples that resolve to the picture. Every device has four, and the CPU backend draws with as many.
    samples: Option<Image>,
}

impl Canvas {
    pub(super) fn new(gpu: &Arc<Gpu>, view: &View) -> Result<Self, BackendError> {
        crate::draw::check_size(gpu, view, [0; 2])?;
        let image = |name, format, usage, samples| {
            Image::new(gpu, name, ImageShape { samples, ..ImageShape::plain(format, view.size(), usage) })
        };
        let (count, one) = (headless_outputs(view).len(), SampleCountFlags::TYPE_1);
        let samples = if count == 1 { SampleCountFlags::TYPE_4 } else { one };
        let readable =
            |color: &(_, _, _)| image("picture", color.1, Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC, one);
        let sampled = if count == 0 { Usage::SAMPLED } else { Usage::empty() };
        Ok(Self {
            depth: image("depth", DEPTH, Usage::DEPTH_STENCIL_ATTACHMENT | sampled, samples)?,
            colors: COLORS[..count].iter().map(readable).collect::<Result<_, _>>()?,
            samples: (count == 1)
                .then(|| image("colour samples", COLORS[0].1, Usage::COLOR_ATTACHMENT, samples))
                .transpose()?,
        })
    }

    pub(super) fn suits(&self, view: &View) -> bool {
        self.depth.shape.size == view.size() && self.colors.len() == headless_outputs(view).len()
    }

    pub(super) fn shadow_map(&self, light: View) -> ShadowMap {
        ShadowMap::new(self.depth.view, SHADOW_LAYOUT, light)
    }

    /// An output's image and the bytes of each of its pixels, if the canvas has it.
    pub(super) fn image(&self, output: Output) -> Option<(&Image, u64)> {
        self.colors.iter().zip(COLORS).find(|(_, color)| color.0 == output).map(|(image, color)| (image, color.2))
    }

    /// Records `draw` in a pass. Leaves its colours ready to be copied, or its depth to be read as a shadow map.
    ///
    /// # Safety
    /// The canvas [suits](Self::suits) the view.
    pub(super) unsafe fn record(
        &self,
        recorder: &Recorder<'_>,
        view: &View,
        draw: impl FnOnce() -> Result<(), BackendError>,
    ) -> Result<(), BackendError> {
        let (color_layout, depth_layout) =
            (ImageLayout::COLOR_ATTACHMENT_OPTIMAL, ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
        let cleared = |image: &Image, layout, is_kept| {
            recorder.transition(image, ImageLayout::UNDEFINED, layout);
            let attachment = vk::RenderingAttachmentInfo::default().image_view(image.view).image_layout(layout);
            let store = if is_kept { vk::AttachmentStoreOp::STORE } else { vk::AttachmentStoreOp::DONT_CARE };
            attachment.load_op(vk::AttachmentLoadOp::CLEAR).store_op(store)
        };
        let furthest =
            vk::ClearDepthStencilValue { depth: if view.has_reversed_depth() { 0.0 } else { 1.0 }, stencil: 0 };
        let depth = cleared(&self.depth, depth_layout, view.is_depth_only());
        let depth = depth.clear_value(vk::ClearValue { depth_stencil: furthest });
        let color = |image: &Image| {
            let Some(samples) = &self.samples else { return cleared(image, color_layout, true) };
            recorder.transition(image, ImageLayout::UNDEFINED, color_layout);
            let attachment = cleared(samples, color_layout, false).resolve_mode(vk::ResolveModeFlags::AVERAGE);
            attachment.resolve_image_view(image.view).resolve_image_layout(color_layout)
        };
        let (colors, [width, height]) = (self.colors.iter().map(color).collect::<Vec<_>>(), view.size());
        let info = vk::RenderingInfo::default()
            .render_area(vk::Extent2D { width, height }.into())
            .layer_count(1)
            .color_attachments(&colors)
            .depth_attachment(&depth);

        let Recorder { device, commands, .. } = *recorder;
        // SAFETY: the attachments are in their layouts, and have the view's size.
        unsafe {
            device.cmd_begin_rendering(commands, &info);
            let drawn = draw();
            device.cmd_end_rendering(commands);
            drawn?;
        }
        self.colors
            .iter()
            .for_each(|image| recorder.transition(image, color_layout, ImageLayout::TRANSFER_SRC_OPTIMAL));
        if view.is_depth_only() {
            recorder.transition(&self.depth, depth_layout, SHADOW_LAYOUT);
        }
        Ok(())
    }
}

/// What a view's canvas is, without its shadows.
pub(super) fn target(view: &View) -> ViewTarget {
    let colors = &COLORS[..headless_outputs(view).len()];
    let target = colors.iter().fold(ViewTarget::depth_only(DEPTH), |target, color| target.output(color.0, color.1));
    if colors.len() == 1 { target.samples(SampleCountFlags::TYPE_4) } else { target }
}

/// # Safety
/// The picture is one that [`Canvas::record`] left, and the span holds all its pixels.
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
