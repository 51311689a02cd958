// The facial-feature shader: eyes, eyebrows and mouths.
#version 460
#include "fragment.glsl"
#include "shadow.glsl"

void main() {
    ThrongMaterial material = throng_material(draw_words.x);
    ThrongSpot spot = pixel_spot(material);
    vec4 albedo = throng_face_color(material, tint_and_opacity.rgb, spot);
    float coverage = face_coverage(material, albedo.a, spot.uv_area);
    if (coverage_mask(coverage) == 0u || is_faded_out()) discard;
#ifdef THRONG_BINDINGS
    // naga writes a sample mask that Vulkan does not allow, so each sample is shaded alone.
    if ((coverage_mask(coverage) >> gl_SampleID & 1u) == 0u) discard;
#else
    gl_SampleMask[0] = int(coverage_mask(coverage));
#endif
    vec3 normal = unit_or_zero(vertex_normal);
    ThrongShaded shaded = shade(albedo.rgb, vec3(0.0), normal, surface_position);
    shaded = finished(shaded, cel_step(), normal, surface_position, draw_words.zw);
    write_fragment(under_host(shaded, normal, surface_position), 1.0, normal, albedo.rgb);
}
