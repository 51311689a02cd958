// Pooled materials, and the texture arrays that they read.

layout(set = THRONG_SET, binding = 1) uniform sampler throng_sampler;
layout(set = THRONG_SET, binding = 2) uniform texture2DArray throng_arrays[15];

#ifndef THRONG_ARRAY_COUNT
#define THRONG_ARRAY_COUNT 15u
#endif

// A texture that found no room is one colour, which stands in place of its map's matrix.
const uint THRONG_NO_ARRAY = 15u;

const uint THRONG_MAP_BASE = 0u;
const uint THRONG_MAP_MASK = 1u;
const uint THRONG_MAP_EMISSION = 2u;
const uint THRONG_MAP_NORMAL = 3u;

// In the heap: this header, the base colour, emission with the normal scale, then two quads for each map.
struct ThrongMaterial {
    uint place;
    uint maps;     // One bit for each map that it has.
    uint tint;     // 0 for none; else which of the avatar's colours, from 1.
    float cutoff;  // Negative unless the alpha mode is Mask.
    bool is_face;
};

ThrongMaterial throng_material(uint place) {
    uvec4 header = throng_heap(place);
    return ThrongMaterial(place, header.x, header.y, uintBitsToFloat(header.z), header.w != 0u);
}

bool throng_has_map(ThrongMaterial material, uint map) { return (material.maps & (1u << map)) != 0u; }

// The mipmap whose texels have the pixel's area. Every path computes it this way, so all of them agree.
float throng_mip(ThrongMaterial material, uint map, float uv_area) {
    float texels_per_uv_area = throng_heap_floats(material.place + 4u + 2u * map).z;
    return 0.5 * log2(max(uv_area * texels_per_uv_area, 1e-12));
}

// Constant indices, because not every device can index an array of images.
#define THRONG_ARRAY_CASE(n) case n: \
    if (n < THRONG_ARRAY_COUNT) return textureLod(sampler2DArray(throng_arrays[n], throng_sampler), where, mip); break
vec4 throng_sample_array(uint array, vec3 where, float mip) {
    switch (array) {
        THRONG_ARRAY_CASE(1); THRONG_ARRAY_CASE(2); THRONG_ARRAY_CASE(3); THRONG_ARRAY_CASE(4); THRONG_ARRAY_CASE(5);
        THRONG_ARRAY_CASE(6); THRONG_ARRAY_CASE(7); THRONG_ARRAY_CASE(8); THRONG_ARRAY_CASE(9); THRONG_ARRAY_CASE(10);
        THRONG_ARRAY_CASE(11); THRONG_ARRAY_CASE(12); THRONG_ARRAY_CASE(13); THRONG_ARRAY_CASE(14);
    }
    return textureLod(sampler2DArray(throng_arrays[0], throng_sampler), where, mip);
}

// Trilinear and repeating, decoded from sRGB. White if the material lacks the map.
vec4 throng_sample(ThrongMaterial material, uint map, vec2 uv, float uv_area) {
    if (!throng_has_map(material, map)) return vec4(1.0);
    vec4 matrix = throng_heap_floats(material.place + 3u + 2u * map);
    uvec4 rest = throng_heap(material.place + 4u + 2u * map);
    if (rest.w >> 16u == THRONG_NO_ARRAY) return matrix;
    vec2 moved = mat2(matrix.xy, matrix.zw) * uv + uintBitsToFloat(rest.xy);
    return throng_sample_array(rest.w >> 16u, vec3(moved, rest.w & 0xffffu), throng_mip(material, map, uv_area));
}

vec3 throng_encode_srgb(vec3 light) {
    vec3 curved = 1.055 * pow(max(light, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

// All arrays are sRGB, which halves their number; a map of plain numbers is encoded again to get them back.
vec4 throng_sample_data(ThrongMaterial material, uint map, vec2 uv, float uv_area) {
    vec4 texel = throng_sample(material, map, uv, uv_area);
    return vec4(throng_encode_srgb(texel.rgb), texel.a);
}

// The base colour, or the avatar's colour in its place.
vec3 throng_tint(ThrongMaterial material, uint avatar) {
    return throng_heap_floats(material.tint == 0u ? material.place + 1u : avatar + material.tint).rgb;
}

vec4 throng_cel_color(ThrongMaterial material, vec3 tint, vec2 uv, float uv_area) {
    return throng_sample(material, THRONG_MAP_BASE, uv, uv_area) * vec4(tint, throng_heap_floats(material.place + 1u).a);
}

// Where the mask is black the feature takes the tint; where it is white it keeps its own colour.
vec4 throng_face_color(ThrongMaterial material, vec3 tint, vec2 uv, float uv_area) {
    float untinted = 0.0;
    if (throng_has_map(material, THRONG_MAP_MASK)) {
        untinted = throng_sample_data(material, THRONG_MAP_MASK, uv, uv_area).r;
    }
    return throng_sample(material, THRONG_MAP_BASE, uv, uv_area) * vec4(mix(tint, vec3(1.0), untinted), 1.0);
}
