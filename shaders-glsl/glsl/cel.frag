// The cel shader: bodies, wearables and props, whether opaque, cut out or blended.
#version 460
#include "fragment.glsl"
#include "shadow.glsl"
#include "passes.glsl"

void main() {
    ThrongMaterial material = throng_material(draw_words.x);
    ThrongSpot spot = pixel_spot(material);
    vec4 albedo = throng_painted_color(material, tint_and_opacity.rgb, draw_words.w, spot);
    if (PASS != PASS_OPAQUE) {
        uint side = gl_FrontFacing ? THRONG_SIDE_FRONT : THRONG_SIDE_BACK;
        float cutoff = PASS == PASS_CUTOUT ? throng_depth_cutoff(material) : material.cutoff;
        if (albedo.a < cutoff || is_faded_out() || (draw_words.y & side) == 0u) discard;
        // Solid areas have been drawn, perhaps by the compute rasteriser, whose depths differ in their last bits. The
        // margin keeps the two from leaving a gap.
        if (PASS == PASS_BLEND && throng_has_extra(material, THRONG_MATERIAL_SOLID_AREAS) && albedo.a >= THRONG_SOLID_ALPHA + 0.01) discard;
    }
    vec3 normal = surface_normal(material, vertex_normal, vertex_tangent, spot, gl_FrontFacing);
    ThrongShaded shaded = shade_surface(material, spot, albedo.rgb, normal, surface_position, draw_words.zw);
    float alpha = PASS == PASS_BLEND ? saturate(albedo.a) : 1.0;
    write_fragment(under_host(shaded, normal, surface_position), alpha, normal, albedo.rgb);
}
