// Shades the visibility buffer in place: each triangle or splat once for each pixel that it shows in. Marks the tiles in use.
#version 460
#include "variant.glsl"
#include "throng.glsl"
#include "shading.glsl"
#include "motion.glsl"
#define VISIBILITY_SAMPLE uvec2
#include "visibility.glsl"
#include "ellipse.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uint pack_direction(vec3 direction) {
    uvec3 fields = uvec3(ivec3(round(511.0 * direction))) & 0x3ffu;
    return fields.x | fields.y << 10u | fields.z << 20u;
}

// `outputs` are the normal, the albedo, the slot and the motion.
ThrongShaded shade_triangle(uint id, vec2 point, out uvec4 outputs) {
    uint instance_index = id >> throng_view.triangle_bits;
    ThrongInstance instance = throng_instance(instance_index);
    uint triangle = id & ((1u << throng_view.triangle_bits) - 1u);
    uint triangle_count = throng_heap(instance.avatar).y;
    bool is_outline = triangle >= triangle_count;
    if (is_outline) triangle -= triangle_count;
    uint place = throng_part_place(instance.avatar, 0u);
    for (uint count = throng_heap(place).z; triangle >= count; count = throng_heap(place).z) {
        triangle -= count;
        place += THRONG_PART_QUADS;
    }
    ThrongPart part = throng_part(place);
    uvec3 corners = triangle_corners(part.first_index, triangle);

    mat3 positions, normals, earlier_positions;
    mat3x4 tangents;
    mat3x2 uvs, offsets;
    vec3 nearness;
    for (int corner = 0; corner < 3; corner++) {
        ThrongVertex vertex = throng_vertex(instance, part, corners[corner]);
        vec4 clip = throng_to_clip(is_outline ? outline_position(part, corners[corner], vertex, instance) : vertex.position);
        nearness[corner] = 1.0 / clip.w;
        offsets[corner] = (0.5 + 0.5 * clip.xy * nearness[corner]) * vec2(throng_view.size) - point;
        positions[corner] = vertex.position;
        normals[corner] = vertex.normal;
        tangents[corner] = vertex.tangent;
        uvs[corner] = vertex.uv;
        if (THRONG_OUTPUTS) earlier_positions[corner] = previous_position(instance_index, instance, part.first_vertex + corners[corner]);
    }
    vec3 areas = vec3(cross2(offsets[1], offsets[2]), cross2(offsets[2], offsets[0]), cross2(offsets[0], offsets[1]));
    float clockwise_area = areas.x + areas.y + areas.z;
    // The rasteriser snapped the corners, so the point may lie just outside a sliver.
    vec3 weights = max(areas * sign(clockwise_area), 1e-12) * nearness;
    weights /= weights.x + weights.y + weights.z;

    ThrongMaterial material = throng_material(part.material);
    float uv_area = abs(cross2(uvs[1] - uvs[0], uvs[2] - uvs[0])) / max(abs(clockwise_area), 1e-9);
    ThrongSpot spot = throng_spot(uvs * weights, uv_area);
    if (THRONG_EXTRAS) spot = throng_animated(material, with_extras(spot, part, corners, weights, 1.0 / max(abs(clockwise_area), 1e-9)));
    bool is_front = (part.flags & THRONG_PART_DOUBLE_SIDED) == 0u || (clockwise_area < 0.0) != throng_view_is(THRONG_VIEW_MIRRORED);
    // Only faces have masks, so this serves the cel shader's materials too.
    vec3 tint = throng_face_tint(material, throng_tint(material, instance.avatar), spot), position = positions * weights, normal;
    vec3 albedo = throng_painted_color(material, tint, instance.appearance, spot).rgb;
    ThrongShaded shaded;
    if (is_outline) {
        normal = unit_or_zero(normals * weights);
        albedo = outline_color(material, albedo, instance.appearance);
        shaded = unlit(outline_light(material, albedo, position, instance.appearance));
    } else {
        normal = surface_normal(material, normals * weights, tangents * weights, spot, is_front);
        shaded = shade_surface(material, spot, albedo, normal, position, uvec2(instance_index, instance.appearance));
    }
    outputs = uvec4(pack_direction(normal), pack_color(albedo), instance.slot, 0u);
    if (THRONG_OUTPUTS) outputs.w = packHalf2x16(screen_motion(position, earlier_positions * weights));
    return shaded;
}

