// The host's shadow map.

#extension GL_EXT_samplerless_texture_functions : require

layout(set = THRONG_SET, binding = 3) uniform texture2D shadow_map;

// 1 in the light and 0 in shadow, filtered over four texels.
float light_visibility(vec3 position) {
    vec4 clip = throng_view.to_shadow_clip * vec4(position + throng_view.light_direction * throng_view.shadow_bias, 1.0);
    vec3 place = clip.xyz / clip.w;
    if (!(clip.w > 0.0 && all(lessThan(abs(place - vec3(0.0, 0.0, 0.5)), vec3(1.0, 1.0, 0.5))))) return 1.0;

    ivec2 size = textureSize(shadow_map, 0);
    vec2 texel = (0.5 + 0.5 * place.xy) * vec2(size) - 0.5;
    vec4 depths;
    for (int corner = 0; corner < 4; corner++) {
        depths[corner] = texelFetch(shadow_map, clamp(ivec2(floor(texel)) + ivec2(corner & 1, corner >> 1), ivec2(0), size - 1), 0).r;
    }
    vec4 is_lit = throng_view_is(THRONG_VIEW_SHADOW_REVERSED_DEPTH) ? step(depths, vec4(place.z)) : step(vec4(place.z), depths);
    vec2 rows = mix(is_lit.xz, is_lit.yw, fract(texel.x));
    return mix(rows.x, rows.y, fract(texel.y));
}

vec3 under_shadow_map(Shaded shaded, vec3 position) {
    if (!throng_view_is(THRONG_VIEW_SHADOW_MAP)) return shaded.lit;
    return mix(shaded.shadowed, shaded.lit, light_visibility(position));
}
