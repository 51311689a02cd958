//! What any wgpu program has: a device, attachments, passes, and a way to save a picture.

use throng_wgpu::wgpu::{self, TextureFormat, TextureUsages};

pub(crate) type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub(crate) const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const SIZE: [u32; 2] = [640, 360];

#[derive(Clone)]
pub(crate) struct Host {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
}

impl Host {
    /// With those of the features that the adapter has.
    pub(crate) fn new(wanted: wgpu::Features) -> Fallible<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        let required_limits = if wanted.is_empty() { wgpu::Limits::default() } else { adapter.limits() };
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wanted,
            required_limits,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        Ok(Self { device, queue })
    }

    pub(crate) fn attachment(
        &self,
        format: TextureFormat,
        [width, height]: [u32; 2],
        sample_count: u32,
    ) -> wgpu::TextureView {
        let readable = if sample_count == 1 {
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC
        } else {
            TextureUsages::empty()
        };
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | readable,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    /// Submits the encoder, and returns what a texture of [`SIZE`] then holds.
    pub(crate) fn read(
        &self,
        mut encoder: wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
    ) -> Fallible<image::RgbaImage> {
        let ([width, height], usage) = (SIZE, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        let descriptor =
            wgpu::BufferDescriptor { label: None, size: (4 * width * height).into(), usage, mapped_at_creation: false };
        let (buffer, texture) = (self.device.create_buffer(&descriptor), picture.texture());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(image::RgbaImage::from_raw(width, height, buffer.get_mapped_range(..).to_vec()).ok_or("too few pixels")?)
    }
}

/// Clears the colours, each of which may resolve into a second texture. Depth is reversed.
pub(crate) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colors: &[(&wgpu::TextureView, Option<&wgpu::TextureView>)],
    clear: wgpu::Color,
    (depth, load): (&wgpu::TextureView, wgpu::LoadOp<f32>),
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store };
    let colors = colors.iter().map(|&(view, resolve_target)| {
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
    });
    let depth_ops = Some(wgpu::Operations { load, store: wgpu::StoreOp::Store });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &colors.collect::<Vec<_>>(),
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// For a shader with the entry points `vertex` and `fragment`.
pub(crate) fn pipeline(
    device: &wgpu::Device,
    wgsl: &str,
    layout: Option<&wgpu::PipelineLayout>,
    buffers: &[wgpu::VertexBufferLayout<'_>],
    samples: u32,
) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(wgsl.into()),
    });
    let topology =
        if buffers.is_empty() { wgpu::PrimitiveTopology::TriangleStrip } else { wgpu::PrimitiveTopology::TriangleList };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Greater),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(COLOR.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}
