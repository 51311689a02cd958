// Calls all that a host's shaders may, so that it is in the WGSL that they include.
#version 460
#define throng_to_clip throng_to_vulkan_clip
#include "../throng.glsl"
#undef throng_to_clip

// Y is up in wgpu's clip space.
vec4 throng_to_clip(const vec3 position) { return throng_to_vulkan_clip(position) * vec4(1.0, -1.0, 1.0, 1.0); }

layout(location = 0) in uvec3 id;

void main() {
    ThrongVertex vertex = throng_draw_vertex(id, uint(gl_VertexIndex));
    gl_Position = throng_to_clip(vertex.position) + throng_draw_color(id, vertex.uv, 0.0) + throng_draw_cutoff(id);
}
