// What all of the avatar's fragment shaders start with.

#include "array_count.glsl"
#include "throng.glsl"
#include "shading.glsl"
#define VARYING in
#include "varyings.glsl"

float pixel_uv_area() { return abs(determinant(mat2(dFdx(uv_at_centre), dFdy(uv_at_centre)))); }

bool is_faded_out() { return is_dithered_out(tint_and_opacity.a, uvec2(gl_FragCoord.xy)); }
