//! The backend's shaders, joined to Bevy's lights and compiled by its pipeline cache.

use std::collections::HashMap;

use bevy::asset::uuid::Uuid;
use bevy::mesh::{MeshVertexBufferLayout, MeshVertexBufferLayoutRef, VertexBufferLayout};
use bevy::pbr::{MeshPipeline, MeshPipelineKey, ViewKeyCache};
use bevy::prelude::*;
use bevy::render::render_resource::{
    BindGroupLayoutDescriptor, FragmentState, PipelineCache, RenderPipelineDescriptor, SpecializedMeshPipeline,
    VertexState,
};
use throng_wgpu::Recipe;

use super::prepare::Renderer;

/// After Bevy's two for the view.
pub(super) const GROUP: u32 = 2;

pub(super) fn queue(
    mut renderer: If<ResMut<Renderer>>,
    keys: Res<ViewKeyCache>,
    meshes: Res<MeshPipeline>,
    mut cache: ResMut<PipelineCache>,
    mut shaders: Local<HashMap<String, Handle<Shader>>>,
) {
    let Renderer { backend, numbers, pipelines, .. } = &mut **renderer;
    if pipelines.is_empty() {
        // The cache may be a new device's.
        shaders.clear();
    }
    for (&key, &number) in numbers.iter().filter_map(|(name, number)| Some((keys.get(name)?, number))) {
        for recipe in backend.recipes(number) {
            pipelines.entry((recipe, key.bits())).or_insert_with(|| {
                let shader = |text| {
                    let add = |text: &String| {
                        let id = Uuid::new_v4();
                        cache.set_shader(id.into(), Shader::from_wgsl(text.clone(), format!("bevy_throng/{id}.wgsl")));
                        id.into()
                    };
                    shaders.entry(text).or_insert_with_key(add).clone()
                };
                let mut descriptor = describe(&recipe, of_a_mesh(&meshes, key), shader);
                descriptor.layout.push(BindGroupLayoutDescriptor::new("avatars", backend.bind_group_layout_entries()));
                cache.queue_render_pipeline(descriptor)
            });
        }
    }
}

/// It has the layouts and the definitions that Bevy's lighting needs in a view.
fn of_a_mesh(meshes: &MeshPipeline, key: MeshPipelineKey) -> RenderPipelineDescriptor {
    let no_attributes = MeshVertexBufferLayoutRef(MeshVertexBufferLayout::new(Vec::new(), default()).into());
    meshes.specialize(key, &no_attributes).expect("only a missing attribute can fail, and it asks for none")
}

fn describe(
    recipe: &Recipe,
    mesh: RenderPipelineDescriptor,
    mut shader: impl FnMut(String) -> Handle<Shader>,
) -> RenderPipelineDescriptor {
    let buffers = recipe.buffers().iter().map(|it| VertexBufferLayout {
        array_stride: it.array_stride,
        step_mode: it.step_mode,
        attributes: it.attributes.into(),
    });
    RenderPipelineDescriptor {
        label: Some("avatars".into()),
        layout: mesh.layout[..GROUP as usize].into(),
        vertex: VertexState { shader: shader(recipe.vertex_wgsl(GROUP)), buffers: buffers.collect(), ..default() },
        primitive: recipe.primitive(),
        depth_stencil: Some(recipe.depth_stencil()),
        multisample: recipe.multisample(),
        fragment: recipe.fragment_wgsl(GROUP).map(|text| FragmentState {
            shader: shader([include_str!("light.wgsl"), &text].concat()),
            shader_defs: mesh.vertex.shader_defs,
            targets: recipe.targets(),
            ..default()
        }),
        ..default()
    }
}
