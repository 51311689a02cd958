//! What the host will draw each view into.

use ash::vk;
use throng_core::View;
use throng_gpu::{ColorKind, Shadow, Target};

const SRGB_FORMATS: [vk::Format; 7] = [
    vk::Format::R8_SRGB,
    vk::Format::R8G8_SRGB,
    vk::Format::R8G8B8_SRGB,
    vk::Format::B8G8R8_SRGB,
    vk::Format::R8G8B8A8_SRGB,
    vk::Format::B8G8R8A8_SRGB,
    vk::Format::A8B8G8R8_SRGB_PACK32,
];

const FLOAT_FORMATS: [vk::Format; 10] = [
    vk::Format::R16_SFLOAT,
    vk::Format::R16G16_SFLOAT,
    vk::Format::R32_SFLOAT,
    vk::Format::R32G32_SFLOAT,
    vk::Format::B10G11R11_UFLOAT_PACK32,
    vk::Format::E5B9G9R9_UFLOAT_PACK32,
    vk::Format::R16G16B16_SFLOAT,
    vk::Format::R16G16B16A16_SFLOAT,
    vk::Format::R32G32B32_SFLOAT,
    vk::Format::R32G32B32A32_SFLOAT,
];

/// The attachments of the pass in which the host will draw one view. They are at least as large as the view.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ViewTarget {
    /// `None` for a view that the host draws with its own shaders.
    pub(crate) attachments: Option<Attachments>,
    pub(crate) shadow_map: Option<ShadowMap>,
}

/// Everything about a pass that its pipelines depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attachments {
    pub(crate) color: Option<vk::Format>,
    pub(crate) depth: vk::Format,
    pub(crate) stencil: vk::Format,
    pub(crate) samples: vk::SampleCountFlags,
    pub(crate) render_pass: vk::RenderPass,
    pub(crate) subpass: u32,
}

impl ViewTarget {
    /// One colour and one depth attachment, with one sample. A floating-point format gets linear light; an `_SRGB`
    /// or `_UNORM` one ends up holding sRGB.
    pub fn new(color: vk::Format, depth: vk::Format) -> Self {
        Self::depth_only(depth).with(|attachments| attachments.color = Some(color))
    }

    /// A depth attachment alone, for a [depth-only](View::depth_only) view.
    pub fn depth_only(depth: vk::Format) -> Self {
        let attachments = Attachments {
            color: None,
            depth,
            stencil: vk::Format::UNDEFINED,
            samples: vk::SampleCountFlags::TYPE_1,
            render_pass: vk::RenderPass::null(),
            subpass: 0,
        };
        Self { attachments: Some(attachments), shadow_map: None }
    }

    /// No attachments: the host draws the view with its own shaders, from its [`DrawList`](crate::DrawList).
    pub fn draw_list() -> Self {
        Self { attachments: None, shadow_map: None }
    }

    /// Sets the samples of each pixel.
    pub fn samples(self, samples: vk::SampleCountFlags) -> Self {
        self.with(|attachments| attachments.samples = samples)
    }

    /// Says that the pass has a stencil attachment. It is neither tested nor written.
    pub fn stencil(self, format: vk::Format) -> Self {
        self.with(|attachments| attachments.stencil = format)
    }

    /// Draws in a subpass of a render pass object, in place of dynamic rendering.
    ///
    /// The first frame with each object makes pipelines for it. The host may destroy it once its frames have finished.
    pub fn render_pass(self, render_pass: vk::RenderPass, subpass: u32) -> Self {
        self.with(|attachments| (attachments.render_pass, attachments.subpass) = (render_pass, subpass))
    }

    /// Puts avatars in the host's shadows, and lights them from where the map is drawn.
    pub fn shadow_map(self, shadow_map: ShadowMap) -> Self {
        Self { shadow_map: Some(shadow_map), ..self }
    }

    pub(crate) fn for_shaders(&self) -> Target {
        Target {
            is_draw_list: self.attachments.is_none(),
            samples: self.attachments.map_or(1, |attachments| attachments.samples.as_raw()),
            color: self.attachments.and_then(|attachments| attachments.color).map(color_kind),
            shadow: self.shadow_map.map(|map| map.shadow),
        }
    }

    fn with(mut self, change: impl FnOnce(&mut Attachments)) -> Self {
        self.attachments.as_mut().map(change);
        self
    }
}

fn color_kind(format: vk::Format) -> ColorKind {
    match format {
        _ if SRGB_FORMATS.contains(&format) => ColorKind::Srgb,
        _ if FLOAT_FORMATS.contains(&format) => ColorKind::Float,
        _ => ColorKind::Unorm,
    }
}

/// The host's shadow map. Only fragment shaders read it, so it may be drawn after `prepare`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ShadowMap {
    pub(crate) image: vk::ImageView,
    pub(crate) layout: vk::ImageLayout,
    shadow: Shadow,
}

impl ShadowMap {
    /// Takes a 2D view of the depth aspect of a sampled image, the layout that it will have while avatars are drawn,
    /// and the camera that it is drawn from.
    pub fn new(image: vk::ImageView, layout: vk::ImageLayout, light: View) -> Self {
        Self { image, layout, shadow: Shadow::new(light) }
    }

    /// How many metres nearer the light a thing must be to shadow a surface. The default is 0.06, or two
    /// texels of an orthographic map if that is more.
    pub fn bias(self, bias: f32) -> Self {
        Self { shadow: Shadow { bias, ..self.shadow }, ..self }
    }
}
