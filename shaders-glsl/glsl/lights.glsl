// Ambient, point and spot lights. lights.rs of throng-gpu says how they are laid out.

THRONG_BUFFER(9, readonly, uvec4, 16, lights);

const uint LIGHT_SIDE = 64u;
const uint LIGHT_SLICES = 128u;

// What they multiply a surface's colour by. Each has the step into shade that `threshold` and `slope` give.
vec3 other_lights(vec3 normal, vec3 position, float threshold, float slope) {
    vec3 total = mix(throng_view.ground_light, throng_view.sky_light, 0.5 + 0.5 * normal.y);
    uint count = throng_view.light_words;
    if (!THRONG_EFFECTS || count == 0u) return total;

    vec4 clip = throng_to_clip(position);
    uvec2 cell = uvec2(clamp((0.5 + 0.5 * clip.xy / clip.w) * float(LIGHT_SIDE), 0.0, float(LIGHT_SIDE - 1u)));
    uint slice = uint(clamp(log2(max(dot(position, throng_view.forward), 1e-3)) * 8.0 + 32.0, 0.0, float(LIGHT_SLICES - 1u)));
    uvec3 masks = (uvec3(cell, slice) + uvec3(0u, LIGHT_SIDE, 2u * LIGHT_SIDE)) * count;
    for (uint word = 0u; word < count; word++) {
        uint bits = THRONG_WORD(lights, masks.x + word) & THRONG_WORD(lights, masks.y + word) & THRONG_WORD(lights, masks.z + word);
        for (; bits != 0u; bits &= bits - 1u) {
            uint first = (2u * LIGHT_SIDE + LIGHT_SLICES) / 4u * count + 3u * (32u * word + uint(findLSB(bits)));
            vec4 place = uintBitsToFloat(THRONG_AT(lights, first)), color = uintBitsToFloat(THRONG_AT(lights, first + 1u));
            vec4 direction = uintBitsToFloat(THRONG_AT(lights, first + 2u));
            vec3 offset = place.xyz - position;
            float squared = dot(offset, offset), reach = squared * place.w;
            vec3 towards = offset * inversesqrt(max(squared, 1e-20));
            float cone = clamp(direction.w - dot(towards, direction.xyz) * color.w, 0.0, 1.0);
            float in_shade = clamp((threshold - 0.5 - 0.5 * dot(normal, towards)) * slope, 0.0, 1.0);
            total += color.rgb * (max(1.0 - reach * reach, 0.0) * cone * cone * (1.0 - in_shade) / max(squared, 0.25));
        }
    }
    return total;
}
