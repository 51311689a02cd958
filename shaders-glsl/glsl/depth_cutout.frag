// Cuts masked parts out of a depth-only view, or of a prepass.
#version 460
#define DEPTH_ONLY
#include "fragment.glsl"

void main() {
    ThrongMaterial material = throng_material(draw_words.x);
    if (throng_cel_color(material, vec3(1.0), pixel_spot(material)).a < throng_depth_cutoff(material) || is_faded_out()) discard;
}
