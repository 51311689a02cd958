// Makes a box of 36 vertices.
#version 460
#include "scenery.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) flat out vec3 normal;

const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

void main() {
    int axis = gl_VertexIndex / 12;
    float side = float(gl_VertexIndex / 6 % 2);
    vec3 corner = vec3(side, CORNERS[gl_VertexIndex % 6]);
    position = mix(low, high, axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx);
    normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * (2.0 * side - 1.0);
    gl_Position = world_to_clip * vec4(position, 1.0);
}
