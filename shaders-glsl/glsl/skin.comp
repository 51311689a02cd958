// Exact skinning of one task: up to TASK_VERTICES vertices of one part. throng-cpu's `reference` defines the result.
//
// Only multiplies and adds, in written order. `precise` does not reach into called functions, so each has its own.
#version 460
#define THRONG_ADDRESSES arguments
#include "memory.glsl"

#ifdef FLOAT_CONTROLS
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(capabilities = [4467], 4462, 32);  // RoundingModeRTE
spirv_execution_mode(capabilities = [4466], 4461, 32);  // SignedZeroInfNanPreserve
#endif

const uint GROUP_SIZE = 128u;
layout(local_size_x = GROUP_SIZE) in;

// The most joints of any mesh in the frame. A small palette lets more groups run at once.
#ifdef THRONG_WGSL
const uint PALETTE_JOINTS = 256u;
#else
layout(constant_id = 0) const uint PALETTE_JOINTS = 256u;
#endif
// Zero in frames that morph nobody, which then pay no registers for it.
layout(constant_id = 1) const uint HAS_MORPHS = 1u;
// As in variant.glsl.
uint has_morphs() { return HAS_MORPHS; }

THRONG_ARGUMENTS Arguments {
    uvec2 heap;
    uvec2 joints;
    uvec2 tasks;
    uvec2 gvb;
    uvec2 gvb_tangents;
    uint task_count;
} arguments;

THRONG_BUFFER(1, readonly, uint, 4, joints);
THRONG_BUFFER(2, readonly, uvec4, 16, tasks);
THRONG_BUFFER(4, THRONG_WRITTEN, uvec4, 16, gvb);
THRONG_BUFFER(5, THRONG_WRITTEN, uint, 4, gvb_tangents);

#include "tables.glsl"
#include "skin_task.glsl"

// Three rows for each joint.
shared vec4 palette[3u * PALETTE_JOINTS];

const uint SMALLEST = 0x30800000u;  // 2^-30
const uint LARGEST = 0x49800000u;   // 2^20

// What is too small, too large or not a number becomes +0.
vec4 tamed(uvec4 bits) {
    bvec4 is_in_range = lessThanEqual((bits & 0x7fffffffu) - SMALLEST, uvec4(LARGEST - SMALLEST));
    return uintBitsToFloat(mix(uvec4(0u), bits, is_in_range));
}

vec4 flushed(vec4 row) {
    uvec4 bits = floatBitsToUint(row);
    return uintBitsToFloat(mix(bits, uvec4(0u), lessThan(bits & 0x7fffffffu, uvec4(SMALLEST))));
}

// One row of joint × inverse bind. A binding is three rows for each joint, then the joints' slots.
vec4 palette_row(SkinTask task, uint joint, uint row) {
    uint slot = throng_heap_word(4u * (task.binding + 3u * task.joint_count) + joint);
    uint first = 12u * (task.first_joint + slot) + row;
    vec4 outer = tamed(uvec4(THRONG_AT(joints, first), THRONG_AT(joints, first + 3u), THRONG_AT(joints, first + 6u), THRONG_AT(joints, first + 9u)));
    uint inner = task.binding + 3u * joint;
    precise vec4 product =
        outer.x * tamed(throng_heap(inner)) + outer.y * tamed(throng_heap(inner + 1u)) + outer.z * tamed(throng_heap(inner + 2u));
    product.w += outer.w;
    return flushed(product);
}

// The matrices here hold a row in each vec4.
vec3 turned(mat3x4 rows, vec3 vector) {
    precise vec3 result = vec3(rows[0].x, rows[1].x, rows[2].x) * vector.x + vec3(rows[0].y, rows[1].y, rows[2].y) * vector.y
                        + vec3(rows[0].z, rows[1].z, rows[2].z) * vector.z;
    return result;
}

