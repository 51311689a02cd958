// Turns each avatar that is not tiny into one indirect draw for each part that the hardware draws. If that draws
// the far avatars too, they are the instances of the first draw.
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

// `command` is the index count, the instance count, the first index and the first instance.
void write_command(uint index, uvec4 command) {
    uint words[5] = uint[](command.x, command.y, command.z, 0u, throng_view_is(THRONG_VIEW_NO_FIRST_INSTANCE) ? 0u : command.w);
    for (uint word = 0u; word < 5u; word++) THRONG_AT(draws, 5u * index + word) = words[word];
}

// Those of the far draw's instances come first.
void write_attribute(uint number, uvec3 words) {
    for (uint word = 0u; word < 3u; word++) THRONG_AT(draws, 5u * throng_view.draw_count + 3u * number + word) = words[word];
}

void write_draw(uint index, uint instance, uint place, ThrongPart part, uint sides) {
    write_command(index, uvec4(3u * part.triangle_count, 1u, part.first_index, throng_view.far_instances + index));
    write_attribute(throng_view.far_instances + index, uvec3(instance, place, sides));
}

void write_far_instance(uint slot, uvec4 header) {
    if (slot == 0u) write_command(0u, uvec4(header.y, throng_view.far_instances, header.x, 0u));
    write_attribute(slot, uvec3(slot, THRONG_FAR_DRAW, 0u));
}

uvec2 part_and_sides(uint index) {
    uint first = 5u * throng_view.draw_count + 3u * (throng_view.far_instances + index);
    return uvec2(THRONG_AT(draws, first + 1u), THRONG_AT(draws, first + 2u));
}
#else
layout(buffer_reference, std430, buffer_reference_align = 16) buffer Draws { uvec4 at[]; };

void write_draw(uint index, uint instance, uint place, ThrongPart part, uint sides) {
    Draws(throng_view.draws).at[2u * index] = uvec4(3u * part.triangle_count, 1u, part.first_index, 0u);
    Draws(throng_view.draws).at[2u * index + 1u] = uvec4(throng_view.far_instances + index, instance, place, sides);
}

void write_far_instance(uint slot, uvec4 header) {
    if (slot != 0u) return;
    Draws(throng_view.draws).at[0] = uvec4(header.y, throng_view.far_instances, header.x, 0u);
    Draws(throng_view.draws).at[1] = uvec4(0u);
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

void main() {
    uint entry = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (entry < throng_view.far_instances) write_far_instance(entry, throng_heap(throng_view.far_table));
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
