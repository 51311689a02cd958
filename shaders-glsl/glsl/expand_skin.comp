// Turns each avatar's skin job into tasks, so that the CPU never visits its parts.
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#include "tables.glsl"
#include "skin_task.glsl"

// This many threads share a job's parts.
const uint LANES = 16u;
layout(local_size_x = 128) in;

layout(buffer_reference, std430, buffer_reference_align = 16) writeonly buffer QuadsOut { uvec4 at[]; };

layout(push_constant) uniform Arguments {
    uvec2 heap;
    // Each is an avatar's place, its first joint, its first task and its tier. Above the tier's bit is one more than the
    // place of its morph table, or zero.
    uvec2 jobs;
    uvec2 tasks;
    uint job_count;
};

void main() {
    uint thread = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (thread / LANES >= job_count) return;
    uvec4 job = ThrongQuads(jobs).at[thread / LANES];
    uint part_count = ThrongQuads(heap).at[job.x].x;
    for (uint index = thread % LANES; index < part_count; index += LANES) {
        ThrongPart part = throng_part(heap, throng_part_place(job.x, index));
        uint task = job.z + part.first_task;
        uint table = job.w >> 1u;
        uint morphs = table != 0u && ThrongQuads(heap).at[table - 1u + index].w != 0u ? table + index : 0u;
        for (uint first = 0u; first < part.vertex_count; first += TASK_VERTICES, task++) {
            uvec4 a, b;
            pack_skin_task(part, first, job.w & 1u, job.y, morphs, a, b);
            QuadsOut(tasks).at[2u * task] = a;
            QuadsOut(tasks).at[2u * task + 1u] = b;
        }
    }
}
