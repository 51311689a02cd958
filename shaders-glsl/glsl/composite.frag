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
    uvec2 value = ThrongPairs(throng_view.visibility).at[index];
    if (value.y == 0u) discard;
    float depth = uintBitsToFloat(flipped_unless_reversed(value.y));
    gl_FragDepth = depth;

#ifndef DEPTH_ONLY
    vec3 color = unpack_color(value.x);
    if (throng_view_is(THRONG_VIEW_SHADOW_MAP)) {
        vec4 position = throng_view.from_clip * vec4(2.0 * point / vec2(throng_view.size) - 1.0, depth, 1.0);
        vec3 shadowed = unpack_color(ThrongWords(throng_view.shadowed_colors).at[index]);
        color = under_shadow_map(Shaded(color, shadowed), position.xyz / position.w);
    }
    color_output = vec4(for_target(color), 1.0);
    if (THRONG_OUTPUTS) {
        uvec4 words = ThrongQuads(throng_view.outputs).at[index];
        write_outputs(throng_unpack_direction(words.x) / 511.0, unpack_color(words.y), words.z, unpackHalf2x16(words.w));
    }
#endif
}
