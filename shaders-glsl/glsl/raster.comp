// Rasterises avatars into the visibility buffer. Each thread culls a triangle, and then the group shares the pixels of
// those that are left: their sizes differ too much for each to fill its own.
//
// The groups are shared evenly among the avatars. One that is small, and not tiny, may have an outline, and leaves its blended parts to the
// hardware, but for their solid areas.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#include "variant.glsl"
#include "throng.glsl"
#include "shading.glsl"
#define VISIBILITY_SAMPLE uint64_t
#include "visibility.glsl"

const uint GROUP_SIZE = 64u;
layout(local_size_x = GROUP_SIZE) in;

#include "fill.glsl"

layout(constant_id = 0) const uint DRAWS_SMALL = 0u;
// As in variant.glsl.
uint draws_small() { return DRAWS_SMALL; }

// As in expand_draws.comp. Only small avatars are found through them.
THRONG_BUFFER(10, readonly, uvec4, 16, entries);

// In 256ths of a pixel. Past this, fill.glsl would overflow; the CPU sends no avatar that is as large.
const int LARGEST_EXTENT = 8192 * 256;

// The triangles that are left. Those that are filled in runs come from the front, and the huge from the back.
shared Triangle triangles[GROUP_SIZE];
shared uint first_runs[GROUP_SIZE];
// For this turn and the next: the triangles at the front in the low byte, those at the back in the next, then the runs.
shared uint counts[2];

// Whether a box lies between the rows or columns of samples, as most tiny triangles do.
bool misses_samples(ivec2 low, ivec2 high) {
    ivec2 nearest = throng_view.samples == 1u ? ((low + 127) & ~255) + 128 : ((low + 31) & ~63) + 32;
    return any(greaterThan(nearest, high));
}

// Culls a triangle, or lists it for the group.
void list_triangle(vec4 clips[3], uvec3 corners, uint place, uint id, uint alpha, uint sides, uint turn) {
    vec2 half_size = 128.0 * vec2(throng_view.size);
    ivec2 points[3];
    vec3 depths;
    bool is_usable = true;
    for (int corner = 0; corner < 3; corner++) {
        vec3 ndc = clips[corner].xyz / clips[corner].w;
        vec2 point = ndc.xy * half_size + half_size;
        is_usable = is_usable && clips[corner].w > 0.0 && all(lessThan(abs(point), vec2(1e8)));
        points[corner] = ivec2(roundEven(point));
        depths[corner] = ndc.z;
    }
    ivec2 low = min(min(points[0], points[1]), points[2]), high = max(max(points[0], points[1]), points[2]);
    if (!is_usable || misses_samples(low, high) || any(greaterThan(high - low, ivec2(LARGEST_EXTENT)))) return;

    int64_t area = clockwise_area(points[0], points[1], points[2]);
    uint side = (area > 0) != throng_view_is(THRONG_VIEW_MIRRORED) ? THRONG_SIDE_BACK : THRONG_SIDE_FRONT;
    if (area == 0 || (sides & side) == 0u) return;
    Triangle triangle = Triangle(points[0], points[1], points[2], depths, corners, place, id, alpha);
    if (area < 0) triangle = Triangle(points[0], points[2], points[1], depths.xzy, corners.xzy, place, id, alpha);

    ivec2 pixels = (high >> 8) - (low >> 8) + 1;
    if (pixels.x * pixels.y > MOST_PIXELS_IN_RUNS) {
        triangles[GROUP_SIZE - 1u - (atomicAdd(counts[turn], 0x100u) >> 8u & 0xffu)] = triangle;
        return;
    }
    uint runs = run_count(triangle);
    if (runs == 0u) return;
    uint before = atomicAdd(counts[turn], runs << 16u | 1u);
    triangles[before & 0xffu] = triangle;
    first_runs[before & 0xffu] = before >> 16u;
}

void fill_listed(uint count) {
    for (uint run = gl_LocalInvocationID.x; run < count >> 16u; run += GROUP_SIZE) {
        uint found = 0u;
        for (uint step = GROUP_SIZE / 2u; step > 0u; step /= 2u) {
            if (found + step < (count & 0xffu) && first_runs[found + step] <= run) found += step;
        }
        fill_run(triangles[found], run - first_runs[found]);
    }
    for (uint huge = 1u; huge <= (count >> 8u & 0xffu); huge++) fill_together(triangles[GROUP_SIZE - huge]);
}

