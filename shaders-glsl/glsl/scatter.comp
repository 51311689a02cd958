// Copies many small runs of quads into the heap. One dispatch is far cheaper than thousands of copy regions.
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

layout(local_size_x = 64) in;

layout(buffer_reference, std430, buffer_reference_align = 16) buffer Quads { uvec4 at[]; };

layout(push_constant) uniform Arguments {
    uvec2 heap;
    uvec2 runs;  // Each is a source address, a place in the heap and a length.
    uint run_count;
};

void main() {
    uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (index >= run_count) return;
    uvec4 run = Quads(runs).at[index];
    for (uint quad = gl_LocalInvocationID.x; quad < run.w; quad += gl_WorkGroupSize.x) {
        Quads(heap).at[run.z + quad] = Quads(run.xy).at[quad];
    }
}
