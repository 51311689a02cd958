//! How many avatars fit into a frame at 60 fps: Throng's, and Bevy's own skinned meshes with the same model and clip.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::camera::RenderTarget;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{DynamicSkinnedMeshBounds, VisibilityClass};
use bevy::gltf::{GltfMaterialExtras, GltfMaterialName, GltfMeshExtras, GltfMeshName, GltfSceneExtras, GltfSceneName};
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use bevy::render::render_resource::{PollType, TextureFormat, TextureUsages};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderQueue};
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_throng::prelude::*;
use clap::Parser;
use serde_json::json;

const FRAME_MS: f64 = 1000.0 / 60.0;

/// Finds the largest crowd of one model whose median frame takes 16.7 ms, with Throng and with Bevy alone.
#[derive(Parser)]
struct Options {
    /// A glTF or GLB file with a humanoid and its clip
    model: PathBuf,
    /// The clip's name [default: the file's only one]
    #[arg(long)]
    clip: Option<String>,
    /// Have the sun cast shadows, in Bevy's default cascades
    #[arg(long)]
    shadows: bool,
    /// The frames to time for each size of crowd
    #[arg(long, default_value_t = 60)]
    frames: usize,
    /// The most avatars to try
    #[arg(long, default_value_t = 1 << 20)]
    most: u32,
    /// Write a picture of each side's first crowd into this folder
    #[arg(long)]
    pictures: Option<PathBuf>,
    /// What `cargo bench` passes
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    Bevy,
    Throng,
}

#[derive(Resource)]
struct Clip(Handle<AnimationGraph>, AnimationNodeIndex);

struct Bench {
    app: App,
    options: Options,
    target: Handle<Image>,
    gltf: Handle<Gltf>,
    model: Handle<AvatarAsset>,
    crowd: Vec<Entity>,
}

fn main() -> Result {
    let mut bench = Bench::new(Options::parse())?;
    let [bevy, throng] = [Side::Bevy, Side::Throng].map(|side| bench.search(side));
    let (device, ratio) =
        (&bench.app.world().resource::<RenderAdapterInfo>().name, f64::from(throng) / f64::from(bevy));
    println!("{}", json!({ "device": device, "bevy_avatars": bevy, "throng_avatars": throng, "times_as_many": ratio }));
    Ok(())
}

impl Bench {
    fn new(options: Options) -> Result<Self> {
        let path = options.model.canonicalize()?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or("the model is not a file")?;
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(AssetPlugin { file_path: folder.to_string_lossy().into(), ..default() });
        let mut app = App::new();
        app.add_plugins((plugins.disable::<WinitPlugin>(), ThrongPlugin::default())).add_systems(Update, start_players);
        app.sub_app_mut(RenderApp).add_systems(Render, keep_two_frames_in_flight.in_set(RenderSystems::Cleanup));
        // Spawning a scene takes reflection, which only a feature of Bevy's registers by itself.
        macro_rules! register {
            ($($component:ty),*) => { $(app.register_type::<$component>();)* };
        }
        register!(Transform, GlobalTransform, TransformTreeChanged, Name, Children, ChildOf, Aabb, Mesh3d, SkinnedMesh);
        register!(Visibility, InheritedVisibility, ViewVisibility, VisibilityClass, DynamicSkinnedMeshBounds);
        register!(MeshMaterial3d<StandardMaterial>, AnimationPlayer, AnimationTargetId, AnimatedBy);
        register!(
            GltfExtras,
            GltfSceneName,
            GltfSceneExtras,
            GltfMeshName,
            GltfMeshExtras,
            GltfMaterialName,
            GltfMaterialExtras
        );
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        let mut image = Image::new_target_texture(1920, 1080, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = world.add_asset(image);
        // As in `throng-bench crowd`: 4 m outside one corner and 4 m up, with everybody in view.
        let lens = Projection::Perspective(PerspectiveProjection { fov: 60_f32.to_radians(), far: 1e4, ..default() });
        let place = Transform::from_xyz(2.83, 4.0, 2.83).looking_at(Vec3::new(-12.0, 0.0, -12.0), Vec3::Y);
        world.spawn((Camera3d::default(), RenderTarget::from(target.clone()), lens, place));
        let sun = DirectionalLight { illuminance: 6000.0, shadow_maps_enabled: options.shadows, ..default() };
        world.spawn((sun, Transform::from_xyz(3.0, 5.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y)));
        let floor = (
            Mesh3d(world.add_asset(Plane3d::new(Vec3::Y, Vec2::splat(2000.0)))),
            MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(0.45, 0.5, 0.55))),
        );
        world.spawn(floor);