void main() {
    bool is_small = draws_small() != 0u;
    uint count = is_small ? throng_view.entry_count : throng_view.instance_count;
    uint groups = gl_NumWorkGroups.x * gl_NumWorkGroups.y / count;
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, index = group / groups;
    if (index >= count) return;
    if (is_small) index = THRONG_AT(entries, 2u * index + 1u).w;
    ThrongInstance instance = throng_instance(index);
    if ((instance.flags & (is_small ? THRONG_INSTANCE_SMALL : THRONG_INSTANCE_TINY)) == 0u) return;

    opacity = instance.opacity;
    mat3 axes = instance.rotation * instance.scale;
    mat4 to_clip = throng_view.to_clip * mat4(vec4(axes[0], 0), vec4(axes[1], 0), vec4(axes[2], 0), vec4(instance.position, 1));
    float swelling = throng_swelling(instance);
    bool is_depth_only = throng_view_is(THRONG_VIEW_DEPTH_ONLY);
    uint last_bucket = is_depth_only ? THRONG_BUCKET_FACE - 1u : is_small ? THRONG_BUCKET_FACE : THRONG_BUCKET_BLEND;

    uint triangle_count = throng_heap(instance.avatar).y;
    uint end = is_small && (instance.flags & THRONG_INSTANCE_OUTLINE) != 0u ? 2u * triangle_count : triangle_count;
    uint before_parts = throng_part_place(instance.avatar, 0u) - THRONG_PART_QUADS, place = before_parts;
    uint part_start = 0u, turn = 0u;
    uvec4 part = uvec4(0u);  // Its first vertex, first index, triangle count and flags.
    if (gl_LocalInvocationID.x == 0u) counts[0] = 0u;

    for (uint first = group % groups * GROUP_SIZE; first < end; first += groups * GROUP_SIZE) {
        barrier();
        uint number = first + gl_LocalInvocationID.x;
        while (number < end && number - part_start >= part.z) {
            part_start += part.z;
            // The outline's numbers run through the parts once more.
            place = (is_small && part.z != 0u && part_start == triangle_count ? before_parts : place) + THRONG_PART_QUADS;
            part = throng_heap(place);
        }
        bool is_outline = is_small && number >= triangle_count;
        uint bucket = part.w & THRONG_PART_BUCKET;
        bool is_solid_only = THRONG_EXTRAS && bucket > last_bucket && (part.w & THRONG_PART_SOLID_AREAS) != 0u;
        if (number < end && (is_outline ? (part.w & THRONG_PART_OUTLINE) != 0u : bucket <= last_bucket || is_solid_only)) {
            uvec3 corners = triangle_corners(part.y, number - part_start);
            vec4 clips[3];
            for (int corner = 0; corner < 3; corner++) {
                clips[corner] = throng_flattened(to_clip * vec4(throng_swollen(THRONG_AT(gvb, part.x + corners[corner]), swelling), 1.0));
            }
            if (is_outline || bucket == THRONG_BUCKET_FACE) {
                ThrongPart whole = throng_part(place);
                for (int corner = 0; corner < 3; corner++) {
                    ThrongVertex vertex = throng_vertex(instance, whole, corners[corner]);
                    vec3 moved = is_outline ? outline_position(whole, corners[corner], vertex, instance)
                                            : lifted_face(vertex.position, instance);
                    clips[corner] = throng_to_clip(moved);
                }
            }
            bool has_back = is_depth_only || ((part.w & THRONG_PART_DOUBLE_SIDED) != 0u && bucket != THRONG_BUCKET_FACE);
            uint sides = is_outline ? THRONG_SIDE_BACK : has_back ? THRONG_SIDE_FRONT | THRONG_SIDE_BACK : THRONG_SIDE_FRONT;
            uint alpha = bucket < THRONG_BUCKET_CUTOUT ? ALPHA_IGNORED : is_outline ? ALPHA_OF_OUTLINE : ALPHA_OF_SURFACE;
            if (is_solid_only) alpha = ALPHA_OF_SOLID_AREAS;
            list_triangle(clips, corners, place, index << throng_view.triangle_bits | number, alpha, sides, turn);
        }
        barrier();
        fill_listed(counts[turn]);
        turn ^= 1u;
        if (gl_LocalInvocationID.x == 0u) counts[turn] = 0u;
    }
}
