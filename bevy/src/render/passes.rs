//! The backend's draws, each in a pass beside Bevy's own.

use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::ecs::system::SystemParam;
use bevy::pbr::{MeshViewBindGroup, ShadowView, ViewKeyCache, ViewLightEntities};
use bevy::prelude::*;
use bevy::render::render_resource::{
    PipelineCache, RenderPassColorAttachment, RenderPassDepthStencilAttachment, RenderPassDescriptor, StoreOp,
};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};
use throng_core::BackendError;
use throng_wgpu::{DrawPass, wgpu};

use super::pipelines::GROUP;
use super::prepare::Renderer;

/// The current view is a camera with its cascades, or itself the shadow map of a point or spot light.
pub(super) fn shadows(
    view: ViewQuery<Option<&ViewLightEntities>>,
    maps: Query<(&ShadowView, &ExtractedView)>,
    renderer: If<Res<Renderer>>,
    mut context: RenderContext,
) {
    let entities =
        [view.entity()].into_iter().chain(view.into_inner().into_iter().flat_map(|it| it.lights.iter().copied()));
    for (map, view) in maps.iter_many(entities) {
        if let Some(&number) = renderer.numbers.get(&view.retained_view_entity) {
            let pass =
                &mut begin(&mut context, "avatar_shadows", &[], map.depth_attachment.get_attachment(StoreOp::Store));
            report(renderer.backend.draw_depth(pass, number));
        }
    }
}

/// Before Bevy's, which ends by copying the depth.
pub(super) fn prepass(
    view: ViewQuery<(&ExtractedView, &ViewDepthTexture, &ViewPrepassTextures)>,
    renderer: If<Res<Renderer>>,
    mut context: RenderContext,
) {
    let (view, depth, textures) = view.into_inner();
    let Some(&number) = renderer.numbers.get(&view.retained_view_entity) else { return };
    let colors: Vec<_> =
        textures.normal.iter().chain(&textures.motion_vectors).map(|it| Some(it.get_attachment())).collect();
    report(renderer.backend.draw_prepass(
        &mut begin(&mut context, "avatar_prepass", &colors, depth.get_attachment(StoreOp::Store)),
        number,
    ));
}

pub(super) fn opaque(pass: MainPass) {
    pass.draw("opaque_avatars", DrawPass::Opaque);
}

pub(super) fn transparent(pass: MainPass) {
    pass.draw("transparent_avatars", DrawPass::Transparent);
}

#[derive(SystemParam)]
pub(super) struct MainPass<'w, 's> {
    view: ViewQuery<
        'w,
        's,
        (&'static ExtractedView, &'static ViewTarget, &'static ViewDepthTexture, &'static MeshViewBindGroup),
    >,
    renderer: If<Res<'w, Renderer>>,
    keys: Res<'w, ViewKeyCache>,
    cache: Res<'w, PipelineCache>,
    context: RenderContext<'w, 's>,
}

impl MainPass<'_, '_> {
    fn draw(self, label: &str, kind: DrawPass) {
        let Self { view, renderer, keys, cache, mut context } = self;
        let (view, target, depth, groups) = view.into_inner();
        let name = &view.retained_view_entity;
        let Some((&number, key)) = renderer.numbers.get(name).zip(keys.get(name)) else { return };
        let pass = &mut begin(
            &mut context,
            label,
            &[Some(target.get_color_attachment())],
            depth.get_attachment(StoreOp::Store),
        );
        pass.set_bind_group(0, &*groups.main, &groups.main_offsets);
        pass.set_bind_group(1, &*groups.binding_array, &[]);
        let pipeline =
            |recipe: &_| cache.get_render_pipeline(*renderer.pipelines.get(&(*recipe, key.bits()))?).map(|it| &**it);
        report(renderer.backend.draw_lit(pass, number, kind, GROUP, pipeline));
    }
}

fn begin<'a>(
    context: &'a mut RenderContext,
    label: &str,
    color_attachments: &[Option<RenderPassColorAttachment>],
    depth: RenderPassDepthStencilAttachment,
) -> wgpu::RenderPass<'a> {
    let descriptor = RenderPassDescriptor {
        label: Some(label),
        color_attachments,
        depth_stencil_attachment: Some(depth),
        ..default()
    };
    context.command_encoder().begin_render_pass(&descriptor)
}

fn report(drawn: Result<(), BackendError>) {
    drawn.unwrap_or_else(|error| error_once!("avatars were left out of a pass: {error}"));
}
