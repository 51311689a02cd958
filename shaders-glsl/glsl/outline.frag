// Colours the outline after the surface that it surrounds.
#version 460
#include "fragment.glsl"

layout(location = 0) out vec4 color;

void main() {
    ThrongMaterial material = throng_material(material_and_sides.x);
    vec4 albedo = throng_cel_color(material, tint_and_opacity.rgb, pixel_spot(material));
    if ((material.cutoff >= 0.0 && albedo.a < 0.5) || is_faded_out()) discard;
    color = vec4(for_target(outline_color(material, albedo.rgb, surface_position)), 1.0);
}
