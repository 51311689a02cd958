// The cel model, shared by the hardware and compute rasterisers. throng-cpu follows it step by step.

#include "lights.glsl"

// A surface's colour in full light and in the host's shadow.
struct ThrongShaded {
    vec3 lit;
    vec3 shadowed;
    vec3 diffuse;  // What any further light is multiplied by.
};

ThrongShaded unlit(vec3 color) { return ThrongShaded(color, color, vec3(0.0)); }

float saturate(float value) { return clamp(value, 0.0, 1.0); }

vec3 unit_or_zero(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-20)); }

vec3 towards_eye(vec3 position) {
    // Not a branch: lavapipe compiles a shader again for each new value of a uniform that decides one.
    return mix(-throng_view.forward, unit_or_zero(-position), bvec3(throng_view_is(THRONG_VIEW_PERSPECTIVE)));
}

float metres_per_pixel(vec3 position) { return max(throng_to_clip(position).w, 1e-6) / throng_view.pixels_per_unit; }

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

// The thresholds are a 4×4 Bayer pattern, from 1/17 to 16/17. A negative opacity takes them in the opposite order.
bool is_dithered_out(float opacity, uvec2 pixel) {
    const uint ROWS[2] = uint[](0x6e4ca280u, 0x5d7f91b3u);
    uint rank = (ROWS[(pixel.y >> 1u) & 1u] >> (4u * ((pixel.x & 3u) + 4u * (pixel.y & 1u)))) & 15u;
    return abs(opacity) < float(opacity < 0.0 ? 16u - rank : rank + 1u) / 17.0;
}

// The unit normal after the normal map, turned towards the viewer on a back face.
vec3 surface_normal(ThrongMaterial material, vec3 normal, vec4 tangent, ThrongSpot spot, bool is_front) {
    normal = unit_or_zero(normal);
    if (throng_has_map(material, THRONG_MAP_NORMAL)) {
        vec3 bump = 2.0 * throng_sample_data(material, THRONG_MAP_NORMAL, spot).xyz - 1.0;
        bump.xy *= throng_heap_floats(material.place + 2u).w;
        vec3 along = unit_or_zero(tangent.xyz);
        vec3 across = cross(normal, along) * (tangent.w < 0.0 ? -1.0 : 1.0);
        normal = unit_or_zero(bump.x * along + bump.y * across + bump.z * normal);
    }
    return is_front ? normal : -normal;
}

vec3 surface_emission(ThrongMaterial material, ThrongSpot spot) {
    vec3 factor = throng_heap_floats(material.place + 2u).rgb * throng_view.emission_scale;
    return factor * throng_sample(material, THRONG_MAP_EMISSION, spot).rgb;
}

vec3 fogged(vec3 color, vec3 position) {
    float depth = max(length(position) - throng_view.fog_start, 0.0);
    float clear = saturate(1.0 - depth * throng_view.fog_slope) * exp(-depth * throng_view.fog_density);
    return mix(throng_view.fog_color, color, clear);
}

ThrongShaded shade(vec3 albedo, vec3 emission, vec3 normal, vec3 position) {
    float facing = 0.5 + 0.5 * dot(normal, throng_view.light_direction);
    float deep = saturate((throng_view.second_shade_threshold - facing) * throng_view.second_shade_slope);
    vec3 light = albedo * throng_view.light_color;
    vec3 dark = light * mix(throng_view.first_shade_color, throng_view.second_shade_color, deep);

    float grazing = pow(max(1.0 - abs(dot(normal, towards_eye(position))), 1e-6), throng_view.rim_power);
    vec3 rim = throng_view.rim_color * mix(vec3(1.0), min(4.0 * albedo, 1.0), throng_view.rim_tint);
    vec3 added = emission + rim * saturate((grazing - throng_view.rim_threshold) * throng_view.rim_slope);

    float in_light = saturate((throng_view.first_shade_threshold - facing) * throng_view.first_shade_slope);
    float in_shadow = saturate((throng_view.first_shade_threshold - 0.5 * facing) * throng_view.first_shade_slope);
    return ThrongShaded(mix(light, dark, in_light) + added, mix(light, dark, in_shadow) * throng_view.shadow_light + added, albedo);
}

