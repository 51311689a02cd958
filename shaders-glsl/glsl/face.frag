// The facial-feature shader: eyes, eyebrows and mouths.
#version 460
#include "fragment.glsl"
#include "shadow.glsl"

#ifdef THRONG_BINDINGS
// naga cannot translate gl_SampleMask, so `compile-shaders` turns this location into it.
layout(location = 7) out uint covered_samples;
#define SAMPLE_MASK(mask) covered_samples = mask
#else
#define SAMPLE_MASK(mask) gl_SampleMask[0] = int(mask)
#endif

void main() {
    ThrongMaterial material = throng_material(draw_words.x);
    ThrongSpot spot = pixel_spot(material);
    vec4 albedo = throng_face_color(material, tint_and_opacity.rgb, spot);
    float coverage = face_coverage(material, albedo.a, spot.uv_area);
    if (coverage_mask(coverage) == 0u || is_faded_out()) discard;
    SAMPLE_MASK(coverage_mask(coverage));
    vec3 normal = unit_or_zero(vertex_normal);
    ThrongShaded shaded = shade(albedo.rgb, vec3(0.0), normal, surface_position);
    shaded = finished(shaded, cel_step(), normal, surface_position, draw_words.zw);
    write_fragment(under_host(shaded, normal, surface_position), 1.0, normal, albedo.rgb);
}
