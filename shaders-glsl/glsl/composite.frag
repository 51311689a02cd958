// Brings what the compute rasteriser drew into the host's pass, sample by sample and with its depth.
#version 460
#include "variant.glsl"
#include "throng.glsl"
#include "shading.glsl"
#include "visibility.glsl"

#ifndef DEPTH_ONLY
#include "shadow.glsl"
#include "outputs.glsl"
#endif

void main() {
    vec2 point = gl_FragCoord.xy - vec2(throng_view.origin);
    uint index = first_sample_of(uvec2(point)) + (uint(gl_SampleID) & (visibility_samples() - 1u));
    uvec2 value = THRONG_AT(visibility, index);
    if (value.y == 0u) discard;
    float depth = uintBitsToFloat(flipped_unless_reversed(value.y));
    gl_FragDepth = depth;

#ifndef DEPTH_ONLY
    vec3 color = unpack_color(value.x);
    uint first = THRONG_HOST_LIGHT ? 3u * index : index, shadowed = value.x;
    if (THRONG_HOST_LIGHT || throng_view_is(THRONG_VIEW_SHADOW_MAP)) shadowed = THRONG_AT(shadowed_colors, first);
    // What faces away from the light looks the same in shadow.
    if (THRONG_HOST_LIGHT || shadowed != value.x) {
        vec4 position = throng_view.from_clip * vec4(2.0 * point / vec2(throng_view.size) - 1.0, depth, 1.0);
        ThrongShaded shaded = ThrongShaded(color, unpack_color(shadowed), vec3(0.0));
        vec3 normal = vec3(0.0);
        if (THRONG_HOST_LIGHT) {
            shaded.diffuse = unpack_color(THRONG_AT(shadowed_colors, first + 1u));
            normal = throng_unpack_direction(THRONG_AT(shadowed_colors, first + 2u)) / 511.0;
        }
        color = under_host(shaded, normal, position.xyz / position.w);
    }
    color_output = vec4(for_target(color), 1.0);
    if (THRONG_OUTPUTS) {
        uvec4 words = THRONG_AT(outputs, index);
        write_outputs(throng_unpack_direction(words.x) / 511.0, unpack_color(words.y), words.z, unpackHalf2x16(words.w));
    }
#endif
}
