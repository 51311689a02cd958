// Cuts masked parts out of a depth-only view.
#version 460
#include "fragment.glsl"

void main() {
    ThrongMaterial material = throng_material(material_and_sides.x);
    if (throng_cel_color(material, vec3(1.0), pixel_spot(material)).a < throng_depth_cutoff(material)) discard;
}
