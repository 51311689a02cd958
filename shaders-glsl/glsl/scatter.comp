// Copies many small runs of quads into the heap. One dispatch is far cheaper than thousands of copy regions.
#version 460
#define THRONG_ADDRESSES arguments
#include "memory.glsl"

layout(local_size_x = 64) in;

THRONG_ARGUMENTS Arguments {
    uvec2 target;
    uvec2 source;
    uvec2 runs;
    uint run_count;
} arguments;

THRONG_BUFFER(1, THRONG_WRITTEN, uvec4, 16, target);
THRONG_BUFFER(2, readonly, uvec4, 16, source);
// Each is a place in the source, a place in the target and a length.
THRONG_BUFFER(3, readonly, uvec4, 16, runs);

void main() {
    uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (index >= arguments.run_count) return;
    uvec4 run = THRONG_AT(runs, index);
    for (uint quad = gl_LocalInvocationID.x; quad < run.z; quad += gl_WorkGroupSize.x) {
        THRONG_AT(target, run.y + quad) = THRONG_AT(source, run.x + quad);
    }
}
