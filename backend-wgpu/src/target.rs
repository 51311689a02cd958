//! What the host will draw each view into.

use throng_core::{BackendError, Style, View};
use throng_gpu::{ColorKind, Output, Shadow, Target};
use wgpu::TextureFormat as Format;

const MOST_ATTACHMENTS: usize = 8;

/// The attachments of the passes in which the host will draw one view. They reach at least to the view's far corner.
#[derive(Clone, Debug)]
#[must_use]
pub struct ViewTarget {
    /// `None` for a view that the host draws with its own shaders.
    pub(crate) attachments: Option<Attachments>,
    /// Those of the pass for blended parts, if they are others.
    pub(crate) transparent: Option<Attachments>,
    pub(crate) prepass: Option<Attachments>,
    pub(crate) shadow_maps: Option<wgpu::TextureView>,
    cascades: [Option<Shadow>; View::MAX_CASCADES],
    pub(crate) origin: [u32; 2],
    pub(crate) is_lit_by_host: bool,
    pub(crate) style: Option<Style>,
    /// Why it cannot be used.
    fault: Option<&'static str>,
}

/// Everything about a pass that its pipelines depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attachments {
    colors: [Option<(Output, Format)>; MOST_ATTACHMENTS],
    pub(crate) depth: Format,
    pub(crate) samples: u32,
}

impl Attachments {
    /// In order.
    pub(crate) fn colors(&self) -> impl Iterator<Item = (Output, Format)> + use<> {
        self.colors.into_iter().flatten()
    }

    pub(crate) fn has_colors(&self) -> bool {
        self.colors[0].is_some()
    }

    pub(crate) fn format(&self, output: Output) -> Option<Format> {
        self.colors().find(|color| color.0 == output).map(|(_, format)| format)
    }
}

impl ViewTarget {
    /// One colour and one depth attachment, with one sample. A floating-point format gets linear light; any other
    /// ends up holding sRGB. A stencil is neither tested nor written.
    pub fn new(color: Format, depth: Format) -> Self {
        Self::depth_only(depth).output(Output::Color, color)
    }

    /// A depth attachment alone: for a [depth-only](View::depth_only) view, or to add [outputs](Self::output) to.
    pub fn depth_only(depth: Format) -> Self {
        Self {
            attachments: Some(Attachments { colors: [None; MOST_ATTACHMENTS], depth, samples: 1 }),
            ..Self::draw_list()
        }
    }

    /// No attachments: the host draws the view with its own shaders, from its [`DrawList`](crate::DrawList).
    pub fn draw_list() -> Self {
        let (attachments, transparent, prepass, shadow_maps, cascades, origin, is_lit_by_host, style, fault) =
            Default::default();
        Self { attachments, transparent, prepass, shadow_maps, cascades, origin, is_lit_by_host, style, fault }
    }

