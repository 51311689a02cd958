// Colours the outline after the surface that it surrounds.
#version 460
#include "fragment.glsl"
#include "shadow.glsl"

void main() {
    ThrongMaterial material = throng_material(draw_words.x);
    vec4 albedo = throng_painted_color(material, tint_and_opacity.rgb, draw_words.w, pixel_spot(material));
    if ((material.cutoff >= 0.0 && albedo.a < 0.5) || is_faded_out()) discard;
    vec3 color = outline_color(material, albedo.rgb, draw_words.w);
    vec3 normal = unit_or_zero(vertex_normal), light = outline_light(material, color, surface_position, draw_words.w);
    write_fragment(THRONG_HOST_LIGHT ? under_host(unlit(light), normal, surface_position) : light, 1.0, normal, color);
}
