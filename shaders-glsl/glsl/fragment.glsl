// What all of the avatar's fragment shaders start with.

#include "variant.glsl"
#include "throng.glsl"
#include "shading.glsl"
#define VARYING in
#include "varyings.glsl"

float pixel_area(vec2 at_centre) { return abs(determinant(mat2(dFdx(at_centre), dFdy(at_centre)))); }

ThrongSpot pixel_spot(ThrongMaterial material) {
    if (!THRONG_EXTRAS) return throng_spot(uv, pixel_area(uv_at_centre));
    return throng_animated(material, ThrongSpot(uv, pixel_area(uv_at_centre), second_uv, pixel_area(second_uv_at_centre), vertex_color));
}

bool is_faded_out() { return is_dithered_out(tint_and_opacity.a, uvec2(gl_FragCoord.xy) - throng_view.origin); }

#ifndef DEPTH_ONLY
#include "motion.glsl"
#include "outputs.glsl"

void write_fragment(vec3 light, float alpha, vec3 normal, vec3 albedo) {
    color_output = vec4(for_target(light) * alpha, alpha);
    if (THRONG_OUTPUTS) {
        uint slot = draw_words.z;
        if (draw_words.x < THRONG_OF_SPLAT) slot = throng_instance(slot).slot;
        write_outputs(normal, albedo, slot, screen_motion(surface_position, earlier_position));
    }
}
#endif
