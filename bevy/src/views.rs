//! Bevy's cameras and shadow maps as the crowd's views.

use std::f32::consts::FRAC_PI_2;

use bevy::camera::primitives::{CUBE_MAP_FACES, Frustum, Sphere};
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::prepass::MotionVectorPrepass;
use bevy::light::{
    Cascades, DirectionalLightShadowMap, PointLightShadowMap, spot_light_clip_from_view, spot_light_world_from_view,
};
use bevy::prelude::*;
use bevy::render::view::RetainedViewEntity;
use throng_core::View;

use crate::crowd::ThrongCrowd;
use crate::layers::LayerBits;
use crate::math;

/// What the render world calls each of the frame's views.
#[derive(Resource, Clone, Default)]
pub(crate) struct ViewNames(pub(crate) Vec<RetainedViewEntity>);

type Light<'a, Kind> = (Entity, &'a Kind, &'a GlobalTransform, &'a InheritedVisibility, Option<&'a RenderLayers>);

pub(crate) fn set_views(
    cameras: Query<
        (Entity, &Camera, &GlobalTransform, &Frustum, Option<&RenderLayers>, Has<MotionVectorPrepass>),
        With<Camera3d>,
    >,
    suns: Query<(Light<DirectionalLight>, &Cascades)>,
    points: Query<Light<PointLight>>,
    spots: Query<Light<SpotLight>>,
    sizes: (Option<Res<DirectionalLightShadowMap>>, Option<Res<PointLightShadowMap>>),
    mut bits: ResMut<LayerBits>,
    mut names: ResMut<ViewNames>,
    mut crowd: ResMut<ThrongCrowd>,
) {
    let mut cameras: Vec<_> = cameras.iter().filter(|(_, camera, ..)| camera.is_active).collect();
    cameras.sort_by_key(|(entity, camera, ..)| (camera.order, *entity));
    let [map_size, cube_size] =
        [sizes.0.map(|it| it.size), sizes.1.map(|it| it.size)].map(|it| UVec2::splat(it.unwrap_or(0) as u32));
    let mut views = Vec::new();
    names.0.clear();
    // A view that cannot be made, such as that of a minimised window, draws nothing in Bevy either.
    let mut add = |name: (Entity, Option<Entity>, usize), layers, view: Result<View, _>| {
        if let Ok(view) = view {
            names.0.push(RetainedViewEntity::new(name.0.into(), name.1.map(Into::into), name.2 as u32));
            views.push(view.on_layers(bits.mask(layers)));
        }
    };

    for &(entity, camera, place, _, layers, has_motion) in &cameras {
        let view =
            math::view(place.to_matrix(), camera.clip_from_view(), camera.physical_viewport_size().unwrap_or_default());
        add(
            (entity, None, 0),
            layers,
            view.map(|view| if has_motion { view.with_motion(entity.index_u32()) } else { view }),
        );
        for ((sun, light, _, visibility, own), cascades) in &suns {
            let casts = light.shadow_maps_enabled
                && visibility.get()
                && own.unwrap_or_default().intersects(layers.unwrap_or_default());
            for (number, cascade) in cascades.cascades.get(&entity).filter(|_| casts).into_iter().flatten().enumerate()
            {
                let view = math::view(cascade.world_from_cascade, cascade.clip_from_cascade, map_size);
                add((sun, Some(entity), number), own, view.map(View::flattened));
            }
        }
    }

    let is_seen = |place: &GlobalTransform, radius, visibility: &InheritedVisibility| {
        let sphere = Sphere { center: place.translation_vec3a(), radius };
        visibility.get() && cameras.iter().any(|camera| camera.3.intersects_sphere(&sphere, false))
    };
    for (entity, light, place, _, layers) in
        spots.iter().filter(|it| it.1.shadow_maps_enabled && is_seen(it.2, it.1.range, it.3))
    {
        let projection = within(spot_light_clip_from_view(light.outer_angle, light.shadow_map_near_z), light.range);
        add(
            (entity, None, 0),
            layers,
            math::view(spot_light_world_from_view(place).into(), projection, map_size).map(View::depth_only),
        );
    }
    for (entity, light, place, _, layers) in
        points.iter().filter(|it| it.1.shadow_maps_enabled && is_seen(it.2, it.1.range, it.3))
    {
        let projection =
            within(Mat4::perspective_infinite_reverse_rh(FRAC_PI_2, 1.0, light.shadow_map_near_z), light.range);
        for (number, face) in CUBE_MAP_FACES.iter().enumerate() {
            let place = Transform::from_translation(place.translation()).looking_to(face.target, face.up);
            add(
                (entity, None, number),
                layers,
                math::view(place.to_matrix(), projection, cube_size).map(View::depth_only),
            );
        }
    }
    crowd.set_views(&views);
}

/// Gives an endless projection a far plane, to cull by. The render world draws with Bevy's own.
fn within(mut projection: Mat4, range: f32) -> Mat4 {
    let near = projection.w_axis.z;
    projection.z_axis.z = near / (range - near);
    projection.w_axis.z = range * projection.z_axis.z;
    projection
}
