// The cel model, shared by the hardware and compute rasterisers. throng-cpu follows it step by step.

// A surface's colour in full light and in the host's shadow.
struct Shaded {
    vec3 lit;
    vec3 shadowed;
};

float saturate(float value) { return clamp(value, 0.0, 1.0); }

vec3 unit_or_zero(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-20)); }

vec3 towards_eye(vec3 position) {
    // Not a branch: lavapipe compiles a shader again for each new value of a uniform that decides one.
    return mix(-throng_view.forward, unit_or_zero(-position), bvec3(throng_view_is(THRONG_VIEW_PERSPECTIVE)));
}

// A face lies a hair's breadth above the head, and simplifying either would sink it. Moving it along the line of
// sight, by as much as both can stray, changes its depth alone.
vec3 lifted_face(vec3 position, ThrongInstance instance) {
    float level_error = throng_heap_floats(instance.avatar).z;
    return position + towards_eye(position) * (0.0005 + 2.0 * level_error) * instance.scale;
}

// The share of a pixel that a facial feature covers: a hard edge up close, and a soft one far away, where thin
// lines would otherwise vanish.
float face_coverage(ThrongMaterial material, float alpha, float uv_area) {
    float texels_per_pixel = exp2(throng_mip(material, THRONG_MAP_BASE, uv_area));
    return saturate((alpha - 0.5) / clamp(texels_per_pixel, 0.125, 1.0) + 0.5);
}

// The lowest samples, as many as the coverage asks for.
uint coverage_mask(float coverage) { return (1u << uint(coverage * float(throng_view.samples) + 0.5)) - 1u; }

// The thresholds are a 4×4 Bayer pattern, from 1/17 to 16/17.
bool is_dithered_out(float opacity, uvec2 pixel) {
    const uint ROWS[2] = uint[](0x6e4ca280u, 0x5d7f91b3u);
    uint rank = (ROWS[(pixel.y >> 1u) & 1u] >> (4u * ((pixel.x & 3u) + 4u * (pixel.y & 1u)))) & 15u;
    return opacity < float(rank + 1u) / 17.0;
}

// The unit normal after the normal map, turned towards the viewer on a back face.
vec3 surface_normal(ThrongMaterial material, vec3 normal, vec4 tangent, vec2 uv, float uv_area, bool is_front) {
    normal = unit_or_zero(normal);
    if (throng_has_map(material, THRONG_MAP_NORMAL)) {
        vec3 bump = 2.0 * throng_sample_data(material, THRONG_MAP_NORMAL, uv, uv_area).xyz - 1.0;
        bump.xy *= throng_heap_floats(material.place + 2u).w;
        vec3 along = unit_or_zero(tangent.xyz);
        vec3 across = cross(normal, along) * (tangent.w < 0.0 ? -1.0 : 1.0);
        normal = unit_or_zero(bump.x * along + bump.y * across + bump.z * normal);
    }
    return is_front ? normal : -normal;
}

vec3 surface_emission(ThrongMaterial material, vec2 uv, float uv_area) {
    vec3 factor = throng_heap_floats(material.place + 2u).rgb * throng_view.emission_scale;
    return factor * throng_sample(material, THRONG_MAP_EMISSION, uv, uv_area).rgb;
}

vec3 fogged(vec3 color, vec3 position) {
    float depth = max(length(position) - throng_view.fog_start, 0.0);
    float clear = saturate(1.0 - depth * throng_view.fog_slope) * exp(-depth * throng_view.fog_density);
    return mix(throng_view.fog_color, color, clear);
}

Shaded shade(vec3 albedo, vec3 emission, vec3 normal, vec3 position) {
    float facing = 0.5 + 0.5 * dot(normal, throng_view.light_direction);
    float deep = saturate((throng_view.second_shade_threshold - facing) * throng_view.second_shade_slope);
    vec3 light = albedo * throng_view.light_color;
    vec3 dark = light * mix(throng_view.first_shade_color, throng_view.second_shade_color, deep);

    float grazing = pow(max(1.0 - abs(dot(normal, towards_eye(position))), 1e-6), throng_view.rim_power);
    vec3 added = emission + throng_view.rim_color * saturate((grazing - throng_view.rim_threshold) * throng_view.rim_slope);

    float in_light = saturate((throng_view.first_shade_threshold - facing) * throng_view.first_shade_slope);
    float in_shadow = saturate((throng_view.first_shade_threshold - 0.5 * facing) * throng_view.first_shade_slope);
    return Shaded(fogged(mix(light, dark, in_light) + added, position), fogged(mix(light, dark, in_shadow) + added, position));
}

// What to write to the colour attachment. A UNORM one is shown as sRGB, but the device does not encode for it.
vec3 for_target(vec3 light) {
    if (!throng_view_is(THRONG_VIEW_UNORM_TARGET)) return light;
    return throng_encode_srgb(min(light, 1.0));
}

vec3 outline_color(vec3 albedo, vec3 position) {
    return fogged(throng_view.outline_brightness * albedo * albedo * throng_view.light_color, position);
}

// The outline is the back faces of the mesh, pushed out along its normals.
vec3 outline_position(ThrongVertex vertex, float scale) {
    float metres_per_pixel = max(throng_to_clip(vertex.position).w, 1e-6) / throng_view.pixels_per_unit;
    return vertex.position + vertex.normal * min(throng_view.outline_width * scale, throng_view.outline_max_pixels * metres_per_pixel);
}
