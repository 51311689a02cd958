// Turns each avatar's skin job into tasks, so that the CPU never visits its parts.
#version 460
#define THRONG_ADDRESSES arguments
#include "memory.glsl"

// This many threads share a job's parts.
const uint LANES = 16u;
layout(local_size_x = 128) in;

THRONG_ARGUMENTS Arguments {
    uvec2 heap;
    uvec2 jobs;
    uvec2 tasks;
    uint job_count;
} arguments;

// Each is an avatar's place, its first joint, its first task and its tier. Above the tier's bit is one more than the
// place of its morph table, or zero.
THRONG_BUFFER(1, readonly, uvec4, 16, jobs);
THRONG_BUFFER(2, THRONG_WRITTEN, uvec4, 16, tasks);

#include "tables.glsl"
#include "skin_task.glsl"

void main() {
    uint thread = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (thread / LANES >= arguments.job_count) return;
    uvec4 job = THRONG_AT(jobs, thread / LANES);
    uint part_count = throng_heap(job.x).x;
    for (uint index = thread % LANES; index < part_count; index += LANES) {
        ThrongPart part = throng_part(throng_part_place(job.x, index));
        uint task = job.z + part.first_task;
        uint table = job.w >> 1u;
        uint morphs = table != 0u && throng_heap(table - 1u + index).w != 0u ? table + index : 0u;
        for (uint first = 0u; first < part.vertex_count; first += TASK_VERTICES, task++) {
            uvec4 a, b;
            pack_skin_task(part, first, job.w & 1u, job.y, morphs, a, b);
            THRONG_AT(tasks, 2u * task) = a;
            THRONG_AT(tasks, 2u * task + 1u) = b;
        }
    }
}
