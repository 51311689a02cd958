// Bevy's shadows, lights, fog and tone mapping on the cel model. The backend's fragment shader follows this text.

#import bevy_pbr::{
    clustered_forward as bevy_clusters,
    lighting as bevy_lighting,
    mesh_view_bindings as bevy_view,
    mesh_view_types as bevy_types,
    pbr_functions as bevy_shading,
    shadows as bevy_shadows,
}
#ifdef ENVIRONMENT_MAP
#import bevy_pbr::environment_map as bevy_environment
#endif
#ifdef IRRADIANCE_VOLUME
#import bevy_pbr::irradiance_volume as bevy_irradiance
#endif
#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping as bevy_tones
#endif

// A step lights all of the lit side alike. With the mean of Lambert's cosine over it, it is as bright as a mesh.
const MEAN_COSINE: f32 = 2.0 / 3.0;
const PER_STERADIAN: f32 = 0.31830987;

// Shadows are looked up this many metres towards their light. A body's own shade then comes from the cel model,
// whose edge is clean, and not from the texels of a shadow map.
const SHADOW_LEAD: f32 = 0.3;

// The share of a light that the step into shade leaves.
fn stepped(normal: vec3f, towards: vec3f) -> f32 {
    let facing = 0.5 + 0.5 * dot(normal, towards);
    return MEAN_COSINE * PER_STERADIAN * (1.0 - saturate((throng_view.first_shade_threshold - facing) * throng_view.first_shade_slope));
}

fn clustered_light(id: u32, is_spot: bool, world: vec3f, normal: vec3f, pixel: vec2f) -> vec3f {
    let light = &bevy_view::clustered_lights.data[id];
    let offset = (*light).position_radius.xyz - world;
    let towards = normalize(offset);
    var share = stepped(normal, towards) * bevy_lighting::getDistanceAttenuation(dot(offset, offset), (*light).color_inverse_square_range.w);
    if is_spot {
        let cone = (*light).light_custom_data;
        let points_down = ((*light).flags & bevy_types::POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE) != 0u;
        let axis = vec3(cone.x, sqrt(max(1.0 - dot(cone.xy, cone.xy), 0.0)) * select(1.0, -1.0, points_down), cone.y);
        let within = saturate(cone.w - dot(axis, towards) * cone.z);
        share *= within * within;
    }
    if share > 0.0 && ((*light).flags & bevy_types::POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
        let ahead = vec4(world + towards * min(SHADOW_LEAD, 0.5 * length(offset)), 1.0);
        if is_spot {
            share *= bevy_shadows::fetch_spot_shadow(id, ahead, towards, (*light).shadow_map_near_z, pixel);
        } else {
            share *= bevy_shadows::fetch_point_shadow(id, ahead, towards, pixel);
        }
    }
    return (*light).color_inverse_square_range.rgb * share;
}

fn throng_host_light(shaded: ThrongShaded, normal: vec3f, position: vec3f, pixel: vec2f) -> vec3f {
    let world = bevy_view::view.world_position + position;
    let view_z = (bevy_view::view.view_from_world * vec4(world, 1.0)).z;
    var others = bevy_view::lights.ambient_color.rgb;

    // Negative until the light is met that the style has as its sun.
    var in_sun = -1.0;
    for (var id = 0u; id < bevy_view::lights.n_directional_lights; id++) {
        let light = &bevy_view::lights.directional_lights[id];
        let towards = (*light).direction_to_light;
        var unshadowed = 1.0;
        if ((*light).flags & bevy_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
            unshadowed = bevy_shadows::fetch_directional_shadow(id, vec4(world + towards * SHADOW_LEAD, 1.0), towards, view_z, pixel);
        }
        if in_sun < 0.0 && distance(towards, throng_view.light_direction) < 1e-4 {
            in_sun = unshadowed;
        } else {
            others += (*light).color.rgb * stepped(normal, towards) * unshadowed;
        }
    }

    let is_orthographic = bevy_view::view.clip_from_view[3].w == 1.0;
    var ranges = bevy_clusters::unpack_clusterable_object_index_ranges(bevy_clusters::view_fragment_cluster_index(pixel, view_z, is_orthographic));
    for (var index = ranges.first_point_light_index_offset; index < ranges.first_reflection_probe_index_offset; index++) {
        others += clustered_light(bevy_clusters::get_clusterable_object_id(index), index >= ranges.first_spot_light_index_offset, world, normal, pixel);
    }
#ifdef IRRADIANCE_VOLUME
    others += bevy_irradiance::irradiance_volume_light(world, normal, &ranges);
#else ifdef ENVIRONMENT_MAP
    others += bevy_environment::compute_radiances(bevy_lighting::LayerLightingInput(normal, normal, 1.0, 1.0, 1.0), &ranges, world, false).irradiance;
#endif

    var color = vec4(mix(shaded.shadowed, shaded.lit, abs(in_sun)) + shaded.diffuse * others * bevy_view::view.exposure, 1.0);
#ifdef DISTANCE_FOG
    color = bevy_shading::apply_fog(bevy_view::fog, color, world, bevy_view::view.world_position, pixel);
#endif
#ifdef TONEMAP_IN_SHADER
    color = bevy_tones::tone_mapping(color, bevy_view::view.color_grading);
#endif
    return color.rgb;
}

