//! An app with no window, whose frames the tests step and read.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache, TextureFormat, TextureUsages};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_throng::prelude::*;
use image::RgbaImage;
use throng_wgpu::wgpu;

pub(crate) const SIZE: UVec2 = UVec2::new(384, 256);

pub(crate) struct Studio {
    pub(crate) app: App,
    pub(crate) target: Handle<Image>,
    /// Bevy's task pools are the process's.
    _turn: MutexGuard<'static, ()>,
}

impl Studio {
    pub(crate) fn new(assets: &Path) -> Option<Self> {
        Self::with(assets, ThrongPlugin::default())
    }

    /// Time stands still until a test moves it.
    pub(crate) fn with(assets: &Path, throng: ThrongPlugin) -> Option<Self> {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        throng_test_kit::or_skip("a wgpu adapter", bevy::tasks::block_on(instance.request_adapter(&default())))?;
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(AssetPlugin { file_path: assets.to_string_lossy().into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins((
            if std::env::var_os("RUST_LOG").is_some() { plugins } else { plugins.disable::<LogPlugin>() },
            throng,
        ));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
            .insert_resource(ClearColor(Color::srgb(0.0, 0.0, 1.0)));
        app.insert_resource(bevy::light::DirectionalLightShadowMap { size: 512 })
            .insert_resource(bevy::light::PointLightShadowMap { size: 256 });
        app.finish();
        app.cleanup();
        let mut image = Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = app.world_mut().add_asset(image);
        Some(Self { app, target, _turn: turn })
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub(crate) fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub(crate) fn camera(&mut self, eye: Vec3, target: Vec3) -> Entity {
        self.spawn((
            Camera3d::default(),
            RenderTarget::from(self.target.clone()),
            Transform::from_translation(eye).looking_at(target, Vec3::Y),
        ))
    }

    pub(crate) fn mesh(&mut self, mesh: impl Into<Mesh>, material: impl Into<StandardMaterial>, place: Vec3) -> Entity {
        let world = self.app.world_mut();
        let bundle = (Mesh3d(world.add_asset(mesh)), MeshMaterial3d::<StandardMaterial>(world.add_asset(material)));
        self.spawn((bundle, Transform::from_translation(place)))
    }

    pub(crate) fn crowd(&self) -> &ThrongCrowd {
        self.app.world().resource()
    }

    pub(crate) fn step(&mut self, seconds: f32) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds))).update();
    }

    /// Steps until something has come from another thread.
    pub(crate) fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..6000 {
            if is_done(self) {
                return;
            }
            self.step(0.0);
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("it never came");
    }

    /// Lets loads end and Bevy's pipelines follow, and takes a picture.
    pub(crate) fn shoot(&mut self, name: &str) -> RgbaImage {
        self.step(0.0);
        self.app.world_mut().resource_mut::<ThrongCrowd>().settle();
        (0..3).for_each(|_| self.step(0.0));
        self.until(|studio| studio.render_world().resource::<PipelineCache>().waiting_pipelines().next().is_none());
        self.step(0.0);
        self.picture(name)
    }

    /// What the last frame drew. It is also left in the target folder, to be looked at.
    pub(crate) fn picture(&self, name: &str) -> RgbaImage {
        let world = self.render_world();
        assert!(self.app.should_exit().is_none(), "Bevy has met an error of wgpu's; set RUST_LOG to see it");
        for pipeline in world.resource::<PipelineCache>().pipelines() {
            if let CachedPipelineState::Err(error) = &pipeline.state {
                panic!("a pipeline has failed: {error}");
            }
        }
        let texture = &world.resource::<RenderAssets<GpuImage>>().get(&self.target).unwrap().texture;
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE.x), ..default() };
        let bytes = self.download((4 * SIZE.element_product()).into(), |encoder, buffer| {
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                texture.size(),
            );
        });
        let picture = RgbaImage::from_raw(SIZE.x, SIZE.y, bytes).unwrap();
        picture.save(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("png")).unwrap();
        picture
    }

    /// One texel of a texture that cannot be copied.
    pub(crate) fn texel(&self, texture: &wgpu::TextureView, UVec2 { x, y }: UVec2) -> Vec4 {
        let source = format!(
            "@group(0) @binding(0) var source: texture_2d<f32>;
            @group(0) @binding(1) var<storage, read_write> texel: vec4f;
            @compute @workgroup_size(1) fn main() {{ texel = textureLoad(source, vec2({x}, {y}), 0); }}"
        );
        let device = self.render_world().resource::<RenderDevice>().wgpu_device();
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let descriptor = wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module,
            entry_point: None,
            compilation_options: default(),
            cache: None,
        };
        let (pipeline, usage) =
            (device.create_compute_pipeline(&descriptor), wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
        let texel =
            device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 16, usage, mapped_at_creation: false });
        let resources = [(0, wgpu::BindingResource::TextureView(texture)), (1, texel.as_entire_binding())];
        let (entries, layout) = (
            &resources.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
            &pipeline.get_bind_group_layout(0),
        );
        let bytes = self.download(16, |encoder, buffer| {
            let mut pass = encoder.begin_compute_pass(&default());
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(
                0,
                &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }),
                &[],
            );
            pass.dispatch_workgroups(1, 1, 1);
            drop(pass);
            encoder.copy_buffer_to_buffer(&texel, 0, buffer, 0, 16);
        });
        bytemuck::pod_read_unaligned(&bytes)
    }

    fn download(&self, size: u64, copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer)) -> Vec<u8> {
        let device = self.render_world().resource::<RenderDevice>().wgpu_device();
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer =
            device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let mut encoder = device.create_command_encoder(&default());
        copy(&mut encoder, &buffer);
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        self.render_world().resource::<RenderQueue>().submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).to_vec()
    }

    /// The pixel of a camera that shows a place.
    pub(crate) fn pixel(&self, camera: Entity, place: Vec3) -> (u32, u32) {
        let (lens, transform) = self.app.world().entity(camera).components::<(&Camera, &GlobalTransform)>();
        lens.world_to_viewport(transform, place).unwrap().as_uvec2().into()
    }

    fn render_world(&self) -> &World {
        self.app.sub_app(RenderApp).world()
    }
}

/// How many pixels differ clearly.
pub(crate) fn difference(a: &RgbaImage, b: &RgbaImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 24)).count()
}

pub(crate) fn brightness(picture: &RgbaImage, pixel: (u32, u32)) -> u32 {
    picture[pixel].0[..3].iter().copied().map(u32::from).sum::<u32>() / 3
}
