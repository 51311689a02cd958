// The `own_shader` example: reads skinned vertices from the GVB, with no vertex buffer bound.
#version 460
#define THRONG_SET 1
#include "../throng.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 uv;
layout(location = 3) out float height;
layout(location = 4) flat out int draw;

void main() {
    ThrongVertex vertex = throng_draw_vertex(gl_InstanceIndex, gl_VertexIndex);
    gl_Position = throng_to_clip(vertex.position);
    position = vertex.position;
    normal = vertex.normal;
    uv = vertex.uv;
    height = vertex.local_position.y;
    draw = gl_InstanceIndex;
}