ThrongShaded shade_splat(uint id, vec2 point, out uvec4 outputs) {
    uint slot = (id & ~SPLAT_ID) >> SPLAT_SLOT_SHIFT;
    ThrongFar far = throng_far(throng_far_record(slot));
    uvec2 cursor = uvec2(0u), places = throng_find_splat(far, (id & SPLAT_FINE) != 0u, id & (SPLAT_FINE - 1u), cursor);
    ThrongSplat splat = throng_splat(places.x, far.pose);
    Ellipse ellipse = ellipse_of(far_to_clip(far), splat);
    Unprojection to_ball = unprojection_of(ellipse);
    vec3 on_ball = to_ball.plane * (point - ellipse.center.xy);
    on_ball += to_ball.outwards * sqrt(max(1.0 - dot(on_ball, on_ball), 0.0));

    vec3 position = throng_splat_position(far, splat, on_ball), normal = throng_splat_normal(far, splat, on_ball);
    vec3 albedo = throng_splat_color(far, places);
    outputs = uvec4(pack_direction(normal), pack_color(albedo), slot, 0u);
    if (THRONG_OUTPUTS) outputs.w = packHalf2x16(screen_motion(position, throng_earlier_splat_position(far, places.x, on_ball)));
    return shade_surface(throng_material(places.y), throng_splat_spot(places.x), albedo, normal, position, uvec2(0u));
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, throng_view.size))) return;
    uint first = first_sample_of(pixel);

    uvec4 ids = uvec4(0u);
    uint unshaded = 0u;
    for (uint index = 0u; index < visibility_samples(); index++) {
        uvec2 value = THRONG_AT(visibility, first + index);
        ids[index] = value.x;
        if (value.y != 0u) unshaded |= 1u << index;
    }
    if (unshaded != 0u) THRONG_AT(tiles, pixel.y / TILE_SIDE * tile_columns() + pixel.x / TILE_SIDE) = 1u;
    if (throng_view_is(THRONG_VIEW_DEPTH_ONLY)) return;

    while (unshaded != 0u) {
        uint lowest = findLSB(unshaded);
        uvec4 matches = uvec4(equal(ids, uvec4(ids[lowest]))) << uvec4(0u, 1u, 2u, 3u);
        uint same = (matches.x | matches.y | matches.z | matches.w) & unshaded;
        unshaded &= ~same;
        uvec4 outputs;
        vec2 point = vec2(pixel) + vec2(same == 15u ? ivec2(128) : sample_position(lowest)) / 256.0;
        ThrongShaded shaded;
        if (throng_view.far_slots > 0u && ids[lowest] >= SPLAT_ID) {
            shaded = shade_splat(ids[lowest], point, outputs);
        } else {
            shaded = shade_triangle(ids[lowest], point, outputs);
        }
        uint lit = pack_color(shaded.lit), shadowed = pack_color(shaded.shadowed);
        for (; same != 0u; same &= same - 1u) {
            uint index = first + findLSB(same);
            THRONG_AT(visibility, index).x = lit;
            if (THRONG_HOST_LIGHT) {
                THRONG_AT(shadowed_colors, 3u * index) = shadowed;
                THRONG_AT(shadowed_colors, 3u * index + 1u) = pack_color(shaded.diffuse);
                THRONG_AT(shadowed_colors, 3u * index + 2u) = outputs.x;
            } else if (throng_view_is(THRONG_VIEW_SHADOW_MAP)) {
                THRONG_AT(shadowed_colors, index) = shadowed;
            }
            if (THRONG_OUTPUTS) THRONG_AT(outputs, index) = outputs;
        }
    }
}