    /// Adds the pass's next colour attachment, up to eight, and says what goes into it.
    pub fn output(mut self, output: Output, format: Format) -> Self {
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

    /// Has the opaque parts [drawn first](crate::WgpuBackend::draw_prepass) in a pass with the attachments of another
    /// target, which has the same depth attachment.
    pub fn after_prepass(self, prepass: Self) -> Self {
        Self { prepass: prepass.attachments, fault: self.fault.or(prepass.fault), ..self }
    }

    /// Puts the view's top left corner at this pixel of the attachments, for a split screen or an atlas.
    pub fn at(self, origin: [u32; 2]) -> Self {
        Self { origin, ..self }
    }

    /// Sets the samples of each pixel.
    pub fn samples(mut self, samples: u32) -> Self {
        self.attachments.iter_mut().for_each(|attachments| attachments.samples = samples);
        self
    }

    /// Shades this view in another style than the frame's.
    pub fn style(self, style: Style) -> Self {
        Self { style: Some(style), ..self }
    }

    /// Puts avatars in the host's shadows, and lights them from where the maps are drawn. Takes a `D2Array` view of a
    /// depth texture, and up to four maps of one light in it, the nearest first.
    pub fn shadow_cascades(self, texture: &wgpu::TextureView, maps: &[ShadowMap]) -> Self {
        let fault = (maps.len() > View::MAX_CASCADES).then_some("a target has up to four shadow cascades");
        let cascades = std::array::from_fn(|index| Some(maps.get(index)?.0));
        Self { shadow_maps: Some(texture.clone()), cascades, fault: self.fault.or(fault), ..self }
    }

    /// Leaves shadows, further lights, fog and the encoding of colours to a function of the host's, which then makes
    /// the view's pipelines from their [`Recipe`](crate::Recipe)s.
    pub fn lit_by_host(self) -> Self {
        Self { is_lit_by_host: true, ..self }
    }

    /// Refuses what no device can draw, or what does not suit the view.
    pub(crate) fn check(&self, view: &View) -> Result<(), BackendError> {
        let shaded = || self.attachments.into_iter().chain(self.transparent);
        let faults = [
            (
                self.passes().any(|it| !matches!(it.samples, 1 | 2 | 4 | 8 | 16)),
                "a target has 1, 2, 4, 8 or 16 samples",
            ),
            (self.passes().any(|it| !it.depth.has_depth_aspect()), "a target's depth format has no depth"),
            (
                shaded().any(|it| it.has_colors() == view.is_depth_only()),
                "a depth-only view needs a depth-only target, and no other may have one",
            ),
            (
                view.motion_id().is_none() && self.format(Output::Motion).is_some(),
                "a target with motion needs a view `with_motion`",
            ),
            (
                self.prepass.is_some_and(|it| {
                    Some((it.depth, it.samples)) != self.attachments.map(|it| (it.depth, it.samples))
                }),
                "a prepass has its target's depth format and samples",
            ),
            (
                view.is_depth_only() && (self.is_lit_by_host || self.prepass.is_some()),
                "a depth-only view has no light and no prepass",
            ),
        ];
        let fault = self.fault.or(faults.into_iter().find_map(|(is_so, cause)| is_so.then_some(cause)));
        fault.map_or(Ok(()), |cause| Err(BackendError::Invalid(cause.into())))
    }

    pub(crate) fn passes(&self) -> impl Iterator<Item = Attachments> + use<> {
        [self.attachments, self.transparent, self.prepass].into_iter().flatten()
    }

    pub(crate) fn for_shaders(&self) -> Target {
        use Format::{
            R16Float, R32Float, Rg11b10Ufloat, Rg16Float, Rg32Float, Rgba8Snorm, Rgba16Float, Rgba16Snorm, Rgba32Float,
        };
        let color_kind = |format: Format| match format {
            R16Float | R32Float | Rg16Float | Rg32Float | Rg11b10Ufloat | Rgba16Float | Rgba32Float => ColorKind::Float,
            _ if self.is_lit_by_host => ColorKind::Float,
            _ if format.is_srgb() => ColorKind::Srgb,
            _ => ColorKind::Unorm,
        };
        let is_signed = |format| matches!(format, Rgba8Snorm | Rgba16Snorm | Rgba16Float | Rgba32Float);
        let mut opaque = self.attachments.into_iter().chain(self.prepass).flat_map(|it| it.colors());
        Target {
            is_draw_list: self.attachments.is_none(),
            is_lit_by_host: self.is_lit_by_host,
            samples: self.attachments.map_or(1, |attachments| attachments.samples),
            color: self.format(Output::Color).map(color_kind),
            has_outputs: opaque.any(|(output, _)| !matches!(output, Output::Color | Output::Untouched)),
            has_unsigned_normals: self.format(Output::Normal).is_some_and(|format| !is_signed(format)),
            origin: self.origin,
            cascades: self.cascades,
        }
    }

    fn format(&self, output: Output) -> Option<Format> {
        self.passes().find_map(|attachments| attachments.format(output))
    }
}

/// One of the host's shadow maps. Only fragment shaders read it, so it may be drawn after `prepare`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ShadowMap(Shadow);

impl ShadowMap {
    /// Takes the camera that it is drawn from, and its layer of the texture.
    pub fn new(light: View, layer: u32) -> Self {
        Self(Shadow { layer, ..Shadow::new(light) })
    }

    /// How many metres nearer the light a thing must be to shadow a surface. The default is 0.06, or two
    /// texels of an orthographic map if that is more.
    pub fn bias(self, bias: f32) -> Self {
        Self(Shadow { bias, ..self.0 })
    }

    /// Says that the layer is an atlas, in which the light's view begins at this texel. Otherwise it fills the layer.
    pub fn at(self, origin: [u32; 2]) -> Self {
        Self(Shadow { origin: Some(origin), ..self.0 })
    }
}
