// Reads a skinned vertex from the GVB and places it.
#version 460
#include "variant.glsl"
#include "throng.glsl"
#include "shading.glsl"
#include "motion.glsl"
#include "passes.glsl"
#define VARYING out
#include "varyings.glsl"

#ifdef THRONG_BINDINGS
layout(location = 0) in uvec3 draw_id;
// A host's prepass and its main pass must agree on depth.
invariant gl_Position;
#else
#define draw_id gl_InstanceIndex
#endif

void place_far_corner(ThrongDraw draw) {
    ThrongFarCorner corner = throng_far_corner(draw, uint(gl_VertexIndex));
    gl_Position = throng_to_clip(corner.vertex.position);
    surface_position = corner.vertex.position;
    vertex_normal = corner.vertex.normal;
    vertex_tangent = vec4(0.0);
    uv = uv_at_centre = second_uv = second_uv_at_centre = corner.vertex.uv;
    tint_and_opacity = corner.vertex.color;
    vertex_color = vec4(1.0);
    draw_words = uvec4(corner.places.y | THRONG_OF_SPLAT, THRONG_SIDE_FRONT, draw.instance, 0u);
    earlier_position = corner.earlier_position;
}

void main() {
    ThrongDraw draw = throng_draw(draw_id);
    if (PASS == PASS_OPAQUE && draw.part == THRONG_FAR_DRAW) {
        place_far_corner(draw);
        return;
    }
    ThrongInstance instance = throng_instance(draw.instance);
    ThrongPart part = throng_part(draw.part);
    ThrongVertex vertex = throng_vertex(instance, part, uint(gl_VertexIndex));
    ThrongMaterial material = throng_material(part.material);

    vec3 position = vertex.position;
    if (PASS == PASS_FACE) position = lifted_face(position, instance);
    if (PASS == PASS_OUTLINE) position = outline_position(part, uint(gl_VertexIndex), vertex, instance);
    gl_Position = throng_to_clip(position);

    surface_position = vertex.position;
    vertex_normal = vertex.normal;
    vertex_tangent = vertex.tangent;
    uv = vertex.uv;
    uv_at_centre = vertex.uv;
    tint_and_opacity = vec4(throng_tint(material, instance.avatar), instance.opacity);
    draw_words = uvec4(part.material, draw.sides, draw.instance, instance.appearance);
    if (THRONG_OUTPUTS) earlier_position = previous_position(draw.instance, instance, part.first_vertex + uint(gl_VertexIndex));
    if (THRONG_EXTRAS) {
        vertex_color = vertex.color;
        second_uv = vertex.second_uv;
        second_uv_at_centre = vertex.second_uv;
    }
}
