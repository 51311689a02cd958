//! Everything that one render pipeline is made from.

use throng_core::View;
use throng_gpu::{Bucket, DrawPass, Output, Pass, Sides};
use throng_shaders::wgsl;

use super::list::DrawList;
use crate::target::Attachments;

/// Everything that one render pipeline is made from, for a host that [lights avatars itself](crate::ViewTarget::lit_by_host).
///
/// Both entry points are `main`. The fragment shader lacks one function, which the host appends:
///
/// ```wgsl
/// fn throng_host_light(shaded: ThrongShaded, normal: vec3f, position: vec3f, pixel: vec2f) -> vec3f
/// ```
///
/// `shaded.lit` and `shaded.shadowed` are the surface's colours in and out of the style's light, and further light is
/// multiplied by `shaded.diffuse`. The position is less the eye, and the pixel is in the attachments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub(super) attachments: Attachments,
    /// `None` brings in what the compute rasteriser drew.
    pub(super) pass: Option<Pass>,
    pub(super) sides: Sides,
    pub(super) variant: u32,
    pub(super) is_mirrored: bool,
    pub(super) nearer: wgpu::CompareFunction,
    pub(super) is_lit_by_host: bool,
}

impl Recipe {
    /// The composite of a pass, from which its other recipes follow.
    pub(super) fn new(view: &View, attachments: Attachments, variant: u32) -> Self {
        let nearer =
            if view.has_reversed_depth() { wgpu::CompareFunction::Greater } else { wgpu::CompareFunction::Less };
        Self {
            attachments,
            pass: None,
            sides: Sides::Both,
            variant,
            is_mirrored: view.is_mirrored(),
            nearer,
            is_lit_by_host: false,
        }
    }

    /// For a pass that finds its own depths there already.
    pub(super) fn after_prepass(self) -> Self {
        use wgpu::CompareFunction::{Greater, GreaterEqual, LessEqual};
        Self { nearer: if self.nearer == Greater { GreaterEqual } else { LessEqual }, ..self }
    }

    /// Those of the same pass for each of its buckets.
    pub(super) fn buckets(self, pass: DrawPass) -> impl Iterator<Item = (Bucket, Self)> {
        // Faces and outlines lie over a surface, so a prepass of depth alone can do without them.
        let buckets = if self.attachments.has_colors() { pass.buckets() } else { DrawPass::Depth.buckets() };
        buckets
            .iter()
            .map(move |&bucket| (bucket, Self { pass: Some(bucket.pass()), sides: pass.sides(bucket), ..self }))
    }

    /// The vertex shader, with the backend's bindings in this group.
    pub fn vertex_wgsl(&self, group: u32) -> String {
        self.specialised(if self.pass.is_some() { wgsl::avatar_vertex() } else { wgsl::composite_vertex() }, group)
    }

    /// The fragment shader, if it needs one.
    pub fn fragment_wgsl(&self, group: u32) -> Option<String> {
        let text = match (self.pass, self.attachments.has_colors()) {
            (None, true) => wgsl::composite(),
            (None, false) => wgsl::composite_depth(),
            (Some(Pass::Opaque), false) => return None,
            (Some(_), false) => wgsl::depth_cutout(),
            (Some(Pass::Face), true) => wgsl::face(),
            (Some(Pass::Outline), true) => wgsl::outline(),
            (Some(_), true) => wgsl::cel(),
        };
        let location =
            |own| self.attachments.colors().position(|(output, _)| output as u32 == own && self.writes(output));
        let text = wgsl::with_outputs(&self.specialised(text, group), |own| Some(location(own)? as u32));
        Some(if self.is_lit_by_host { wgsl::without_host_light(&text) } else { text })
    }

    /// Its vertex buffers.
    pub fn buffers(&self) -> &'static [wgpu::VertexBufferLayout<'static>] {
        if self.pass.is_some() { &[DrawList::VERTEX_BUFFER] } else { &[] }
    }

    /// Its colour attachments.
    pub fn targets(&self) -> Vec<Option<wgpu::ColorTargetState>> {
        let target = |(output, format)| {
            let blend =
                (self.is_blended() && self.writes(output)).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let write_mask = if self.writes(output) { wgpu::ColorWrites::ALL } else { wgpu::ColorWrites::empty() };
            Some(wgpu::ColorTargetState { format, blend, write_mask })
        };
        self.attachments.colors().map(target).collect()
    }

    /// Its winding and culling.
    pub fn primitive(&self) -> wgpu::PrimitiveState {
        let front_face = if self.is_mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw };
        let cull_mode = match self.sides {
            Sides::Front => Some(wgpu::Face::Back),
            Sides::Back => Some(wgpu::Face::Front),
            Sides::Both => None,
        };
        wgpu::PrimitiveState { front_face, cull_mode, ..Default::default() }
    }

    /// Its depth test.
    pub fn depth_stencil(&self) -> wgpu::DepthStencilState {
        wgpu::DepthStencilState {
            format: self.attachments.depth,
            depth_write_enabled: Some(!self.is_blended()),
            depth_compare: Some(self.nearer),
            stencil: Default::default(),
            bias: Default::default(),
        }
    }

    /// Its samples.
    pub fn multisample(&self) -> wgpu::MultisampleState {
        wgpu::MultisampleState { count: self.attachments.samples, ..Default::default() }
    }

    pub(crate) fn is_lit_by_host(&self) -> bool {
        self.is_lit_by_host
    }

    fn is_blended(&self) -> bool {
        self.pass == Some(Pass::Blend)
    }

    fn writes(&self, output: Output) -> bool {
        output == Output::Color || !self.is_blended() && output != Output::Untouched
    }

    fn specialised(&self, text: &str, group: u32) -> String {
        wgsl::in_group(&wgsl::with_constants(text, [self.pass.map_or(0, |pass| pass as u32), self.variant]), group)
    }
}
