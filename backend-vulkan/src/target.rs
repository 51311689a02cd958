//! What the host will draw each view into.

use ash::vk;
use throng_core::View;
use throng_gpu::{ColorKind, Output, Shadow, Target};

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

const SIGNED_FORMATS: [vk::Format; 9] = [
    vk::Format::R8G8B8A8_SNORM,
    vk::Format::B8G8R8A8_SNORM,
    vk::Format::A8B8G8R8_SNORM_PACK32,
    vk::Format::A2B10G10R10_SNORM_PACK32,
    vk::Format::R16G16B16A16_SNORM,
    vk::Format::R16G16B16_SFLOAT,
    vk::Format::R16G16B16A16_SFLOAT,
    vk::Format::R32G32B32_SFLOAT,
    vk::Format::R32G32B32A32_SFLOAT,
];

const MOST_ATTACHMENTS: usize = 8;

/// The attachments of the pass in which the host will draw one view. They reach at least to the view's far corner.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ViewTarget {
    /// `None` for a view that the host draws with its own shaders.
    pub(crate) attachments: Option<Attachments>,
    /// Those of the pass for blended parts, if they are others.
    pub(crate) transparent: Option<Attachments>,
    pub(crate) cascades: [Option<ShadowMap>; View::MAX_CASCADES],
    pub(crate) origin: [u32; 2],
    /// Why it cannot be used.
    pub(crate) fault: Option<&'static str>,
}

/// Everything about a pass that its pipelines depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attachments {
    colors: [Option<(Output, vk::Format)>; MOST_ATTACHMENTS],
    pub(crate) depth: vk::Format,
    pub(crate) stencil: vk::Format,
    pub(crate) samples: vk::SampleCountFlags,
    pub(crate) render_pass: vk::RenderPass,
    pub(crate) subpass: u32,
}

impl Attachments {
    /// In order.
    pub(crate) fn colors(&self) -> impl Iterator<Item = (Output, vk::Format)> + use<> {
        self.colors.into_iter().flatten()
    }

    pub(crate) fn format(&self, output: Output) -> Option<vk::Format> {
        self.colors().find(|color| color.0 == output).map(|(_, format)| format)
    }

    pub(crate) fn has_outputs(&self) -> bool {
        self.colors().any(|(output, _)| !matches!(output, Output::Color | Output::Untouched))
    }
}

impl ViewTarget {
    /// One colour and one depth attachment, with one sample. A floating-point format gets linear light; an `_SRGB`
    /// or `_UNORM` one ends up holding sRGB.
    pub fn new(color: vk::Format, depth: vk::Format) -> Self {
        Self::depth_only(depth).output(Output::Color, color)
    }

    /// A depth attachment alone: for a [depth-only](View::depth_only) view, or to add [outputs](Self::output) to.
    pub fn depth_only(depth: vk::Format) -> Self {
        let attachments = Attachments {
            colors: [None; MOST_ATTACHMENTS],
            depth,
            stencil: vk::Format::UNDEFINED,
            samples: vk::SampleCountFlags::TYPE_1,
            render_pass: vk::RenderPass::null(),
            subpass: 0,
        };
        Self { attachments: Some(attachments), ..Self::draw_list() }
    }

    /// No attachments: the host draws the view with its own shaders, from its [`DrawList`](crate::DrawList).
    pub fn draw_list() -> Self {
        Self { attachments: None, transparent: None, cascades: Default::default(), origin: [0; 2], fault: None }
    }

    /// Adds the pass's next colour attachment, up to eight, and says what goes into it.
    pub fn output(mut self, output: Output, format: vk::Format) -> Self {
        let Some(attachments) = &mut self.attachments else { return self };
        let is_repeated = output != Output::Untouched && attachments.format(output).is_some();
        match attachments.colors.iter_mut().find(|color| color.is_none()) {
            Some(free) if !is_repeated => *free = Some((output, format)),
            _ => self.fault = Some("a target has up to eight colour attachments, and no output twice"),
        }
        self
    }

    /// Draws the blended parts in a pass with the attachments of another target, as a deferred renderer does.
    pub fn transparent_into(self, forward: Self) -> Self {
        Self { transparent: forward.attachments, fault: self.fault.or(forward.fault), ..self }
    }

    /// Puts the view's top left corner at this pixel of the attachments, for a split screen or an atlas.
    pub fn at(self, origin: [u32; 2]) -> Self {
        Self { origin, ..self }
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
        self.shadow_cascades(&[shadow_map])
    }

    /// The same with up to four maps of one light, the nearest first. A surface takes the first that holds it.
    pub fn shadow_cascades(self, maps: &[ShadowMap]) -> Self {
        let fault = (maps.len() > View::MAX_CASCADES).then_some("a target has up to four shadow cascades");
        Self { cascades: std::array::from_fn(|index| maps.get(index).copied()), fault: self.fault.or(fault), ..self }
    }

    pub(crate) fn passes(&self) -> impl Iterator<Item = Attachments> + use<> {
        self.attachments.into_iter().chain(self.transparent)
    }

    pub(crate) fn for_shaders(&self) -> Target {
        let format = |output| self.passes().find_map(|attachments| attachments.format(output));
        Target {
            is_draw_list: self.attachments.is_none(),
            is_lit_by_host: false,
            samples: self.attachments.map_or(1, |attachments| attachments.samples.as_raw()),
            color: format(Output::Color).map(color_kind),
            has_outputs: self.attachments.is_some_and(|attachments| attachments.has_outputs()),
            has_unsigned_normals: format(Output::Normal).is_some_and(|format| !SIGNED_FORMATS.contains(&format)),
            origin: self.origin,
            cascades: self.cascades.map(|map| Some(map?.shadow)),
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

    /// Says that the image is an atlas, in which the light's view begins at this texel. Otherwise it fills the image.
    pub fn at(self, origin: [u32; 2]) -> Self {
        Self { shadow: Shadow { origin: Some(origin), ..self.shadow }, ..self }
    }
}
