// Pooled materials, and the texture arrays that they read.

layout(set = THRONG_SET, binding = 1) uniform sampler throng_sampler;
#ifdef THRONG_BINDINGS
#define THRONG_ARRAY(n) throng_array_##n
#define THRONG_BIND_ARRAY(n) layout(set = THRONG_SET, binding = 16 + n) uniform texture2DArray THRONG_ARRAY(n)
THRONG_BIND_ARRAY(0); THRONG_BIND_ARRAY(1); THRONG_BIND_ARRAY(2); THRONG_BIND_ARRAY(3); THRONG_BIND_ARRAY(4);
THRONG_BIND_ARRAY(5); THRONG_BIND_ARRAY(6); THRONG_BIND_ARRAY(7); THRONG_BIND_ARRAY(8); THRONG_BIND_ARRAY(9);
THRONG_BIND_ARRAY(10); THRONG_BIND_ARRAY(11); THRONG_BIND_ARRAY(12); THRONG_BIND_ARRAY(13); THRONG_BIND_ARRAY(14);
#else
#define THRONG_ARRAY(n) throng_arrays[n]
layout(set = THRONG_SET, binding = 2) uniform texture2DArray throng_arrays[15];
#endif

#ifndef THRONG_ARRAY_COUNT
#define THRONG_ARRAY_COUNT 15u
#endif

// A texture that found no room is one colour, which stands in place of its map's matrix.
const uint THRONG_NO_ARRAY = 15u;

const uint THRONG_MAP_BASE = 0u;
const uint THRONG_MAP_MASK = 1u;
const uint THRONG_MAP_EMISSION = 2u;
const uint THRONG_MAP_NORMAL = 3u;
const uint THRONG_MAP_TRANSMISSION = 4u;
const uint THRONG_MAP_SHADE = 5u;
const uint THRONG_MAP_SHIFT = 6u;
const uint THRONG_MAP_MATCAP = 7u;
const uint THRONG_MAP_RIM = 8u;
const uint THRONG_MAP_OUTLINE = 9u;
const uint THRONG_MAP_MOTION = 10u;
const uint THRONG_MAP_PAINT = 11u;
const uint THRONG_MAP_PRINT = 12u;

// The quads that follow all thirteen maps.
const uint THRONG_FACTOR_SHADE = 29u;         // Its colour; the shift.
const uint THRONG_FACTOR_MATCAP = 30u;        // Its colour; the scale of the shift map.
const uint THRONG_FACTOR_RIM = 31u;           // Its colour and power.
const uint THRONG_FACTOR_OUTLINE = 32u;       // Its colour and lighting.
const uint THRONG_FACTOR_TOON = 33u;          // Toony; the rim's lift and lighting; the outline's metres.
const uint THRONG_FACTOR_MOTION = 34u;        // Scroll and spin; the outline's share of the screen.
const uint THRONG_FACTOR_TRANSMISSION = 35u;
const uint THRONG_FACTOR_KEYS = 36u;          // Of the three slots and the print.
const uint THRONG_FACTOR_PRINT_MATRIX = 37u;
const uint THRONG_FACTOR_PRINT = 38u;         // Its translation and its grid.

const uint THRONG_MATERIAL_FACE = 1u;
const uint THRONG_MATERIAL_SOLID_AREAS = 2u;
const uint THRONG_MATERIAL_UNLIT = 4u;
const uint THRONG_MATERIAL_TOON = 8u;
const uint THRONG_MATERIAL_MOVING = 16u;
const uint THRONG_MATERIAL_PAINT = 32u;

const uint THRONG_WRAP_REPEAT = 0u;
const uint THRONG_WRAP_MIRROR = 2u;

const float THRONG_SOLID_ALPHA = 0.98;

// In the heap: this header, the base colour, emission with the normal scale, then two quads for each map. Most
// materials end after four maps.
struct ThrongMaterial {
    uint place;
    uint maps;     // One bit for each map that it has; from bit 16, one for each that reads the second UVs.
    uint tint;     // 0 for none; else which of the avatar's colours, from 1.
    float cutoff;  // Negative unless the alpha mode is Mask.
    bool is_face;
    uint flags;    // The high half is the blend order, with its sign.
};

