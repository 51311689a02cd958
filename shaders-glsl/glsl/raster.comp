// Rasterises one tiny avatar into the visibility buffer, a triangle to a thread.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#include "throng.glsl"
#include "shading.glsl"
#include "visibility.glsl"

layout(local_size_x = 64) in;

layout(buffer_reference, std430, buffer_reference_align = 8) buffer Samples { uint64_t at[]; };

// In 256ths of a pixel. Up to this size, edge functions fit 32 bits. The CPU sends no avatar that is larger.
const int LARGEST_EXTENT = 180 * 256;

// The samples of a pixel that a cut-out, blended or face triangle may cover. Blending becomes coverage at this size.
uint alpha_mask(uint place, uvec3 corners, vec3 weights, float pixel_area) {
    ThrongPart part = throng_part(throng_view.heap, place);
    ThrongMaterial material = throng_material(part.material);
    mat3x2 uvs = mat3x2(throng_uv(part, corners.x), throng_uv(part, corners.y), throng_uv(part, corners.z));
    float uv_area = abs(cross2(uvs[1] - uvs[0], uvs[2] - uvs[0])) / pixel_area;
    float alpha = throng_cel_color(material, vec3(1.0), uvs * weights, uv_area).a;
    float coverage = material.is_face ? face_coverage(material, alpha, uv_area)
                   : material.cutoff >= 0.0 ? step(material.cutoff, alpha) : saturate(alpha);
    return (1u << uint(coverage * float(visibility_samples()) + 0.5)) - 1u;
}

// By the top-left rule, a sample exactly on an edge is inside only for those edges.
int edge_bias(ivec2 edge) { return edge.y < 0 || (edge.y == 0 && edge.x > 0) ? 0 : -1; }

// The corners are clockwise on the screen.
void fill(ivec2 a, ivec2 b, ivec2 c, vec3 depths, ivec2 low, ivec2 high, uint id, bool has_alpha, uint place, uvec3 corners) {
    ivec3 along_x = ivec3(b.y - c.y, c.y - a.y, a.y - b.y), along_y = ivec3(c.x - b.x, a.x - c.x, b.x - a.x);
    ivec3 bias = ivec3(edge_bias(c - b), edge_bias(a - c), edge_bias(b - a));
    int area = along_y.z * (c.y - a.y) + along_x.z * (c.x - a.x);
    float inverse_area = 1.0 / float(area);
    vec2 depth_slopes = (depths.yz - depths.x) * inverse_area;

    ivec2 first = max(low >> 8, 0), last = min(high >> 8, ivec2(throng_view.size) - 1);
    for (ivec2 pixel = first; pixel.y <= last.y && first.x <= last.x;) {
        ivec2 origin = pixel * 256 - a;
        ivec3 at_origin = along_x * origin.x + along_y * origin.y + ivec3(area, 0, 0);
        uint covered = 0u;
        for (uint index = 0u; index < 4u; index++) {
            ivec3 edges = at_origin + bias + along_x * sample_position(index).x + along_y * sample_position(index).y;
            if ((edges.x | edges.y | edges.z) >= 0) covered |= 1u << index;
        }
        covered &= (1u << visibility_samples()) - 1u;
        if (has_alpha && covered != 0u) {
            ivec2 point = covered == 15u ? ivec2(128) : sample_position(findLSB(covered));
            vec3 weights = vec3(at_origin + along_x * point.x + along_y * point.y) * inverse_area;
            covered &= alpha_mask(place, corners, weights, float(area) / 65536.0);
        }
        for (; covered != 0u; covered &= covered - 1u) {
            uint index = findLSB(covered);
            ivec3 edges = at_origin + along_x * sample_position(index).x + along_y * sample_position(index).y;
            float depth = depths.x + dot(vec2(edges.yz), depth_slopes);
            if (!(depth >= 0.0 && depth <= 1.0)) continue;
            uint64_t value = pack64(uvec2(id, flipped_unless_reversed(floatBitsToUint(depth))));
            atomicMax(Samples(throng_view.visibility).at[first_sample_of(uvec2(pixel)) + index], value);
        }
        pixel = pixel.x < last.x ? ivec2(pixel.x + 1, pixel.y) : ivec2(first.x, pixel.y + 1);
    }
}