// MToon leans on an ambient light, which a style need not have. It gets this share of the sun as well.
const float TOON_AMBIENT = 0.15;
// A matcap's mipmap is chosen as if the surface were a ball of this many metres.
const float MATCAP_METRES = 0.2;

vec3 toon_rim(ThrongMaterial material, ThrongSpot spot, vec3 normal, vec3 position) {
    vec4 rim = throng_factor(material, THRONG_FACTOR_RIM), toon = throng_factor(material, THRONG_FACTOR_TOON);
    vec3 eye = towards_eye(position);
    vec3 added = rim.rgb * pow(clamp(1.0 - dot(normal, eye) + toon.y, 1e-6, 1.0), rim.w);
    if (throng_has_map(material, THRONG_MAP_MATCAP)) {
        vec3 right = unit_or_zero(vec3(eye.z, 0.0, -eye.x));
        vec2 uv = 0.5 + 0.495 * vec2(dot(right, normal), -dot(cross(eye, right), normal));
        float span = metres_per_pixel(position) / MATCAP_METRES;
        vec3 matcap = throng_sample(material, THRONG_MAP_MATCAP, throng_spot(uv, span * span)).rgb;
        added += throng_factor(material, THRONG_FACTOR_MATCAP).rgb * matcap;
    }
    return added * throng_sample(material, THRONG_MAP_RIM, spot).rgb * mix(vec3(1.0), throng_view.light_color, toon.z);
}

ThrongShaded shade_toon(ThrongMaterial material, ThrongSpot spot, vec3 albedo, vec3 emission, vec3 normal, vec3 position) {
    vec4 shade = throng_factor(material, THRONG_FACTOR_SHADE);
    float facing = dot(normal, throng_view.light_direction) + shade.w;
    if (throng_has_map(material, THRONG_MAP_SHIFT)) {
        facing += throng_factor(material, THRONG_FACTOR_MATCAP).w * throng_sample_data(material, THRONG_MAP_SHIFT, spot).r;
    }
    float in_light = saturate(0.5 + 0.5 * facing / max(1.0 - throng_factor(material, THRONG_FACTOR_TOON).x, 1e-3));
    vec3 light = albedo * throng_view.light_color;
    vec3 dark = mix(shade.rgb * throng_sample(material, THRONG_MAP_SHADE, spot).rgb * throng_view.light_color, light, TOON_AMBIENT);
    vec3 added = emission + toon_rim(material, spot, normal, position);
    return ThrongShaded(mix(dark, light, in_light) + added, dark * throng_view.shadow_light + added, albedo);
}

// Bright at its edges, with lines that climb it. Far away they would shimmer, so they fade.
vec3 hologram(vec3 color, vec3 normal, vec3 position, uint instance) {
    float edge = 1.0 - abs(dot(normal, towards_eye(position))), height = position.y - throng_instance(instance).position.y;
    float line = abs(2.0 * fract(16.0 * height - fract(throng_view.time)) - 1.0) - 0.5;
    return color * (0.16 + 1.1 * edge * edge + 0.2 * line * saturate(1.5 - 48.0 * metres_per_pixel(position)));
}

// The threshold and the slope of the step into shade.
vec2 cel_step() { return vec2(throng_view.first_shade_threshold, throng_view.first_shade_slope); }

// Adds the other lights, the fog and the avatar's appearance. `who` is its instance and its appearance.
ThrongShaded finished(ThrongShaded shaded, vec2 shade_step, vec3 normal, vec3 position, uvec2 who) {
    vec3 added = shaded.diffuse * other_lights(normal, position, shade_step.x, shade_step.y);
    shaded = ThrongShaded(shaded.lit + added, shaded.shadowed + added, shaded.diffuse);
    vec4 highlight = vec4(0.0);
    if (throng_has_appearance(who.y)) {
        highlight = throng_highlight(who.y);
        if (throng_heap(who.y).y != 0u) shaded = unlit(hologram(highlight.rgb, normal, position, who.x));
    }
    shaded = ThrongShaded(fogged(shaded.lit, position), fogged(shaded.shadowed, position), shaded.diffuse * (1.0 - highlight.a));
    if (THRONG_EFFECTS) shaded = ThrongShaded(mix(shaded.lit, highlight.rgb, highlight.a), mix(shaded.shadowed, highlight.rgb, highlight.a), shaded.diffuse);
    return shaded;
}

