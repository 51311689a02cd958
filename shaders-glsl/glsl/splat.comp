// Culls far avatars, poses their splats and fills them into the visibility buffer. A few threads share each avatar.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#include "variant.glsl"
#include "throng.glsl"
#define VISIBILITY_SAMPLE uint64_t
#include "visibility.glsl"
#include "ellipse.glsl"

const uint THREADS_PER_AVATAR = 4u;
layout(local_size_x = 64) in;

// Bounds the work on an avatar that a view has jumped to, until it gets its meshes. Only this much of a splat is drawn.
const float MOST_RADIUS_PIXELS = 32.0;

void fill(Ellipse ellipse, uint id) {
    vec2 radii = min(vec2(length(ellipse.across), length(ellipse.down)), MOST_RADIUS_PIXELS);
    // The rows and columns of samples: each row of a pixel has one sample, and so has each column.
    float density = float(visibility_samples());
    vec2 lowest = max(ceil((ellipse.center.xy - radii) * density - 0.5), 0.0);
    vec2 highest = min(floor((ellipse.center.xy + radii) * density - 0.5), vec2(throng_view.size) * density - 1.0);
    // `min` and `max` may have turned what is not a number into the whole picture.
    bool is_finite = dot(ellipse.center, ellipse.center) + dot(radii, radii) < 1e20;
    if (!ellipse.is_ahead || !is_finite || !all(lessThanEqual(lowest, highest))) return;

    Unprojection to_ball = unprojection_of(ellipse);
    vec3 slopes = vec3(ellipse.deep * to_ball.plane, dot(ellipse.deep, to_ball.outwards));
    uint shift = throng_view.samples == 1u ? 0u : 2u;
    uvec2 low = uvec2(lowest), high = uvec2(highest);
    for (uint row = low.y; row <= high.y; row++) {
        uint index = row & (visibility_samples() - 1u), own_column = uint(sample_position(index).x) >> (8u - shift);
        for (uint column = low.x + ((own_column - low.x) & (visibility_samples() - 1u)); column <= high.x; column += visibility_samples()) {
            vec2 offset = (vec2(column, row) + 0.5) / density - ellipse.center.xy;
            vec3 in_plane = to_ball.plane * offset;
            float height = 1.0 - dot(in_plane, in_plane);
            if (!(height > 0.0)) continue;
            float depth = throng_flattened(vec4(0.0, 0.0, ellipse.center.z + dot(slopes, vec3(offset, sqrt(height))), 1.0)).z;
            if (!(depth >= 0.0 && depth <= 1.0)) continue;
            uint64_t value = uint64_t(flipped_unless_reversed(floatBitsToUint(depth))) << 32u | id;
            atomicMax(THRONG_AT(visibility, first_sample_of(uvec2(column, row) >> shift) + index), value);
        }
    }
}

void main() {
    uint thread = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    uint slot = thread / THREADS_PER_AVATAR;
    if (slot >= throng_view.far_slots) return;
    uint record = throng_far_record(slot);
    if (!throng_sees_far(record)) return;

    ThrongFar far = throng_far(record);
    mat4 to_clip = far_to_clip(far);
    bool is_fine = throng_is_fine(far);
    uint count = throng_splat_count(far, is_fine), id = SPLAT_ID | slot << SPLAT_SLOT_SHIFT | (is_fine ? SPLAT_FINE : 0u);
    uvec2 cursor = uvec2(0u);
    for (uint number = thread % THREADS_PER_AVATAR; number < count; number += THREADS_PER_AVATAR) {
        fill(ellipse_of(to_clip, throng_splat(throng_find_splat(far, is_fine, number, cursor).x, far.pose)), id | number);
    }
}