// Whether a box lies between the rows or columns of samples, as most tiny triangles do.
bool misses_samples(ivec2 low, ivec2 high) {
    ivec2 nearest = throng_view.samples == 1u ? ((low + 127) & ~255) + 128 : ((low + 31) & ~63) + 32;
    return any(greaterThan(nearest, high));
}

void main() {
    uint instance_index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (instance_index >= throng_view.instance_count) return;
    ThrongInstance instance = throng_instance(instance_index);
    if ((instance.flags & THRONG_INSTANCE_TINY) == 0u) return;

    mat3 axes = instance.rotation * instance.scale;
    mat4 to_clip = throng_view.to_clip * mat4(vec4(axes[0], 0), vec4(axes[1], 0), vec4(axes[2], 0), vec4(instance.position, 1));
    vec4 face_lift = throng_view.to_clip * vec4(lifted_face(instance.position, instance) - instance.position, 0.0);
    vec2 half_size = 128.0 * vec2(throng_view.size);
    bool is_depth_only = throng_view_is(THRONG_VIEW_DEPTH_ONLY);

    uint triangle_count = throng_heap(instance.avatar).y;
    uint place = throng_part_place(instance.avatar, 0u) - THRONG_PART_QUADS;
    uint part_start = 0u;
    uvec4 part = uvec4(0u);  // Its first vertex, first index, triangle count and flags.
    for (uint triangle = gl_LocalInvocationID.x; triangle < triangle_count; triangle += gl_WorkGroupSize.x) {
        while (triangle - part_start >= part.z) {
            part_start += part.z;
            place += THRONG_PART_QUADS;
            part = throng_heap(place);
        }
        uint bucket = part.w & THRONG_PART_BUCKET;
        if (is_depth_only && bucket >= THRONG_BUCKET_FACE) continue;

        uvec3 corners = triangle_corners(part.y, triangle - part_start);
        ivec2 points[3];
        vec3 depths;
        bool is_usable = true;
        for (int corner = 0; corner < 3; corner++) {
            vec4 clip = to_clip * vec4(throng_local_position(part.x + corners[corner]), 1.0);
            vec2 point = clip.xy / clip.w * half_size + half_size;
            is_usable = is_usable && clip.w > 0.0 && all(lessThan(abs(point), vec2(1e8)));
            points[corner] = ivec2(roundEven(point));
            if (bucket == THRONG_BUCKET_FACE) clip += face_lift;
            depths[corner] = clip.z / clip.w;
        }
        ivec2 low = min(min(points[0], points[1]), points[2]), high = max(max(points[0], points[1]), points[2]);
        if (!is_usable || misses_samples(low, high) || any(greaterThan(high - low, ivec2(LARGEST_EXTENT)))) continue;

        ivec2 first_edge = points[1] - points[0], second_edge = points[2] - points[0];
        int clockwise_area = first_edge.x * second_edge.y - first_edge.y * second_edge.x;
        bool is_back = (clockwise_area > 0) != throng_view_is(THRONG_VIEW_MIRRORED);
        if (clockwise_area == 0 || (is_back && !is_depth_only && (part.w & THRONG_PART_DOUBLE_SIDED) == 0u)) continue;
        if (clockwise_area < 0) {
            points = ivec2[](points[0], points[2], points[1]);
            depths = depths.xzy;
            corners = corners.xzy;
        }
        uint id = instance_index << throng_view.triangle_bits | triangle;
        fill(points[0], points[1], points[2], depths, low, high, id, bucket >= THRONG_BUCKET_CUTOUT, place, corners);
    }
}
