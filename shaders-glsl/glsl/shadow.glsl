// The host's shadow maps, or its own light.

#extension GL_EXT_samplerless_texture_functions : require

#ifdef THRONG_BINDINGS
// One image, because the texture arrays take 15 of the 16 that WebGPU promises.
layout(set = THRONG_SET, binding = 2) uniform texture2DArray shadow_maps;
#define SHADOW_IMAGE texture2DArray
#define SHADOW_MAP(cascade) shadow_maps
#define SHADOW_TEXEL(texel, cascade) ivec3(texel, throng_view.shadow_layers[cascade])
#else
layout(set = THRONG_SET, binding = 3) uniform texture2D shadow_maps[4];
#define SHADOW_IMAGE texture2D
#define SHADOW_MAP(cascade) shadow_maps[cascade]
#define SHADOW_TEXEL(texel, cascade) texel
#endif

// A cascade gives way to the next over this outer share of its width.
const float CASCADE_BAND = 0.1;

// 1 in the light and 0 in shadow, filtered over four texels.
float filtered(SHADOW_IMAGE map, uint cascade, vec3 place) {
    ivec4 area = ivec4(throng_view.shadow_areas[cascade]);
    ivec2 size = area.z == 0 ? textureSize(map, 0).xy : area.zw;
    vec2 texel = (0.5 + 0.5 * place.xy) * vec2(size) - 0.5;
    vec4 depths;
    for (int corner = 0; corner < 4; corner++) {
        ivec2 nearby = area.xy + clamp(ivec2(floor(texel)) + ivec2(corner & 1, corner >> 1), ivec2(0), size - 1);
        depths[corner] = texelFetch(map, SHADOW_TEXEL(nearby, cascade), 0).r;
    }
    vec4 is_lit = (throng_view.reversed_cascades >> cascade & 1u) != 0u ? step(depths, vec4(place.z)) : step(vec4(place.z), depths);
    vec2 rows = mix(is_lit.xz, is_lit.yw, fract(texel.x));
    return mix(rows.x, rows.y, fract(texel.y));
}

// Lets a cascade decide some of what is `left`.
void add_cascade(SHADOW_IMAGE map, uint cascade, vec3 position, inout float lit, inout float left) {
    if (cascade >= throng_view.cascades || left == 0.0) return;
    vec4 clip = throng_view.to_shadow_clip[cascade] * vec4(position + throng_view.light_direction * throng_view.shadow_biases[cascade], 1.0);
    vec3 place = clip.xyz / clip.w;
    if (!(clip.w > 0.0 && all(lessThan(abs(place - vec3(0.0, 0.0, 0.5)), vec3(1.0, 1.0, 0.5))))) return;
    float share = cascade + 1u == throng_view.cascades ? 1.0 : saturate((1.0 - max(abs(place.x), abs(place.y))) / CASCADE_BAND);
    lit += left * share * filtered(map, cascade, place);
    left *= 1.0 - share;
}

vec3 under_shadow_map(ThrongShaded shaded, vec3 position) {
    if (!throng_view_is(THRONG_VIEW_SHADOW_MAP)) return shaded.lit;
    float lit = 0.0, left = 1.0;
    add_cascade(SHADOW_MAP(0), 0u, position, lit, left);
    if (THRONG_EFFECTS) {
        add_cascade(SHADOW_MAP(1), 1u, position, lit, left);
        add_cascade(SHADOW_MAP(2), 2u, position, lit, left);
        add_cascade(SHADOW_MAP(3), 3u, position, lit, left);
    }
    return mix(shaded.shadowed, shaded.lit, lit + left);
}

// A host that lights avatars itself replaces this function in the WGSL. `pixel` is in its attachments.
vec3 throng_host_light(const ThrongShaded shaded, const vec3 normal, const vec3 position, const vec2 pixel) {
    return under_shadow_map(shaded, position);
}

vec3 under_host(ThrongShaded shaded, vec3 normal, vec3 position) { return throng_host_light(shaded, normal, position, gl_FragCoord.xy); }
