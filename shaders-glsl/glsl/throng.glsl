// Throng's Global Vertex Buffer (GVB), draw list and textures, for any shader stage.
//
// Define THRONG_SET as the number of the descriptor set that the draw list supplies, then include this file.
// What keeps working in every release: ThrongVertex's members, throng_draw_vertex, throng_to_clip,
// throng_draw_color and throng_draw_cutoff. Every other name, and the layout of every buffer, may change.
#ifndef THRONG_GLSL
#define THRONG_GLSL

#ifndef THRONG_EXTRAS
#define THRONG_EXTRAS true
#define THRONG_EFFECTS true
#endif

#define THRONG_ADDRESSES throng_view
#include "memory.glsl"

layout(set = THRONG_SET, binding = 0, std140) uniform ThrongView {
    mat4 to_clip;
    mat4 from_clip;
    mat4 to_steady_clip;     // Without the jitter.
    mat4 to_previous_clip;
    mat4 to_shadow_clip[4];
    uvec4 shadow_areas[4];   // The origin and size in an atlas, or zero.
    uvec4 shadow_layers;
    vec4 shadow_biases;
    vec3 forward;            float pixels_per_unit;
    vec3 light_direction;    float emission_scale;
    vec3 light_color;        float rim_power;
    vec3 first_shade_color;  float first_shade_threshold;
    vec3 second_shade_color; float second_shade_threshold;
    vec3 rim_color;          float rim_threshold;
    vec3 fog_color;          float fog_start;
    vec3 sky_light;          float rim_tint;
    vec3 ground_light;       float shadow_light;
    float first_shade_slope; float second_shade_slope; float rim_slope; float fog_slope;
    float outline_width;     float outline_max_pixels; float outline_brightness; float fog_density;
    uvec2 origin;            uint cascades;            uint reversed_cascades;
    uint light_words;        uint flags;               uint samples;  float brightest;
    uvec2 size;              uint triangle_bits;       float time;
    uint instance_count;     uint entry_count;         uint draw_count;  uint far_draws;
    uvec4 ticks;             // The clock and the steps, and then both a frame ago.
    ivec3 eye_cell;          uint far_slots;
    vec3 eye_offset;         uint far_table;
    vec3 eye_step;           uint layers;
    uvec2 heap;              uvec2 gvb;
    uvec2 gvb_tangents;      uvec2 instances;
    uvec2 draws;             uvec2 visibility;
    uvec2 shadowed_colors;   uvec2 tiles;
    uvec2 outputs;           uvec2 lights;
    uvec2 previous_gvb;      uvec2 previous_instances;
    uvec2 entries;
} throng_view;

const uint THRONG_VIEW_PERSPECTIVE = 1u;
const uint THRONG_VIEW_REVERSED_DEPTH = 2u;
const uint THRONG_VIEW_MIRRORED = 4u;
const uint THRONG_VIEW_DEPTH_ONLY = 8u;
const uint THRONG_VIEW_SHADOW_MAP = 16u;
const uint THRONG_VIEW_UNSIGNED_NORMALS = 32u;
const uint THRONG_VIEW_DRAW_LIST = 64u;
const uint THRONG_VIEW_UNORM_TARGET = 128u;
const uint THRONG_VIEW_MOTION = 256u;
const uint THRONG_VIEW_FLATTENED = 512u;
const uint THRONG_VIEW_NO_FIRST_INSTANCE = 1024u;

bool throng_view_is(uint flag) { return (throng_view.flags & flag) != 0u; }

// Puts what is nearer than the near plane on it, if the view asks.
vec4 throng_flattened(vec4 clip) {
    float kept = throng_view_is(THRONG_VIEW_REVERSED_DEPTH) ? min(clip.z, clip.w) : max(clip.z, 0.0);
    return vec4(clip.xy, throng_view_is(THRONG_VIEW_FLATTENED) ? kept : clip.z, clip.w);
}

#include "tables.glsl"
#include "textures.glsl"
#include "paint.glsl"
#include "vertices.glsl"
#include "far.glsl"

// The vertex gl_VertexIndex of the draw gl_InstanceIndex.
ThrongVertex throng_draw_vertex(const THRONG_DRAW_ID id, const THRONG_VERTEX_ID vertex_index) {
    ThrongDraw draw = throng_draw(id);
    if (draw.part == THRONG_FAR_DRAW) {
        // The draw does not tell one splat from another, so the colour goes to throng_draw_color in place of a UV.
        ThrongVertex vertex = throng_far_corner(draw, uint(vertex_index)).vertex;
        vec3 roots = round(255.0 * sqrt(clamp(vertex.color.rgb, 0.0, 1.0)));
        vertex.uv = vec2(256.0 * roots.r + roots.g, roots.b) + 0.5;
        vertex.color = vec4(1.0);
        return vertex;
    }
    return throng_vertex(throng_instance(draw.instance), throng_part(draw.part), uint(vertex_index));
}

// From a ThrongVertex's position to the view's clip space.
vec4 throng_to_clip(const vec3 position) { return throng_flattened(throng_view.to_clip * vec4(position, 1.0)); }

// A draw's unlit, tinted colour and its alpha, to be multiplied by the vertex's colour. `uv_area` is the texture area
// that the pixel covers: abs(determinant(mat2(dFdx(uv), dFdy(uv)))).
vec4 throng_draw_color(const THRONG_DRAW_ID id, const vec2 uv, const float uv_area) {
    ThrongDraw draw = throng_draw(id);
    if (draw.part == THRONG_FAR_DRAW) {
        vec3 roots = vec3(uvec3(uint(uv.x) >> 8u, uint(uv.x) & 0xffu, uint(uv.y))) / 255.0;
        return vec4(roots * roots, 1.0);
    }
    ThrongMaterial material = throng_material(throng_part(draw.part).material);
    ThrongInstance instance = throng_instance(draw.instance);
    vec3 tint = throng_tint(material, instance.avatar);
    ThrongSpot spot = throng_animated(material, throng_spot(uv, uv_area));
    return material.is_face ? throng_face_color(material, tint, spot) : throng_painted_color(material, tint, instance.appearance, spot);
}

// The alpha below which a draw is cut out; negative if it never is.
float throng_draw_cutoff(const THRONG_DRAW_ID id) {
    uint part = throng_draw(id).part;
    if (part == THRONG_FAR_DRAW) return -1.0;
    return throng_material(throng_part(part).material).cutoff;
}

#endif
