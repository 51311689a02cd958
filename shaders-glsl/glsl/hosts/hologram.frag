// The `own_shader` example: each part's own colour in scan lines, with a glowing edge.
#version 460
#define THRONG_SET 1
#include "../throng.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in float height;
layout(location = 4) flat in int draw;
layout(location = 0) out vec4 result;

const vec3 GLOW = vec3(0.1, 0.9, 1.0);

void main() {
    vec4 color = throng_draw_color(draw, uv, abs(determinant(mat2(dFdx(uv), dFdy(uv)))));
    if (color.a < 0.5) discard;
    float line = mix(0.2, 0.9, smoothstep(-0.4, 0.4, sin(height * 90.0)));
    float edge = smoothstep(0.5, 0.9, 1.0 - abs(dot(normalize(normal), normalize(position))));
    result = vec4(mix(color.rgb * line, GLOW, edge), 1.0);
}
