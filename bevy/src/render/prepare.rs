//! Takes the crowd's frame, fits its views to Bevy's, and has the backend skin it.

use std::collections::HashMap;
use std::f32::consts::PI;
use std::sync::atomic::Ordering::Relaxed;

use bevy::camera::MainPassResolutionOverride;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT as DEPTH;
use bevy::core_pipeline::prepass::{
    DeferredPrepass, DepthPrepass, MOTION_VECTOR_PREPASS_FORMAT, MotionVectorPrepass, NORMAL_PREPASS_FORMAT,
    NormalPrepass,
};
use bevy::ecs::query::QueryData;
use bevy::pbr::{ExtractedDirectionalLight, ShadowView};
use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::camera::{ExtractedCamera, TemporalJitter};
use bevy::render::render_resource::CachedRenderPipelineId;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::{ExtractedView, RetainedViewEntity};
use throng_core::{BackendError, Fog, Frame, Style, View, glam};
use throng_wgpu::{Output, Recipe, ViewTarget, WgpuBackend};

use crate::crowd::ThrongCrowd;
use crate::link::Link;
use crate::math;
use crate::views::ViewNames;

/// Throng's 16, and those of Bevy's views.
const SAMPLED_TEXTURES: u32 = 32;

/// As in `light.wgsl`.
const MEAN_COSINE: f32 = 2.0 / 3.0;

#[derive(Resource)]
pub(super) struct Renderer {
    pub(super) backend: WgpuBackend,
    frame: Frame,
    names: Vec<RetainedViewEntity>,
    /// The views that can be drawn in this frame, each with its number.
    pub(super) numbers: HashMap<RetainedViewEntity, usize>,
    /// By what they are made from, and Bevy's key for the camera.
    pub(super) pipelines: HashMap<(Recipe, u64), CachedRenderPipelineId>,
    last_error: Option<BackendError>,
}

#[derive(QueryData)]
pub(super) struct CameraData {
    camera: &'static ExtractedCamera,
    msaa: &'static Msaa,
    jitter: Option<&'static TemporalJitter>,
    resolution: Option<&'static MainPassResolutionOverride>,
    layers: Option<&'static RenderLayers>,
    has_depth: Has<DepthPrepass>,
    has_normals: Has<NormalPrepass>,
    has_motion: Has<MotionVectorPrepass>,
    is_deferred: Has<DeferredPrepass>,
}

/// Runs again on a new device, if Bevy recovers from losing one.
pub(super) fn start(device: Res<RenderDevice>, queue: Res<RenderQueue>, link: Res<Link>, mut commands: Commands) {
    let backend = match device.limits().max_sampled_textures_per_shader_stage {
        SAMPLED_TEXTURES.. => WgpuBackend::new(device.wgpu_device(), &queue, default()),
        most => Err(BackendError::Unsupported(format!(
            "the device allows {most} sampled textures a shader, and {SAMPLED_TEXTURES} are needed"
        ))),
    };
    match backend {
        Ok(backend) => {
            link.max_gvb_vertices.store(backend.max_gvb_vertices(), Relaxed);
            let (frame, names, numbers, pipelines, last_error) = default();
            commands.insert_resource(Renderer { backend, frame, names, numbers, pipelines, last_error });
        }
        Err(error) => error!("avatars cannot be drawn: {error}"),
    }
}

pub(super) fn take_frame(mut main: ResMut<MainWorld>, mut renderer: If<ResMut<Renderer>>) {
    renderer.frame = main.resource_mut::<ThrongCrowd>().take_frame(std::mem::take(&mut renderer.frame));
    renderer.names.clone_from(&main.resource::<ViewNames>().0);
}

