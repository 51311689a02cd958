//! The attachments of a frame's views, and the passes that draw into them.

use throng_core::{BackendError, View};
use throng_gpu::{Output, headless_outputs};
use wgpu::{TextureFormat as Format, TextureUsages as Usage};

use crate::gpu::Gpu;
use crate::target::{ShadowMap, ViewTarget};

const DEPTH: Format = Format::Depth32Float;
/// In the order of [`headless_outputs`]. Together they take all the 32 bytes a sample that WebGPU promises.
const FORMATS: [Format; 5] =
    [Format::Rgba8UnormSrgb, Format::Rgb10a2Unorm, Format::Rgba8UnormSrgb, Format::R32Uint, Format::Rg16Float];

pub(super) struct Canvases {
    /// Each view's size, and how many colour attachments it has.
    shapes: Vec<([u32; 2], usize)>,
    all: Vec<Canvas>,
    /// A layer for each depth-only view, as large as the largest.
    shadow_maps: wgpu::TextureView,
}

struct Canvas {
    depth: wgpu::TextureView,
    layer: u32,
    /// What can be read back.
    colors: Vec<wgpu::TextureView>,
    /// The samples that resolve to the picture. Every device has four, and the CPU backend draws with as many.
    samples: Option<wgpu::TextureView>,
}

impl Canvases {
    pub(super) fn new(gpu: &Gpu, views: &[View]) -> Result<Self, BackendError> {
        views.iter().try_for_each(|view| gpu.check_size(view.size()))?;
        let lights = || views.iter().filter(|view| view.is_depth_only());
        let ([width, height], layers) =
            ([0, 1].map(|axis| lights().map(|it| it.size()[axis]).max().unwrap_or(1)), lights().count().max(1));
        if layers > gpu.limits.max_texture_array_layers as usize {
            return Err(BackendError::Unsupported(format!("{layers} depth-only views")));
        }
        let maps = texture(gpu, DEPTH, [width, height, layers as u32], 1, Usage::TEXTURE_BINDING)?;
        let part = |dimension, base_array_layer, array_layer_count| {
            maps.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(dimension),
                base_array_layer,
                array_layer_count,
                ..Default::default()
            })
        };
        let mut layer = 0;
        let canvas = |view: &View| {
            let (count, [width, height]) = (headless_outputs(view).len(), view.size());
            let whole = |format, samples, usage| {
                Ok(texture(gpu, format, [width, height, 1], samples, usage)?.create_view(&Default::default()))
            };
            let canvas = Canvas {
                depth: if count == 0 {
                    part(wgpu::TextureViewDimension::D2, layer, Some(1))
                } else {
                    whole(DEPTH, samples(view), Usage::empty())?
                },
                layer,
                colors: FORMATS[..count]
                    .iter()
                    .map(|&format| whole(format, 1, Usage::COPY_SRC))
                    .collect::<Result<_, BackendError>>()?,
                samples: (count == 1).then(|| whole(FORMATS[0], samples(view), Usage::empty())).transpose()?,
            };
            layer += u32::from(count == 0);
            Ok(canvas)
        };
        let all = views.iter().map(canvas).collect::<Result<_, BackendError>>()?;
        Ok(Self {
            shapes: shapes(views).collect(),
            all,
            shadow_maps: part(wgpu::TextureViewDimension::D2Array, 0, None),
        })
    }

    pub(super) fn suit(&self, views: &[View]) -> bool {
        shapes(views).eq(self.shapes.iter().copied())
    }

    /// The backend refuses shadows from anything but depth-only views.
    pub(super) fn target(&self, view: &View, views: &[View]) -> ViewTarget {
        let map = |index: usize| Some(ShadowMap::new(*views.get(index)?, self.all[index].layer).at([0; 2]));
        match &view.shadow_views().map_while(map).collect::<Vec<_>>()[..] {
            [] => target(view),
            maps => target(view).shadow_cascades(&self.shadow_maps, maps),
        }
    }

    pub(super) fn texture(&self, view: usize, output: Output) -> Option<&wgpu::Texture> {
        Some(self.all.get(view)?.colors.get(output as usize)?.texture())
    }

    pub(super) fn bytes(&self) -> u64 {
        let own = self
            .all
            .iter()
            .filter(|it| !it.colors.is_empty())
            .flat_map(|it| it.colors.iter().chain(&it.samples).chain([&it.depth]));
        let bytes =
            |it: &wgpu::Texture| it.format().theoretical_memory_footprint(it.size()) * u64::from(it.sample_count());
        own.chain([&self.shadow_maps]).map(|view| bytes(view.texture())).sum()
    }

    /// Begins the pass of the view with this number.
    pub(super) fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        number: usize,
        view: &View,
    ) -> wgpu::RenderPass<'a> {
        let (canvas, store_if) =
            (&self.all[number], |is_kept| if is_kept { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard });
        let color = |color| {
            Some(wgpu::RenderPassColorAttachment {
                view: canvas.samples.as_ref().unwrap_or(color),
                depth_slice: None,
                resolve_target: canvas.samples.as_ref().map(|_| color),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store: store_if(canvas.samples.is_none()),
                },
            })
        };
        let load = wgpu::LoadOp::Clear(if view.has_reversed_depth() { 0.0 } else { 1.0 });
        let depth_ops = Some(wgpu::Operations { load, store: store_if(view.is_depth_only()) });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &canvas.colors.iter().map(color).collect::<Vec<_>>(),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &canvas.depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}

/// What a view's canvas is, without its shadows.
pub(super) fn target(view: &View) -> ViewTarget {
    let colors = headless_outputs(view).iter().zip(FORMATS);
    colors
        .fold(ViewTarget::depth_only(DEPTH), |target, (&output, format)| target.output(output, format))
        .samples(samples(view))
}

fn samples(view: &View) -> u32 {
    if headless_outputs(view).len() == 1 { 4 } else { 1 }
}

fn shapes(views: &[View]) -> impl Iterator<Item = ([u32; 2], usize)> {
    views.iter().map(|view| (view.size(), headless_outputs(view).len()))
}

fn texture(
    gpu: &Gpu,
    format: Format,
    [width, height, layers]: [u32; 3],
    samples: u32,
    usage: Usage,
) -> Result<wgpu::Texture, BackendError> {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("canvas"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | Usage::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    gpu.allocate("a picture", |device| device.create_texture(&descriptor))
}