uint packed_direction(vec3 direction) {
    // 2^-80 keeps the length from zero, and swallows any denormal square.
    precise float squared = uintBitsToFloat(0x17800000u) + direction.x * direction.x + direction.y * direction.y
                          + direction.z * direction.z;
    precise float half_squared = 0.5 * squared;
    precise float inverse = uintBitsToFloat(0x5f375a86u - (floatBitsToUint(squared) >> 1u));
    inverse = inverse * (1.5 - half_squared * inverse * inverse);
    inverse = inverse * (1.5 - half_squared * inverse * inverse);
    // Adding 1.5 × 2^23 rounds to an integer, and leaves it in the low bits.
    precise vec3 rounded = direction * (inverse * 511.0) + 12582912.0;
    uvec3 fields = floatBitsToUint(rounded) & 0x3ffu;
    return fields.x | fields.y << 10u | fields.z << 20u;
}

uint skinned_direction(mat3x4 rows, uint bits) { return packed_direction(turned(rows, throng_unpack_direction(bits))); }

#include "morph.glsl"

vec4 weighted(uint joint, uint row, uint weight) {
    precise vec4 result = (float(weight) * (1.0 / 32768.0)) * palette[3u * joint + row];
    return result;
}

mat3x4 with_influence(mat3x4 rows, uint joint, uint weight) {
    precise vec4 first = rows[0] + weighted(joint, 0u, weight);
    precise vec4 second = rows[1] + weighted(joint, 1u, weight);
    precise vec4 third = rows[2] + weighted(joint, 2u, weight);
    return mat3x4(first, second, third);
}

// No palette entry is -0, so leaving out a zero weight changes no bit.
mat3x4 blended(uint joints, uvec2 weights) {
    uint joint = joints & 0xffu, weight = weights.x & 0xffffu;
    mat3x4 rows = mat3x4(weighted(joint, 0u, weight), weighted(joint, 1u, weight), weighted(joint, 2u, weight));
    if (weights.x > 0xffffu) {
        rows = with_influence(rows, (joints >> 8u) & 0xffu, weights.x >> 16u);
        if (weights.y != 0u) {
            rows = with_influence(rows, (joints >> 16u) & 0xffu, weights.y & 0xffffu);
            rows = with_influence(rows, joints >> 24u, weights.y >> 16u);
        }
    }
    return rows;
}

void write_vertex(SkinTask task, uint vertex, uvec4 source, mat3x4 rows) {
    uint bits = task.has_tangents ? throng_heap_word(task.tangents + vertex) : 0u;
    if (has_morphs() != 0u && task.morphs != 0u) morph(task.morphs - 1u, task.first_source + vertex, source, bits);
    precise vec3 position = turned(rows, uintBitsToFloat(source.xyz)) + vec3(rows[0].w, rows[1].w, rows[2].w);
    uint tangent = 0u;
    if (task.has_tangents) tangent = skinned_direction(rows, bits) | (bits & 0xc0000000u);
    THRONG_AT(gvb, task.first_vertex + vertex) = uvec4(floatBitsToUint(position), skinned_direction(rows, source.w));
    THRONG_AT(gvb_tangents, task.first_vertex + vertex) = tangent;
}

void main() {
    uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    // A group past the end repeats the last task. Browsers refuse a return before a barrier.
    if (index >= arguments.task_count) index = arguments.task_count - 1u;
    SkinTask task = unpack_skin_task(THRONG_AT(tasks, 2u * index), THRONG_AT(tasks, 2u * index + 1u));

    for (uint row = gl_LocalInvocationID.x; row < 3u * task.joint_count; row += GROUP_SIZE) {
        palette[row] = palette_row(task, row / 3u, row % 3u);
    }
    barrier();

    if (task.joint_count == 1u) {
        mat3x4 rows = mat3x4(palette[0], palette[1], palette[2]);
        for (uint vertex = gl_LocalInvocationID.x; vertex < task.vertex_count; vertex += GROUP_SIZE) {
            write_vertex(task, vertex, throng_heap(task.positions + vertex), rows);
        }
        return;
    }
    for (uint vertex = gl_LocalInvocationID.x; vertex < task.vertex_count; vertex += GROUP_SIZE) {
        uvec4 source = throng_heap(task.positions + vertex);
        mat3x4 rows = blended(throng_heap_word(task.joints + vertex), throng_heap_pair(task.weights + vertex));
        write_vertex(task, vertex, source, rows);
    }
}