// What a pixel covers of a mesh.
struct ThrongSpot {
    vec2 uv;
    float uv_area;
    vec2 second_uv;
    float second_uv_area;
    vec4 color;
};

ThrongSpot throng_spot(vec2 uv, float uv_area) { return ThrongSpot(uv, uv_area, uv, uv_area, vec4(1.0)); }

// In a material's place, this says that a splat wears it. That has a colour of its own, and no tangent.
const uint THRONG_OF_SPLAT = 0x80000000u;

ThrongMaterial throng_material(uint marked_place) {
    uint place = marked_place & ~THRONG_OF_SPLAT;
    uvec4 header = throng_heap(place);
    if (place != marked_place) header.x &= ~(1u << THRONG_MAP_BASE | 1u << THRONG_MAP_NORMAL);
    return ThrongMaterial(place, header.x, header.y, uintBitsToFloat(header.z), (header.w & THRONG_MATERIAL_FACE) != 0u, header.w);
}

bool throng_has_map(ThrongMaterial material, uint map) { return (material.maps & (1u << map)) != 0u; }

bool throng_has_extra(ThrongMaterial material, uint flag) { return THRONG_EXTRAS && (material.flags & flag) != 0u; }

vec4 throng_factor(ThrongMaterial material, uint factor) { return throng_heap_floats(material.place + factor); }

// The alpha from which a material writes depth.
float throng_depth_cutoff(ThrongMaterial material) {
    return throng_has_extra(material, THRONG_MATERIAL_SOLID_AREAS) ? THRONG_SOLID_ALPHA : material.cutoff;
}

// The mipmap whose texels have the pixel's area. Every path computes it this way, so all of them agree.
float throng_mip(ThrongMaterial material, uint map, float uv_area) {
    float texels_per_uv_area = throng_heap_floats(material.place + 4u + 2u * map).z;
    return 0.5 * log2(max(uv_area * texels_per_uv_area, 1e-12));
}

// Constant indices, because not every device can index an array of images.
#define THRONG_ARRAY_CASE(n) case n: \
    if (n < THRONG_ARRAY_COUNT) return textureLod(sampler2DArray(THRONG_ARRAY(n), throng_sampler), where, mip); break
vec4 throng_sample_array(uint array, vec3 where, float mip) {
    switch (array) {
        THRONG_ARRAY_CASE(1); THRONG_ARRAY_CASE(2); THRONG_ARRAY_CASE(3); THRONG_ARRAY_CASE(4); THRONG_ARRAY_CASE(5);
        THRONG_ARRAY_CASE(6); THRONG_ARRAY_CASE(7); THRONG_ARRAY_CASE(8); THRONG_ARRAY_CASE(9); THRONG_ARRAY_CASE(10);
        THRONG_ARRAY_CASE(11); THRONG_ARRAY_CASE(12); THRONG_ARRAY_CASE(13); THRONG_ARRAY_CASE(14);
    }
    return textureLod(sampler2DArray(THRONG_ARRAY(0), throng_sampler), where, mip);
}

// Moves a place and its mipmap so that the one sampler, which is trilinear and repeats, acts as another. `bits` are
// two for each axis's wrap, four for the logarithm of the side, and four for the mipmap before which no texels blend.
void throng_resample(uint bits, inout vec2 uv, inout float mip) {
    uvec2 wraps = uvec2(bits, bits >> 2u) & 3u;
    float log_side = float(bits >> 4u & 15u), side = exp2(log_side);
    bool is_crisp = bits >> 8u != 0u && mip < float(bits >> 8u);
    if (is_crisp) mip = 0.0;
    vec2 folded = mix(uv, 1.0 - abs(1.0 - mod(uv, 2.0)), equal(wraps, uvec2(THRONG_WRAP_MIRROR)));
    float margin = 0.5 * exp2(clamp(ceil(mip), 0.0, log_side - 2.0)) / side;
    uv = mix(clamp(folded, margin, 1.0 - margin), uv, equal(wraps, uvec2(THRONG_WRAP_REPEAT)));
    if (is_crisp) uv = (floor(uv * side) + 0.5) / side;
}

