// Lights a box under the shadow map and in the fog that the avatars also take.
#version 460
#include "scenery.glsl"

layout(binding = 0) uniform Weather {
    mat4 world_to_sun;
    vec3 to_sun;    float fog_start;
    vec3 fog_color; float fog_slope;
};
layout(binding = 1) uniform sampler2DShadow shadow_map;

layout(location = 0) in vec3 position;
layout(location = 1) flat in vec3 normal;
layout(location = 0) out vec4 result;

const vec3 SHADE = vec3(0.45, 0.45, 0.6);

void main() {
    vec3 place = (world_to_sun * vec4(position + 0.04 * normal, 1.0)).xyz;
    float is_lit = textureLod(shadow_map, vec3(0.5 + 0.5 * place.xy, place.z), 0.0);
    if (any(greaterThan(abs(place - vec3(0.0, 0.0, 0.5)), vec3(1.0, 1.0, 0.5)))) is_lit = 1.0;
    vec3 lit = color * mix(SHADE, vec3(1.0), is_lit * sqrt(max(dot(normal, to_sun), 0.0)));
    result = vec4(mix(lit, fog_color, clamp((distance(position, eye) - fog_start) * fog_slope, 0.0, 1.0)), 1.0);
}