// By the material's own model.
ThrongShaded shade_surface(ThrongMaterial material, ThrongSpot spot, vec3 albedo, vec3 normal, vec3 position, uvec2 who) {
    vec3 emission = surface_emission(material, spot);
    vec2 shade_step = cel_step();
    ThrongShaded shaded;
    if (throng_has_extra(material, THRONG_MATERIAL_UNLIT)) {
        shaded = unlit(albedo);
    } else if (throng_has_extra(material, THRONG_MATERIAL_TOON)) {
        shaded = shade_toon(material, spot, albedo, emission, normal, position);
        float width = max(1.0 - throng_factor(material, THRONG_FACTOR_TOON).x, 1e-3);
        shade_step = vec2(0.5 + 0.5 * (width - throng_factor(material, THRONG_FACTOR_SHADE).w), 1.0 / width);
    } else {
        shaded = shade(albedo, emission, normal, position);
    }
    return finished(shaded, shade_step, normal, position, who);
}

// What to write to the colour attachment. A UNORM one is shown as sRGB, but the device does not encode for it.
vec3 for_target(vec3 light) {
    if (!throng_view_is(THRONG_VIEW_UNORM_TARGET)) return light;
    return throng_encode_srgb(min(light, 1.0));
}

// Before it is lit.
vec3 outline_color(ThrongMaterial material, vec3 albedo, uint appearance) {
    if (throng_highlight_pixels(appearance) > 0.0) return throng_highlight(appearance).rgb;
    if (!throng_has_extra(material, THRONG_MATERIAL_TOON)) return throng_view.outline_brightness * albedo * albedo;
    vec4 outline = throng_factor(material, THRONG_FACTOR_OUTLINE);
    return outline.rgb * mix(vec3(1.0), albedo * throng_view.light_color, outline.w);
}

vec3 outline_light(ThrongMaterial material, vec3 color, vec3 position, uint appearance) {
    if (throng_highlight_pixels(appearance) > 0.0) return color;
    return fogged(throng_has_extra(material, THRONG_MATERIAL_TOON) ? color : color * throng_view.light_color, position);
}

// A highlight's line is moved this many metres away from the eye, so that it shows only round the silhouette.
const float HIGHLIGHT_DEPTH = 0.2;
// An outline is moved this far where its mesh is hollow.
const float HOLLOW_DEPTH = 0.1;
// With no width at all, an outline would fight with a double-sided surface for depth.
const float THINNEST_OUTLINE = 0.0002;

// The outline is the back faces of the mesh, pushed out along its normals. `index` is the vertex's in its part.
vec3 outline_position(ThrongPart part, uint index, ThrongVertex vertex, ThrongInstance instance) {
    ThrongMaterial material = throng_material(part.material);
    float pixel = metres_per_pixel(vertex.position), scale = instance.scale;
    float highlight = throng_highlight_pixels(instance.appearance) * pixel;
    if (highlight > 0.0) {
        vec3 widened = vertex.position + vertex.normal * highlight;
        return widened - towards_eye(widened) * (HIGHLIGHT_DEPTH * scale + highlight);
    }
    float width = min(throng_view.outline_width * scale, throng_view.outline_max_pixels * pixel);
    if (throng_has_extra(material, THRONG_MATERIAL_TOON)) {
        float screens = throng_factor(material, THRONG_FACTOR_MOTION).w;
        width = throng_factor(material, THRONG_FACTOR_TOON).w * scale;
        if (screens > 0.0) width = min(width, screens * float(throng_view.size.y) * pixel);
        width *= throng_sample_data(material, THRONG_MAP_OUTLINE, ThrongSpot(vertex.uv, 0.0, vertex.second_uv, 0.0, vec4(1.0))).g;
        width = max(width, THINNEST_OUTLINE * scale);
    }
    vec3 widened = vertex.position + vertex.normal * width;
    bool is_hollow = int(throng_heap(part.mesh + index).w) < 0;
    return is_hollow ? widened - towards_eye(widened) * HOLLOW_DEPTH * scale : widened;
}