// Decoded from sRGB. White if the material lacks the map.
vec4 throng_sample(ThrongMaterial material, uint map, ThrongSpot spot) {
    if (!throng_has_map(material, map)) return vec4(1.0);
    vec4 matrix = throng_heap_floats(material.place + 3u + 2u * map);
    uvec4 rest = throng_heap(material.place + 4u + 2u * map);
    uint array = THRONG_EXTRAS ? rest.w >> 16u & 15u : rest.w >> 16u;
    if (THRONG_EXTRAS && array == THRONG_NO_ARRAY) return matrix;
    bool is_second = THRONG_EXTRAS && throng_has_map(material, 16u + map);
    vec2 moved = mat2(matrix.xy, matrix.zw) * (is_second ? spot.second_uv : spot.uv) + uintBitsToFloat(rest.xy);
    float mip = throng_mip(material, map, is_second ? spot.second_uv_area : spot.uv_area);
    if (THRONG_EXTRAS && rest.w >> 20u != 0u) throng_resample(rest.w >> 20u, moved, mip);
    return throng_sample_array(array, vec3(moved, rest.w & 0xffffu), mip);
}

vec3 throng_encode_srgb(vec3 light) {
    vec3 curved = 1.055 * pow(max(light, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

// All arrays are sRGB, which halves their number; a map of plain numbers is encoded again to get them back.
vec4 throng_sample_data(ThrongMaterial material, uint map, ThrongSpot spot) {
    vec4 texel = throng_sample(material, map, spot);
    return vec4(throng_encode_srgb(texel.rgb), texel.a);
}

// The spot after MToon's scrolling and turning.
ThrongSpot throng_animated(ThrongMaterial material, ThrongSpot spot) {
    if (!throng_has_extra(material, THRONG_MATERIAL_MOVING)) return spot;
    float share = throng_has_map(material, THRONG_MAP_MOTION) ? throng_sample_data(material, THRONG_MAP_MOTION, spot).b : 1.0;
    vec3 motion = throng_factor(material, THRONG_FACTOR_MOTION).xyz * (throng_view.time * share);
    // Sines are exact enough only within half a turn.
    float angle = 6.2831853 * (fract(motion.z / 6.2831853 + 0.5) - 0.5), sine = sin(angle), cosine = cos(angle);
    mat2 turn = mat2(cosine, -sine, sine, cosine);
    spot.uv = turn * (spot.uv + motion.xy - 0.5) + 0.5;
    spot.second_uv = turn * (spot.second_uv + motion.xy - 0.5) + 0.5;
    return spot;
}

// The base colour, or the avatar's colour in its place.
vec3 throng_tint(ThrongMaterial material, uint avatar) {
    return throng_heap_floats(material.tint == 0u ? material.place + 1u : avatar + material.tint).rgb;
}

vec4 throng_cel_color(ThrongMaterial material, vec3 tint, ThrongSpot spot) {
    vec4 color = throng_sample(material, THRONG_MAP_BASE, spot) * vec4(tint, throng_heap_floats(material.place + 1u).a);
    if (THRONG_EXTRAS && throng_has_map(material, THRONG_MAP_TRANSMISSION)) {
        float transmission = throng_factor(material, THRONG_FACTOR_TRANSMISSION).x;
        color.a *= 1.0 - transmission * throng_sample_data(material, THRONG_MAP_TRANSMISSION, spot).r;
    }
    return color * spot.color;
}

// Where the mask is black the feature takes the tint; where it is white it keeps its own colour.
vec3 throng_face_tint(ThrongMaterial material, vec3 tint, ThrongSpot spot) {
    float untinted = 0.0;
    if (throng_has_map(material, THRONG_MAP_MASK)) untinted = throng_sample_data(material, THRONG_MAP_MASK, spot).r;
    return mix(tint, vec3(1.0), untinted);
}

vec4 throng_face_color(ThrongMaterial material, vec3 tint, ThrongSpot spot) {
    return throng_sample(material, THRONG_MAP_BASE, spot) * vec4(throng_face_tint(material, tint, spot), 1.0) * spot.color;
}
