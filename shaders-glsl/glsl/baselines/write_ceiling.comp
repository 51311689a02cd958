// A benchmark's ceiling: writes the GVB's 20 bytes a vertex, and reads and computes nothing.
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

layout(local_size_x = 256) in;

layout(buffer_reference, std430, buffer_reference_align = 16) writeonly buffer Quads { uvec4 at[]; };

layout(push_constant) uniform Arguments {
    uvec2 target;
    uint quad_count;
    uint quads_per_thread;
};

void main() {
    uint first = gl_WorkGroupID.x * 256u * quads_per_thread + gl_LocalInvocationID.x;
    for (uint step = 0u; step < quads_per_thread; step++) {
        uint quad = first + 256u * step;
        // Scrambled, so that memory compression cannot help.
        if (quad < quad_count) Quads(target).at[quad] = (quad + uvec4(1u, 2u, 3u, 4u)) * 0x9e3779b1u;
    }
}
