// The facial-feature shader: eyes, eyebrows and mouths.
#version 460
#include "fragment.glsl"
#include "shadow.glsl"

layout(location = 0) out vec4 color;

void main() {
    ThrongMaterial material = throng_material(material_and_sides.x);
    ThrongSpot spot = pixel_spot(material);
    vec4 albedo = throng_face_color(material, tint_and_opacity.rgb, spot);
    float coverage = face_coverage(material, albedo.a, spot.uv_area);
    if (coverage_mask(coverage) == 0u || is_faded_out()) discard;
    gl_SampleMask[0] = int(coverage_mask(coverage));
    Shaded shaded = shade(albedo.rgb, vec3(0.0), unit_or_zero(vertex_normal), surface_position);
    color = vec4(for_target(under_shadow_map(shaded, surface_position)), 1.0);
}