        let server = world.resource::<AssetServer>().clone();
        let (gltf, model): (Handle<Gltf>, Handle<AvatarAsset>) =
            (server.load(PathBuf::from(name)), server.load(PathBuf::from(name)));
        while !(server.is_loaded_with_dependencies(&gltf) && server.is_loaded(&model)) {
            if server.load_state(&gltf).is_failed() || server.load_state(&model).is_failed() {
                return Err("the model did not load".into());
            }
            app.update();
        }
        let file = app.world().resource::<Assets<Gltf>>().get(&gltf).ok_or("the model is gone")?;
        let clip = options.clip.as_deref().map_or(file.animations.first(), |name| file.named_animations.get(name));
        let (graph, node) = AnimationGraph::from_clip(clip.ok_or("the model has no such clip")?.clone());
        let graph = app.world_mut().add_asset(graph);
        app.insert_resource(Clip(graph, node));
        Ok(Self { app, options, target, gltf, model, crowd: Vec::new() })
    }

    /// Doubles the crowd until it is too slow, and then narrows the gap to a twentieth.
    fn search(&mut self, side: Side) -> u32 {
        let (mut fast, mut slow, mut count) = (0, None, self.options.most.min(400));
        loop {
            let milliseconds = self.measure(side, count);
            eprintln!("{side:?}: {count} avatars take {milliseconds:.2} ms");
            if let Some(folder) = self.options.pictures.as_ref().filter(|_| fast == 0 && slow.is_none()) {
                self.app
                    .world_mut()
                    .spawn(Screenshot::image(self.target.clone()))
                    .observe(save_to_disk(folder.join(format!("{side:?}.png"))));
                (0..10).for_each(|_| self.app.update());
            }
            if milliseconds <= FRAME_MS {
                fast = count
            } else {
                slow = Some(count)
            }
            count = slow.map_or(self.options.most.min(2 * count), |slow| u32::midpoint(fast, slow));
            if count <= fast + fast / 40 {
                self.resize(side, 0);
                return fast;
            }
        }
    }

    /// The median frame, once everybody is drawn and playing.
    fn measure(&mut self, side: Side, count: u32) -> f64 {
        self.resize(side, count);
        self.app.update();
        self.app.world_mut().resource_mut::<ThrongCrowd>().settle();
        // Pipelines compile in the background, and until then frames are quick because they draw nothing.
        let (start, mut frames) = (Instant::now(), 0);
        while frames < self.options.frames / 2
            || start.elapsed() < Duration::from_secs(if count <= 400 { 8 } else { 0 })
        {
            self.app.update();
            frames += 1;
        }
        let world = self.app.world_mut();
        let shown = match side {
            Side::Bevy => world.query::<&AnimationGraphHandle>().iter(world).count(),
            Side::Throng => world.resource::<ThrongCrowd>().stats().visible,
        };
        assert!(shown as f64 >= 0.99 * f64::from(count), "{side:?} shows {shown} of {count}");
        let frame = |_| {
            let start = Instant::now();
            self.app.update();
            1e3 * start.elapsed().as_secs_f64()
        };
        let mut times: Vec<_> = (0..self.options.frames.max(1)).map(frame).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }

    /// They stand a metre apart in a square, which grows away from the camera.
    fn resize(&mut self, side: Side, count: u32) {
        let world = self.app.world_mut();
        self.crowd.drain(self.crowd.len().min(count as usize)..).for_each(|entity| _ = world.despawn(entity));
        let scene =
            world.resource::<Assets<Gltf>>().get(&self.gltf).map(|file| file.scenes[0].clone()).unwrap_or_default();
        for index in self.crowd.len() as u32..count {
            let (ring, along) = (index.isqrt(), index - index.isqrt().pow(2));
            let place = Transform::from_xyz(-(along.min(ring) as f32), 0.0, -((2 * ring - along).min(ring) as f32));
            let animation =
                || AvatarAnimation::from_asset(self.model.clone(), self.options.clip.as_deref()).at(phase(index));
            self.crowd.push(match side {
                Side::Bevy => world.spawn((WorldAssetRoot(scene.clone()), place)).id(),
                Side::Throng => world.spawn((Avatar::from_asset(self.model.clone()), animation(), place)).id(),
            });
        }
    }
}

/// So that no two neighbours have the same pose.
fn phase(index: u32) -> f32 {
    (index.wrapping_mul(0x9e37_79b9) >> 8) as f32 / (1 << 23) as f32
}

fn start_players(
    mut players: Query<(Entity, &mut AnimationPlayer), Added<AnimationPlayer>>,
    clip: If<Res<Clip>>,
    mut commands: Commands,
) {
    for (entity, mut player) in &mut players {
        player.play(clip.0.1).repeat().seek_to(phase(entity.index_u32()));
        commands.entity(entity).insert(AnimationGraphHandle(clip.0.0.clone()));
    }
}

/// With no window, nothing else makes a frame wait for the GPU.
fn keep_two_frames_in_flight(
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    mut submitted: Local<VecDeque<throng_wgpu::wgpu::SubmissionIndex>>,
) -> Result {
    submitted.push_back(queue.submit([]));
    if submitted.len() > 1 {
        device.poll(PollType::Wait { submission_index: submitted.pop_front(), timeout: None })?;
    }
    Ok(())
}
