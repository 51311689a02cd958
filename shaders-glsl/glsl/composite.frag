// Brings what the compute rasteriser drew into the host's pass, sample by sample and with its depth.
#version 460
#include "throng.glsl"
#include "shading.glsl"
#include "visibility.glsl"

#ifndef DEPTH_ONLY
#include "shadow.glsl"
layout(location = 0) out vec4 color;
#endif

void main() {
    uint index = first_sample_of(uvec2(gl_FragCoord.xy)) + (uint(gl_SampleID) & (visibility_samples() - 1u));
    uvec2 value = ThrongPairs(throng_view.visibility).at[index];
    if (value.y == 0u) discard;
    float depth = uintBitsToFloat(flipped_unless_reversed(value.y));
    gl_FragDepth = depth;

#ifndef DEPTH_ONLY
    color = vec4(unpack_color(value.x), 1.0);
    if (throng_view_is(THRONG_VIEW_SHADOW_MAP)) {
        vec4 position = throng_view.from_clip * vec4(2.0 * gl_FragCoord.xy / vec2(throng_view.size) - 1.0, depth, 1.0);
        vec3 shadowed = unpack_color(ThrongWords(throng_view.shadowed_colors).at[index]);
        color.rgb = under_shadow_map(Shaded(color.rgb, shadowed), position.xyz / position.w);
    }
    color.rgb = for_target(color.rgb);
#endif
}