pub(super) fn prepare(
    mut renderer: If<ResMut<Renderer>>,
    views: Query<(&ExtractedView, Option<CameraData>), Or<(With<Camera3d>, With<ShadowView>)>>,
    suns: Query<(&ExtractedDirectionalLight, Option<&RenderLayers>)>,
    (device, queue, link): (Res<RenderDevice>, Res<RenderQueue>, Res<Link>),
) {
    let Renderer { backend, frame, names, numbers, last_error, .. } = &mut **renderer;
    let by_name: HashMap<_, _> = views.iter().map(|view| (view.0.retained_view_entity, view)).collect();
    let mut targets = Vec::new();
    numbers.clear();
    for (number, (draw, name)) in frame.views.iter_mut().zip(&*names).enumerate() {
        let fitted = by_name.get(name).and_then(|(extracted, camera)| match camera {
            Some(camera) => Some((
                camera.view(extracted, &draw.view)?,
                camera.target(extracted).style(camera.style(frame.style, &suns)),
            )),
            None => Some((shadow_view(extracted, &draw.view)?, ViewTarget::depth_only(DEPTH))),
        });
        let Some((view, target)) = fitted else {
            draw.instances.clear();
            targets.push(ViewTarget::draw_list());
            continue;
        };
        draw.view = view.on_layers(draw.view.layers());
        targets.push(target);
        numbers.insert(*name, number);
    }

    let mut encoder = device.create_command_encoder(&default());
    match backend.prepare(&mut encoder, frame, &targets) {
        Ok(()) => {
            queue.submit([encoder.finish()]);
            // Far avatars have no instances, and only the backend knows which views see them.
            if backend.tables().far_count() == 0 {
                numbers.retain(|_, number| !frame.views[*number].instances.is_empty());
            }
        }
        Err(error) => {
            numbers.clear();
            link.wants_everything.store(true, Relaxed);
            // The main world is a frame ahead, so the next is out of step too.
            if !matches!(error, BackendError::OutOfStep(_)) && last_error.replace(error.clone()) != Some(error.clone())
            {
                error!("avatars cannot be drawn: {error}");
            }
        }
    }
}

fn view_of(extracted: &ExtractedView, size: UVec2) -> Option<View> {
    math::view(extracted.world_from_view.to_matrix(), extracted.clip_from_view, size).ok()
}

fn shadow_view(extracted: &ExtractedView, culled: &View) -> Option<View> {
    view_of(extracted, extracted.viewport.zw()).map(if culled.is_flattened() {
        View::flattened
    } else {
        View::depth_only
    })
}

impl CameraDataItem<'_, '_> {
    fn view(&self, extracted: &ExtractedView, culled: &View) -> Option<View> {
        let view = view_of(extracted, self.resolution.map_or(extracted.viewport.zw(), |size| size.0))?;
        // Bevy shears an orthographic view where it shifts a perspective one.
        let jitter = self.jitter.filter(|_| view.is_perspective()).map_or(Vec2::ZERO, |jitter| -jitter.offset);
        Some(culled.motion_id().into_iter().fold(view.with_jitter(jitter.into()), View::with_motion))
    }

    fn target(&self, extracted: &ExtractedView) -> ViewTarget {
        let samples = self.msaa.samples();
        let target = ViewTarget::new(extracted.target_format, DEPTH)
            .samples(samples)
            .at(extracted.viewport.xy().into())
            .lit_by_host();
        let outputs = [
            (self.has_normals, Output::Normal, NORMAL_PREPASS_FORMAT),
            (self.has_motion, Output::Motion, MOTION_VECTOR_PREPASS_FORMAT),
        ];
        let prepass = outputs
            .into_iter()
            .filter(|it| it.0)
            .fold(ViewTarget::depth_only(DEPTH), |prepass, it| prepass.output(it.1, it.2));
        let has_prepass = self.has_depth || self.has_normals || self.has_motion || self.is_deferred;
        if has_prepass { target.after_prepass(prepass.samples(samples)) } else { target }
    }

    /// The brightest directional light is the sun of the cel model. `light.wgsl` adds the rest, and the fog.
    fn style(&self, mut style: Style, suns: &Query<(&ExtractedDirectionalLight, Option<&RenderLayers>)>) -> Style {
        let color = |sun: &ExtractedDirectionalLight| {
            sun.color.to_vec3() * sun.illuminance * self.camera.exposure * MEAN_COSINE / PI
        };
        let seen =
            suns.iter().filter(|(_, layers)| layers.unwrap_or_default().intersects(self.layers.unwrap_or_default()));
        let sun = seen
            .map(|(sun, _)| (color(sun), *sun.transform.back()))
            .max_by(|a, b| a.0.element_sum().total_cmp(&b.0.element_sum()));
        [style.light_color, style.light_direction] = <[Vec3; 2]>::from(sun.unwrap_or_default()).map(math::vector);
        // A rim is light too, and must not glow in the dark.
        style.rim_color *= style.light_color.max_element().min(1.0);
        (style.sky_light, style.ground_light, style.fog) = (glam::Vec3::ZERO, glam::Vec3::ZERO, Fog::default());
        style
    }
}
