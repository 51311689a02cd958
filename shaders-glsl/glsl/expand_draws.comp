// Turns each avatar that is not tiny into one indirect draw for each part that the hardware draws. If that draws
// the far avatars too, the list begins with a draw for each slot, which is empty unless the view sees a far avatar there.
#version 460
#include "throng.glsl"

layout(local_size_x = 64) in;

// Each is the first draw in each of the seven buckets, then the instance.
THRONG_BUFFER(10, readonly, uvec4, 16, entries);

// Bounds the sort's work on an avatar with absurdly many blended parts.
const uint SORT_REACH = 32u;

#ifdef THRONG_BINDINGS
// wgpu wants the commands end to end, so the rest of each draw follows them all.
THRONG_BUFFER(11, THRONG_WRITTEN, uint, 4, draws);

void write_draw(uint index, uint instance, uint place, ThrongPart part, uint sides) {
    uint first_instance = throng_view_is(THRONG_VIEW_NO_FIRST_INSTANCE) ? 0u : index;
    uint words[8] = uint[](3u * part.triangle_count, 1u, part.first_index, 0u, first_instance, instance, place, sides);
    for (uint word = 0u; word < 5u; word++) THRONG_AT(draws, 5u * index + word) = words[word];
    for (uint word = 0u; word < 3u; word++) THRONG_AT(draws, 5u * throng_view.draw_count + 3u * index + word) = words[5u + word];
}

uvec2 part_and_sides(uint index) {
    uint first = 5u * throng_view.draw_count + 3u * index;
    return uvec2(THRONG_AT(draws, first + 1u), THRONG_AT(draws, first + 2u));
}
#else
layout(buffer_reference, std430, buffer_reference_align = 16) buffer Draws { uvec4 at[]; };

void write_draw(uint index, uint instance, uint place, ThrongPart part, uint sides) {
    Draws(throng_view.draws).at[2u * index] = uvec4(3u * part.triangle_count, 1u, part.first_index, 0u);
    Draws(throng_view.draws).at[2u * index + 1u] = uvec4(index, instance, place, sides);
}

uvec2 part_and_sides(uint index) { return Draws(throng_view.draws).at[2u * index + 1u].zw; }
#endif

// By its near side, so that an outer shell is drawn after what it encloses.
float part_depth(ThrongInstance instance, ThrongPart part) {
    float depth = 3e38;
    for (uint step = 0u; step < 8u; step++) {
        vec3 local_position = throng_local_position(part.first_vertex + step * part.vertex_count / 8u);
        depth = min(depth, dot(throng_place(instance, local_position), throng_view.forward));
    }
    return depth;
}

int blend_order(ThrongPart part) { return int(throng_material(part.material).flags) >> 16; }

// Adds a draw at `end` and sinks it behind nearer ones and those of a higher order, down to `first`.
void insert_blended(uint first, uint end, uint instance_index, ThrongInstance instance, uint place, ThrongPart part, uint sides) {
    float depth = part_depth(instance, part);
    uint index = end;
    for (; index > first && end - index < SORT_REACH; index--) {
        uvec2 earlier = part_and_sides(index - 1u);
        ThrongPart other = throng_part(earlier.x);
        int lead = blend_order(other) - blend_order(part);
        if (earlier.x == place || lead < 0 || (lead == 0 && !(part_depth(instance, other) < depth))) break;
        write_draw(index, instance_index, earlier.x, other, earlier.y);
    }
    write_draw(index, instance_index, place, part, sides);
}

void write_far_draw(uint slot) {
    uint record = throng_far_record(slot);
    ThrongPart balls = ThrongPart(0u, throng_heap(throng_view.far_table).x, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
    bool is_fine = false;
    if (throng_sees_far(record)) {
        ThrongFar far = throng_far(record);
        is_fine = throng_is_fine(far);
        balls.triangle_count = 20u * throng_splat_count(far, is_fine);
    }
    write_draw(slot, slot, THRONG_FAR_DRAW, balls, uint(is_fine));
}

void main() {
    uint entry = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (entry < throng_view.far_draws) write_far_draw(entry);
    if (entry >= throng_view.entry_count) return;
    uvec4 low = THRONG_AT(entries, 2u * entry), high = THRONG_AT(entries, 2u * entry + 1u);
    uint next[7] = uint[](low.x, low.y, low.z, low.w, high.x, high.y, high.z);
    ThrongInstance instance = throng_instance(high.w);

    uint part_count = throng_heap(instance.avatar).x;
    for (uint index = 0u; index < part_count; index++) {
        uint place = throng_part_place(instance.avatar, index);
        ThrongPart part = throng_part(place);
        uint bucket = part.flags & THRONG_PART_BUCKET;
        if (bucket == THRONG_BUCKET_BLEND) {
            bool is_drawn_twice = (part.flags & THRONG_PART_DOUBLE_SIDED) != 0u && !throng_view_is(THRONG_VIEW_DRAW_LIST);
            for (uint side = is_drawn_twice ? THRONG_SIDE_BACK : THRONG_SIDE_FRONT; side > 0u; side--) {
                insert_blended(high.z, next[bucket]++, high.w, instance, place, part, side);
            }
            if ((part.flags & THRONG_PART_SOLID_AREAS) == 0u || throng_view_is(THRONG_VIEW_DRAW_LIST)) continue;
            bucket = THRONG_BUCKET_CUTOUT + uint(is_drawn_twice);
        }
        if ((instance.flags & THRONG_INSTANCE_SMALL) != 0u) continue;
        if (bucket < THRONG_BUCKET_CUTOUT && (instance.flags & THRONG_INSTANCE_DITHERED) != 0u) bucket += THRONG_BUCKET_CUTOUT;
        write_draw(next[bucket]++, high.w, place, part, THRONG_SIDE_FRONT | THRONG_SIDE_BACK);
        if ((part.flags & THRONG_PART_OUTLINE) != 0u && (instance.flags & THRONG_INSTANCE_OUTLINE) != 0u) {
            write_draw(next[THRONG_BUCKET_OUTLINE]++, high.w, place, part, THRONG_SIDE_BACK);
        }
    }
}
